//! What `/models` and llama.cpp's `/props` say.

use serde_json::Value;

use crate::ListedModel;
use crate::json::{number, text};

/// Each provider has its own name for the context size.
const CONTEXT_FIELDS: &[&str] = &[
    "/meta/n_ctx",
    "/context_length",
    "/top_provider/context_length",
    "/context_window",
    "/max_model_len",
    "/max_context_length",
];

pub(crate) struct Props {
    pub context: Option<u32>,
    /// The chat template has no place for tools, so the server would drop them without a word.
    pub lacks_tools: bool,
}

/// `None` if this is not a list of models.
pub(crate) fn listed_models(body: &Value) -> Option<Vec<ListedModel>> {
    let list = body.get("data").unwrap_or(body);
    // Ollama's way of saying that it has none.
    if list.is_null() {
        return Some(Vec::new());
    }
    let models = list.as_array()?.iter().filter_map(|model| {
        Some(ListedModel {
            id: text(&model["id"])?.to_owned(),
            context: CONTEXT_FIELDS.iter().find_map(|field| size(model, field)),
            prices: None,
            on_llama_cpp: model["owned_by"] == "llamacpp",
        })
    });
    Some(models.collect())
}

/// `None` if this is not llama.cpp's answer.
pub(crate) fn props(body: &Value) -> Option<Props> {
    Some(Props {
        context: size(body.get("default_generation_settings")?, "/n_ctx"),
        lacks_tools: body["chat_template_caps"]["supports_tools"] == false,
    })
}

fn size(value: &Value, pointer: &str) -> Option<u32> {
    number(value, pointer).filter(|&size| size > 0)
}
