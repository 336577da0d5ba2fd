//! A rule made ready to run, within limits of work and size.

use std::ops::Range;

use fancy_regex::{Captures, Regex, RegexBuilder};

use crate::rule::{self, Rule};

/// For one search. Each place where a pattern with a look-around does not match counts as one.
const BACKTRACKS: usize = 1_000_000;
const COMPILED_BYTES: usize = 1 << 20;

pub enum Replacer {
    Plain {
        find: String,
        replacement: String,
    },
    Pattern {
        regex: Box<Regex>,
        replacement: Vec<Part>,
    },
}

pub enum Part {
    Text(String),
    Group(usize),
}

pub enum Overrun {
    Work,
    Size,
}

impl Replacer {
    pub fn new(rule: &Rule) -> Result<Self, String> {
        let replacement = rule::text(&rule.replacement);
        match (rule::regex(&rule.find), rule::text(&rule.find)) {
            (Some(("", _)), _) => Err("There is no pattern between the slashes.".to_owned()),
            (Some((pattern, flags)), _) => {
                let regex = Box::new(compile(pattern, flags)?);
                let replacement = parts(&replacement, &regex)?;
                Ok(Self::Pattern { regex, replacement })
            }
            _ if rule.find.starts_with('/') && rule.find.len() > 1 => Err(
                "The pattern has no closing slash. Put double quotes around plain text that starts with one."
                    .to_owned(),
            ),
            (None, find) if find.is_empty() => Err("There is nothing to find.".to_owned()),
            (None, find) => Ok(Self::Plain { find, replacement }),
        }
    }

    /// Replaces every match, unless the result would be longer than `longest` bytes.
    pub fn replace(&self, text: &str, longest: usize) -> Result<String, Overrun> {
        let mut out = Output {
            original: text,
            done: 0,
            text: String::new(),
            longest,
        };
        match self {
            Self::Plain { find, replacement } => {
                for (at, found) in text.match_indices(find) {
                    out.skip(at..at + found.len())?;
                    out.push(replacement)?;
                }
            }
            Self::Pattern { regex, replacement } => {
                for captures in regex.captures_iter(text) {
                    let captures = captures.map_err(|_| Overrun::Work)?;
                    let Some(whole) = captures.get(0) else {
                        continue;
                    };
                    out.skip(whole.range())?;
                    replacement
                        .iter()
                        .try_for_each(|part| out.push(part.text(&captures)))?;
                }
            }
        }
        out.skip(text.len()..text.len())?;
        Ok(out.text)
    }
}

impl Part {
    fn text<'a>(&'a self, captures: &Captures<'a, str>) -> &'a str {
        match self {
            Self::Text(text) => text,
            Self::Group(group) => captures.get(*group).map_or("", |found| found.as_str()),
        }
    }
}

struct Output<'a> {
    original: &'a str,
    /// How much of the original has been copied or replaced.
    done: usize,
    text: String,
    longest: usize,
}

impl Output<'_> {
    /// Copies what comes before a match, and passes over the match.
    fn skip(&mut self, found: Range<usize>) -> Result<(), Overrun> {
        let between = self.original.get(self.done..found.start);
        self.done = found.end;
        self.push(between.unwrap_or_default())
    }

    fn push(&mut self, text: &str) -> Result<(), Overrun> {
        if self.text.len() + text.len() > self.longest {
            return Err(Overrun::Size);
        }
        self.text += text;
        Ok(())
    }
}

fn compile(pattern: &str, flags: &str) -> Result<Regex, String> {
    // `g` and `u` are always in force, and are taken so that rules written elsewhere can be pasted.
    if let Some(flag) = flags.chars().find(|&flag| !"imsxgu".contains(flag)) {
        return Err(format!("“{flag}” is not a flag. Use i, m, s or x."));
    }
    RegexBuilder::new(pattern)
        .case_insensitive(flags.contains('i'))
        .multi_line(flags.contains('m'))
        .dot_matches_new_line(flags.contains('s'))
        .ignore_whitespace(flags.contains('x'))
        .backtrack_limit(BACKTRACKS)
        .delegate_size_limit(COMPILED_BYTES)
        .build()
        .map_err(|error| format!("The pattern cannot be used: {error}."))
}

/// The library's own `$1` takes in the letters after it, which Chinese always has.
fn parts(mut rest: &str, regex: &Regex) -> Result<Vec<Part>, String> {
    let mut parts = Vec::new();
    while let Some((before, after)) = rest.split_once('$') {
        parts.push(Part::Text(before.to_owned()));
        let braced = after
            .strip_prefix('{')
            .and_then(|after| after.split_once('}'));
        let (name, left) = match after.chars().next() {
            Some('&') => ("0", &after[1..]),
            Some('0'..='9') => after.split_at(1),
            _ if let Some(braced) = braced => braced,
            _ => {
                parts.push(Part::Text("$".to_owned()));
                rest = after.strip_prefix('$').unwrap_or(after);
                continue;
            }
        };
        let numbered = name
            .parse()
            .ok()
            .filter(|&group| group < regex.captures_len());
        let group = numbered.or_else(|| regex.capture_names().position(|own| own == Some(name)));
        let missing =
            || format!("The pattern has no group {name:.40}. Write $$ for a dollar sign.");
        parts.push(Part::Group(group.ok_or_else(missing)?));
        rest = left;
    }
    parts.push(Part::Text(rest.to_owned()));
    Ok(parts)
}
