//! Writing to the terminal, and reading from it.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use anstyle::{AnsiColor, Style};
use footlight_engine::diff::{Change, by_word};
use footlight_engine::domain::{Badge, BadgeTone, Illustration, PictureStatus, limits};
use serde::Serialize;

pub const QUIET: Style = Style::new().dimmed();
pub const STRONG: Style = Style::new().bold();
pub const ACCENT: Style = AnsiColor::Yellow.on_default();
pub const SPEAKER: Style = AnsiColor::Cyan.on_default().bold();
pub const MATCH: Style = Style::new().bold().invert();
pub const ERROR: Style = AnsiColor::Red.on_default();

/// Text from a model, a plugin or a file, without the characters that would command a terminal.
pub fn harmless(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "")
}

/// A line of the result.
pub fn line(style: Style, text: &str) -> io::Result<()> {
    styled([(style, text)])
}

/// A line of the result in several styles.
pub fn styled<'a>(parts: impl IntoIterator<Item = (Style, &'a str)>) -> io::Result<()> {
    let parts = parts
        .into_iter()
        .map(|(style, text)| format!("{style}{}{style:#}", harmless(text)));
    writeln!(anstream::stdout(), "{}", parts.collect::<String>())
}

pub fn plain(text: &str) -> io::Result<()> {
    line(Style::new(), text)
}

/// Story text, whose asterisks become emphasis at a terminal.
pub fn prose(text: &str) -> io::Result<()> {
    if !io::stdout().is_terminal() {
        return plain(text);
    }
    let runs = crate::emphasis::styled(Style::new(), text);
    styled(runs.iter().map(|(style, run)| (*style, run.as_str())))
}

/// Where two versions of a text differ, after a label.
pub fn difference(label: &str, before: &str, after: &str) -> io::Result<()> {
    let spans = Vec::from_iter(by_word(before, after).iter().map(|span| {
        let style = match span.change {
            Change::Removed => ERROR,
            Change::Added => AnsiColor::Green.on_default(),
            Change::Same => Style::new(),
            Change::Gap => QUIET,
        };
        // Indented, so that no line of a value can pass for a label or a heading.
        (style, span.marked().replace('\n', "\n    "))
    }));
    let spans = spans.iter().map(|(style, text)| (*style, text.as_str()));
    styled([(QUIET, label)].into_iter().chain(spans))
}

/// What stands for a picture in the terminal.
pub fn illustration(illustration: &Illustration) -> String {
    let what = match illustration.status {
        PictureStatus::Wanted => "Picture to be drawn",
        PictureStatus::Failed(_) => "Picture that failed",
        PictureStatus::Drawn | PictureStatus::Removed => "Picture",
    };
    match illustration.prompt.trim() {
        "" => format!("[{what}]"),
        prompt => format!("[{what}: {prompt}]"),
    }
}

/// Badges on one line.
pub fn badges(badges: &[Badge]) -> Vec<(Style, String)> {
    let part = |(index, badge): (usize, &Badge)| {
        let style = match badge.tone {
            BadgeTone::Plain => QUIET,
            BadgeTone::Gain => AnsiColor::Green.on_default(),
            BadgeTone::Loss => ERROR,
        };
        let gap = if index == 0 { "" } else { " " };
        (style, format!("{gap}[{}]", badge.text))
    };
    badges.iter().enumerate().map(part).collect()
}

/// One line of JSON, flushed at once.
pub fn json(value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    let mut out = io::stdout().lock();
    out.write_all(&line)?;
    out.flush()
}

/// An entry's `kind` in JSON.
pub fn kind(is_action: bool) -> &'static str {
    if is_action { "action" } else { "reply" }
}

pub fn note(text: &str) {
    aside(QUIET, text);
}

/// What must not be overlooked.
pub fn warn(text: &str) {
    aside(ACCENT, text);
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

/// Anything but yes is no.
pub fn confirm(question: &str) -> anyhow::Result<bool> {
    let answer = ask(&format!("{question} [y/N] "))?.to_lowercase();
    Ok(matches!(&*answer, "y" | "yes"))
}

/// A line past every limit is cut short, though not so short that the engine would take it.
pub fn read_line() -> anyhow::Result<Option<String>> {
    const LONGEST: usize = 2 * limits::REPLY;
    let mut input = io::stdin().lock();
    let mut bytes = Vec::new();
    if input
        .by_ref()
        .take(LONGEST as u64)
        .read_until(b'\n', &mut bytes)?
        == 0
    {
        return Ok(None);
    }
    if bytes.len() == LONGEST && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(String::from_utf8_lossy(&bytes).into_owned()));
    }
    let line = String::from_utf8(bytes)
        .map_err(|_| anyhow::anyhow!("A line of input is not UTF-8. Save the input as UTF-8."))?;
    Ok(Some(line.trim_start_matches('\u{feff}').to_owned()))
}

/// What goes before a passage.
pub fn label(position: u32, is_action: bool) -> String {
    format!("[{position}] {}", if is_action { "> " } else { "" })
}
