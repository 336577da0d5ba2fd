//! A profile's fields as a player types and reads them, and the values that each may have.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use serde_json::{Map, Value};

use super::{Prices, Profile, Reasoning, ToolMode};
use crate::ModelError;

/// What makes a request the one that was asked for, in any format.
const RESERVED: [&str; 8] = [
    "model",
    "messages",
    "stream",
    "contents",
    "system",
    "systemInstruction",
    "truncate",
    "shift",
];
const TOKENS: &str = "Give a whole number of tokens above 0.";
const WHOLE: &str = "Give a whole number.";
const NUMBER: &str = "Give a number, such as 0.8.";
const PRICE: &str = "Give US dollars for a million tokens, such as 2.5.";
const EACH: &str = "Give US dollars for one picture, such as 0.04.";
const OBJECT: &str = "Give a JSON object, such as {\"top_a\": 0.1}.";
const REASONING: &str =
    "Give off, minimal, low, medium, high, xhigh or a number of tokens above 0.";

impl Profile {
    pub const KEYS: &[&str] = &[
        "model",
        "context",
        "prompt_limit",
        "output_limit",
        "temperature",
        "top_p",
        "top_k",
        "min_p",
        "frequency_penalty",
        "presence_penalty",
        "repetition_penalty",
        "seed",
        "reasoning",
        "tools",
        "extra",
        "input_price",
        "output_price",
        "cached_price",
        "cache_write_price",
        "size",
        "references",
        "workflow",
        "picture_price",
    ];

    /// Blank text clears the field. After an error the profile is as it was.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), ModelError> {
        let key = key.trim().replace('-', "_");
        let typed = Typed {
            key: &key,
            text: text.trim(),
        };
        let mut new = self.clone();
        let samplers = &mut new.samplers;
        let mut prices = new.prices.unwrap_or_default();
        match typed.key {
            "model" => new.model = typed.read("")?,
            "context" => new.context = typed.tokens()?,
            "prompt_limit" => new.prompt_limit = typed.tokens()?,
            "output_limit" => new.output_limit = typed.tokens()?,
            "temperature" => samplers.temperature = typed.read(NUMBER)?,
            "top_p" => samplers.top_p = typed.read(NUMBER)?,
            "top_k" => samplers.top_k = typed.read(WHOLE)?,
            "min_p" => samplers.min_p = typed.read(NUMBER)?,
            "frequency_penalty" => samplers.frequency_penalty = typed.read(NUMBER)?,
            "presence_penalty" => samplers.presence_penalty = typed.read(NUMBER)?,
            "repetition_penalty" => samplers.repetition_penalty = typed.read(NUMBER)?,
            "seed" => samplers.seed = typed.read(WHOLE)?,
            "reasoning" => new.reasoning = typed.read(REASONING)?,
            "tools" => new.tools = typed.read(ToolMode::FIX)?.unwrap_or_default(),
            "extra" => {
                new.extra = typed
                    .read::<Map<String, Value>>(OBJECT)?
                    .unwrap_or_default()
            }
            "input_price" => prices.input = typed.read(PRICE)?.unwrap_or_default(),
            "output_price" => prices.output = typed.read(PRICE)?.unwrap_or_default(),
            "cached_price" => prices.cached = typed.read(PRICE)?,
            "cache_write_price" => prices.cache_write = typed.read(PRICE)?,
            "size" => new.pictures.size = typed.parse()?,
            "references" => new.pictures.references = typed.read(WHOLE)?,
            "workflow" => new.pictures.workflow = typed.parse()?,
            "picture_price" => new.pictures.price = typed.read(EACH)?,
            _ => {
                return Err(ModelError::UnknownSetting {
                    key: crate::error::excerpt(&key),
                });
            }
        }
        if key.ends_with("_price") && key != "picture_price" {
            // A typed 0 says that the model is free, which is not the same as saying nothing.
            let is_cleared = typed.text.is_empty() && prices == Prices::default();
            new.prices = (!is_cleared).then_some(prices);
        }
        new.check()?;
        *self = new;
        Ok(())
    }

    /// The field as [`set`](Self::set) takes it, unless it is unset.
    pub fn get(&self, key: &str) -> Option<String> {
        fn show(value: Option<impl ToString>) -> Option<String> {
            value.map(|value| value.to_string())
        }
        let samplers = &self.samplers;
        match key.trim().replace('-', "_").as_str() {
            "model" => show(self.model_name()),
            "context" => show(self.context),
            "prompt_limit" => show(self.prompt_limit),
            "output_limit" => show(self.output_limit),
            "temperature" => show(samplers.temperature),
            "top_p" => show(samplers.top_p),
            "top_k" => show(samplers.top_k),
            "min_p" => show(samplers.min_p),
            "frequency_penalty" => show(samplers.frequency_penalty),
            "presence_penalty" => show(samplers.presence_penalty),
            "repetition_penalty" => show(samplers.repetition_penalty),
            "seed" => show(samplers.seed),
            "reasoning" => show(self.reasoning),
            "tools" => show((self.tools != ToolMode::Auto).then_some(self.tools)),
            "extra" => show((!self.extra.is_empty()).then(|| Value::from(self.extra.clone()))),
            "input_price" => show(Some(self.prices?.input)),
            "output_price" => show(Some(self.prices?.output)),
            "cached_price" => show(self.prices?.cached),
            "cache_write_price" => show(self.prices?.cache_write),
            "size" => show(self.pictures.size),
            "references" => show(self.pictures.references),
            "workflow" => show(self.pictures.workflow.as_ref()),
            "picture_price" => show(self.pictures.price),
            _ => None,
        }
    }

    /// The fields that are set, with their keys.
    pub fn fields(&self) -> Vec<(&'static str, String)> {
        let field = |&key: &&'static str| Some((key, self.get(key)?));
        Self::KEYS.iter().filter_map(field).collect()
    }

    pub fn check(&self) -> Result<(), ModelError> {
        let sizes = [
            ("context", self.context),
            ("prompt_limit", self.prompt_limit),
            ("output_limit", self.output_limit),
        ];
        if let Some((key, _)) = sizes.iter().find(|(_, size)| *size == Some(0)) {
            return Err(invalid(key, TOKENS));
        }
        if self.reasoning == Some(Reasoning::Budget(0)) {
            return Err(invalid("reasoning", REASONING));
        }
        if let (Some(Reasoning::Budget(budget)), Some(limit)) = (self.reasoning, self.output_limit)
            && limit <= budget
        {
            let fix =
                format!("It includes reasoning, so make it more than the budget of {budget}.");
            return Err(invalid("output_limit", &fix));
        }
        let samplers = &self.samplers;
        within("temperature", samplers.temperature, 0.0..=5.0)?;
        within("top_p", samplers.top_p, 0.0..=1.0)?;
        within("min_p", samplers.min_p, 0.0..=1.0)?;
        within("frequency_penalty", samplers.frequency_penalty, -2.0..=2.0)?;
        within("presence_penalty", samplers.presence_penalty, -2.0..=2.0)?;
        within("repetition_penalty", samplers.repetition_penalty, 0.1..=3.0)?;
        let prices = self.prices.unwrap_or_default();
        for (key, price) in [
            ("input_price", Some(prices.input)),
            ("output_price", Some(prices.output)),
            ("cached_price", prices.cached),
            ("cache_write_price", prices.cache_write),
            ("picture_price", self.pictures.price),
        ] {
            within(key, price, 0.0..=10_000.0)?;
        }
        let references = self.pictures.references.map(f64::from);
        within("references", references, 0.0..=16.0)?;
        match RESERVED.iter().find(|&&key| self.extra.contains_key(key)) {
            Some(key) => Err(invalid(
                "extra",
                &format!("Take out \"{key}\", which Footlight writes itself."),
            )),
            None => Ok(()),
        }
    }
}

struct Typed<'a> {
    key: &'a str,
    text: &'a str,
}

impl Typed<'_> {
    /// Sizes are shown as 32,768, and so may be typed that way.
    fn tokens(&self) -> Result<Option<u32>, ModelError> {
        let is_grouped = self.text.split(',').skip(1).all(|group| group.len() == 3);
        let text = &self.text.replace(|c| is_grouped && c == ',', "");
        Typed { text, ..*self }.read(TOKENS)
    }

    fn read<T: FromStr>(&self, fix: &str) -> Result<Option<T>, ModelError> {
        self.parse().map_err(|_| invalid(self.key, fix))
    }

    fn parse<T: FromStr>(&self) -> Result<Option<T>, T::Err> {
        let value = (!self.text.is_empty()).then(|| self.text.parse());
        value.transpose()
    }
}

fn within(key: &str, value: Option<f64>, range: RangeInclusive<f64>) -> Result<(), ModelError> {
    if value.is_none_or(|value| range.contains(&value)) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    let fix = format!("Give a number from {least} to {most}.");
    Err(invalid(key, &fix))
}

/// The value is not echoed, since it may be a key pasted in the wrong place.
pub(crate) fn invalid(key: &str, fix: &str) -> ModelError {
    ModelError::InvalidSetting {
        key: key.to_owned(),
        fix: fix.to_owned(),
    }
}

impl FromStr for Reasoning {
    type Err = ModelError;

    fn from_str(text: &str) -> Result<Self, ModelError> {
        let text = text.trim().to_lowercase();
        let levels = [
            Self::Off,
            Self::Minimal,
            Self::Low,
            Self::Medium,
            Self::High,
            Self::XHigh,
        ];
        let level = levels.into_iter().find(|level| level.to_string() == text);
        let budget = text.parse().ok().filter(|&tokens| tokens > 0);
        (level.or(budget.map(Self::Budget))).ok_or_else(|| invalid("reasoning", REASONING))
    }
}

impl fmt::Display for Reasoning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Off => "off",
            Self::Minimal => "minimal",
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
            Self::XHigh => "xhigh",
            Self::Budget(tokens) => return tokens.fmt(formatter),
        })
    }
}

impl ToolMode {
    const FIX: &str = "Give auto, native or text.";
}

impl FromStr for ToolMode {
    type Err = ModelError;

    fn from_str(text: &str) -> Result<Self, ModelError> {
        [Self::Auto, Self::Native, Self::Text]
            .into_iter()
            .find(|mode| mode.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| invalid("tools", Self::FIX))
    }
}

impl fmt::Display for ToolMode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Auto => "auto",
            Self::Native => "native",
            Self::Text => "text",
        })
    }
}
