//! Footlight's own lorebook file, which is the list that a world has as `data/lorebook.yaml`.

use footlight_story::vault::{Book, Foreign};
use footlight_story::{LoreEntry, LorePosition, is_valid_name};
use serde_json::{Value, json};

use crate::import::lorebook::{Dialect, Reader, supplement};
use crate::world::lore::{KINDS, LOGICS, MOST_POSITIONS, POSITIONS};

pub(super) fn lorebook(name: &str, book: &Book) -> Value {
    let reader = Reader::new(Dialect::Footlight, name, &Foreign::new());
    let mut header = book.foreign.clone();
    header.insert("name".to_owned(), name.into());
    if !book.description.is_empty() {
        header.insert("description".to_owned(), book.description.clone().into());
    }
    let (mut header, mut usual) = (Some(header), keys(&LoreEntry::default()));
    (usual["enabled"], usual["content"]) = (true.into(), Value::Null);
    let row = |entry: &LoreEntry| {
        let mut row = keys(entry);
        if let Value::Object(row) = &mut row {
            row.retain(|key, value| usual[key] != *value);
        }
        let read = reader.entry(row.clone(), String::new(), &mut |_| {});
        let mut rest = supplement::between(&read.unwrap_or_default(), entry);
        rest.extend(
            header
                .take()
                .map(|it| (supplement::HEADER.into(), it.into())),
        );
        if !rest.is_empty() {
            row["extra"] = json!({ supplement::KEY: rest });
        }
        row
    };
    book.entries.iter().map(row).collect()
}

/// Every key, with the nearest value that a world accepts. What cannot be called up, or has
/// nothing to say, is disabled there.
fn keys(entry: &LoreEntry) -> Value {
    let rules = &entry.activation;
    let (keys, aliases) = (names(&rules.keys), names(&entry.aliases));
    let has_keys = !keys.is_empty() || !aliases.is_empty();
    let has_content = !entry.content.trim().is_empty();
    let is_idle = !has_keys && !rules.constant
        || !has_content && entry.hidden.is_empty()
        || entry.position == LorePosition::Outlet;
    json!({
        "id": entry.id,
        "title": if is_valid_name(&entry.title) { &entry.title } else { "" },
        "type": word(&KINDS, entry.kind),
        "keys": keys,
        "aliases": aliases,
        "content": if has_content { &entry.content } else { "-" },
        "hidden": entry.hidden,
        "secret": entry.secret,
        "shielded": entry.shielded,
        "enabled": rules.enabled && !is_idle,
        "strategy": (rules.constant && has_keys).then_some("constant"),
        "secondaryKeys": names(&rules.secondary_keys),
        "logic": word(&LOGICS, rules.logic),
        "scanDepth": rules.scan_depth,
        "caseSensitive": rules.case_sensitive,
        "wholeWords": rules.whole_words,
        "order": entry.order,
        "position": word(&POSITIONS, entry.position).unwrap_or(POSITIONS[0].0),
        "depth": entry.depth.min(MOST_POSITIONS),
        "probability": rules.probability,
        "group": names(&rules.groups),
        "groupWeight": rules.group_weight.min(1_000_000),
        "groupOverride": rules.group_override,
        "sticky": rules.sticky.map(|sticky| sticky.min(MOST_POSITIONS)),
        "cooldown": rules.cooldown.min(MOST_POSITIONS),
        "delay": rules.delay.min(MOST_POSITIONS),
        "excludeRecursion": rules.exclude_recursion,
        "preventRecursion": rules.prevent_recursion,
        "recursionLevel": rules.recursion_level.min(1_000),
        "ignoreBudget": rules.ignore_budget,
    })
}

fn word<T: PartialEq>(choices: &[(&'static str, T)], meaning: T) -> Option<&'static str> {
    let mut choices = choices.iter();
    choices.find(|it| it.1 == meaning).map(|it| it.0)
}

fn names(texts: &[String]) -> Vec<&String> {
    texts.iter().filter(|text| is_valid_name(text)).collect()
}
