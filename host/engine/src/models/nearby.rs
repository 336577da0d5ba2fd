//! Looking for model servers on this computer, once the player has asked for that.

use futures::future::join_all;

use super::{Connection, ListedModel, ModelError, Models, connection_name, providers};
use crate::{Error, Result};

/// A server that answered.
#[derive(Debug)]
pub struct Nearby {
    pub name: String,
    pub connection: Connection,
    /// An error means that it wants a key.
    pub models: Result<Vec<ListedModel>>,
}

impl Models<'_> {
    /// Where to look: where the known programs listen, unless the environment names other places.
    pub fn local_servers(self) -> Vec<Connection> {
        let usual = providers().iter().filter(|it| it.local && !it.only_draws);
        let named = self.0.environment().local_servers.clone();
        named.unwrap_or_else(|| usual.map(|provider| provider.connection()).collect())
    }

    /// Those of these servers that answer as model servers do. It sends no key.
    pub async fn nearby(self, servers: &[Connection]) -> Vec<Nearby> {
        let lists = join_all(servers.iter().map(|server| self.list(server, Some("")))).await;
        let found = servers.iter().zip(lists).filter(|(_, models)| {
            matches!(
                models,
                Ok(_) | Err(Error::Model(ModelError::KeyMissing { .. }))
            )
        });
        Vec::from_iter(found.map(|(connection, models)| Nearby {
            name: connection_name(connection),
            connection: connection.clone(),
            models,
        }))
    }
}

/// Reads `FOOTLIGHT_LOCAL_SERVERS`: servers between commas.
pub(super) fn parse_servers(list: &str) -> Result<Vec<Connection>> {
    let parse = |item: &str| {
        let connection = parse_server(item);
        let checked = connection.check().map(|()| connection);
        checked.map_err(|error| Error::request(format!("FOOTLIGHT_LOCAL_SERVERS: {error}")))
    };
    list.split(',').map(str::trim).map(parse).collect()
}

/// An address, with any `PROVIDER=` before it.
pub(super) fn parse_server(text: &str) -> Connection {
    let known = providers().iter().find_map(|provider| {
        let address = text.strip_prefix(&provider.id)?.strip_prefix('=')?;
        Some(Connection {
            address: address.to_owned(),
            ..provider.connection()
        })
    });
    known.unwrap_or_else(|| Connection::at(text))
}
