//! Named sets of prompts that a player has edited.

use std::collections::BTreeMap;

use footlight_content::WorldInfo;

use crate::story::{Setup, Story};
use crate::template::{self, Template};
use crate::{Library, Result};

/// The templates that stand in for the defaults in a story, by `OWNER/NAME`. `notices` are shown
/// as the story opens, and when they change.
pub(crate) fn overrides(
    _library: &Library,
    world: &WorldInfo,
    _setup: &Setup,
    _notices: &mut Vec<String>,
) -> Result<BTreeMap<String, Template>> {
    Ok(template::parse_all(&world.prompts)?)
}

/// Handles `/prompts`, and returns what to tell the player.
pub(crate) async fn choose(_library: &Library, _story: &Story, _set: &str) -> Result<String> {
    Ok(String::new())
}
