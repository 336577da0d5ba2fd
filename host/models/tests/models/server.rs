//! A model server that gives scripted replies and keeps what it was sent.

use std::{
    collections::{HashMap, VecDeque},
    io,
    sync::Arc,
};

use axum::{
    Router,
    body::{Body, Bytes},
    extract::State,
    http::{HeaderMap, Method, Uri},
    response::Response,
};
use footlight_models::{ApiKey, Client, Connection, Profile};
use futures::{
    Stream, StreamExt,
    channel::mpsc,
    stream::{self, BoxStream},
};
use parking_lot::Mutex;
use serde_json::Value;
use tokio::net::TcpListener;

use crate::support::Model;

pub const CHAT: &str = "/v1/chat/completions";
pub const MODELS: &str = "/v1/models";
pub const PROPS: &str = "/props";

pub struct Reply {
    status: u16,
    is_withheld: bool,
    headers: Vec<(&'static str, String)>,
    body: BoxStream<'static, io::Result<Bytes>>,
}

impl Reply {
    pub fn streaming(pieces: impl Stream<Item = Vec<u8>> + Send + 'static) -> Reply {
        Reply {
            status: 200,
            is_withheld: false,
            headers: Vec::new(),
            body: pieces.map(|piece| Ok(piece.into())).boxed(),
        }
    }

    pub fn ok(body: impl ToString) -> Reply {
        Reply::streaming(stream::iter([body.to_string().into_bytes()]))
    }

    pub fn status(status: u16, body: impl ToString) -> Reply {
        Reply {
            status,
            ..Reply::ok(body)
        }
    }

    /// Not even its headers come.
    pub fn never() -> Reply {
        Reply {
            is_withheld: true,
            ..Reply::ok("")
        }
    }

    /// Each byte is an HTTP chunk of its own, and so reaches the client's parser alone.
    pub fn byte_by_byte(body: impl Into<Vec<u8>>) -> Reply {
        Reply::streaming(stream::iter(body.into()).map(|byte| vec![byte]))
    }

    /// A reply that lasts until the test drops the sender.
    pub fn open() -> (mpsc::UnboundedSender<String>, Reply) {
        let (sender, receiver) = mpsc::unbounded();
        (sender, Reply::streaming(receiver.map(String::into_bytes)))
    }

    /// Cuts the connection where the body would have ended.
    pub fn then_die(self) -> Reply {
        let death = stream::once(async {
            // Lets the server flush what came before.
            tokio::task::yield_now().await;
            Err(io::Error::other("died"))
        });
        Reply {
            body: self.body.chain(death).boxed(),
            ..self
        }
    }

    pub fn header(mut self, name: &'static str, value: impl ToString) -> Reply {
        self.headers.push((name, value.to_string()));
        self
    }
}

#[derive(Clone)]
pub struct Received {
    pub method: Method,
    pub uri: Uri,
    pub headers: HeaderMap,
    pub body: String,
}

#[derive(Default)]
struct Script {
    replies: HashMap<&'static str, VecDeque<Reply>>,
    received: Vec<Received>,
}

pub struct Setup {
    pub connection: Connection,
    pub profile: Profile,
    pub key: Option<&'static str>,
}

pub struct Server {
    pub origin: String,
    script: Arc<Mutex<Script>>,
}

impl Server {
    /// Answers 404 to anything that has no reply left.
    pub async fn start() -> Server {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        let script = Arc::<Mutex<Script>>::default();
        let router = Router::new().fallback(answer).with_state(script.clone());
        tokio::spawn(axum::serve(listener, router).into_future());
        Server { origin, script }
    }

    pub async fn chatting(replies: impl IntoIterator<Item = Reply>) -> Server {
        let server = Server::start().await;
        for reply in replies {
            server.on(CHAT, reply);
        }
        server
    }

    pub fn on(&self, path: &'static str, reply: Reply) -> &Server {
        self.script
            .lock()
            .replies
            .entry(path)
            .or_default()
            .push_back(reply);
        self
    }

    pub fn client(&self) -> Model {
        self.client_with(|_| ())
    }

    pub fn client_with(&self, change: impl FnOnce(&mut Setup)) -> Model {
        let mut setup = Setup {
            connection: Connection::at(&format!("{}/v1", self.origin)),
            profile: Profile {
                model: Some("bard".into()),
                ..Profile::default()
            },
            key: None,
        };
        change(&mut setup);
        let key = setup.key.map(|key| ApiKey::new(key).unwrap());
        Model {
            client: Client::new(setup.connection, key).unwrap(),
            profile: setup.profile,
        }
    }

    pub fn received(&self, path: &str) -> Vec<Received> {
        let script = self.script.lock();
        script
            .received
            .iter()
            .filter(|request| request.uri.path() == path)
            .cloned()
            .collect()
    }

    pub fn bodies(&self) -> Vec<Value> {
        self.bodies_at(CHAT)
    }

    pub fn bodies_at(&self, path: &str) -> Vec<Value> {
        let requests = self.received(path);
        requests
            .iter()
            .map(|request| serde_json::from_str(&request.body).unwrap())
            .collect()
    }
}

async fn answer(
    State(script): State<Arc<Mutex<Script>>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let reply = {
        let mut script = script.lock();
        let reply = script
            .replies
            .get_mut(uri.path())
            .and_then(VecDeque::pop_front);
        script.received.push(Received {
            method,
            uri,
            headers,
            body: String::from_utf8_lossy(&body).into_owned(),
        });
        reply.unwrap_or_else(|| Reply::status(404, "404 page not found"))
    };
    if reply.is_withheld {
        std::future::pending::<()>().await;
    }
    let mut response = Response::builder().status(reply.status);
    for (name, value) in reply.headers {
        response = response.header(name, value);
    }
    response.body(Body::from_stream(reply.body)).unwrap()
}
