//! Where a server is, and how it is spoken to.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use url::Url;

use crate::secrets::{Secrets, keys_in_path};
use crate::{ModelError, Provider, address::Address, profile::invalid, provider, providers};

/// The key is kept apart, so this is safe to save and to log.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Connection {
    /// The id of the [`Provider`](crate::Provider) whose ways it has, if it is a known one.
    pub provider: Option<String>,
    pub format: Format,
    pub address: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[default]
    OpenAi,
    Anthropic,
    Gemini,
    Ollama,
}

impl Format {
    pub const ALL: [Format; 4] = [Self::OpenAi, Self::Anthropic, Self::Gemini, Self::Ollama];

    /// For a label. Displayed, it is the word that a player types.
    pub fn name(self) -> &'static str {
        match self {
            Self::OpenAi => "OpenAI",
            Self::Anthropic => "Anthropic",
            Self::Gemini => "Gemini",
            Self::Ollama => "Ollama",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.name().to_lowercase())
    }
}

impl FromStr for Format {
    type Err = ModelError;

    fn from_str(text: &str) -> Result<Self, ModelError> {
        Self::ALL
            .into_iter()
            .find(|format| format.name().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| invalid("format", "Give openai, anthropic, gemini or ollama."))
    }
}

impl Connection {
    /// The known provider at this address, or else any server with OpenAI's chat format.
    pub fn at(address: &str) -> Self {
        let other = Self {
            address: address.trim().to_owned(),
            ..Self::default()
        };
        let hosted = providers().iter().filter(|provider| !provider.local);
        let mut known = hosted.map(|provider| provider.connection());
        known
            .find(|known| known.key_address() == other.key_address())
            .unwrap_or(other)
    }

    pub(crate) fn preset(&self) -> Option<&'static Provider> {
        provider::find(self.provider.as_deref()?)
    }

    /// Whether it is a server for pictures, with no model that writes.
    pub fn only_draws(&self) -> bool {
        self.preset().is_some_and(|preset| preset.only_draws)
    }

    /// What its key is filed under, and so the only place where that key is sent.
    pub fn key_address(&self) -> &str {
        self.address.trim().trim_end_matches('/')
    }

    /// Its address, with whatever in the path could be a key hidden.
    pub fn shown_address(&self) -> String {
        let mut address = self.address.clone();
        if let Ok(url) = Url::parse(self.address.trim()) {
            Secrets::in_path(&url).hide(&mut address);
        }
        address
    }

    /// Only a sure one counts, since hosts also have the ids of accounts and models in the path.
    pub fn has_key_in_path(&self) -> bool {
        let url = Url::parse(self.address.trim());
        url.is_ok_and(|url| keys_in_path(&url).any(|part| part.starts_with("sk-")))
    }

    pub fn is_on_this_computer(&self) -> bool {
        Address::parse(&self.address).is_ok_and(|address| address.is_this_computer())
    }

    pub fn check(&self) -> Result<(), ModelError> {
        Address::parse(&self.address).map(drop)
    }
}
