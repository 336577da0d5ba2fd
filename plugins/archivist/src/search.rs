//! The agent's search: counts for every chapter, and a sample of excerpts.

mod excerpt;
mod sample;

use std::ops::Range;

use footlight_sdk::Result;
use footlight_sdk::prompt::count_tokens;
use footlight_sdk::search::{self, Literal};
use footlight_sdk::story::{self, Page, Quote};
use serde::Serialize;

use crate::contents::{Contents, TAIL, span};
use crate::quote;
use excerpt::Text;

const MOST_EXCERPTS: u32 = 40;
/// A search with more matches than this for each excerpt is mostly noise.
const NOISE_RATIO: u32 = 5;
const NOISY_EXCERPTS: u32 = 8;
/// In tokens: an excerpt of the least allowance, its heading, a count, and the lines around them.
const EXCERPT: u32 = 100;
const HEADING: u32 = 14;
const COUNT: u32 = 11;
const FRAME: u32 = 100;
/// In words: the least allowance, and the most for each of an entry's first three hits.
const LEAST_WORDS: u32 = 60;
const MOST_WORDS: u32 = 150;

/// An entry's position, and how often it has the text.
type Match = (u32, u32);

#[derive(Serialize)]
pub struct Found {
    pub hits: u32,
    /// As the search was run, which is not how it was asked for if it was `narrowed`.
    whole_word: bool,
    pub narrowed: bool,
    noisy: bool,
    /// Whether some hits are in no excerpt.
    sampled: bool,
    counts: Vec<Count>,
    pub excerpts: Vec<Excerpt>,
}

#[derive(Serialize)]
struct Count {
    chapters: String,
    hits: u32,
}

#[derive(Serialize)]
pub struct Excerpt {
    chapter: i64,
    hits: u32,
    text: String,
    /// The entry's position and the excerpt's place in it.
    #[serde(skip)]
    place: (u32, usize),
}

/// Searches these entries, for a result of about this many tokens.
pub fn run(
    contents: &Contents,
    text: &str,
    whole_word: Option<bool>,
    entries: Range<u32>,
    tokens: u32,
) -> Result<Found> {
    let room = tokens.saturating_sub(FRAME);
    let slots = (room / EXCERPT).clamp(1, MOST_EXCERPTS);
    let is_noisy = |matches: &[Match]| total(matches) > slots * NOISE_RATIO;
    let literal = |whole_word| Literal {
        text: text.to_owned(),
        whole_word,
    };
    let find = |whole_word| search::find(&literal(whole_word), entries.start, entries.end);

    let mut matches = find(whole_word == Some(true))?;
    let mut narrowed = false;
    // A short name collapses to its real mentions, while a stem barely moves or vanishes.
    if whole_word.is_none() && is_noisy(&matches) {
        let words = find(true)?;
        narrowed = (1..=total(&matches) / 2).contains(&total(&words));
        if narrowed {
            matches = words;
        }
    }
    let literal = literal(narrowed || whole_word == Some(true));
    let noisy = is_noisy(&matches);
    let slots = if noisy {
        slots.min(NOISY_EXCERPTS)
    } else {
        slots
    };

    let chapters: Vec<&[Match]> = matches
        .chunk_by(|one, next| contents.index_at(one.0) == contents.index_at(next.0))
        .collect();
    let counts = counts(contents, &chapters, (room / 4 / COUNT).max(1));
    let room = room.saturating_sub(counts.len() as u32 * COUNT);
    let chosen = sample::choose(&chapters, slots as usize);
    let excerpts = excerpts(
        contents,
        &literal,
        &chosen,
        slots,
        room.min(slots * EXCERPT * 2),
    )?;
    Ok(Found {
        hits: total(&matches),
        whole_word: literal.whole_word,
        narrowed,
        noisy,
        sampled: excerpts.iter().map(|e| e.hits).sum::<u32>() < total(&matches),
        counts,
        excerpts,
    })
}

fn total(matches: &[Match]) -> u32 {
    matches.iter().map(|(_, hits)| hits).sum()
}

fn number_at(contents: &Contents, position: u32) -> i64 {
    contents.all()[contents.index_at(position)].number
}

/// Every hit is counted. Where there are too many chapters to list, neighbours share a count.
fn counts(contents: &Contents, chapters: &[&[Match]], most: u32) -> Vec<Count> {
    let number = |chapter: &[Match]| number_at(contents, chapter[0].0);
    let count = |run: &[&[Match]]| Count {
        chapters: span(number(run[0]), number(run[run.len() - 1])),
        hits: run.iter().map(|chapter| total(chapter)).sum(),
    };
    let together = chapters.len().div_ceil(most as usize).max(1);
    let (numbered, tail) = chapters.split_at(chapters.partition_point(|c| number(c) != TAIL));
    let runs = numbered.chunks(together).chain(tail.chunks(1));
    runs.map(count).collect()
}

/// Reads the chosen entries, the most deserving first, until the room is spent.
fn excerpts(
    contents: &Contents,
    literal: &Literal,
    chosen: &[Match],
    slots: u32,
    mut room: u32,
) -> Result<Vec<Excerpt>> {
    let words_for_each_hit = room * 3 / 5 / total(chosen).max(1);
    // Slots that no entry took go to hits that lie far apart in one entry.
    let mut spare = slots as usize - chosen.len();
    let mut excerpts = Vec::new();
    for &(position, hits) in chosen {
        if room < EXCERPT / 2 {
            break;
        }
        let page = Page {
            offset: position,
            limit: 1,
        };
        let Some(entry) = story::entries(page)?.pop() else {
            continue;
        };
        let whole = quote::of(&entry);
        let allowance = (words_for_each_hit.max(1) * hits).min(MOST_WORDS * hits.min(3));
        let allowance = allowance.max(LEAST_WORDS).min(room / 2) as usize;
        let mut text = Text::new(&whole.text, &search::locate(literal, &whole.text));
        let most = spare;
        for further in 0..=most {
            let Some(cut) = text.next_cut(allowance) else {
                break;
            };
            let quote = Quote {
                kind: whole.kind,
                actor: whole.actor.clone(),
                time: whole.time.clone(),
                text: cut.text,
            };
            let text = quote::render(&[quote])?;
            let Some(left) = room.checked_sub(HEADING + count_tokens(&text)) else {
                break;
            };
            room = left;
            spare -= usize::from(further > 0);
            excerpts.push(Excerpt {
                chapter: number_at(contents, position),
                hits: cut.hits as u32,
                text,
                place: (position, cut.first_word),
            });
        }
    }
    excerpts.sort_by_key(|excerpt| excerpt.place);
    Ok(excerpts)
}
