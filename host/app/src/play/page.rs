//! Text that is wrapped at words as it arrives, and can be taken back.

use std::io::{self, Write};

use anstyle::Style;
use terminal_size::{Width, terminal_size};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::emphasis::Emphasis;
use crate::output::harmless;

/// Longer lines are hard to read.
const WIDEST: usize = 88;

#[derive(Default)]
pub struct Page {
    column: usize,
    /// Lines ended since `mark`.
    lines: usize,
    /// Held back until it is known whether the word fits.
    spaces: usize,
    word: String,
    style: Style,
    ready: String,
    emphasis: Emphasis,
}

impl Page {
    pub fn write(&mut self, style: Style, text: &str) -> io::Result<()> {
        self.end_prose();
        self.lay_out(style, text);
        self.flush()
    }

    /// Story text, whose asterisks become emphasis.
    pub fn write_prose(&mut self, style: Style, text: &str) -> io::Result<()> {
        for (style, run) in self.emphasis.push(style, text) {
            self.lay_out(style, &run);
        }
        self.flush()
    }

    fn end_prose(&mut self) {
        for (style, run) in self.emphasis.finish() {
            self.lay_out(style, &run);
        }
    }

    fn lay_out(&mut self, style: Style, text: &str) {
        let width = width();
        if style != self.style && !text.is_empty() {
            self.place_word(width);
            self.style = style;
        }
        for c in harmless(text).chars() {
            // Chinese and Japanese have no spaces, and may break after any character.
            let is_wide = c.width() == Some(2);
            if c.is_whitespace() || is_wide || self.word.len() >= width / 2 {
                self.place_word(width);
            }
            match c {
                '\n' => self.break_line(),
                _ if c.is_whitespace() => self.spaces += 1,
                _ => self.word.push(c),
            }
        }
    }

    /// Goes to the start of a line, if not already there.
    pub fn end_line(&mut self) -> io::Result<()> {
        self.end_prose();
        self.place_word(width());
        if self.column > 0 {
            self.break_line();
        }
        self.flush()
    }

    pub fn mark(&mut self) {
        self.lines = 0;
    }

    /// Erases what has been written since `mark`.
    pub fn erase(&mut self) -> io::Result<()> {
        let up = "\x1b[A".repeat(self.lines);
        *self = Self::default();
        let mut out = io::stdout().lock();
        write!(out, "\r{up}\x1b[J")?;
        out.flush()
    }

    fn place_word(&mut self, width: usize) {
        if self.word.is_empty() {
            return;
        }
        if self.column + self.spaces + self.word.width() > width {
            self.break_line();
        }
        let (style, spaces) = (self.style, " ".repeat(self.spaces));
        self.ready += &format!("{spaces}{style}{}{style:#}", self.word);
        self.column += self.spaces + self.word.width();
        self.spaces = 0;
        self.word.clear();
    }

    fn break_line(&mut self) {
        self.ready.push('\n');
        (self.column, self.spaces) = (0, 0);
        self.lines += 1;
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut out = anstream::stdout().lock();
        out.write_all(std::mem::take(&mut self.ready).as_bytes())?;
        out.flush()
    }
}

/// Text with its lines broken to fit the terminal.
pub fn wrapped(text: &str) -> String {
    let mut page = Page::default();
    page.lay_out(Style::new(), text);
    page.place_word(width());
    page.ready
}

/// The same for story text, with its emphasis.
pub fn wrapped_prose(text: &str) -> String {
    let mut page = Page::default();
    for (style, run) in page.emphasis.push(Style::new(), text) {
        page.lay_out(style, &run);
    }
    page.end_prose();
    page.place_word(width());
    page.ready
}

fn width() -> usize {
    let columns = terminal_size().map_or(WIDEST, |(Width(columns), _)| usize::from(columns) - 1);
    columns.clamp(10, WIDEST)
}
