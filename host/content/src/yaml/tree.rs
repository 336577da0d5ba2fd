//! Parsing YAML, within the limits, into text, lists and mappings that know their lines.

use std::{fmt, panic, thread};

use footlight_story::limits;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::granit_parser::ErrorKind;
use serde_saphyr::{
    Error, ExternalMessageSource, Location, MessageFormatter, NonFiniteFloatPolicy, Spanned,
    UserMessageFormatter,
};

use crate::problem::{Origin, Problem};
use crate::wording::quote;

const MOST_VALUES: usize = 1_000_000;
const MOST_REPEATED: usize = 100_000;
/// Unoptimised, the parser overflows a thread's usual 2 MiB before it meets the nesting limit.
const STACK: usize = 32 << 20;

pub(crate) struct Node {
    pub line: u32,
    pub shape: Shape,
    /// Whether its text is a number, a toggle or null.
    pub typed: bool,
    /// Whether its text runs into something like `#4`, which YAML takes for a comment.
    pub is_cut: bool,
}

impl Node {
    pub fn json(&self) -> serde_json::Value {
        match &self.shape {
            Shape::Text(text) if self.typed && text.is_empty() => serde_json::Value::Null,
            Shape::Text(text) => {
                let typed = self.typed.then(|| text.to_lowercase().parse().ok());
                typed.flatten().unwrap_or_else(|| text.trim().into())
            }
            Shape::List(items) => items.iter().map(Self::json).collect(),
            Shape::Map(entries) => entries
                .iter()
                .filter_map(|(key, value)| Some((key.text()?, value.json())))
                .collect(),
        }
    }

    pub fn entry(&self, key: &str) -> Option<&(Self, Self)> {
        let Shape::Map(entries) = &self.shape else {
            return None;
        };
        entries.iter().find(|(own, _)| own.text() == Some(key))
    }

    /// Trimmed.
    pub fn text(&self) -> Option<&str> {
        match &self.shape {
            Shape::Text(text) => Some(text.trim()),
            _ => None,
        }
    }
}

pub(crate) enum Shape {
    /// Untrimmed, and empty for null.
    Text(String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

pub(crate) fn parse(file: &str, text: &str) -> Result<Node, Problem> {
    thread::scope(|scope| {
        let parser = thread::Builder::new()
            .stack_size(STACK)
            .spawn_scoped(scope, || parse_here(file, text));
        let parser = parser.map_err(|error| {
            let origin = Origin {
                file: file.to_owned(),
                line: 1,
            };
            origin.problem(
                format!("this file cannot be read: {error}"),
                "Close other programs, then try again.",
            )
        })?;
        parser
            .join()
            .unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}

fn parse_here(file: &str, text: &str) -> Result<Node, Problem> {
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_depth: limits::NESTING,
            max_nodes: MOST_VALUES,
            max_events: 2 * MOST_VALUES,
            max_total_scalar_bytes: limits::AUTHORED_TEXT,
            enforce_alias_anchor_ratio: false,
        },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: MOST_REPEATED },
        strict_booleans: true,
        non_finite_float_policy: NonFiniteFloatPolicy::PassThrough,
        reject_unsupported_tags: true,
        with_snippet: false,
    };
    match serde_saphyr::from_str_with_options(text, options) {
        Ok(parsed) => Ok(node(parsed, text)),
        Err(error) => {
            let (mut cause, mut fix) = explain(error.original_error());
            let mut line = error.location().map_or(1, line);
            // Pasted from a web page, it looks like a space, and the parser stumbles a line later.
            let lines = (1..=line).zip(text.lines());
            let mut near = lines.filter(|(number, _)| number + 1 >= line);
            if let Some((number, _)) = near.find(|(_, text)| text.contains(":\u{a0}")) {
                cause = "a colon here is followed by a no-break space".to_owned();
                (line, fix) = (number, "Type an ordinary space in its place.");
            }
            Err(Origin {
                file: file.to_owned(),
                line,
            }
            .problem(cause, fix))
        }
    }
}

fn explain(error: &Error) -> (String, &'static str) {
    const SMALLER: &str = "Make the file smaller, or use fewer aliases (*name).";
    match (error, error.budget_breach()) {
        _ if is_too_deep(error) => (
            format!("this is nested more than {} levels deep", limits::NESTING),
            "Close the brackets, or indent less.",
        ),
        (_, Some(_)) => (
            format!(
                "this file expands to more than {MOST_VALUES} values or {} MiB of text",
                limits::AUTHORED_TEXT >> 20
            ),
            SMALLER,
        ),
        (Error::AliasReplayLimitExceeded { .. }, _) => (
            format!("aliases repeat more than {MOST_REPEATED} values"),
            SMALLER,
        ),
        (Error::DuplicateMappingKey { key, .. }, _) => (
            format!(
                "the key {} appears twice",
                quote(key.as_deref().unwrap_or_default())
            ),
            "Keep one of them. In a list, start each item with \"- \".",
        ),
        (Error::MultipleDocuments { .. }, _) => (
            "a second YAML document starts here".to_owned(),
            "Remove the \"---\" line above it.",
        ),
        _ => (
            format!(
                "this is not valid YAML: {}",
                UserMessageFormatter.format_message(error)
            ),
            "Indent with spaces, close every quote and bracket, and put quotes around text that holds \": \" or starts with a symbol.",
        ),
    }
}

/// The scanner reads ahead, so it may meet its own limit before the budget meets ours.
fn is_too_deep(error: &Error) -> bool {
    match error {
        Error::ExternalMessage { source, .. } => matches!(
            &**source,
            ExternalMessageSource::Parser(error) if *error.kind() == ErrorKind::RecursionLimitExceeded
        ),
        _ => matches!(error.budget_breach(), Some(BudgetBreach::Depth { .. })),
    }
}

fn line(location: Location) -> u32 {
    u32::try_from(location.line().max(1)).unwrap_or(u32::MAX)
}

fn node(parsed: Spanned<Parsed>, source: &str) -> Node {
    let typed = matches!(parsed.value, Parsed::Typed | Parsed::Null);
    let span = parsed.defined.span();
    let bounds = span.byte_offset().zip(span.byte_len());
    let (written, after) = bounds
        .and_then(|(start, length)| {
            source
                .get(start as usize..)?
                .split_at_checked(length as usize)
        })
        .unwrap_or_default();
    let is_cut = matches!(parsed.value, Parsed::Text(_)) && is_cut(written, after);
    let shape = match parsed.value {
        Parsed::Null => Shape::Text(String::new()),
        Parsed::Text(text) => Shape::Text(text),
        Parsed::Typed => Shape::Text(written.trim().to_owned()),
        Parsed::List(items) => {
            Shape::List(items.into_iter().map(|item| node(item, source)).collect())
        }
        Parsed::Map(entries) => Shape::Map(
            entries
                .into_iter()
                .map(|(key, value)| (node(key, source), node(value, source)))
                .collect(),
        ),
    };
    Node {
        line: line(parsed.referenced),
        shape,
        typed,
        is_cut,
    }
}

/// A comment that is meant has a space after its `#`.
fn is_cut(written: &str, after: &str) -> bool {
    let is_plain = !written.starts_with(['"', '\'']) && !written.ends_with(char::is_whitespace);
    let comment = after.trim_start_matches([' ', '\t']).strip_prefix('#');
    is_plain && comment.is_some_and(|comment| comment.starts_with(char::is_alphanumeric))
}

enum Parsed {
    Null,
    Text(String),
    /// A number or a boolean. Its spelling is taken from the file, since `1.10` is not `1.1`
    /// where it is a version.
    Typed,
    List(Vec<Spanned<Parsed>>),
    Map(Vec<(Spanned<Parsed>, Spanned<Parsed>)>),
}

impl<'de> Deserialize<'de> for Parsed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

macro_rules! visit_typed {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, _: $type) -> Result<Parsed, E> {
            Ok(Parsed::Typed)
        }
    )*};
}

impl<'de> Visitor<'de> for AnyValue {
    type Value = Parsed;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("text, a list or keys with values")
    }

    visit_typed!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128, visit_f64: f64);

    fn visit_unit<E>(self) -> Result<Parsed, E> {
        Ok(Parsed::Null)
    }

    fn visit_str<E>(self, text: &str) -> Result<Parsed, E> {
        Ok(Parsed::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Parsed, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            items.push(item);
        }
        Ok(Parsed::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Parsed, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = map.next_entry()? {
            entries.push(entry);
        }
        Ok(Parsed::Map(entries))
    }
}
