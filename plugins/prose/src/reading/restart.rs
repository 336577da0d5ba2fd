//! Finds where a model, after a tool call, has gone back to in what it had already written.

use crate::quotes::{Speech, ends_sentence, opens_quote};

/// How many sentences after the call are looked at. The first may only acknowledge the tool.
const LOOKED_AT: usize = 2;
/// Bytes of letters below which two sentences may well be the same by chance, or alike.
const SAME_BY_CHANCE: usize = 10;
const ALIKE_BY_CHANCE: usize = 20;
const ALIKE: f64 = 0.8;

pub(super) enum Verdict {
    TooEarly,
    GoesOn,
    /// It writes afresh what stood from this byte on.
    From(usize),
}

struct Sentence {
    start: usize,
    letters: String,
    /// Where in `letters` a speaker's name ends.
    words_start: usize,
    is_whole: bool,
}

pub(super) fn find(before: &str, after: &str, is_over: bool) -> Verdict {
    let mut new = sentences(after);
    new.retain(|sentence| sentence.is_whole || is_over);
    new.truncate(LOOKED_AT);
    let old = if new.is_empty() {
        Vec::new()
    } else {
        sentences(before)
    };
    for (index, sentence) in new.iter().enumerate() {
        let opens_both = index == 0 && old.first().is_some_and(|s| s.letters == sentence.letters);
        // Cutting within a quotation would leave it open.
        let line = |old: &Sentence| before[..old.start].rsplit('\n').next().unwrap_or_default();
        let mut repeated = old.iter().filter(|old| opens_both || sentence.repeats(old));
        if let Some(old) = repeated.find(|old| !Speech::after(line(old)).is_open()) {
            return Verdict::From(old.start);
        }
    }
    match new.len() < LOOKED_AT {
        true => Verdict::TooEarly,
        false => Verdict::GoesOn,
    }
}

impl Sentence {
    fn repeats(&self, old: &Self) -> bool {
        let (speaker, words) = self.letters.split_at(self.words_start);
        let (old_speaker, old_words) = old.letters.split_at(old.words_start);
        let is_same = words == old_words || !old.is_whole && words.starts_with(old_words);
        speaker == old_speaker
            && (is_same && old_words.len() >= SAME_BY_CHANCE
                || old_words.len() >= ALIKE_BY_CHANCE
                    && strsim::sorensen_dice(words, old_words) >= ALIKE)
    }
}

/// Those that have words. A line of cues has none.
fn sentences(text: &str) -> Vec<Sentence> {
    let letters = |text: &str| {
        text.to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "")
    };
    let (mut sentences, mut end) = (Vec::new(), 0);
    for piece in text.split_inclusive(|c| c == '\n' || ends_sentence(c)) {
        // What closes the sentence before stays with it.
        let own = piece.trim_start_matches(['”', '’', '」', '』', '»', ')']);
        let closed = own
            .strip_prefix(['"', '*'])
            .filter(|rest| rest.starts_with(' '));
        let own = closed.unwrap_or(own).trim_start();
        end += piece.len();
        let is_cue = own.starts_with('[') && own.trim_end().ends_with(']');
        let is_speech = |rest: &str| {
            rest.trim_start()
                .starts_with(|c| opens_quote(c) || c == '*')
        };
        let speaker = own
            .split_once([':', '：'])
            .filter(|(_, rest)| is_speech(rest));
        let (speaker, words) = speaker.unwrap_or(("", own));
        let (speaker, words) = (letters(speaker), letters(words));
        if !is_cue && !words.is_empty() {
            sentences.push(Sentence {
                start: end - own.len(),
                words_start: speaker.len(),
                letters: speaker + &words,
                is_whole: own.ends_with(|c| c == '\n' || ends_sentence(c)),
            });
        }
    }
    sentences
}
