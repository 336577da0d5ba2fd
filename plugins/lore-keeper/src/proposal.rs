//! A change that waits for the player. It is play state, as is the lore that it becomes.

use footlight_sdk::lore::{self, Addition, Change, KINDS, Kind, LoreEntry, Standing, Words};
use footlight_sdk::{Result, data, text};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::passage::{fold, identity, vocabulary};
use crate::rejections;

const PREFIX: &str = "waiting/";
const LONGEST_NAME: usize = 200;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Proposal {
    /// The player's name for it. It is never given to another on the same path.
    pub number: u32,
    /// The chapter that it came from.
    pub source: String,
    /// None for a new entry. The first is rewritten, and any others are merged into it.
    pub bases: Vec<Basis>,
    /// An entry that exists keeps its own title and kind.
    pub title: String,
    pub kind: String,
    /// Besides those that the entries have.
    pub keys: Vec<String>,
    pub content: String,
}

/// An entry as it was when the proposal was made.
#[derive(Clone, Serialize, Deserialize)]
pub struct Basis {
    pub id: String,
    print: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Outlook {
    Ready,
    /// An entry has been reworded since.
    Stale,
    /// It can no longer be applied at all, for this reason.
    Void(&'static str),
    /// Its entry has been made a secret again, so the player is not to see it.
    Secret,
}

impl Proposal {
    /// One that would change nothing.
    pub fn about(entry: &LoreEntry) -> Self {
        Self {
            bases: vec![Basis {
                id: entry.id.clone(),
                print: print(entry),
            }],
            title: name(entry).to_owned(),
            content: entry.content.clone(),
            ..Self::default()
        }
    }

    pub fn all() -> Result<Vec<Self>> {
        let stored = data::scan(PREFIX, None, 500)?;
        stored.iter().map(data::Stored::parse).collect()
    }

    pub fn keep(&self) -> Result<()> {
        data::set(&key(self.number), self)
    }

    pub fn forget(number: u32) -> Result<()> {
        data::remove(&key(number))
    }

    /// Those of its entries that still exist, as they are now.
    pub fn entries(&self) -> Result<Vec<LoreEntry>> {
        lore::get(&Vec::from_iter(self.bases.iter().map(|it| it.id.clone())))
    }

    pub fn outlook(&self, entries: &[LoreEntry]) -> Result<Outlook> {
        if entries.iter().any(LoreEntry::is_secret) {
            return Ok(Outlook::Secret);
        } else if entries.len() < self.bases.len() {
            return Ok(Outlook::Void("Its entry is no longer in the lore."));
        } else if entries.is_empty() && !lore::named(&self.title)?.is_empty() {
            return Ok(Outlook::Void("The lore now has an entry of that name."));
        } else if entries.iter().skip(1).any(LoreEntry::has_secrets) {
            return Ok(Outlook::Void("Its entries can no longer be merged."));
        }
        for entry in entries {
            if lore::get_standing(&entry.id)? == Standing::Shielded {
                return Ok(Outlook::Void("Its entry is now shielded."));
            }
        }
        let mut pairs = entries.iter().zip(&self.bases);
        Ok(
            match pairs.all(|(entry, basis)| print(entry) == basis.print) {
                true => Outlook::Ready,
                false => Outlook::Stale,
            },
        )
    }

    /// What the entry would be. It answers to everything that any of `entries` did.
    pub fn words(&self, entries: &[LoreEntry]) -> Words {
        let first = entries.first();
        let kind = KINDS.iter().find(|(name, _)| *name == self.kind);
        let mut words = Words {
            title: first.map_or(&self.title, |entry| &entry.title).clone(),
            kind: first.map_or(kind.map_or(Kind::Other, |it| it.1), |entry| entry.kind),
            keys: first.map_or(Vec::new(), |entry| entry.activation.keys.clone()),
            aliases: first.map_or(Vec::new(), |entry| entry.aliases.clone()),
            content: self.content.clone(),
        };
        let lacks = |words: &Words, name: &str| {
            let mut own = words.keys.iter().chain(&words.aliases);
            !name.is_empty() && !own.any(|own| fold(own) == fold(name))
        };
        let others = entries.get(1..).unwrap_or_default();
        let their_keys = others.iter().flat_map(|entry| &entry.activation.keys);
        for key in their_keys.chain(&self.keys) {
            if lacks(&words, key) {
                words.keys.push(key.clone());
            }
        }
        for entry in others {
            for alias in &entry.aliases {
                if lacks(&words, alias) {
                    words.aliases.push(alias.clone());
                }
            }
            // So that no later chapter brings the entry back under its old title.
            let is_title = |name: &String| identity(name) == identity(&entry.title);
            let has_title =
                is_title(&words.title) || words.keys.iter().chain(&words.aliases).any(is_title);
            if !entry.title.is_empty() && !has_title {
                words.aliases.push(entry.title.clone());
            }
        }
        words
    }

    pub fn apply(&self, entries: &[LoreEntry]) -> Result<()> {
        let words = self.words(entries);
        let Some((first, others)) = entries.split_first() else {
            lore::propose(&[Change::Add(Addition {
                words,
                constant: false,
                secret: false,
            })])?;
            // If the player removes or renames it, it is not to come back.
            return rejections::remember(self, &[]);
        };
        let mut batch = vec![Change::Reword((first.id.clone(), words))];
        batch.extend(others.iter().map(|it| Change::Withdraw(it.id.clone())));
        lore::propose(&batch)
    }

    /// Models sometimes answer with the news alone in place of the whole text, or give the number
    /// of another entry.
    pub fn cuts_most_of(&self, entries: &[LoreEntry]) -> bool {
        let new = vocabulary(&self.content);
        entries.iter().any(|entry| {
            let old = vocabulary(&entry.content);
            self.content.len() < entry.content.len() / 2
                || 3 * old.intersection(&new).count() < old.len()
        })
    }

    pub fn sort(&self) -> &'static str {
        match self.bases.len() {
            0 => "New",
            1 => "Update",
            _ => "Merge",
        }
    }
}

fn key(number: u32) -> String {
    format!("{PREFIX}{number:06}")
}

fn print(entry: &LoreEntry) -> u64 {
    let names = (&entry.title, &entry.activation.keys, &entry.aliases);
    text::hash(json!((names, &entry.content)).to_string())
}

/// An imported entry need not have a title.
pub fn name(entry: &LoreEntry) -> &str {
    let mut names = [&entry.title].into_iter().chain(names(entry));
    let name = names.find(|name| !name.trim().is_empty());
    text::clip(name.map_or("Untitled", String::as_str), LONGEST_NAME)
}

/// What calls it up.
pub fn names(entry: &LoreEntry) -> impl Iterator<Item = &String> {
    entry.activation.keys.iter().chain(&entry.aliases)
}
