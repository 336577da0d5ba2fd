//! Story text with its `*italics*` and `**bold**`. Every other character is shown as written.

use std::ops::Range;

use footlight_engine::diff::{Change, Span};
use footlight_engine::domain::text::{Literal, Run, escape_markdown as escape, runs};
use slint::{Color, StyledText};

/// Shows as nothing. At the start of a line it rules out lists, headings and the like, and beside
/// asterisks it makes them count as emphasis whatever text they touch.
const SEAM: &str = "<u></u>";

pub struct Prose {
    pub styled: StyledText,
    /// Without the asterisks that became emphasis.
    pub plain: String,
}

/// Splits `text` at its blank lines.
pub fn paragraphs(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.lines().collect();
    lines
        .split(|line| line.trim().is_empty())
        .filter(|lines| !lines.is_empty())
        .map(|lines| lines.join("\n"))
        .collect()
}

/// Styles one paragraph, all in italics if asked.
pub fn style(paragraph: &str, italic: bool) -> Prose {
    style_found(paragraph, italic, None)
}

/// The same, with what is `found` underlined in a colour. That moves no word.
pub fn style_found(paragraph: &str, italic: bool, found: Option<(&Literal, Color)>) -> Prose {
    let mut markdown = Vec::new();
    let mut plain = Vec::new();
    // Slint cannot carry a style over a line break, so each line stands alone.
    for line in paragraph.split(['\n', '\r']) {
        let runs = runs(line);
        let words: String = runs.iter().map(|run| &*run.text).collect();
        let places =
            found.map(|(literal, colour)| (Vec::from_iter(literal.locate(&words)), colour));
        plain.push(words);
        let mut start = 0;
        let marked = runs.iter().map(|run| {
            let stars = "*".repeat(usize::from(italic || run.italic) + 2 * usize::from(run.bold));
            let text = match &places {
                Some((ranges, colour)) => underlined(run, start, ranges, *colour),
                None => escape(&run.text, |_| true),
            };
            start += run.text.len();
            format!("{stars}{SEAM}{text}{SEAM}{stars}{SEAM}")
        });
        markdown.push(SEAM.to_owned() + &marked.collect::<String>());
    }
    parse(&markdown.join("\n"), plain.join("\n"))
}

/// The `ranges` are those of a line in which the run begins at `start`.
fn underlined(run: &Run, start: usize, ranges: &[Range<usize>], colour: Color) -> String {
    let literal = |range| escape(run.text.get(range).unwrap_or_default(), |_| true);
    let (mut markdown, mut done) = (String::new(), 0);
    for range in ranges {
        let [from, to] =
            [range.start, range.end].map(|at| at.saturating_sub(start).clamp(done, run.text.len()));
        if from < to {
            let (before, found) = (literal(done..from), literal(from..to));
            markdown += &format!("{before}<u>{}{found}</font></u>", font(colour));
            done = to;
        }
    }
    markdown + &literal(done..run.text.len())
}

/// `text` on one line and as written, with the bytes in `ranges` bold and in `colour`.
pub fn emphasise(text: &str, ranges: &[Range<usize>], colour: Color) -> Prose {
    let plain = text.replace(['\n', '\r'], " ");
    let literal = |range| escape(plain.get(range).unwrap_or_default(), |_| true);
    let font = font(colour);
    let (mut markdown, mut done) = (SEAM.to_owned(), 0);
    for range in ranges {
        let (before, found) = (literal(done..range.start), literal(range.clone()));
        markdown += &format!("{before}{SEAM}**{font}{found}</font>**{SEAM}");
        done = range.end;
    }
    markdown += &literal(done..plain.len());
    parse(&markdown, plain)
}

/// As written, with what was removed struck through and what was added underlined.
pub fn changes(spans: &[Span], removed: Color, added: Color) -> Prose {
    let mut markdown = SEAM.to_owned();
    for Span { change, text } in spans {
        let (open, close) = match change {
            Change::Same | Change::Gap => (String::new(), ""),
            Change::Removed => (format!("~~{}", font(removed)), "</font>~~"),
            Change::Added => (format!("<u>{}", font(added)), "</font></u>"),
        };
        let lines = text.split(['\n', '\r']).map(|line| {
            let line = escape(line, |_| true);
            format!("{SEAM}{open}{line}{close}{SEAM}")
        });
        markdown += &Vec::from_iter(lines).join("\n");
    }
    parse(&markdown, spans.iter().map(Span::marked).collect())
}

fn font(colour: Color) -> String {
    let (red, green, blue) = (colour.red(), colour.green(), colour.blue());
    format!(r##"<font color="#{red:02x}{green:02x}{blue:02x}">"##)
}

fn parse(markdown: &str, plain: String) -> Prose {
    // Slint reserves one private-use character, and refuses Markdown that holds it.
    let styled =
        StyledText::from_markdown(markdown).unwrap_or_else(|_| StyledText::from_plain_text(&plain));
    Prose { styled, plain }
}

/// As much of the start of `text` as a card could show, plain and on one line.
pub fn excerpt(text: &str) -> String {
    let start: String = text.chars().take(1200).collect();
    let words: Vec<_> = start.split_whitespace().collect();
    runs(&words.join(" "))
        .into_iter()
        .map(|run| run.text)
        .collect()
}
