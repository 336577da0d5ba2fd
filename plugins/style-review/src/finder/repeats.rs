//! Every run of tokens that several replies have, at its full length.

use super::language::Class;
use super::text::{Text, Uses};
use super::tokens::{Gap, Script};

/// These tie a phrase to its sentence, and do not start it.
const LINKS: [&str; 6] = ["and", "but", "or", "that", "as", "then"];
/// Nor do these particles.
const PARTICLES: &str = "的了着著地得过過们們はがをのにでともへやてたっんるりれ";

/// Calls `found` for each. A shorter run is among them only if it has uses of its own.
pub fn each(text: &Text, found: &mut impl FnMut(&[usize], usize)) {
    for places in &text.places {
        let mut starts = places.clone();
        starts.retain(|&at| can_start(text, at));
        grow(text, &starts, 1, found);
    }
}

/// The first few words of sentences, where several replies have them.
pub fn openings(text: &Text, longest: usize) -> Vec<Uses> {
    let mut starts = Vec::from_iter((0..text.tokens.len()).filter(|&at| {
        let token = &text.tokens[at];
        token.gap == Gap::Sentence && !token.is_exempt
    }));
    starts.sort_by_key(|&at| text.tokens[at].key);
    let alike = starts.chunk_by(|&a, &b| text.tokens[a].key == text.tokens[b].key);
    let mut groups = Vec::from_iter(alike.map(<[usize]>::to_vec));
    let mut openings = Vec::new();
    for length in 1..=longest {
        groups.retain(|starts| is_shared(text, starts));
        let longer = groups.iter().flat_map(|it| sequels(text, it, length));
        let longer = longer.collect();
        let shorter = std::mem::replace(&mut groups, longer).into_iter();
        let whole = shorter.filter(|starts| !text.is_joined(starts[0] + length));
        openings.extend(whole.map(|starts| Uses { starts, length }));
    }
    openings
}

/// Returns whether a run with all of these uses was found.
fn grow(
    text: &Text,
    starts: &[usize],
    length: usize,
    found: &mut impl FnMut(&[usize], usize),
) -> bool {
    if !is_shared(text, starts) || starts_earlier(text, starts) {
        return false;
    }
    let mut is_found = false;
    for longer in sequels(text, starts, length) {
        is_found |= grow(text, &longer, length + 1, found) && longer.len() == starts.len();
    }
    if !is_found && can_end(text, starts[0], length) {
        found(starts, length);
        return true;
    }
    is_found
}

/// The uses that go on, grouped by their next token.
fn sequels(text: &Text, starts: &[usize], length: usize) -> Vec<Vec<usize>> {
    let goes_on = |&&at: &&usize| text.runs_on(at + length) && !text.tokens[at + length].is_exempt;
    let next = starts.iter().filter(goes_on);
    let mut next = Vec::from_iter(next.map(|&at| (text.tokens[at + length].key, at)));
    next.sort_unstable();
    let groups = next.chunk_by(|a, b| a.0 == b.0).filter(|it| it.len() > 1);
    groups
        .map(|it| it.iter().map(|it| it.1).collect())
        .collect()
}

fn is_shared(text: &Text, starts: &[usize]) -> bool {
    let reply = |at: Option<&usize>| at.map(|&at| text.tokens[at].reply);
    reply(starts.first()) != reply(starts.last())
}

fn starts_earlier(text: &Text, starts: &[usize]) -> bool {
    let before =
        |at: usize| (text.runs_on(at) && can_start(text, at - 1)).then(|| text.tokens[at - 1].key);
    before(starts[0]).is_some_and(|key| starts[1..].iter().all(|&at| before(at) == Some(key)))
}

fn can_start(text: &Text, index: usize) -> bool {
    let token = &text.tokens[index];
    let is_link = || match token.script {
        Script::Spaced => {
            let stands_apart = text
                .tokens
                .get(index + 1)
                .is_some_and(|it| it.gap == Gap::Comma);
            token.gap == Gap::Joint || stands_apart || LINKS.contains(&text.word(index))
        }
        _ => token.gap < Gap::Clause && PARTICLES.contains(text.word(index)),
    };
    !(token.is_exempt || (token.class == Class::Function && is_link()))
}

/// A phrase ends with a word of substance, or is like “a flicker of”. Japanese keeps its endings.
fn can_end(text: &Text, start: usize, length: usize) -> bool {
    let last = start + length - 1;
    text.tokens[last].class != Class::Function
        || text.tokens[last].script != Script::Spaced
        || ((3..=5).contains(&length) && matches!(text.word(last), "of" | "but"))
}
