//! Cutting an entry into the passages that are ranked and recalled.
//!
//! Embeddings refer to passages by number, so a change here has to remake them.

use std::borrow::Cow;

use jiff::civil::DateTime;

use super::is_unspaced;
use crate::{Body, Entry};

/// Paragraphs are joined while they come to no more than this many words.
const JOINED: u32 = 70;
/// A longer paragraph is cut at sentences, and a longer sentence between words.
const LONGEST: u32 = 110;
/// However few words a passage has, it is cut near this many bytes.
const LONGEST_BYTES: usize = 1_500;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Passage {
    pub position: u32,
    /// Counts the passages of the entry from 0.
    pub part: u32,
    /// Whether the player wrote it.
    pub is_action: bool,
    pub speakers: Vec<String>,
    /// When it was, in the story's own words.
    pub time: Option<String>,
    pub text: String,
    pub words: u32,
    /// When an imported message was sent.
    pub sent: Option<DateTime>,
}

impl Passage {
    /// What it is found by. People refer to an old chat by its month, as in "back in May".
    pub fn searchable(&self) -> Cow<'_, str> {
        match self.sent {
            Some(sent) => format!("{} {}", self.text, sent.strftime("%B %Y")).into(),
            None => self.text.as_str().into(),
        }
    }
}

/// Words between spaces. Each character of an unspaced script counts as one.
pub fn count_words(text: &str) -> u32 {
    let mut counter = WordCounter::default();
    text.chars().filter(|c| counter.starts_word(*c)).count() as u32
}

#[derive(Default)]
struct WordCounter {
    in_word: bool,
}

impl WordCounter {
    #[inline]
    fn starts_word(&mut self, character: char) -> bool {
        let was_in_word = std::mem::replace(&mut self.in_word, !character.is_whitespace());
        self.in_word && (!was_in_word || is_unspaced(character))
    }
}

impl Entry {
    /// Its text in order, without loss but for the spaces between passages.
    pub fn passages(&self) -> Vec<Passage> {
        let mut passages: Vec<Passage> = Vec::new();
        let mut add = |speaker: Option<&str>, lead: &str, text: &str| {
            for (index, (piece, words)) in text.split("\n\n").flat_map(pieces).enumerate() {
                let lead = if index == 0 { lead } else { "" };
                let words = words + count_words(lead);
                match passages.last_mut() {
                    Some(last)
                        if last.words + words <= JOINED && last.text.len() < LONGEST_BYTES =>
                    {
                        last.text.extend(["\n\n", lead, piece]);
                        last.words += words;
                    }
                    _ => passages.push(Passage {
                        position: self.position,
                        part: passages.len() as u32,
                        is_action: self.is_attempt(),
                        speakers: Vec::new(),
                        time: self.scene.time.clone(),
                        text: [lead, piece].concat(),
                        words,
                        sent: self.sent,
                    }),
                }
                if let Some((last, speaker)) = passages.last_mut().zip(speaker)
                    && !last.speakers.iter().any(|known| known == speaker)
                {
                    last.speakers.push(speaker.to_owned());
                }
            }
        };
        match &self.body {
            Body::Action(action) => {
                add(
                    self.is_attempt().then_some(&action.actor.name),
                    "",
                    &action.text,
                );
            }
            Body::Reply(reply) => {
                for segment in &reply.segments {
                    let speaker = segment.speaker.as_ref().or(reply.author.as_ref());
                    let name = speaker.map(|person| person.name.as_str());
                    add(name, &segment.lead_in(true), &segment.text);
                }
            }
        }
        passages
    }
}

/// A paragraph in pieces that are short enough, each with its number of words.
fn pieces(paragraph: &str) -> impl Iterator<Item = (&str, u32)> {
    let mut rest = paragraph.trim();
    std::iter::from_fn(move || {
        let (end, words) = first_piece(rest)?;
        let piece = rest[..end].trim_end();
        rest = rest[end..].trim_start();
        Some((piece, words))
    })
}

fn first_piece(text: &str) -> Option<(usize, u32)> {
    let (mut counter, mut words) = (WordCounter::default(), 0);
    let (mut sentence_ended, mut at_sentence) = (false, None);
    for (at, character) in text.char_indices() {
        let starts_word = counter.starts_word(character);
        if starts_word && sentence_ended && (words <= JOINED || at_sentence.is_none()) {
            at_sentence = Some((at, words));
        }
        if starts_word && words == LONGEST || at >= LONGEST_BYTES {
            return Some(at_sentence.unwrap_or((at, words)));
        }
        words += u32::from(starts_word);
        match character {
            '.' | '!' | '?' | '…' | '。' | '！' | '？' | '\n' => sentence_ended = true,
            _ if character.is_alphanumeric() => sentence_ended = false,
            _ => {}
        }
    }
    (!text.is_empty()).then_some((text.len(), words))
}
