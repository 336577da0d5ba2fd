//! The first message each way.

use serde::{Deserialize, Serialize};

use crate::code::Secret;

/// Of all that travels. It changes whenever a message does, here or in what is built on this.
pub(crate) const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub(crate) struct Hello {
    pub version: u32,
    pub name: String,
    /// Where it listens when it shares.
    pub port: u16,
    /// Only when it is pairing.
    pub secret: Option<Secret>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Welcome {
    pub name: String,
}

/// All that a computer learns which is not let in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("That code is wrong, used or out of date. Check it, or have a new one shown.")]
    WrongCode,
    #[error("The other computer is no longer paired with this one. Pair them again.")]
    NotPaired,
    #[error("The two computers have versions of Footlight that cannot sync. Update both.")]
    Version,
}
