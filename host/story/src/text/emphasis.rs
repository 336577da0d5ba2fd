//! A line's `*italics*` and `**bold**`. Every other character is as written.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

pub struct Run {
    pub text: String,
    pub italic: bool,
    pub bold: bool,
}

pub fn runs(line: &str) -> Vec<Run> {
    // Markdown ends a line at a lone carriage return, and may take what follows for HTML.
    let line = &line.replace('\r', " ");
    // The tags rule out lists and keep spaces, and the backslashes rule out all other Markdown.
    let markdown = format!("<u>{}</u>", escape_markdown(line, |mark| mark != '*'));
    let mut runs: Vec<Run> = Vec::new();
    let (mut italics, mut bolds) = (0, 0);
    for event in Parser::new(&markdown) {
        match event {
            Event::Start(Tag::Emphasis) => italics += 1,
            Event::End(TagEnd::Emphasis) => italics -= 1,
            Event::Start(Tag::Strong) => bolds += 1,
            Event::End(TagEnd::Strong) => bolds -= 1,
            Event::Text(text) => {
                let (italic, bold) = (italics > 0, bolds > 0);
                match runs.last_mut() {
                    Some(run) if (run.italic, run.bold) == (italic, bold) => run.text += &text,
                    _ => runs.push(Run {
                        text: text.into_string(),
                        italic,
                        bold,
                    }),
                }
            }
            _ => {}
        }
    }
    runs
}

/// Puts a backslash before the punctuation that is `wanted`.
pub fn escape_markdown(text: &str, wanted: impl Fn(char) -> bool) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_ascii_punctuation() && wanted(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
