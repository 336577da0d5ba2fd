//! What play has laid over one lore entry, and when the author's own words prevail over it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{Key, LoreEntry, LoreKind, RecordId, Space, State, Table, Write};

const FIELD: &str = "layer";
const ADDED: &str = "played:";

/// The part of an entry that play can change. Its rules and its secrets stay its author's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoreWords {
    pub title: String,
    pub kind: LoreKind,
    pub keys: Vec<String>,
    pub aliases: Vec<String>,
    pub content: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoreLayer {
    /// The fingerprint of the authored entry that it was made for, unless play added the entry.
    pub over: Option<String>,
    /// `None` withdraws the entry.
    pub words: Option<LoreWords>,
    /// An added entry's rules. Of another entry they are only a note.
    pub constant: bool,
    pub secret: bool,
}

/// The entries that play added and the player then removed, which no path has any more.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RemovedLore(pub BTreeSet<RecordId>);

impl LoreEntry {
    /// The id that play gives a new entry, so that a retry and a late job add one entry, not two.
    pub fn added_id(title: &str) -> RecordId {
        RecordId(format!("{ADDED}{}", RecordId::from_name(title)))
    }

    pub fn was_added(id: &RecordId) -> bool {
        id.0.starts_with(ADDED)
    }

    pub fn words(&self) -> LoreWords {
        LoreWords {
            title: self.title.clone(),
            kind: self.kind,
            keys: self.activation.keys.clone(),
            aliases: self.aliases.clone(),
            content: self.content.clone(),
        }
    }

    pub fn with_words(mut self, words: LoreWords) -> Self {
        (self.title, self.kind, self.content) = (words.title, words.kind, words.content);
        (self.activation.keys, self.aliases) = (words.keys, words.aliases);
        self
    }

    /// Changes whenever the player, a world or the vault rewords it.
    pub fn fingerprint(&self) -> String {
        let words = json!((self.revision, self.words())).to_string();
        blake3::hash(words.as_bytes()).to_hex()[..16].to_owned()
    }
}

impl LoreLayer {
    /// Whether it still counts, given what is now authored under its id.
    pub(super) fn holds(
        &self,
        id: &RecordId,
        authored: Option<&LoreEntry>,
        removed: &RemovedLore,
    ) -> bool {
        match (authored, &self.over) {
            (Some(entry), Some(over)) => !entry.shielded && entry.fingerprint() == *over,
            (None, None) => !removed.0.contains(id),
            _ => false,
        }
    }

    /// The entry as it reads under this layer, unless it is withdrawn.
    pub(super) fn applied(self, id: RecordId, authored: Option<&LoreEntry>) -> Option<LoreEntry> {
        let entry = authored.cloned().unwrap_or_else(|| {
            let mut entry = LoreEntry {
                id,
                secret: self.secret,
                ..LoreEntry::default()
            };
            (entry.activation.constant, entry.activation.plurals) = (self.constant, true);
            entry
        });
        Some(entry.with_words(self.words?))
    }

    pub(super) fn all(state: &State) -> impl Iterator<Item = (RecordId, Self)> {
        state.table(Table::LoreLayer).filter_map(|(id, fields)| {
            let layer = Self::deserialize(fields.get(FIELD)?).ok()?;
            Some((RecordId(id.clone()), layer))
        })
    }

    pub fn write(id: &RecordId, layer: Option<&Self>) -> Write {
        Write {
            key: Key::shared(Table::LoreLayer, &id.0, FIELD),
            value: json!(layer),
        }
    }
}

impl Write {
    /// Whether it lays something over an entry that is never in a prompt's prefix.
    pub fn is_keyed_lore(&self) -> bool {
        self.key.space == Space::Shared(Table::LoreLayer) && self.value["constant"] == false
    }
}

/// Authored entries as they read in a state, and then those that play added.
pub fn lore_as_played(
    authored: Vec<LoreEntry>,
    removed: &RemovedLore,
    state: &State,
) -> Vec<LoreEntry> {
    let mut layers = BTreeMap::from_iter(LoreLayer::all(state));
    let read = |entry: LoreEntry| match layers.remove_entry(&entry.id) {
        Some((id, layer)) if layer.holds(&id, Some(&entry), removed) => {
            layer.applied(id, Some(&entry))
        }
        _ => Some(entry),
    };
    let mut entries = Vec::from_iter(authored.into_iter().filter_map(read));
    layers.retain(|id, layer| layer.holds(id, None, removed));
    let added = layers.into_iter();
    entries.extend(added.filter_map(|(id, layer)| layer.applied(id, None)));
    entries
}
