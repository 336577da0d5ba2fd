//! Choosing the old facts that an action refers to.

use std::collections::BTreeSet;

use footlight_sdk::Result;
use footlight_sdk::search::Query;
use footlight_sdk::story::{self, Page};

use crate::facts::{self, Fact};
use crate::recall::Cue;
use crate::words;

/// The narrator has these fresh in mind.
const RECENT_TURNS: u32 = 3;
const LEAST_COVERAGE: f32 = 0.15;
/// Room among the candidates for those that turn out to be recent or pinned.
const SPARE: u32 = 24;
const MOST_CHARACTERS: u32 = 500;

/// The best first, without those that are pinned.
pub fn facts(cue: &Cue, history_start: u32, most: u32) -> Result<Vec<Fact>> {
    if most == 0 {
        return Ok(Vec::new());
    }
    let mut query = cue.query(most + SPARE);
    // The faint words of a long reply would outweigh an action, and no fact could cover enough.
    let strongest = query
        .texts
        .iter()
        .map(|(_, weight)| *weight)
        .fold(0.0, f32::max);
    query.texts.retain(|(_, weight)| *weight >= strongest);
    let mut found = facts::ranked(&query)?;
    if found.is_empty() {
        return Ok(Vec::new());
    }

    let (recent, pinned) = (
        first_recent_reply()?.max(history_start),
        facts::pinned_ids()?,
    );
    found.retain(|(fact, _)| fact.position < recent && !pinned.contains(&fact.id()));
    let (mut related, mut names) = (Vec::new(), None);
    for (fact, fit) in found {
        if related.len() == most as usize {
            break;
        }
        let is_related = fit.coverage >= LEAST_COVERAGE || {
            if names.is_none() {
                names = Some(names_of_those_mentioned(&query)?);
            }
            let terms = words::terms(&fact.text);
            names.iter().flatten().any(|name| name.is_subset(&terms))
        };
        if is_related && fact.source.stands()? {
            related.push(fact);
        }
    }
    Ok(related)
}

fn first_recent_reply() -> Result<u32> {
    let entries = story::last_entries(2 * RECENT_TURNS + 1)?;
    let replies = entries.iter().rev().filter(|entry| entry.is_reply());
    Ok(replies
        .take(RECENT_TURNS as usize)
        .last()
        .map_or(0, |reply| reply.position))
}

/// The terms of every name and alias of each character whom the query names and does not ignore.
fn names_of_those_mentioned(query: &Query) -> Result<Vec<BTreeSet<u64>>> {
    let said: BTreeSet<u64> = query
        .texts
        .iter()
        .flat_map(|(text, _)| words::terms(text))
        .collect();
    let mut mentioned = Vec::new();
    for character in story::characters(Page::first(MOST_CHARACTERS))? {
        let names = character.aliases.iter().chain([&character.name]);
        let terms = names.map(|name| words::terms(name));
        let names: Vec<_> = terms.filter(|name| !name.is_empty()).collect();
        if !query.ignore.contains(&character.name) && names.iter().any(|name| name.is_subset(&said))
        {
            mentioned.extend(names);
        }
    }
    Ok(mentioned)
}
