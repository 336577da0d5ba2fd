//! Choosing passages, from how well each fits and how well those around it do.
//!
//! What a text refers to is often told just before or after the words that it shares with it: an
//! answer follows its question, and a scene stays on its subject.

use std::collections::{BTreeMap, BTreeSet};

use footlight_sdk::Result;
use footlight_sdk::search::{self, Fit, Literal, Passage};

use super::Cue;

/// One good match is worth more than several faint ones.
const SHARPNESS: f32 = 1.5;
/// How many passages are chosen by their words alone, and how much one rare word then outweighs
/// several that are merely uncommon.
const SURE: usize = 4;
const PARTICULARITY: i32 = 3;
/// What nearness in meaning counts for beside shared words.
const MEANING: f32 = 0.6;
/// The share of a passage's score that the next one gets, and how that fades with each step.
const NEIGHBOUR: f32 = 0.4;
const FADING: f32 = 0.65;
const REACH: u32 = 6;
/// What a passage keeps of its score when the text names a speaker and it is someone else's.
const OTHER_SPEAKER: f32 = 0.43;

/// A passage's position and part.
type Place = (u32, u32);

struct Candidate {
    passage: Passage,
    /// Without its neighbours.
    score: f32,
}

/// The best passages before a position, best first, within a number of words.
pub fn best(cue: &Cue, before: u32, words: u32) -> Result<Vec<Passage>> {
    // The work follows what is asked for, since a turn waits for it.
    let limit = (words / 8).max(16);
    let by_words = search::rank(&cue.query(limit), before)?;
    let by_meaning = search::similar(cue.asked(), before, limit)?;
    let sure = sure_choices(&by_words);

    let mut candidates = BTreeMap::new();
    let mut add = |passage: Passage, score: f32| {
        let blank = |_: &Place| Candidate {
            passage: passage.clone(),
            score: 0.0,
        };
        candidates
            .entry(place(&passage))
            .or_insert_with_key(blank)
            .score += score;
    };
    for (passage, share) in shares(by_words, 0.0) {
        add(passage, share.powf(SHARPNESS));
    }
    // Everything is a little like everything else, so only what stands out counts.
    let floor = by_meaning.last().filter(|_| by_meaning.len() > 1);
    let floor = floor.map_or(0.0, |(_, fit)| fit.score);
    for (passage, share) in shares(by_meaning, floor) {
        add(passage, share * MEANING);
    }
    add_neighbours(&mut candidates, before, words)?;

    let named = named_speakers(cue, &candidates);
    let score = |(at, candidate): (&Place, &Candidate)| {
        let speakers = &candidate.passage.speakers;
        let is_apart = !named.is_empty()
            && !speakers.is_empty()
            && !speakers.iter().any(|speaker| named.contains(speaker));
        let score = with_neighbours(*at, &candidates) * if is_apart { OTHER_SPEAKER } else { 1.0 };
        (score, *at)
    };
    let mut ranked: Vec<(f32, Place)> = candidates.iter().map(score).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));

    let (mut chosen, mut left) = (Vec::<Passage>::new(), words);
    for at in sure.into_iter().chain(ranked.into_iter().map(|(_, at)| at)) {
        if let Some(Candidate { passage, .. }) = candidates.remove(&at)
            && passage.words <= left
            && chosen.iter().all(|other| other.text != passage.text)
        {
            left -= passage.words;
            chosen.push(passage);
        }
    }
    Ok(chosen)
}

/// For each thing that the text names, the passage that says most of it, the most particular
/// first. A detail that is told only once has no neighbours to speak for it.
fn sure_choices(found: &[(Passage, Fit)]) -> Vec<Place> {
    let (mut chosen, mut covered) = (Vec::new(), BTreeSet::new());
    while chosen.len() < SURE {
        let gain = |(_, fit): &(Passage, Fit)| {
            let new = fit.words.iter().filter(|(word, _)| !covered.contains(word));
            new.map(|(_, rarity)| rarity.powi(PARTICULARITY))
                .sum::<f32>()
        };
        let useful = found
            .iter()
            .rev()
            .map(|hit| (gain(hit), hit))
            .filter(|(gain, _)| *gain > 0.0);
        let Some((_, (passage, fit))) = useful.max_by(|a, b| a.0.total_cmp(&b.0)) else {
            break;
        };
        covered.extend(fit.words.iter().map(|(word, _)| *word));
        chosen.push(place(passage));
    }
    chosen
}

fn place(passage: &Passage) -> Place {
    (passage.position, passage.part)
}

/// Each score as a share of the way from `floor` to the best, which is first.
fn shares(found: Vec<(Passage, Fit)>, floor: f32) -> impl Iterator<Item = (Passage, f32)> {
    let span = found
        .first()
        .map_or(0.0, |(_, fit)| fit.score - floor)
        .max(f32::EPSILON);
    found
        .into_iter()
        .map(move |(passage, fit)| (passage, (fit.score - floor) / span))
}

/// Adds what lies around the strongest candidates.
fn add_neighbours(
    candidates: &mut BTreeMap<Place, Candidate>,
    before: u32,
    words: u32,
) -> Result<()> {
    let mut strongest: Vec<_> = candidates.iter().map(|(at, c)| (c.score, at.0)).collect();
    strongest.sort_by(|a, b| b.0.total_cmp(&a.0));
    strongest.truncate((words / 60).clamp(1, 40) as usize);
    let reach = (words / 200).clamp(1, REACH);
    let around = |(_, at): (f32, u32)| at.saturating_sub(reach)..(at + reach + 1).min(before);
    let positions: Vec<u32> = strongest.into_iter().flat_map(around).collect();
    for passage in search::passages(&Vec::from_iter(BTreeSet::from_iter(positions)))? {
        let score = 0.0;
        candidates
            .entry(place(&passage))
            .or_insert(Candidate { passage, score });
    }
    Ok(())
}

fn with_neighbours(at: Place, candidates: &BTreeMap<Place, Candidate>) -> f32 {
    let near = candidates.range((at.0.saturating_sub(REACH), 0)..(at.0 + REACH + 1, 0));
    let share = |(other, candidate): (&Place, &Candidate)| {
        let (first, last) = (at.min(*other), at.max(*other));
        let steps = match first.0 == last.0 {
            true => last.1 - first.1,
            false => last.0 - first.0 + last.1,
        };
        match steps {
            0 => candidate.score,
            _ => candidate.score * NEIGHBOUR * FADING.powi(steps as i32 - 1),
        }
    };
    near.map(share).sum()
}

/// The candidates' speakers whom the text names, by any word of their name.
///
/// The current character is named in any action that is written in the third person, so they
/// count only in a question.
fn named_speakers(cue: &Cue, candidates: &BTreeMap<Place, Candidate>) -> BTreeSet<String> {
    let is_question = cue.asked().trim_end().ends_with(['?', '？']);
    let speakers = candidates
        .values()
        .flat_map(|candidate| &candidate.passage.speakers);
    let is_named = |speaker: &&String| {
        let is_in = |word: &str| {
            let literal = Literal {
                text: word.to_owned(),
                whole_word: true,
            };
            !word.eq_ignore_ascii_case("the") && !search::locate(&literal, cue.asked()).is_empty()
        };
        (is_question || !cue.own_names.contains(speaker)) && speaker.split_whitespace().any(is_in)
    };
    BTreeSet::from_iter(speakers)
        .into_iter()
        .filter(is_named)
        .cloned()
        .collect()
}
