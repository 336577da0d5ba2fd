//! What is held of the file: each record once, however often checkpoints repeat it.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use serde_json::Value;

use super::message::Message;
use super::records::Kind;
use super::{id, items};

/// A record of the world or of lore.
pub(super) type Row = (Kind, Rc<Value>);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum List {
    Entries,
    /// A checkpoint's copy of the entries.
    Snapshot,
    Rows(Kind),
    Branches,
    Checkpoints,
    Chapters,
    Images,
}

impl List {
    pub fn named(key: &str) -> Option<Self> {
        Some(match key {
            "entries" => Self::Entries,
            "branches" => Self::Branches,
            "checkpoints" => Self::Checkpoints,
            "chapters" => Self::Chapters,
            "embeddedImages" => Self::Images,
            _ => Self::Rows(Kind::ALL.into_iter().find(|kind| kind.list() == key)?),
        })
    }
}

pub(super) struct Checkpoint {
    /// Without its lists.
    pub source: Value,
    pub rows: Vec<Row>,
}

#[derive(Default)]
pub(super) struct Document {
    /// Without its lists.
    pub top: Value,
    pub messages: Vec<Message>,
    /// Entries that only a checkpoint still has, each with the id of the one before it.
    pub deleted: HashMap<String, (Message, Option<String>)>,
    pub rows: Vec<Row>,
    pub branches: Vec<Value>,
    pub checkpoints: Vec<Checkpoint>,
    pub chapters: Vec<Value>,
    pub images: Vec<Value>,
    /// How many items of lists were not objects.
    pub unreadable: usize,
    live: HashSet<String>,
    distinct_rows: HashSet<Rc<Value>>,
    checkpoint_chapters: HashSet<Value>,
}

impl Document {
    /// `previous` is the id of the item before it in the same list.
    pub fn take(&mut self, list: List, mut item: Value, previous: &mut Option<String>) {
        let Value::Object(fields) = &mut item else {
            self.unreadable += 1;
            return;
        };
        fields.retain(|key, value| key != "storyId" && !value.is_null());
        match list {
            List::Entries => {
                if let Some(id) = id(&item["id"]) {
                    self.deleted.remove(&id);
                    self.live.insert(id);
                }
                self.messages.push(Message::read(item));
            }
            List::Snapshot => {
                let Some(id) = id(&item["id"]) else { return };
                let before = previous.replace(id.clone());
                if !self.live.contains(&id) {
                    let deleted = self.deleted.entry(id);
                    deleted.or_insert_with(|| (Message::read(item), before));
                }
            }
            List::Rows(kind) => self.rows.push((kind, Rc::new(item))),
            List::Branches => self.branches.push(item),
            List::Checkpoints => self.take_checkpoint(item),
            List::Chapters => self.chapters.push(item),
            List::Images => self.images.push(item),
        }
    }

    fn take_checkpoint(&mut self, mut source: Value) {
        let mut rows = Vec::new();
        for kind in Kind::WORLD {
            let snapshot = source[kind.snapshot()].take();
            for row in items(&snapshot).iter().filter(|row| row.is_object()) {
                let known = self.distinct_rows.get(row).cloned();
                let row = known.unwrap_or_else(|| Rc::new(row.clone()));
                self.distinct_rows.insert(row.clone());
                rows.push((kind, row));
            }
        }
        let chapters = source["chaptersSnapshot"].take();
        let chapters = items(&chapters).iter().cloned();
        self.checkpoint_chapters.extend(chapters);
        self.checkpoints.push(Checkpoint { source, rows });
    }

    pub fn finish(mut self, top: Value) -> Self {
        // Before version 1.7.0, only checkpoints carry chapters.
        if top.get("chapters").is_none() {
            self.chapters.extend(self.checkpoint_chapters.drain());
        }
        Self { top, ..self }
    }

    /// Those of every branch and checkpoint.
    pub fn all_rows(&self, kind: Kind) -> impl Iterator<Item = &Value> {
        let saved = self.checkpoints.iter().flat_map(|saved| &saved.rows);
        let rows = self.rows.iter().chain(saved);
        rows.filter(move |row| row.0 == kind).map(|row| &*row.1)
    }
}
