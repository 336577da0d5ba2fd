//! What the model answers, and its tidying into lines.

use footlight_sdk::actor::Line;
use footlight_sdk::text::one_line;
use serde::Deserialize;

/// `prompts/instructions.liquid` describes it to the model.
pub const SCHEMA: &str = r#"{
  "type": "object",
  "properties": {
    "lines": {
      "type": "array",
      "maxItems": 8,
      "items": {
        "type": "object",
        "properties": {
          "kind": {"type": "string", "enum": ["says", "does"]},
          "text": {"type": "string", "maxLength": 600}
        },
        "required": ["kind", "text"]
      }
    },
    "intent": {"type": ["string", "null"], "maxLength": 300}
  },
  "required": ["lines"]
}"#;

/// Marks that models put around a whole line. A straight single quote is too often an apostrophe.
const QUOTES: [(char, char); 6] = [
    ('"', '"'),
    ('“', '”'),
    ('‘', '’'),
    ('„', '“'),
    ('«', '»'),
    ('「', '」'),
];

#[derive(Deserialize)]
pub struct Answer {
    lines: Vec<Written>,
    intent: Option<String>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", content = "text", rename_all = "lowercase")]
enum Written {
    Says(String),
    Does(String),
}

impl Answer {
    pub fn intent(&self) -> Option<&str> {
        let intent = self.intent.as_deref().map(str::trim);
        intent.filter(|intent| !intent.is_empty())
    }

    /// The lines that have words, for a character who answers to these names.
    pub fn lines(&self, names: &[&String]) -> Vec<Line> {
        let lines = self.lines.iter().filter_map(|line| match line {
            Written::Says(text) => {
                bare(text, names, &QUOTES).map(|words| Line::Says(format!("“{words}”")))
            }
            Written::Does(text) => {
                let deed = bare(text, names, &[('*', '*')])?;
                // The name tag is the deed's subject.
                let predicate = after_name(&deed, names, |rest| rest.strip_prefix(' '));
                Some(Line::Does(predicate.unwrap_or(&deed).to_owned()))
            }
        });
        lines.collect()
    }
}

/// The text as one line, without a name before it or marks around it.
fn bare(text: &str, names: &[&String], marks: &[(char, char)]) -> Option<String> {
    let line = one_line(text);
    let mut rest = line.as_str();
    while let Some(inner) = after_label(rest, names).or_else(|| inside(rest, marks)) {
        rest = inner.trim();
    }
    (!rest.is_empty()).then(|| rest.to_owned())
}

fn inside<'a>(text: &'a str, marks: &[(char, char)]) -> Option<&'a str> {
    let inside = |&(open, close): &(char, char)| text.strip_prefix(open)?.strip_suffix(close);
    marks.iter().find_map(inside)
}

/// What follows `Odo:`, `**Odo**:` or `**Odo:**`.
fn after_label<'a>(text: &'a str, names: &[&String]) -> Option<&'a str> {
    after_name(text.trim_start_matches("**"), names, |rest| {
        let rest = rest.trim_start_matches("**").strip_prefix([':', '：'])?;
        Some(rest.trim_start_matches("**"))
    })
}

/// What follows the longest of the names that starts the text and is followed by `separator`.
fn after_name<'a>(
    text: &'a str,
    names: &[&String],
    separator: impl Fn(&'a str) -> Option<&'a str>,
) -> Option<&'a str> {
    let rests = names.iter().filter_map(|name| {
        let (start, rest) = text.split_at_checked(name.len())?;
        start.eq_ignore_ascii_case(name).then(|| separator(rest))?
    });
    rests.min_by_key(|rest| rest.len())
}
