//! `*italics*` and `**bold**` as a terminal's own, in text that may arrive a piece at a time.

use anstyle::{Effects, Style};
use footlight_engine::domain::text;

/// An asterisk that nothing closes within this many bytes is shown as it is.
const LONGEST_HELD: usize = 1_000;

#[derive(Default)]
pub struct Emphasis {
    /// From an asterisk on, until it is known whether that is closed.
    held: String,
    style: Style,
}

impl Emphasis {
    /// What can be shown by now.
    pub fn push(&mut self, style: Style, text: &str) -> Vec<(Style, String)> {
        let mut shown = match style != self.style && !text.is_empty() {
            true => self.finish(),
            false => Vec::new(),
        };
        if !text.is_empty() {
            self.style = style;
        }
        for c in text.chars() {
            let is_closed = || runs(self.style, &self.held).all(|(_, run)| !run.contains('*'));
            let opens_nothing = c.is_whitespace() && self.held.trim_matches('*').is_empty();
            if c == '\n'
                || opens_nothing
                || self.held.len() > LONGEST_HELD
                || c != '*' && self.held.ends_with('*') && is_closed()
            {
                shown.extend(self.finish());
            }
            match shown.last_mut() {
                _ if c == '*' || !self.held.is_empty() => self.held.push(c),
                Some((last, run)) if *last == style => run.push(c),
                _ => shown.push((style, c.into())),
            }
        }
        shown
    }

    /// What was still held back.
    pub fn finish(&mut self) -> Vec<(Style, String)> {
        match std::mem::take(&mut self.held) {
            held if held.is_empty() => Vec::new(),
            held => runs(self.style, &held).collect(),
        }
    }
}

/// A whole text in its styles.
pub fn styled(style: Style, text: &str) -> Vec<(Style, String)> {
    let mut emphasis = Emphasis::default();
    let mut shown = emphasis.push(style, text);
    shown.extend(emphasis.finish());
    shown
}

fn runs(style: Style, line: &str) -> impl Iterator<Item = (Style, String)> + use<> {
    text::runs(line).into_iter().map(move |run| {
        let effects = Effects::new()
            .set(Effects::ITALIC, run.italic)
            .set(Effects::BOLD, run.bold);
        (style | effects, run.text)
    })
}
