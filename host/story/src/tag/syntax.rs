//! Where a tag ends, as models write them: with quotes and brackets in values, or never closed.

use super::Tag;

const DOUBLE: [char; 6] = ['"', '“', '”', '„', '«', '»'];
const SINGLE: [char; 3] = ['\'', '‘', '’'];
/// Bytes in an attribute's name. A longer word is prose.
const NAME: usize = 32;
const ESCAPES: [(&str, &str); 8] = [
    ("\\\"", "\""),
    ("\\'", "'"),
    ("&quot;", "\""),
    ("&apos;", "'"),
    ("&#39;", "'"),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&amp;", "&"),
];

pub(super) enum Read<'a> {
    Undecided,
    /// The `<` is only a character.
    Text,
    /// With the text after it. A closing tag is nothing to keep.
    Tag(Option<Tag>, &'a str),
}

enum Attribute<'a> {
    /// Its name, and the text from its value on.
    Yes(&'a str, &'a str),
    Maybe,
    No,
}

/// `held` starts with `<`. Once it `has_ended`, nothing is undecided.
pub(super) fn read<'a>(held: &'a str, names: &[String], has_ended: bool) -> Read<'a> {
    let is_closing = held.starts_with("</");
    let (written, rest) = word(&held[1 + usize::from(is_closing)..]);
    let name = written.to_ascii_lowercase();
    if rest.is_empty() && !has_ended && names.iter().any(|own| own.starts_with(&name)) {
        return Read::Undecided;
    }
    if !names.contains(&name) {
        return Read::Text;
    }
    let next = rest.trim_start();
    let is_unclear = next == "/" || matches!(attribute(next), Attribute::Maybe);
    let tag = Tag {
        name,
        ..Tag::default()
    };
    let read = if let Some(rest) = next.strip_prefix("/>") {
        Some((None, rest))
    } else if let Some(rest) = next.strip_prefix('>') {
        match is_closing {
            true => Some((None, rest)),
            false => content(tag, rest, has_ended),
        }
    } else if is_unclear && next.len() + NAME > rest.len() {
        // A reply that ends here was cut off in the tag.
        has_ended.then_some((None, ""))
    } else if !is_closing && matches!(attribute(next), Attribute::Yes(..)) {
        attributes(tag, rest, has_ended)
    } else {
        return Read::Text;
    };
    read.map_or(Read::Undecided, |(tag, rest)| Read::Tag(tag, rest))
}

fn word(text: &str) -> (&str, &str) {
    let is_over = |c: char| !(c.is_ascii_alphanumeric() || c == '-' || c == '_');
    text.split_at(text.find(is_over).unwrap_or(text.len()))
}

fn attribute(text: &str) -> Attribute<'_> {
    let (name, rest) = word(text);
    let rest = rest.trim_start_matches(' ');
    match rest.strip_prefix('=') {
        _ if name.len() > NAME => Attribute::No,
        Some(value) if !name.is_empty() => Attribute::Yes(name, value.trim_start_matches(' ')),
        _ if rest.is_empty() => Attribute::Maybe,
        _ => Attribute::No,
    }
}

/// No tag goes on past a blank line.
fn paragraph_end(text: &str) -> Option<usize> {
    let is_blank = |at: &usize| {
        let next = text[at + 1..].trim_start_matches([' ', '\t', '\r']);
        next.starts_with('\n')
    };
    text.match_indices('\n').map(|(at, _)| at).find(is_blank)
}

/// What stands before the closing tag. With none in the paragraph, it is the story's text.
fn content(tag: Tag, text: &str, has_ended: bool) -> Option<(Option<Tag>, &str)> {
    let closing = format!("</{}>", tag.name);
    match text.to_ascii_lowercase().find(&closing) {
        Some(end) => {
            let (text, rest) = (text[..end].trim().to_owned(), &text[end + closing.len()..]);
            Some((Some(Tag { text, ..tag }), rest))
        }
        None => (has_ended || paragraph_end(text).is_some()).then_some((None, text)),
    }
}

fn attributes(mut tag: Tag, mut text: &str, has_ended: bool) -> Option<(Option<Tag>, &str)> {
    let is_last = has_ended || paragraph_end(text).is_some();
    loop {
        let next = text.trim_start();
        if let Some(rest) = next.strip_prefix("/>").or(next.strip_prefix('>')) {
            return Some((Some(tag), rest));
        }
        match attribute(next) {
            Attribute::Yes(name, rest) => {
                let (value, rest) = value(rest, &tag.name, is_last)?;
                let unescape = |value: String, (from, to)| value.replace::<&str>(from, to);
                let value = ESCAPES.into_iter().fold(value.trim().to_owned(), unescape);
                tag.attributes.push((name.to_ascii_lowercase(), value));
                text = rest;
            }
            Attribute::Maybe if !is_last => return None,
            Attribute::No if next == "/" => return is_last.then_some((Some(tag), "")),
            Attribute::Maybe | Attribute::No => return Some((Some(tag), text)),
        }
    }
}

/// A value and the text after it, or `None` while it may go on.
fn value<'a>(text: &'a str, tag: &str, is_last: bool) -> Option<(&'a str, &'a str)> {
    let opening = text.chars().next();
    let is_opened_by = |quotes: &&[char]| opening.is_some_and(|c| quotes.contains(&c));
    let Some(quotes) = [&DOUBLE[..], &SINGLE].into_iter().find(is_opened_by) else {
        let ends = |&(at, c): &(usize, char)| {
            let is_attribute = || matches!(attribute(&text[at + 1..]), Attribute::Yes(..));
            matches!(c, '>' | '\n') || text[at..].starts_with("/>") || c == ' ' && is_attribute()
        };
        let end = text.char_indices().find(ends).map(|(at, _)| at);
        return Some(text.split_at(end.or(is_last.then_some(text.len()))?));
    };
    let text = &text[opening.map_or(0, char::len_utf8)..];
    let next_tag = text.to_ascii_lowercase().find(&format!("<{tag} "));
    let limit = paragraph_end(text).into_iter().chain(next_tag).min();
    let within = &text[..limit.unwrap_or(text.len())];

    // Quotes inside the value come in pairs, and an apostrophe inside a word is no quote.
    let (mut is_paired, mut likely, mut before) = (true, None, ' ');
    for (at, c) in within.char_indices() {
        let (value, rest) = (&text[..at], &text[at + c.len_utf8()..]);
        let closes = |text: &str| text.starts_with('>') || text.starts_with("/>");
        let is_in_word = before.is_alphanumeric() && rest.starts_with(char::is_alphanumeric);
        let is_own = quotes.contains(&c) && !(is_in_word && SINGLE.contains(&c));
        // Looking ahead from every character would be quadratic in a long word.
        let is_followed = || {
            let next = rest.trim_start();
            matches!(attribute(next), Attribute::Yes(..))
                || next.starts_with("/>")
                || is_paired && closes(next)
        };
        if is_own && is_followed() || (DOUBLE.contains(&c) || SINGLE.contains(&c)) && closes(rest) {
            return Some((value, rest));
        }
        let from_here = &text[at..];
        let endings = ["/>", "></", ">\n", ">\r"];
        if endings.iter().any(|end| from_here.starts_with(end)) || is_closing(from_here, tag) {
            return Some((value, from_here));
        }
        if is_own && is_paired && (rest.is_empty() || rest.starts_with(char::is_whitespace)) {
            likely.get_or_insert((value, rest));
        }
        (is_paired, before) = (is_paired != is_own, c);
    }
    let line = || {
        let line = within.lines().next().unwrap_or_default();
        text.split_at(line.strip_suffix('>').unwrap_or(line).len())
    };
    (is_last || limit.is_some()).then(|| likely.unwrap_or_else(line))
}

fn is_closing(text: &str, tag: &str) -> bool {
    let name = text.strip_prefix("</").map(|rest| word(rest).0);
    name.is_some_and(|name| name.eq_ignore_ascii_case(tag))
}
