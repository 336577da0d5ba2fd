//! The providers that Footlight knows, from `providers.toml`.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{Connection, Format, dialect::Dialect, drawing::Kind};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Provider {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub format: Format,
    pub address: String,
    /// A program on the player's own computer, which needs no key.
    #[serde(default)]
    pub local: bool,
    /// Where a player gets a key.
    pub keys_page: Option<String>,
    /// Its back end for pictures, if it is known to have one.
    pub(crate) pictures: Option<Kind>,
    /// It has no model that writes.
    #[serde(default)]
    pub only_draws: bool,
    #[serde(default)]
    quirks: Quirks,
}

/// How a provider departs from its format.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Quirks {
    pub dialect: Dialect,
    pub reasoning: Switch,
    /// Samplers that it would reject.
    pub lacks: Vec<String>,
    /// Its own names for samplers.
    pub spells: BTreeMap<String, String>,
    /// Models whose prompts it caches only where they are marked.
    marks_cache: Vec<String>,
    /// Added to the address of its list of models.
    pub list_query: BTreeMap<String, String>,
    /// Merged into each request's body.
    pub extra: Map<String, Value>,
}

/// The field that sets reasoning, in OpenAI's format.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Switch {
    /// `reasoning_effort`
    #[default]
    Effort,
    /// `reasoning.effort` or `reasoning.max_tokens`
    Object,
    /// `thinking.type`
    Thinking,
    /// `chat_template_kwargs.enable_thinking`
    Template,
}

impl Quirks {
    pub fn of(provider: Option<&'static Provider>) -> &'static Quirks {
        static NONE: LazyLock<Quirks> = LazyLock::new(Quirks::default);
        provider.map_or(&NONE, |provider| &provider.quirks)
    }

    pub fn caches_on_request(&self, model: &str) -> bool {
        is_among(model, &self.marks_cache)
    }
}

impl Provider {
    pub fn draws(&self) -> bool {
        self.pictures.is_some_and(|kind| kind != Kind::Elsewhere)
    }

    pub fn connection(&self) -> Connection {
        Connection {
            provider: Some(self.id.clone()),
            format: self.format,
            address: self.address.clone(),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    reason_by_default: Vec<String>,
    provider: Vec<Provider>,
}

static FILE: LazyLock<File> = LazyLock::new(|| {
    toml::from_str(include_str!("../providers.toml")).expect("providers.toml is valid")
});

pub fn providers() -> &'static [Provider] {
    &FILE.provider
}

pub(crate) fn find(id: &str) -> Option<&'static Provider> {
    providers().iter().find(|provider| provider.id == id)
}

pub(crate) fn reasons_by_default(model: &str) -> bool {
    is_among(model, &FILE.reason_by_default)
}

/// Whether a word of the model's name starts with one of `names`.
fn is_among(model: &str, names: &[String]) -> bool {
    let model = model.to_lowercase();
    let starts_word = |at: usize| !model[..at].ends_with(char::is_alphanumeric);
    let has = |name: &String| model.match_indices(name).any(|(at, _)| starts_word(at));
    names.iter().any(has)
}
