//! What one row of the transcript shows: a saved entry or a draft.

use footlight_engine::Started;
use footlight_engine::domain::{Action, Badge, Body, Entry, Illustration, Person, Reply, Segment};
use footlight_screens as screens;

use super::blocks::{action_blocks, chip, illustrated, reply_blocks, styled};
use crate::rows::refill;
use crate::seats;

/// What a row costs to make besides its text, in bytes of text.
const FRAME: usize = 200;

pub struct Source<'a> {
    pub position: u32,
    pub draft: bool,
    pub translated: bool,
    pub flipped: bool,
    pub badges: &'a [Badge],
    hidden: bool,
    illustrations: &'a [Illustration],
    content: Content<'a>,
}

enum Content<'a> {
    Action(&'a Action),
    Reply {
        segments: &'a [Segment],
        reasoning: &'a str,
        author: Option<&'a Person>,
    },
}

impl<'a> Source<'a> {
    pub fn of(entry: &'a Entry, draft: bool) -> Self {
        let content = match &entry.body {
            Body::Action(action) => Content::Action(action),
            Body::Reply(reply) => Content::Reply {
                segments: &reply.segments,
                reasoning: &reply.reasoning,
                author: reply.author.as_ref(),
            },
        };
        Self {
            position: entry.position,
            draft,
            hidden: entry.hidden,
            translated: false,
            flipped: false,
            badges: &entry.badges,
            illustrations: &entry.illustrations,
            content,
        }
    }

    pub fn being_written(started: &'a Started) -> Self {
        Self {
            position: started.position,
            draft: true,
            hidden: false,
            translated: false,
            flipped: false,
            badges: &[],
            illustrations: &[],
            content: Content::Reply {
                segments: &started.draft.segments,
                reasoning: &started.draft.reasoning,
                author: None,
            },
        }
    }

    /// `None` for an action.
    pub fn segments(&self) -> Option<&'a [Segment]> {
        match self.content {
            Content::Reply { segments, .. } => Some(segments),
            Content::Action(_) => None,
        }
    }

    pub fn text(&self) -> String {
        match self.content {
            Content::Action(action) => action.text.clone(),
            Content::Reply { segments, .. } => Reply {
                segments: segments.to_vec(),
                ..Reply::default()
            }
            .text(),
        }
    }

    pub fn weight(&self) -> usize {
        FRAME
            + match self.content {
                Content::Action(action) => action.text.len(),
                Content::Reply { segments, .. } => segments.iter().map(|it| it.text.len()).sum(),
            }
    }

    pub fn row(&self, old: screens::Entry) -> screens::Entry {
        let (blocks, reasoning, action) = match self.content {
            Content::Action(action) => (action_blocks(action), "", Some(action)),
            Content::Reply {
                segments,
                reasoning,
                author,
            } => (reply_blocks(segments, author), reasoning, None),
        };
        let numbered = (0..).zip(blocks);
        let blocks = numbered.map(|(number, block)| screens::Block { number, ..block });
        let blocks = illustrated(blocks.collect(), self.illustrations);
        screens::Entry {
            position: self.position as i32,
            is_action: action.is_some(),
            input: seats::input(action.map(|it| it.kind).unwrap_or_default()),
            actor: action.map_or("", |it| &it.actor.name).into(),
            draft: self.draft,
            hidden: self.hidden,
            translated: self.translated,
            flipped: self.flipped,
            blocks: refill(old.blocks, blocks, styled),
            reasoning: reasoning.trim().into(),
            badges: refill(old.badges, self.badges, chip),
            ..screens::Entry::default()
        }
    }
}
