//! One version of a file's text, and the values in it.

use std::path::Path;
use std::sync::OnceLock;

use serde_json::Value;

use super::patch::{self, Patch};
use super::{EditError, Problems};
use crate::yaml::tree::{self, Node, Shape};

/// One step from a value to a value inside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Key(String),
    Index(usize),
}

impl Step {
    pub fn key(key: &str) -> Self {
        Self::Key(key.to_owned())
    }

    fn in_value<'a>(&self, value: &'a Value) -> Option<&'a Value> {
        match self {
            Self::Key(key) => value.get(key),
            Self::Index(index) => value.get(index),
        }
    }
}

pub(super) fn value_at<'a>(top: &'a Value, route: &[Step]) -> Option<&'a Value> {
    route
        .iter()
        .try_fold(top, |value, step| step.in_value(value))
}

pub(super) struct Document {
    pub file: String,
    /// With `\n` for every line ending.
    pub text: String,
    /// By the parser that loads worlds, when it is first needed.
    parsed: OnceLock<Result<(Node, Value), Problems>>,
}

impl Document {
    pub fn new(file: &str, text: String) -> Self {
        Self {
            file: file.to_owned(),
            text,
            parsed: OnceLock::new(),
        }
    }

    fn parsed(&self) -> Result<&(Node, Value), Problems> {
        let parse = || {
            let node =
                tree::parse(&self.file, &self.text).map_err(|problem| Problems(vec![problem]))?;
            let value = value_of(&node);
            Ok((node, value))
        };
        self.parsed
            .get_or_init(parse)
            .as_ref()
            .map_err(Problems::clone)
    }

    /// Every single value in it is text, as it was spelt.
    pub fn value(&self) -> Result<&Value, Problems> {
        Ok(&self.parsed()?.1)
    }

    pub fn get(&self, route: &[Step]) -> Option<&Value> {
        value_at(self.value().ok()?, route)
    }

    /// The way to the innermost value that starts on or before a line.
    pub fn route_at(&self, line: u32) -> Vec<Step> {
        let mut route = Vec::new();
        let mut next = self.parsed().ok().map(|(node, _)| node);
        while let Some(node) = next {
            let inner = children(node)
                .take_while(|(_, starts, _)| *starts <= line)
                .last();
            next = inner.map(|(step, _, node)| {
                route.push(step);
                node
            });
        }
        route
    }

    /// The line on which a value starts, or else the nearest value around it.
    pub fn line_of(&self, route: &[Step]) -> u32 {
        let mut found = self.parsed().ok().map(|(node, _)| node);
        let mut line = 1;
        for wanted in route {
            let inner = found.and_then(|node| children(node).find(|(step, ..)| step == wanted));
            line = inner.as_ref().map_or(line, |(_, starts, _)| *starts);
            found = inner.map(|(.., node)| node);
        }
        line
    }

    /// The same file with one value set or, for `None`, removed. It is read back, and refused
    /// unless that value is all that has changed.
    pub fn with(&self, route: &[Step], new: Option<Value>) -> Result<Self, EditError> {
        let beyond = || EditError::Beyond(self.file.clone());
        let patches = Patch::plan(self.value()?, route, new).ok_or_else(beyond)?;
        let patched = |mut value: Value| {
            patches
                .iter()
                .try_for_each(|patch| patch.apply(&mut value))?;
            Some(value)
        };
        let expected = patched(self.value()?.clone()).ok_or_else(beyond)?;
        let text = match self.as_json() {
            _ if patches.is_empty() => Some(self.text.clone()),
            Some(json) => patched(json).map(|json| format!("{json:#}\n")),
            None => patch::apply_to_yaml(&self.text, &patches),
        };
        let edited = Self::new(&self.file, text.ok_or_else(beyond)?);
        let is_exact = edited
            .value()
            .is_ok_and(|value| *value == as_spelt(expected));
        is_exact.then_some(edited).ok_or_else(beyond)
    }

    /// Plugins read their files as strict JSON, which has no comments to keep.
    fn as_json(&self) -> Option<Value> {
        let ending = Path::new(&self.file).extension()?;
        match self.text.trim() {
            _ if !ending.eq_ignore_ascii_case("json") => None,
            "" => Some(Value::Null),
            text => serde_json::from_str(text).ok(),
        }
    }
}

/// What is directly inside a value: the step to each, its first line, and itself.
fn children(node: &Node) -> Box<dyn Iterator<Item = (Step, u32, &Node)> + '_> {
    match &node.shape {
        Shape::List(items) => Box::new(
            items
                .iter()
                .enumerate()
                .map(|(index, item)| (Step::Index(index), item.line, item)),
        ),
        Shape::Map(entries) => Box::new(
            entries
                .iter()
                .map(|(key, value)| (Step::Key(key_of(key)), key.line, value)),
        ),
        Shape::Text(..) => Box::new(std::iter::empty()),
    }
}

fn key_of(key: &Node) -> String {
    match value_of(key) {
        Value::String(key) => key,
        other => other.to_string(),
    }
}

fn value_of(node: &Node) -> Value {
    match &node.shape {
        Shape::Text(text, ..) => text.as_str().into(),
        Shape::List(items) => items.iter().map(value_of).collect(),
        Shape::Map(entries) => entries
            .iter()
            .map(|(key, value)| (key_of(key), value_of(value)))
            .collect(),
    }
}

/// With numbers and toggles as the text that reading them back gives.
fn as_spelt(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(as_spelt).collect(),
        Value::Object(entries) => entries
            .into_iter()
            .map(|(key, value)| (key, as_spelt(value)))
            .collect(),
        Value::String(_) => value,
        other => other.to_string().into(),
    }
}
