//! Spending and servers in words, for the window and the terminal alike.

use std::fmt;

use url::{Position, Url};

use super::{Connection, Server, Spending, providers};

#[derive(Clone, Debug, PartialEq)]
pub struct SpendingWords {
    pub calls: String,
    pub tokens: String,
    /// Empty if nothing was, since a server that does not say counts as 0 too.
    pub cached: String,
    pub cost: String,
}

impl SpendingWords {
    pub fn of(spending: &Spending) -> Self {
        let (sent, received) = (grouped(spending.sent), grouped(spending.received));
        let estimated = match spending.estimated {
            0 => "",
            all if all == spending.calls => ", estimated",
            _ => ", partly estimated",
        };
        Self {
            calls: calls(spending.calls),
            tokens: format!("{sent} tokens in, {received} out{estimated}"),
            cached: match spending.cached {
                0 => String::new(),
                // Rounded down, so that 100% means all.
                cached => format!("{}% cached", cached * 100 / spending.sent.max(1)),
            },
            cost: match (spending.cost, spending.unpriced) {
                (cost, 0) => dollars(cost.unwrap_or_default()),
                (None, _) => "no price known".to_owned(),
                (Some(cost), rest) => {
                    format!("{} and {} with no price known", dollars(cost), calls(rest))
                }
            },
        }
    }
}

impl fmt::Display for SpendingWords {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [&*self.calls, &self.tokens, &self.cached, &self.cost];
        let parts = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty()));
        formatter.write_str(&parts.join(" · "))
    }
}

fn calls(count: i64) -> String {
    match count {
        1 => "1 call".to_owned(),
        _ => format!("{} calls", grouped(count)),
    }
}

/// To the cent, but finer below ten cents, where a turn's cost usually is.
pub fn dollars(amount: f64) -> String {
    match amount {
        0.0 | 0.1.. => format!("${amount:.2}"),
        ..0.0001 => "under $0.0001".to_owned(),
        _ => format!("${amount:.4}"),
    }
}

/// A count, with commas between its thousands.
pub fn grouped(count: i64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// Its provider's name, or else its host and port.
pub fn connection_name(connection: &Connection) -> String {
    let mut known = providers().iter();
    match known.find(|provider| connection.provider.as_ref() == Some(&provider.id)) {
        Some(provider) => provider.name.clone(),
        None => part_of(connection, Position::AfterPort).1,
    }
}

/// An address without the parts that could hold a secret.
pub fn server_in_words(server: &Server) -> String {
    match server {
        Server::BuiltIn => "the built-in server".to_owned(),
        Server::At(connection) => {
            let (scheme, rest) = part_of(connection, Position::AfterPath);
            scheme + rest.trim_end_matches('/')
        }
    }
}

/// An address's scheme, and its text from the host as far as `end`.
fn part_of(connection: &Connection, end: Position) -> (String, String) {
    match Url::parse(connection.shown_address().trim()) {
        Ok(url) if url.has_host() => (
            format!("{}://", url.scheme()),
            url[Position::BeforeHost..end].to_owned(),
        ),
        _ => (String::new(), "an address that is not valid".to_owned()),
    }
}
