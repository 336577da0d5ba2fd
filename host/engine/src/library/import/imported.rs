//! The account of what came of one file.

use std::fmt;

use footlight_content::StoryCounts;
use footlight_story::text::counted;
use footlight_story::{StoryId, VaultId};
use serde::Serialize;

/// It displays as one sentence, without the warnings.
#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    pub kind: ImportedKind,
    pub name: String,
    /// The story that it became, or that it joined.
    pub story: Option<StoryId>,
    /// What it became in the vault.
    pub item: Option<VaultId>,
    pub outcome: Outcome,
    pub warnings: Vec<String>,
}

/// The counts are of what the file holds, whatever was here before.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ImportedKind {
    Card {
        version: u8,
        greetings: usize,
        lore_entries: usize,
    },
    Lorebook {
        lore_entries: usize,
    },
    Persona,
    Scenario,
    Chat {
        messages: usize,
        alternatives: usize,
    },
    Story {
        #[serde(flatten)]
        counts: Option<StoryCounts>,
    },
    Preset,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    New,
    /// It became part of the story that was asked for.
    Joined,
    /// It had been imported before, and only what it has gained since was added.
    Grown,
    /// It had been imported before, and nothing was changed.
    Same,
}

impl Imported {
    pub(super) fn new(kind: ImportedKind, name: &str) -> Self {
        Self {
            kind,
            name: name.to_owned(),
            story: None,
            item: None,
            outcome: Outcome::New,
            warnings: Vec::new(),
        }
    }

    /// `known_as` is its name or title here. What reading it warned of was said the first time.
    pub(super) fn mark_same(&mut self, known_as: &str) {
        self.outcome = Outcome::Same;
        self.warnings = vec![format!(
            "It has already been imported, as {known_as:?}, so no duplicate was made."
        )];
    }

    /// Whether asking for it again would make a copy.
    pub fn can_be_copied(&self) -> bool {
        self.outcome == Outcome::Same && self.kind != ImportedKind::Preset
    }
}

impl ImportedKind {
    /// What one is called, and several.
    pub(super) fn nouns(self) -> (&'static str, &'static str) {
        match self {
            Self::Card { .. } => ("character", "characters"),
            Self::Lorebook { .. } => ("lorebook", "lorebooks"),
            Self::Persona => ("persona", "personas"),
            Self::Scenario => ("scenario", "scenarios"),
            Self::Chat { .. } => ("chat", "chats"),
            Self::Story { .. } => ("story", "stories"),
            Self::Preset => ("preset", "presets"),
        }
    }
}

/// Joins with commas, and a last "and".
pub(super) fn listed(parts: &[impl AsRef<str>]) -> String {
    let parts = Vec::from_iter(parts.iter().map(AsRef::as_ref));
    match parts.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => parts.concat(),
    }
}

impl fmt::Display for Imported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let some = |count: usize, one, several| (count > 0).then(|| counted(count, one, several));
        let subject = match self.kind {
            ImportedKind::Chat { .. } => format!("chat with {}", self.name),
            kind => format!("{} {}", kind.nouns().0, self.name),
        };
        let what = match self.kind {
            ImportedKind::Chat {
                messages,
                alternatives,
            } => {
                let messages = some(messages, "message", "messages");
                let alternatives = some(alternatives, "alternative", "alternatives");
                let parts = Vec::from_iter(messages.into_iter().chain(alternatives));
                format!("{} of the {subject}", listed(&parts))
            }
            ImportedKind::Lorebook { lore_entries } => {
                let entries = counted(lore_entries, "entry", "entries");
                format!("{entries} of the {subject}")
            }
            ImportedKind::Card {
                greetings,
                lore_entries,
                ..
            } if greetings + lore_entries > 0 => {
                let greetings = some(greetings, "greeting", "greetings");
                let lore = some(lore_entries, "lore entry", "lore entries");
                let parts = Vec::from_iter(greetings.into_iter().chain(lore));
                format!("the {subject}, with {},", listed(&parts))
            }
            _ => format!("the {subject}"),
        };
        let place = match (self.outcome, self.kind) {
            (Outcome::Same, _) => return write!(f, "The {subject} is already here."),
            (Outcome::Grown, _) => return write!(f, "Imported what is new in the {subject}."),
            (Outcome::Joined, _) if self.item.is_some() => " into the vault and the story",
            (Outcome::Joined, _) => " into the story",
            (_, ImportedKind::Chat { .. }) => " into a new story",
            (_, ImportedKind::Story { .. }) => "",
            (_, ImportedKind::Preset) => " as a model profile",
            _ => " into the vault",
        };
        write!(f, "Imported {what}{place}.")
    }
}
