//! Requests to one server. The key is attached here, and only here.

use std::{error::Error, time::Duration};

use reqwest::{ClientBuilder, RequestBuilder, Response, header, multipart::Form, redirect};
use serde_json::Value;
use tokio::sync::OnceCell;
use url::Url;

use crate::{
    ApiKey, Connection, Format, ModelError, Secrets,
    address::Address,
    complaint::{Complaint, Failure, describe},
    drawing::Kind,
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
    /// The key, and any in the address.
    secrets: Secrets,
    /// The key is a name and a password.
    is_basic: bool,
    client: OnceCell<reqwest::Client>,
}

impl Http {
    pub fn new(address: Address, connection: &Connection, key: Option<ApiKey>) -> Http {
        let mut secrets = address.secrets();
        key.iter().for_each(|key| secrets.add(key.expose()));
        Http {
            secrets,
            address,
            format: connection.format,
            key,
            is_basic: connection.picture_kind() == Some(Kind::A1111),
            client: OnceCell::new(),
        }
    }

    pub fn address(&self) -> &Address {
        &self.address
    }

    pub fn secrets(&self) -> &Secrets {
        &self.secrets
    }

    pub fn has_key(&self) -> bool {
        self.key.is_some()
    }

    pub async fn get(&self, url: Url) -> Result<Response, Failure> {
        self.send(self.client().await?.get(url)).await
    }

    pub async fn get_json(&self, url: Url) -> Result<Value, Failure> {
        self.read_json(self.get(url).await?).await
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

    pub async fn post_form(&self, url: Url, form: Form) -> Result<Response, Failure> {
        let request = self.client().await?.post(url);
        self.send(request.multipart(form)).await
    }

    /// Makes the server's text fit to show. The key goes first, so that no cut leaves half of it.
    pub fn quote(&self, text: &str) -> String {
        let mut text = match &self.key {
            Some(key) => text.replace(key.expose(), "[key]"),
            None => text.to_owned(),
        };
        self.secrets.hide(&mut text);
        excerpt(&text)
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
            request = match key.expose().split_once(':').filter(|_| self.is_basic) {
                Some((name, password)) => request.basic_auth(name, Some(password)),
                None => {
                    let (name, value) = key.header(self.format);
                    request.header(name, value)
                }
            };
        }
        if self.format == Format::Anthropic {
            request = request.header("anthropic-version", ANTHROPIC_VERSION);
        }
        let response = request
            .send()
            .await
            .map_err(|error| self.unreachable(&root_cause(error)))?;
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        if let Some(mut target) = redirect_target(&response) {
            target.set_query(None);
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

    async fn client(&self) -> Result<&reqwest::Client, ModelError> {
        let first = || build(builder_for(&self.address));
        let client = self.client.get_or_try_init(first).await;
        client.map_err(|cause| self.unreachable(&cause))
    }
}

/// Without the address, which may hold a secret.
pub(crate) fn root_cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    let mut cause: &dyn Error = &error;
    while let Some(source) = cause.source() {
        cause = source;
    }
    cause.to_string()
}

pub(crate) fn redirect_target(response: &Response) -> Option<Url> {
    let location = response.headers().get(header::LOCATION)?.to_str().ok()?;
    let target = response.url().join(location).ok()?;
    response.status().is_redirection().then_some(target)
}

/// On a blocking thread, because it reads the system's certificates.
pub(crate) async fn build(builder: ClientBuilder) -> Result<reqwest::Client, String> {
    let built = tokio::task::spawn_blocking(|| builder.build()).await;
    built
        .map_err(|error| error.to_string())?
        .map_err(root_cause)
}

pub(crate) fn builder() -> ClientBuilder {
    reqwest::Client::builder()
        .user_agent(concat!("Footlight/", env!("CARGO_PKG_VERSION")))
        .connect_timeout(CONNECT_TIMEOUT)
        .referer(false)
}

pub(crate) fn builder_for(address: &Address) -> ClientBuilder {
    let origin = address.origin();
    let same_origin = redirect::Policy::custom(move |attempt| {
        if attempt.url().origin() == origin && attempt.previous().len() <= MAX_REDIRECTS {
            attempt.follow()
        } else {
            attempt.stop()
        }
    });
    let mut builder = builder().redirect(same_origin);
    if address.is_this_computer() {
        // A new connection costs nothing here, and an idle one may have been closed under us.
        builder = builder.no_proxy().pool_max_idle_per_host(0);
        if !address.is_https() {
            builder = builder.tls_certs_only([]);
        }
    }
    builder
}
