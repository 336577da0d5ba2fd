//! The candidates that are kept, and the reply that they belong to.

use std::hash::{Hash, Hasher};

use footlight_sdk::story::{self, Seat};
use footlight_sdk::text::StableHasher;
use footlight_sdk::{Entry, Error, Result, data};
use serde::{Deserialize, Serialize};

const KEY: &str = "batch";

#[derive(Clone, Serialize, Deserialize)]
pub struct Batch {
    position: u32,
    /// The reply's words while this batch holds. How the narrator and any text rules read a picked
    /// candidate is known only afterwards, so there are none until its follow-up.
    wording: Option<u64>,
    /// In the narrator's markup, the original first.
    pub candidates: Vec<String>,
    pub in_use: usize,
}

impl Batch {
    pub fn of(position: u32, original: String) -> Self {
        Self {
            position,
            wording: None,
            candidates: vec![original],
            in_use: 0,
        }
    }

    pub fn original(&self) -> &str {
        &self.candidates[0]
    }

    pub fn without_unused(&self) -> Self {
        let mut kept = Self::of(self.position, self.original().to_owned());
        if self.in_use > 0 {
            kept.candidates.push(self.candidates[self.in_use].clone());
            kept.in_use = 1;
        }
        kept
    }

    /// Stages it for the sibling that has this candidate's words.
    pub fn carry_to(self, in_use: usize) -> Result<()> {
        let carried = Self {
            wording: None,
            in_use,
            ..self
        };
        data::set(KEY, &carried)
    }

    pub fn is_just_picked(&self) -> bool {
        self.wording.is_none()
    }

    pub fn forget() -> Result<()> {
        data::remove(KEY)
    }
}

/// The reply that ends the story, with its batch unless that is stale.
pub struct Latest {
    pub entry: Entry,
    pub batch: Option<Batch>,
    wording: u64,
}

impl Latest {
    /// There is none for a spectator, who cannot pick, or for a reply that was imported.
    pub fn read() -> Result<Option<Self>> {
        let Some(entry) = story::last_entries(1)?.pop().filter(Entry::is_reply) else {
            return Ok(None);
        };
        if story::get_seating()?.seat == Seat::Spectator
            || entry.position < story::imported_length()?
        {
            return Ok(None);
        }
        // With the cues, since picking would bring back the ones that the player has edited.
        let wording = hash(format!("{:?}", entry.body));
        let batch = data::get::<Batch>(KEY)?.filter(|batch| {
            batch.position == entry.position && batch.wording.is_none_or(|kept| kept == wording)
        });
        Ok(Some(Self {
            entry,
            batch,
            wording,
        }))
    }

    /// The same, without the opening. A first reply that was played shows as much by its batch.
    pub fn on_offer() -> Result<Option<Self>> {
        Ok(Self::read()?.filter(|latest| latest.entry.position > 0 || latest.batch.is_some()))
    }

    pub fn needed() -> Result<Self> {
        let none = "Only a reply that the narrator wrote has other versions. Play a turn first.";
        Self::on_offer()?.ok_or_else(|| Error::refused(none))
    }

    pub fn keep(&self, batch: Batch) -> Result<()> {
        let wording = Some(self.wording);
        data::set(KEY, &Batch { wording, ..batch })
    }

    /// Names a request for new versions. It lapses if the story moves on or a batch lands first.
    pub fn request(&self) -> String {
        let candidates = self.batch.as_ref().map(|batch| &batch.candidates);
        hash((self.entry.position, self.wording, candidates)).to_string()
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = StableHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}
