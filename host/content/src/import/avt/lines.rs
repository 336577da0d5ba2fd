//! Sorting the file's mixed lists into the main line and its branches.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::document::{Document, Row};
use super::exact::{self, ExactState};
use super::message::Message;
use super::{id, is_on};
use crate::import::{Warnings, loose};
use crate::wording::quote;

/// What the main line is called once there are others.
pub(crate) const MAIN: &str = "Main";
const UNNAMED: &str = "Branch";

#[derive(Default)]
pub(super) struct Line {
    /// The branch's. The main line has none.
    pub id: Option<String>,
    pub name: Option<String>,
    /// The branch's record, or the story's.
    pub source: Value,
    /// The message that it goes on from. Messages are known by their index in [`Lines`].
    pub fork: Option<usize>,
    /// Its own, in order.
    pub messages: Vec<usize>,
    /// Its world and lore as it ends.
    pub rows: Vec<Row>,
}

pub(super) struct Lines {
    /// The main line first, and each after the one that it forks from.
    pub all: Vec<Line>,
    pub active: usize,
    pub messages: Vec<Message>,
    /// For each message, the one before it.
    before: Vec<Option<usize>>,
    by_id: HashMap<String, usize>,
}

impl Lines {
    pub fn of(document: &mut Document, warnings: &mut Warnings) -> Self {
        let messages = std::mem::take(&mut document.messages);
        let mut lines = Self {
            all: Vec::new(),
            active: 0,
            before: vec![None; messages.len()],
            by_id: HashMap::new(),
            messages,
        };
        let (mut unsorted, known, owners) = lines.divide(document, warnings);
        let declared = Vec::from_iter(unsorted.iter().map(|line| {
            let parent = id(&line.source["parentBranchId"]);
            parent.map_or(Some(0), |parent| known.get(&parent).copied())
        }));
        let (parents, order) = without_cycles(declared.iter().map(|line| line.unwrap_or(0)));
        for (index, line) in unsorted.iter().enumerate().skip(1) {
            if declared[index] != Some(parents[index]) {
                warnings.add(format!(
                    "The parent of the branch {} is missing or is one of its own branches, so it joins the main line.",
                    line.label()
                ));
            }
        }
        give_rows(&mut unsorted, &document.rows, &known, &parents, &order);

        // The text follows the entry that a branch names, whichever line holds that.
        let forks = Vec::from_iter(unsorted.iter().enumerate().map(|(index, line)| {
            let fork = lines.find(&line.source["forkEntryId"]);
            fork.filter(|fork| owners[*fork] != index)
        }));
        let holders = forks.iter().zip(&parents);
        let holders = holders.map(|(fork, parent)| fork.map_or(*parent, |fork| owners[fork]));
        let (holders, order) = without_cycles(holders);
        let current = id(&document.top["story"]["currentBranchId"]);
        let mut tips = vec![None; unsorted.len()];
        for index in order {
            let mut line = std::mem::take(&mut unsorted[index]);
            if index > 0 {
                let fork = forks[index].filter(|fork| owners[*fork] == holders[index]);
                line.fork =
                    fork.or_else(|| lines.guess_fork(&line, tips[holders[index]], warnings));
            }
            tips[index] = line.messages.last().copied().or(line.fork);
            if line.id == current {
                lines.active = lines.all.len();
            }
            lines.push(line);
        }
        lines.recover(document);
        lines
    }

    /// The message with this id.
    pub fn find(&self, entry: &Value) -> Option<usize> {
        self.by_id.get(&id(entry)?).copied()
    }

    /// The lines in the file's order, their indexes by id, and the line of each message.
    fn divide(
        &mut self,
        document: &Document,
        warnings: &mut Warnings,
    ) -> (Vec<Line>, HashMap<String, usize>, Vec<usize>) {
        let mut lines = vec![Line::new(None, document.top["story"].clone(), MAIN)];
        let (mut known, mut owners) = (HashMap::new(), Vec::new());
        for branch in &document.branches {
            if let Some(id) = id(&branch["id"]).filter(|id| !known.contains_key(id)) {
                known.insert(id.clone(), lines.len());
                lines.push(Line::new(Some(id), branch.clone(), UNNAMED));
            }
        }
        for (index, message) in self.messages.iter().enumerate() {
            let owner = message.branch.as_ref().map_or(0, |branch| {
                *known.entry(branch.clone()).or_insert_with(|| {
                    let warning = "Some entries belong to a branch that the file does not describe";
                    warnings.add(format!("{warning}. They are a branch of their own."));
                    lines.push(Line::new(Some(branch.clone()), json!({}), UNNAMED));
                    lines.len() - 1
                })
            });
            lines[owner].messages.push(index);
            owners.push(owner);
            if let Some(id) = &message.id {
                self.by_id.entry(id.clone()).or_insert(index);
            }
        }
        for line in &mut lines {
            // One without a position stays behind the one before it in the file.
            let mut last = i32::MIN;
            let mut placed = Vec::from_iter(line.messages.iter().map(|&index| {
                last = self.messages[index].position.unwrap_or(last);
                (last, index)
            }));
            placed.sort_unstable();
            line.messages = placed.into_iter().map(|(_, index)| index).collect();
        }
        if lines.len() == 1 && lines[0].source.get(exact::KEY).is_none() {
            lines[0].name = None;
        }
        (lines, known, owners)
    }

    /// The last message up to `tip` that comes before the line's own.
    fn guess_fork(
        &self,
        line: &Line,
        tip: Option<usize>,
        warnings: &mut Warnings,
    ) -> Option<usize> {
        if id(&line.source["forkEntryId"]).is_some() {
            warnings.add(format!(
                "The entry that the branch {} starts from is missing, so it is placed by position.",
                line.label()
            ));
        }
        let first = line.messages.first();
        let first = first.and_then(|first| self.messages[*first].position);
        let mut path = std::iter::successors(tip, |message| self.before[*message]);
        path.find(|message| first.is_none() || self.messages[*message].position < first)
    }

    fn push(&mut self, line: Line) {
        let mut before = line.fork;
        for &message in &line.messages {
            self.before[message] = before.replace(message);
        }
        self.all.push(line);
    }

    /// Gives a checkpoint whose entries were since deleted a line of its own, from its copies.
    fn recover(&mut self, document: &mut Document) {
        for checkpoint in &document.checkpoints {
            let (mut wanted, mut messages) = (id(&checkpoint.source["lastEntryId"]), Vec::new());
            while let Some((message, before)) =
                wanted.as_ref().and_then(|id| document.deleted.remove(id))
            {
                messages.push(self.messages.len());
                self.by_id
                    .extend(wanted.map(|id| (id, self.messages.len())));
                self.messages.push(message);
                self.before.push(None);
                wanted = before;
            }
            messages.reverse();
            let fork = wanted.and_then(|id| self.by_id.get(&id).copied());
            if !messages.is_empty() {
                self.push(Line {
                    fork: fork.filter(|fork| !messages.contains(fork)),
                    messages,
                    rows: checkpoint.rows.clone(),
                    ..Line::default()
                });
            }
        }
    }
}

impl Line {
    fn new(id: Option<String>, source: Value, usual_name: &str) -> Self {
        let name = match source.get(exact::KEY) {
            Some(_) => exact::of::<ExactState>(&source).name,
            None => Some(loose::name(&source["name"]).unwrap_or(usual_name.to_owned())),
        };
        Self {
            id,
            name,
            source,
            ..Self::default()
        }
    }

    pub fn label(&self) -> String {
        quote(self.name.as_deref().unwrap_or(UNNAMED))
    }
}

/// The parents, with the main line in place of any that closes a circle, and an order in which
/// each line comes after its parent.
fn without_cycles(parents: impl Iterator<Item = usize>) -> (Vec<usize>, Vec<usize>) {
    let mut parents = Vec::from_iter(parents);
    let (mut order, mut met_from) = (vec![0], vec![None; parents.len()]);
    met_from[0] = Some(0);
    for start in 1..parents.len() {
        let (mut chain, mut line) = (Vec::new(), start);
        while met_from[line].is_none() {
            met_from[line] = Some(start);
            chain.push(line);
            line = parents[line];
        }
        if met_from[line] == Some(start) {
            let circle = chain.iter().skip_while(|member| **member != line);
            circle.for_each(|member| parents[*member] = 0);
        }
        order.extend(chain.into_iter().rev());
    }
    (parents, order)
}

/// A whole copy has only its own rows. An overlay has its ancestors' under them.
fn give_rows(
    lines: &mut [Line],
    rows: &[Row],
    known: &HashMap<String, usize>,
    parents: &[usize],
    order: &[usize],
) {
    for row in rows {
        let owner = id(&row.1["branchId"]).map_or(Some(&0), |branch| known.get(&branch));
        if let Some(&owner) = owner {
            lines[owner].rows.push(row.clone());
        }
    }
    for &index in &order[1..] {
        let own = &lines[index].rows;
        let overrides = own.iter().any(|(_, row)| id(&row["overridesId"]).is_some());
        if !is_on(&lines[index].source["snapshotComplete"]) && (overrides || own.is_empty()) {
            lines[index].rows = overlay(&lines[parents[index]].rows, own);
        }
    }
    // A deleted row hides its record from its own branch only, so this comes last.
    for (index, line) in lines.iter_mut().enumerate() {
        let is_own = |row: &Value| index == 0 || id(&row["branchId"]) == line.id;
        (line.rows).retain(|(_, row)| !(is_on(&row["deleted"]) && is_own(row)));
    }
}

fn overlay(under: &[Row], over: &[Row]) -> Vec<Row> {
    let (mut rows, mut places) = (Vec::<Row>::new(), HashMap::new());
    for row in under.iter().chain(over) {
        let ids = ["overridesId", "id"].map(|key| Some((row.0, id(&row.1[key])?)));
        let place = ids.iter().flatten().find_map(|id| places.get(id).copied());
        let place = place.unwrap_or(rows.len());
        match rows.get_mut(place) {
            Some(replaced) => *replaced = row.clone(),
            None => rows.push(row.clone()),
        }
        places.extend(ids.into_iter().flatten().map(|id| (id, place)));
    }
    rows
}
