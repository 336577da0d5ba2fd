//! Whether a reader would notice a repeat.
//!
//! Its score is the weight of its words, times the replies that repeat it, over a bar that rises
//! slowly with the amount of text. From 1 it is noticed.

use super::findings::Kind;
use super::language::Class;
use super::text::{Text, Token};
use super::tokens::Script;

/// The bar for up to `SHORT_TEXT` tokens.
const BAR: f32 = 4.4;
const SHORT_TEXT: f32 = 800.0;
/// Only a phrase of this many tokens is noticed the second time.
const STRIKING: usize = 9;
const HEAVIEST: f32 = 12.0;
/// What starting a sentence adds.
const PROMINENCE: f32 = 0.6;
/// A word by itself has to come once in this many tokens.
const WORD_RATE: usize = 1_000;

pub struct Judge<'a> {
    text: &'a Text,
    bar: f32,
}

impl<'a> Judge<'a> {
    pub fn new(text: &'a Text) -> Self {
        let size = (text.tokens.len() as f32 / SHORT_TEXT).max(1.0);
        let bar = BAR * size.cbrt();
        Self { text, bar }
    }

    pub fn score(&self, kind: Kind, starts: &[usize], length: usize) -> f32 {
        let weight = self.weight(kind, starts[0], length);
        weight * (self.text.replies_at(starts).len() - 1) as f32 / self.bar
    }

    /// The score, if it is noticed.
    pub fn noticed(&self, kind: Kind, starts: &[usize], length: usize) -> Option<f32> {
        let weight = self.weight(kind, starts[0], length);
        // Most fall here, before their replies are counted.
        if weight * ((starts.len() - 1) as f32) < self.bar {
            return None;
        }
        let replies = self.text.replies_at(starts).len();
        let stands_out = match kind {
            Kind::Word => self.is_overused(starts, length, replies),
            Kind::Phrase => (replies > 2 || length >= STRIKING) && self.is_wording(starts, length),
            Kind::Opening => replies > 3 && self.is_an_opening(starts[0], length),
        };
        Some(self.score(kind, starts, length)).filter(|&score| stands_out && score >= 1.0)
    }

    fn weight(&self, kind: Kind, start: usize, length: usize) -> f32 {
        let weight = |token: &Token| match (token.class, token.script) {
            (Class::Function, _) => 0.25,
            (Class::Everyday, _) => 0.9,
            (Class::Marked, _) if self.text.subjects[token.key] => 1.4,
            (Class::Marked, _) => 2.0,
        };
        let words: f32 = self.run(start, length).iter().map(weight).sum();
        match kind {
            Kind::Word => 1.8,
            Kind::Phrase => words.min(HEAVIEST),
            Kind::Opening => words + PROMINENCE,
        }
    }

    fn run(&self, start: usize, length: usize) -> &[Token] {
        &self.text.tokens[start..start + length]
    }

    fn substance(&self, start: usize, length: usize) -> Vec<&Token> {
        let run = self.run(start, length).iter();
        run.filter(|it| it.class != Class::Function).collect()
    }

    fn is_overused(&self, starts: &[usize], length: usize, replies: usize) -> bool {
        let (text, first) = (self.text, &self.text.tokens[starts[0]]);
        let is_manner_word = length > 1;
        let is_marked = || {
            let marked = starts
                .iter()
                .filter(|&&at| text.tokens[at].class == Class::Marked);
            marked.count() * 2 > starts.len() && text.language.is_known()
        };
        // Only English has a list of everyday words, so elsewhere it takes more.
        let share = match text.language.is_english() || is_manner_word {
            true => 4,
            false => 2,
        };
        (is_manner_word || (is_marked() && !text.subjects[first.key]))
            && replies * share >= text.reply_count()
            && starts.len() * WORD_RATE >= text.tokens.len()
    }

    /// Whether a phrase is a way of putting something, rather than grammar or the name of a thing.
    fn is_wording(&self, starts: &[usize], length: usize) -> bool {
        let (text, substance) = (self.text, self.substance(starts[0], length));
        let is_subject = |token: &&Token| text.subjects[token.key];
        match substance[..] {
            [] => false,
            [first, ..] if first.script != Script::Spaced => {
                let has_grammar = substance.len() < length;
                length >= 4 && substance.len() >= if has_grammar && length > 4 { 2 } else { 3 }
            }
            [only] => length >= 3 && text.language.is_english() && !is_subject(&only),
            // Such as “o’clock”.
            _ if (1..length).all(|at| text.is_joined(starts[0] + at)) => false,
            _ => {
                let run = self.run(starts[0], length).iter();
                let lead = run.take_while(|it| it.class == Class::Function).count();
                // Such as “the little golden key”.
                let is_thing = |&&start: &&usize| {
                    text.follows_the(start + lead) && !text.looks_like_a_verb(start + length - 1)
                };
                let is_compound = lead + substance.len() == length;
                let is_topic = substance.len() == 2 && substance.iter().all(is_subject);
                let as_thing = starts.iter().filter(is_thing).count();
                !(is_compound && (is_topic || as_thing * 2 >= starts.len()))
            }
        }
    }

    fn is_an_opening(&self, start: usize, length: usize) -> bool {
        let (text, run) = (self.text, self.run(start, length));
        let substance = self.substance(start, length);
        let ends_well = run[length - 1].class != Class::Function;
        match run[0].script {
            Script::Spaced => ends_well && substance.iter().any(|it| !text.things[it.key]),
            _ => ends_well && length >= 3 && substance.len() >= 2,
        }
    }
}
