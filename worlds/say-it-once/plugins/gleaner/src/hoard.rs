//! The words that are still warm, those that have been taken, and the by-words made for them.

use std::collections::BTreeMap;

use footlight_sdk::{Error, Result, data};
use serde::{Deserialize, Serialize};

use crate::speech;

const HEARD: &str = "heard";
/// Apart from what turns write, because a retry copies what the player has staged.
const COINED: &str = "coined";
/// It stops taking words when it holds this many, having a whole voice.
pub const WHOLE_VOICE: usize = 24;
/// Keeps the data small, however long a speech is.
const MOST_WARM: usize = 400;
const TURNS_TO_COIN: u32 = 3;

/// What turns have done.
#[derive(Default, Deserialize, Serialize)]
struct Heard {
    turn: u32,
    /// Words said once, each with its turn.
    warm: BTreeMap<String, u32>,
    /// Oldest first.
    taken: Vec<String>,
}

#[derive(Deserialize, Serialize)]
pub struct Coinage {
    pub word: String,
    pub by_word: String,
    turn: u32,
}

/// What came of one turn's speech.
#[derive(Default)]
pub struct Gleaning {
    pub taken: Vec<String>,
    /// Words that were taken before, and so did not come out.
    pub missing: Vec<String>,
}

pub struct Hoard {
    heard: Heard,
    coined: Vec<Coinage>,
}

impl Hoard {
    pub fn load() -> Result<Self> {
        Ok(Self {
            heard: data::get(HEARD)?.unwrap_or_default(),
            coined: data::get(COINED)?.unwrap_or_default(),
        })
    }

    /// The taken words that no by-word has made stale.
    pub fn held(&self) -> Vec<&str> {
        let taken = self.heard.taken.iter().map(String::as_str);
        taken.filter(|word| !self.is_coined(word)).collect()
    }

    pub fn warm(&self) -> Vec<&str> {
        self.heard.warm.keys().map(String::as_str).collect()
    }

    /// The latest by-words.
    pub fn by_words(&self) -> &[Coinage] {
        &self.coined[self.coined.len().saturating_sub(WHOLE_VOICE)..]
    }

    /// Passes a turn in which these words are said.
    pub fn listen(&mut self, spoken: Vec<String>, warm_turns: u32) -> Result<Gleaning> {
        let room = WHOLE_VOICE.saturating_sub(self.held().len());
        let Heard { turn, warm, taken } = &mut self.heard;
        *turn += 1;
        let mut now = Gleaning::default();
        for word in spoken {
            if taken.contains(&word) {
                let is_known = now.taken.contains(&word) || now.missing.contains(&word);
                if !is_known && now.missing.len() < WHOLE_VOICE {
                    now.missing.push(word);
                }
            } else if now.taken.len() < room && warm.remove(&word).is_some() {
                taken.push(word.clone());
                now.taken.push(word);
            } else if warm.len() < MOST_WARM {
                warm.insert(word, *turn);
            }
        }
        warm.retain(|_, said| *turn - *said < warm_turns);
        data::set(HEARD, &self.heard)?;
        Ok(now)
    }

    /// Makes a taken word stale. It still cannot be said.
    pub fn coin(&mut self, word: &str, by_word: &str) -> Result<()> {
        let refuse = |cause: String| Err(Error::Refused(cause));
        let word = word.to_lowercase();
        if !self.held().contains(&word.as_str()) {
            return refuse(format!(
                "The Gleaner does not hold “{word}”. The Voice tab lists what it does."
            ));
        }
        let mut words = speech::words(by_word);
        let (Some(by_word), None) = (words.next(), words.next()) else {
            return refuse("A by-word is one word of four letters or more, like keep-out.".into());
        };
        let is_used = self.coined.iter().any(|old| old.by_word == by_word);
        if is_used || self.heard.taken.contains(&by_word) {
            return refuse(format!("“{by_word}” has been used. Make a new one."));
        }
        let turn = self.heard.turn;
        let ready = self
            .coined
            .last()
            .map_or(0, |last| last.turn + TURNS_TO_COIN);
        if turn < ready {
            return refuse(format!(
                "The last by-word has yet to take hold. Turns to wait: {}.",
                ready - turn
            ));
        }
        self.coined.push(Coinage {
            word,
            by_word,
            turn,
        });
        data::set(COINED, &self.coined)
    }

    fn is_coined(&self, word: &str) -> bool {
        self.coined.iter().any(|coinage| coinage.word == word)
    }
}
