//! Rendering the plugin's templates.

use footlight_story::limits;
use serde_json::Value;

use super::Guest;
use crate::bindings::footlight::plugin::templates::{Host, Node};
use crate::contract::{Error, Result};

impl Host for Guest {
    fn render(&mut self, name: String, variables: Vec<Node>) -> Result<String> {
        let root = variables.len().saturating_sub(1) as u32;
        let mut nodes: Vec<_> = variables.into_iter().map(Some).collect();
        let variables = assemble(&mut nodes, root, 0).ok_or_else(|| {
            Error::Failed(format!(
                "the variables for {name} are not a tree of at most {} levels",
                limits::NESTING
            ))
        })?;
        self.host.render(&name, &variables)
    }
}

/// Takes each node as it is used, so that a short list cannot describe an enormous value.
fn assemble(nodes: &mut [Option<Node>], index: u32, depth: usize) -> Option<Value> {
    if depth > limits::NESTING {
        return None;
    }
    Some(match nodes.get_mut(index as usize)?.take()? {
        Node::Nil => Value::Null,
        Node::Boolean(on) => on.into(),
        Node::Integer(number) => number.into(),
        Node::Float(number) => number.into(),
        Node::Text(text) => text.into(),
        Node::List(items) => {
            let item = |index| assemble(nodes, index, depth + 1);
            Value::Array(items.into_iter().map(item).collect::<Option<_>>()?)
        }
        Node::Object(fields) => {
            let field = |(name, index)| Some((name, assemble(nodes, index, depth + 1)?));
            Value::Object(fields.into_iter().map(field).collect::<Option<_>>()?)
        }
    })
}
