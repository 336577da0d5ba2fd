//! Matching the names that models and players write to the things they mean.

use unicode_normalization::UnicodeNormalization;

const SUGGESTIONS: usize = 5;

/// A name without what people vary freely: case, width, spacing, quotes and a leading "the".
pub fn fold_name(name: &str) -> String {
    let plain: String = name
        .nfkc()
        .filter(|c| !"\"'‘’“”«»「」『』".contains(*c))
        .flat_map(char::to_lowercase)
        .collect();
    let words: Vec<&str> = plain.split_whitespace().collect();
    match words.as_slice() {
        ["the", rest @ ..] if !rest.is_empty() => rest.join(" "),
        all => all.join(" "),
    }
}

/// Whether it is short enough for a name, on one line, and has something to be matched by.
pub fn is_valid_name(name: &str) -> bool {
    !fold_name(name).is_empty()
        && name.chars().count() <= crate::limits::NAME
        && !name.contains(char::is_control)
}

/// A name trimmed and cut to the limit, unless it is blank.
pub fn clip_name(name: &str) -> Option<String> {
    let name: String = name.trim().chars().take(crate::limits::NAME).collect();
    (!name.is_empty()).then_some(name)
}

#[derive(Clone, Debug, PartialEq)]
pub enum Lookup<T> {
    Found(T),
    /// The names of all that answer to it.
    Ambiguous(Vec<String>),
    /// The closest names, best first.
    Missing(Vec<String>),
}

/// Something that answers to a name.
pub(crate) trait Named {
    fn name(&self) -> &str;
    fn aliases(&self) -> &[String];
}

/// Those that have this name or, failing that, this alias. Never fuzzy.
pub(crate) fn exact<'a, T: Named>(candidates: &'a [T], name: &str) -> Vec<&'a T> {
    let wanted = fold_name(name);
    let by_name: Vec<&T> = candidates
        .iter()
        .filter(|candidate| fold_name(candidate.name()) == wanted)
        .collect();
    if !by_name.is_empty() {
        return by_name;
    }
    candidates
        .iter()
        .filter(|candidate| candidate.aliases().iter().any(|a| fold_name(a) == wanted))
        .collect()
}

pub(crate) fn closest<T: Named>(candidates: &[T], name: &str) -> Vec<String> {
    let wanted: String = fold_name(name).chars().take(crate::limits::NAME).collect();
    let likeness = |candidate: &T| {
        let name = fold_name(candidate.name());
        let words = name.split(' ').map(str::to_owned);
        let aliases = candidate.aliases().iter().map(|alias| fold_name(alias));
        words
            .chain(aliases)
            .chain([name.clone()])
            .map(|spelling| strsim::jaro_winkler(&spelling, &wanted))
            .fold(0.0, f64::max)
    };
    let mut scored: Vec<(f64, &str)> = candidates.iter().map(|c| (likeness(c), c.name())).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored
        .into_iter()
        .take(SUGGESTIONS)
        .map(|(_, name)| name.to_owned())
        .collect()
}
