//! The secrets through which an entry was reached. To name it would tell what they are about.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Secret {
    /// A secret part of the setting, which is never revealed.
    Setting,
    /// A secret entry or an entry's hidden part, by the entry's id.
    Entry(String),
}

/// It holds revealed secrets too, since the player can hide them again.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Veil(BTreeSet<Secret>);

impl Veil {
    pub fn with(mut self, secrets: impl IntoIterator<Item = Secret>) -> Self {
        self.0.extend(secrets);
        self
    }

    pub fn secrets(&self) -> impl ExactSizeIterator<Item = &Secret> {
        self.0.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
