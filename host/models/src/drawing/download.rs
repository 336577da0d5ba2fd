//! Fetching a picture from a link that a server gave. No key is ever sent.
//!
//! A link leads to the server itself, or over https to a public address. So nobody can use one to
//! reach the player's computer or network.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use reqwest::{
    Response, StatusCode,
    dns::{Addrs, Name, Resolve, Resolving},
    redirect,
};
use url::{Host, Url};

use super::picture::MAX_PICTURE_BYTES;
use crate::{
    ModelError,
    address::is_localhost,
    frames,
    http::{self, Http},
};

/// Redirects and second tries together.
const MAX_REQUESTS: usize = 6;
const RETRY_DELAY: Duration = Duration::from_millis(700);
const NOT_PUBLIC: &str = "it is not a public https address";

pub(super) async fn fetch(link: &str, http: &Http) -> Result<Vec<u8>, ModelError> {
    let mut url = Url::parse(link).map_err(|_| ModelError::NotAPicture {
        detail: http.quote(link),
    })?;
    let mut cause = String::new();
    for _ in 0..MAX_REQUESTS {
        let response = get(&url, http).await;
        let response = response.map_err(|cause| failed(&url, &cause, http))?;
        let status = response.status();
        cause = format!("HTTP {}", status.as_u16());
        if status.is_success() {
            return frames::read_bytes(response.bytes_stream(), MAX_PICTURE_BYTES).await;
        } else if let Some(target) = http::redirect_target(&response) {
            url = target;
        } else if status == StatusCode::NOT_FOUND || status.is_server_error() {
            // Zhipu gives its link a moment before the file is there. Asking again costs nothing.
            tokio::time::sleep(RETRY_DELAY).await;
        } else {
            break;
        }
    }
    Err(failed(&url, &cause, http))
}

/// Names only the origin, since the rest of a link is often a signature.
fn failed(url: &Url, cause: &str, http: &Http) -> ModelError {
    let host = url.host_str().unwrap_or_default();
    ModelError::NotDownloaded {
        from: http.quote(&format!("{}://{host}", url.scheme())),
        cause: http.quote(cause),
    }
}

async fn get(url: &Url, http: &Http) -> Result<Response, String> {
    let builder = if url.origin() == http.address().origin() {
        http::builder_for(http.address())
    } else {
        let is_allowed = match url.host() {
            Some(Host::Domain(name)) => !is_localhost(name),
            Some(Host::Ipv4(ip)) => is_public(ip.into()),
            Some(Host::Ipv6(ip)) => is_public(ip.into()),
            None => false,
        };
        if !is_allowed || url.scheme() != "https" {
            return Err(NOT_PUBLIC.to_owned());
        }
        let name = url.host_str().unwrap_or_default().to_owned();
        http::builder().dns_resolver(Arc::new(PublicOnly(name)))
    };
    let builder = builder.redirect(redirect::Policy::none());
    let client = http::build(builder).await?;
    let response = client.get(url.clone()).send().await;
    response.map_err(http::root_cause)
}

/// Holds one name to public addresses as it is connected to. Any other name is a proxy's.
struct PublicOnly(String);

impl Resolve for PublicOnly {
    fn resolve(&self, name: Name) -> Resolving {
        let is_guarded = name.as_str() == self.0;
        Box::pin(async move {
            let found = tokio::net::lookup_host((name.as_str(), 0)).await?;
            let found: Vec<SocketAddr> = found.collect();
            if is_guarded && !found.iter().all(|address| is_public(address.ip())) {
                return Err(NOT_PUBLIC.into());
            }
            Ok(Box::new(found.into_iter()) as Addrs)
        })
    }
}

fn is_public(ip: IpAddr) -> bool {
    match ip.to_canonical() {
        IpAddr::V4(ip) => {
            // "This network", the range that carriers and VPNs share, multicast and beyond.
            let is_reserved = matches!(ip.octets(), [0 | 224.., ..] | [100, 64..128, ..]);
            !(is_reserved || ip.is_loopback() || ip.is_private() || ip.is_link_local())
        }
        IpAddr::V6(ip) => match ip.octets() {
            // An IPv4 address, as a network with only IPv6 reaches it.
            [0, 0x64, 0xff, 0x9b, .., a, b, c, d] => is_public([a, b, c, d].into()),
            [first, ..] => (0x20..0x40).contains(&first),
        },
    }
}
