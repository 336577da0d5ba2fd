//! The model of the `image` role.

use std::time::{Duration, Instant};

use footlight_models::{Bill, Client, MAX_PICTURE_BYTES, Usage};
use footlight_store::{ModelCall, Point};
use footlight_story::{PluginId, limits};

use super::{
    Connection, IMAGE_ROLE, ImageRequest, ListedModel, Models, Picture, Profile, Route, Server,
    priced,
};
use crate::{Error, Result};

const _: () = assert!(MAX_PICTURE_BYTES == limits::PICTURE);

/// What a test draws, unless the player says.
pub const TEST_PROMPT: &str = "A small lighthouse on a rock at dusk, in watercolour";

/// The outcome of a test.
#[derive(Clone, Debug)]
pub struct Drawn {
    pub picture: Picture,
    /// Empty if the server chose.
    pub model: String,
    pub time: Duration,
}

/// Records what a picture may have cost, however its call ends.
struct Account<'a> {
    models: Models<'a>,
    profile: &'a Profile,
    caller: Option<(&'a PluginId, Point)>,
    bill: Option<Bill>,
}

impl Drop for Account<'_> {
    fn drop(&mut self) {
        let Some(Bill { model, usage }) = self.bill.take() else {
            return;
        };
        let counted = usage.unwrap_or_default();
        let cost = counted.cost.or(self.profile.pictures.price);
        // Without a count, prices for tokens would make it look free.
        let prices = self.profile.prices.filter(|_| counted.output > 0);
        let call = ModelCall {
            estimated: usage.is_none(),
            ..priced(&model, prices, Usage { cost, ..counted })
        };
        let Some((plugin, at)) = self.caller else {
            return self.models.record(call);
        };
        let call = ModelCall {
            story: Some(at.story),
            position: at.length.saturating_sub(1),
            ..call
        };
        self.models.0.activity().model_call(plugin, call);
    }
}

impl Route {
    pub(super) fn picture_connection(&self) -> Result<&Connection> {
        match &self.server {
            Server::At(connection) => Ok(connection),
            Server::BuiltIn => Err(Error::request(
                "The built-in server does not draw. Give the image role a model on a connection.",
            )),
        }
    }
}

impl Models<'_> {
    /// Whether the player has chosen a model for pictures. No server is asked.
    pub fn can_draw(self) -> bool {
        self.route(IMAGE_ROLE, None).is_some()
    }

    /// Whether reference pictures are worth passing to it. No server is asked.
    pub fn takes_references(self) -> bool {
        let takes = |route: Route| {
            (route.picture_connection()).is_ok_and(|it| it.takes_references(&route.profile))
        };
        self.route(IMAGE_ROLE, None).is_some_and(takes)
    }

    /// Where pictures are drawn, or how to choose that.
    pub fn picture_route(self) -> Result<Route> {
        self.route(IMAGE_ROLE, None).ok_or_else(|| {
            Error::request(
                "No model is chosen for pictures. Choose one in Settings, or with `footlight model \
                 pictures`.",
            )
        })
    }

    /// A whole PNG, JPEG or WebP file, put down to a plugin and a turn. Dropping the future cancels it.
    pub async fn draw(
        self,
        plugin: &PluginId,
        at: Point,
        request: &ImageRequest,
    ) -> Result<Vec<u8>> {
        let route = self.picture_route()?;
        route.picture_connection()?;
        match route.profile.pictures.price {
            Some(price) => self.check_cap_unless(price == 0.0).await?,
            None => self.check_cap(&route.server, route.profile.prices).await?,
        }
        let client = self.client(&route).await?;
        let drawn = self.draw_with(&client, &route.profile, Some((plugin, at)), request);
        Ok(drawn.await?.picture.bytes)
    }

    /// Draws in no story, on a route that need not be saved. `key` is as for [`test`](Self::test).
    pub async fn test_drawing(
        self,
        route: &Route,
        key: Option<&str>,
        request: &ImageRequest,
    ) -> Result<Drawn> {
        route.profile.check()?;
        let client = self.trial_client(route.picture_connection()?, key).await?;
        self.draw_with(&client, &route.profile, None, request).await
    }

    /// `key` is as for [`list`](Self::list).
    pub async fn list_picture_models(
        self,
        connection: &Connection,
        key: Option<&str>,
    ) -> Result<Vec<ListedModel>> {
        let client = self.trial_client(connection, key).await?;
        Ok(client.picture_models().await?)
    }

    async fn draw_with(
        self,
        client: &Client,
        profile: &Profile,
        caller: Option<(&PluginId, Point)>,
        request: &ImageRequest,
    ) -> Result<Drawn> {
        let mut account = Account {
            models: self,
            profile,
            caller,
            bill: None,
        };
        let started = Instant::now();
        let picture = client.draw(profile, request, &mut account.bill).await?;
        let model = account.bill.as_ref().map(|bill| bill.model.clone());
        Ok(Drawn {
            picture,
            model: model.unwrap_or_default(),
            time: started.elapsed(),
        })
    }
}
