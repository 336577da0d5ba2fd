//! Orders pictures of replies, characters and places, and words them for the image model.

mod brief;
mod cast;
mod commands;
mod orders;
mod scenes;

use footlight_sdk::{Block, Cadence, Occasion, Result, context, pictures, settings, templates};
use serde::Deserialize;
use serde_json::json;

/// More tags than this in one reply crowd out the story.
const TAGS_ASKED_FOR: usize = 2;

struct Illustrator;
footlight_sdk::plugin!(Illustrator: context, follow_up, tasks, actions, painter);

#[derive(Deserialize)]
struct Settings {
    tags: bool,
    scenes: bool,
    portraits: bool,
    backdrops: bool,
    limit: usize,
    style: String,
    words: String,
}

impl context::Guest for Illustrator {
    fn blocks(_: Occasion) -> Result<Vec<Block>> {
        let settings: Settings = settings::load()?;
        if !settings.tags || !pictures::can_draw() {
            return Ok(Vec::new());
        }
        let most = settings.limit.min(TAGS_ASKED_FOR);
        let request = templates::render("tags", &json!({ "most": most }))?;
        let reminder = templates::render("reminder", &json!({}))?;
        Ok(vec![
            Block::new("picture tags", Cadence::Never, request).priority(64),
            Block::new("picture reminder", Cadence::Turn, reminder).priority(32),
        ])
    }
}
