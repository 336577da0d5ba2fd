//! What a template would say, and what is wrong with it.

use std::fmt;

use footlight_content::prompt_set::did_you_mean;
use serde::Serialize;
use serde_json::{Map, Value};

use super::edits::parse;
use super::{Original, Prompts, Variable};
use crate::template::Usage;

/// More than anyone reads.
const MOST_WARNINGS: usize = 20;

/// What a preview is rendered with.
#[derive(Clone)]
pub enum Values {
    /// Made up from how the template uses each variable, under those that are given here.
    Samples(Map<String, Value>),
    /// What a story last gave the template, or samples if none has. It may hold secrets.
    LastGiven,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Remark {
    pub line: u32,
    pub message: String,
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Line {}: {}", self.line, self.message)
    }
}

pub struct Preview {
    /// Why the text cannot be saved.
    pub error: Option<Remark>,
    /// Variables that it reads, and will not be given.
    pub warnings: Vec<Remark>,
    /// The text for the model, or why there is none.
    pub rendered: Result<String, String>,
    pub variables: Vec<Variable>,
    /// What it was rendered with.
    pub values: Map<String, Value>,
    /// Whether a story has used the template since the library was opened.
    pub was_given: bool,
}

impl Prompts<'_> {
    /// Renders `text` in the place of a template, as a story would.
    pub fn preview(self, original: &Original, text: &str, values: Values) -> Preview {
        let given = self.0.given().last(&original.key.to_string());
        let mut variables = original.variables();
        for (name, value) in given.iter().flatten() {
            let mut fields = Vec::new();
            gather_fields(value, &mut fields);
            Variable::include(&mut variables, name, fields);
        }
        let was_given = given.is_some();
        let template = parse(&original.key, text);
        let valid_text = if template.is_ok() { text } else { "" };
        let values = match (values, given) {
            (Values::LastGiven, Some(given)) => given,
            (Values::LastGiven, None) => samples(original, valid_text, &variables),
            (Values::Samples(chosen), _) => {
                let mut samples = samples(original, valid_text, &variables);
                samples.extend(chosen);
                samples
            }
        };
        let template = template.map_err(|problem| Remark {
            line: problem.line,
            message: problem.cause,
        });
        Preview {
            rendered: match &template {
                Ok(template) => template.render(&Value::Object(values.clone())),
                Err(remark) => Err(remark.to_string()),
            },
            error: template.err(),
            warnings: unknown(valid_text, &variables),
            variables,
            values,
            was_given,
        }
    }
}

impl Original {
    /// The variables that valid text reads in this template's place, and will not be given.
    pub(crate) fn unknown_in(&self, text: &str) -> Vec<Remark> {
        unknown(text, &self.variables())
    }
}

fn gather_fields<'a>(value: &'a Value, fields: &mut Vec<&'a str>) {
    for item in value.as_array().into_iter().flatten() {
        gather_fields(item, fields);
    }
    for (name, inner) in value.as_object().into_iter().flatten() {
        fields.push(name);
        gather_fields(inner, fields);
    }
}

/// Nothing is made up for what a story would not give, so that the preview fails where it would.
fn samples(original: &Original, text: &str, variables: &[Variable]) -> Map<String, Value> {
    let mut usage = Usage::of(&original.text);
    usage.add(text);
    let sample = |variable: &Variable| {
        let used = usage.field(&variable.name);
        let value = used.sample(&variable.name, &|field| variable.fields.contains(field));
        (variable.name.clone(), value)
    };
    variables.iter().map(sample).collect()
}

fn unknown(text: &str, variables: &[Variable]) -> Vec<Remark> {
    let mut warnings = Vec::new();
    for (name, used) in Usage::of(text).fields() {
        let Some(variable) = variables.iter().find(|known| known.name == name) else {
            let meant = did_you_mean(name, variables.iter().map(|known| known.name.as_str()));
            warnings.push(Remark {
                line: used.line,
                message: format!("\"{name}\" is not one of this template's variables.{meant}"),
            });
            continue;
        };
        for (field, used) in used.descendants() {
            if !variable.fields.contains(field) {
                let meant = did_you_mean(field, variable.fields.iter().map(String::as_str));
                warnings.push(Remark {
                    line: used.line,
                    message: format!("\"{name}\" is not known to hold \"{field}\".{meant}"),
                });
            }
        }
    }
    warnings.sort_by_key(|warning| warning.line);
    warnings.truncate(MOST_WARNINGS);
    warnings
}

/// A value that a player has typed: JSON, or else plain text.
pub fn typed_value(typed: &str) -> Value {
    serde_json::from_str(typed).unwrap_or_else(|_| typed.into())
}

/// A value as a player would type it.
pub fn value_as_typed(value: &Value) -> String {
    match value {
        Value::String(text) if typed_value(text) == *value => text.clone(),
        other => other.to_string(),
    }
}
