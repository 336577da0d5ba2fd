//! Offering the player words to send.

use crate::player;

/// Puts text in the composer as an action, even if it looks like a command.
pub fn offer(text: &str) {
    let text = text.trim();
    let escape = if text.starts_with('/') { "/" } else { "" };
    player::fill_composer(&format!("{escape}{text}"));
}
