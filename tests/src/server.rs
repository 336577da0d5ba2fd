//! The scenarios' server with a script that tests write as they go, and with faults, embeddings and
//! pictures.

use std::collections::VecDeque;
use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use footlight_scenario::server;
use futures::StreamExt;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::sync::watch;

/// One response.
#[derive(Clone, Default)]
pub struct Answer {
    steps: Vec<Step>,
    refusal: Option<(u16, Value)>,
    finish: Option<&'static str>,
    usage: Option<Value>,
    picture: Vec<u8>,
}

#[derive(Clone)]
enum Step {
    Delta(Value),
    Wait(Gate),
}

/// Holds an answer up until the test opens it.
#[derive(Clone, Default)]
pub struct Gate {
    reached: watch::Sender<bool>,
    open: watch::Sender<bool>,
}

impl Gate {
    pub async fn reached(&self) {
        crate::eventually(self.reached.subscribe().wait_for(|yes| *yes))
            .await
            .unwrap();
    }

    async fn pass(&self) {
        self.reached.send_replace(true);
        self.open.subscribe().wait_for(|yes| *yes).await.unwrap();
    }

    pub fn open(&self) {
        self.open.send_replace(true);
    }
}

impl Answer {
    /// Streams the text a few characters at a time.
    pub fn text(text: &str) -> Self {
        Self::default().finish("stop").then(text)
    }

    /// Sends the text at once, which is quicker where there is a lot.
    pub fn whole(text: &str) -> Self {
        Self::text("").delta(json!({ "content": text }))
    }

    /// A tiny PNG, which is another for each name.
    pub fn picture(name: &str) -> Self {
        Self::file(server::png(name))
    }

    /// Any bytes, in answer to a request for a picture.
    pub fn file(picture: Vec<u8>) -> Self {
        Self {
            picture,
            ..Self::default()
        }
    }

    pub fn reasoning(thought: &str) -> Self {
        Self::text("").delta(json!({ "reasoning_content": thought }))
    }

    /// An HTTP error with a JSON body.
    pub fn status(status: u16, body: Value) -> Self {
        Self {
            refusal: Some((status, body)),
            ..Self::default()
        }
    }

    pub fn tool(name: &str, arguments: Value) -> Self {
        Self::text("").then_tool(name, arguments)
    }

    pub fn then(self, text: &str) -> Self {
        server::text(text).into_iter().fold(self, Self::delta)
    }

    pub fn then_tool(self, name: &str, arguments: Value) -> Self {
        self.delta(server::tool_call(name, &arguments))
            .finish("tool_calls")
    }

    pub fn wait(mut self, gate: &Gate) -> Self {
        self.steps.push(Step::Wait(gate.clone()));
        self
    }

    pub fn finish(mut self, reason: &'static str) -> Self {
        self.finish = Some(reason);
        self
    }

    /// The server's count of tokens, which it otherwise does not give.
    pub fn usage(mut self, prompt: u32, cached: u32, output: u32) -> Self {
        let details = json!({ "cached_tokens": cached });
        self.usage = Some(
            json!({ "prompt_tokens": prompt, "completion_tokens": output, "prompt_tokens_details": details }),
        );
        self
    }

    /// Ends the stream without finishing the answer.
    pub fn die(mut self) -> Self {
        self.finish = None;
        self
    }

    fn delta(mut self, delta: Value) -> Self {
        self.steps.push(Step::Delta(delta));
        self
    }
}

/// A request as it arrived.
#[derive(Clone, Debug)]
pub struct Request {
    pub raw: String,
    pub body: Value,
    pub authorization: Option<String>,
}

impl Request {
    fn new(headers: &HeaderMap, raw: String) -> Self {
        Self {
            body: serde_json::from_str(&raw).unwrap(),
            authorization: headers
                .get("authorization")
                .map(|v| v.to_str().unwrap().to_owned()),
            raw,
        }
    }

    /// Each message's role and text.
    pub fn messages(&self) -> Vec<(&str, &str)> {
        server::messages(&self.body)
    }

    pub fn system(&self) -> &str {
        self.messages()[0].1
    }

    pub fn last(&self) -> &str {
        self.messages().last().unwrap().1
    }

    /// The text of every message.
    pub fn text(&self) -> String {
        self.messages()
            .iter()
            .map(|(_, text)| format!("{text}\n"))
            .collect()
    }

    pub fn is_aside(&self) -> bool {
        self.body["model"] == "aside"
    }
}

#[derive(Default)]
struct Script {
    narrator: VecDeque<Answer>,
    aside: VecDeque<Answer>,
    aside_rule: Option<Rule>,
    requests: Vec<Request>,
    meanings: Vec<Vec<String>>,
    embedded: Vec<String>,
    pictures: VecDeque<Answer>,
    picture_requests: Vec<Request>,
}

type Rule = Box<dyn FnMut(&Request) -> Option<Answer> + Send>;

/// Once its script has run out, it answers "Reply N." for the Nth request.
#[derive(Clone)]
pub struct Server {
    pub url: String,
    script: Arc<Mutex<Script>>,
}

impl Server {
    pub async fn start() -> Self {
        let script = Arc::<Mutex<Script>>::default();
        let shared = script.clone();
        let routes = server::routes(move |headers, raw| chat(&shared, &headers, raw)).route(
            "/v1/embeddings",
            post(embeddings).with_state(script.clone()),
        );
        let shared = script.clone();
        let pictures =
            server::picture_routes(move |headers, raw| draw(shared.clone(), headers, raw));
        let routes = routes.merge(pictures);
        let (url, serving) = server::listen(routes).await.unwrap();
        tokio::spawn(serving);
        Self { url, script }
    }

    pub fn answer(&self, answer: Answer) {
        self.script.lock().narrator.push_back(answer);
    }

    pub fn reply(&self, text: &str) {
        self.answer(Answer::text(text));
    }

    /// Scripts an answer to a call on any role but `story`, which may overlap the narrator's.
    pub fn answer_aside(&self, answer: Answer) {
        self.script.lock().aside.push_back(answer);
    }

    /// Answers such calls whenever none is scripted.
    pub fn answer_asides_with(
        &self,
        rule: impl FnMut(&Request) -> Option<Answer> + Send + 'static,
    ) {
        self.script.lock().aside_rule = Some(Box::new(rule));
    }

    /// Gives embeddings a dimension for each list of words that mean the same. Until then it fails.
    pub fn know_meanings(&self, meanings: &[&[&str]]) {
        let owned = |words: &&[&str]| words.iter().map(|&word| word.to_owned()).collect();
        self.script.lock().meanings = meanings.iter().map(owned).collect();
    }

    /// Scripts an answer to a request for a picture. Without one it draws a new picture each time.
    pub fn answer_picture(&self, answer: Answer) {
        self.script.lock().pictures.push_back(answer);
    }

    pub fn picture_requests(&self) -> Vec<Request> {
        self.script.lock().picture_requests.clone()
    }

    /// Every text that it has been asked to embed.
    pub fn embedded(&self) -> Vec<String> {
        self.script.lock().embedded.clone()
    }

    /// Drops what is left of the script, and the record of requests.
    pub fn forget(&self) {
        *self.script.lock() = Script::default();
    }

    pub fn requests(&self) -> Vec<Request> {
        self.script.lock().requests.clone()
    }

    /// The narrator's last request.
    pub fn last_request(&self) -> Request {
        let script = self.script.lock();
        script
            .requests
            .iter()
            .rfind(|request| !request.is_aside())
            .unwrap()
            .clone()
    }
}

async fn embeddings(State(script): State<Arc<Mutex<Script>>>, Json(body): Json<Value>) -> Response {
    let mut script = script.lock();
    if script.meanings.is_empty() {
        return server::error(StatusCode::NOT_IMPLEMENTED, "This server does not embed.");
    }
    let texts: Vec<String> = serde_json::from_value(body["input"].clone()).unwrap();
    let item = |(index, text): (usize, &String)| {
        let means = |words: &Vec<String>| u8::from(words.iter().any(|word| text.contains(word)));
        let vector: Vec<f32> = script
            .meanings
            .iter()
            .map(means)
            .map(f32::from)
            .chain([0.1])
            .collect();
        json!({ "index": index, "embedding": vector })
    };
    let data: Vec<Value> = texts.iter().enumerate().rev().map(item).collect();
    script.embedded.extend(texts);
    Json(json!({ "data": data })).into_response()
}

async fn draw(script: Arc<Mutex<Script>>, headers: HeaderMap, raw: String) -> Response {
    let mut answer = {
        let mut script = script.lock();
        script.picture_requests.push(Request::new(&headers, raw));
        let name = format!("Picture {}", script.picture_requests.len());
        let scripted = script.pictures.pop_front();
        scripted.unwrap_or_else(|| Answer::picture(&name))
    };
    for step in answer.steps {
        match step {
            Step::Delta(delta) => answer
                .picture
                .extend(delta["content"].as_str().unwrap().bytes()),
            Step::Wait(gate) => gate.pass().await,
        }
    }
    match answer.refusal {
        Some((status, body)) => (StatusCode::from_u16(status).unwrap(), Json(body)).into_response(),
        None => server::picture(&answer.picture),
    }
}

fn chat(script: &Mutex<Script>, headers: &HeaderMap, raw: String) -> Response {
    let request = Request::new(headers, raw);
    let mut script = script.lock();
    let scripted = match request.is_aside() {
        true => script
            .aside
            .pop_front()
            .or_else(|| script.aside_rule.as_mut()?(&request)),
        false => script.narrator.pop_front(),
    };
    script.requests.push(request);
    let answer =
        scripted.unwrap_or_else(|| Answer::text(&format!("Reply {}.", script.requests.len())));
    if let Some((status, body)) = answer.refusal {
        return (StatusCode::from_u16(status).unwrap(), Json(body)).into_response();
    }

    let deltas = futures::stream::iter(answer.steps).filter_map(|step| async move {
        match step {
            Step::Delta(delta) => Some(delta),
            Step::Wait(gate) => {
                gate.pass().await;
                None
            }
        }
    });
    let frame =
        |usage| Ok(format!("data: {}\n\n", json!({ "choices": [], "usage": usage })).into());
    let usage = futures::stream::iter(answer.usage.map(frame));
    server::answer(deltas, answer.finish)
        .map(|body| Body::from_stream(usage.chain(body.into_data_stream())))
}
