//! Comparing short texts by their words.

use std::collections::BTreeSet;

use footlight_sdk::text::hash;
use footlight_sdk::words::split as words;

/// The share of their words that two texts have in common when they say the same.
const SAME_PERCENT: usize = 70;
/// "t" is what is left of "isn't" and its like.
const NEGATIONS: [&str; 7] = ["no", "not", "never", "nobody", "nothing", "cannot", "t"];
const NUMBERS: [&str; 12] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];
const UNSPACED_NEGATIONS_AND_NUMBERS: &str = "不没沒未无無一二两三四五六七八九十百千万";
const ARTICLES: [&str; 3] = ["the", "a", "an"];

/// The hashes of a text's words, whatever their case.
pub fn terms(text: &str) -> BTreeSet<u64> {
    words(text).into_iter().map(term).collect()
}

/// Whether two texts are near-duplicates. One name, number or negation tells them apart.
pub fn say_the_same(one: &str, other: &str) -> bool {
    let (ours, theirs) = (terms(one), terms(other));
    let shared: BTreeSet<u64> = &ours & &theirs;
    let mut all_words = words(one).into_iter().chain(words(other));
    shared.len() * 100 >= ours.union(&theirs).count() * SAME_PERCENT
        && all_words.all(|word| shared.contains(&term(word)) || !is_telling(word))
}

/// Sentences and lines, each with the space after it, so that together they are the text.
pub fn sentences(text: &str) -> Vec<&str> {
    let (mut sentences, mut start) = (Vec::new(), 0);
    let (mut stopped, mut ended) = (false, false);
    for (at, character) in text.char_indices() {
        let closes = "\"'”’)*」』）".contains(character);
        if ended && !character.is_whitespace() && !(closes && stopped) {
            sentences.push(&text[start..at]);
            (start, ended) = (at, false);
        }
        ended |= "\n。！？".contains(character) || (stopped && character.is_whitespace());
        stopped = ".!?…。！？".contains(character) || (stopped && closes);
    }
    sentences.extend((start < text.len()).then(|| &text[start..]));
    sentences
}

fn term(word: &str) -> u64 {
    hash(word.to_lowercase())
}

fn is_telling(word: &str) -> bool {
    let lower = word.to_lowercase();
    (word.starts_with(char::is_uppercase) && !ARTICLES.contains(&lower.as_str()))
        || NEGATIONS.contains(&lower.as_str())
        || NUMBERS.contains(&lower.as_str())
        || word.contains(|c: char| c.is_numeric() || UNSPACED_NEGATIONS_AND_NUMBERS.contains(c))
}
