//! The `@@` lines that may open an entry's content.

use footlight_story::{Activation, KeyLogic, LoreEntry, LorePosition};

use super::entry::DEEPEST_SCAN;
use crate::import::loose;
use crate::world::lore::MOST_POSITIONS;

/// The foreign field that lists them.
pub(crate) const KEPT: &str = "decorators";

/// Obeys those that it knows, and moves all of them from the content to the foreign fields.
pub(super) fn apply(entry: &mut LoreEntry) {
    let lines = entry.content.split_inclusive('\n');
    let length: usize = lines
        .take_while(|line| line.starts_with("@@"))
        .map(str::len)
        .sum();
    if length > 0 {
        let decorators: String = entry.content.drain(..length).collect();
        obey_all(entry, decorators.lines());
        let kept = decorators.lines().collect();
        entry.foreign.insert(KEPT.to_owned(), kept);
    }
}

/// A line with `@@@` is a fallback, which counts only if the one before it was not understood.
pub(crate) fn obey_all<'a>(entry: &mut LoreEntry, lines: impl IntoIterator<Item = &'a str>) {
    let (mut is_forced, mut is_barred, mut understood) = (false, false, true);
    for line in lines {
        if line.starts_with("@@@") && understood {
            continue;
        }
        let line = line.trim_start_matches('@').trim();
        let (name, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        understood = true;
        match name {
            "activate" => is_forced = true,
            "dont_activate" => is_barred = true,
            _ => understood = obey(entry, name, value.trim()),
        }
    }
    entry.activation.constant |= is_forced;
    entry.activation.enabled &= is_forced || !is_barred;
}

/// Returns whether it was understood.
fn obey(entry: &mut LoreEntry, name: &str, value: &str) -> bool {
    let rules = &mut entry.activation;
    match (name, value, value.parse::<u32>()) {
        ("depth", _, Ok(depth)) => (entry.position, entry.depth) = (LorePosition::InChat, depth),
        ("position", "before_desc", _) => entry.position = LorePosition::BeforeCharacters,
        ("position", "after_desc" | "personality" | "scenario", _) => {
            entry.position = LorePosition::AfterCharacters;
        }
        ("scan_depth", _, Ok(depth)) => rules.scan_depth = Some(depth.min(DEEPEST_SCAN)),
        ("activate_only_after", _, Ok(messages)) => rules.delay = messages,
        ("keep_activate_after_match", ..) => rules.sticky = Some(MOST_POSITIONS),
        ("dont_activate_after_match", ..) => {
            (rules.sticky, rules.cooldown) = (Some(0), MOST_POSITIONS);
        }
        ("additional_keys", ..) => return add_secondary(rules, KeyLogic::Any, value),
        ("exclude_keys", ..) => return add_secondary(rules, KeyLogic::NotAny, value),
        ("probability", _, Ok(percent)) => rules.probability = percent.min(100) as u8,
        ("match_full_word", ..) => rules.whole_words = Some(true),
        ("match_partial_word", ..) => rules.whole_words = Some(false),
        _ => return false,
    }
    true
}

/// An entry has one list of secondary keys, and one logic for it.
fn add_secondary(rules: &mut Activation, logic: KeyLogic, written: &str) -> bool {
    let keys = loose::list(&written.into()).unwrap_or_default();
    if keys.is_empty() || !rules.secondary_keys.is_empty() {
        return rules.logic == logic && rules.secondary_keys == keys;
    }
    (rules.secondary_keys, rules.logic) = (keys, logic);
    true
}
