//! What is asked for in each call, and how much of a flawed answer is kept.

use std::collections::HashSet;

use footlight_models::Schema;
use footlight_story::fold_name;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::assistant::one_line;
use crate::assistant::tools::as_text;

pub const MOST_CAST: usize = 4;
const MOST_ENTRIES: usize = 6;
const MOST_OPENINGS: usize = 2;
/// Characters in a name or a title. A model that writes more has mistaken the field.
const LONGEST_NAME: usize = 80;

pub trait Part: Sized {
    const TEMPLATE: &str;
    const WHAT: &str;

    fn schema() -> Schema;
    /// `None` if nothing of it is sound.
    fn read(answer: &Value) -> Option<Self>;
}

pub fn read<T: Part>(
    mut answer: Value,
    is_cut: bool,
    is_echo: &impl Fn(&str) -> bool,
) -> Option<T> {
    if is_cut {
        drop_unfinished(&mut answer);
    }
    drop_echoes(&mut answer, is_echo);
    T::read(&answer)
}

fn drop_echoes(value: &mut Value, is_echo: &impl Fn(&str) -> bool) {
    match value {
        Value::Object(fields) => fields.values_mut().for_each(|it| drop_echoes(it, is_echo)),
        Value::Array(items) => items.iter_mut().for_each(|it| drop_echoes(it, is_echo)),
        Value::String(text) if is_echo(text) => text.clear(),
        _ => {}
    }
}

/// The last text of an answer that was cut off keeps only its whole sentences.
fn drop_unfinished(value: &mut Value) {
    match value {
        Value::Object(fields) => fields.values_mut().next_back().map_or((), drop_unfinished),
        Value::Array(items) => items.last_mut().map_or((), drop_unfinished),
        Value::String(text) => {
            let is_within = |c| !".!?。！？”".contains(c);
            text.truncate(text.trim_end_matches(is_within).len());
        }
        _ => {}
    }
}

pub struct Setting {
    pub title: String,
    pub summary: String,
    pub setting: String,
}

impl Part for Setting {
    const TEMPLATE: &str = "idea-setting";
    const WHAT: &str = "the setting";

    fn schema() -> Schema {
        compile([("title", short()), ("summary", text()), ("setting", text())])
    }

    fn read(answer: &Value) -> Option<Self> {
        let summary = prose(&answer["summary"]);
        Some(Self {
            title: name(&answer["title"])?,
            setting: prose(&answer["setting"]).or_else(|| summary.clone())?,
            summary: summary.unwrap_or_default(),
        })
    }
}

#[derive(Clone, Default, Serialize)]
pub struct Person {
    pub name: String,
    pub title: String,
    pub description: String,
    #[serde(skip)]
    pub voice: String,
    #[serde(skip)]
    pub secret: String,
}

#[derive(Default)]
pub struct Cast {
    pub player: Option<Person>,
    pub cast: Vec<Person>,
}

impl Part for Cast {
    const TEMPLATE: &str = "idea-cast";
    const WHAT: &str = "the cast";

    fn schema() -> Schema {
        let player = [
            ("name", short()),
            ("title", short()),
            ("description", text()),
        ];
        let more = [("voice", text()), ("secret", text())];
        let member = object(player.clone().into_iter().chain(more));
        compile([
            ("player", object(player)),
            ("cast", list(member, 2, MOST_CAST)),
        ])
    }

    fn read(answer: &Value) -> Option<Self> {
        let mut seen = HashSet::new();
        let mut person = |value: &Value| {
            let person = Person {
                name: name(&value["name"])?,
                title: name(&value["title"]).unwrap_or_default(),
                description: prose(&value["description"])?,
                voice: prose(&value["voice"]).unwrap_or_default(),
                secret: prose(&value["secret"]).unwrap_or_default(),
            };
            seen.insert(fold_name(&person.name)).then_some(person)
        };
        let player = person(&answer["player"]);
        let cast = Vec::from_iter(items(&answer["cast"]).filter_map(person).take(MOST_CAST));
        (player.is_some() || !cast.is_empty()).then_some(Self { player, cast })
    }
}

pub struct Entry {
    pub title: String,
    pub keys: String,
    pub content: String,
}

#[derive(Default)]
pub struct Lore(pub Vec<Entry>);

impl Part for Lore {
    const TEMPLATE: &str = "idea-lore";
    const WHAT: &str = "the lore";

    fn schema() -> Schema {
        let keys = list(short(), 1, 4);
        let entry = object([("title", short()), ("keys", keys), ("content", text())]);
        compile([("entries", list(entry, 3, MOST_ENTRIES))])
    }

    fn read(answer: &Value) -> Option<Self> {
        let mut seen = HashSet::new();
        let entry = |value: &Value| {
            let (title, content) = (name(&value["title"])?, prose(&value["content"])?);
            let keys = Vec::from_iter(items(&value["keys"]).filter_map(name));
            let keys = if keys.is_empty() {
                title.clone()
            } else {
                keys.join("\n")
            };
            let is_new = seen.insert(fold_name(&title));
            is_new.then_some(Entry {
                title,
                keys,
                content,
            })
        };
        let entries = items(&answer["entries"]).filter_map(entry);
        Some(Self(entries.take(MOST_ENTRIES).collect())).filter(|lore| !lore.0.is_empty())
    }
}

#[derive(Default)]
pub struct Openings(pub Vec<String>);

impl Part for Openings {
    const TEMPLATE: &str = "idea-openings";
    const WHAT: &str = "the openings";

    fn schema() -> Schema {
        compile([("openings", list(text(), 1, MOST_OPENINGS))])
    }

    fn read(answer: &Value) -> Option<Self> {
        let openings = items(&answer["openings"]).filter_map(prose);
        // A lone word, such as one of the schema's, is no scene.
        let openings = openings.filter(|text| text.contains(' ') || !text.is_ascii());
        let mut openings = Vec::from_iter(openings.take(MOST_OPENINGS));
        openings.dedup();
        (!openings.is_empty()).then_some(Self(openings))
    }
}

/// One value stands for a list of one.
fn items(value: &Value) -> impl Iterator<Item = &Value> {
    let one = std::slice::from_ref(value);
    value.as_array().map_or(one, Vec::as_slice).iter()
}

/// Paragraphs may come as a list.
fn prose(value: &Value) -> Option<String> {
    let text = items(value).all(Value::is_string).then(|| as_text(value))?;
    let text = text.trim();
    text.contains(char::is_alphanumeric)
        .then(|| text.to_owned())
}

fn name(value: &Value) -> Option<String> {
    let name = one_line(&prose(value)?);
    (name.chars().count() <= LONGEST_NAME).then_some(name)
}

fn text() -> Value {
    json!({ "type": "string" })
}

fn short() -> Value {
    json!({ "type": "string", "maxLength": LONGEST_NAME })
}

fn list(items: Value, least: usize, most: usize) -> Value {
    json!({ "type": "array", "items": items, "minItems": least, "maxItems": most })
}

fn object(properties: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    let properties = properties.into_iter();
    let properties = Map::from_iter(properties.map(|(name, schema)| (name.to_owned(), schema)));
    json!({
        "type": "object",
        "properties": properties,
        "required": Vec::from_iter(properties.keys()),
        "additionalProperties": false,
    })
}

fn compile(properties: impl IntoIterator<Item = (&'static str, Value)>) -> Schema {
    Schema::new(&object(properties).to_string()).expect("the idea's schemas are valid")
}
