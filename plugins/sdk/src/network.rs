//! HTTP requests to the hosts that the manifest lists under `network`.
//!
//! ```ignore
//! let forecast: Forecast = Request::get("https://api.example.org/today").send()?.json()?;
//! ```

use std::borrow::Cow;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::bindings::footlight::plugin::network::send;
pub use crate::bindings::footlight::plugin::network::{Method, Request, Response};
use crate::{Error, Result};

impl Request {
    pub fn new(method: Method, url: impl Into<String>) -> Self {
        Self {
            method,
            url: url.into(),
            headers: Vec::new(),
            body: Vec::new(),
            timeout_ms: None,
        }
    }

    pub fn get(url: impl Into<String>) -> Self {
        Self::new(Method::Get, url)
    }

    /// A POST of this value as JSON.
    pub fn post(url: impl Into<String>, value: &impl Serialize) -> Result<Self> {
        Ok(Self {
            body: serde_json::to_vec(value)?,
            ..Self::new(Method::Post, url).header("content-type", "application/json")
        })
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn send(&self) -> Result<Response> {
        send(self)
    }
}

impl Response {
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.body)
    }

    /// The body of a successful response. Anything else is the server's fault, not the plugin's.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        let unusable = |why| Error::Network(format!("the server answered with {why}"));
        if !(200..300).contains(&self.status) {
            return Err(unusable(format!("status {}", self.status)));
        }
        serde_json::from_slice(&self.body)
            .map_err(|error| unusable(format!("unexpected JSON: {error}")))
    }
}
