//! `characterSchema`: which of a character's fields are stats.

use std::collections::HashMap;

use footlight_story::{Holders, Scale, Stat, StatValue, clip_name, fold_name};

use super::outline::{label, outline};
use crate::setting::parse_integer;
use crate::world::stats::{LARGEST, Stats};
use crate::yaml::{Fields, Value};

/// Each attribute's name, by its id.
pub(super) struct Attributes(HashMap<String, String>);

impl Attributes {
    pub fn read(manifest: &mut Fields, stats: &mut Stats) -> Self {
        Self(manifest.record("characterSchema", |schema| {
            // A character's type is only ever shown.
            schema.skip(&["types"]);
            let read = |item: Value| item.record(|fields| attribute(fields, stats));
            schema.list("attributes", read).into_iter().collect()
        }))
    }

    /// What a field is called. Real ones need not be in the schema.
    pub fn name(&self, id: &str) -> String {
        self.0.get(id).cloned().unwrap_or_else(|| label(id))
    }
}

fn attribute(fields: &mut Fields, stats: &mut Stats) -> Option<(String, String)> {
    fields.skip(&["itemType", "subSchema", "valueType"]);
    let written = fields.required("id");
    let name = fields.optional("name").and_then(Value::name);
    let (kind, category) = (fields.text("type"), fields.text("category"));
    let (min, max) = (fields.optional("min"), fields.optional("max"));
    let scale = scale(&kind, min, max, fields.optional("options"));
    let (description, default) = (fields.text("description"), fields.optional("defaultValue"));
    let id = written?.name()?;
    let name = name.map_or_else(|| label(id), str::to_owned);
    // The rest describe a character, and go in the description.
    if scale != Scale::Text || kind == "number" || category == "stats" {
        let stat = Stat {
            ability: category == "abilities" && matches!(scale, Scale::Number { .. }),
            description,
            ..stat(name.clone(), Holders::Everyone, scale, default)
        };
        stats.add(stat, Some(id), written?);
    }
    Some((id.to_owned(), name))
}

/// Without a range of whole numbers, a number is kept as text.
pub(super) fn scale(
    kind: &str,
    min: Option<Value>,
    max: Option<Value>,
    options: Option<Value>,
) -> Scale {
    let bound = |written: Value| parse_integer(written.text()?, -LARGEST, LARGEST).ok();
    let options = options.map(Value::items).unwrap_or_default();
    let options: Vec<_> = options
        .into_iter()
        .filter_map(|o| clip_name(o.text()?))
        .collect();
    match (kind, min.map_or(Some(0), bound), max.and_then(bound)) {
        _ if !options.is_empty() => Scale::Choice(options),
        ("boolean", ..) => Scale::Choice(vec![false.to_string(), true.to_string()]),
        ("number" | "integer", Some(min), Some(max)) if min < max => Scale::Number { min, max },
        _ => Scale::Text,
    }
}

pub(super) fn stat(name: String, holders: Holders, scale: Scale, default: Option<Value>) -> Stat {
    let default = default.and_then(|written| value(&scale, written));
    Stat {
        name,
        description: String::new(),
        holders,
        default: default.unwrap_or_else(|| crate::world::stats::usual_value(&scale)),
        scale,
        ability: false,
    }
}

/// What was written, if it is on the scale.
pub(super) fn value(scale: &Scale, written: Value) -> Option<StatValue> {
    let text = outline(written);
    match scale {
        Scale::Number { min, max } => parse_integer(&text, *min, *max).ok().map(StatValue::Number),
        Scale::Choice(options) => {
            let wanted = fold_name(&text);
            let chosen = options.iter().find(|option| fold_name(option) == wanted);
            chosen.cloned().map(StatValue::Text)
        }
        Scale::Text => clip_name(&text)
            .filter(|whole| *whole == text)
            .map(StatValue::Text),
    }
}
