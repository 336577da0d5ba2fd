//! Cutting text into words, and into single characters where a script has no spaces.

use std::ops::Range;

/// In bytes. A longer run of letters is several tokens.
const LONGEST_WORD: usize = 120;

/// What stands between a token and the one before it, weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// An apostrophe or a hyphen alone.
    Joint,
    Space,
    Comma,
    /// A quotation mark, a dash or the like. No phrase runs across this, nor anything stronger.
    Clause,
    Sentence,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Script {
    Spaced,
    Han,
    Hiragana,
    Katakana,
}

impl Script {
    pub fn of(character: char) -> Option<Self> {
        match character {
            '\0'..='\x7F' => character.is_ascii_alphanumeric().then_some(Self::Spaced),
            '々' | '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' => Some(Self::Han),
            '\u{3041}'..='\u{3096}' => Some(Self::Hiragana),
            '\u{30A1}'..='\u{30FA}' | 'ー' => Some(Self::Katakana),
            '،' | '؛' | '؟' | '۔' | '।' | '॥' => None,
            // Accents, and the scripts from Hebrew to Lao, whose marks are not all letters.
            '\u{0300}'..='\u{036F}' | '\u{0591}'..='\u{0EFF}' => Some(Self::Spaced),
            _ => character.is_alphanumeric().then_some(Self::Spaced),
        }
    }

    fn is_by_character(self) -> bool {
        matches!(self, Self::Han | Self::Hiragana)
    }
}

pub struct Cut {
    pub bytes: Range<usize>,
    pub script: Script,
    pub gap: Gap,
}

pub fn cut(text: &str) -> impl Iterator<Item = Cut> {
    let mut characters = text.char_indices().peekable();
    let mut last_end = None;
    std::iter::from_fn(move || {
        let (start, first, script) =
            characters.find_map(|(at, c)| Some((at, c, Script::of(c)?)))?;
        let goes_on = |&(at, next): &(usize, char)| {
            !script.is_by_character()
                && at - start < LONGEST_WORD
                && Script::of(next) == Some(script)
        };
        while characters.next_if(goes_on).is_some() {}
        let end = characters.peek().map_or(text.len(), |&(at, _)| at);
        let gap = match last_end.replace(end) {
            None => Gap::Sentence,
            Some(last) => gap(&text[last..start], first),
        };
        let bytes = start..end;
        Some(Cut { bytes, script, gap })
    })
}

pub fn has_words(text: &str) -> bool {
    cut(text).next().is_some()
}

fn gap(between: &str, next: char) -> Gap {
    let strength = |character| match character {
        '\n' | '。' | '！' | '？' | '؟' | '۔' | '।' => Gap::Sentence,
        // As in: “Go!” she said.
        '.' | '!' | '?' | '…' if !next.is_lowercase() => Gap::Sentence,
        ',' | '،' => Gap::Comma,
        _ if char::is_whitespace(character) => Gap::Space,
        _ => Gap::Clause,
    };
    match between {
        "'" | "’" | "-" => Gap::Joint,
        _ => between.chars().map(strength).max().unwrap_or(Gap::Space),
    }
}

pub fn lower(word: &str, into: &mut String) {
    into.clear();
    if word.is_ascii() {
        into.push_str(word);
        into.make_ascii_lowercase();
    } else {
        into.push_str(&word.to_lowercase());
    }
}
