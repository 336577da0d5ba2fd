//! The tags of a template, split into words, without those in comments and raw text.

use std::iter;

pub(super) struct Tag<'a> {
    pub line: u32,
    /// With its braces.
    pub source: &'a str,
    /// Empty for `{{ }}`.
    pub name: &'a str,
    pub tokens: Vec<Token<'a>>,
}

#[derive(PartialEq)]
pub(super) enum Token<'a> {
    /// A variable and the way into it, or a bare word.
    Path(&'a str, Vec<Step<'a>>),
    Text(&'a str),
    Number,
    /// An operator, or a constant such as `nil`.
    Symbol(&'a str),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step<'a> {
    Field(&'a str),
    Item,
}

impl<'a> Token<'a> {
    pub fn word(&self) -> &'a str {
        match self {
            Self::Path(word, _) => word,
            _ => "",
        }
    }

    pub fn text(&self) -> Option<&'a str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }
}

pub(super) fn tags(text: &str) -> impl Iterator<Item = Tag<'_>> {
    let (mut rest, mut line) = (text, 1);
    let mut counted = 0;
    let mut ignored_until = None;
    iter::from_fn(move || {
        loop {
            let start = super::shape::next_tag(rest)?;
            let offset = text.len() - rest.len() + start;
            line += text[counted..offset].matches('\n').count() as u32;
            counted = offset;
            let is_output = rest[start..].starts_with("{{");
            rest = rest[start + 2..].trim_start_matches('-').trim_start();
            let name = if is_output { "" } else { take_word(&mut rest) };
            match (ignored_until, name) {
                (Some(end), _) => ignored_until = Some(end).filter(|end| *end != name),
                (None, "comment") => ignored_until = Some("endcomment"),
                (None, "raw") => ignored_until = Some("endraw"),
                (None, _) => {
                    let tokens = iter::from_fn(|| take_token(&mut rest)).collect();
                    let end = text.len() - rest.len() + rest.find('}').map_or(0, |at| at + 2);
                    let source = text.get(offset..end).unwrap_or_default();
                    return Some(Tag {
                        line,
                        source,
                        name,
                        tokens,
                    });
                }
            }
        }
    })
}

/// `None` at the end of the tag.
fn take_token<'a>(rest: &mut &'a str) -> Option<Token<'a>> {
    *rest = rest.trim_start();
    let first = rest.chars().next().filter(|_| !is_end(rest))?;
    if let Some(text) = take_text(rest) {
        return Some(Token::Text(text));
    }
    if rest
        .trim_start_matches(['-', '+'])
        .starts_with(|c: char| c.is_ascii_digit())
    {
        take_while(rest, |c| c.is_ascii_digit() || "+-.".contains(c));
        return Some(Token::Number);
    }
    Some(match take_word(rest) {
        "" if "=!<>".contains(first) => Token::Symbol(take_while(rest, |c| "=!<>".contains(c))),
        "" => Token::Symbol(take(rest, first.len_utf8())),
        word @ ("nil" | "null" | "empty" | "blank" | "true" | "false") => Token::Symbol(word),
        word => Token::Path(word, iter::from_fn(|| take_step(rest)).collect()),
    })
}

fn take_step<'a>(rest: &mut &'a str) -> Option<Step<'a>> {
    if let Some(after) = rest.strip_prefix('.') {
        *rest = after;
        return Some(Step::Field(take_word(rest)));
    }
    *rest = rest.strip_prefix('[')?.trim_start();
    let step = take_text(rest).map_or(Step::Item, Step::Field);
    *rest = rest.split_once(']').map_or("", |(_, after)| after);
    Some(step)
}

fn take_text<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let quote = rest.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let (text, after) = rest[1..].split_once(quote).unwrap_or_default();
    *rest = after;
    Some(text)
}

pub(super) fn take_word<'a>(rest: &mut &'a str) -> &'a str {
    let ends = |(index, c): &(usize, char)| {
        !(c.is_ascii_alphanumeric() || "_-".contains(*c)) || is_end(&rest[*index..])
    };
    let end = rest.char_indices().find(ends);
    take(rest, end.map_or(rest.len(), |(index, _)| index))
}

fn take_while<'a>(rest: &mut &'a str, wanted: impl Fn(char) -> bool) -> &'a str {
    take(rest, rest.find(|c| !wanted(c)).unwrap_or(rest.len()))
}

fn take<'a>(rest: &mut &'a str, bytes: usize) -> &'a str {
    let taken;
    (taken, *rest) = rest.split_at(bytes);
    taken
}

fn is_end(rest: &str) -> bool {
    let rest = rest.strip_prefix('-').unwrap_or(rest);
    rest.starts_with("%}") || rest.starts_with("}}")
}
