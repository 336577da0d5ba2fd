//! One rule, and its line in the setting: `[OPTIONS] FIND => REPLACEMENT`.

use std::fmt;

use footlight_sdk::rewrite::Destination;

const ARROW: &str = "=>";

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Replies,
    Input,
}

#[derive(Clone, Default, PartialEq)]
pub struct Rule {
    /// As written: bare, in double quotes, or as `/regex/flags`.
    pub find: String,
    /// As written: bare or in double quotes.
    pub replacement: String,
    /// `None` is both, here and in `source`.
    pub destination: Option<Destination>,
    pub source: Option<Source>,
    pub off: bool,
}

impl Rule {
    pub fn parse(line: &str) -> Result<Self, String> {
        let (options, rest) = split_options(line.trim());
        let arrows = rest.match_indices(ARROW).map(|(at, _)| at);
        let sides: Vec<_> = arrows
            .map(|at| (rest[..at].trim(), rest[at + ARROW.len()..].trim()))
            .collect();
        // An arrow within slashes or quotes is part of what is looked for.
        let is_closed = |find: &str| regex(find).is_some() || quoted(find).is_some();
        let (find, replacement) = (sides.iter().find(|(find, _)| is_closed(find)))
            .or(sides.first())
            .ok_or("Write a rule as FIND => REPLACEMENT.")?;
        let mut rule = Self {
            find: (*find).to_owned(),
            replacement: (*replacement).to_owned(),
            ..Self::default()
        };
        rule.set_options(options)?;
        Ok(rule)
    }

    /// Takes words such as `screen, replies`.
    pub fn set_options(&mut self, options: &str) -> Result<(), String> {
        let options = options.to_lowercase();
        let words: Vec<&str> = options
            .split([',', ' '])
            .filter(|word| !word.is_empty())
            .collect();
        let known = ["screen", "model", "replies", "input", "both", "on", "off"];
        if let Some(word) = words.iter().find(|word| !known.contains(word)) {
            return Err(format!(
                "“{word:.40}” is not an option. Use screen, model, replies, input or off, \
                 or put double quotes around text that starts with a bracket."
            ));
        }
        self.destination = only(
            &words,
            [
                ("screen", Destination::Screen),
                ("model", Destination::Model),
            ],
        );
        self.source = only(
            &words,
            [("replies", Source::Replies), ("input", Source::Input)],
        );
        self.off = words.contains(&"off");
        Ok(())
    }

    pub fn reaches(&self, destination: Destination) -> bool {
        !self.off && self.destination.is_none_or(|own| own == destination)
    }

    pub fn covers(&self, is_action: bool) -> bool {
        self.source
            .is_none_or(|source| (source == Source::Input) == is_action)
    }

    pub fn destination_word(&self) -> Option<&'static str> {
        self.destination.map(|destination| match destination {
            Destination::Screen => "screen",
            Destination::Model => "model",
        })
    }

    pub fn source_word(&self) -> Option<&'static str> {
        self.source.map(|source| match source {
            Source::Replies => "replies",
            Source::Input => "input",
        })
    }
}

/// Its line, which reads back as the same rule.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let options = [
            self.destination_word(),
            self.source_word(),
            self.off.then_some("off"),
        ];
        let options: Vec<&str> = options.into_iter().flatten().collect();
        if !options.is_empty() {
            write!(f, "[{}] ", options.join(", "))?;
        }
        let is_bare = regex(&self.find).is_none() && quoted(&self.find).is_none();
        let is_ambiguous = self.find.contains(ARROW) || self.find.starts_with(['[', '#', '"']);
        match is_bare && is_ambiguous {
            true => write!(f, "{}", serde_json::Value::from(self.find.as_str()))?,
            false => f.write_str(&self.find)?,
        }
        f.write_str(format!(" {ARROW} {}", self.replacement).trim_end())
    }
}

/// The one of two values whose word is there, unless both or neither are.
fn only<T>(words: &[&str], values: [(&str, T); 2]) -> Option<T> {
    let mut named = values.into_iter().filter(|(word, _)| words.contains(word));
    let (_, first) = named.next()?;
    named.next().is_none().then_some(first)
}

/// Brackets that nothing but the arrow follows are what is looked for, as in `[OOC] =>`.
fn split_options(line: &str) -> (&str, &str) {
    let bracketed = line.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    let options = bracketed.filter(|(_, rest)| !rest.trim_start().starts_with(ARROW));
    options.unwrap_or(("", line))
}

/// The pattern and the flags of `/pattern/flags`.
pub fn regex(find: &str) -> Option<(&str, &str)> {
    let parts = find.strip_prefix('/')?.rsplit_once('/');
    parts.filter(|(_, flags)| flags.chars().all(|c| c.is_ascii_alphabetic()))
}

/// The text that is in double quotes, with JSON's escapes.
fn quoted(written: &str) -> Option<String> {
    serde_json::from_str(written).ok()
}

/// The text that one side of a rule stands for.
pub fn text(written: &str) -> String {
    quoted(written).unwrap_or_else(|| written.to_owned())
}
