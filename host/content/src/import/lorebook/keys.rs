//! Other apps' ways of writing keys, as keys that mean the same here.

use footlight_story::{Activation, KeyLogic};

/// In Agnai's keywords, `*` is any more of a word and `?` one character of it.
pub(super) fn wildcards_to_pattern(keyword: String) -> String {
    if !keyword.contains(['*', '?']) {
        return keyword;
    }
    let mut pattern = String::new();
    for character in keyword.chars() {
        match character {
            '*' if pattern.ends_with(r"\w*") => {}
            '*' => pattern += r"\w*",
            '?' => pattern += r"\w",
            _ => push_literal(&mut pattern, character),
        }
    }
    format!(r"/(?<!\w){pattern}(?!\w)/i")
}

/// In NovelAI's keys, `&` joins words that must all be there.
pub(super) fn read_conjunctions(rules: &mut Activation) {
    if let [only] = &rules.keys[..]
        && let Some(mut words) = joined(only)
    {
        (rules.secondary_keys, rules.logic) = (words.split_off(1), KeyLogic::All);
        rules.keys = words;
    }
    // Secondary keys would bind the entry's other keys too.
    for key in &mut rules.keys {
        let Some(words) = joined(key) else { continue };
        *key = "/^".to_owned();
        for word in words {
            *key += r"(?=.*(?<!\w)";
            word.chars().for_each(|c| push_literal(key, c));
            *key += r"(?!\w))";
        }
        *key += "/is";
    }
}

/// Single letters, as in R&D, are not words.
fn joined(key: &str) -> Option<Vec<String>> {
    let words = Vec::from_iter(key.split('&').map(|word| word.trim().to_owned()));
    let is_word = |word: &String| word.len() > 1;
    (!key.starts_with('/') && words.len() > 1 && words.iter().all(is_word)).then_some(words)
}

fn push_literal(pattern: &mut String, character: char) {
    if r"\^$.|+*?()[]{}/".contains(character) {
        pattern.push('\\');
    }
    pattern.push(character);
}
