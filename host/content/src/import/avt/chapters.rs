//! Chapters, each on the turn that ends it, so that a branch has those from before its fork.

use std::collections::{BTreeMap, HashMap};

use footlight_story::{Chapter, Key, Space, Write, clip_name};
use serde_json::{Value, json};

use super::document::Document;
use super::lines::Lines;
use super::turns::Built;
use super::{AvtRemains, exact, id, records, remains};
use crate::import::Warnings;
use crate::wording::quote;

const READ: [&str; 12] = [
    "number",
    "title",
    "startEntryId",
    "endEntryId",
    "entryCount",
    "summary",
    "startTime",
    "endTime",
    "keywords",
    "characters",
    "locations",
    "plotThreads",
];

/// Returns how many there are.
pub(super) fn add(
    document: &Document,
    lines: &Lines,
    built: &mut Built,
    remains: &mut AvtRemains,
    warnings: &mut Warnings,
) -> usize {
    let mut by_branch = HashMap::<_, Vec<_>>::new();
    for row in &document.chapters {
        let spot = |key: &str| built.spots.get(&lines.find(&row[key])?);
        match spot("endEntryId") {
            Some(last) => {
                let start = spot("startEntryId").map(|first| first.position);
                let own = by_branch.entry(id(&row["branchId"])).or_default();
                own.push((last.position + 1, start, last.turn, row));
            }
            None => warnings.add(left_out(
                row,
                "ends on an entry that the file does not have",
            )),
        }
    }
    // For each line, the start, end and turn of the chapters on its path.
    let mut spans: Vec<BTreeMap<u32, (u32, usize)>> = Vec::new();
    let mut count = 0;
    for (line, &first_turn) in lines.all.iter().zip(&built.starts) {
        let mut known = BTreeMap::new();
        if let Some(fork) = line.fork.map(|fork| &built.spots[&fork]) {
            let parent = built.starts.partition_point(|start| *start <= fork.turn) - 1;
            known.extend(
                spans[parent]
                    .iter()
                    .filter(|(_, (_, turn))| *turn <= fork.turn),
            );
        }
        let mut own = by_branch.remove(&line.id).unwrap_or_default();
        own.sort_by_key(|(end, start, ..)| (*end, *start));
        for (end, start, turn, row) in own {
            let earlier = known
                .values()
                .map(|(end, _)| *end)
                .filter(|other| *other < end);
            let covered = earlier.max().unwrap_or(0);
            // One that starts where another does takes its place.
            let start = start.filter(|start| *start < end).unwrap_or(covered);
            let start = match known.contains_key(&start) {
                true => start,
                false => start.max(covered),
            };
            // A branch's own chapter may end before its fork, and is still not its parent's.
            let turn = turn.max(first_turn);
            let chapter = exact::restore(records::chapter(row), row);
            let chapter = Chapter {
                title: clip_name(&chapter.title).unwrap_or_default(),
                start,
                end,
                ..chapter
            };
            let key = Key::stored(&Space::Chapters, &Chapter::key(start));
            let writes = &mut built.tree.turns[turn].turn.writes;
            let held = writes.len();
            writes.retain(|write| write.key != key);
            count += usize::from(writes.len() == held);
            let value = json!(chapter);
            writes.push(Write { key, value });
            known.insert(start, (end, turn));
            remains.keep(AvtRemains::chapter_key(&chapter), remains::rest(row, &READ));
        }
        spans.push(known);
    }
    for (.., row) in by_branch.into_values().flatten() {
        warnings.add(left_out(row, "is of a branch that the file does not have"));
    }
    count
}

fn left_out(row: &Value, why: &str) -> String {
    let name = records::name(row).or_else(|| id(&row["number"]));
    let name = quote(&name.unwrap_or_default());
    format!("The chapter {name} {why}, and was left out.")
}
