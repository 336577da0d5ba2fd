//! Which secrets these turns may have let out, and keeping the rest out of shared state.

use std::collections::BTreeSet;

use footlight_sdk::lore::{self, Filter, LoreEntry, Matching};
use footlight_sdk::macros::preview_lore;
use footlight_sdk::story::Page;
use footlight_sdk::{Result, text};

use crate::names::{self, Named};
use crate::reading::{Passage, Reading};
use crate::world::World;

const MOST_SHOWN: usize = 4;
const LONGEST_SHOWN: usize = 600;
/// Lore of up to this size is searched by its words. Beyond it, a secret needs a key or `constant`.
const PAGE: Page = Page::first(500);
/// However long a secret is, so many of its words in the prose may bear it out.
const ENOUGH_WORDS: usize = 5;

pub struct Secrets {
    /// Only those that the prose could bear out, since no other would be revealed.
    pub shown: Vec<Secret>,
    guards: Vec<Guard>,
}

pub struct Secret {
    pub id: String,
    pub text: String,
}

/// The words of a secret that the story has not used, and how many of them give it away.
struct Guard {
    unspoken: BTreeSet<String>,
    telling: usize,
}

impl Secrets {
    pub fn within(reading: &Reading, world: &World) -> Result<Self> {
        let stems_of = |told_only: bool| -> BTreeSet<String> {
            // The author wrote the opening knowing the secrets, so it tells none of them.
            let counts = |p: &&Passage| !told_only || (p.is_told && p.turn > 0);
            let passages = reading.passages.iter().filter(counts);
            passages.flat_map(|p| names::stems(&p.quote.text)).collect()
        };
        let (told, spoken) = (stems_of(true), stems_of(false));
        let people = world.people.iter().map(Named::name);
        let known = people.chain(world.places.iter().map(Named::name));
        let known: BTreeSet<String> = known.flat_map(names::stems).collect();
        let guard = |words: &BTreeSet<String>, telling: usize| {
            let unspoken = words - &spoken;
            let telling = telling.min(unspoken.len()).max(1);
            Guard { unspoken, telling }
        };

        let (mut shown, mut guards) = (Vec::new(), Vec::new());
        for (entry, is_keyed) in candidates(reading)? {
            let (secret, public) = parts(&entry);
            let words = &(&names::stems(&secret) - &known) - &names::stems(&public);
            let needed = words.len().div_ceil(3).clamp(2, ENOUGH_WORDS);
            let needed = needed.min(words.len()).max(1);
            if words.intersection(&told).count() >= needed && shown.len() < MOST_SHOWN {
                guards.push(guard(&words, 1));
                let text = text::clip(&secret, LONGEST_SHOWN).to_owned();
                shown.push(Secret { id: entry.id, text });
            } else if is_keyed {
                guards.push(guard(&words, 2));
            }
        }
        // The model is never shown these, but may guess from a hint.
        let sheets = world.people.iter().filter(|c| !c.secret.is_empty());
        guards.extend(sheets.map(|c| guard(&(&names::stems(&c.secret) - &known), 2)));
        Ok(Self { shown, guards })
    }

    pub fn is_given_away_by(&self, text: &str) -> bool {
        let words = names::stems(text);
        let gives_away =
            |guard: &Guard| guard.unspoken.intersection(&words).count() >= guard.telling;
        self.guards.iter().any(gives_away)
    }
}

/// Entries with a secret that is still kept, and whether the turns have one of their keys.
fn candidates(reading: &Reading) -> Result<Vec<(LoreEntry, bool)>> {
    let size = lore::get_overview()?.entries;
    if size == 0 {
        return Ok(Vec::new());
    }
    let texts = Vec::from_iter(reading.passages.iter().map(|p| p.quote.text.clone()));
    let matching = Matching {
        case_sensitive: false,
        whole_words: true,
    };
    let everything = Filter {
        text: String::new(),
        public_only: false,
    };
    let others = match size <= PAGE.limit {
        true => lore::browse(&everything, PAGE)?.0,
        false => lore::constants(PAGE)?,
    };
    let keyed = lore::scan(&texts, matching)?.into_iter();
    let all = keyed.map(|found| (found.entry, true));
    let mut all: Vec<_> = all
        .chain(others.into_iter().map(|entry| (entry, false)))
        .collect();
    let mut seen = BTreeSet::new();
    all.retain(|(entry, _)| {
        let has_secret = entry.secret || !entry.hidden.trim().is_empty();
        has_secret && !entry.revealed && entry.activation.enabled && seen.insert(entry.id.clone())
    });
    let shown = |(entry, is_keyed): (LoreEntry, bool)| Ok((preview_lore(&entry)?, is_keyed));
    all.into_iter().map(shown).collect()
}

/// What is secret in an entry, and the words that show nothing by being in the prose.
fn parts(entry: &LoreEntry) -> (String, String) {
    let keys = [entry.activation.keys.join(" "), entry.aliases.join(" ")].join(" ");
    match entry.secret {
        true => (format!("{} {}", entry.content, entry.hidden), keys),
        false => (
            entry.hidden.clone(),
            format!("{keys} {} {}", entry.title, entry.content),
        ),
    }
}
