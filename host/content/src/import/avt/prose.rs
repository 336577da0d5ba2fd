//! Narration as plain Markdown: without HTML, and without the tags that ask for pictures.

use html5gum::{DefaultEmitter, Token, Tokenizer};

/// Stands where a picture's tag was, while the rest is converted.
const PLACEHOLDER: char = '\u{FFFC}';
/// Characters before a tag by which its place is found again.
const ANCHOR: usize = 60;
/// Levels of emphasis within emphasis.
const DEEPEST: usize = 4;
const BLOCKS: &str = "article aside blockquote center details div dl figure footer h1 h2 h3 h4 h5 \
                      h6 header hr main ol p pre section style summary table ul";
const LINES: &str = "br dd dt li tr";
/// What these hold is not for reading.
const UNSEEN: &str = "head iframe script style svg template";

pub(super) struct PictureTag {
    /// The opening tag, as it was written.
    pub written: String,
    /// The words before it.
    pub anchor: String,
}

fn is_among(name: &str, names: &str) -> bool {
    names.split(' ').any(|one| one.eq_ignore_ascii_case(name))
}

/// The setting can be changed in mid-story, so text that opens with a block counts without it.
pub(super) fn is_html(text: &str, story_writes_html: bool) -> bool {
    let after_bracket = text.trim_start().strip_prefix('<').unwrap_or_default();
    let name = after_bracket.split(['>', ' ', '\n']).next();
    let has_tags = || text.matches("</").count() > text.matches("</pic>").count();
    is_among(name.unwrap_or_default(), BLOCKS) || story_writes_html && has_tags()
}

pub(super) fn readable(text: String, is_html: bool) -> (String, Vec<PictureTag>) {
    let (marked, written) = mark_pictures(&text);
    let marked = match is_html {
        true => tidy(&from_html(&marked)),
        false if written.is_empty() => return (text, Vec::new()),
        false => marked,
    };
    let (mut plain, mut tags, mut written) = (String::new(), Vec::new(), written.into_iter());
    for piece in marked.split(PLACEHOLDER) {
        // A tag on a line of its own, or between spaces, leaves no second gap.
        plain += match plain.ends_with('\n') || plain.is_empty() {
            true => piece.trim_start(),
            false if plain.ends_with(' ') => piece.trim_start_matches(' '),
            false => piece,
        };
        let before = plain.trim_end().chars().rev().take(ANCHOR);
        let line = Vec::from_iter(before.take_while(|c| *c != '\n'));
        tags.extend(written.next().map(|written| PictureTag {
            written,
            anchor: line.iter().rev().collect::<String>().trim().to_owned(),
        }));
    }
    (plain.trim_end().to_owned(), tags)
}

/// The text with a placeholder for each `<pic>`, and those tags.
fn mark_pictures(mut text: &str) -> (String, Vec<String>) {
    let (mut marked, mut tags) = (String::new(), Vec::new());
    while let Some(start) = text.find("<pic ") {
        let mut is_quoted = false;
        let Some(length) = text[start..].find(|c| {
            is_quoted ^= c == '"';
            c == '>' && !is_quoted
        }) else {
            break;
        };
        marked.extend(text[..start].split(PLACEHOLDER));
        marked.push(PLACEHOLDER);
        tags.push(text[start..=start + length].to_owned());
        text = &text[start + length + 1..];
        text = text.trim_start().strip_prefix("</pic>").unwrap_or(text);
    }
    marked.extend(text.split(PLACEHOLDER));
    (marked, tags)
}

fn from_html(html: &str) -> String {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let (mut text, mut unseen) = (String::new(), None);
    // Where each open one starts.
    let mut emphases = Vec::new();
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        let (name, opens) = match &token {
            Token::StartTag(tag) => (String::from_utf8_lossy(&tag.name), !tag.self_closing),
            Token::EndTag(tag) => (String::from_utf8_lossy(&tag.name), false),
            Token::String(words) if unseen.is_none() => {
                add_words(&mut text, &String::from_utf8_lossy(words));
                continue;
            }
            _ => continue,
        };
        if unseen.is_some() {
            unseen.take_if(|outer| *outer == name && !opens);
            continue;
        }
        let is_end = matches!(token, Token::EndTag(_));
        match &*name {
            _ if is_among(&name, UNSEEN) => unseen = opens.then(|| name.to_string()),
            "em" | "i" | "strong" | "b" if !is_end && emphases.len() < DEEPEST => {
                emphases.push(text.len());
            }
            "em" | "i" | "strong" | "b" if is_end => {
                let mark = if is_among(&name, "em i") { "*" } else { "**" };
                if let Some(start) = emphases.pop() {
                    emphasise(&mut text, start, mark);
                }
            }
            "li" if !is_end => text += "\n- ",
            "td" | "th" => text += " ",
            _ if is_among(&name, BLOCKS) => text += "\n\n",
            _ if is_among(&name, LINES) && !is_end => text += "\n",
            _ => {}
        }
    }
    text
}

/// A line break in HTML is a space. A blank line still parts paragraphs, as Markdown may be mixed in.
fn add_words(text: &mut String, words: &str) {
    let paragraphs = words.split("\n\n").map(|part| part.replace('\n', " "));
    *text += &Vec::from_iter(paragraphs).join("\n\n");
}

/// Marks the text from `start` on. Markdown's marks must touch words of one paragraph.
fn emphasise(text: &mut String, start: usize, mark: &str) {
    let words = text[start..].trim();
    if !words.is_empty() && !words.contains('\n') {
        let first = text.len() - text[start..].trim_start().len();
        let end = first + words.len();
        text.insert_str(end, mark);
        text.insert_str(first, mark);
    }
}

/// With single spaces, and no more than one blank line in a row.
fn tidy(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for line in text.lines() {
        let line = Vec::from_iter(line.split_whitespace()).join(" ");
        if !line.is_empty() || lines.last().is_some_and(|last| !last.is_empty()) {
            lines.push(line);
        }
    }
    lines.join("\n")
}
