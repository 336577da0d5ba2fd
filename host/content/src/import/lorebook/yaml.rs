//! A lorebook or a character in YAML, as the JSON that it stands for.

use std::io::Read;

use footlight_story::limits;
use serde_json::Value;

use crate::import::ImportError;
use crate::import::document::require_shallow;
use crate::yaml::tree::{self, Node, Shape};

/// A file that has none of these keys is some other text, whose faults as YAML would mislead.
const SIGNS: [&str; 7] = [
    "entries",
    "content",
    "injection",
    "lorebookVersion",
    "keys",
    "greeting",
    "first_mes",
];

/// `None` if the text shows no sign of being either.
pub(in crate::import) fn read(file: impl Read) -> Result<Option<Value>, ImportError> {
    let mut bytes = Vec::new();
    let most = limits::AUTHORED_TEXT;
    file.take(most as u64 + 1).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    let ends_in_sign = |before: &str| {
        let key = before.trim_end_matches(['"', '\'']);
        SIGNS.iter().any(|sign| key.ends_with(sign))
    };
    if !text.rsplit(':').skip(1).any(ends_in_sign) {
        return Ok(None);
    }
    let refuse = |why: String| Err(ImportError::BadYaml(why));
    if bytes.len() > most {
        let most = most >> 20;
        return refuse(format!(
            "it is larger than {most} MiB, the most for YAML. Split it, or save it as JSON."
        ));
    }
    if str::from_utf8(&bytes).is_err() {
        return refuse("it is not in the encoding UTF-8. Save it with that encoding.".to_owned());
    }
    match tree::parse("", &text) {
        Ok(node) => require_shallow(json(node)).map(Some),
        Err(problem) => refuse(format!(
            "at line {}, {}. {}",
            problem.line, problem.cause, problem.fix
        )),
    }
}

/// Text is kept exactly, where a world's is trimmed.
fn json(node: Node) -> Value {
    match node.shape {
        Shape::Text(_) if node.typed => node.json(),
        Shape::Text(text) => text.into(),
        Shape::List(items) => items.into_iter().map(json).collect(),
        Shape::Map(entries) => {
            let entry = |(key, value): (Node, Node)| match key.shape {
                Shape::Text(key) => Some((key, json(value))),
                _ => None,
            };
            entries.into_iter().filter_map(entry).collect()
        }
    }
}
