//! The parts of the format that a model's server takes, learnt from what it rejects.

use crate::{Request, ToolMode, complaint::Complaint};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Dialect {
    pub tools_as_text: bool,
    pub json: JsonMode,
    /// Mistral rejects `stream_options`.
    pub without_stream_options: bool,
    /// OpenAI's reasoning models reject `max_tokens`. It stays the default because Ollama
    /// silently ignores the newer name.
    pub max_completion_tokens: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum JsonMode {
    #[default]
    Schema,
    Object,
    PromptOnly,
}

impl Dialect {
    /// The `response_format` that this request can have.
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

    /// The dialect to try next, if `complaint` is about something that we can do without.
    /// No step is ever undone, so trying again comes to an end.
    pub fn step_down(
        mut self,
        complaint: &Complaint,
        request: &Request,
        tools: ToolMode,
    ) -> Option<Dialect> {
        let json = self.json_mode(request);
        if !self.without_stream_options && complaint.mentions(&["stream_options", "include_usage"])
        {
            self.without_stream_options = true;
        } else if !self.max_completion_tokens
            && complaint.mentions(&["max_completion_tokens"])
            && complaint.mentions(UNSUPPORTED)
        {
            self.max_completion_tokens = true;
        } else if json != JsonMode::PromptOnly && complaint.mentions(RESPONSE_FORMAT) {
            self.json = if json == JsonMode::Schema {
                JsonMode::Object
            } else {
                JsonMode::PromptOnly
            };
        } else if tools == ToolMode::Auto
            && !self.tools_as_text
            && request.involves_tools()
            && complaint.mentions(&["tool", "function call"])
            && complaint.mentions(UNSUPPORTED)
        {
            self.tools_as_text = true;
        } else {
            return None;
        }
        Some(self)
    }
}

/// The server takes schemas, only not this one, so there is nothing to remember.
pub(crate) fn faults_one_schema(complaint: &Complaint) -> bool {
    complaint.mentions(&["invalid schema", "schema conversion", "grammar"])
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
];

const UNSUPPORTED: &[&str] = &[
    "not support",
    "n't support",
    "unsupported",
    "not enabled",
    "not permitted",
    "unrecognized",
    "requires --",
    "no endpoints found",
];
