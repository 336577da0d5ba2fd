//! An API key that cannot be printed or saved by accident.

use std::fmt;

use reqwest::header::HeaderValue;

use crate::{Format, ModelError};

#[derive(Clone, PartialEq, Eq)]
pub struct ApiKey {
    secret: String,
    bare: HeaderValue,
    bearer: HeaderValue,
}

impl ApiKey {
    /// Trims `key`. An empty key is refused: a server that needs none takes `None`.
    pub fn new(key: &str) -> Result<ApiKey, ModelError> {
        let secret = key.trim();
        if secret.is_empty() || !secret.is_ascii() {
            return Err(ModelError::InvalidKey);
        }
        let header = |text: &str| {
            let mut value = HeaderValue::from_str(text).map_err(|_| ModelError::InvalidKey)?;
            value.set_sensitive(true);
            Ok(value)
        };
        Ok(ApiKey {
            secret: secret.to_owned(),
            bare: header(secret)?,
            bearer: header(&format!("Bearer {secret}"))?,
        })
    }

    pub fn expose(&self) -> &str {
        &self.secret
    }

    pub(crate) fn header(&self, format: Format) -> (&'static str, HeaderValue) {
        match format {
            Format::OpenAi | Format::Ollama => ("authorization", self.bearer.clone()),
            Format::Anthropic => ("x-api-key", self.bare.clone()),
            Format::Gemini => ("x-goog-api-key", self.bare.clone()),
        }
    }
}

impl fmt::Debug for ApiKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("ApiKey(hidden)")
    }
}
