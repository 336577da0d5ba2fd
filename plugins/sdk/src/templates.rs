//! The plugin's Liquid templates.

use serde::Serialize;
use serde_json::Value;

use crate::Result;
use crate::bindings::footlight::plugin::templates::{self as host, Node};

/// Renders `prompts/NAME.liquid` with a struct's fields as its variables.
pub fn render(name: &str, variables: &impl Serialize) -> Result<String> {
    let mut nodes = Vec::new();
    flatten(serde_json::to_value(variables)?, &mut nodes);
    host::render(name, &nodes)
}

/// WIT has no recursive types, so a value travels as a list of nodes, children first.
fn flatten(value: Value, nodes: &mut Vec<Node>) -> u32 {
    let node = match value {
        Value::Null => Node::Nil,
        Value::Bool(on) => Node::Boolean(on),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => Node::Integer(whole),
            None => Node::Float(number.as_f64().unwrap_or_default()),
        },
        Value::String(text) => Node::Text(text),
        Value::Array(items) => Node::List(items.into_iter().map(|v| flatten(v, nodes)).collect()),
        Value::Object(fields) => {
            let field = |(name, value)| (name, flatten(value, nodes));
            Node::Object(fields.into_iter().map(field).collect())
        }
    };
    nodes.push(node);
    nodes.len() as u32 - 1
}
