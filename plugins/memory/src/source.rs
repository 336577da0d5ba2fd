//! The entries that something was drawn from, and whether they still read as they did.

use std::ops::RangeInclusive;

use footlight_sdk::story::{self, Page};
use footlight_sdk::text::hash;
use footlight_sdk::{Entry, Result};
use serde::{Deserialize, Serialize};

/// An action and its reply. The opening counts as part of the first.
pub struct Exchange {
    /// Never empty.
    pub entries: Vec<Entry>,
}

impl Exchange {
    /// The one that has this position, as it reads now, unless that entry is hidden.
    pub fn at(position: u32) -> Result<Option<Self>> {
        let near = read(position.saturating_sub(2)..=position + 2)?;
        let ends = |entry: &Entry| entry.position > 0 && entry.is_reply();
        let mut exchanges = near.split_inclusive(ends);
        let found = exchanges.find(|entries| entries.iter().any(|e| e.position == position));
        Ok(found.map(|entries| Self {
            entries: entries.to_vec(),
        }))
    }

    pub fn last(&self) -> &Entry {
        &self.entries[self.entries.len() - 1]
    }

    pub fn positions(&self) -> RangeInclusive<u32> {
        self.entries[0].position..=self.last().position
    }

    pub fn tokens(&self) -> u32 {
        self.entries.iter().map(|entry| entry.tokens).sum()
    }
}

/// In story order. What the player wrote has none.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Source(Vec<Wording>);

#[derive(Clone, Serialize, Deserialize)]
struct Wording {
    position: u32,
    bytes: usize,
    hash: u64,
}

impl Source {
    pub fn of<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Self {
        let wording = |entry: &Entry| {
            let text = entry.text();
            Wording {
                position: entry.position,
                bytes: text.len(),
                hash: hash(text),
            }
        };
        Self(entries.into_iter().map(wording).collect())
    }

    pub fn positions(&self) -> Option<RangeInclusive<u32>> {
        Some(self.0.first()?.position..=self.0.last()?.position)
    }

    /// Whether every entry still starts with what it said, as one that was continued does.
    pub fn stands(&self) -> Result<bool> {
        let entries = self.positions().map(read).transpose()?.unwrap_or_default();
        Ok(self.0.iter().all(|then| {
            let now = entries.iter().find(|entry| entry.position == then.position);
            let text = now.map(Entry::text).unwrap_or_default();
            text.get(..then.bytes).map(hash) == Some(then.hash)
        }))
    }
}

pub fn read(positions: RangeInclusive<u32>) -> Result<Vec<Entry>> {
    story::entries(Page {
        offset: *positions.start(),
        limit: positions.count() as u32,
    })
}
