//! An entry's fields under the names that World Info gives them.

use footlight_story::vault::Foreign;
use footlight_story::{Activation, LoreEntry};
use serde_json::{Value, json};

use crate::import::loose;
use crate::import::lorebook::entry::{
    self, NUMBERED_LOGICS, NUMBERED_POSITIONS, PROBABILITY, SECONDARY_KEYS, SOURCES, TRIGGERS,
};
use crate::import::lorebook::{Fields, decorators};

/// Fields that an import keeps as they were, wherever the file had them.
const KEPT: [&str; 13] = [
    "role",
    "vectorized",
    "addMemo",
    "displayIndex",
    "automationId",
    "outletName",
    "matchPersonaDescription",
    "matchCharacterDescription",
    "matchCharacterPersonality",
    "matchCharacterDepthPrompt",
    "matchScenario",
    "matchCreatorNotes",
    "triggers",
];

/// Those that World Info knows, and the foreign fields that it does not.
pub(super) fn of(entry: &LoreEntry, uid: u64) -> (Foreign, Foreign) {
    let rules = &entry.activation;
    let mut foreign = entry.foreign.clone();
    let content = with_decorators(entry, foreign.shift_remove(decorators::KEPT));
    let mut rest = Fields::new(foreign);
    // These two are foreign only where the file had them switched off.
    let unused_keys = rest.take(&SECONDARY_KEYS, loose::list).unwrap_or_default();
    let unused_chance = rest.take(&PROBABILITY, loose::count);
    let unused_chance = unused_chance.filter(|_| rules.probability == 100);
    let is_selective = !rules.secondary_keys.is_empty() || unused_keys.is_empty();
    let mut row = json!({
        "uid": uid,
        "key": rules.keys,
        "keysecondary": if is_selective { &rules.secondary_keys } else { &unused_keys },
        "comment": entry.title,
        "content": content,
        "constant": rules.constant,
        "selective": is_selective,
        "selectiveLogic": NUMBERED_LOGICS.iter().position(|it| *it == rules.logic),
        "order": entry.order,
        "position": NUMBERED_POSITIONS.iter().position(|it| *it == entry.position),
        "depth": entry.depth,
        "disable": !rules.enabled,
        "probability": unused_chance.unwrap_or(rules.probability.into()),
        "useProbability": unused_chance.is_none(),
        "scanDepth": rules.scan_depth,
        "caseSensitive": rules.case_sensitive,
        "matchWholeWords": rules.whole_words,
        "excludeRecursion": rules.exclude_recursion,
        "preventRecursion": rules.prevent_recursion,
        "delayUntilRecursion": rules.recursion_level,
        "group": rules.groups.join(", "),
        "groupOverride": rules.group_override,
        "groupWeight": rules.group_weight,
        "useGroupScoring": rules.group_scoring,
        "sticky": rules.sticky,
        "cooldown": rules.cooldown,
        "delay": rules.delay,
        "ignoreBudget": rules.ignore_budget,
    });
    let written = row.as_object().into_iter().flat_map(|row| row.keys());
    for name in written.map(String::as_str).chain(["id", "insertionOrder"]) {
        rest.take(&[&name.to_ascii_lowercase()], |_| Some(()));
    }
    let sources = entry::sources(&rest);
    for name in KEPT.into_iter().chain(["characterFilter"]) {
        let plain = name.to_ascii_lowercase();
        if let Some(value) = rest.peek(&[&plain], |value| Some(value.clone())) {
            row[name] = value;
            rest.take(&[&plain], |_| Some(()));
        }
    }
    if sources != rules.sources {
        for (name, source) in SOURCES {
            row[name] = rules.sources.contains(&source).into();
        }
    }
    write_filters(&mut row, rules);
    let Value::Object(row) = row else {
        unreachable!("it was made as an object");
    };
    (row, rest.into_rest())
}

/// What the file had says more than Footlight's rules do, so it stays while they agree with it.
fn write_filters(row: &mut Value, rules: &Activation) {
    if entry::triggers(&row["triggers"]) != rules.triggers {
        let wanted = rules.triggers.as_deref().unwrap_or_default();
        let named = TRIGGERS.iter().filter(|it| wanted.contains(&it.1));
        row["triggers"] = named.flat_map(|it| it.0.iter().copied()).collect();
    }
    let (only, never) = entry::character_filter(&row["characterFilter"]).unwrap_or_default();
    let [only_with, never_with] = [&rules.only_with, &rules.never_with]
        .map(|names| Vec::from_iter(names.iter().map(|it| it.trim_end_matches(".png"))));
    if only != only_with || never != never_with {
        let is_exclude = only_with.is_empty() && !never_with.is_empty();
        let names = if is_exclude { never_with } else { only_with };
        row["characterFilter"] = json!({ "isExclude": is_exclude, "names": names, "tags": [] });
    }
}

/// Those that would undo an edit of the entry are left out.
fn with_decorators(entry: &LoreEntry, kept: Option<Value>) -> String {
    let kept = kept
        .as_ref()
        .and_then(Value::as_array)
        .into_iter()
        .flatten();
    let mut lines = Vec::from_iter(kept.filter_map(Value::as_str));
    let changes_nothing = |lines: &[&str]| {
        let mut obeyed = LoreEntry {
            position: entry.position,
            depth: entry.depth,
            activation: entry.activation.clone(),
            ..LoreEntry::default()
        };
        decorators::obey_all(&mut obeyed, lines.iter().copied());
        (obeyed.position, obeyed.depth) == (entry.position, entry.depth)
            && obeyed.activation == entry.activation
    };
    if !changes_nothing(&lines) {
        lines.retain(|line| changes_nothing(&[line.trim_start_matches('@')]));
    }
    lines.push(&entry.content);
    lines.join("\n")
}
