//! Fitting, tidying and wording text.

use std::hash::Hasher;

/// Unlike the standard library's, it is the same in every build, so its hashes can be stored.
pub use fnv::FnvHasher as StableHasher;

use crate::prompt::count_tokens;

/// The start of a text in at most this many characters, ending with a sentence where it can.
pub fn clip(text: &str, characters: usize) -> &str {
    let text = text.trim();
    let Some((limit, _)) = text.char_indices().nth(characters) else {
        return text;
    };
    let fits = &text[..limit];
    let after = |(at, found): (usize, &str)| at + found.len();
    let sentence = fits
        .rmatch_indices(['.', '!', '?', '…', '。', '！', '？', '\n'])
        .map(after)
        .find(|&end| {
            !text[end..].starts_with(|c: char| c.is_ascii_alphanumeric())
                || fits[..end].ends_with('\n')
        });
    let word = fits.rfind(char::is_whitespace);
    let end = [sentence, word]
        .into_iter()
        .flatten()
        .find(|&end| end >= limit / 2);
    fits[..end.unwrap_or(limit)].trim_end()
}

/// The start of a text in at most this many tokens, ending with a sentence where it can.
pub fn clip_to_tokens(mut text: &str, tokens: u32) -> &str {
    loop {
        let size = count_tokens(text);
        if size <= tokens {
            return text;
        }
        let share = text.chars().count() as u64 * u64::from(tokens) / u64::from(size);
        text = clip(text, share as usize);
    }
}

/// A text's words on one line, with one space between each two.
pub fn one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// A command's first word and the rest of it, both trimmed.
pub fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(characters).collect()
}

/// A number with its noun, as in "1 match" and "3 matches".
pub fn counted(count: usize, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}

/// A hash that is the same in every build, so that it can be stored.
pub fn hash(text: impl AsRef<[u8]>) -> u64 {
    let mut hasher = StableHasher::default();
    hasher.write(text.as_ref());
    hasher.finish()
}
