//! The total that a roll has to reach.

pub const NORMAL: i64 = 12;
pub const RULE: &str = "easy, normal, hard, very hard or a number from 1 to 1000";

/// The difficulty that these words start with, and the words after it.
pub fn leading<'w>(words: &'w [&'w str]) -> Option<(i64, &'w [&'w str])> {
    let word = |index: usize| Some(words.get(index)?.to_lowercase());
    let start = usize::from(matches!(&*word(0)?, "dc" | "vs" | "against"));
    let (difficulty, length) = match &*word(start)? {
        "easy" => (8, 1),
        "normal" | "medium" | "moderate" => (NORMAL, 1),
        "hard" | "difficult" => (16, 1),
        "very-hard" | "very_hard" => (20, 1),
        "very" if word(start + 1)? == "hard" => (20, 2),
        signed if signed.starts_with('+') => return None,
        number => (number.parse().ok().filter(|n| (1..=1000).contains(n))?, 1),
    };
    Some((difficulty, &words[start + length..]))
}
