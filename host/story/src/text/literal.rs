//! Finding text as it is written, but for case and typography.

use std::ops::Range;

use memchr::memmem::Finder;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::{is_hangul, is_unspaced};

/// Text without what people vary freely: case, width, the shapes of quotes and dashes, emphasis,
/// and runs of spaces, line breaks or dashes. It has no control characters.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    fold_onto(text, &mut folded);
    folded
}

fn fold_onto(text: &str, folded: &mut String) {
    match text.is_ascii() {
        true => text
            .chars()
            .for_each(|c| push(c.to_ascii_lowercase(), folded)),
        false => {
            let lower = text.nfkc().flat_map(char::to_lowercase);
            lower.for_each(|c| push(c, folded));
        }
    }
}

#[inline]
fn push(character: char, folded: &mut String) {
    let plain = match character {
        'a'..='z' => return folded.push(character),
        '*' | '\u{AD}' | '\u{200B}' | '\u{2060}' | '\u{FEFF}' => return,
        '‘' | '’' | '‚' | '‛' | '′' | 'ʼ' => '\'',
        '“' | '”' | '„' | '‟' | '«' | '»' => '"',
        '‐'..='―' | '−' => '-',
        'ς' => 'σ',
        'ß' => return folded.push_str("ss"),
        _ if character.is_whitespace() || character.is_control() => ' ',
        _ => character,
    };
    if !(matches!(plain, ' ' | '-') && folded.ends_with(plain)) {
        folded.push(plain);
    }
}

/// Something to look for.
pub struct Literal {
    finder: Finder<'static>,
    whole_word: bool,
}

impl Literal {
    /// There is none for text with nothing in it to find.
    pub fn new(text: &str, whole_word: bool) -> Option<Self> {
        let folded = fold(text);
        let wanted = folded.trim();
        (!wanted.is_empty()).then(|| Self {
            finder: Finder::new(wanted).into_owned(),
            whole_word,
        })
    }

    /// Where it is in text that has been through [`fold`].
    pub fn in_folded<'a>(&'a self, folded: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        let in_word = |c: char| c.is_alphanumeric() && !is_unspaced(c) && !is_hangul(c);
        let found = self.finder.find_iter(folded.as_bytes());
        found
            .map(|start| start..start + self.finder.needle().len())
            .filter(move |found| {
                let word = &folded[found.clone()];
                let runs_on = word.starts_with(in_word) && folded[..found.start].ends_with(in_word)
                    || word.ends_with(in_word) && folded[found.end..].starts_with(in_word);
                !(self.whole_word && runs_on)
            })
    }

    /// Where it is in text as written.
    pub fn locate(&self, text: &str) -> impl Iterator<Item = Range<usize>> + use<> {
        let mut folded = String::with_capacity(text.len());
        // For each character, the length of the folded text up to its end, and where it is.
        let mut ends = Vec::with_capacity(text.len());
        let mut add = |(start, character): (usize, &str)| {
            fold_onto(character, &mut folded);
            ends.push((folded.len(), start..start + character.len()));
        };
        match text.is_ascii() {
            true => (0..text.len()).for_each(|at| add((at, &text[at..=at]))),
            false => text.grapheme_indices(true).for_each(add),
        }
        let source = |byte: usize| &ends[ends.partition_point(|(end, _)| *end <= byte)].1;
        let found = self.in_folded(&folded);
        let ranges = found.map(|found| source(found.start).start..source(found.end - 1).end);
        Vec::from_iter(ranges).into_iter()
    }
}
