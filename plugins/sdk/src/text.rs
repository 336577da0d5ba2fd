//! Fitting text into a prompt.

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
