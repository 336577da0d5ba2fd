//! Identifiers.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::fold_name;

macro_rules! unique_id {
    ($(#[$doc:meta])* $name:ident, $generate:path) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub Uuid);

        impl $name {
            pub fn generate() -> Self {
                Self($generate())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.simple().fmt(f)
            }
        }

        impl From<Uuid> for $name {
            fn from(id: Uuid) -> Self {
                Self(id)
            }
        }

        impl FromStr for $name {
            type Err = uuid::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.parse().map(Self)
            }
        }
    };
}

unique_id!(
    /// Random throughout, so that a few leading characters name a story.
    StoryId,
    Uuid::new_v4
);
unique_id!(
    /// Unique across computers, and ordered by time.
    TurnId,
    Uuid::now_v7
);
unique_id!(
    /// Of something in the vault. Random throughout, as a story's is.
    VaultId,
    Uuid::new_v4
);

impl VaultId {
    /// For an item that must have the same id each time that it is made.
    pub fn from_hash(hash: [u8; 32]) -> Self {
        Self(Uuid::from_bytes(std::array::from_fn(|place| hash[place])))
    }
}

/// A plugin's folder name: lowercase letters, digits and hyphens.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct PluginId(String);

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not an id: use up to 64 letters, digits and hyphens, starting with a letter")]
pub struct InvalidId(String);

impl PluginId {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for PluginId {
    type Err = InvalidId;

    fn from_str(text: &str) -> Result<Self, InvalidId> {
        let id = text.trim().to_ascii_lowercase();
        let valid = id.len() <= 64
            && id.starts_with(|c: char| c.is_ascii_lowercase())
            && id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        valid
            .then_some(Self(id))
            .ok_or_else(|| InvalidId(text.to_owned()))
    }
}

impl TryFrom<String> for PluginId {
    type Error = InvalidId;

    fn try_from(text: String) -> Result<Self, InvalidId> {
        text.parse()
    }
}

impl fmt::Display for PluginId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Identifies a character, place, item or thread within one story.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RecordId(pub String);

impl RecordId {
    /// For what the player adds, whose name may change or repeat.
    pub fn generate() -> Self {
        Self(Uuid::now_v7().simple().to_string())
    }

    /// Derived from the name, so that a retry and a late job create the same record, not two.
    pub fn from_name(name: &str) -> Self {
        Self(fold_name(name).replace(' ', "-"))
    }
}

impl fmt::Display for RecordId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
