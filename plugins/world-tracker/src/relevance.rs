//! What is no part of the present, but may matter this turn.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use footlight_sdk::{Result, data, text};
use serde::{Deserialize, Serialize};

use crate::briefing::Settings;
use crate::choice;
use crate::names::Text;
use crate::world::{Kind, Record, Spotter, World};

const KEY: &str = "lingering";
const MOST_NAMED: usize = 40;
const NAMED: u8 = 120;
const CHOSEN: u8 = 100;
/// The priority of what lingers fades from the first of these towards the second.
const LINGERING: (u32, u32) = (80, 60);

/// Records are given by their hashes.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Activations {
    /// What was current, named or chosen in the last turn.
    held: BTreeSet<u64>,
    /// The position at which each stopped being so.
    fading: BTreeMap<u64, u32>,
}

/// Each with its priority, the most pressing first. `texts` are the latest entries, oldest first.
pub fn relevant<'a>(
    world: &'a World,
    spotter: &Spotter,
    texts: &[Text],
    position: u32,
    settings: &Settings,
) -> Result<Vec<(Record<'a>, u8)>> {
    let (mut held, mut named, mut rest) = (BTreeSet::new(), Vec::new(), Vec::new());
    for (record, current) in world.records() {
        if current {
            held.insert(id(record));
        } else if let Some(index) = spotter.last_in(record, texts) {
            named.push((Reverse(index), record));
        } else {
            rest.push(record);
        }
    }
    named.sort_by_key(|(index, _)| *index);
    let named = named.into_iter().take(MOST_NAMED);
    let mut relevant: Vec<_> = named.map(|(_, record)| (record, NAMED)).collect();
    let chosen = choice::choose(&rest, settings.model_choice)?;
    relevant.extend(chosen.into_iter().map(|record| (record, CHOSEN)));
    held.extend(relevant.iter().map(|(record, _)| id(*record)));

    let before: Activations = data::get(KEY)?.unwrap_or_default();
    let (mut fading, mut lingering) = (BTreeMap::new(), Vec::new());
    for record in rest {
        let id = id(record);
        let since = match before.fading.get(&id) {
            _ if held.contains(&id) => continue,
            Some(since) => *since,
            None if before.held.contains(&id) => position,
            None => continue,
        };
        let (age, span) = (position.saturating_sub(since), span(record.kind()));
        if age < span {
            fading.insert(id, since);
            let (first, last) = LINGERING;
            lingering.push((record, (first - (first - last) * age / span) as u8));
        }
    }
    lingering.sort_by_key(|(_, priority)| Reverse(*priority));
    relevant.extend(lingering);

    let after = Activations { held, fading };
    if after != before {
        data::set(KEY, &after)?;
    }
    Ok(relevant)
}

/// For how many positions it lingers. A turn has two.
fn span(kind: Kind) -> u32 {
    match kind {
        Kind::Item => 2,
        Kind::Person | Kind::Place | Kind::Thread => 3,
    }
}

fn id(record: Record) -> u64 {
    text::hash(record.name()) ^ record.kind() as u64
}
