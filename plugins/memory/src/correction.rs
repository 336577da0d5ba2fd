//! The player's edits of blocks.
//!
//! A retry carries corrections over, and the form that the player submits is mostly the model's
//! text about the reply that is retried. So a correction holds only the sentences that the player
//! wrote, and names the others by their hashes.

use std::collections::{BTreeMap, BTreeSet};

use footlight_sdk::text::hash;
use footlight_sdk::{Result, data};
use serde::{Deserialize, Serialize};

use crate::words;

const PREFIX: &str = "correction/";
const COUNT: &str = "corrections";
const PAGE: u32 = 500;

#[derive(Serialize, Deserialize)]
pub struct Correction {
    pub block: String,
    /// The hash of the text that was corrected.
    base: u64,
    pieces: Vec<Piece>,
    dropped: BTreeSet<u64>,
}

#[derive(Serialize, Deserialize)]
enum Piece {
    Kept { sentence: u64, space: String },
    Written(String),
}

impl Correction {
    pub fn between(block: String, old: &str, new: &str) -> Self {
        let ids = |text| -> BTreeSet<u64> { words::sentences(text).into_iter().map(id).collect() };
        let (before, after) = (ids(old), ids(new));
        let piece = |sentence: &str| match before.contains(&id(sentence)) {
            true => Piece::Kept {
                sentence: id(sentence),
                space: sentence[sentence.trim_end().len()..].to_owned(),
            },
            false => Piece::Written(sentence.to_owned()),
        };
        Self {
            block,
            base: hash(old),
            pieces: words::sentences(new).into_iter().map(piece).collect(),
            dropped: &before - &after,
        }
    }

    pub fn stage(&self) -> Result<()> {
        let number = data::get::<u32>(COUNT)?.unwrap_or(0) + 1;
        data::set(COUNT, &number)?;
        data::set(&format!("{PREFIX}{number:010}"), self)
    }

    /// Those made after the one with this key, oldest first, with their keys.
    pub fn after(key: Option<&str>) -> Result<Vec<(String, Self)>> {
        let stored = data::scan(PREFIX, key, PAGE)?;
        stored
            .into_iter()
            .map(|one| Ok((one.key.clone(), one.parse()?)))
            .collect()
    }

    pub fn written(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Written(sentence) => Some(sentence.as_str()),
            Piece::Kept { .. } => None,
        })
    }

    /// The text as the player left it. If a retry or a late update has changed what they corrected,
    /// it is that text less what they dropped, and then what they wrote.
    pub fn apply(&self, text: &str) -> String {
        let sentences = words::sentences(text);
        let by_id: BTreeMap<u64, &str> = sentences.iter().map(|s| (id(s), s.trim_end())).collect();
        let replaces_all = !self.dropped.is_empty() && self.written().count() == self.pieces.len();
        if hash(text) == self.base || replaces_all {
            let spell = |piece: &Piece| match piece {
                Piece::Kept { sentence, space } => {
                    [by_id.get(sentence).copied().unwrap_or_default(), space].concat()
                }
                Piece::Written(sentence) => sentence.clone(),
            };
            return self.pieces.iter().map(spell).collect();
        }
        let kept: String = sentences
            .into_iter()
            .filter(|s| !self.dropped.contains(&id(s)))
            .collect();
        let added: String = self
            .written()
            .filter(|s| !by_id.contains_key(&id(s)))
            .collect();
        format!("{} {added}", kept.trim_end()).trim().to_owned()
    }
}

fn id(sentence: &str) -> u64 {
    hash(sentence.trim_end())
}
