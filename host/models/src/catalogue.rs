//! What a server says of its models, and the list that OpenAI, Anthropic and their imitators share.

use serde_json::Value;

use crate::{
    Prices, Size,
    json::{items, size, text},
};

/// Each provider has its own name for the context size.
const CONTEXT_FIELDS: &[&str] = &[
    "/meta/n_ctx",
    "/context_length",
    "/top_provider/context_length",
    "/context_window",
    "/max_model_len",
    "/max_context_length",
    "/max_input_tokens",
];

const OUTPUT_FIELDS: &[&str] = &[
    "/top_provider/max_completion_tokens",
    "/max_completion_tokens",
    "/max_tokens",
];

#[derive(Clone, Debug, PartialEq)]
pub struct ListedModel {
    pub id: String,
    pub context: Option<u32>,
    pub prices: Option<Prices>,
    pub(crate) facts: Facts,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Facts {
    pub owner: Option<String>,
    pub max_output: Option<u32>,
    pub reasons: Option<Reasons>,
    pub lacks_tools: bool,
    /// Of the two ways to ask Claude to think.
    pub lacks_effort: bool,
    pub lacks_budget: bool,
    /// Of a picture model: its sizes in pixels, and how many reference pictures it takes.
    pub sizes: Option<Vec<Size>>,
    pub references: u32,
    pub takes_seed: bool,
}

impl ListedModel {
    pub(crate) fn named(id: &str) -> Self {
        Self {
            id: id.to_owned(),
            context: None,
            prices: None,
            facts: Facts::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reasons {
    Never,
    WhenAsked,
    ByDefault,
    Always,
}

pub(crate) struct Page {
    pub models: Vec<ListedModel>,
    /// The query that asks for the next page.
    pub next: Option<(&'static str, String)>,
}

pub(crate) fn page(body: &Value) -> Option<Page> {
    let list = body.get("data").unwrap_or(body);
    // Null is Ollama's way of saying that it has none.
    if !list.is_array() && !list.is_null() {
        return None;
    }
    let models = items(list).iter().filter_map(|model| {
        Some(ListedModel {
            id: text(&model["id"])?.to_owned(),
            context: CONTEXT_FIELDS.iter().find_map(|field| size(model, field)),
            prices: prices(&model["pricing"]),
            facts: facts(model),
        })
    });
    let last = text(&body["last_id"]).filter(|_| body["has_more"] == true);
    Some(Page {
        models: models.collect(),
        next: last.map(|id| ("after_id", id.to_owned())),
    })
}

fn facts(model: &Value) -> Facts {
    let (parameters, reasoning) = (items(&model["supported_parameters"]), &model["reasoning"]);
    let thinking = &model["capabilities"]["thinking"];
    let lacks = |kind: &str| thinking["types"][kind]["supported"] == false;
    let reasons = if thinking["supported"] == false {
        Some(Reasons::Never)
    } else if reasoning["mandatory"] == true || lacks("disabled") {
        Some(Reasons::Always)
    } else {
        reasoning["default_enabled"].as_bool().map(|on| match on {
            true => Reasons::ByDefault,
            false => Reasons::WhenAsked,
        })
    };
    Facts {
        owner: text(&model["owned_by"]).map(str::to_owned),
        max_output: OUTPUT_FIELDS.iter().find_map(|field| size(model, field)),
        reasons,
        lacks_tools: !parameters.is_empty() && !parameters.iter().any(|name| name == "tools"),
        lacks_effort: lacks("adaptive"),
        lacks_budget: lacks("enabled"),
        ..Facts::default()
    }
}

/// OpenRouter gives dollars for one token, as text, and -1 where the price varies. A bare number
/// could be in any unit, so it counts only where the unit is named.
fn prices(pricing: &Value) -> Option<Prices> {
    let price = |key: &str| {
        let price = match pricing["unit"] == "per_million_tokens" {
            true => pricing[key].as_f64()?,
            // Moving the point in the text keeps 0.000003 from becoming 2.9999999999999996.
            false => format!("{}e6", text(&pricing[key])?).parse().ok()?,
        };
        (price >= 0.0 && f64::is_finite(price)).then_some(price)
    };
    Some(Prices {
        input: price("prompt")?,
        output: price("completion")?,
        cached: price("input_cache_read"),
        cache_write: price("input_cache_write"),
    })
}
