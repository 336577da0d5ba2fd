//! The names and aliases that a story already knows.

use std::collections::BTreeMap;

use footlight_sdk::story::Character;

use crate::quotes;

/// Names and aliases, each leading to the name that it stands for.
#[derive(Clone, Default)]
pub struct Names(BTreeMap<String, String>);

impl Names {
    pub fn new<'a>(named: impl IntoIterator<Item = (&'a str, &'a [String])>) -> Self {
        let mut spellings = BTreeMap::new();
        for (name, aliases) in named {
            spellings.insert(fold(name), fold(name));
            for alias in aliases {
                spellings.entry(fold(alias)).or_insert_with(|| fold(name));
            }
        }
        Self(spellings)
    }

    pub fn of<'a>(characters: impl IntoIterator<Item = &'a Character>) -> Self {
        Self::new(characters.into_iter().map(|c| (&*c.name, &*c.aliases)))
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.contains_key(&fold(name))
    }

    /// Whether more text could turn this into a known name.
    pub(crate) fn has_prefix(&self, start: &str) -> bool {
        let start = fold(start);
        let next = self.0.range(start.clone()..).next();
        "the".starts_with(&start) || next.is_some_and(|(name, _)| name.starts_with(&start))
    }

    /// The same for every spelling of one name, known or not.
    pub(crate) fn key(&self, name: &str) -> String {
        let folded = fold(name);
        self.0.get(&folded).cloned().unwrap_or(folded)
    }
}

/// A name without what writers vary freely: case, spacing, quotes and a leading "the".
pub(crate) fn fold(name: &str) -> String {
    let plain = name.replace(quotes::is_quote, "").to_lowercase();
    let words: Vec<&str> = plain.split_whitespace().collect();
    match words.as_slice() {
        ["the", rest @ ..] if !rest.is_empty() => rest.join(" "),
        all => all.join(" "),
    }
}

/// The mood as the world's list spells it, or as written if the world has no list.
pub fn allowed_mood(moods: &[String], written: &str) -> Option<String> {
    if moods.is_empty() {
        return Some(written.to_owned());
    }
    let wanted = fold(written);
    moods.iter().find(|mood| fold(mood) == wanted).cloned()
}
