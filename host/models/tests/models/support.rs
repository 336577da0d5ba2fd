//! Frames to send, requests to make, and a reader that checks what every stream promises.

use std::time::Duration;

use footlight_models::{
    Answer, Chunk, Client, Message, ModelError, Profile, Request, Resolved, Schema, Tool,
};
use futures::{StreamExt, stream::BoxStream};
use serde_json::{Value, json};

use crate::server::{Reply, Server};

pub const PLACE: &str =
    r#"{"type":"object","properties":{"place":{"type":"string"}},"required":["place"]}"#;

/// A client and the profile that it is called with.
#[derive(Clone)]
pub struct Model {
    pub client: Client,
    pub profile: Profile,
}

impl Model {
    /// Sets fields, as in `temperature=0.5 seed=7`.
    pub fn with(&self, fields: &str) -> Model {
        let mut model = self.clone();
        for field in fields.split_whitespace() {
            let (key, text) = field.split_once('=').unwrap();
            model.profile.set(key, text).unwrap();
        }
        model
    }

    pub fn chat(&self, request: &Request) -> BoxStream<'static, Result<Chunk, ModelError>> {
        self.client.chat(&self.profile, request)
    }

    pub async fn resolve(&self) -> Result<Resolved, ModelError> {
        self.client.resolve(&self.profile).await
    }
}

pub fn capture(name: &str) -> String {
    std::fs::read_to_string(format!(
        "{}/tests/captures/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

pub fn frame(value: Value) -> String {
    format!("data: {value}\n\n")
}

pub fn delta(delta: Value) -> String {
    frame(json!({ "choices": [{ "delta": delta }] }))
}

pub fn content(text: &str) -> String {
    delta(json!({ "content": text }))
}

pub fn finish(reason: &str) -> String {
    frame(json!({ "choices": [{ "delta": {}, "finish_reason": reason }] })) + "data: [DONE]\n\n"
}

pub fn says(text: &str) -> Reply {
    Reply::ok(content(text) + &finish("stop"))
}

pub fn complains(status: u16, message: &str) -> Reply {
    Reply::status(status, json!({ "error": { "message": message } }))
}

pub fn request() -> Request {
    Request {
        messages: vec![Message::User("Go on.".into())],
        ..Request::default()
    }
}

pub fn request_with_tool() -> Request {
    let tool = Tool {
        name: "move_to".into(),
        description: "Moves the player".into(),
        parameters: Schema::new(PLACE).unwrap(),
    };
    Request {
        tools: vec![tool],
        ..request()
    }
}

/// What a caller saw of one stream.
#[derive(Debug)]
pub struct Seen {
    pub text: String,
    pub withdrawals: usize,
    pub waits: Vec<Duration>,
    pub end: Result<Answer, ModelError>,
}

impl Seen {
    pub fn answer(self) -> Answer {
        self.end.unwrap()
    }

    pub fn error(self) -> ModelError {
        self.end.unwrap_err()
    }
}

/// Checks that the stream has one ending, and that its chunks add up to the answer.
pub async fn chat(model: &Model, request: &Request) -> Seen {
    let mut stream = model.chat(request);
    let (mut text, mut reasoning, mut waits) = (String::new(), String::new(), Vec::new());
    let mut withdrawals = 0;
    let end = loop {
        match stream
            .next()
            .await
            .expect("the stream ended with neither answer nor error")
        {
            Ok(Chunk::Text(more)) => text += &more,
            Ok(Chunk::Reasoning(more)) => reasoning += &more,
            Ok(Chunk::TextWasReasoning) => {
                withdrawals += 1;
                text.clear();
            }
            Ok(Chunk::Waiting { delay, .. }) => waits.push(delay),
            Ok(Chunk::Spent(_)) => {}
            Ok(Chunk::Done(answer)) => break Ok(answer),
            Err(error) => break Err(error),
        }
    };
    assert_eq!(stream.next().await, None);
    if let Ok(answer) = &end {
        assert_eq!((&answer.text, &answer.reasoning), (&text, &reasoning));
    }
    Seen {
        text,
        withdrawals,
        waits,
        end,
    }
}

pub async fn seen(reply: Reply) -> Seen {
    chat(&Server::chatting([reply]).await.client(), &request()).await
}

/// Has the model write `written` whole, cut in two at every character, and one character at a
/// time. All must come to the same, which is returned.
pub async fn however_split(written: &str, reason: &str, request: &Request) -> Seen {
    let mut bodies = vec![
        written
            .chars()
            .map(|character| content(&character.to_string()))
            .collect::<String>(),
    ];
    bodies.extend(
        written
            .char_indices()
            .map(|(at, _)| content(&written[..at]) + &content(&written[at..])),
    );
    let server = Server::chatting(
        bodies
            .iter()
            .map(|body| Reply::ok(body.clone() + &finish(reason))),
    )
    .await;
    let client = server.client();

    // Ids that the client makes up differ from call to call.
    let comparable = |seen: &Seen| {
        let mut end = seen.end.clone();
        end.iter_mut()
            .flat_map(|answer| &mut answer.tool_calls)
            .for_each(|call| call.id.clear());
        (seen.text.clone(), seen.withdrawals, end)
    };
    let first = chat(&client, request).await;
    for body in &bodies[1..] {
        assert_eq!(
            comparable(&chat(&client, request).await),
            comparable(&first),
            "{body}"
        );
    }
    first
}
