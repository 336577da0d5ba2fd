//! Requests to one server. The key is attached here, and only here.

use std::{error::Error, time::Duration};

use reqwest::{RequestBuilder, Response, header, redirect};
use serde_json::Value;
use tokio::sync::OnceCell;
use url::Url;

use crate::{
    ApiKey, Format, ModelError,
    address::Address,
    complaint::{Complaint, Failure, describe},
    error::excerpt,
    frames,
    retry::Advice,
};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const ANTHROPIC_VERSION: &str = "2023-06-01";
const MAX_REDIRECTS: usize = 5;
const MAX_ERROR_BYTES: usize = 1 << 20;

pub(crate) struct Http {
    address: Address,
    format: Format,
    key: Option<ApiKey>,
    client: OnceCell<reqwest::Client>,
}

impl Http {
    pub fn new(address: Address, format: Format, key: Option<ApiKey>) -> Http {
        Http {
            address,
            format,
            key,
            client: OnceCell::new(),
        }
    }

    pub fn address(&self) -> &Address {
        &self.address
    }

    pub fn has_key(&self) -> bool {
        self.key.is_some()
    }

    pub async fn get_json(&self, url: Url) -> Result<Value, Failure> {
        let response = self.send(self.client().await?.get(url)).await?;
        self.read_json(response).await
    }

    pub async fn read_json(&self, response: Response) -> Result<Value, Failure> {
        let body = frames::read_text(response.bytes_stream(), frames::MAX_DOCUMENT_BYTES).await?;
        let value = serde_json::from_str(&body).map_err(|_| self.not_an_answer(&body))?;
        Complaint::raise(&value)?;
        Ok(value)
    }

    pub async fn post_json(&self, url: Url, body: String) -> Result<Response, Failure> {
        let request = self.client().await?.post(url);
        self.send(
            request
                .header(header::CONTENT_TYPE, "application/json")
                .body(body),
        )
        .await
    }

    /// Makes the server's text fit to show. The key goes first, so that no cut leaves half of it.
    pub fn quote(&self, text: &str) -> String {
        match &self.key {
            Some(key) => excerpt(&text.replace(key.expose(), "[key]")),
            None => excerpt(text),
        }
    }

    pub fn not_an_answer(&self, body: &str) -> ModelError {
        ModelError::NotAnAnswer {
            address: self.address.to_string(),
            lacks_v1: self.lacks_v1(),
            detail: self.quote(describe(body)),
        }
    }

    pub fn wrong_path(&self) -> ModelError {
        ModelError::WrongPath {
            address: self.address.to_string(),
            format: self.format,
            lacks_v1: self.lacks_v1(),
        }
    }

    fn lacks_v1(&self) -> bool {
        matches!(self.format, Format::OpenAi | Format::Anthropic) && !self.address.ends_with_v1()
    }

    pub fn unreachable(&self, cause: &str) -> ModelError {
        ModelError::Unreachable {
            address: self.address.to_string(),
            cause: self.quote(cause),
        }
    }

    async fn send(&self, mut request: RequestBuilder) -> Result<Response, Failure> {
        if let Some(key) = &self.key {
            let (name, value) = key.header(self.format);
            request = request.header(name, value);
        }
        if self.format == Format::Anthropic {
            request = request.header("anthropic-version", ANTHROPIC_VERSION);
        }
        let response = request
            .send()
            .await
            .map_err(|error| self.transport_error(error))?;
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        if let Some(target) = redirect_target(&response) {
            let (address, target) = (self.address.to_string(), self.quote(target.as_str()));
            return Err(ModelError::Redirected { address, target }.into());
        }
        let mut advice = Advice::read(response.headers());
        // The status alone still says a good deal.
        let body = frames::read_text(response.bytes_stream(), MAX_ERROR_BYTES).await;
        let mut complaint = Complaint::from_body(&body.unwrap_or_default());
        complaint.status = Some(status.as_u16());
        advice.delay = advice.delay.or(complaint.advice.delay);
        complaint.advice = advice;
        Err(complaint.into())
    }

    fn transport_error(&self, error: reqwest::Error) -> ModelError {
        let error = error.without_url();
        let mut cause: &dyn Error = &error;
        while let Some(source) = cause.source() {
            cause = source;
        }
        self.unreachable(&cause.to_string())
    }

    /// Built on first use and on a blocking thread, because that reads the system's certificates.
    async fn client(&self) -> Result<&reqwest::Client, ModelError> {
        let build = || async {
            let address = self.address.clone();
            tokio::task::spawn_blocking(move || build_client(&address))
                .await
                .map_err(|error| self.unreachable(&error.to_string()))?
                .map_err(|error| self.transport_error(error))
        };
        self.client.get_or_try_init(build).await
    }
}

fn redirect_target(response: &Response) -> Option<Url> {
    let location = response.headers().get(header::LOCATION)?.to_str().ok()?;
    let mut target = response.url().join(location).ok()?;
    target.set_query(None);
    response.status().is_redirection().then_some(target)
}

fn build_client(address: &Address) -> reqwest::Result<reqwest::Client> {
    let origin = address.origin();
    let same_origin = redirect::Policy::custom(move |attempt| {
        if attempt.url().origin() == origin && attempt.previous().len() <= MAX_REDIRECTS {
            attempt.follow()
        } else {
            attempt.stop()
        }
    });
    let mut builder = reqwest::Client::builder()
        .user_agent(concat!("Footlight/", env!("CARGO_PKG_VERSION")))
        .connect_timeout(CONNECT_TIMEOUT)
        .referer(false)
        .redirect(same_origin);
    if address.is_this_computer() {
        // A new connection costs nothing here, and an idle one may have been closed under us.
        builder = builder.no_proxy().pool_max_idle_per_host(0);
        if !address.is_https() {
            builder = builder.tls_certs_only([]);
        }
    }
    builder.build()
}
