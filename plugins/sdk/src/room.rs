//! Spending a prompt's tokens on texts of any length.

use crate::prompt::count_tokens;
use crate::text::{clip, clip_to_tokens};

/// Few texts have more to a token, so a long one is cut to this before it is counted.
const CHARACTERS_A_TOKEN: usize = 8;
/// What a template puts around a text.
const WRAPPING: u32 = 10;
/// A shorter scrap says nothing.
const LEAST: u32 = 8;

/// The tokens that are left.
pub struct Room(pub u32);

impl Room {
    /// Lets `fill` spend up to `most` of them, and keeps the rest.
    pub fn part<T>(&mut self, most: u32, fill: impl FnOnce(&mut Self) -> T) -> T {
        let lent = most.min(self.0);
        let mut part = Self(lent);
        let filled = fill(&mut part);
        self.0 -= lent - part.0;
        filled
    }

    /// Spends them on text that is not to be cut, such as a name.
    pub fn spend(&mut self, text: &str) {
        self.0 = self.0.saturating_sub(count_tokens(text));
    }

    /// As much of the start of a text as there is room for, up to `most` tokens.
    pub fn start<'a>(&mut self, text: &'a str, most: u32) -> Option<&'a str> {
        let tokens = self.offer(most)?;
        let near = clip(text, tokens as usize * CHARACTERS_A_TOKEN);
        Some(self.take(clip_to_tokens(near, tokens)))
    }

    /// The same from its end.
    pub fn end<'a>(&mut self, text: &'a str, most: u32) -> Option<&'a str> {
        let tokens = self.offer(most)?;
        let mut text = ending(text, tokens as usize * CHARACTERS_A_TOKEN);
        loop {
            let size = count_tokens(text);
            if size <= tokens {
                return Some(self.take(text));
            }
            let share = text.chars().count() as u64 * u64::from(tokens) / u64::from(size);
            text = ending(text, share as usize);
        }
    }

    fn offer(&self, most: u32) -> Option<u32> {
        let free = self.0.saturating_sub(WRAPPING);
        (free >= LEAST).then(|| free.min(most))
    }

    fn take<'a>(&mut self, text: &'a str) -> &'a str {
        self.0 -= WRAPPING;
        self.spend(text);
        text
    }
}

/// The end of a text in at most this many characters, starting with a word where it can.
fn ending(text: &str, characters: usize) -> &str {
    let Some((at, last_cut)) = text.char_indices().nth_back(characters) else {
        return text;
    };
    let fits = &text[at + last_cut.len_utf8()..];
    let word = fits.find(char::is_whitespace);
    fits[word.filter(|&at| at < fits.len() / 2).unwrap_or(0)..].trim_start()
}
