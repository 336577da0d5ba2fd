//! What the blocks say, and taking back from them what an edit has removed from the story.

use std::collections::{BTreeMap, BTreeSet};

use footlight_sdk::{Entry, Result, data};
use serde::{Deserialize, Serialize};

use crate::correction::Correction;
use crate::source::Source;
use crate::words;

const KEY: &str = "notes";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Notes {
    /// By [`crate::layout::Topic::key`].
    texts: BTreeMap<String, String>,
    /// The words of the texts that rest on one entry alone, with its position.
    origins: BTreeMap<u64, u32>,
}

/// All that updates hand on to each other. Only a follow-up writes it.
#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    pub notes: Notes,
    /// The position after the last entry that has been read.
    pub end: u32,
    pub updates: u32,
    pub latest: Option<Latest>,
    /// The key of the last correction that is part of the notes.
    absorbed: Option<String>,
    /// The blocks that the player has corrected since the last update.
    #[serde(skip)]
    pub corrected: BTreeSet<String>,
}

/// What it takes to go back on the last update.
#[derive(Serialize, Deserialize)]
pub struct Latest {
    pub source: Source,
    pub before: Notes,
}

impl Record {
    /// With the player's corrections applied.
    pub fn load() -> Result<Self> {
        let mut record: Self = data::get(KEY)?.unwrap_or_default();
        for (key, correction) in Correction::after(record.absorbed.as_deref())? {
            record.notes.correct(&correction);
            if let Some(latest) = &mut record.latest {
                latest.before.correct(&correction);
            }
            record.absorbed = Some(key);
            record.corrected.insert(correction.block);
        }
        Ok(record)
    }

    pub fn save(&self) -> Result<()> {
        data::set(KEY, self)
    }
}

impl Notes {
    /// The notes to show. An edit of the latest turn counts at once, before its update has run.
    pub fn current() -> Result<Self> {
        let record = Record::load()?;
        Ok(match record.latest {
            Some(latest) if !latest.source.stands()? => latest.before,
            _ => record.notes,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.texts.is_empty()
    }

    pub fn text(&self, block: &str) -> &str {
        self.texts.get(block).map_or("", String::as_str)
    }

    /// Takes what the model made of these entries.
    pub fn rewrite(&mut self, texts: Vec<(String, String)>, entries: &[&Entry]) {
        let before = self.terms();
        self.texts.extend(texts);
        let read = |entry: &&Entry| (entry.position, words::terms(&entry.text()));
        let entries: Vec<_> = entries.iter().map(read).collect();
        let origin = |term: u64| {
            let mentions = entries.iter().filter(|(_, terms)| terms.contains(&term));
            let mut support: BTreeSet<u32> = mentions.map(|(position, _)| *position).collect();
            if before.contains(&term) {
                support.insert(*self.origins.get(&term)?);
            }
            let only = support.pop_first().filter(|_| support.is_empty())?;
            Some((term, only))
        };
        self.origins = self.terms().into_iter().filter_map(origin).collect();
    }

    /// Strikes out each sentence with a word that came from this entry and is no longer in it.
    pub fn withdraw(&mut self, edited: &Entry) {
        let remaining = words::terms(&edited.text());
        let is_gone = |term: &u64| {
            self.origins.get(term) == Some(&edited.position) && !remaining.contains(term)
        };
        for text in self.texts.values_mut() {
            let mut sentences = words::sentences(text);
            sentences.retain(|sentence| !words::terms(sentence).iter().any(is_gone));
            *text = sentences.concat().trim_end().to_owned();
        }
    }

    fn correct(&mut self, correction: &Correction) {
        let text = self.texts.entry(correction.block.clone()).or_default();
        *text = correction.apply(text);
        // What the player wrote rests on no entry.
        for term in correction.written().flat_map(words::terms) {
            self.origins.remove(&term);
        }
    }

    fn terms(&self) -> BTreeSet<u64> {
        self.texts
            .values()
            .flat_map(|text| words::terms(text))
            .collect()
    }
}
