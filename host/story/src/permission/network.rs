//! The hosts that a plugin may contact.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use url::{Host, Url};

const HTTPS: u16 = 443;

/// One port of one host. A name is kept in ASCII, so that it cannot pass for another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct NetworkHost {
    host: Host,
    port: u16,
}

/// Each reads as the fix.
#[derive(Debug, thiserror::Error)]
pub enum InvalidHost {
    #[error("Write one host, with no scheme, path or wildcard: api.example.org or 127.0.0.1:7860.")]
    Form,
    #[error("Give an address its port, as in 127.0.0.1:7860.")]
    NoPort,
    #[error("Use a public address, or one of this computer or a private network.")]
    Reserved,
}

/// Where an address leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Internet,
    /// This computer, or a private network.
    Local,
    /// Link-local, multicast and the like, which no plugin may contact.
    Reserved,
}

impl Reach {
    pub fn of(address: IpAddr) -> Self {
        match address.to_canonical() {
            IpAddr::V4(address) => match address.octets() {
                _ if address.is_loopback() || address.is_private() => Self::Local,
                // Carriers and mesh VPNs.
                [100, 64..128, ..] => Self::Local,
                _ if address.is_link_local() || address.is_documentation() => Self::Reserved,
                [0 | 224.., ..] | [192, 0, 0, _] | [198, 18 | 19, ..] => Self::Reserved,
                _ => Self::Internet,
            },
            IpAddr::V6(address) => match address.segments() {
                _ if address.is_loopback() || address.is_unique_local() => Self::Local,
                // NAT64, by which a network without IPv4 reaches the address in the last 32 bits.
                [0x64, 0xff9b, 0, 0, 0, 0, ..] => {
                    Self::of(IpAddr::V4((address.to_bits() as u32).into()))
                }
                // Tunnels to IPv4, and documentation.
                [0x2001, 0..0x200 | 0xdb8, ..] | [0x2002, ..] => Self::Reserved,
                [0x2000..0x3fff, ..] => Self::Internet,
                _ => Self::Reserved,
            },
        }
    }
}

impl NetworkHost {
    /// Where a request for this URL would go.
    pub fn of(url: &Url) -> Option<Self> {
        Some(Self {
            host: url.host()?.to_owned(),
            port: url.port_or_known_default()?,
        })
    }

    /// A name always stands for the internet, and is refused if it resolves to anything else.
    pub fn reach(&self) -> Reach {
        match self.host {
            Host::Domain(_) => Reach::Internet,
            Host::Ipv4(address) => Reach::of(address.into()),
            Host::Ipv6(address) => Reach::of(address.into()),
        }
    }

    fn is_named(&self) -> bool {
        matches!(self.host, Host::Domain(_))
    }
}

impl FromStr for NetworkHost {
    type Err = InvalidHost;

    fn from_str(text: &str) -> Result<Self, InvalidHost> {
        let (host, port) = match text.rsplit_once(':').filter(|_| !text.ends_with(']')) {
            Some((host, port)) => (host, Some(port.parse().map_err(|_| InvalidHost::Form)?)),
            None => (text, None),
        };
        let host = Host::parse(host).map_err(|_| InvalidHost::Form)?;
        let is_label = |label: &str| {
            let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
            !label.is_empty() && label.chars().all(is_allowed)
        };
        if port == Some(0) || matches!(&host, Host::Domain(name) if !name.split('.').all(is_label))
        {
            return Err(InvalidHost::Form);
        }
        let parsed = Self {
            host,
            port: port.unwrap_or(HTTPS),
        };
        match parsed.reach() {
            Reach::Reserved => Err(InvalidHost::Reserved),
            _ if port.is_none() && !parsed.is_named() => Err(InvalidHost::NoPort),
            _ => Ok(parsed),
        }
    }
}

/// As a manifest spells it.
impl fmt::Display for NetworkHost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_named() && self.port == HTTPS {
            true => self.host.fmt(f),
            false => write!(f, "{}:{}", self.host, self.port),
        }
    }
}

impl TryFrom<String> for NetworkHost {
    type Error = InvalidHost;

    fn try_from(text: String) -> Result<Self, InvalidHost> {
        text.parse()
    }
}

impl From<NetworkHost> for String {
    fn from(host: NetworkHost) -> Self {
        host.to_string()
    }
}
