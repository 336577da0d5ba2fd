//! Reading from a site for the host itself, under the rules that hold a plugin to its hosts.

use std::collections::BTreeSet;
use std::time::Duration;

use footlight_story::{NetworkHost, Reach};
use reqwest::Url;

use super::{Hop, RESPONSE_BYTES, follow, network};
use crate::contract::Error;

const PATIENCE: Duration = Duration::from_secs(20);

/// Each ends a sentence that starts with the site's name.
#[derive(Debug, thiserror::Error)]
pub enum FetchError {
    #[error(
        "redirects to another site, or leads to an address that is not public. Give the address \
         that a browser ends up at, or for a site on your own network its IP address and port"
    )]
    Elsewhere,
    #[error("sent more than {} MiB", RESPONSE_BYTES >> 20)]
    TooLarge,
    #[error("did not answer in {} seconds", PATIENCE.as_secs())]
    Silent,
    #[error("could not be read: {0}")]
    Failed(String),
}

/// The status and body of a GET. No redirect leaves the address's host and port.
pub async fn fetch(url: &Url, user_agent: &str) -> Result<(u16, Vec<u8>), FetchError> {
    let host = NetworkHost::of(url).filter(|host| host.reach() != Reach::Reserved);
    let listed = BTreeSet::from([host.ok_or(FetchError::Elsewhere)?]);
    let request = network::Request {
        method: network::Method::Get,
        url: url.to_string(),
        headers: vec![("user-agent".to_owned(), user_agent.to_owned())],
        body: Vec::new(),
        timeout_ms: None,
    };
    let exchange = async { follow(&listed, Hop::first(request)?).await };
    match tokio::time::timeout(PATIENCE, exchange).await {
        Ok(Ok(response)) => Ok((response.status, response.body)),
        Ok(Err(Error::Denied(_))) => Err(FetchError::Elsewhere),
        Ok(Err(Error::Limit(_))) => Err(FetchError::TooLarge),
        Ok(Err(
            Error::Network(cause)
            | Error::Failed(cause)
            | Error::Refused(cause)
            | Error::Model(cause),
        )) => Err(FetchError::Failed(cause)),
        Err(_) => Err(FetchError::Silent),
    }
}
