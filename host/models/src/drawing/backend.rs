//! What each back end provides, and which one a connection has.

use async_trait::async_trait;
use serde::Deserialize;

use super::{
    Size, a1111, chutes, comfyui, google, nanogpt, openai, openrouter, order::Order, pollinations,
    reply::Reply, zhipu,
};
use crate::{Client, Connection, Format, ListedModel, ModelError, Profile, complaint::Failure};

#[async_trait]
pub(super) trait Backend: Sync {
    async fn draw(&self, order: &Order<'_>) -> Result<Reply, Failure>;

    async fn list(&self, client: &Client) -> Result<Vec<ListedModel>, Failure>;

    /// A model's squares and landscapes, the usual one first.
    fn sizes(&self, model: &str) -> &'static [Size];

    fn references(&self, _model: &str) -> References {
        References::Never
    }

    /// Whether a profile that names no model needs the server's only one to be looked up.
    fn needs_model(&self, _profile: &Profile) -> bool {
        true
    }

    /// What to do about a server that does not know the route.
    fn route_fix(&self) -> &'static str {
        "Check the address, and that this server draws pictures."
    }
}

/// How many reference pictures a model takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum References {
    /// The request has no place for them.
    Never,
    Usually(u32),
    /// The server's list says, along with whatever else is particular to each model.
    AsListed,
}

/// A back end's name in `providers.toml`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    OpenAi,
    OpenRouter,
    Google,
    NanoGpt,
    Chutes,
    Zhipu,
    Pollinations,
    ComfyUi,
    A1111,
    /// It draws at another address, which has a preset of its own.
    Elsewhere,
}

impl Connection {
    pub(crate) fn picture_kind(&self) -> Option<Kind> {
        let by_format = match self.format {
            Format::OpenAi => Some(Kind::OpenAi),
            Format::Gemini => Some(Kind::Google),
            Format::Anthropic | Format::Ollama => None,
        };
        self.preset().and_then(|it| it.pictures).or(by_format)
    }

    pub(super) fn backend(&self) -> Result<&'static dyn Backend, ModelError> {
        Ok(match self.picture_kind() {
            Some(Kind::OpenAi) => &openai::OpenAi,
            Some(Kind::OpenRouter) => &openrouter::OpenRouter,
            Some(Kind::Google) => &google::Google,
            Some(Kind::NanoGpt) => &nanogpt::NanoGpt,
            Some(Kind::Chutes) => &chutes::Chutes,
            Some(Kind::Zhipu) => &zhipu::Zhipu,
            Some(Kind::Pollinations) => &pollinations::Pollinations,
            Some(Kind::ComfyUi) => &comfyui::ComfyUi,
            Some(Kind::A1111) => &a1111::A1111,
            Some(Kind::Elsewhere) => {
                let provider = self.preset().map_or("", |it| &it.name);
                return Err(ModelError::DrawsElsewhere { provider });
            }
            None => {
                let format = self.format;
                return Err(ModelError::NoPictures { format });
            }
        })
    }

    /// Fails if it is known to have no way to draw. Does no IO.
    pub fn check_draws(&self) -> Result<(), ModelError> {
        self.backend().map(drop)
    }

    /// The sizes to offer for a model: those that its server lists, or else the back end's.
    pub fn picture_sizes<'a>(&self, model: &str, listed: &'a [ListedModel]) -> &'a [Size] {
        let own = listed.iter().find(|it| it.id == model);
        let own = own.and_then(|it| it.facts.sizes.as_deref());
        own.unwrap_or_else(|| self.backend().map_or(&[], |backend| backend.sizes(model)))
    }

    /// Whether reference pictures are worth passing. Does no IO, so the model may yet take none.
    pub fn takes_references(&self, profile: &Profile) -> bool {
        let model = profile.model_name().unwrap_or_default();
        let known = self.backend().map(|backend| backend.references(model));
        match (known, profile.pictures.references) {
            (Err(_) | Ok(References::Never), _) => false,
            (_, Some(count)) | (Ok(References::Usually(count)), None) => count > 0,
            (Ok(References::AsListed), None) => true,
        }
    }

    pub fn takes_workflow(&self) -> bool {
        self.picture_kind() == Some(Kind::ComfyUi)
    }
}
