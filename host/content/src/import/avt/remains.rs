//! What a file had that means nothing here, kept so that it can be exported again.

use std::collections::BTreeMap;

use footlight_story::{Chapter, Entry};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::document::{Document, List};
use super::lines::Lines;
use super::records::{self, Kind};
use super::snapshot::{Context, Record};
use super::{exact, id, items, pictures, stream};

/// Every export makes these anew.
const LINKS: [&str; 6] = [
    "id",
    "storyId",
    "branchId",
    "overridesId",
    "deleted",
    exact::KEY,
];
const OF_STORY: [&str; 5] = [
    "title",
    "mode",
    "updatedAt",
    "timeTracker",
    "currentBranchId",
];
const OF_BRANCH: [&str; 5] = [
    "name",
    "parentBranchId",
    "forkEntryId",
    "checkpointId",
    "snapshotComplete",
];
const OF_CHECKPOINT: [&str; 4] = ["name", "lastEntryId", "entryCount", "timeTrackerSnapshot"];
const OF_RECORD: [&str; 10] = [
    "name",
    "title",
    "description",
    "relationship",
    "traits",
    "visualDescriptors",
    "visited",
    "current",
    "equipped",
    "location",
];

/// The other fields of each record, as JSON text, under a key that an export finds it by.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct AvtRemains(BTreeMap<String, String>);

impl AvtRemains {
    pub(crate) const TOP: &str = "top";
    pub(crate) const STORY: &str = "story";

    /// All but those of entries, chapters and images.
    pub(super) fn of(document: &Document, lines: &Lines, context: &Context) -> Self {
        let (mut remains, mut top) = (Self::default(), document.top.clone());
        if let Some(fields) = top.as_object_mut() {
            fields.retain(|key, _| List::named(key).is_none());
        }
        remains.keep(Self::TOP.to_owned(), rest(&top, &stream::SECTIONS));
        remains.keep(Self::STORY.to_owned(), rest(&top["story"], &OF_STORY));
        let branches = document.branches.iter().map(|row| (row, &OF_BRANCH[..]));
        let checkpoints = document.checkpoints.iter();
        for (row, read) in branches.chain(checkpoints.map(|one| (&one.source, &OF_CHECKPOINT[..])))
        {
            let name = records::name(row).unwrap_or_default();
            remains.keep(Self::mark_key(&name), rest(row, read));
        }
        let rows = lines.all[lines.active].rows.iter().chain(&document.rows);
        for record in rows.filter_map(|row| Record::read(row, context)) {
            let (kind, mut row) = (record.row.0, (*record.row.1).clone());
            // Locations get new ids, so these are kept by name.
            let ids = items(&row["connections"]).iter().filter_map(id);
            let names = Vec::from_iter(ids.filter_map(|id| context.places.get(&id).cloned()));
            row["connections"] = Some(names).filter(|names| !names.is_empty()).into();
            remains.keep(Self::record_key(kind, &record.id), rest(&row, &OF_RECORD));
        }
        remains
    }

    /// The first under a key stays.
    pub(super) fn keep(&mut self, key: String, rest: Option<String>) {
        if let Some(rest) = rest {
            self.0.entry(key).or_insert(rest);
        }
    }

    pub(crate) fn get(&self, key: &str) -> Map<String, Value> {
        let rest = self.0.get(key).map(|rest| serde_json::from_str(rest));
        rest.and_then(Result::ok).unwrap_or_default()
    }

    /// It changes with the entry's words, so that an edit drops a stale translation.
    pub(crate) fn entry_key(entry: &Entry) -> String {
        let words = blake3::hash(entry.source().as_bytes()).to_hex();
        format!("entry/{}/{}", entry.position, &words[..16])
    }

    pub(crate) fn record_key(kind: Kind, id: &str) -> String {
        format!("{}/{id}", kind.list())
    }

    pub(crate) fn mark_key(name: &str) -> String {
        format!("mark/{name}")
    }

    pub(crate) fn chapter_key(chapter: &Chapter) -> String {
        format!("chapter/{}/{}", chapter.start, chapter.end)
    }

    pub(crate) fn image_key(picture: &str) -> String {
        format!("image/{picture}")
    }
}

/// A row without the fields that are `read`, unless nothing is left.
pub(super) fn rest(row: &Value, read: &[&str]) -> Option<String> {
    let used = [read, &LINKS[..], &pictures::KEYS[..]];
    let fields = row.as_object()?.iter().filter(|(key, value)| {
        !value.is_null() && used.iter().all(|keys| !keys.contains(&key.as_str()))
    });
    let rest = Map::from_iter(fields.map(|(key, value)| (key.clone(), value.clone())));
    (!rest.is_empty()).then(|| Value::from(rest).to_string())
}
