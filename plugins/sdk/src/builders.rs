//! Short ways to make the contract's records.

use crate::actions::Request;
use crate::views::{
    Button, Card, Element, Form, Input, Look, Placement, Section, Text, Tone, View,
};
use crate::{Block, Cadence, Cues, Segment, SegmentKind};

impl Block {
    /// The priority of a block that is never left out.
    pub const REQUIRED: u8 = u8::MAX;

    /// The tokens that the host charges for a block besides its text.
    pub const FRAME_TOKENS: u32 = 5;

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

impl View {
    pub fn new(title: &str, placement: Placement, elements: Vec<Element>) -> Self {
        Self {
            title: title.to_owned(),
            placement,
            section: None,
            elements,
        }
    }

    /// Makes it a part of a tab that plugins share.
    pub fn section(self, name: &str, order: i16, priority: u8) -> Self {
        let name = name.to_owned();
        let section = Some(Section {
            name,
            order,
            priority,
        });
        Self { section, ..self }
    }
}

impl Card {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            icon: String::new(),
            tag: String::new(),
            look: Look::Plain,
            summary: String::new(),
            number: None,
            text: text.into(),
            note: String::new(),
            forms: Vec::new(),
            buttons: Vec::new(),
        }
    }
}

impl Button {
    pub fn new(label: &str, action: &str, argument: impl ToString) -> Self {
        Self {
            label: label.to_owned(),
            action: action.to_owned(),
            argument: argument.to_string(),
        }
    }
}

impl Form {
    pub fn new(title: &str, action: &str, argument: impl ToString, inputs: Vec<Input>) -> Self {
        Self {
            title: title.to_owned(),
            action: action.to_owned(),
            argument: argument.to_string(),
            inputs,
        }
    }
}

impl Input {
    /// One line of free text.
    pub fn new(name: &str, label: &str, value: impl ToString) -> Self {
        Self {
            name: name.to_owned(),
            label: label.to_owned(),
            value: value.to_string(),
            multiline: false,
            choices: Vec::new(),
        }
    }

    pub fn multiline(self) -> Self {
        Self {
            multiline: true,
            ..self
        }
    }

    pub fn choices(self, choices: &[&str]) -> Self {
        let choices = choices.iter().map(|&choice| choice.to_owned()).collect();
        Self { choices, ..self }
    }
}

impl Request {
    /// What the player put in one of a form's inputs, trimmed.
    pub fn value(&self, input: &str) -> Option<&str> {
        let (_, value) = self.values.iter().find(|(name, _)| name == input)?;
        Some(value.trim())
    }
}
