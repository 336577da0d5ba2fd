//! The built-in model.

use footlight_models::{Client, Profile};

use super::Models;
use crate::{Error, Result};

impl Models<'_> {
    /// The file that narrates when the player has chosen nothing. It is asked on every call.
    pub(super) fn usual_built_in(self) -> Option<String> {
        None
    }

    /// Starts the profile's model unless it is running. It is asked on every call.
    pub(super) async fn built_in_client(self, _profile: &Profile) -> Result<Client> {
        Err(Error::NotConnected)
    }

    pub(crate) async fn stop_built_in(self) {}
}

#[derive(Default)]
pub(crate) struct BuiltIn;
