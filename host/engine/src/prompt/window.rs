//! Where history was last cut, and each plugin's chapter blocks as they were then.
//!
//! Both are play state, so undo, retry and a restart all return to the same prefix.

use std::collections::BTreeMap;

use footlight_story::{Key, PluginId, State, Table, Write};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::blocks::Piece;
use super::history::PAGE;
use crate::plugins::Plugins;

const CUT: &str = "cut";
const LEFT_OUT: &str = "left-out";
const FIELD: &str = "value";

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Cut {
    start: u32,
    /// The context that it was made for. Another size calls for another cut.
    context: u32,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Held {
    edition: u64,
    pieces: Vec<Piece>,
}

#[derive(Deserialize)]
struct Record<T> {
    value: T,
}

#[derive(Clone)]
struct Prefix {
    cut: Cut,
    held: BTreeMap<PluginId, Held>,
    left_out: Vec<String>,
}

pub(super) struct Window {
    committed: Prefix,
    now: Prefix,
    /// This turn's chapter blocks, which enter at a cut.
    offered: BTreeMap<PluginId, Held>,
}

impl Window {
    pub fn read(state: &State, plugins: &Plugins) -> Self {
        let held = plugins.0.iter().filter_map(|plugin| {
            let mut record: Record<Held> = state.record(Table::Prompt, &blocks_of(plugin.id()))?;
            for piece in &mut record.value.pieces {
                piece.plugin = Some(plugin.id().clone());
            }
            Some((plugin.id().clone(), record.value))
        });
        let cut: Option<Record<Cut>> = state.record(Table::Prompt, CUT);
        let committed = Prefix {
            cut: cut.map(|record| record.value).unwrap_or_default(),
            held: held.collect(),
            left_out: left_out(state),
        };
        Self {
            now: committed.clone(),
            committed,
            offered: BTreeMap::new(),
        }
    }

    pub fn offer(&mut self, plugin: PluginId, edition: u64, mut pieces: Vec<Piece>) {
        let offered = self.offered.entry(plugin.clone()).or_default();
        offered.edition = edition;
        offered.pieces.append(&mut pieces);
        let held = self.committed.held.get(&plugin);
        if held.is_none_or(|held| held.edition != edition) {
            self.now.held.insert(plugin, offered.clone());
        }
    }

    pub fn chapter_blocks(&self) -> Vec<&Piece> {
        let mut pieces = Vec::from_iter(self.now.held.values().flat_map(|held| &held.pieces));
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
        self.now.held.extend(self.offered.clone());
    }

    pub fn move_to(&mut self, start: u32, context: u32) {
        self.now.cut = Cut { start, context };
    }

    pub fn leave_out(&mut self, names: Vec<String>) {
        self.now.left_out = names;
    }

    pub fn writes(&self) -> Vec<Write> {
        let (old, new) = (&self.committed, &self.now);
        let cut = (old.cut != new.cut).then(|| write(CUT, json!(new.cut)));
        let changed = new
            .held
            .iter()
            .filter(|(id, held)| old.held.get(id) != Some(held));
        let held = changed.map(|(plugin, held)| write(&blocks_of(plugin), json!(held)));
        let names = (old.left_out != new.left_out).then(|| write(LEFT_OUT, json!(new.left_out)));
        cut.into_iter().chain(names).chain(held).collect()
    }
}

/// The names of the blocks that the last prompt had no room for.
pub(crate) fn left_out(state: &State) -> Vec<String> {
    let names: Option<Record<Vec<String>>> = state.record(Table::Prompt, LEFT_OUT);
    names.map(|record| record.value).unwrap_or_default()
}

/// The positions of the history as the last turn left it, or its last page.
pub(crate) fn likely_history(state: &State, end: u32) -> Vec<u32> {
    let cut: Option<Record<Cut>> = state.record(Table::Prompt, CUT);
    let start = cut.map_or(0, |record| record.value.start);
    (start.max(end.saturating_sub(PAGE))..end).collect()
}

/// Goes with a player's correction, so that a plugin's chapter blocks are taken afresh instead of
/// waiting for the next cut.
pub(crate) fn thaw(plugin: &PluginId) -> Write {
    write(&blocks_of(plugin), Value::Null)
}

fn blocks_of(plugin: &PluginId) -> String {
    format!("blocks/{plugin}")
}

fn write(record: &str, value: Value) -> Write {
    Write {
        key: Key::shared(Table::Prompt, record, FIELD),
        value,
    }
}
