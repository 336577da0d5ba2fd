//! SillyTavern's World Info, and the character book of a card, which renames its fields.

mod settings;

use std::collections::HashSet;

use footlight_story::vault::{Book, Foreign};
use footlight_story::{LoreEntry, LorePosition};
use serde_json::{Map, Value, json};

use crate::import::loose;
use crate::import::lorebook::{Dialect, Reader, supplement};

const EXTENSIONS: &str = "extensions";
/// The fields that a character book's entry has outside its extensions, with their names there.
const RENAMED: [(&str, &str); 8] = [
    ("uid", "id"),
    ("key", "keys"),
    ("keysecondary", "secondary_keys"),
    ("comment", "comment"),
    ("content", "content"),
    ("constant", "constant"),
    ("selective", "selective"),
    ("order", "insertion_order"),
];

#[derive(Clone, Copy, PartialEq)]
enum Form {
    WorldInfo,
    CharacterBook,
}

/// These two also return warnings for the player.
pub(super) fn world_info(name: &str, book: &Book) -> (Value, Vec<String>) {
    (write(name, book, Form::WorldInfo), warnings(book))
}

/// `name` is for a book that has none among its foreign fields.
pub(crate) fn character_book(name: &str, book: &Book) -> (Value, Vec<String>) {
    let own = book.foreign.get("name").and_then(loose::name);
    let mut written = write(own.as_deref().unwrap_or(name), book, Form::CharacterBook);
    if !written[EXTENSIONS].is_object() {
        written[EXTENSIONS] = json!({});
    }
    (written, warnings(book))
}

fn warnings(book: &Book) -> Vec<String> {
    let is_secret = |entry: &&LoreEntry| entry.secret || !entry.hidden.is_empty();
    let secrets = match book.entries.iter().filter(is_secret).count() {
        0 => return Vec::new(),
        1 => "1 lore entry has".to_owned(),
        count => format!("{count} lore entries have"),
    };
    vec![format!(
        "{secrets} text that is for the narrator only. SillyTavern shows it like any other lore."
    )]
}

fn write(name: &str, book: &Book, form: Form) -> Value {
    let mut written = book.foreign.clone();
    let reader = Reader::new(Dialect::Tavern, name, &Foreign::new());
    // It would be taken for the depth of those that have none.
    let has_no_depth = |entry: &LoreEntry| entry.activation.scan_depth.is_none();
    if book.entries.iter().any(has_no_depth) {
        written.retain(|key, value| key != "scan_depth" || loose::count(value).unwrap_or(0) == 0);
    }
    written.insert("name".to_owned(), name.into());
    if !book.description.is_empty() {
        written.insert("description".to_owned(), book.description.clone().into());
    }
    let numbered = uids(&book.entries).into_iter().zip(&book.entries);
    let rows = numbered.map(|(uid, entry)| (uid.to_string(), row(entry, uid, form, &reader)));
    let entries = match form {
        Form::WorldInfo => rows.collect(),
        Form::CharacterBook => rows.map(|(_, row)| row).collect(),
    };
    written.insert("entries".to_owned(), entries);
    written.into()
}

/// The entries' own numbers, and free ones for the rest. SillyTavern keeps one entry a number.
fn uids(entries: &[LoreEntry]) -> Vec<u64> {
    let mut taken = HashSet::new();
    let own = |entry: &LoreEntry| {
        let uid = entry.foreign.get("uid").or(entry.foreign.get("id"))?;
        let uid = loose::text(uid)?.parse::<u32>().ok()?.into();
        taken.insert(uid).then_some(uid)
    };
    let own = Vec::from_iter(entries.iter().map(own));
    let mut free = (0..).filter(|uid| !taken.contains(uid));
    let uids = own
        .into_iter()
        .filter_map(|own| own.or_else(|| free.next()));
    uids.collect()
}

fn row(entry: &LoreEntry, uid: u64, form: Form, reader: &Reader) -> Value {
    let (mut row, mut rest) = settings::of(entry, uid);
    let mut extensions = match rest.shift_remove(EXTENSIONS) {
        Some(Value::Object(extensions)) => extensions,
        _ => Map::new(),
    };
    if form == Form::CharacterBook {
        row = for_card(entry, row, &mut extensions);
    }
    row.extend(rest);
    let mut row = Value::from(row);
    if !extensions.is_empty() {
        row[EXTENSIONS] = extensions.into();
    }

    let read = reader.entry(row.clone(), String::new(), &mut |_| {});
    let mut unsaid = supplement::between(&read.unwrap_or_default(), entry);
    unsaid.shift_remove("foreign");
    if !unsaid.is_empty() {
        row[EXTENSIONS][supplement::KEY] = unsaid.into();
    }
    // So that the entry does there what it does here. The supplement tells them apart again.
    let keys = if form == Form::WorldInfo {
        "key"
    } else {
        "keys"
    };
    row[keys] = Vec::from_iter(entry.activation.keys.iter().chain(&entry.aliases).cloned()).into();
    if let Value::String(content) = &mut row["content"]
        && !entry.hidden.is_empty()
    {
        content.extend([supplement::GAP, &entry.hidden]);
    }
    row
}

fn for_card(entry: &LoreEntry, settings: Foreign, extensions: &mut Foreign) -> Foreign {
    let (mut row, rules) = (Map::new(), &entry.activation);
    for (key, value) in settings {
        match RENAMED.iter().find(|(name, _)| *name == key) {
            Some((_, name)) => row.insert((*name).to_owned(), value),
            None if key == "disable" => row.insert("enabled".to_owned(), rules.enabled.into()),
            None if key == "addMemo" => row.insert(key, value),
            None => extensions.insert(extension_name(&key), value),
        };
    }
    let position = match entry.position {
        LorePosition::BeforeCharacters => "before_char",
        _ => "after_char",
    };
    row.insert("position".to_owned(), position.into());
    let is_pattern = rules.keys.first().is_some_and(|key| key.starts_with('/'));
    row.insert("use_regex".to_owned(), is_pattern.into());
    row.extend((rules.case_sensitive).map(|it| ("case_sensitive".to_owned(), it.into())));
    row
}

fn extension_name(name: &str) -> String {
    if ["selectiveLogic", "useProbability"].contains(&name) {
        return name.to_owned();
    }
    let letters = name.chars().flat_map(|letter| {
        let gap = letter.is_ascii_uppercase().then_some('_');
        gap.into_iter().chain([letter.to_ascii_lowercase()])
    });
    letters.collect()
}
