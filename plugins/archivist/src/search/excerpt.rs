//! Cutting excerpts from an entry: sized in words, and in whole sentences where those fit.

use std::ops::Range;

/// A shorter excerpt takes in the sentences around it.
const LEAST_WORDS: usize = 30;
/// How many words an excerpt may run over at each end, to take in the whole of a sentence.
const OVERRUN: usize = 15;
/// A longer run without a space counts as several words.
const LONGEST_WORD_BYTES: usize = 40;

struct Word {
    start: usize,
    opens_sentence: bool,
}

/// An entry's text. Ranges are of words.
pub struct Text<'a> {
    text: &'a str,
    words: Vec<Word>,
    /// Those that no excerpt has yet.
    hits: Vec<Range<usize>>,
    quoted: Vec<Range<usize>>,
}

pub struct Cut {
    pub text: String,
    pub hits: usize,
    pub first_word: usize,
}

impl<'a> Text<'a> {
    /// The hits are ranges of bytes, in order.
    pub fn new(text: &'a str, hits: &[(u32, u32)]) -> Self {
        let words = words(text);
        let begun_before = |byte: u32| words.partition_point(|word| word.start < byte as usize);
        let in_words = |&(start, end): &(u32, u32)| {
            begun_before(start + 1).saturating_sub(1)..begun_before(end)
        };
        Self {
            text,
            hits: hits.iter().map(in_words).collect(),
            words,
            quoted: Vec::new(),
        }
    }

    /// The excerpt with the most hits that have not been quoted yet.
    pub fn next_cut(&mut self, allowance: usize) -> Option<Cut> {
        let span = self.densest(allowance)?;
        let ends = self.quoted.iter().map(|quoted| quoted.end);
        let starts = self.quoted.iter().map(|quoted| quoted.start);
        let floor = ends.filter(|&end| end <= span.start).max();
        let ceiling = starts.filter(|&start| start >= span.end).min();
        let free = floor.unwrap_or(0)..ceiling.unwrap_or(self.words.len());
        let cut = self.widen(span, free, allowance);

        let before = self.hits.len();
        self.hits
            .retain(|hit| hit.end <= cut.start || hit.start >= cut.end);
        self.quoted.push(cut.clone());
        let byte = |word: usize| self.words.get(word).map_or(self.text.len(), |w| w.start);
        let mark = |word| if self.is_break(word) { "" } else { "…" };
        let words = self.text[byte(cut.start)..byte(cut.end)].split_whitespace();
        let words = words.collect::<Vec<_>>().join(" ");
        Some(Cut {
            text: [mark(cut.start), &words, mark(cut.end)].concat(),
            hits: before - self.hits.len(),
            first_word: cut.start,
        })
    }

    /// From the first to the last of the most hits that fit the allowance together.
    fn densest(&self, allowance: usize) -> Option<Range<usize>> {
        let runs = self.hits.iter().enumerate().map(|(first, hit)| {
            let fitting = self.hits[first..].partition_point(|h| h.end <= hit.start + allowance);
            first..first + fitting.max(1)
        });
        let best = runs.rev().max_by_key(ExactSizeIterator::len)?;
        Some(self.hits[best.start].start..self.hits[best.end - 1].end)
    }

    fn widen(&self, span: Range<usize>, free: Range<usize>, allowance: usize) -> Range<usize> {
        let back = |from: usize| (free.start..=from).rfind(|&word| self.is_break(word));
        let on = |from: usize| (from..=free.end).find(|&word| self.is_break(word));
        let lead = span.start - back(span.start).unwrap_or(free.start);
        let trail = on(span.end).unwrap_or(free.end) - span.end;
        let spare = allowance.saturating_sub(span.len());
        // An excerpt that opens mid-clause is harder to judge than one that ends there.
        let lead = match lead <= spare + OVERRUN {
            true => lead,
            false => spare - trail.min(spare / 2),
        };
        let spare = spare.saturating_sub(lead);
        let trail = if trail <= spare + OVERRUN {
            trail
        } else {
            spare
        };
        let mut cut = span.start - lead..span.end + trail;

        while cut.len() < LEAST_WORDS {
            let before = cut.len();
            if let Some(end) = on(cut.end + 1).filter(|end| end - cut.start <= allowance) {
                cut.end = end;
            }
            let earlier = cut.start.checked_sub(1).and_then(back);
            if let Some(start) = earlier.filter(|start| cut.end - start <= allowance) {
                cut.start = start;
            }
            if cut.len() == before {
                break;
            }
        }
        cut
    }

    /// Whether a sentence or the text ends before this word.
    fn is_break(&self, word: usize) -> bool {
        self.words.get(word).is_none_or(|word| word.opens_sentence)
    }
}

/// Each Chinese or Japanese character counts as a word.
fn words(text: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let (mut after_space, mut after_stop) = (true, true);
    for (start, character) in text.char_indices() {
        let is_unspaced = character.is_alphabetic() && footlight_sdk::words::is_unspaced(character);
        let is_long = |word: &Word| start - word.start >= LONGEST_WORD_BYTES;
        let is_space = character.is_whitespace();
        if !is_space && (after_space || is_unspaced || words.last().is_some_and(is_long)) {
            words.push(Word {
                start,
                opens_sentence: std::mem::take(&mut after_stop),
            });
        }
        after_space = is_space;
        match character {
            '.' | '!' | '?' | '…' | '。' | '！' | '？' | '\n' => after_stop = true,
            _ if character.is_alphanumeric() => after_stop = false,
            _ => {}
        }
    }
    words
}
