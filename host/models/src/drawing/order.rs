//! A request, fitted to one model.

use futures::future::BoxFuture;
use reqwest::Response;
use serde_json::Value;
use tokio::runtime::Handle;
use url::Url;

use super::{
    ImageRequest,
    backend::{Backend, References},
    listing,
    picture::Reference,
    size::{self, Frame},
};
use crate::{
    Client, Profile, catalogue::Facts, complaint::Failure, discovery::only_model, http::Http,
    plan::merge,
};

/// Each one costs, and more seldom help.
const USUAL_REFERENCES: u32 = 4;
/// As base64 they then stay under the 20 MB that Google takes in one request.
const REFERENCE_BYTES: usize = 12 << 20;

pub(super) struct Order<'a> {
    pub client: &'a Client,
    pub profile: &'a Profile,
    /// Empty where the server has its own choice.
    pub model: String,
    /// What the server's list says of the model, if it was asked.
    pub facts: Facts,
    pub prompt: &'a str,
    pub negative: Option<&'a str>,
    pub frame: Frame,
    /// Fits a signed 32-bit number, as several servers need.
    pub seed: u32,
    pub references: Vec<Reference<'a>>,
}

impl<'a> Order<'a> {
    pub async fn new(
        client: &'a Client,
        backend: &dyn Backend,
        profile: &'a Profile,
        request: &'a ImageRequest,
    ) -> Result<Order<'a>, Failure> {
        let model = match profile.model_name() {
            None if backend.needs_model(profile) => {
                let listed = listing::ask(client, backend).await?;
                only_model(&listed, client.http())?.to_owned()
            }
            named => named.unwrap_or_default().to_owned(),
        };
        let known = backend.references(&model);
        let facts = match known {
            References::AsListed => listing::facts(client, backend, &model).await,
            _ => Facts::default(),
        };
        let count = match (known, profile.pictures.references) {
            (References::Never, _) => 0,
            (_, Some(count)) | (References::Usually(count), None) => count,
            (References::AsListed, None) => facts.references.min(USUAL_REFERENCES),
        };
        let sizes = match facts.sizes.as_deref() {
            Some(listed @ [_, ..]) => listed,
            _ => backend.sizes(&model),
        };
        let frame = size::choose(sizes, profile.pictures.size, request.shape);
        let negative = request.negative.as_deref().map(str::trim);
        Ok(Order {
            client,
            profile,
            model,
            facts,
            prompt: request.prompt.trim(),
            negative: negative.filter(|words| !words.is_empty()),
            frame,
            seed: request.seed.unwrap_or_else(|| fastrand::u32(..)) & i32::MAX.cast_unsigned(),
            references: usable(&request.references, count),
        })
    }

    pub fn http(&self) -> &Http {
        self.client.http()
    }

    pub fn route(&self, route: &str) -> Url {
        self.http().address().route(route)
    }

    /// A request's fields without those that are null, and with the profile's `extra`.
    pub fn fields(&self, mut body: Value) -> Value {
        drop_nulls(&mut body);
        merge(&mut body, &self.profile.extra);
        body
    }

    pub async fn post(&self, url: Url, body: Value) -> Result<Response, Failure> {
        let body = self.fields(body).to_string();
        self.http().post_json(url, body).await
    }

    pub fn named_model(&self) -> Option<&str> {
        Some(self.model.as_str()).filter(|name| !name.is_empty())
    }

    /// For the back ends that choose the pixels themselves. Some models refuse any tier.
    pub fn tier(&self) -> Option<&'static str> {
        self.profile.pictures.size.map(|size| size.tier())
    }
}

fn usable(pictures: &[Vec<u8>], count: u32) -> Vec<Reference<'_>> {
    let mut room = REFERENCE_BYTES;
    let fits = |reference: &Reference| {
        let left = room.checked_sub(reference.bytes.len());
        left.inspect(|&left| room = left).is_some()
    };
    let raster = pictures.iter().filter_map(|bytes| Reference::of(bytes));
    raster.filter(fits).take(count as usize).collect()
}

fn drop_nulls(value: &mut Value) {
    if let Some(fields) = value.as_object_mut() {
        fields.retain(|_, field| !field.is_null());
        fields.values_mut().for_each(drop_nulls);
    }
}

/// Stops a job if it is dropped first, for the servers that would otherwise go on with it.
pub(super) struct Unfinished(Option<BoxFuture<'static, ()>>);

impl Unfinished {
    pub fn new<F>(order: &Order, stop: impl FnOnce(Client) -> F) -> Self
    where
        F: Future<Output = Result<(), Failure>> + Send + 'static,
    {
        let (stop, patience) = (stop(order.client.clone()), order.client.idle_timeout);
        Self(Some(Box::pin(async move {
            if !matches!(tokio::time::timeout(patience, stop).await, Ok(Ok(()))) {
                tracing::debug!("a cancelled picture could not be stopped");
            }
        })))
    }

    pub fn finish(mut self) {
        self.0 = None;
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        // There is no runtime while the process ends.
        if let (Some(stop), Ok(runtime)) = (self.0.take(), Handle::try_current()) {
            runtime.spawn(stop);
        }
    }
}
