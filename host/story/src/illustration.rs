//! Illustrations: pictures that belong to an entry.

use serde::{Deserialize, Serialize};

use crate::Badge;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Illustration {
    /// A picture's id.
    pub picture: String,
    /// What it shows, in the words that it was drawn from.
    pub prompt: String,
    /// Words of the entry that it goes with. If they are not there, it goes at the end.
    pub anchor: String,
}

impl Illustration {
    /// What an entry's nth illustration is stored under. These sort as badges do.
    pub fn key(position: u32, index: u32) -> String {
        format!("{}/{index:04}", Badge::prefix(position))
    }
}
