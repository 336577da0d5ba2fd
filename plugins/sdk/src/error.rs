//! Making and reading an error.

use crate::Error;

impl Error {
    pub fn failed(cause: impl ToString) -> Self {
        Self::Failed(cause.to_string())
    }

    pub fn refused(why: impl Into<String>) -> Self {
        Self::Refused(why.into())
    }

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

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::failed(error)
    }
}
