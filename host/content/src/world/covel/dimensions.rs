//! Dimensions. What changes in play becomes the story's stats, and what does not becomes lore.

use std::collections::HashMap;

use footlight_story::{Holders, LoreEntry, SceneChange, clip_name, limits};

use super::attributes;
use super::lore::constant;
use super::notes::NO_FIX;
use super::outline::{append, label, labelled, outline, outline_without};
use super::package::Package;
use super::sources::Part;
use crate::wording::quote;
use crate::world::{Opening, Stats, World};
use crate::yaml::{Fields, Value};

/// Below the lorebook's, which gets the budget first.
const ORDER: i32 = 50;
const START: &str = "startingConditions";
const DERIVED: &str = "x-derive";

#[derive(Default)]
pub(super) struct Dimensions {
    pub opening: Option<Opening>,
    /// The stats' names, by a dimension's id and the path within it, as in `grid.systems.clinic`.
    pub stats: HashMap<String, String>,
}

struct Reader<'a> {
    found: Dimensions,
    package: &'a Package<'a>,
    stats: &'a mut Stats,
    world: &'a mut World,
}

/// A dimension that changes in play.
struct Changing {
    /// Its name, then those of the groups within it that are being read.
    within: Vec<String>,
    /// Said once, with its first stat.
    rule: String,
    /// What no stat can hold.
    rest: String,
}

impl Dimensions {
    pub fn read(
        manifest: &mut Fields,
        package: &Package,
        stats: &mut Stats,
        world: &mut World,
    ) -> Self {
        let mut reader = Reader {
            found: Self::default(),
            package,
            stats,
            world,
        };
        if let Some(inline) = manifest.optional("dimensions") {
            reader.read_all(inline, false);
        }
        let named = manifest
            .optional("dimensionSources")
            .and_then(Value::entries);
        for (id, path) in named.unwrap_or_default() {
            package.read_named(path, |body| {
                reader.read(id.text().unwrap_or_default(), body, false)
            });
        }
        for file in package.files(Part::Dimensions) {
            package.read(file, |top| reader.read_all(top, file.hidden));
        }
        reader.found
    }
}

impl Reader<'_> {
    fn read_all(&mut self, all: Value, hidden: bool) {
        for (id, body) in all.entries().unwrap_or_default() {
            self.read(id.text().unwrap_or_default(), body, hidden);
        }
    }

    /// Older worlds write a dimension's value alone.
    fn read(&mut self, id: &str, body: Value, hidden: bool) {
        let (schema, initial) = (body.get("schema"), body.get("initialValue"));
        let is_declared = schema.is_some() || initial.is_some();
        let text = |key| {
            body.get(key)
                .filter(|_| is_declared)
                .map(outline)
                .unwrap_or_default()
        };
        let name = clip_name(&text("name")).unwrap_or_else(|| short(&label(id)));
        let value = if is_declared { initial } else { Some(body) };
        let mut rule = text("updateRule");
        let changes = !rule.is_empty() || schema.is_some_and(is_derived);
        match (schema.filter(|_| changes && !hidden), value) {
            (Some(schema), _) => {
                rule.insert_str(0, &(text("description") + " "));
                let mut changing = Changing {
                    within: Vec::new(),
                    rule: rule.trim().to_owned(),
                    rest: String::new(),
                };
                self.track(&mut changing, id, name.clone(), schema, value);
                let entry = constant(&name, changing.rest);
                self.world.add_foreign_lore(entry, body.origin());
            }
            (None, Some(value)) => {
                if id == START && !hidden {
                    self.found.opening = opening(value);
                }
                self.describe(&name, value, hidden);
            }
            (None, None) => {}
        }
    }

    /// Makes a stat of each single value that the schema names.
    fn track(
        &mut self,
        changing: &mut Changing,
        path: &str,
        title: String,
        schema: Value,
        value: Option<Value>,
    ) {
        if let Some(properties) = schema.get("properties").and_then(Value::entries) {
            let values = value
                .filter(|value| value.is_map())
                .and_then(Value::entries);
            let values = values
                .into_iter()
                .flatten()
                .map(|(key, value)| (key.text(), value));
            let values: HashMap<_, _> = values.collect();
            changing.within.push(short(&title));
            for (key, schema) in properties {
                let (value, key) = (values.get(&key.text()), key.text().unwrap_or_default());
                let title = schema.get("title").map_or_else(|| label(key), outline);
                self.track(
                    changing,
                    &short(&format!("{path}.{key}")),
                    title,
                    schema,
                    value.copied(),
                );
            }
            changing.within.pop();
            return;
        }
        let name = match changing.within.is_empty() {
            true => title,
            false => short(&format!("{title} ({})", changing.within.join(", "))),
        };
        if let Some(derived) = schema.get(DERIVED) {
            self.package.notes.unused_at(derived.origin(), DERIVED);
        }
        let kind = schema.get("type").map(outline).unwrap_or_default();
        if !["array", "object"].contains(&kind.as_str()) {
            let (min, max) = (schema.get("minimum"), schema.get("maximum"));
            let scale = attributes::scale(&kind, min, max, schema.get("enum"));
            let mut stat = attributes::stat(name.clone(), Holders::Story, scale, value);
            stat.description = std::mem::take(&mut changing.rule);
            if let Some(name) = self.stats.add(stat, None, schema) {
                self.found.stats.insert(path.to_owned(), name);
                return;
            }
        }
        let cause = format!(
            "{} is not kept up to date; the narrator is told how it starts",
            quote(&name)
        );
        schema.problem(cause, NO_FIX);
        if let Some(text) = value.map(outline).filter(|text| !text.is_empty()) {
            append(
                &mut changing.rest,
                &labelled(&format!("{name}, as the story begins"), &text),
            );
        }
    }

    /// Each thing with a name gets an entry that its name calls up, and the rest is always on.
    fn describe(&mut self, name: &str, value: Value, secret: bool) {
        let mut add = |entry, written: Value| {
            let entry = LoreEntry {
                secret,
                order: ORDER,
                ..entry
            };
            self.world.add_foreign_lore(entry, written.origin());
        };
        let rest = outline_without(value, &mut |item| {
            let Some(own) = name_of(item) else {
                return false;
            };
            let mut keys = vec![own.clone()];
            let content = outline_without(item, &mut |within| {
                keys.extend(name_of(within));
                false
            });
            let mut entry = constant(&own, labelled(name, &content));
            (entry.activation.constant, entry.activation.keys) = (false, keys);
            add(entry, item);
            true
        });
        add(constant(name, rest), value);
    }
}

/// A name is repeated for all that lies within it, so it must not grow without limit.
fn short(name: &str) -> String {
    clip_name(name).unwrap_or_default()
}

fn name_of(record: Value) -> Option<String> {
    clip_name(&outline(record.get("name")?))
}

fn is_derived(schema: Value) -> bool {
    let properties = schema.get("properties").and_then(Value::entries);
    schema.get(DERIVED).is_some()
        || properties
            .into_iter()
            .flatten()
            .any(|(_, own)| is_derived(own))
}

fn opening(start: Value) -> Option<Opening> {
    let text = outline(start.get("openingScenario")?);
    (text.len() <= limits::REPLY).then(|| Opening {
        title: String::new(),
        text,
        character: None,
        scene: SceneChange {
            place: start
                .get("startingLocation")
                .and_then(|place| clip_name(&outline(place))),
            ..SceneChange::default()
        },
    })
}
