//! Remembers the story, and recalls what an action refers to.

mod briefing;
mod commands;
mod correction;
mod facts;
mod layout;
mod notes;
mod panel;
mod question;
mod recall;
mod related;
mod source;
mod update;
mod words;

use footlight_sdk::supplement::{self, Outline};
use footlight_sdk::{
    Block, Occasion, Result, actions, context, follow_up, search, settings, views,
};
use serde::Deserialize;

use crate::recall::Cue;

struct Memory;
footlight_sdk::plugin!(Memory: follow_up, context, supplement, recall, views, actions);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Settings {
    recall_facts: u32,
    recall_words: u32,
}

impl follow_up::Guest for Memory {
    fn follow_up(turns: Vec<follow_up::Turn>) -> Result<()> {
        update::run(&turns)
    }
}

impl context::Guest for Memory {
    fn blocks(_: Occasion) -> Result<Vec<Block>> {
        briefing::standing()
    }
}

impl supplement::Guest for Memory {
    fn supplement(occasion: Occasion, outline: Outline) -> Result<Vec<Block>> {
        let Settings {
            recall_facts,
            recall_words,
        } = settings::load()?;
        let (cue, start, mut room) = (Cue::new(&occasion)?, outline.history_start, outline.room);
        let mut blocks = Vec::new();
        let facts = related::facts(&cue, start, recall_facts)?;
        // In a small context, facts must not crowd out every passage.
        let share = if recall_words > 0 && start > 0 {
            room / 2
        } else {
            room
        };
        if let Some((block, tokens)) = briefing::related(facts, share)? {
            blocks.push(block);
            room -= tokens;
        }
        if recall_words > 0 {
            blocks.extend(recall::block(&cue, start, recall_words, room)?);
        }
        Ok(blocks)
    }
}

impl footlight_sdk::recall::Guest for Memory {
    fn recall(text: String, words: u32) -> Result<Vec<search::Passage>> {
        recall::best(&text, words)
    }
}

impl views::Guest for Memory {
    fn render() -> Result<Vec<views::View>> {
        Ok(vec![panel::view()?])
    }
}

impl actions::Guest for Memory {
    fn act(request: actions::Request) -> Result<()> {
        commands::act(&request)
    }
}
