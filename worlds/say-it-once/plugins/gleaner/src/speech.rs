//! Finding the words that a player says aloud.

use footlight_sdk::{Action, ActionKind};

/// Shorter words are chaff, which the Gleaner does not want.
const SHORTEST: usize = 4;
/// Nobody says anything longer, and a word has to fit in a key and a badge.
const LONGEST: usize = 40;
/// Longer words that no sentence can do without.
const CHAFF: &str = "about been could does from have here into just much must shall should some \
    than that their them then there these they this those very were what when where which will \
    with would your";

/// The words worth taking in all that is said, or in the quoted parts of what is done.
pub fn spoken(action: &Action) -> Vec<String> {
    match action.kind {
        ActionKind::Say => words(&action.text).collect(),
        ActionKind::Do => {
            let quoted = action.text.split(['"', '“', '”']).skip(1).step_by(2);
            quoted.flat_map(words).collect()
        }
        ActionKind::Think | ActionKind::Direct | ActionKind::Write => Vec::new(),
    }
}

/// The words worth taking in a text, in lower case.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphabetic() && !"-'’".contains(c))
        .flat_map(|run| run.split("--"))
        .map(|word| word.trim_matches(['-', '\'', '’']).to_lowercase())
        .filter_map(without_contraction)
        .filter(|word| (SHORTEST..=LONGEST).contains(&word.chars().count()))
        .filter(|word| !CHAFF.split(' ').any(|chaff| chaff == word))
}

/// "Hannah's" is "hannah", and "couldn't" is nothing.
fn without_contraction(word: String) -> Option<String> {
    match word.rsplit_once(['\'', '’']) {
        Some((_, "t")) => None,
        Some((stem, "s" | "d" | "m" | "ll" | "re" | "ve")) => Some(stem.to_owned()),
        _ => Some(word.replace('\'', "’")),
    }
}
