//! What the player has turned down, so that it is not proposed again in other words.

use std::collections::BTreeSet;

use footlight_sdk::lore::LoreEntry;
use footlight_sdk::text::hash;
use footlight_sdk::{Result, data};

use crate::passage::{identity, vocabulary};
use crate::proposal::Proposal;

const TITLES: &str = "rejected/title/";
/// For each entry.
const UPDATES_KEPT: usize = 20;

/// For each rejected update of one entry, the words that it changed.
type Updates = Vec<BTreeSet<String>>;

pub fn remember(proposal: &Proposal, entries: &[LoreEntry]) -> Result<()> {
    match entries {
        [] => data::set(&title_key(&proposal.title), &proposal.title),
        [entry] => {
            let mut updates: Updates = data::get(&key(entries))?.unwrap_or_default();
            updates.insert(0, changed_words(proposal, entry));
            updates.truncate(UPDATES_KEPT);
            data::set(&key(entries), &updates)
        }
        _ => data::set(&key(entries), &true),
    }
}

pub fn has(proposal: &Proposal, entries: &[LoreEntry]) -> Result<bool> {
    match entries {
        [] => {
            for name in [&proposal.title].into_iter().chain(&proposal.keys) {
                if data::get::<String>(&title_key(name))?.is_some() {
                    return Ok(true);
                }
            }
            Ok(false)
        }
        [entry] => {
            let updates: Updates = data::get(&key(entries))?.unwrap_or_default();
            let changed = changed_words(proposal, entry);
            let repeats =
                |old: &BTreeSet<String>| 3 * changed.intersection(old).count() >= 2 * changed.len();
            Ok(updates.iter().any(repeats))
        }
        _ => Ok(data::get::<bool>(&key(entries))?.is_some()),
    }
}

/// Of new entries that were rejected or added.
pub fn titles() -> Result<Vec<String>> {
    let stored = data::scan(TITLES, None, 500)?;
    stored.iter().map(data::Stored::parse).collect()
}

fn title_key(title: &str) -> String {
    format!("{TITLES}{:x}", hash(identity(title)))
}

fn key(entries: &[LoreEntry]) -> String {
    let ids = BTreeSet::from_iter(entries.iter().map(|entry| entry.id.as_str()));
    format!("rejected/of/{:x}", hash(Vec::from_iter(ids).join("\n")))
}

/// Short words come and go with the phrasing, so they count only if nothing else changed.
fn changed_words(proposal: &Proposal, entry: &LoreEntry) -> BTreeSet<String> {
    let mut changed = &vocabulary(&entry.content) ^ &vocabulary(&proposal.content);
    changed.extend(vocabulary(&proposal.keys.join(" ")));
    let is_telling = |word: &String| word.len() > 3 || word.contains(char::is_numeric);
    if changed.iter().any(is_telling) {
        changed.retain(is_telling);
    }
    changed
}
