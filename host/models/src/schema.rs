//! JSON Schemas for answers and tool arguments.

mod subset;

use std::{fmt, sync::Arc};

use jsonschema::{ValidationError, Validator};
use serde_json::{Value, json};

pub(crate) use self::subset::Subset;
use crate::{error::excerpt, json};

const MAX_PROBLEMS: usize = 5;

/// A compiled schema. Cheap to clone.
#[derive(Clone)]
pub struct Schema(Arc<Compiled>);

struct Compiled {
    source: String,
    value: Value,
    validator: Validator,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("The JSON Schema is not valid: {0}")]
pub struct InvalidSchema(String);

/// Worded so that it can be sent back to the model.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidAnswer {
    #[error("That is not valid JSON ({0}). Write only the JSON, with nothing around it.")]
    NotJson(String),
    #[error("The JSON does not match the schema: {0}. Correct it and write it again in full.")]
    Mismatch(String),
}

impl Schema {
    /// A `$ref` may point only within the schema, never to a file or an address.
    pub fn new(json: &str) -> Result<Schema, InvalidSchema> {
        let value: Value =
            serde_json::from_str(json).map_err(|error| InvalidSchema(error.to_string()))?;
        if !value.is_object() {
            return Err(InvalidSchema(
                "it must be an object, such as {\"type\": \"object\"}".into(),
            ));
        }
        let validator = jsonschema::options()
            .offline()
            .build(&value)
            .map_err(|error| InvalidSchema(problem(&error)))?;
        Ok(Schema(Arc::new(Compiled {
            source: json.to_owned(),
            value,
            validator,
        })))
    }

    /// Reads and checks what a model wrote. The JSON may be fenced, follow some words or be
    /// lightly broken, and blank text is `{}`. A required property that is missing takes its `default`.
    ///
    /// Mending also closes JSON that was cut short, so do not read an answer that finished with
    /// [`Finish::Length`](crate::Finish::Length).
    pub fn read(&self, text: &str) -> Result<Value, InvalidAnswer> {
        let openers: &[char] = match self.root_type() {
            Some("object") => &['{'],
            Some("array") => &['['],
            _ => &['{', '['],
        };
        let mut value =
            json::find(text, openers).map_err(|error| InvalidAnswer::NotJson(error.to_string()))?;
        add_defaults(&mut value, self.value());
        let errors = self.0.validator.iter_errors(&value).take(MAX_PROBLEMS);
        let problems: Vec<String> = errors.map(|error| problem(&error)).collect();
        if problems.is_empty() {
            Ok(value)
        } else {
            Err(InvalidAnswer::Mismatch(problems.join("; ")))
        }
    }

    /// A schema that asks only for this one's outermost type.
    pub fn outermost(&self) -> Schema {
        let any = self
            .root_type()
            .map_or(json!({}), |kind| json!({ "type": kind }));
        Schema::new(&any.to_string()).expect("the type was valid in this schema")
    }

    pub fn source(&self) -> &str {
        &self.0.source
    }

    pub(crate) fn value(&self) -> &Value {
        &self.0.value
    }

    pub(crate) fn root_type(&self) -> Option<&str> {
        self.0.value["type"].as_str()
    }
}

impl fmt::Debug for Schema {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_tuple("Schema")
            .field(&self.source())
            .finish()
    }
}

/// So a schema can make a server write a property, and still forgive a model that leaves it out.
fn add_defaults(value: &mut Value, schema: &Value) {
    let (Some(object), Some(properties)) =
        (value.as_object_mut(), schema["properties"].as_object())
    else {
        return;
    };
    let required = schema["required"].as_array().into_iter().flatten();
    for name in required.filter_map(Value::as_str) {
        if let Some(default) = properties
            .get(name)
            .and_then(|property| property.get("default"))
        {
            object.entry(name).or_insert_with(|| default.clone());
        }
    }
    for (name, inner) in object {
        add_defaults(inner, properties.get(name).unwrap_or(&Value::Null));
    }
}

/// Names the place but not the value, which could crowd out the rule that it broke.
fn problem(error: &ValidationError) -> String {
    let rule = error.masked_with("the value");
    excerpt(&match error.instance_path().as_str() {
        "" => rule.to_string(),
        path => format!("at {path}, {rule}"),
    })
}
