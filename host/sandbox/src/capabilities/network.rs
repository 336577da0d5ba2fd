//! HTTP requests to the hosts that the manifest lists.

mod client;
pub(crate) mod fetch;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use footlight_story::{NetworkHost, Reach};
use reqwest::header::{CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue, LOCATION};
use reqwest::{Method, Url};

use super::{Guest, needs};
use crate::bindings::footlight::plugin::network::{self, Host, Request, Response};
use crate::contract::{Error, Result};

const REQUESTS: u32 = 16;
const WAIT: Duration = Duration::from_secs(60);
const REQUEST_BYTES: usize = 4 << 20;
const RESPONSE_BYTES: usize = 16 << 20;
const HEADERS: usize = 64;
const REDIRECTS: usize = 5;
/// With these a request could name another site at the same address, or hide a second request.
const CONNECTION_HEADERS: [&str; 8] = [
    "connection",
    "content-length",
    "expect",
    "host",
    "te",
    "trailer",
    "transfer-encoding",
    "upgrade",
];

/// What one call has spent.
#[derive(Default)]
pub(super) struct Traffic {
    requests: u32,
    waited: Duration,
}

impl Host for Guest {
    async fn send(&mut self, request: Request) -> Result<Response> {
        self.host.may_use_network()?;
        self.traffic.requests += 1;
        let left = WAIT.saturating_sub(self.traffic.waited);
        if self.traffic.requests > REQUESTS || left.is_zero() {
            return Err(Error::Limit(format!(
                "one call can send at most {REQUESTS} requests, and wait {} seconds for them",
                WAIT.as_secs()
            )));
        }
        let asked = request.timeout_ms.map(u64::from).map(Duration::from_millis);
        let wait = asked.unwrap_or(left).min(left);

        let exchange = follow(&self.permissions.network, Hop::first(request)?);
        let started = Instant::now();
        let exchange = tokio::time::timeout(wait, exchange);
        let outcome = self.clock.stopped_during(exchange).await;
        self.traffic.waited += started.elapsed();
        match outcome {
            Ok(Err(Error::Denied(reason))) => Err(self.deny(reason)),
            Ok(outcome) => outcome,
            Err(_) => Err(Error::Network(format!(
                "its request was not answered in {:.1} seconds",
                wait.as_secs_f32()
            ))),
        }
    }
}

/// Redirects are followed here, so that the very URL that is checked is the one that is sent.
async fn follow(listed: &BTreeSet<NetworkHost>, mut hop: Hop) -> Result<Response> {
    for redirects in 0..=REDIRECTS {
        let host = admit(listed, &hop.url).map_err(|reason| match redirects {
            0 => Error::Denied(reason),
            _ => Error::Denied(format!("its request was redirected, and {reason}")),
        })?;
        let request = client::client()
            .await?
            .request(hop.method.clone(), hop.url.clone())
            .headers(hop.headers.clone())
            .body(hop.body.clone());
        let response = request.send().await;
        let response = response.map_err(|error| client::explain(&host, error))?;
        match hop.after(&response) {
            Some(next) => hop = next,
            None => return receive(&host, response).await,
        }
    }
    Err(Error::Network(format!(
        "its request was redirected more than {REDIRECTS} times"
    )))
}

/// The listed host that a URL leads to, or the reason for denying it.
fn admit(listed: &BTreeSet<NetworkHost>, url: &Url) -> Result<NetworkHost, String> {
    let host = NetworkHost::of(url).filter(|host| match url.scheme() {
        "http" => host.reach() == Reach::Local,
        scheme => scheme == "https",
    });
    let host = host.ok_or(
        "it can use only https://, or http:// with a local address such as 127.0.0.1:7860",
    )?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err("a URL cannot hold a name or password. Send them in a header".to_owned());
    }
    match host.reach() {
        _ if listed.contains(&host) => Ok(host),
        Reach::Reserved => Err(format!("no plugin can contact {host}")),
        _ => Err(needs(&format!("network: [\"{host}\"]"))),
    }
}

async fn receive(host: &NetworkHost, mut response: reqwest::Response) -> Result<Response> {
    let mut body = Vec::new();
    let explain = |error| client::explain(host, error);
    while let Some(chunk) = response.chunk().await.map_err(explain)? {
        if body.len() + chunk.len() > RESPONSE_BYTES {
            return Err(Error::Limit(format!(
                "the response from {host} is larger than {} MiB",
                RESPONSE_BYTES >> 20
            )));
        }
        body.extend_from_slice(&chunk);
    }
    let headers = response.headers().iter().map(|(name, value)| {
        let value = String::from_utf8_lossy(value.as_bytes());
        (name.to_string(), value.into_owned())
    });
    Ok(Response {
        status: response.status().as_u16(),
        headers: headers.collect(),
        body,
    })
}

/// A request, or what a redirect has made of it.
struct Hop {
    method: Method,
    url: Url,
    headers: HeaderMap,
    body: bytes::Bytes,
}

impl Hop {
    fn first(request: Request) -> Result<Self> {
        let headers = request.headers.iter();
        let header_bytes: usize = headers.map(|(name, value)| name.len() + value.len()).sum();
        if request.headers.len() > HEADERS
            || request.url.len() + header_bytes + request.body.len() > REQUEST_BYTES
        {
            return Err(Error::Limit(format!(
                "a request can have at most {HEADERS} headers and {} MiB",
                REQUEST_BYTES >> 20
            )));
        }
        let url = Url::parse(&request.url).map_err(|error| {
            Error::Failed(format!(
                "its URL is not one like https://api.example.org/path: {error}"
            ))
        })?;
        Ok(Self {
            method: match request.method {
                network::Method::Get => Method::GET,
                network::Method::Head => Method::HEAD,
                network::Method::Post => Method::POST,
                network::Method::Put => Method::PUT,
                network::Method::Patch => Method::PATCH,
                network::Method::Delete => Method::DELETE,
            },
            url,
            headers: request.headers.iter().map(header).collect::<Result<_>>()?,
            body: request.body.into(),
        })
    }

    /// The next request, if the response is a redirect.
    fn after(mut self, response: &reqwest::Response) -> Option<Self> {
        let becomes_get = match response.status().as_u16() {
            301 | 302 => self.method == Method::POST,
            303 => self.method != Method::HEAD,
            307 | 308 => false,
            _ => return None,
        };
        let location = response.headers().get(LOCATION)?;
        let url = self.url.join(str::from_utf8(location.as_bytes()).ok()?);
        let url = url.ok()?;
        if becomes_get {
            self.method = Method::GET;
            self.body.clear();
            self.headers.remove(CONTENT_TYPE);
        }
        // Any header may be a credential that was meant for the first host.
        if url.origin() != self.url.origin() {
            let kind = self.headers.remove(CONTENT_TYPE);
            self.headers = kind.map(|kind| (CONTENT_TYPE, kind)).into_iter().collect();
        }
        Some(Self { url, ..self })
    }
}

fn header((name, value): &(String, String)) -> Result<(HeaderName, HeaderValue)> {
    let parsed = name.parse::<HeaderName>().ok();
    let parsed = parsed.filter(|name| !CONNECTION_HEADERS.contains(&name.as_str()));
    parsed.zip(value.parse().ok()).ok_or_else(|| {
        Error::Failed(format!(
            "the header {:?} is malformed, or is one that only Footlight sets",
            &name[..name.floor_char_boundary(64)]
        ))
    })
}
