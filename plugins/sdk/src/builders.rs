//! Short ways to make the contract's records.

use crate::views::{Element, Text, Tone};
use crate::{Block, Cadence, Cues, Segment, SegmentKind};

impl Block {
    /// The priority of a block that is never left out.
    pub const REQUIRED: u8 = u8::MAX;

    /// A block of middling priority.
    pub fn new(name: &str, cadence: Cadence, text: impl Into<String>) -> Self {
        Self {
            name: name.to_owned(),
            text: text.into(),
            cadence,
            priority: 128,
            order: 0,
        }
    }

    pub fn priority(self, priority: u8) -> Self {
        Self { priority, ..self }
    }

    pub fn order(self, order: i16) -> Self {
        Self { order, ..self }
    }
}

impl Cues {
    pub const NONE: Self = Self {
        place: None,
        mood: None,
        present: None,
    };
}

impl Segment {
    pub fn narration(text: impl Into<String>) -> Self {
        Self {
            kind: SegmentKind::Narration,
            speaker: None,
            text: text.into(),
            cues: Cues::NONE,
        }
    }
}

impl Element {
    pub fn text(tone: Tone, content: impl Into<String>) -> Self {
        Self::Text(Text {
            content: content.into(),
            tone,
        })
    }
}
