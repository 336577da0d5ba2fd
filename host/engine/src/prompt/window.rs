//! Where history was last cut, and the chapter blocks as they were then.
//!
//! Both are play state, so undo, retry and a restart all return to the same prefix.

use std::collections::BTreeMap;

use footlight_story::{Key, PluginId, State, Table, Write};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::blocks::Piece;
use crate::plugins::Plugins;

const RECORD: &str = "window";

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Cut {
    start: u32,
    /// The context that it was made for. Another size calls for another cut.
    context: u32,
}

type Chapters = BTreeMap<PluginId, Vec<Piece>>;

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Record {
    cut: Cut,
    chapters: Chapters,
}

pub(super) struct Window {
    committed: Record,
    now: Record,
    /// This turn's chapter blocks, which enter at a cut.
    offered: Chapters,
}

impl Window {
    pub fn read(state: &State, plugins: &Plugins) -> Self {
        let committed: Record = state.record(Table::Prompt, RECORD).unwrap_or_default();
        let mut now = committed.clone();
        now.chapters
            .retain(|id, _| plugins.0.iter().any(|plugin| plugin.id() == id));
        Self {
            committed,
            now,
            offered: Chapters::new(),
        }
    }

    pub fn offer(&mut self, plugin: PluginId, mut pieces: Vec<Piece>) {
        let offered = self.offered.entry(plugin.clone()).or_default();
        offered.append(&mut pieces);
        if !self.committed.chapters.contains_key(&plugin) {
            self.now.chapters.insert(plugin, offered.clone());
        }
    }

    pub fn chapter_blocks(&self) -> Vec<&Piece> {
        let mut pieces: Vec<&Piece> = self.now.chapters.values().flatten().collect();
        pieces.sort_by_key(|piece| piece.order);
        pieces
    }

    pub fn start_for(&self, context: u32) -> u32 {
        match self.committed.cut.context == context {
            true => self.committed.cut.start,
            false => 0,
        }
    }

    pub fn cut(&mut self) {
        self.now.chapters.extend(self.offered.clone());
    }

    pub fn move_to(&mut self, start: u32, context: u32) {
        self.now.cut = Cut { start, context };
    }

    pub fn writes(&self) -> Vec<Write> {
        let (old, new) = (&self.committed, &self.now);
        let cut = (old.cut != new.cut).then(|| write("cut", json!(new.cut)));
        let chapters =
            (old.chapters != new.chapters).then(|| write("chapters", json!(new.chapters)));
        cut.into_iter().chain(chapters).collect()
    }
}

/// Goes with a player's correction, so that chapter blocks drawn from what was corrected are
/// taken afresh instead of waiting for the next cut.
pub(crate) fn thaw() -> Write {
    write("chapters", Value::Null)
}

fn write(field: &str, value: Value) -> Write {
    Write {
        key: Key::shared(Table::Prompt, RECORD, field),
        value,
    }
}
