//! The providers that Footlight knows, from `providers.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::{Connection, Format};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Provider {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub format: Format,
    pub address: String,
    /// A program on the player's own computer, which needs no key.
    #[serde(default)]
    pub local: bool,
    /// Where a player gets a key.
    pub keys_page: Option<String>,
}

impl Provider {
    pub fn connection(&self) -> Connection {
        Connection {
            provider: Some(self.id.clone()),
            format: self.format,
            address: self.address.clone(),
        }
    }
}

pub fn providers() -> &'static [Provider] {
    #[derive(Deserialize)]
    struct File {
        provider: Vec<Provider>,
    }
    static ALL: LazyLock<File> = LazyLock::new(|| {
        toml::from_str(include_str!("../providers.toml")).expect("providers.toml is valid")
    });
    &ALL.provider
}
