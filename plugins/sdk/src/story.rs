//! Reading the story.

pub use crate::bindings::footlight::plugin::story::*;
use crate::{ActionKind, Body, Result, SegmentKind};

/// Every page of a list, as in `story::all(story::characters)`.
pub fn all<T>(read: impl Fn(Page) -> Result<Vec<T>>) -> Result<Vec<T>> {
    const LIMIT: u32 = 500;
    let mut all = Vec::new();
    loop {
        let page = read(Page {
            offset: all.len() as u32,
            limit: LIMIT,
        })?;
        let last = page.len() < LIMIT as usize;
        all.extend(page);
        if last {
            return Ok(all);
        }
    }
}

/// The last entries of the path. During a turn they end with the action.
pub fn last_entries(count: u32) -> Result<Vec<Entry>> {
    entries(Page {
        offset: length()?.saturating_sub(count),
        limit: count,
    })
}

impl Page {
    pub const fn first(limit: u32) -> Self {
        Self { offset: 0, limit }
    }
}

impl Entry {
    pub fn is_reply(&self) -> bool {
        matches!(self.body, Body::Reply(_))
    }

    /// The entry as a reader sees it: plain text, with speakers and without cues.
    pub fn text(&self) -> String {
        match &self.body {
            Body::Action(action) => action.text.clone(),
            Body::Reply(segments) => {
                let worded = segments.iter().filter(|segment| !segment.text.is_empty());
                let paragraphs = worded.map(|segment| match &segment.speaker {
                    Some(speaker) => format!("{speaker}: {}", segment.text),
                    None => segment.text.clone(),
                });
                paragraphs.collect::<Vec<_>>().join("\n\n")
            }
        }
    }

    /// The entry for a template that shows a model part of the story.
    pub fn quote(&self) -> Quote {
        let (kind, actor) = match &self.body {
            Body::Action(action) => (action.kind.name(), Some(action.actor.name.clone())),
            Body::Reply(_) => ("narration", None),
        };
        Quote {
            kind,
            actor,
            time: self.scene.time.clone(),
            text: self.text(),
        }
    }
}

#[derive(Clone, serde::Serialize)]
pub struct Quote {
    /// "narration", or what [`ActionKind::name`] gives.
    pub kind: &'static str,
    pub actor: Option<String>,
    pub time: Option<String>,
    pub text: String,
}

impl ActionKind {
    /// As templates know it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Do => "do",
            Self::Say => "say",
            Self::Think => "think",
            Self::Direct => "direct",
            Self::Write => "write",
        }
    }
}

impl SegmentKind {
    /// As templates know it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Narration => "narration",
            Self::Dialogue => "dialogue",
            Self::Action => "action",
        }
    }
}
