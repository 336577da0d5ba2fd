//! Turns a model's answer into segments as it streams, leaving out what is not story.

mod changes;
mod echoes;
mod preamble;
mod restart;
mod seam;
mod tags;

use footlight_sdk::models::{Finish, ToolUse};
use footlight_sdk::{Cues, Scene, Segment};

use self::changes::Changes;
use self::echoes::Echoes;
use self::restart::Verdict;
use self::seam::Seam;
use self::tags::Tags;
use crate::Names;
use crate::markup::{Parser, Piece};
use crate::quotes::ends_sentence;

/// How the host begins a tool's outcome when the story's state does not allow the call.
const REFUSED: &str = "Refused:";

/// What an answer is read against.
pub struct Backdrop {
    pub cast: Names,
    /// The player's character, who is never listed as present.
    pub player: Names,
    pub places: Names,
    /// Empty means any.
    pub moods: Vec<String>,
    pub scene: Scene,
    /// The reply that is being continued, if any.
    pub earlier: Vec<Segment>,
    /// The author's passage that the reply goes on from, if any.
    pub passage: Vec<Segment>,
}

/// What a tool call has taken back of the text before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TakenBack {
    Nothing,
    /// Words that announced it, or that were written twice.
    Surplus,
    /// It was refused, and the story so far may have told of it as done.
    Story,
}

/// One answer being read. Its segments only grow, except where a method says otherwise.
pub struct Reading<'a> {
    backdrop: &'a Backdrop,
    /// The answer as the model wrote it.
    raw: String,
    /// Where in `raw` the latest tool was run.
    last_tool: usize,
    /// Whether the text since then may yet turn out to tell again what came before.
    may_restart: bool,
    echoes: Echoes,
    tags: Tags,
    parser: Parser<'a>,
    seam: Seam<'a>,
    changes: Changes<'a>,
    segments: Vec<Segment>,
}

impl<'a> Reading<'a> {
    pub fn new(backdrop: &'a Backdrop) -> Self {
        Self {
            backdrop,
            raw: String::new(),
            last_tool: 0,
            may_restart: false,
            echoes: Echoes::default(),
            tags: Tags::default(),
            parser: Parser::new(&backdrop.cast),
            seam: match backdrop.earlier.is_empty() {
                true => Seam::after_passage(&backdrop.passage, &backdrop.cast),
                false => Seam::new(&backdrop.earlier, &backdrop.cast),
            },
            changes: Changes::new(backdrop),
            segments: backdrop.earlier.last().cloned().into_iter().collect(),
        }
    }

    /// The new segments, after the last earlier one if this is a continuation.
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// Whether the answer has added any words to the story.
    pub fn has_words(&self) -> bool {
        let length: usize = self.segments.iter().map(|s| s.text.len()).sum();
        length > self.backdrop.earlier.last().map_or(0, |s| s.text.len())
    }

    /// Names text that the model was told, and that is left out if it repeats it.
    pub fn ignore(&mut self, told: &str) {
        self.echoes.add(told);
    }

    /// Returns true if that took back text from before a tool call, which the model is writing again.
    pub fn push(&mut self, text: &str) -> bool {
        self.read(text);
        text.contains(|c| c == '\n' || ends_sentence(c)) && self.drop_restarted(false)
    }

    fn drop_restarted(&mut self, is_over: bool) -> bool {
        if !self.may_restart {
            return false;
        }
        let (before, after) = self.raw.split_at(self.last_tool);
        let verdict = restart::find(before, after, is_over);
        self.may_restart = matches!(verdict, Verdict::TooEarly);
        let Verdict::From(start) = verdict else {
            return false;
        };
        let (kept, after) = (before[..start].to_owned(), after.trim_start().to_owned());
        self.withdraw();
        self.read(&kept);
        self.last_tool = self.raw.len();
        self.read(&after);
        true
    }

    fn read(&mut self, text: &str) {
        self.raw += text;
        let mut kept = String::new();
        text.chars().for_each(|c| self.echoes.push(c, &mut kept));
        let mut story = String::new();
        kept.chars().for_each(|c| self.tags.push(c, &mut story));
        let mut pieces = Vec::new();
        story.chars().for_each(|c| self.parser.push(c, &mut pieces));
        self.add(pieces, false);
    }

    /// Notes that a tool was run.
    pub fn tool(&mut self, tool: &ToolUse) -> TakenBack {
        let restarted = self.drop_restarted(true);
        let preamble = preamble::find(&self.raw[self.last_tool..]);
        if let Some(start) = preamble {
            let kept = self.raw[..self.last_tool + start].to_owned();
            self.withdraw();
            self.read(&kept);
        }
        let is_untrue = tool.outcome.starts_with(REFUSED) && !self.raw.trim().is_empty();
        if is_untrue {
            self.withdraw();
        }
        // The model takes up again as if in a new message.
        let closes = |c| ends_sentence(c) || "”\"」*]".contains(c);
        if self.raw.trim_end().ends_with(closes) {
            self.read("\n\n");
        }
        self.last_tool = self.raw.len();
        self.may_restart = !self.raw.trim().is_empty();
        self.ignore(&tool.outcome);
        self.ignore(&format!("{}: {}", tool.name, tool.outcome));
        match (is_untrue, restarted || preamble.is_some()) {
            (true, _) => TakenBack::Story,
            (false, true) => TakenBack::Surplus,
            (false, false) => TakenBack::Nothing,
        }
    }

    /// Takes back the whole answer so far.
    pub fn withdraw(&mut self) {
        let echoes = self.echoes.restarted();
        *self = Self {
            echoes,
            ..Self::new(self.backdrop)
        };
    }

    /// Returns true if that took back text, as [`Self::push`] does.
    pub fn finish(&mut self, finish: Finish) -> bool {
        let restarted = self.drop_restarted(true);
        let cut_off = finish == Finish::CutOff;
        let mut kept = String::new();
        self.echoes.finish(&mut kept);
        let mut story = String::new();
        kept.chars().for_each(|c| self.tags.push(c, &mut story));
        self.tags.finish(&mut story);
        let mut pieces = Vec::new();
        story.chars().for_each(|c| self.parser.push(c, &mut pieces));
        if cut_off {
            self.parser.drop_unfinished_markup();
        }
        self.parser.finish(&mut pieces);
        self.add(pieces, true);
        restarted
    }

    fn add(&mut self, pieces: Vec<Piece>, last: bool) {
        let mut joined = Vec::new();
        for piece in pieces {
            self.seam.push(piece, &mut joined);
        }
        if last {
            self.seam.finish(&mut joined);
        }
        for mut piece in joined {
            if let Piece::Begin(segment) = &mut piece {
                self.changes.keep_only_changes(&mut segment.cues);
            }
            piece.add_to(&mut self.segments);
        }
        let says_nothing = |s: &mut Segment| s.text.is_empty() && s.cues == Cues::NONE;
        self.segments
            .pop_if(|segment| last && says_nothing(segment));
    }
}
