//! One lorebook from those of all the branches, since lore here is not on the timeline.

use std::collections::HashSet;

use footlight_story::{LoreEntry, RecordId, clip_name, fold_name, limits};

use super::lines::Lines;
use super::records::Kind;
use crate::import::Warnings;
use crate::import::lorebook::aventuras;
use crate::wording::{quote, series};

/// The active branch's entries, and after them, switched off, those that others have instead.
pub(super) fn gather(lines: &Lines, warnings: &mut Warnings) -> Vec<LoreEntry> {
    let active = &lines.all[lines.active];
    let others = lines.all.iter().filter(|line| !std::ptr::eq(*line, active));
    let (mut entries, mut differing) = (Vec::new(), Vec::new());
    let (mut texts, mut ids) = (HashSet::new(), HashSet::new());
    for line in std::iter::once(active).chain(others) {
        let is_active = std::ptr::eq(line, active);
        for (_, row) in line.rows.iter().filter(|(kind, _)| *kind == Kind::Lore) {
            let Some(mut entry) = aventuras::entry((**row).clone()) else {
                continue;
            };
            let text = [&fold_name(&entry.title), &entry.content, &entry.hidden];
            let is_new = texts.insert(text.map(|text| blake3::hash(text.as_bytes())));
            if !is_new && !is_active {
                continue;
            }
            if !is_active {
                differing.push(quote(&entry.title));
                let branch = line.name.as_deref().unwrap_or("another branch");
                entry.title = format!("{} ({branch})", entry.title);
                entry.activation.enabled = false;
            }
            entry.title = clip_name(&entry.title).unwrap_or_default();
            // Plugins use an id in the keys of their data, which are limited in length.
            let is_usable = (1..=limits::NAME / 2).contains(&entry.id.0.len());
            if !is_usable || !ids.insert(entry.id.clone()) {
                entry.id = RecordId::generate();
            }
            entries.push(entry);
        }
    }
    if !differing.is_empty() {
        warnings.add(format!(
            "Here all branches share one lorebook, which is that of the current branch. Where \
             others differ, their entries were added and switched off: {}.",
            series(differing, "and")
        ));
    }
    entries
}
