//! The settings that a plugin or the app declares, and the values that fit them.

use std::collections::BTreeSet;
use std::fmt;

use footlight_story::limits;
use serde::{Deserialize, Serialize};

use crate::Problems;
use crate::wording::{quote, suggest};
use crate::yaml::{self, Fields, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    pub key: String,
    /// Other keys by which a world may set it.
    pub aliases: Vec<String>,
    pub label: String,
    pub help: String,
    pub kind: SettingKind,
    pub default: SettingValue,
    /// It has no effect unless all of these hold.
    pub only_when: Vec<Condition>,
}

/// That another of the plugin's settings has one of these values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    pub key: String,
    pub values: Vec<SettingValue>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SettingKind {
    Toggle,
    Integer {
        min: i64,
        max: i64,
    },
    Text {
        multiline: bool,
    },
    /// Its value is the `Text` of one choice.
    Choice(Vec<SettingChoice>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SettingChoice {
    pub value: String,
    pub label: String,
    /// Other values by which a world may choose it.
    pub aliases: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum SettingValue {
    Toggle(bool),
    Integer(i64),
    Text(String),
}

impl fmt::Display for SettingValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Toggle(on) => on.fmt(f),
            Self::Integer(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

impl Setting {
    /// Reads a file that holds just what a manifest has under `settings`.
    pub fn declared_in(file: &str, text: &str) -> Result<Vec<Self>, Problems> {
        yaml::read_text(file, text, read_all)
    }
}

impl SettingKind {
    /// What the player sees of a value, if it is one of several choices.
    pub fn label(&self, value: &SettingValue) -> Option<&str> {
        let (Self::Choice(choices), SettingValue::Text(value)) = (self, value) else {
            return None;
        };
        let chosen = choices.iter().find(|choice| choice.value == *value)?;
        Some(&chosen.label)
    }

    /// The value that this text means here, or else the fix.
    pub fn parse(&self, text: &str) -> Result<SettingValue, String> {
        let text = text.trim();
        match self {
            Self::Toggle => parse_toggle(text).map(SettingValue::Toggle),
            Self::Integer { min, max } => {
                parse_integer(text, *min, *max).map(SettingValue::Integer)
            }
            Self::Text { .. } if text.len() > limits::ACTION => {
                Err(format!("Keep it within {} KiB.", limits::ACTION >> 10))
            }
            Self::Text { multiline: false } if text.contains('\n') => {
                Err("Keep it to one line.".to_owned())
            }
            Self::Text { .. } => Ok(SettingValue::Text(text.to_owned())),
            Self::Choice(choices) => {
                let values = || choices.iter().map(|choice| choice.value.as_str());
                let wanted = text.to_lowercase();
                let chosen = values().find(|value| value.to_lowercase() == wanted);
                chosen
                    .map(|value| SettingValue::Text(value.to_owned()))
                    .ok_or_else(|| suggest(text, values()))
            }
        }
    }
}

pub(crate) fn parse_toggle(text: &str) -> Result<bool, String> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err("Use true or false.".to_owned()),
    }
}

pub(crate) fn parse_integer(text: &str, min: i64, max: i64) -> Result<i64, String> {
    // Scripts write 70 as 70.0. Longer tails are refused, because 1.000 may mean a thousand.
    let number = text.strip_suffix(".0").unwrap_or(text).parse().ok();
    number
        .filter(|number| (min..=max).contains(number))
        .ok_or_else(|| format!("Use a whole number from {min} to {max}."))
}

/// Reads a manifest's `settings`.
pub(crate) fn read_all(settings: Value) -> Option<Vec<Setting>> {
    let mut seen = BTreeSet::new();
    let mut all = Vec::new();
    for (written, declaration) in settings.entries()? {
        let Some(key) = written.text() else { continue };
        let plain = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        if key.is_empty() || !key.chars().all(plain) {
            written.problem(
                format!("{} cannot be a setting's key", quote(key)),
                "Use letters (a to z), digits, hyphens and underscores.",
            );
        } else if !seen.insert(key.to_ascii_lowercase()) {
            written.problem(
                format!("there is already a setting {}", quote(key)),
                "Use keys that differ by more than letter case.",
            );
        }
        all.extend(declaration.record(|fields| read(key, fields, &all)));
    }
    Some(all)
}

fn read(key: &str, fields: &mut Fields, above: &[Setting]) -> Option<Setting> {
    let label = fields.required_name("label");
    let help = fields.text("help");
    let aliases = fields.names("aliases");
    let written_default = fields.optional("default");
    let conditions = fields.optional("onlyWhen").and_then(Value::entries);
    let only_when = (conditions.into_iter().flatten())
        .filter_map(|(key, values)| read_condition(key, values, above))
        .collect();
    let (kind, fallback) = read_kind(fields)?;
    let default = match written_default {
        Some(value) => value.parsed(|text| kind.parse(text))?,
        None => fallback,
    };
    Some(Setting {
        key: key.to_owned(),
        aliases,
        label,
        help,
        kind,
        default,
        only_when,
    })
}

fn read_condition(key: Value, values: Value, above: &[Setting]) -> Option<Condition> {
    let name = key.text()?;
    let Some(other) = above.iter().find(|it| it.key.eq_ignore_ascii_case(name)) else {
        return key.refuse(
            format!("there is no setting {} above this one", quote(name)),
            "Name one of the plugin's settings, and put that one first.",
        );
    };
    let parse = |value: Value| value.parsed(|text| other.kind.parse(text));
    Some(Condition {
        key: other.key.clone(),
        values: values.items().into_iter().filter_map(parse).collect(),
    })
}

/// The kind, and its default where the manifest gives none.
fn read_kind(fields: &mut Fields) -> Option<(SettingKind, SettingValue)> {
    type Reader = fn(&mut Fields) -> Option<(SettingKind, SettingValue)>;
    let readers: [(&str, Reader); 4] = [
        ("toggle", |_| {
            Some((SettingKind::Toggle, SettingValue::Toggle(false)))
        }),
        ("integer", read_integer),
        ("text", |fields| {
            let multiline = fields.flag("multiline");
            Some((
                SettingKind::Text { multiline },
                SettingValue::Text(String::new()),
            ))
        }),
        ("choice", read_choices),
    ];
    let Some(read) = fields
        .required("type")
        .and_then(|value| value.choice(&readers))
    else {
        fields.skip(&["min", "max", "multiline", "choices"]);
        return None;
    };
    read(fields)
}

fn read_integer(fields: &mut Fields) -> Option<(SettingKind, SettingValue)> {
    let min = fields
        .required("min")
        .and_then(|min| min.integer(i64::MIN..=i64::MAX));
    let written_max = fields.required("max")?;
    let (max, min) = (written_max.integer(i64::MIN..=i64::MAX)?, min?);
    if max < min {
        return written_max.refuse(
            format!("\"max\" is {max}, which is below \"min\", {min}"),
            "Swap them.",
        );
    }
    Some((
        SettingKind::Integer { min, max },
        SettingValue::Integer(min),
    ))
}

fn read_choices(fields: &mut Fields) -> Option<(SettingKind, SettingValue)> {
    let list = fields.required("choices")?;
    let mut seen = BTreeSet::new();
    let read_one = |item: Value| {
        let (value, label, aliases) = if item.is_text() {
            (item.name()?, None, Vec::new())
        } else {
            item.record(|fields| {
                let value = fields.required("value").and_then(Value::name);
                let label = fields.optional("label").and_then(Value::name);
                let aliases = fields.names("aliases");
                Some((value?, label, aliases))
            })?
        };
        if !seen.insert(value.to_lowercase()) {
            item.problem(
                format!("the choice {} appears twice", quote(value)),
                "Keep one of them.",
            );
        }
        Some(SettingChoice {
            value: value.to_owned(),
            label: label.unwrap_or(value).to_owned(),
            aliases,
        })
    };
    let choices: Vec<_> = list.items().into_iter().filter_map(read_one).collect();
    let Some(first) = choices.first().map(|choice| choice.value.clone()) else {
        return list.refuse(
            "there is nothing to choose from",
            "List at least one choice.",
        );
    };
    Some((SettingKind::Choice(choices), SettingValue::Text(first)))
}
