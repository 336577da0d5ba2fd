//! Bringing shared state up to date with the turns that have been handed over.
//!
//! When the text that the last update read has changed, that update is taken back and the text is
//! read again, so nothing is counted twice.

use std::collections::BTreeMap;

use footlight_sdk::follow_up::{Turn, TurnKind};
use footlight_sdk::{Result, data, stage, story};
use serde::{Deserialize, Serialize};

use crate::apply::{Application, count_visits};
use crate::journal::{Change, Journal};
use crate::reading::{Bearings, Reading, Settled};
use crate::secrets::Secrets;
use crate::slot::{ItemField, PlaceField, Slot};
use crate::{badges, question, steps};

const KEY: &str = "update";
/// An update is not taken back if more entries than this would have to be read.
const MOST_REREAD: u32 = 16;

/// What the last update read and did.
#[derive(Default, Serialize, Deserialize)]
struct Update {
    start: u32,
    end: u32,
    /// Whether a model has read it. The opening waits for the first turn.
    was_read: bool,
    changes: Vec<Change>,
    /// Of the items that others had settled within it.
    settled_at: BTreeMap<String, u32>,
    badges: Vec<String>,
    /// What the update before it left, and what it left itself.
    before: Trail,
    after: Trail,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Trail {
    /// Where the story was before the model moved it. A reply may have begun there since.
    pub found_at: Option<String>,
    pub left: Bearings,
}

pub fn run(turns: &[Turn]) -> Result<()> {
    let last: Update = data::get(KEY)?.unwrap_or_default();
    let positions = |turn: &Turn| Vec::from_iter(turn.entries.iter().map(|entry| entry.position));
    let handed: Vec<u32> = turns.iter().flat_map(positions).collect();
    let is_narrated = |turn: &Turn| matches!(turn.kind, TurnKind::Played | TurnKind::Continued);
    let (end, reads) = (
        story::length()?,
        last.was_read || turns.iter().any(is_narrated),
    );

    let was_read = |position: &u32| (last.start..last.end).contains(position);
    let goes_back = (handed.iter().any(was_read) || !last.was_read)
        && last.start < last.end
        && end.saturating_sub(last.start) <= MOST_REREAD;
    // What is continued only grows, so what it changed stands unless the model now says otherwise.
    let was_edited = turns
        .iter()
        .any(|turn| turn.kind != TurnKind::Continued && positions(turn).iter().any(was_read));
    let unedited = turns.iter().filter(|turn| turn.kind != TurnKind::Edited);
    let first_new = unedited
        .flat_map(positions)
        .filter(|p| *p >= last.end)
        .min();
    let Some(start) = goes_back.then_some(last.start).or(first_new) else {
        return Ok(());
    };

    let reading = Reading::new(start, end)?;
    let mut journal = Journal::new(start)?;
    let settled = reading.settled(&story::current_scene()?, &last.after.left);
    let mut update = match goes_back {
        true => last,
        false => Update {
            before: last.after,
            ..Update::default()
        },
    };
    let undone = take_back(&mut update, &mut journal, &settled)?;
    let found_at = journal.world.scene.place.clone();

    if reads && reading.passages.iter().any(|passage| passage.is_told) {
        let secrets = Secrets::within(&reading, &journal.world)?;
        let answer = question::ask(&reading, &journal.world, &secrets, &update.badges)?;
        let application = Application {
            journal: &mut journal,
            reading: &reading,
            secrets: &secrets,
            settled: &settled,
            settled_at: &update.settled_at,
        };
        application.apply(&answer)?;
    }
    if !was_edited {
        restore(&mut journal, &undone)?;
    }
    count_visits(&mut journal, &reading, &update.before)?;
    steps::settle(&journal.world)?;

    // What stays undone is still the tracker's, so that a further edit can bring it back.
    for change in &undone {
        if !journal.has_changed(&change.slot) {
            let after = change.before.clone();
            journal.changes.push(Change {
                after,
                ..change.clone()
            });
        }
    }
    let badges = badges::of(&journal.changes, &undone, &journal.world);
    stage::propose_with(&[], &badges)?;
    update
        .badges
        .extend(badges.into_iter().map(|badge| badge.text));
    let left = Bearings::from(&story::current_scene()?);
    let update = Update {
        start,
        end,
        was_read: reads,
        changes: journal.changes,
        after: Trail { found_at, left },
        ..update
    };
    data::set(KEY, &update)
}

/// Undoes the update's changes, and notes which items someone else has settled.
fn take_back(update: &mut Update, journal: &mut Journal, settled: &Settled) -> Result<Vec<Change>> {
    let recent = journal.world.items.iter().filter_map(|item| {
        let position = item
            .settled_at
            .filter(|at| *at >= journal.first_counted())?;
        Some((item.name.clone(), position))
    });
    let recent: Vec<(String, u32)> = recent.collect();

    let is_settled = |at: Option<u32>| at.is_some_and(|at| at + 1 >= update.end);
    let mut changes = std::mem::take(&mut update.changes);
    changes.retain(|change| match change.slot {
        Slot::Setting => !is_settled(settled.place),
        Slot::Present(_) => !is_settled(settled.present),
        _ => true,
    });
    let settles = |change: &Change, item: &str| matches!(&change.slot, Slot::Item(name, ItemField::Quantity | ItemField::Equipped) if name == item);
    let undone = journal.take_back(changes.clone())?;
    for (name, position) in recent {
        let count = |changes: &[Change]| changes.iter().filter(|c| settles(c, &name)).count();
        let was_own = count(&changes) > 0 && count(&changes) == count(&undone);
        if !was_own {
            update.settled_at.insert(name, position);
        }
    }
    Ok(undone)
}

/// Makes again the changes that the model has passed over this time. Visits are counted afresh.
fn restore(journal: &mut Journal, undone: &[Change]) -> Result<()> {
    for change in undone {
        let is_visit = matches!(change.slot, Slot::Place(_, PlaceField::Visits));
        if !is_visit && !journal.has_changed(&change.slot) {
            journal.set(change.slot.clone(), change.after.clone())?;
        }
    }
    Ok(())
}
