//! Joins a continuation to the reply before it, without the words that the model says again.

use std::collections::VecDeque;
use std::mem::{replace, take};

use footlight_sdk::{Cues, Segment, SegmentKind};

use crate::Names;
use crate::markup::{Piece, merge_cues};
use crate::quotes::{Speech, ends_sentence, is_quote, is_unspaced, opens_quote};

/// How many of the reply's last letters a repetition is looked for in.
const REACH: usize = 8_000;

/// Ends of English words that are not words themselves.
const ENDINGS: &str = "ed er ers es est ful ing ings ion ions ity ly ment ness ous s tion";

/// A start of the new text that is the same as the end of the old.
#[derive(Clone, Copy)]
struct Repetition {
    pieces: usize,
    letters: usize,
}

pub(super) struct Seam<'a> {
    cast: &'a Names,
    earlier: &'a [Segment],
    /// The segment to go on from, until the join has been made.
    last: Option<&'a Segment>,
    /// Whether the old text is the author's, which the new follows and cannot add to.
    is_apart: bool,
    /// The reply's last letters. Spacing, punctuation and speakers are not compared.
    tail: Vec<char>,
    /// The words in `tail` from which the new text has matched so far.
    starts: Vec<usize>,
    matched: usize,
    repetition: Option<Repetition>,
    held: VecDeque<Piece>,
    /// Cues from segments that were dropped or joined, which wait for the next one.
    cues: Cues,
    /// Follows a speaker's segment that was joined, since the parser takes it for narration.
    speech: Option<Speech>,
}

impl<'a> Seam<'a> {
    pub fn new(earlier: &'a [Segment], cast: &'a Names) -> Self {
        let (mut tail, mut starts) = (Vec::new(), Vec::new());
        let texts = earlier.iter().map(|segment| &segment.text);
        for word in texts.flat_map(|text| text.split(char::is_whitespace)) {
            let letters = word.chars().filter(|c| c.is_alphanumeric());
            for (at, c) in letters.enumerate() {
                starts.extend((at == 0 || is_unspaced(c)).then_some(tail.len()));
                tail.push(lower(c));
            }
        }
        starts.retain(|start| start + REACH >= tail.len());
        Self {
            cast,
            earlier,
            last: earlier.last(),
            is_apart: false,
            tail,
            starts,
            matched: 0,
            repetition: None,
            held: VecDeque::new(),
            cues: Cues::NONE,
            speech: None,
        }
    }

    /// Only drops what is said again.
    pub fn after_passage(passage: &'a [Segment], cast: &'a Names) -> Self {
        Self {
            is_apart: true,
            ..Self::new(passage, cast)
        }
    }

    pub fn push(&mut self, piece: Piece, out: &mut Vec<Piece>) {
        if self.last.is_none() {
            return self.pass(piece, out);
        }
        let letter = match piece {
            Piece::Char(c) if c.is_alphanumeric() => Some(lower(c)),
            _ => None,
        };
        self.held.push_back(piece);
        let Some(letter) = letter else {
            if self.matched > 0 && self.starts.is_empty() {
                self.join(out);
            }
            return;
        };
        let (tail, matched) = (&self.tail, self.matched);
        self.starts
            .retain(|s| tail.get(s + matched) == Some(&letter));
        self.matched += 1;
        match self.starts.last() {
            // Otherwise the join waits for the whole word, which may be the end of a broken one.
            None if is_unspaced(letter) => self.join(out),
            Some(start) if start + self.matched == tail.len() => {
                self.repetition = Some(Repetition {
                    pieces: self.held.len(),
                    letters: self.matched,
                });
            }
            _ => {}
        }
    }

    pub fn finish(&mut self, out: &mut Vec<Piece>) {
        self.join(out);
        if self.cues != Cues::NONE {
            self.pass(Piece::Begin(Segment::narration("")), out);
        }
    }

    fn join(&mut self, out: &mut Vec<Piece>) {
        let Some(last) = self.last.take() else { return };
        let repeated = self.repetition.filter(|r| self.is_meant(*r, last));
        let mut head = Segment::narration("");
        let dropped = repeated.map_or(self.held.len().min(1), |r| r.pieces);
        for piece in self.held.drain(..dropped) {
            if let Piece::Begin(mut segment) = piece {
                merge_cues(&mut self.cues, replace(&mut segment.cues, Cues::NONE));
                head = segment;
            }
        }
        let closing = &last.text[last.text.trim_end_matches(is_mark).len()..];
        if repeated.is_some() {
            self.skip(|c| closing.contains(c) || is_quote(c) && closing.contains(is_quote));
        }
        let spaced = self.skip(char::is_whitespace);
        if let Some(&Piece::Char(first)) = self.held.front() {
            let same_voice = repeated.is_some() || self.same_voice(&head, last);
            if !self.is_apart && same_voice && is_unfinished(last, first) {
                self.go_on(last, repeated.map(|_| spaced), out);
            } else {
                self.pass(Piece::Begin(head), out);
            }
        }
        for piece in take(&mut self.held) {
            self.pass(piece, out);
        }
    }

    /// A short match is more likely chance, as when "the" is followed by "theatre".
    fn is_meant(&self, repetition: Repetition, last: &Segment) -> bool {
        let letters = &self.tail[self.tail.len() - repetition.letters..];
        let bytes: usize = letters.iter().map(|c| c.len_utf8()).sum();
        let next = self.held.get(repetition.pieces);
        let whole_word = !matches!(next, Some(Piece::Char(c)) if c.is_alphanumeric());
        if self.is_apart {
            // A new sentence may start with the name that the passage ended on.
            let goes_on = self.held.iter().skip(repetition.pieces);
            let mut marks = goes_on.map_while(|piece| match piece {
                Piece::Char(c) => is_mark(*c).then_some(*c),
                Piece::Begin(_) => Some('.'),
            });
            let ends_there = next.is_none() || marks.any(|c| ends_sentence(c) || is_quote(c));
            bytes >= 10 && (ends_there || letters.len() == self.tail.len()) || bytes >= 32
        } else if is_unfinished(last, 'a') {
            whole_word || bytes >= 4
        } else {
            let same_voice = matches!(self.held.front(), Some(Piece::Begin(head)) if self.same_voice(head, last));
            bytes >= 10 || whole_word && same_voice && letters.len() == self.tail.len()
        }
    }

    /// Text with no speaker may finish anyone's sentence.
    fn same_voice(&self, head: &Segment, last: &Segment) -> bool {
        let speaker = |s: &Segment| s.speaker.as_ref().map(|name| self.cast.key(name));
        head.speaker.is_none()
            || head.kind == SegmentKind::Dialogue
                && last.kind == SegmentKind::Dialogue
                && speaker(head) == speaker(last)
    }

    /// Goes on in the last segment. After a repetition it is known whether a space belongs there.
    fn go_on(&mut self, last: &Segment, spaced: Option<bool>, out: &mut Vec<Piece>) {
        let speech = Speech::after(&last.text);
        self.speech = last.speaker.is_some().then_some(speech);
        let spaced = spaced.unwrap_or_else(|| {
            if speech.is_open() && self.peek(1).is_some_and(|c| !c.is_whitespace()) {
                self.skip(opens_quote);
            }
            if self.peek(0) == Some('…') || self.peek(1) == Some('.') {
                self.skip(|c| ".… ".contains(c));
            }
            let before = last.text.chars().next_back();
            before.zip(self.peek(0)).is_some_and(needs_space) && !self.mends_word(last)
        });
        out.extend(spaced.then_some(Piece::Char(' ')));
    }

    /// Whether the new text starts with the rest of a word. Models leave out the space before a
    /// whole word too, so only an ending, a name or a word that the reply has used can show it.
    fn mends_word(&self, last: &Segment) -> bool {
        let between = |c: char| !c.is_alphabetic();
        let start = last.text.rsplit(between).next().unwrap_or_default();
        let end: String = (0..)
            .map_while(|at| self.peek(at).filter(|c| c.is_lowercase()))
            .collect();
        let uses = |word: &str| {
            let words = self.earlier.iter().flat_map(|s| s.text.split(between));
            words.filter(|used| used.eq_ignore_ascii_case(word)).count()
        };
        let whole = format!("{start}{end}");
        let known = uses(start) == 1 && (uses(&whole) > 0 || self.cast.contains(&whole));
        !start.is_empty()
            && !end.is_empty()
            && (ENDINGS.split(' ').any(|e| e == end) || known && start.len() > 2)
    }

    fn pass(&mut self, mut piece: Piece, out: &mut Vec<Piece>) {
        if let (Piece::Char(c), Some(speech)) = (&piece, &mut self.speech) {
            speech.read(*c);
            if *c == '\n' && !speech.is_open() {
                piece = Piece::Begin(Segment::narration(""));
            }
        }
        if let Piece::Begin(segment) = &mut piece {
            let own = replace(&mut segment.cues, replace(&mut self.cues, Cues::NONE));
            merge_cues(&mut segment.cues, own);
            self.speech = None;
        }
        out.push(piece);
    }

    fn peek(&self, at: usize) -> Option<char> {
        match self.held.get(at)? {
            Piece::Char(c) => Some(*c),
            Piece::Begin(_) => None,
        }
    }

    /// Drops held characters of a kind, and says whether there were any.
    fn skip(&mut self, unwanted: impl Fn(char) -> bool) -> bool {
        let before = self.held.len();
        while self.peek(0).is_some_and(&unwanted) {
            self.held.pop_front();
        }
        self.held.len() < before
    }
}

/// Whether the segment broke off, given the character that would come `next`.
fn is_unfinished(segment: &Segment, next: char) -> bool {
    let text = segment.text.trim_end_matches(['*', '_', ')']);
    let unquoted = text.trim_end_matches(is_quote);
    let closed = unquoted.len() < text.len() && !unquoted.ends_with(',');
    let ended = closed || unquoted.ends_with(|c| ends_sentence(c) || c == '—');
    // A whole action has no full stop either.
    let may_go_on = segment.kind != SegmentKind::Action || next.is_lowercase();
    Speech::after(text).is_open() || !ended && may_go_on
}

fn needs_space((before, after): (char, char)) -> bool {
    let clings = "-—“‘(«".contains(before) || ",.;:!?—”’')»".contains(after);
    !clings && !is_unspaced(before) && !is_unspaced(after)
}

fn is_mark(c: char) -> bool {
    !c.is_alphanumeric() && !c.is_whitespace()
}

fn lower(c: char) -> char {
    c.to_lowercase().next().unwrap_or(c)
}
