//! Recognises the programs that people run themselves, each by a route of its own.

use serde_json::Value;

use super::{Miss, ollama, probe};
use crate::{
    ListedModel,
    catalogue::Reasons,
    http::Http,
    json::{items, size, string},
};

pub(super) const LLAMA_CPP: &str = "llama-cpp";

/// The answers to those routes, each null if there was none.
#[derive(Default)]
pub(super) struct Signs {
    llama_cpp: Value,
    koboldcpp: Value,
    lm_studio: Value,
    ollama: Value,
    pub may_change: bool,
}

impl Signs {
    pub async fn read(http: &Http) -> Signs {
        let ask = |route| probe(http, http.address().root_route(route));
        let answers = tokio::join!(
            ask("props"),
            ask("api/extra/true_max_context_length"),
            ask("api/v1/models"),
            ask(ollama::LOADED_ROUTE),
        );
        let answers = <[_; 4]>::from(answers);
        let may_pass = |answer: &Result<_, _>| answer.as_ref().is_err_and(Miss::may_pass);
        let may_change = answers.iter().any(may_pass);
        let [llama_cpp, koboldcpp, lm_studio, ollama] = answers.map(Result::unwrap_or_default);
        Signs {
            llama_cpp,
            koboldcpp,
            lm_studio,
            ollama,
            may_change,
        }
    }

    /// The id of its preset. KoboldCpp comes first, since it imitates the others.
    pub fn program(&self, models: &[ListedModel]) -> Option<&'static str> {
        let is_owner = |name| {
            models
                .iter()
                .any(|m| m.facts.owner.as_deref() == Some(name))
        };
        if self.koboldcpp["value"].is_u64() || is_owner("koboldcpp") {
            Some("koboldcpp")
        } else if self.llama_cpp["default_generation_settings"].is_object() || is_owner("llamacpp")
        {
            Some(LLAMA_CPP)
        } else if self.lm_studio["models"][0]["loaded_instances"].is_array() {
            Some("lm-studio")
        } else if self.ollama["models"].is_array() || self.may_change && is_owner("library") {
            Some("ollama")
        } else {
            None
        }
    }

    /// The size that a model is loaded with is what counts, not the most that it could have.
    pub fn amend(&self, model: &mut ListedModel) {
        let loaded = size(&self.koboldcpp, "/value")
            .or(size(&self.llama_cpp, "/default_generation_settings/n_ctx"))
            .or(self.in_lm_studio(&model.id));
        model.context = loaded.or(model.context);
        // The server would drop them without a word.
        model.facts.lacks_tools |= self.llama_cpp["chat_template_caps"]["supports_tools"] == false;
        let template = string(&self.llama_cpp["chat_template"]);
        if template.contains("<think>") || template.contains("enable_thinking") {
            model.facts.reasons = Some(Reasons::ByDefault);
        }
    }

    fn in_lm_studio(&self, id: &str) -> Option<u32> {
        items(&self.lm_studio["models"]).iter().find_map(|model| {
            let mut instances = items(&model["loaded_instances"]).iter();
            let instance = instances.find(|instance| instance["id"] == id || model["key"] == id)?;
            size(instance, "/config/context_length")
        })
    }
}
