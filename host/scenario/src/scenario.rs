//! A scenario file: how the story is set up, and its steps.

mod answer;
mod step;

use std::path::Path;

pub(crate) use answer::{Answer, Says};
use footlight_engine::CompositionChange;
use footlight_engine::content::yaml::{self, Fields, Value, quote};
use footlight_engine::content::{Problems, SettingValue};
use footlight_engine::domain::PluginId;
pub(crate) use step::{Action, Control, Step};

const USUAL_CONTEXT: u32 = 8192;

pub(crate) struct Scenario {
    pub name: Option<String>,
    pub world: Option<Written<String>>,
    pub pack: Option<Written<String>>,
    /// Ids, or paths of packages.
    pub with: Vec<Written<String>>,
    pub without: Vec<Written<PluginId>>,
    pub settings: Vec<Written<CompositionChange>>,
    pub context: u32,
    pub seed: u32,
    /// The story's opening comes first.
    pub steps: Vec<Step>,
}

/// A value and its line.
#[derive(Clone)]
pub(crate) struct Written<T> {
    pub line: u32,
    pub value: T,
}

impl<T> Written<T> {
    pub fn at(place: Value, value: T) -> Self {
        let line = place.line();
        Self { line, value }
    }
}

impl Scenario {
    pub fn load(file: &Path) -> Result<Self, Problems> {
        let read = |top: Value| record(top, |fields| Some(Self::read(fields)));
        let scenario = yaml::read_file(file, read)?;
        match scenario.steps.iter().all(|step| step.expect.is_empty()) {
            false => Ok(scenario),
            true => Err(Problems::of(
                file,
                "this scenario expects nothing",
                "Give it \"steps:\", and at least one of them \"expect:\".",
            )),
        }
    }

    fn read(fields: &mut Fields) -> Self {
        let opening = fields.optional("opening").and_then(Step::read_opening);
        let mut steps = vec![opening.unwrap_or_else(Step::plain_opening)];
        steps.extend(fields.list("steps", Step::read));
        Self {
            name: fields.optional("name").and_then(text).map(|t| t.value),
            world: fields.optional("world").and_then(text),
            pack: fields.optional("pack").and_then(text),
            with: fields.list("with", text),
            without: fields.list("without", |id| Some(Written::at(id, id.id()?))),
            settings: entries(fields.optional("settings"))
                .into_iter()
                .flat_map(settings_of)
                .collect(),
            context: fields
                .optional("context")
                .and_then(|size| size.integer(512..=200_000))
                .unwrap_or(USUAL_CONTEXT),
            seed: fields
                .optional("seed")
                .and_then(|seed| seed.integer(0..=u32::MAX))
                .unwrap_or_default(),
            steps,
        }
    }
}

fn settings_of((plugin, settings): (Value, Value)) -> Vec<Written<CompositionChange>> {
    let plugin = plugin.id();
    let setting = |(key, value): (Value, Value)| {
        let change = CompositionChange::Set {
            plugin: plugin.clone()?,
            key: key.name()?.to_owned(),
            value: Some(SettingValue::Text(value.text()?.to_owned())),
        };
        Some(Written::at(key, change))
    };
    let settings = entries(Some(settings));
    settings.into_iter().filter_map(setting).collect()
}

pub(crate) fn text(value: Value) -> Option<Written<String>> {
    Some(Written::at(value, value.text()?.to_owned()))
}

pub(crate) fn entries(mapping: Option<Value>) -> Vec<(Value, Value)> {
    mapping.and_then(Value::entries).unwrap_or_default()
}

/// A list's items, or the one value that stands in its place, commas and all.
pub(crate) fn one_or_more(value: Value) -> Vec<Value> {
    match value.is_text() {
        true => vec![value],
        false => value.items(),
    }
}

/// A mapping with fixed keys. One that was left blank would check nothing, so it is a problem.
pub(crate) fn record<'a, T>(
    mapping: Value<'a>,
    read: impl FnOnce(&mut Fields<'a>) -> Option<T>,
) -> Option<T> {
    mapping.entries()?.into_iter().for_each(require_value);
    mapping.record(read)
}

pub(crate) fn require_value((key, value): (Value, Value)) {
    if let (true, Some(name)) = (value.is_blank(), key.text()) {
        key.problem(
            format!("{} is empty", quote(name)),
            "Give it a value, in quotes if it starts with #. To expect nothing at all, write [].",
        );
    }
}
