//! Where a computer can be reached.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::LinkError;

pub const USUAL_PORT: u16 = 27816;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Address {
    pub(crate) host: String,
    pub(crate) port: u16,
}

impl Address {
    /// Where others can reach a socket of this computer, the likeliest first.
    pub(crate) fn all_of(socket: SocketAddr) -> Vec<Self> {
        if !socket.ip().is_unspecified() {
            return vec![socket.into()];
        }
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let mut ips = Vec::from_iter(interfaces.iter().filter_map(|it| match it.ip() {
            IpAddr::V4(ip) if it.is_oper_up() && !ip.is_loopback() => Some(ip),
            _ => None,
        }));
        // Home routers hand out 192.168 and 10, while containers take 172.
        ips.sort_by_key(|ip| {
            (
                !ip.is_private(),
                ip.octets()[0] == 172,
                ip.octets()[0] != 192,
            )
        });
        if ips.is_empty() {
            ips.push(std::net::Ipv4Addr::LOCALHOST);
        }
        let address = |ip| SocketAddr::from((ip, socket.port())).into();
        ips.into_iter().map(address).collect()
    }

    /// `None` if it has a name rather than a number.
    pub fn socket(&self) -> Option<SocketAddr> {
        Some(SocketAddr::new(self.host.parse().ok()?, self.port))
    }
}

impl From<SocketAddr> for Address {
    fn from(socket: SocketAddr) -> Self {
        Self {
            host: socket.ip().to_canonical().to_string(),
            port: socket.port(),
        }
    }
}

impl FromStr for Address {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        let text = text.trim();
        let with_port = |ip| SocketAddr::new(ip, USUAL_PORT);
        if let Ok(socket) = text.parse().or_else(|_| text.parse().map(with_port)) {
            return Ok(Self::from(socket));
        }
        let (host, port) = match text.split_once(':') {
            Some((host, port)) => (host, port.parse().ok()),
            None => (text, Some(USUAL_PORT)),
        };
        // Digits alone are a mistyped number, which the system would read as some other address.
        let is_name = host.len() <= 253
            && host.contains(|c: char| c.is_ascii_alphabetic())
            && host
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-.".contains(c));
        match port {
            Some(port) if is_name => Ok(Self {
                host: host.to_ascii_lowercase(),
                port,
            }),
            _ => Err(LinkError::Address(text.chars().take(80).collect())),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.port, self.socket()) {
            (USUAL_PORT, _) => f.write_str(&self.host),
            (_, Some(socket)) => socket.fmt(f),
            (port, None) => write!(f, "{}:{port}", self.host),
        }
    }
}

impl TryFrom<String> for Address {
    type Error = LinkError;

    fn try_from(text: String) -> Result<Self, LinkError> {
        text.parse()
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        address.to_string()
    }
}
