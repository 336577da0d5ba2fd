//! How well a few typed letters fit a name.

use footlight_engine::domain::text::fold;

/// The ways that a typed word can fit, the best first.
#[derive(Clone, Copy)]
enum Fit {
    Start,
    WordStart,
    Inside,
    InAside,
    Scattered,
}

/// What a thing is found by.
pub struct Terms {
    /// In the current language, and in English.
    names: Vec<String>,
    /// What is said beside the name.
    aside: String,
}

impl Terms {
    pub fn new(names: &[&str], asides: &[&str]) -> Self {
        Self {
            names: names.iter().map(|name| fold(name)).collect(),
            aside: fold(&asides.join(" ")),
        }
    }

    /// Lower is better. Every word of the folded query must fit, in any order.
    pub fn distance(&self, query: &str) -> Option<u32> {
        if self.names.iter().any(|name| name == query) {
            return Some(0);
        }
        let distance = |word| {
            let fits = self.names.iter().filter_map(|name| fit(word, name));
            let aside = self.aside.contains(word).then_some(Fit::InAside);
            fits.chain(aside).map(|fit| 1 + fit as u32).min()
        };
        query.split_whitespace().map(distance).sum()
    }
}

fn fit(word: &str, name: &str) -> Option<Fit> {
    let mut letters = name.chars();
    if name.starts_with(word) {
        Some(Fit::Start)
    } else if name.split([' ', '-', '/']).any(|it| it.starts_with(word)) {
        Some(Fit::WordStart)
    } else if name.contains(word) {
        Some(Fit::Inside)
    } else {
        let is_there = |wanted| letters.any(|letter| letter == wanted);
        word.chars().all(is_there).then_some(Fit::Scattered)
    }
}
