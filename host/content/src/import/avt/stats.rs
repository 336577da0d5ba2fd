//! Characters' runtime variables, as stats.

use std::collections::BTreeMap;

use footlight_story::{Holders, Scale, Stat, StatValue, clip_name};
use serde_json::{Map, Value, json};

use super::document::Document;
use super::records::{self, Kind};
use super::{items, words};
use crate::import::loose;

/// Those of a row that have a value, by name.
pub(super) fn values(row: &Value) -> impl Iterator<Item = (String, Value)> {
    let variables = row["metadata"]["runtimeVars"].as_object().into_iter();
    variables.flatten().filter_map(|(_, variable)| {
        let value = Some(variable["v"].clone()).filter(|value| !value.is_null())?;
        Some((loose::name(&variable["variableName"])?, value))
    })
}

/// The values that are on their stats' scales, as they are stored.
pub(super) fn admit(
    values: impl Iterator<Item = (String, Value)>,
    stats: &[Stat],
) -> Map<String, Value> {
    let admitted = values.filter_map(|(name, value)| {
        let stat = stats.iter().find(|stat| stat.name == name)?;
        Some((name, json!(on_scale(stat, &value)?)))
    });
    admitted.collect()
}

fn on_scale(stat: &Stat, value: &Value) -> Option<StatValue> {
    let value = match stat.scale {
        Scale::Number { .. } => StatValue::Number(whole(value)?),
        _ => StatValue::Text(clip_name(&words(value)).unwrap_or_default()),
    };
    stat.admit(&value).ok()
}

fn whole(value: &Value) -> Option<i64> {
    words(value).parse().ok()
}

#[derive(Default)]
struct Seen {
    values: Vec<Value>,
    on_player: bool,
    on_cast: bool,
}

/// Files before version 1.9.0 have values without definitions.
pub(super) fn define(document: &Document) -> Vec<Stat> {
    let mut seen = BTreeMap::<String, Seen>::new();
    let declared = items(&document.top["packBinding"]["runtimeVariables"]).iter();
    let declared = declared.filter(|variable| variable["entityType"] == "character");
    let declared: BTreeMap<String, &Value> = declared
        .filter_map(|variable| Some((loose::name(&variable["variableName"])?, variable)))
        .collect();
    seen.extend(declared.keys().map(|name| (name.clone(), Seen::default())));
    for row in document.all_rows(Kind::Character) {
        for (name, value) in values(row) {
            let seen = seen.entry(name).or_default();
            seen.values.push(value);
            seen.on_player |= records::is_protagonist(row);
            seen.on_cast |= !records::is_protagonist(row);
        }
    }
    let define = |(name, seen): (String, Seen)| {
        let declared = declared.get(&name).copied().unwrap_or(&Value::Null);
        let scale = scale(declared, &seen.values);
        let mut stat = Stat {
            name,
            description: loose::text(&declared["description"])
                .unwrap_or_else(|| words(&declared["displayName"])),
            holders: match (seen.on_player, seen.on_cast) {
                (true, false) => Holders::Players,
                (false, true) => Holders::Cast,
                _ => Holders::Everyone,
            },
            default: match &scale {
                Scale::Number { min, max } => StatValue::Number(0.clamp(*min, *max)),
                Scale::Choice(choices) => StatValue::Text(choices[0].clone()),
                Scale::Text => StatValue::Text(String::new()),
            },
            scale,
            ability: false,
        };
        stat.default = on_scale(&stat, &declared["defaultValue"]).unwrap_or(stat.default);
        stat
    };
    seen.into_iter().map(define).collect()
}

/// Wide enough for every value. A number without a declared maximum is text, which needs none.
fn scale(declared: &Value, values: &[Value]) -> Scale {
    let numbers: Option<Vec<i64>> = values.iter().map(whole).collect();
    if let (Some(numbers), Some(max)) = (numbers, whole(&declared["maxValue"])) {
        let min = whole(&declared["minValue"]).unwrap_or(0).min(max);
        return Scale::Number {
            min: numbers.iter().copied().fold(min, i64::min),
            max: numbers.iter().copied().fold(max, i64::max),
        };
    }
    let options = items(&declared["enumOptions"]).iter();
    let mut choices = Vec::from_iter(options.filter_map(|option| loose::name(&option["value"])));
    let is_offered = |value: &Value| choices.contains(&words(value));
    if choices.is_empty() || !values.iter().all(is_offered) {
        return Scale::Text;
    }
    choices.dedup();
    Scale::Choice(choices)
}
