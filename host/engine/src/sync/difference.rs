//! Where two versions of a record differ, field by field, in the editors' words where they have any.

use std::collections::{HashMap, HashSet};

use footlight_store::Authored as _;
use footlight_story::LoreEntry;
use footlight_story::vault::{Book, Material, VaultItem};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::record::Record;
use crate::vault::{Field, Part, Vault};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    /// The title of the entry that it is in, within a lorebook or a character.
    pub entry: Option<String>,
    /// Empty where the record is one text.
    pub field: String,
    /// Empty where that version lacks it.
    pub mine: String,
    pub theirs: String,
}

/// `mine` is `None` if it has since been removed.
pub fn between(vault: &Vault, mine: Option<&Record>, theirs: &Record) -> Vec<Difference> {
    let mut all = match (mine, theirs) {
        (Some(Record::Item(mine)), Record::Item(theirs)) => in_items(vault, mine, theirs),
        _ => match lore(theirs) {
            Some(theirs) => in_entries(vault, mine.and_then(lore).as_ref(), Some(&theirs)),
            None => Vec::new(),
        },
    };
    if all.is_empty() {
        in_values(
            "",
            &mine.map_or(Value::Null, value),
            &value(theirs),
            &mut all,
        );
    }
    all
}

fn lore(record: &Record) -> Option<LoreEntry> {
    match record {
        Record::Authored(it) if it.kind == LoreEntry::KIND => LoreEntry::deserialize(&it.body).ok(),
        _ => None,
    }
}

fn in_items(vault: &Vault, mine: &VaultItem, theirs: &VaultItem) -> Vec<Difference> {
    let [own, other] = [mine, theirs].map(|item| vault.fields(item, Part::Itself));
    let mut all = in_fields(&own, &other);
    let rest = |item: &VaultItem| json!({ "picture": item.picture, "links": item.links });
    in_values("", &rest(mine), &rest(theirs), &mut all);
    for (own, other) in paired(mine.lore(), theirs.lore(), |entry| entry.id.0.as_str()) {
        let Some(entry) = own.or(other).filter(|_| own != other) else {
            continue;
        };
        let mut names = [&entry.title].into_iter().chain(&entry.activation.keys);
        let name = names.find(|name| !name.is_empty()).unwrap_or(&entry.id.0);
        let within = |difference| Difference {
            entry: Some(name.clone()),
            ..difference
        };
        all.extend(in_entries(vault, own, other).into_iter().map(within));
    }
    all
}

/// Of an entry that only one side has, only the fields that are set are given.
fn in_entries(
    vault: &Vault,
    mine: Option<&LoreEntry>,
    theirs: Option<&LoreEntry>,
) -> Vec<Difference> {
    let [own, other] = [mine, theirs].map(|entry| {
        let book = Book {
            entries: vec![entry.cloned().unwrap_or_default()],
            ..Book::default()
        };
        let holder = VaultItem::new("", Material::Lorebook(book));
        vault.fields(&holder, Part::Entry(0))
    });
    let mut all = in_fields(&own, &other);
    for difference in &mut all {
        if mine.is_none() {
            difference.mine.clear();
        } else if theirs.is_none() {
            difference.theirs.clear();
        }
    }
    all
}

fn in_fields(mine: &[Field], theirs: &[Field]) -> Vec<Difference> {
    let text = |field: Option<&Field>| field.map(|it| it.value.clone()).unwrap_or_default();
    let pairs = paired(mine, theirs, |field| field.name.as_str()).into_iter();
    let all = pairs.filter_map(|(own, other)| {
        Some(Difference {
            entry: None,
            field: own.or(other)?.label.clone(),
            mine: text(own),
            theirs: text(other),
        })
    });
    all.filter(|it| it.mine != it.theirs).collect()
}

/// Mine in order, each with its counterpart, and then those that only they have.
fn paired<'a, T>(
    mine: &'a [T],
    theirs: &'a [T],
    key: fn(&T) -> &str,
) -> Vec<(Option<&'a T>, Option<&'a T>)> {
    let own = HashSet::<_>::from_iter(mine.iter().map(key));
    let others = HashMap::<_, _>::from_iter(theirs.iter().map(|it| (key(it), it)));
    let pair = |it: &'a T| (Some(it), others.get(key(it)).copied());
    let further = theirs.iter().filter(|it| !own.contains(key(it)));
    let further = further.map(|it| (None, Some(it)));
    mine.iter().map(pair).chain(further).collect()
}

fn value(record: &Record) -> Value {
    match record {
        Record::Title(title) => json!(title),
        Record::World { parts, cover } => {
            let parts = parts.iter().map(|it| (it.kind.clone(), it.body.clone()));
            Value::from_iter(parts.chain([("cover".to_owned(), json!(cover))]))
        }
        Record::Checkpoints(_, names) => json!(names),
        Record::Authored(record) => record.body.clone(),
        Record::Item(item) => json!(item),
    }
}

/// For what no editor's table describes. A field is called by the keys that lead to it.
fn in_values(path: &str, mine: &Value, theirs: &Value, all: &mut Vec<Difference>) {
    let has_keys = |value: &Value| value.is_object() || value.is_null();
    if mine == theirs {
        return;
    }
    if !has_keys(mine) || !has_keys(theirs) {
        return all.push(Difference {
            entry: None,
            field: path.to_owned(),
            mine: text(mine),
            theirs: text(theirs),
        });
    }
    let objects = [mine, theirs].into_iter().filter_map(Value::as_object);
    let mut seen = HashSet::new();
    for key in objects
        .flat_map(|it| it.keys())
        .filter(|it| seen.insert(*it))
    {
        let path = match path {
            "" => key.clone(),
            path => format!("{path} · {key}"),
        };
        in_values(&path, &mine[key], &theirs[key], all);
    }
}

fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(text)).join("\n"),
        Value::Object(fields) => {
            let line = |(key, value)| format!("{key}: {}", text(value));
            Vec::from_iter(fields.iter().map(line)).join("\n")
        }
        other => other.to_string(),
    }
}
