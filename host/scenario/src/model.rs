//! The scripted model. Each role is bound to a model of its own name, so a request says its role.

use std::io;
use std::sync::Arc;

use axum::http::StatusCode;
use axum::response::Response;
use footlight_engine::content::yaml::{quote, suggest};
use footlight_engine::models::IMAGE_ROLE;
use futures::stream;
use parking_lot::Mutex;
use serde_json::Value;
use tokio_util::task::AbortOnDropHandle;

use crate::expect::contains;
use crate::scenario::{Answer, Says};
use crate::{Call, Failure, server};

pub(crate) const STORY_ROLE: &str = "story";
const STOCK_REPLY: &str = "The story goes on.";

pub(crate) struct Model {
    pub url: String,
    script: Arc<Mutex<Script>>,
    _serving: AbortOnDropHandle<io::Result<()>>,
}

/// One step's answers, and the calls that it made.
#[derive(Default)]
pub(crate) struct Script {
    unused: Vec<Answer>,
    has_stock_reply: bool,
    pub calls: Vec<Call>,
    /// Indexes into `calls`.
    unscripted: Vec<usize>,
    given_stock_reply: Option<usize>,
    /// Answers that called a tool which their request did not offer.
    pub unoffered: Vec<Failure>,
}

impl Model {
    pub async fn start() -> io::Result<Self> {
        let script = Arc::<Mutex<Script>>::default();
        let shared = script.clone();
        let respond = move |_, body: String| shared.lock().respond(&body);
        let routes = server::routes(respond.clone());
        let draw = move |headers, body| std::future::ready(respond(headers, body));
        let routes = routes.merge(server::picture_routes(draw));
        let (url, serving) = server::listen(routes).await?;
        Ok(Self {
            url,
            script,
            _serving: AbortOnDropHandle::new(tokio::spawn(serving)),
        })
    }

    pub fn begin(&self, answers: &[Answer]) {
        *self.script.lock() = Script {
            unused: answers.to_vec(),
            has_stock_reply: answers.iter().all(|answer| answer.role != STORY_ROLE),
            ..Script::default()
        };
    }

    pub fn end(&self) -> Script {
        std::mem::take(&mut self.script.lock())
    }
}

impl Script {
    fn respond(&mut self, body: &str) -> Response {
        let body: Value = serde_json::from_str(body).unwrap_or_default();
        let call = Call {
            role: body["model"].as_str().unwrap_or_default().to_owned(),
            prompt: prompt(&body),
        };
        let (says, draws) = (self.pick(&call, &body), call.role == IMAGE_ROLE);
        self.calls.push(call);
        let stream = |deltas, finish| server::answer(stream::iter(deltas), Some(finish));
        match says {
            Says::Picture(name) => server::picture(&server::png(&name)),
            Says::Text(text) if draws => server::picture(text.as_bytes()),
            Says::Text(text) => stream(server::text(&text), "stop"),
            Says::CutOff(text) => stream(server::text(&text), "length"),
            Says::Tool(name, arguments) => {
                stream(vec![server::tool_call(&name, &arguments)], "tool_calls")
            }
            // The host would wait and try again after most other statuses.
            Says::Error(message) => server::error(StatusCode::BAD_REQUEST, &message),
        }
    }

    /// The first answer that is meant for this very prompt, or else the first for any.
    fn pick(&mut self, call: &Call, body: &Value) -> Says {
        let first = |fits: &dyn Fn(Option<&str>) -> bool| {
            let mut unused = self.unused.iter();
            unused.position(|answer| answer.role == call.role && fits(answer.when.as_deref()))
        };
        let picked = first(&|when| when.is_some_and(|when| contains(&call.prompt, when)))
            .or_else(|| first(&|when| when.is_none()));
        if let Some(index) = picked {
            let answer = self.unused.remove(index);
            self.unoffered.extend(unoffered(&answer, body));
            return answer.says;
        }
        if call.role == STORY_ROLE && std::mem::take(&mut self.has_stock_reply) {
            self.given_stock_reply = Some(self.calls.len());
            return Says::Text(STOCK_REPLY.to_owned());
        }
        self.unscripted.push(self.calls.len());
        Says::Error("The scenario has no answer for this call.".to_owned())
    }

    /// Calls without an answer. The stock reply counts as one only where it was narration.
    pub fn unscripted(&self, line: u32, has_narrated: bool) -> Vec<Failure> {
        let stock = self.given_stock_reply.filter(|_| !has_narrated);
        let failure = |index: usize| {
            let Call { role, prompt } = &self.calls[index];
            Failure::new(line, format!("a call on {} had no answer", quote(role)))
                .fix(format!(
                    "Add an answer under \"model: {{{role}: ...}}\", if the call is meant."
                ))
                .found(prompt)
        };
        let indexes = stock.into_iter().chain(self.unscripted.iter().copied());
        indexes.map(failure).collect()
    }

    pub fn unused(&self) -> impl Iterator<Item = Failure> {
        self.unused.iter().map(|answer| {
            let role = quote(&answer.role);
            let cause = match &answer.when {
                Some(when) => format!("no call on {role} with {} took this answer", quote(when)),
                None => format!("no call on {role} took this answer"),
            };
            Failure::new(answer.line, cause).found(list_calls(&self.calls))
        })
    }
}

fn unoffered(answer: &Answer, body: &Value) -> Option<Failure> {
    let Says::Tool(name, _) = &answer.says else {
        return None;
    };
    let tools = body["tools"].as_array().into_iter().flatten();
    let offered = Vec::from_iter(tools.filter_map(|tool| tool["function"]["name"].as_str()));
    (!offered.contains(&name.as_str())).then(|| {
        let cause = format!("the model was not offered a tool {}", quote(name));
        Failure::new(answer.line, cause).fix(suggest(name, offered))
    })
}

/// The roles that were called, for a failure that is about a call that never came.
pub(crate) fn list_calls(calls: &[Call]) -> String {
    let mut lines = Vec::from_iter(
        calls
            .iter()
            .map(|c| format!("a call on {}", quote(&c.role))),
    );
    lines.sort();
    lines.join("\n")
}

/// A request as text: the tools on offer, then each message under its role.
fn prompt(body: &Value) -> String {
    if let (Some(prompt), Some(size)) = (body["prompt"].as_str(), body["size"].as_str()) {
        let references = body["images"].as_array().map_or(0, Vec::len);
        return format!("[prompt]\n{prompt}\n[size]\n{size}\n[references]\n{references}");
    }
    let tools = body["tools"].as_array().into_iter().flatten().map(|tool| {
        let text = |key| tool["function"][key].as_str().unwrap_or_default();
        format!("[offered {}]\n{}", text("name"), text("description"))
    });
    let messages = server::messages(body).into_iter();
    let messages = messages.map(|(role, text)| format!("[{role}]\n{}", text.trim()));
    Vec::from_iter(tools.chain(messages)).join("\n")
}
