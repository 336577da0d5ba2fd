//! What the player says about a model, and what that comes to on a server.

mod fields;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub(crate) use self::fields::invalid;
use crate::{PictureSettings, Usage};

/// A huge context must not mean a surprise bill.
pub const USUAL_PROMPT_LIMIT: u32 = 32_768;

/// What is `None` is left to the server, or to the plugin that calls.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    /// `None` means the server's only one.
    pub model: Option<String>,
    /// The model's context in tokens, instead of the size that the server reports.
    pub context: Option<u32>,
    /// How much of that context is used, instead of [`USUAL_PROMPT_LIMIT`].
    pub prompt_limit: Option<u32>,
    /// The most tokens in an answer, reasoning included.
    pub output_limit: Option<u32>,
    pub samplers: Samplers,
    pub reasoning: Option<Reasoning>,
    pub tools: ToolMode,
    /// Merged into each request's body.
    pub extra: Map<String, Value>,
    /// Instead of those that the server lists.
    pub prices: Option<Prices>,
    pub pictures: PictureSettings,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Samplers {
    pub temperature: Option<f64>,
    pub top_p: Option<f64>,
    pub top_k: Option<u32>,
    pub min_p: Option<f64>,
    pub frequency_penalty: Option<f64>,
    pub presence_penalty: Option<f64>,
    pub repetition_penalty: Option<f64>,
    pub seed: Option<i64>,
}

impl Samplers {
    /// Null for those that are not set.
    pub(crate) fn by_name(&self) -> [(&'static str, Value); 8] {
        [
            ("temperature", self.temperature.into()),
            ("top_p", self.top_p.into()),
            ("top_k", self.top_k.into()),
            ("min_p", self.min_p.into()),
            ("frequency_penalty", self.frequency_penalty.into()),
            ("presence_penalty", self.presence_penalty.into()),
            ("repetition_penalty", self.repetition_penalty.into()),
            ("seed", self.seed.into()),
        ]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reasoning {
    Off,
    Minimal,
    Low,
    Medium,
    High,
    XHigh,
    /// In tokens.
    Budget(u32),
}

impl Reasoning {
    /// The room that it is given, and its budget where a model takes no level.
    pub(crate) fn tokens(self) -> u32 {
        match self {
            Self::Off => 0,
            Self::Minimal => 1024,
            Self::Low => 2048,
            Self::Medium => 4096,
            Self::High => 8192,
            Self::XHigh => 16_384,
            Self::Budget(tokens) => tokens,
        }
    }

    /// Its level where a model takes no budget: the highest that fits. Not every format has
    /// `Minimal` and `XHigh`, and `extremes` are those that this one does.
    pub(crate) fn effort(self, extremes: &[Self]) -> &'static str {
        match self.tokens() {
            0 => "none",
            _ if self == Self::Minimal && extremes.contains(&self) => "minimal",
            _ if self == Self::XHigh && extremes.contains(&self) => "xhigh",
            tokens if tokens < Self::Medium.tokens() => "low",
            tokens if tokens < Self::High.tokens() => "medium",
            _ => "high",
        }
    }
}

/// How tools are offered to the model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ToolMode {
    /// Natively, unless the server says that it cannot.
    #[default]
    Auto,
    Native,
    /// Described in the system message, and called with tags in the text.
    Text,
}

/// In US dollars for a million tokens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Prices {
    pub input: f64,
    pub output: f64,
    /// For input that was read from the cache, and written to it, where those differ.
    pub cached: Option<f64>,
    pub cache_write: Option<f64>,
}

impl Prices {
    /// In US dollars.
    pub fn of(&self, usage: &Usage) -> f64 {
        let fresh = usage
            .prompt
            .saturating_sub(usage.cached.saturating_add(usage.cache_written));
        let parts = [
            (fresh, self.input),
            (usage.cached, self.cached.unwrap_or(self.input)),
            // What the one-hour cache costs, which is the one that is asked for.
            (
                usage.cache_written,
                self.cache_write.unwrap_or(2.0 * self.input),
            ),
            (usage.output, self.output),
        ];
        parts
            .iter()
            .map(|(tokens, price)| f64::from(*tokens) * price)
            .sum::<f64>()
            / 1e6
    }
}

impl Profile {
    /// A blank name counts as none.
    pub fn model_name(&self) -> Option<&str> {
        self.model
            .as_deref()
            .map(str::trim)
            .filter(|name| !name.is_empty())
    }
}

/// The model that a profile means, and the room that it has.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Resolved {
    pub model: String,
    /// Tokens for prompt and answer together, within the prompt limit.
    pub context: u32,
    /// Neither the player nor the server gave a size, so `context` is a guess.
    pub context_assumed: bool,
    pub output_limit: Option<u32>,
    /// What an answer needs for reasoning, beyond its own words.
    pub reasoning_tokens: u32,
    pub prices: Option<Prices>,
}

impl Resolved {
    /// The limit for an answer whose own words may take `wanted` tokens.
    pub fn max_tokens(&self, wanted: u32) -> u32 {
        self.output_limit
            .unwrap_or(wanted.saturating_add(self.reasoning_tokens))
    }
}
