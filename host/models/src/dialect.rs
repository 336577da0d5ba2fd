//! The parts of its format that a model's server takes, learnt from what it rejects.

use serde::Deserialize;

use crate::{Request, ToolMode, complaint::Complaint, plan::Plan};

/// A preset says how its provider starts out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Dialect {
    pub tools_as_text: bool,
    pub json: JsonMode,
    pub without_stream_options: bool,
    /// OpenAI's reasoning models reject `max_tokens`. It stays the default because some servers
    /// silently ignore the newer name.
    pub max_completion_tokens: bool,
    /// The conversation may not end with the assistant.
    pub without_prefill: bool,
    #[serde(skip)]
    pub marks_cache: bool,
    #[serde(skip)]
    pub reasoning: Step,
    /// A bit for each sampler that was rejected.
    #[serde(skip)]
    pub rejected_samplers: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum JsonMode {
    #[default]
    Schema,
    Object,
    PromptOnly,
}

/// How the profile's reasoning is asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Step {
    #[default]
    AsSet,
    /// Low in place of off, or else in the format's other way.
    Otherwise,
    Unsent,
}

impl Dialect {
    /// How this request can have the server enforce JSON.
    pub fn json_mode(self, request: &Request) -> JsonMode {
        let Some(schema) = &request.schema else {
            return JsonMode::PromptOnly;
        };
        // Forcing JSON would leave no way to write a call's tags.
        let needs_tags = self.tools_as_text && !request.tools.is_empty();
        let needs_more_than_objects =
            self.json == JsonMode::Object && schema.root_type() != Some("object");
        if needs_tags || needs_more_than_objects {
            JsonMode::PromptOnly
        } else {
            self.json
        }
    }
}

impl Plan {
    /// The dialect to try next, if `complaint` is about something that we can do without.
    pub fn step_down(&self, complaint: &Complaint, request: &Request) -> Option<Dialect> {
        let (sent, mut next) = (self.body(request), self.clone());
        // No step is ever undone, so this comes to an end. Not every step changes every format.
        loop {
            next.dialect = next.step(complaint, request)?;
            if next.body(request) != sent {
                return Some(next.dialect);
            }
        }
    }

    fn step(&self, complaint: &Complaint, request: &Request) -> Option<Dialect> {
        let mut dialect = self.dialect;
        let json = dialect.json_mode(request);
        let is_unsupported = complaint.mentions(UNSUPPORTED);
        if !dialect.without_stream_options
            && complaint.mentions(&["stream_options", "include_usage"])
        {
            dialect.without_stream_options = true;
        } else if !dialect.max_completion_tokens
            && is_unsupported
            && complaint.mentions(&["max_completion_tokens"])
        {
            dialect.max_completion_tokens = true;
        } else if dialect.marks_cache && complaint.mentions(&["cache_control"]) {
            dialect.marks_cache = false;
        } else if !dialect.without_prefill && complaint.mentions(&["prefill"]) {
            dialect.without_prefill = true;
        } else if json != JsonMode::PromptOnly && complaint.mentions(RESPONSE_FORMAT) {
            dialect.json = if json == JsonMode::Schema {
                JsonMode::Object
            } else {
                JsonMode::PromptOnly
            };
        } else if let Some(bit) = self.named_sampler(complaint).filter(|_| is_unsupported) {
            // A value out of range is not dropped: that is for the player to mend.
            dialect.rejected_samplers |= bit;
        } else if self.profile.tools == ToolMode::Auto
            && !dialect.tools_as_text
            && request.involves_tools()
            && is_unsupported
            && complaint.mentions(&["tool", "function call"])
        {
            dialect.tools_as_text = true;
        } else if dialect.reasoning != Step::Unsent
            && complaint.mentions(REASONING)
            && (is_unsupported || complaint.mentions(NOT_THAT_WAY))
        {
            dialect.reasoning = match dialect.reasoning {
                Step::AsSet => Step::Otherwise,
                _ => Step::Unsent,
            };
        } else {
            return None;
        }
        Some(dialect)
    }

    /// The last, so that of two that cannot go together the temperature stays.
    fn named_sampler(&self, complaint: &Complaint) -> Option<u8> {
        let named = self.samplers().filter(|sampler| {
            let (name, spelling) = (sampler.name, sampler.spelling.to_lowercase());
            complaint.mentions(&[name, &spelling, &name.replace('_', "")])
                // Gemini does not say which.
                || name.ends_with("penalty") && complaint.mentions(&["penalty is not enabled"])
        });
        named.last().map(|sampler| sampler.bit)
    }
}

/// The server takes schemas, only not this one, so there is nothing to remember.
pub(crate) fn faults_one_schema(complaint: &Complaint) -> bool {
    complaint.mentions(&[
        "invalid schema",
        "invalid json schema",
        "schema conversion",
        "format.schema",
        "grammar",
        "function calling with",
    ])
}

const RESPONSE_FORMAT: &[&str] = &[
    "response_format",
    "response format",
    "json_schema",
    "json schema",
    "json_object",
    "json mode",
    "structured output",
    "grammar",
    "output_config.format",
    "output format",
    "mime type",
];

const REASONING: &[&str] = &["reasoning", "think", "effort", "chat_template_kwargs"];

const NOT_THAT_WAY: &[&str] = &["invalid", "must be", "should be", "mandatory", "expected"];

const UNSUPPORTED: &[&str] = &[
    "not support",
    "n't support",
    "unsupported",
    "not enabled",
    "not permitted",
    "not allowed",
    "unrecognized",
    "unknown",
    "deprecated",
    "extra_forbidden",
    "cannot both",
    "may only be",
    "requires --",
    "no endpoints found",
];
