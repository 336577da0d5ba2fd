//! The HTTP client for plugins. It shares nothing with the one that holds the model's key.

use std::error::Error as _;
use std::net::SocketAddr;

use footlight_story::{NetworkHost, Reach};
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use reqwest::{Client, redirect};
use tokio::sync::OnceCell;

use crate::contract::{Error, Result};

/// Built on first use and on a blocking thread, because that reads the system's certificates.
pub(super) async fn client() -> Result<&'static Client> {
    static CLIENT: OnceCell<Client> = OnceCell::const_new();
    let build = || {
        Client::builder()
            .user_agent("Footlight")
            .redirect(redirect::Policy::none())
            // A proxy would be given the player's password, and would resolve names unchecked.
            .no_proxy()
            .dns_resolver(PublicOnly)
            // No plugin gets a connection that another has used.
            .pool_max_idle_per_host(0)
            .build()
    };
    let unavailable = |cause: String| Error::Network(format!("HTTP is not available: {cause}"));
    let start = async || {
        let built = tokio::task::spawn_blocking(build).await;
        let built = built.map_err(|error| unavailable(error.to_string()))?;
        built.map_err(|error| unavailable(root_cause(&error).to_string()))
    };
    CLIENT.get_or_try_init(start).await
}

/// The addresses that are checked are the ones connected to, so a name cannot change in between.
struct PublicOnly;

#[derive(Debug, thiserror::Error)]
#[error("it is not on the internet")]
struct NotPublic;

impl Resolve for PublicOnly {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(async move {
            let found: Vec<_> = tokio::net::lookup_host((name.as_str(), 0)).await?.collect();
            let is_public = |address: &SocketAddr| Reach::of(address.ip()) == Reach::Internet;
            match found.iter().all(is_public) {
                true => Ok(Box::new(found.into_iter()) as Addrs),
                false => Err(NotPublic.into()),
            }
        })
    }
}

fn root_cause(error: &reqwest::Error) -> &(dyn std::error::Error + 'static) {
    let causes = std::iter::successors(error.source(), |&cause| cause.source());
    causes.last().unwrap_or(error)
}

pub(super) fn explain(host: &NetworkHost, error: reqwest::Error) -> Error {
    let error = error.without_url();
    match root_cause(&error) {
        cause if cause.is::<NotPublic>() => Error::Denied(format!(
            "the name {host} leads to an address that is not public. For a local service, use its \
             address and port, such as 127.0.0.1:7860, in the URL and under `network` in its \
             plugin.yaml"
        )),
        cause => Error::Network(format!("the request to {host} failed: {cause}")),
    }
}
