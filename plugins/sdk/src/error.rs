//! Reading an error.

use crate::Error;

impl Error {
    /// Its words for the player.
    pub fn into_cause(self) -> String {
        match self {
            Self::Denied(cause)
            | Self::Refused(cause)
            | Self::Limit(cause)
            | Self::Model(cause)
            | Self::Network(cause)
            | Self::Failed(cause) => cause,
        }
    }
}
