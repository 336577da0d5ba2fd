//! Badges: a few words under a reply, on what it changed or decided.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Badge {
    pub text: String,
    pub tone: BadgeTone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BadgeTone {
    Plain,
    Gain,
    Loss,
}

impl Badge {
    /// What the keys of an entry's badges start with. These sort in story order.
    pub fn prefix(position: u32) -> String {
        format!("{position:010}")
    }

    /// A key that sorts after those of the entry's earlier badges.
    pub fn new_key(position: u32) -> String {
        format!("{}/{}", Self::prefix(position), Uuid::now_v7().simple())
    }
}
