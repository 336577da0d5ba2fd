//! Reads markup a character at a time, so that the result cannot depend on how it was chunked.

use std::mem::{replace, take};

use footlight_sdk::{Cues, Segment, SegmentKind};

use super::cues;
use super::head::{self, Head};
use crate::Names;
use crate::quotes::{Speech, ends_sentence, is_quote, opens_quote};

/// The next thing known about a reply.
pub(crate) enum Piece {
    /// A segment starts. It has no text yet.
    Begin(Segment),
    Char(char),
}

impl Piece {
    pub fn add_to(self, segments: &mut Vec<Segment>) {
        match (self, segments.last_mut()) {
            (Self::Begin(segment), _) => segments.push(segment),
            (Self::Char(c), Some(last)) => last.text.push(c),
            (Self::Char(c), None) => segments.push(Segment::narration(c)),
        }
    }
}

#[derive(Clone, Copy)]
enum Mode {
    LineStart,
    Text,
    /// In a speaker's line, where `last` is the latest character.
    Speech {
        last: Option<char>,
    },
    /// After a quotation that ended in a full stop. Unless another follows, the rest is narration.
    AfterSpeech,
    /// Between an action's asterisks, `depth` emphases down, where one more could be opened or not.
    Action {
        depth: usize,
        opening: bool,
    },
    /// After an action, where its speaker may go on to say or do more.
    AfterAction,
}

pub(crate) struct Parser<'a> {
    cast: &'a Names,
    mode: Mode,
    after_return: bool,
    /// The start or the rest of a line, whose kind is still undecided.
    held: String,
    /// White space, which is text only if more of the same segment follows.
    gap: String,
    /// Cues that are waiting for a segment.
    cues: Cues,
    kind: SegmentKind,
    speaker: Option<String>,
    /// Whether the segment of that kind and speaker has any text.
    begun: bool,
    speech: Speech,
}

impl<'a> Parser<'a> {
    pub fn new(cast: &'a Names) -> Self {
        Self {
            cast,
            mode: Mode::LineStart,
            after_return: false,
            held: String::new(),
            gap: String::new(),
            cues: Cues::NONE,
            kind: SegmentKind::Narration,
            speaker: None,
            begun: false,
            speech: Speech::default(),
        }
    }

    pub fn push(&mut self, c: char, out: &mut Vec<Piece>) {
        let after_return = replace(&mut self.after_return, c == '\r');
        match c {
            '\n' if after_return => {}
            '\r' => self.read('\n', out),
            c => self.read(c, out),
        }
    }

    /// Forgets a cue or a speaker's label that the text broke off in.
    pub fn drop_unfinished_markup(&mut self) {
        let line = format!("{}\n", self.held);
        let has_words = matches!(self.mode, Mode::AfterSpeech)
            || matches!(head::read(&line, self.cast), Head::Speaker { rest, .. } if rest.contains(char::is_alphanumeric));
        if !has_words && self.held.contains(['[', ':', '：']) {
            self.held.clear();
        }
    }

    pub fn finish(&mut self, out: &mut Vec<Piece>) {
        while !self.held.is_empty() {
            self.read('\n', out);
        }
        if self.cues != Cues::NONE {
            out.push(Piece::Begin(Segment {
                cues: replace(&mut self.cues, Cues::NONE),
                ..Segment::narration("")
            }));
        }
    }

    fn read(&mut self, c: char, out: &mut Vec<Piece>) {
        match self.mode {
            Mode::LineStart if self.held.is_empty() && c.is_whitespace() => self.gap.push(c),
            Mode::LineStart => {
                self.held.push(c);
                self.decide(out);
            }
            Mode::AfterSpeech => self.read_after_speech(c, out),
            _ if c == '\n' => {
                self.gap.push(c);
                self.mode = Mode::LineStart;
            }
            Mode::Text => self.write(c, out),
            Mode::Speech { last } => self.read_speech(c, last, out),
            Mode::Action { depth, opening } => self.read_action(c, depth, opening, out),
            Mode::AfterAction => self.read_after_action(c, out),
        }
    }

    fn decide(&mut self, out: &mut Vec<Piece>) {
        let held = take(&mut self.held);
        let rest = match head::read(&held, self.cast) {
            Head::Undecided => return self.held = held,
            Head::Prose => self.start_prose(&held),
            Head::Escaped => self.start_prose(&held[1..]),
            Head::Cues { cues, rest } => {
                cues::merge(&mut self.cues, cues);
                self.begun = false;
                rest
            }
            Head::Speaker {
                name,
                kind,
                marked,
                aside,
                rest,
            } => {
                self.speaker = Some(name.to_owned());
                self.start(kind, marked);
                let aside = aside.chars().chain([' ']);
                aside.for_each(|c| self.write(c, out));
                rest
            }
        };
        rest.chars().for_each(|c| self.read(c, out));
    }

    /// Prose on the very next line belongs to the narration before it, or to unclosed speech.
    fn start_prose<'t>(&mut self, text: &'t str) -> &'t str {
        let open = match self.kind {
            SegmentKind::Narration => true,
            SegmentKind::Dialogue => self.speech.is_open(),
            SegmentKind::Action => false,
        };
        if !(self.begun && open && self.gap.matches('\n').count() == 1) {
            self.speaker = None;
            self.start(SegmentKind::Narration, false);
        }
        self.mode = Mode::Text;
        text
    }

    fn start(&mut self, kind: SegmentKind, marked: bool) {
        self.kind = kind;
        self.begun = false;
        self.speech = Speech::default();
        self.mode = match kind {
            SegmentKind::Action if marked => Mode::Action {
                depth: 0,
                opening: true,
            },
            SegmentKind::Dialogue if marked => Mode::Speech { last: None },
            _ => Mode::Text,
        };
    }

    fn read_speech(&mut self, c: char, last: Option<char>, out: &mut Vec<Piece>) {
        let was_open = self.speech.is_open();
        self.write(c, out);
        self.mode = match last {
            // Speech that has no quotation marks of its own may quote someone else.
            None if !self.speech.is_open() => Mode::Text,
            Some('.' | '。') if was_open && !self.speech.is_open() => Mode::AfterSpeech,
            _ => Mode::Speech { last: Some(c) },
        };
    }

    fn read_after_speech(&mut self, c: char, out: &mut Vec<Piece>) {
        let starts_sentence = c.is_alphabetic() && !c.is_lowercase();
        if c == '\n' {
            self.speaker = None;
            self.start(SegmentKind::Narration, false);
        } else if self.held.is_empty() && c.is_whitespace() {
            return self.gap.push(c);
        } else if self.held.is_empty() && !starts_sentence || is_quote(c) && !"'’".contains(c) {
            self.mode = Mode::Speech { last: Some(' ') };
        } else {
            return self.held.push(c);
        }
        take(&mut self.held)
            .chars()
            .for_each(|c| self.write(c, out));
        self.read(c, out);
    }

    fn read_action(&mut self, c: char, depth: usize, opening: bool, out: &mut Vec<Piece>) {
        let (depth, opening) = match c {
            '*' if opening => (depth + 1, true),
            '*' if depth == 0 => return self.mode = Mode::AfterAction,
            '*' => (depth - 1, false),
            _ => (
                depth,
                c.is_whitespace() || c == '(' || opens_quote(c) && opening,
            ),
        };
        self.mode = Mode::Action { depth, opening };
        self.write(c, out);
    }

    fn read_after_action(&mut self, c: char, out: &mut Vec<Piece>) {
        let its_punctuation = self.gap.is_empty() && (c == ',' || ends_sentence(c));
        if c == '*' {
            return self.start(SegmentKind::Action, true);
        }
        if !c.is_whitespace() && !its_punctuation {
            self.start(SegmentKind::Dialogue, true);
            return self.read(c, out);
        }
        self.write(c, out);
    }

    fn write(&mut self, c: char, out: &mut Vec<Piece>) {
        if c.is_whitespace() {
            return self.gap.push(c);
        }
        if replace(&mut self.begun, true) {
            out.extend(self.gap.chars().map(Piece::Char));
        } else {
            out.push(Piece::Begin(Segment {
                kind: self.kind,
                speaker: self.speaker.clone(),
                text: String::new(),
                cues: replace(&mut self.cues, Cues::NONE),
            }));
        }
        self.gap.clear();
        self.speech.read(c);
        out.push(Piece::Char(c));
    }
}
