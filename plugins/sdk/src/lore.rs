//! The story's lore.

pub use crate::bindings::footlight::plugin::lore::*;

/// Each kind with its name in a lorebook file. The first is that of an entry that names none.
pub const KINDS: [(&str, Kind); 7] = [
    ("other", Kind::Other),
    ("character", Kind::Character),
    ("place", Kind::Place),
    ("item", Kind::Item),
    ("faction", Kind::Faction),
    ("concept", Kind::Concept),
    ("event", Kind::Event),
];

impl LoreEntry {
    /// Whether the player may not even know that the entry exists.
    pub fn is_secret(&self) -> bool {
        self.secret && !self.revealed
    }

    /// Whether any of it is, or was, for the narrator only.
    pub fn has_secrets(&self) -> bool {
        self.secret || !self.hidden.is_empty()
    }
}
