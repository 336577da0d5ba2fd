//! Writing worlds and packs for their authors.

use crate::story::Story;
use crate::{Library, Result};

/// Handles `/save-pack`, and returns what to tell the player.
pub(crate) async fn save_pack(_library: &Library, _story: &Story, _name: &str) -> Result<String> {
    Ok(String::new())
}
