//! Sorts what a model writes into story text, reasoning and tool calls.

use std::mem::take;

use crate::{
    Chunk, Request, ToolCall,
    tags::{self, Tag},
    text_tools,
};

/// How an answer starts that may be a tool call with no tags round it.
const BARE_CALL_STARTS: [&str; 3] = ["{", "[{", "```json"];

#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    #[default]
    Text,
    Thought,
    Musing,
    Call,
    /// The model is making up a tool's result.
    InventedResult,
    /// It made up the result of its own call, so what follows rests on nothing.
    AfterInventedResult,
}

#[derive(Default)]
pub(super) struct Content {
    pub text: String,
    pub reasoning: String,
    pub calls: Vec<ToolCall>,
    /// Chunks that the caller has yet to take.
    pub chunks: Vec<Chunk>,
    finds_calls: bool,
    offered: Vec<String>,
    place: Place,
    /// An ending that may be the start of a tag.
    undecided: String,
    /// Whitespace before the first word, held back so that a blank answer shows nothing.
    blank: String,
    /// The start of the answer, held back while it may be a call with no tags.
    bare: String,
    call: String,
    has_thought: bool,
}

impl Content {
    pub fn new(request: &Request) -> Content {
        Content {
            finds_calls: request.involves_tools(),
            offered: request.tools.iter().map(|tool| tool.name.clone()).collect(),
            ..Content::default()
        }
    }

    pub fn push(&mut self, content: &str) {
        let input = take(&mut self.undecided) + content;
        let mut rest = input.as_str();
        loop {
            let (before, tag, after) = tags::split(rest, self.expected_tags());
            self.write(before);
            rest = after;
            match tag {
                Some(tag) => self.meet(tag),
                None => break,
            }
        }
        self.undecided = rest.to_owned();
    }

    pub fn push_reasoning(&mut self, reasoning: &str) {
        let reasoning = if self.reasoning.is_empty() {
            reasoning.trim_start()
        } else {
            reasoning
        };
        if !reasoning.is_empty() {
            self.has_thought = true;
            self.reasoning.push_str(reasoning);
            self.chunks.push(Chunk::Reasoning(reasoning.to_owned()));
        }
    }

    /// Half a tag or half a call that the output limit `cut_short` is dropped.
    pub fn end(&mut self, cut_short: bool) {
        if cut_short {
            return self.end_bare(true);
        }
        let undecided = take(&mut self.undecided);
        self.write(&undecided);
        self.end_bare(false);
        self.end_call();
    }

    fn expected_tags(&self) -> &'static [Tag] {
        use Tag::*;
        match self.place {
            Place::Text if self.finds_calls => &[
                ThinkOpen,
                ThinkClose,
                MusingOpen,
                CallOpen,
                CallClose,
                ResultOpen,
                ResultClose,
            ],
            Place::Text => &[ThinkOpen, ThinkClose, MusingOpen],
            Place::Thought => &[ThinkOpen, ThinkClose],
            Place::Musing => &[MusingClose, ThinkClose],
            Place::Call => &[CallOpen, CallClose, ResultOpen],
            Place::InventedResult => &[ResultClose],
            Place::AfterInventedResult => &[],
        }
    }

    fn write(&mut self, piece: &str) {
        match self.place {
            Place::Text if self.text.is_empty() && !self.offered.is_empty() => {
                self.push_start(piece)
            }
            Place::Text => self.push_text(piece),
            Place::Thought | Place::Musing => self.push_reasoning(piece),
            Place::Call => self.call.push_str(piece),
            Place::InventedResult | Place::AfterInventedResult => {}
        }
    }

    fn push_start(&mut self, piece: &str) {
        let words = if self.bare.is_empty() {
            piece.trim_start()
        } else {
            piece
        };
        self.blank.push_str(&piece[..piece.len() - words.len()]);
        self.bare.push_str(words);
        let fits = |start: &&str| self.bare.starts_with(start) || start.starts_with(&self.bare);
        if !BARE_CALL_STARTS.iter().any(fits) {
            let text = take(&mut self.bare);
            self.push_text(&text);
        }
    }

    /// JSON with no tags is a call only if it names an offered tool and no story follows it.
    fn end_bare(&mut self, cut_short: bool) {
        let written = take(&mut self.bare);
        let calls = text_tools::read_calls(&written);
        let unclosed = written.matches('{').count() > written.matches('}').count();
        let alone = unclosed || written.trim_end().ends_with(['}', ']', '`']);
        if !alone || !calls.iter().all(|call| self.offered.contains(&call.name)) {
            self.push_text(&written);
        } else if !cut_short {
            self.calls.extend(calls);
        }
    }

    fn push_text(&mut self, piece: &str) {
        let mut piece = piece.to_owned();
        if self.text.is_empty() {
            if piece.trim().is_empty() {
                return self.blank.push_str(&piece);
            }
            // Leading space can matter when a reply is continued, but not after reasoning.
            piece.insert_str(0, &take(&mut self.blank));
            if self.has_thought {
                piece = piece.trim_start().to_owned();
            }
        }
        if !piece.is_empty() {
            self.text.push_str(&piece);
            self.chunks.push(Chunk::Text(piece));
        }
    }

    fn meet(&mut self, tag: Tag) {
        self.end_bare(false);
        self.end_call();
        if tag == Tag::ThinkClose && !self.has_thought {
            self.withdraw_text();
        }
        self.has_thought |= matches!(tag, Tag::ThinkOpen | Tag::ThinkClose | Tag::MusingOpen);
        self.place = match tag {
            Tag::ThinkOpen => Place::Thought,
            Tag::MusingOpen => Place::Musing,
            Tag::CallOpen => Place::Call,
            Tag::ResultOpen if self.calls.is_empty() => Place::InventedResult,
            Tag::ResultOpen => Place::AfterInventedResult,
            Tag::ThinkClose | Tag::MusingClose | Tag::CallClose | Tag::ResultClose => Place::Text,
        };
    }

    /// The chat template supplied the opening tag, so everything until now was reasoning.
    fn withdraw_text(&mut self) {
        self.calls.clear();
        let text = take(&mut self.text);
        if !text.is_empty() {
            self.chunks.push(Chunk::TextWasReasoning);
            self.push_reasoning(&text);
        }
    }

    fn end_call(&mut self) {
        let written = take(&mut self.call);
        if !written.trim().is_empty() {
            self.calls.extend(text_tools::read_calls(&written));
        }
    }
}
