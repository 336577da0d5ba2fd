//! The `rules` setting: a rule on each line, among any comments and blank lines.

use footlight_sdk::rewrite::{Destination, Piece};
use footlight_sdk::{Error, Result, player, settings};
use serde::Deserialize;

use crate::replacer::{Overrun, Replacer};
use crate::rule::Rule;

/// All the rules together may make a text this many times as long, and this many bytes more.
const GROWTH: usize = 4;
const SLACK: usize = 2_048;

#[derive(Deserialize)]
struct Settings {
    rules: String,
}

pub struct Sheet(pub Vec<String>);

/// A line that is meant as a rule.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// Its rule, or why it cannot run.
    pub fn checked(self) -> Result<Rule, String> {
        let rule = Rule::parse(self.text)?;
        Replacer::new(&rule).map(|_| rule)
    }
}

impl Sheet {
    pub fn load() -> Result<Self> {
        let Settings { rules } = settings::load()?;
        Ok(Self(rules.lines().map(str::to_owned).collect()))
    }

    pub fn save(&self) -> Result<()> {
        player::set_setting("rules", &self.0.join("\n"))
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let lines = (1..).zip(&self.0).map(|(number, text)| Line {
            number,
            text: text.trim(),
        });
        lines.filter(|line| !line.text.is_empty() && !line.text.starts_with('#'))
    }

    /// Runs the rules in order. Lines that are no rule are passed over.
    pub fn apply(&self, destination: Destination, mut pieces: Vec<Piece>) -> Result<Vec<String>> {
        let limits: Vec<usize> = pieces
            .iter()
            .map(|it| it.text.len() * GROWTH + SLACK)
            .collect();
        for line in self.lines() {
            let is_due = |rule: &Rule| {
                rule.reaches(destination) && pieces.iter().any(|it| rule.covers(it.is_action))
            };
            let Some(rule) = Rule::parse(line.text).ok().filter(is_due) else {
                continue;
            };
            let Ok(replacer) = Replacer::new(&rule) else {
                continue;
            };
            for (piece, &longest) in pieces.iter_mut().zip(&limits) {
                if rule.covers(piece.is_action) {
                    let replaced = replacer.replace(&piece.text, longest);
                    piece.text = replaced.map_err(|overrun| refusal(line, overrun))?;
                }
            }
        }
        Ok(pieces.into_iter().map(|piece| piece.text).collect())
    }
}

fn refusal(Line { number, text }: Line, overrun: Overrun) -> Error {
    let fault = match overrun {
        Overrun::Work => "has too many ways to match",
        Overrun::Size => "makes the text far too long",
    };
    Error::Refused(format!(
        "The rule on line {number} ({text:.60}) {fault}, so the text went on without any \
         rule. Change it in the Rules panel."
    ))
}
