//! An error as a server reports it, and what it means.
//!
//! Servers agree on neither statuses nor codes, so the meaning often has to come from the words.

use serde_json::Value;

use crate::{
    ModelError,
    http::Http,
    json::{items, number, text},
    retry::{self, Advice},
};

/// Why a request came to nothing.
pub(crate) enum Failure {
    /// The server said no. Waiting, or asking differently, may change that.
    Complaint(Box<Complaint>),
    Final(ModelError),
}

impl From<Complaint> for Failure {
    fn from(complaint: Complaint) -> Failure {
        Failure::Complaint(Box::new(complaint))
    }
}

impl From<ModelError> for Failure {
    fn from(error: ModelError) -> Failure {
        Failure::Final(error)
    }
}

impl Failure {
    /// `model` is the one that was asked for, if any.
    pub fn explain(&self, http: &Http, model: Option<&str>) -> ModelError {
        match self {
            Failure::Complaint(complaint) => complaint.explain(http, model),
            Failure::Final(error) => error.clone(),
        }
    }
}

#[derive(Default)]
pub(crate) struct Complaint {
    /// The HTTP status, or the one named by an error that came under 200.
    pub status: Option<u16>,
    pub advice: Advice,
    /// May hold the key, so it is shown only through [`Http::quote`].
    message: String,
    /// The message and the error's codes, in lower case.
    words: String,
    prompt_tokens: Option<u32>,
    context: Option<u32>,
}

impl Complaint {
    pub fn saying(message: String) -> Complaint {
        Complaint {
            words: message.to_lowercase(),
            message,
            ..Complaint::default()
        }
    }

    /// Reads a body that is known to be an error, whatever its shape.
    pub fn from_body(body: &str) -> Complaint {
        match serde_json::from_str::<Value>(body) {
            Ok(value) => {
                let value = value.get(0).unwrap_or(&value);
                Complaint::within(value).unwrap_or_else(|| Complaint::from_error(value))
            }
            Err(_) => Complaint::saying(describe(body).to_owned()),
        }
    }

    /// Fails with the error that `value` holds, if any.
    pub fn raise(value: &Value) -> Result<(), Complaint> {
        Complaint::within(value).map_or(Ok(()), Err)
    }

    fn within(value: &Value) -> Option<Complaint> {
        let error = &value["error"];
        if text(error).is_some() || error.as_object().is_some_and(|fields| !fields.is_empty()) {
            Some(Complaint::from_error(error).with_causes(value))
        } else {
            (value["object"] == "error").then(|| Complaint::from_error(value))
        }
    }

    /// A1111 and ComfyUI say what went wrong beside the error, and not in it.
    fn with_causes(mut self, body: &Value) -> Complaint {
        let nodes = body["node_errors"].as_object().into_iter().flatten();
        let faults = nodes.flat_map(|(_, node)| items(&node["errors"]));
        let faults = faults.flat_map(|fault| [&fault["message"], &fault["details"]]);
        let beside = [&body["detail"], &body["errors"]].into_iter();
        for cause in beside.chain(faults).filter_map(text) {
            self.message.extend([": ", cause]);
            self.words.extend([" ", &cause.to_lowercase()]);
        }
        self
    }

    fn from_error(error: &Value) -> Complaint {
        let message = error
            .get("message")
            .or(error.get("detail"))
            .unwrap_or(error);
        let mut message = message
            .as_str()
            .map_or_else(|| message.to_string(), str::to_owned);
        // OpenRouter's own message is only that a provider failed.
        if let Some(cause) = text(&error["metadata"]["raw"]) {
            message = format!("{message}: {cause}");
        }
        let mut complaint = Complaint::saying(message);
        for code in ["code", "type", "param", "status"]
            .iter()
            .filter_map(|&key| text(&error[key]))
        {
            complaint.words.push(' ');
            complaint.words.push_str(&code.to_lowercase());
        }
        let status = number(error, "/code").and_then(|code| u16::try_from(code).ok());
        let typed = TYPES.iter().find(|(name, _)| error["type"] == *name);
        complaint.status = status
            .filter(|status| (400..600).contains(status))
            .or(typed.map(|(_, status)| *status));
        // Gemini gives its delay here, and not in a header.
        complaint.advice.delay = items(&error["details"])
            .iter()
            .find_map(|detail| retry::seconds(text(&detail["retryDelay"])?.strip_suffix('s')?));
        complaint.prompt_tokens = number(error, "/n_prompt_tokens");
        complaint.context = number(error, "/n_ctx");
        complaint
    }

    pub fn mentions(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.words.contains(phrase))
    }

    fn explain(&self, http: &Http, model: Option<&str>) -> ModelError {
        let detail = match (http.quote(&self.message), self.status) {
            (detail, Some(status)) if detail.is_empty() => format!("HTTP {status}"),
            (detail, _) => detail,
        };
        let status = self.status.unwrap_or(0);
        if status == 402 || self.mentions(NO_CREDIT) {
            ModelError::NoCredit { detail }
        } else if status == 429 {
            ModelError::RateLimited {
                detail,
                retry_after: self.advice.delay,
            }
        } else if self.mentions(OVERFLOW) {
            let context = self.context.or(self.number_after(BEFORE_CONTEXT));
            ModelError::Overflow {
                prompt_tokens: self.prompt_tokens.or(self.number_after(BEFORE_PROMPT)),
                context: context.filter(|&context| context > 0),
            }
        } else if self.mentions(FILTERED) {
            ModelError::Refused { detail }
        } else if matches!(status, 401 | 403) || self.mentions(BAD_KEY) {
            if http.has_key() {
                ModelError::KeyRefused { detail }
            } else {
                ModelError::KeyMissing { detail }
            }
        } else if let Some(model) =
            model.filter(|_| self.mentions(&["model"]) && self.mentions(UNKNOWN))
        {
            ModelError::UnknownModel {
                model: http.quote(model),
                detail,
            }
        } else if self.is_wrong_path() {
            http.wrong_path()
        } else if (400..500).contains(&status) && status != 408 {
            ModelError::Rejected { detail }
        } else {
            ModelError::ServerFailed { detail }
        }
    }

    /// LM Studio says so under 200, and OpenRouter uses 404 for a request that no provider takes.
    fn is_wrong_path(&self) -> bool {
        self.mentions(&["unexpected endpoint"])
            || matches!(self.status, Some(404 | 405)) && !self.mentions(&["no endpoints"])
    }

    fn number_after(&self, phrases: &[&str]) -> Option<u32> {
        phrases.iter().find_map(|phrase| {
            let (_, rest) = self.words.split_once(phrase)?;
            let number = rest
                .split(|c: char| !c.is_ascii_digit() && c != ',')
                .next()?;
            number.replace(',', "").parse().ok()
        })
    }
}

/// The part of a body that is worth quoting: of a web page, only its title.
pub(crate) fn describe(body: &str) -> &str {
    if !body.trim_start().starts_with('<') {
        return body;
    }
    let title = body
        .split_once("<title>")
        .and_then(|(_, rest)| rest.split_once("</title>"));
    title.map_or("a web page", |(title, _)| title)
}

/// The statuses that Anthropic's errors stand for when they come in mid-stream.
const TYPES: [(&str, u16); 5] = [
    ("authentication_error", 401),
    ("billing_error", 402),
    ("rate_limit_error", 429),
    ("api_error", 500),
    ("overloaded_error", 529),
];

const BEFORE_PROMPT: &[&str] = &["resulted in ", "prompt is too long: ", "token count ("];
const BEFORE_CONTEXT: &[&str] = &[
    "maximum context length is ",
    " tokens > ",
    "tokens allowed (",
];

const NO_CREDIT: &[&str] = &[
    "insufficient_quota",
    "insufficient balance",
    "insufficient credit",
    "credit balance",
    "credits are depleted",
    "used all available credits",
    "billing_hard_limit",
    // Zhipu's words for a balance that is too low.
    "余额不足",
];

const OVERFLOW: &[&str] = &[
    "exceed_context_size",
    "context_length_exceeded",
    "context length",
    "context size",
    "context window",
    "maximum prompt length",
    "prompt is too long",
    "context limit",
    "input token count",
];

const FILTERED: &[&str] = &[
    "content_filter",
    "content_policy",
    "content management policy",
    "content filtering",
    "flagged",
    "moderation_blocked",
    "unsafe or sensitive",
    // The same, as Zhipu says it.
    "不安全或敏感",
];

const BAD_KEY: &[&str] = &[
    "invalid_api_key",
    "invalid api key",
    "incorrect api key",
    "api key not valid",
    "api key expired",
];

const UNKNOWN: &[&str] = &[
    "not found",
    "not_found",
    "not exist",
    "invalid model",
    "not a valid model",
    "unknown model",
    "no such model",
];
