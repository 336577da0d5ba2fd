//! A server's checked address, and the routes under it.

use std::fmt;

use url::{Host, Url};

use crate::{ModelError, Secrets};

#[derive(Clone)]
pub(crate) struct Address(Url);

impl Address {
    pub fn parse(text: &str) -> Result<Address, ModelError> {
        // The text is never echoed, since it may hold a password or a misplaced key.
        let invalid = |fix| ModelError::InvalidAddress { fix };
        let url = Url::parse(text.trim())
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"))
            .ok_or(invalid("Write it in full, as in http://localhost:8080/v1."))?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err(invalid(
                "Take out the name and password, and give the API key separately.",
            ));
        }
        let address = Address(url);
        if address.path().ends_with("/chat/completions") {
            return Err(invalid("Take /chat/completions off its end."));
        }
        if address.path().ends_with("/v1/messages") {
            return Err(invalid("Take /messages off its end."));
        }
        Ok(address)
    }

    /// A route under the address as it was typed.
    pub fn route(&self, route: &str) -> Url {
        self.with_path(self.path(), route)
    }

    /// A route beside `/v1`, where the programs that people run keep their own.
    pub fn root_route(&self, route: &str) -> Url {
        let path = self.path();
        self.with_path(path.strip_suffix("/v1").unwrap_or(path), route)
    }

    pub fn ends_with_v1(&self) -> bool {
        self.path().ends_with("/v1")
    }

    pub fn is_https(&self) -> bool {
        self.0.scheme() == "https"
    }

    pub fn is_this_computer(&self) -> bool {
        let is_local = |ip: std::net::IpAddr| ip.is_loopback() || ip.is_unspecified();
        match self.0.host() {
            Some(Host::Domain(name)) => is_localhost(name),
            Some(Host::Ipv4(ip)) => is_local(ip.into()),
            Some(Host::Ipv6(ip)) => is_local(ip.to_canonical()),
            None => false,
        }
    }

    pub fn secrets(&self) -> Secrets {
        Secrets::in_url(&self.0)
    }

    pub fn origin(&self) -> url::Origin {
        self.0.origin()
    }

    fn path(&self) -> &str {
        self.0.path().trim_end_matches('/')
    }

    fn with_path(&self, base: &str, route: &str) -> Url {
        let mut url = self.0.clone();
        url.set_path(&format!("{base}/{route}"));
        url
    }
}

pub(crate) fn is_localhost(name: &str) -> bool {
    name.trim_end_matches('.').rsplit('.').next() == Some("localhost")
}

/// Leaves out the query and any key in the path, since plugins are told of errors too.
impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut path = self.path().to_owned();
        self.secrets().hide(&mut path);
        write!(formatter, "{}{path}", self.origin().ascii_serialization())
    }
}
