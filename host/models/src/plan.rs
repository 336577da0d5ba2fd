//! All that is settled about a model before a request to it is written.

use serde_json::{Map, Value};

use crate::{
    Format, Profile, Reasoning, Request, Resolved, Tool,
    catalogue::{Facts, Reasons},
    dialect::{Dialect, Step},
    provider::Quirks,
};

/// Kept for the answer's own words, where a budget would leave less.
const LEAST_WORDS: u32 = 512;

#[derive(Clone)]
pub(crate) struct Plan {
    pub profile: Profile,
    pub resolved: Resolved,
    /// The model's context, whatever the prompt limit.
    pub window: u32,
    pub format: Format,
    pub quirks: &'static Quirks,
    pub facts: Facts,
    pub dialect: Dialect,
}

pub(crate) struct Sampler {
    pub bit: u8,
    pub name: &'static str,
    pub spelling: &'static str,
    value: Value,
}

impl Plan {
    pub fn model(&self) -> &str {
        &self.resolved.model
    }

    pub fn body(&self, request: &Request) -> Value {
        let mut body = self.format.wire().body(self, request);
        merge(&mut body, &self.quirks.extra);
        merge(&mut body, &self.profile.extra);
        body
    }

    pub fn native_tools<'a>(&self, request: &'a Request) -> Option<&'a [Tool]> {
        (!request.tools.is_empty() && !self.dialect.tools_as_text).then_some(&request.tools)
    }

    pub fn max_tokens(&self, request: &Request) -> Option<u32> {
        let asked = Some(request.max_tokens).filter(|&tokens| tokens > 0);
        let limit = asked.or(self.profile.output_limit)?;
        Some(limit.min(self.facts.max_output.unwrap_or(limit)))
    }

    /// Those that are set, and that the server is not known to lack.
    pub fn samplers(&self) -> impl Iterator<Item = Sampler> {
        let set = self.profile.samplers.by_name().into_iter().enumerate();
        set.filter_map(|(index, (name, value))| {
            let bit = 1 << index;
            let is_lacking = self.dialect.rejected_samplers & bit != 0
                || self.quirks.lacks.iter().any(|lacked| lacked == name);
            let usual = self.format.wire().sampler(name)?;
            let spelling = self.quirks.spells.get(name).map_or(usual, String::as_str);
            (!value.is_null() && !is_lacking).then_some(Sampler {
                bit,
                name,
                spelling,
                value,
            })
        })
    }

    pub fn write_samplers(&self, fields: &mut Value) {
        for sampler in self.samplers() {
            fields[sampler.spelling] = sampler.value;
        }
    }

    /// What to ask for, if anything. A model that cannot stop reasoning is asked for little.
    pub fn reasoning(&self) -> Option<Reasoning> {
        match (
            self.profile.reasoning?,
            self.dialect.reasoning,
            self.facts.reasons,
        ) {
            (_, Step::Unsent, _) | (_, _, Some(Reasons::Never)) => None,
            (Reasoning::Off, Step::Otherwise, _) | (Reasoning::Off, _, Some(Reasons::Always)) => {
                Some(Reasoning::Low)
            }
            // Most models have only the three middle levels.
            (Reasoning::Minimal, Step::Otherwise, _) => Some(Reasoning::Low),
            (Reasoning::XHigh, Step::Otherwise, _) => Some(Reasoning::High),
            (reasoning, ..) => Some(reasoning),
        }
    }

    /// The tokens that reasoning may take of the request's limit.
    pub fn budget(&self, reasoning: Reasoning, request: &Request) -> u32 {
        let limit = self.max_tokens(request).unwrap_or(u32::MAX);
        reasoning.tokens().min(limit - (limit / 4).min(LEAST_WORDS))
    }

    /// `was_seen` says that the model has reasoned when asked in this way.
    pub fn reasoning_tokens(&self, was_seen: bool) -> u32 {
        let by_default = matches!(
            self.facts.reasons,
            Some(Reasons::ByDefault | Reasons::Always)
        );
        match self.reasoning() {
            None if by_default || was_seen => Reasoning::Medium.tokens(),
            Some(Reasoning::Off) if was_seen => Reasoning::Low.tokens(),
            reasoning => reasoning.map_or(0, Reasoning::tokens),
        }
    }
}

/// Objects are merged field by field, and `null` takes a field out.
pub(crate) fn merge(body: &mut Value, extra: &Map<String, Value>) {
    let Some(fields) = body.as_object_mut() else {
        return;
    };
    for (key, value) in extra {
        match (fields.get_mut(key), value) {
            (Some(inner @ Value::Object(_)), Value::Object(more)) => merge(inner, more),
            (_, Value::Null) => drop(fields.shift_remove(key)),
            _ => drop(fields.insert(key.clone(), value.clone())),
        }
    }
}
