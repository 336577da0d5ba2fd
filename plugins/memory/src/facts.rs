//! Facts, and the player's marks on them.
//!
//! A fact's id is its position and the hash of its text. Marks are keyed by these and hold nothing,
//! so a retry, which carries them over, brings no text along and marks no other fact.

use std::ops::RangeInclusive;

use footlight_sdk::data::{self, Stored};
use footlight_sdk::{Error, Result, player, search, text};
use serde::{Deserialize, Serialize};

use crate::source::Source;
use crate::words;

pub const LONGEST: usize = 200;
/// Each is read and sent every turn.
const MOST_PINNED: usize = 10;
/// How many of the most similar facts a new one is compared with.
const LIKELY_DUPLICATES: u32 = 8;
const PAGE: u32 = 500;
const FACT: &str = "fact/";
const PIN: &str = "pin/";
const REMOVED: &str = "removed/";

#[derive(Serialize, Deserialize)]
pub struct Fact {
    pub text: String,
    /// Of the reply that it came from, or that the story had reached when the player wrote it.
    pub position: u32,
    pub time: Option<String>,
    pub source: Source,
}

impl Fact {
    /// Text as a fact has it: on one line, and not too long. There is none if it has no words.
    pub fn tidy(written: &str) -> Option<String> {
        let line = text::one_line(written);
        let line = text::clip(line.trim_start_matches("- "), LONGEST);
        line.contains(char::is_alphanumeric)
            .then(|| line.to_owned())
    }

    /// Ids sort in story order.
    pub fn id(&self) -> String {
        format!("{:010}-{:016x}", self.position, text::hash(&self.text))
    }

    pub fn get(id: &str) -> Result<Option<Self>> {
        data::get(&format!("{FACT}{id}"))
    }

    pub fn store(&self) -> Result<()> {
        data::set_searchable(&self.key(), self, &self.text)
    }

    /// Whether it is neither a near-duplicate of a known fact nor one that the player removed.
    /// Search does not see what is staged, so `staged` has the facts added in this call.
    pub fn is_new(&self, staged: &[Fact]) -> Result<bool> {
        let repeats = |known: &Fact| words::say_the_same(&known.text, &self.text);
        if staged.iter().any(repeats) || data::get::<()>(&self.removal_key())?.is_some() {
            return Ok(false);
        }
        for (known, _) in ranked(&query(&self.text, LIKELY_DUPLICATES))? {
            // This call may have dropped it.
            if repeats(&known) && Self::get(&known.id())?.is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn pin(&self) -> Result<()> {
        if pinned()?
            .iter()
            .filter(|fact| fact.id() != self.id())
            .count()
            >= MOST_PINNED
        {
            return Err(Error::Refused(format!(
                "Up to {MOST_PINNED} facts can be pinned. Unpin one first."
            )));
        }
        data::set(&format!("{PIN}{}", self.id()), &())
    }

    pub fn unpin(&self) -> Result<()> {
        data::remove(&format!("{PIN}{}", self.id()))
    }

    /// The mark keeps the model from recording the same words again.
    pub fn remove(&self) -> Result<()> {
        self.unpin()?;
        data::remove(&self.key())?;
        data::set(&self.removal_key(), &())
    }

    fn key(&self) -> String {
        format!("{FACT}{}", self.id())
    }

    fn removal_key(&self) -> String {
        format!("{REMOVED}{:016x}", text::hash(&self.text))
    }
}

/// The facts before the one with this id, newest first.
pub fn older(than: Option<&str>, limit: u32) -> Result<Vec<Fact>> {
    let key = than.map(|id| format!("{FACT}{id}"));
    parse(data::scan_back(FACT, key.as_deref(), limit)?)
}

/// The facts after the one with this id, oldest first.
pub fn newer(than: &str, limit: u32) -> Result<Vec<Fact>> {
    parse(data::scan(FACT, Some(&format!("{FACT}{than}")), limit)?)
}

pub fn ranked(query: &search::Query) -> Result<Vec<(Fact, search::Fit)>> {
    let found = search::rank_data(query)?;
    found
        .into_iter()
        .map(|(stored, fit)| Ok((stored.parse()?, fit)))
        .collect()
}

/// The facts that have every one of these words, newest first, as far as one search goes.
pub fn with_words(words: &str) -> Result<Vec<Fact>> {
    let found = ranked(&query(words, PAGE))?.into_iter();
    let whole = found.filter(|(_, fit)| fit.coverage > 0.999);
    let mut facts: Vec<Fact> = whole.map(|(fact, _)| fact).collect();
    facts.sort_by_cached_key(|fact| std::cmp::Reverse(fact.id()));
    Ok(facts)
}

/// With any whose facts have gone since the last update.
pub fn pinned_ids() -> Result<Vec<String>> {
    let marks = data::scan(PIN, None, PAGE)?;
    Ok(marks
        .iter()
        .map(|mark| mark.key[PIN.len()..].to_owned())
        .collect())
}

/// In story order.
pub fn pinned() -> Result<Vec<Fact>> {
    pinned_ids()?
        .iter()
        .filter_map(|id| Fact::get(id).transpose())
        .collect()
}

/// Drops the facts drawn from these positions: all of them, or those whose source has changed.
pub fn drop_drawn_from(positions: RangeInclusive<u32>, all: bool) -> Result<()> {
    for position in positions {
        for fact in parse(data::scan(&format!("{FACT}{position:010}"), None, PAGE)?)? {
            if fact.source.positions().is_some() && (all || !fact.source.stands()?) {
                data::remove(&fact.key())?;
            }
        }
    }
    Ok(())
}

/// Clears the pins of facts that an edit or a retry has taken away.
pub fn clear_loose_pins() -> Result<()> {
    let mut any = false;
    for id in pinned_ids()? {
        if Fact::get(&id)?.is_none() {
            data::remove(&format!("{PIN}{id}"))?;
            any = true;
        }
    }
    if any {
        player::notify(
            "A pinned fact has gone, because the turn that it came from was edited or retried.",
        );
    }
    Ok(())
}

fn query(text: &str, limit: u32) -> search::Query {
    search::Query {
        texts: vec![(text.to_owned(), 1.0)],
        ignore: Vec::new(),
        limit,
    }
}

fn parse(stored: Vec<Stored>) -> Result<Vec<Fact>> {
    stored.iter().map(Stored::parse).collect()
}
