//! File names for what an author has named in words.

use std::iter;

use footlight_story::fold_name;

/// Leaves room for a number within an id's 64 characters.
const LONGEST: usize = 48;

/// `night-ferry`, `night-ferry-2` and so on without end. `kind` stands in for a name that has
/// nothing an id can hold.
pub fn ids_for(name: &str, kind: &str) -> impl Iterator<Item = String> + use<> {
    let folded = fold_name(name);
    let mut words: Vec<&str> = folded.split(|c: char| !c.is_alphanumeric()).collect();
    words.retain(|word| word.contains(|c: char| c.is_ascii()));
    if !words
        .first()
        .is_some_and(|word| word.starts_with(|c: char| c.is_ascii_lowercase()))
    {
        words.insert(0, kind);
    }
    let id: String = words
        .join("-")
        .chars()
        .filter(char::is_ascii)
        .take(LONGEST)
        .collect();
    let id = id.trim_end_matches('-').to_owned();
    iter::once(id.clone()).chain((2..).map(move |number| format!("{id}-{number}")))
}
