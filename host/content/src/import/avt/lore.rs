//! One lorebook from those of all the branches. Each branch withdraws the entries that it lacks.

use std::collections::{BTreeSet, HashMap, HashSet};

use footlight_story::{LoreEntry, LoreLayer, RecordId, TurnKind, clip_name, fold_name, limits};

use super::lines::Lines;
use super::records::Kind;
use super::turns::Built;
use crate::import::Warnings;
use crate::import::lorebook::aventuras;
use crate::wording::{quote, series};

pub(super) struct Lore {
    /// Every version of every entry, the active branch's first.
    pub entries: Vec<LoreEntry>,
    /// For each line, the indexes of the entries that it has.
    held: Vec<BTreeSet<usize>>,
}

impl Lore {
    pub fn gather(lines: &Lines, warnings: &mut Warnings) -> Self {
        let mut lore = Self {
            entries: Vec::new(),
            held: vec![BTreeSet::new(); lines.all.len()],
        };
        let (mut known, mut ids) = (HashMap::new(), HashSet::new());
        let others = (0..lines.all.len()).filter(|line| *line != lines.active);
        for line in std::iter::once(lines.active).chain(others) {
            let rows = lines.all[line].rows.iter();
            let rows = rows.filter(|(kind, _)| *kind == Kind::Lore);
            for mut entry in rows.filter_map(|(_, row)| aventuras::entry((**row).clone())) {
                let rules = format!("{:?} {:?}", entry.aliases, entry.activation);
                let words = [
                    &fold_name(&entry.title),
                    &entry.content,
                    &entry.hidden,
                    &rules,
                ];
                let version = words.map(|text| blake3::hash(text.as_bytes()));
                let next = lore.entries.len();
                let index = *known.entry(version).or_insert(next);
                if index < next && (lore.held[line].insert(index) || line != lines.active) {
                    continue;
                }
                entry.title = clip_name(&entry.title).unwrap_or_default();
                // Plugins use an id in the keys of their data, which are limited in length.
                let is_usable = (1..=limits::NAME / 2).contains(&entry.id.0.len());
                if !is_usable || !ids.insert(entry.id.clone()) {
                    entry.id = RecordId::generate();
                }
                lore.held[line].insert(next);
                lore.entries.push(entry);
            }
        }
        lore.unshield(warnings);
        lore
    }

    /// A shielded entry cannot be withdrawn.
    fn unshield(&mut self, warnings: &mut Warnings) {
        let mut titles = BTreeSet::new();
        for (index, entry) in self.entries.iter_mut().enumerate() {
            if entry.shielded && !self.held.iter().all(|held| held.contains(&index)) {
                entry.shielded = false;
                titles.insert(quote(&entry.title));
            }
        }
        if !titles.is_empty() {
            warnings.add(format!(
                "Lore that differs between branches cannot be shielded, so these no longer are: {}.",
                series(Vec::from_iter(titles), "and")
            ));
        }
    }

    /// Gives the first turn of each line what sets its lore apart from that of the line it leaves.
    pub fn divide(&self, lines: &Lines, built: &mut Built) {
        let all = BTreeSet::from_iter(0..self.entries.len());
        for (line, held) in self.held.iter().enumerate() {
            let fork = lines.all[line]
                .fork
                .map_or(0, |fork| built.spots[&fork].turn);
            let parent = built.starts.partition_point(|start| *start <= fork) - 1;
            let before = if line == 0 { &all } else { &self.held[parent] };
            let changes = before.symmetric_difference(held).map(|index| {
                let entry = &self.entries[*index];
                let withdrawal = (!held.contains(index)).then(|| LoreLayer {
                    over: Some(entry.fingerprint()),
                    words: None,
                    constant: entry.activation.constant,
                    secret: entry.secret,
                });
                LoreLayer::write(&entry.id, withdrawal.as_ref())
            });
            let turn = &mut built.tree.turns[built.starts[line]].turn;
            match turn.kind {
                TurnKind::Corrected => turn.corrections.extend(changes),
                _ => turn.writes.extend(changes),
            }
        }
    }

    /// How many entries a line has.
    pub fn count(&self, line: usize) -> usize {
        self.held[line].len()
    }
}
