//! Which badges the player has not yet been shown.

use footlight_engine::Snapshot;
use footlight_engine::domain::{Badge, Entry};
use serde::Serialize;

#[derive(Serialize)]
pub struct Fresh {
    pub position: u32,
    pub badges: Vec<Badge>,
}

impl Fresh {
    /// Says which entry they belong to, unless it is the last.
    pub fn lead_in(&self, story: &Snapshot) -> String {
        match story.entries.last() {
            Some(last) if last.position == self.position => String::new(),
            _ => format!("Entry {}: ", self.position),
        }
    }

    pub fn text(&self) -> String {
        let parts = crate::output::badges(&self.badges).into_iter();
        parts.map(|(_, text)| text).collect()
    }
}

/// Those that the entries have gained. Another reply in an earlier one's place has only fresh ones.
pub fn fresh(before: &[Entry], after: &[Entry]) -> Vec<Fresh> {
    // An undo brings older entries into view, whose badges are no news.
    let oldest = before.first().map_or(0, |entry| entry.position);
    let gained = |entry: &Entry| {
        let mut badges = entry.badges.clone();
        let earlier = before.iter().find(|earlier| is_same(earlier, entry));
        for seen in earlier.iter().flat_map(|earlier| &earlier.badges) {
            if let Some(index) = badges.iter().position(|badge| badge == seen) {
                badges.remove(index);
            }
        }
        let position = entry.position;
        (position >= oldest && !badges.is_empty()).then_some(Fresh { position, badges })
    };
    after.iter().filter_map(gained).collect()
}

/// Whether they differ only in their badges, or in how they are rewritten for the screen.
pub fn is_same(one: &Entry, other: &Entry) -> bool {
    one.position == other.position && one.source() == other.source()
}
