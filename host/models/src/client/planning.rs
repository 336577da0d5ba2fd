//! Works out a profile's model and how to speak to it, from what has been learnt of the server.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, atomic::Ordering},
};

use super::Client;
use crate::{
    Format, ModelError, Profile, Reasoning, Resolved, ToolMode, USUAL_PROMPT_LIMIT,
    catalogue::Reasons,
    complaint::Failure,
    dialect::Dialect,
    discovery::{Discovery, ollama::Shown},
    plan::Plan,
    provider,
};

const ASSUMED_CONTEXT: u32 = 8_192;

#[derive(Default)]
pub(super) struct Knowledge {
    discovery: Option<Arc<Discovery>>,
    /// By model, as overflows have reported them.
    contexts: HashMap<String, u32>,
    on_ollama: HashMap<String, Shown>,
    dialects: HashMap<Way, Dialect>,
    seen_reasoning: HashSet<Way>,
}

/// What a model takes and does depends on whether it is asked to reason.
type Way = (String, Option<Reasoning>);

fn way(plan: &Plan) -> Way {
    (plan.model().to_owned(), plan.profile.reasoning)
}

impl Client {
    pub(crate) async fn plan(&self, profile: &Profile) -> Result<Plan, Failure> {
        profile.check()?;
        let named = profile.model_name();
        let discovery = self.discover(named.is_none()).await?;
        let model = named.map_or_else(|| discovery.only_model(self.http()), Ok)?;
        let (format, quirks) = (discovery.format, discovery.quirks());

        let listed = discovery.model(model);
        let (known, mut facts) = match format {
            Format::Ollama => {
                let shown = self.show(model).await?;
                (Some(shown.context(profile.context)), shown.facts)
            }
            _ => (profile.context.or(listed.context), listed.facts),
        };
        let by_name = provider::reasons_by_default(model).then_some(Reasons::ByDefault);
        facts.reasons = facts.reasons.or(by_name);

        let knowledge = self.shared.knowledge.lock();
        let window = known.unwrap_or(ASSUMED_CONTEXT);
        let reported = knowledge.contexts.get(model).copied();
        let reported = reported.filter(|&size| size <= window);
        let limit = profile.prompt_limit.unwrap_or(USUAL_PROMPT_LIMIT);
        let mut plan = Plan {
            resolved: Resolved {
                model: model.to_owned(),
                context: reported.unwrap_or(window).min(limit),
                context_assumed: known.or(reported).is_none(),
                output_limit: profile.output_limit,
                reasoning_tokens: 0,
                prices: profile.prices.or(listed.prices),
            },
            dialect: Dialect {
                marks_cache: format == Format::Anthropic || quirks.caches_on_request(model),
                ..quirks.dialect
            },
            profile: profile.clone(),
            window,
            format,
            quirks,
            facts,
        };
        let way = way(&plan);
        plan.dialect = *knowledge.dialects.get(&way).unwrap_or(&plan.dialect);
        plan.dialect.tools_as_text = match profile.tools {
            ToolMode::Auto => plan.dialect.tools_as_text || plan.facts.lacks_tools,
            ToolMode::Native => false,
            ToolMode::Text => true,
        };
        plan.resolved.reasoning_tokens =
            plan.reasoning_tokens(knowledge.seen_reasoning.contains(&way));
        Ok(plan)
    }

    pub(crate) async fn discover(&self, needs_list: bool) -> Result<Arc<Discovery>, Failure> {
        // A list that cannot serve is asked for again, so that loading a model is enough.
        let serves = |found: &Discovery| !needs_list || found.only_model(self.http()).is_ok();
        let known = self.shared.knowledge.lock().discovery.clone();
        if let Some(discovery) = known.filter(|known| serves(known)) {
            return Ok(discovery);
        }
        let discovery = Discovery::run(self.http(), self.connection(), needs_list).await?;
        let discovery = Arc::new(discovery);
        let shares_context = discovery.is_llama_cpp() || discovery.format == Format::Ollama;
        let queues = &self.shared.queues;
        queues.fetch_or(shares_context, Ordering::Relaxed);
        if discovery.is_settled {
            self.shared.knowledge.lock().discovery = Some(discovery.clone());
        }
        Ok(discovery)
    }

    async fn show(&self, model: &str) -> Result<Shown, Failure> {
        if let Some(shown) = self.shared.knowledge.lock().on_ollama.get(model) {
            return Ok(shown.clone());
        }
        let shown = Shown::ask(self.http(), model).await?;
        let mut knowledge = self.shared.knowledge.lock();
        let first = knowledge.on_ollama.entry(model.to_owned()).or_insert(shown);
        Ok(first.clone())
    }

    pub(crate) fn remember_dialect(&self, plan: &Plan) {
        let dialect = Dialect {
            // One profile's choice says nothing of the server.
            tools_as_text: plan.dialect.tools_as_text && plan.profile.tools == ToolMode::Auto,
            ..plan.dialect
        };
        let mut knowledge = self.shared.knowledge.lock();
        knowledge.dialects.insert(way(plan), dialect);
    }

    pub(crate) fn remember_reasoning(&self, plan: &Plan) {
        let mut knowledge = self.shared.knowledge.lock();
        knowledge.seen_reasoning.insert(way(plan));
    }

    pub(crate) fn learn_from(&self, model: &str, error: &ModelError) {
        let mut knowledge = self.shared.knowledge.lock();
        match error {
            ModelError::Overflow {
                context: Some(context),
                ..
            } => {
                knowledge.contexts.insert(model.to_owned(), *context);
            }
            // It may come back with another model or another context size.
            ModelError::Unreachable { .. }
            | ModelError::Interrupted
            | ModelError::UnknownModel { .. } => {
                *knowledge = Knowledge::default();
            }
            _ => {}
        }
    }
}
