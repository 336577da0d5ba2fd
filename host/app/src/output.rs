//! Writing to the terminal, and asking it questions.

use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;

pub const QUIET: Style = Style::new().dimmed();
pub const STRONG: Style = Style::new().bold();
pub const ACCENT: Style = AnsiColor::Yellow.on_default();
pub const SPEAKER: Style = AnsiColor::Cyan.on_default().bold();
const ERROR: Style = AnsiColor::Red.on_default();

/// Text from a model, a plugin or a file, without the characters that would command a terminal.
pub fn harmless(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "")
}

/// A line of the result.
pub fn line(style: Style, text: &str) -> io::Result<()> {
    writeln!(anstream::stdout(), "{style}{}{style:#}", harmless(text))
}

pub fn plain(text: &str) -> io::Result<()> {
    line(Style::new(), text)
}

/// One line of JSON, flushed at once.
pub fn json(value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    let mut out = io::stdout().lock();
    out.write_all(&line)?;
    out.flush()
}

pub fn note(text: &str) {
    aside(QUIET, text);
}

pub fn error(text: &str) {
    aside(ERROR, text);
}

fn aside(style: Style, text: &str) {
    // With standard error gone there is nowhere left to say so.
    let _ = writeln!(anstream::stderr(), "{style}{}{style:#}", harmless(text));
}

/// Whether a person is typing and watching.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub fn ask(question: &str) -> anyhow::Result<String> {
    Ok(rustyline::DefaultEditor::new()?
        .readline(question)?
        .trim()
        .to_owned())
}
