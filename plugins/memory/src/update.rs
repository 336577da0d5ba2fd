//! Bringing the blocks and the facts up to date with the turns that have been handed over.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use footlight_sdk::follow_up::{Turn, TurnKind};
use footlight_sdk::{Entry, Error, Result, prompt};

use crate::facts::{self, Fact};
use crate::layout::Layout;
use crate::notes::{Latest, Notes, Record};
use crate::question::{self, ROLE, Reading, Reason};
use crate::source::{self, Exchange, Source};
use crate::words;

/// An update of more entries than this cannot be gone back on, which bounds what is read again.
const MOST_REREAD: usize = 12;
const MOST_IN_A_CALL: usize = 8;
/// Each may be asked twice, and the host allows a job 16.
const MOST_CALLS: usize = 8;

pub fn run(turns: &[Turn]) -> Result<()> {
    let layout = Layout::load()?;
    layout.report_problem_once()?;
    let mut record = Record::load()?;
    // No call may come before the narrator's first. The opening is read with the first turn.
    let narrated = |turn: &Turn| matches!(turn.kind, TurnKind::Played | TurnKind::Continued);
    if record.updates == 0 && !turns.iter().any(narrated) {
        return Ok(());
    }

    let mut reasons = reasons(turns, record.end);
    let (start, before) = go_back(&mut record, &mut reasons);
    // An entry that has been taken away comes without words, and cannot be read again.
    let entries = turns.iter().flat_map(|turn| &turn.entries);
    for gone in entries.filter(|entry| entry.text().is_empty()) {
        record.notes.withdraw(gone);
        facts::drop_drawn_from(gone.position..=gone.position + 2, false)?;
    }
    let readings = readings(&reasons)?;
    for reading in &readings {
        forget(reading, &mut record.notes)?;
    }
    let mut added = Vec::new();
    for readings in calls(&readings, prompt::context_size(ROLE)? / 3) {
        let answer = question::ask(&layout, &record, readings).map_err(reassure)?;
        let entries: Vec<&Entry> = readings.iter().flat_map(|r| &r.exchange.entries).collect();
        record.notes.rewrite(answer.blocks, &entries);
        add_facts(answer.facts, readings, &mut added)?;
        record.updates += 1;
    }
    facts::clear_loose_pins()?;

    let read = readings
        .iter()
        .map(|reading| reading.exchange.last().position + 1);
    record.end = read.fold(record.end, u32::max);
    // Going back would also bring back what an edit of an older entry has taken out.
    let is_recent = |position: &u32| *position >= start;
    let can_go_back = reasons.keys().all(is_recent) && (start..record.end).len() <= MOST_REREAD;
    if can_go_back && start < record.end {
        let source = Source::of(&source::read(start..=record.end - 1)?);
        record.latest = Some(Latest { source, before });
    }
    record.save()
}

/// A notice of failure just after a reply reads as if the turn had been lost.
fn reassure(error: Error) -> Error {
    match error {
        Error::Model(cause) => Error::Model(format!(
            "{}. The turn is kept, and memory will catch up after the next one.",
            cause.trim_end().trim_end_matches('.')
        )),
        other => other,
    }
}

/// Why each position is to be read, given the position after the last that has been.
fn reasons(turns: &[Turn], end: u32) -> BTreeMap<u32, Reason> {
    let mut reasons = BTreeMap::new();
    for turn in turns.iter().filter(|turn| turn.kind != TurnKind::Opening) {
        for entry in &turn.entries {
            let reason = match turn.kind {
                _ if entry.position >= end => Reason::New,
                TurnKind::Continued => Reason::Continued,
                _ => Reason::Edited,
            };
            let known = reasons.entry(entry.position).or_insert(reason);
            *known = reason.max(*known);
        }
    }
    reasons
}

/// If an entry of the last update was edited, undoes that update and has its entries read again.
/// Returns where this update starts, with the notes as they were there.
fn go_back(record: &mut Record, reasons: &mut BTreeMap<u32, Reason>) -> (u32, Notes) {
    let touched =
        |positions: &RangeInclusive<u32>| reasons.range(positions.clone()).next().is_some();
    let latest = record.latest.take();
    let latest =
        latest.and_then(|latest| Some((latest.source.positions().filter(touched)?, latest.before)));
    let Some((positions, before)) = latest else {
        return (record.end, record.notes.clone());
    };
    if reasons
        .range(positions.clone())
        .any(|(_, reason)| *reason == Reason::Edited)
    {
        record.notes = before.clone();
        for position in positions.clone() {
            reasons.entry(position).or_insert(Reason::Reread);
        }
    }
    (*positions.start(), before)
}

fn readings(reasons: &BTreeMap<u32, Reason>) -> Result<Vec<Reading>> {
    let mut readings: Vec<Reading> = Vec::new();
    for (&position, &reason) in reasons {
        match readings.last_mut() {
            Some(last) if last.exchange.positions().contains(&position) => {
                last.reason = last.reason.max(reason);
            }
            _ => readings
                .extend(Exchange::at(position)?.map(|exchange| Reading { exchange, reason })),
        }
    }
    Ok(readings)
}

/// Takes out what was drawn from an earlier wording.
fn forget(reading: &Reading, notes: &mut Notes) -> Result<()> {
    let positions = reading.exchange.positions();
    match reading.reason {
        Reason::Edited => {
            reading
                .exchange
                .entries
                .iter()
                .for_each(|entry| notes.withdraw(entry));
            facts::drop_drawn_from(positions, true)
        }
        Reason::Continued => facts::drop_drawn_from(positions, false),
        Reason::New | Reason::Reread => Ok(()),
    }
}

/// One call covers them all, unless they are too many or too long to be read whole.
fn calls(readings: &[Reading], room: u32) -> Vec<&[Reading]> {
    let (mut calls, mut start, mut tokens) = (Vec::new(), 0, 0);
    for (index, reading) in readings.iter().enumerate() {
        tokens += reading.exchange.tokens();
        if index > start && (tokens > room || index - start == MOST_IN_A_CALL) {
            calls.push(&readings[start..index]);
            (start, tokens) = (index, reading.exchange.tokens());
        }
    }
    calls.extend((start < readings.len()).then(|| &readings[start..]));
    calls.split_off(calls.len().saturating_sub(MOST_CALLS))
}

/// Each fact goes to the turn whose words it shares, which small models cannot be trusted to name.
fn add_facts(written: Vec<String>, readings: &[Reading], added: &mut Vec<Fact>) -> Result<()> {
    let open = readings.iter().filter(|reading| reading.gives_facts());
    let with_terms = open.map(|Reading { exchange, .. }| {
        let terms = exchange
            .entries
            .iter()
            .flat_map(|entry| words::terms(&entry.text()));
        (exchange, terms.collect())
    });
    let exchanges: Vec<(&Exchange, BTreeSet<u64>)> = with_terms.collect();
    let most = added.len() + question::most_facts(readings);
    for text in written.iter().filter_map(|text| Fact::tidy(text)) {
        let terms = words::terms(&text);
        let best = exchanges
            .iter()
            .max_by_key(|(_, theirs)| terms.intersection(theirs).count());
        let Some((exchange, _)) = best.filter(|_| added.len() < most) else {
            break;
        };
        let fact = Fact {
            text,
            position: exchange.last().position,
            time: exchange.last().scene.time.clone(),
            source: Source::of(&exchange.entries),
        };
        if fact.is_new(added)? {
            fact.store()?;
            added.push(fact);
        }
    }
    Ok(())
}
