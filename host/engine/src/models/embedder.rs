//! The model of the `embedding` role.

use std::time::Duration;

use footlight_models::{Client, Usage, count_tokens};
use footlight_store::{ModelCall, Point};

use super::{EMBEDDING_ROLE, Route, priced};
use crate::{Library, Result};

pub(crate) struct Embedder {
    library: Library,
    /// The story and turn that its calls are put down to.
    at: Point,
    route: Route,
    client: Client,
}

impl Embedder {
    /// `None` unless the player has bound the role.
    pub async fn of(library: &Library, at: Point) -> Result<Option<Self>> {
        let Some(route) = library.models().route(EMBEDDING_ROLE, None) else {
            return Ok(None);
        };
        Ok(Some(Self {
            client: library.models().client(&route).await?,
            library: library.clone(),
            at,
            route,
        }))
    }

    pub fn model(&self) -> &str {
        self.route.profile.model_name().unwrap_or_default()
    }

    pub async fn embed(&self, texts: &[String], patience: Duration) -> Result<Vec<Vec<f32>>> {
        let Route { server, profile } = &self.route;
        self.library
            .models()
            .check_cap(server, profile.prices)
            .await?;
        let vectors = self.client.embed(profile, texts, patience).await?;
        let usage = Usage {
            prompt: texts.iter().map(|text| count_tokens(text)).sum(),
            ..Usage::default()
        };
        self.library.models().record(ModelCall {
            story: Some(self.at.story),
            position: self.at.length.saturating_sub(1),
            estimated: true,
            ..priced(self.model(), profile.prices, usage)
        });
        Ok(vectors)
    }
}
