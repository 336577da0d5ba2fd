//! Token counts. Every model has its own tokenizer, so these are estimates.

use tiktoken_rs::cl100k_base_singleton;

/// The tokenizer's pattern panics on a very long run of one kind of character, so text is
/// counted in pieces no longer than this.
const MAX_PIECE: usize = 2048;

/// Counts `cl100k_base` tokens. Strings such as `<|endoftext|>` are ordinary text.
pub fn count_tokens(text: &str) -> u32 {
    let tokenizer = cl100k_base_singleton();
    let mut count = 0;
    let mut rest = text;
    while !rest.is_empty() {
        let (piece, tail) = rest.split_at(piece_end(rest));
        count += tokenizer.count_ordinary(piece);
        rest = tail;
    }
    u32::try_from(count).unwrap_or(u32::MAX)
}

/// Loads the tokenizer, which otherwise happens on the first count. Blocks.
pub fn load_tokenizer() {
    cl100k_base_singleton();
}

/// No token runs from a word into the space after it, so cutting there changes no count.
fn piece_end(text: &str) -> usize {
    if text.len() <= MAX_PIECE {
        return text.len();
    }
    let window = &text[..text.floor_char_boundary(MAX_PIECE)];
    window
        .rmatch_indices(' ')
        .map(|(at, _)| at)
        .find(|&at| window[..at].ends_with(|before: char| !before.is_whitespace()))
        .unwrap_or(window.len())
}
