//! A web server that notes what it is sent.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::to_bytes;
use axum::extract::Request;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use parking_lot::Mutex;
use tokio::net::TcpListener;

#[derive(Clone)]
pub struct Visit {
    /// The method, the path and the body.
    pub line: String,
    pub headers: HeaderMap,
}

#[derive(Default)]
struct Record {
    connections: usize,
    visits: Vec<Visit>,
}

pub struct Site {
    pub port: u16,
    /// As a manifest lists it.
    pub host: String,
    pub url: String,
    record: Arc<Mutex<Record>>,
}

impl Site {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let record = Arc::new(Mutex::new(Record::default()));
        let (counted, noted) = (record.clone(), record.clone());
        let listener = listener.tap_io(move |_| counted.lock().connections += 1);
        let router = Router::new().fallback(move |request| answer(noted.clone(), request));
        tokio::spawn(async { axum::serve(listener, router).await });
        Self {
            port: address.port(),
            host: address.to_string(),
            url: format!("http://{address}"),
            record,
        }
    }

    pub fn connections(&self) -> usize {
        self.record.lock().connections
    }

    pub fn visits(&self) -> Vec<Visit> {
        self.record.lock().visits.clone()
    }
}

/// `/307?URL` redirects, with any status of that kind.
async fn answer(record: Arc<Mutex<Record>>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let body = to_bytes(body, usize::MAX).await.unwrap();
    let (path, query) = (head.uri.path(), head.uri.query().unwrap_or_default());
    let line = format!("{} {path} {}", head.method, String::from_utf8_lossy(&body));
    record.lock().visits.push(Visit {
        line: line.trim().to_owned(),
        headers: head.headers,
    });
    match path {
        "/" => ([("set-cookie", "visitor=1")], "Hello").into_response(),
        "/huge" => vec![b'x'; (16 << 20) + 1].into_response(),
        "/never" => std::future::pending().await,
        "/slow" => {
            // Longer than a call may run.
            tokio::time::sleep(Duration::from_millis(2100)).await;
            "At last".into_response()
        }
        _ => {
            let status = path[1..].parse().unwrap_or(StatusCode::NOT_FOUND);
            (status, [("location", query)]).into_response()
        }
    }
}
