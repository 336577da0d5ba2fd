//! An API key that cannot be printed or saved by accident.

use std::fmt;

use reqwest::header::HeaderValue;

use crate::ModelError;

#[derive(Clone, PartialEq, Eq)]
pub struct ApiKey {
    secret: String,
    bearer: HeaderValue,
}

impl ApiKey {
    /// Trims `key`. An empty key is refused: a server that needs none takes `None`.
    pub fn new(key: &str) -> Result<ApiKey, ModelError> {
        let secret = key.trim();
        if secret.is_empty() || !secret.is_ascii() {
            return Err(ModelError::InvalidKey);
        }
        let mut bearer = HeaderValue::from_str(&format!("Bearer {secret}"))
            .map_err(|_| ModelError::InvalidKey)?;
        bearer.set_sensitive(true);
        Ok(ApiKey {
            secret: secret.to_owned(),
            bearer,
        })
    }

    pub fn expose(&self) -> &str {
        &self.secret
    }

    pub(crate) fn bearer(&self) -> HeaderValue {
        self.bearer.clone()
    }
}

impl fmt::Debug for ApiKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("ApiKey(hidden)")
    }
}
