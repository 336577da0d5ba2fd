//! Token counts. Every model has its own tokenizer, so these are estimates.

use std::sync::LazyLock;

use foldhash::HashMap;
use parking_lot::Mutex;
use tiktoken_rs::cl100k_base_singleton;

/// The tokenizer's pattern panics on a very long run of one kind of character, so text is
/// counted in pieces no longer than this.
const MAX_PIECE: usize = 2048;
/// The longest word whose count is remembered, and how many are.
const REMEMBERED: (usize, usize) = (24, 50_000);

/// Prose repeats its words, and looking one up is ten times quicker than counting it.
static COUNTS: LazyLock<Mutex<HashMap<Box<str>, u32>>> = LazyLock::new(Mutex::default);

/// Counts `cl100k_base` tokens. Strings such as `<|endoftext|>` are ordinary text.
pub fn count_tokens(text: &str) -> u32 {
    let tokenizer = cl100k_base_singleton();
    let mut counts = COUNTS.lock();
    let (mut total, mut rest) = (0u32, text);
    while !rest.is_empty() {
        let (piece, tail) = rest.split_at(piece_end(rest));
        let count = counts.get(piece).copied().unwrap_or_else(|| {
            let count = tokenizer.count_ordinary(piece) as u32;
            if counts.len() == REMEMBERED.1 {
                counts.clear();
            }
            if piece.len() <= REMEMBERED.0 {
                counts.insert(piece.into(), count);
            }
            count
        });
        (total, rest) = (total.saturating_add(count), tail);
    }
    total
}

/// Loads the tokenizer, which otherwise happens on the first count. Blocks.
pub fn load_tokenizer() {
    cl100k_base_singleton();
}

/// No token runs from a word into the space after it, so cutting there changes no count.
fn piece_end(text: &str) -> usize {
    let window = &text[..text.floor_char_boundary(MAX_PIECE)];
    let mut spaces = window.bytes().enumerate().filter(|(_, byte)| *byte == b' ');
    spaces
        .find(|(at, _)| window[..*at].ends_with(|before: char| !before.is_whitespace()))
        .map_or(window.len(), |(at, _)| at)
}
