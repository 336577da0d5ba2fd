//! Researches the earlier story before each reply, and hands the narrator a note.

mod agent;
mod brief;
mod contents;
mod listing;
mod model;
mod panel;
mod questions;
mod quote;
mod reading;
mod run;
mod search;

use footlight_sdk::supplement::{self, Outline};
use footlight_sdk::views::{self, View};
use footlight_sdk::{Block, Cadence, Occasion, Result, data, player, settings};
use serde::Deserialize;

use crate::contents::Contents;
use crate::model::Model;
use crate::run::{Ending, Run, Transcript};

const LAST_RUN: &str = "last-run";
/// With less room than this, no note would be worth the calls.
const SHORTEST_NOTE: u32 = 80;
/// The narrator's model rereads the note every turn.
const LONGEST_NOTE: u32 = 600;

struct Archivist;
footlight_sdk::plugin!(Archivist: supplement, views);

#[derive(Deserialize)]
struct Settings {
    mode: Mode,
    steps: usize,
    questions: usize,
    search: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Mode {
    Agentic,
    Static,
}

/// What either mode starts from.
struct Job {
    settings: Settings,
    model: Model,
    contents: Contents,
    /// The names of the blocks in the narrator's prompt, if they are all known.
    blocks: Option<Vec<String>>,
    history_start: u32,
    /// The size of the note, in tokens.
    room: u32,
}

impl Job {
    /// How long a note to ask for, leaving room for its heading and for a model that runs over.
    fn words(&self) -> usize {
        (self.room as usize * 2 / 5).min(200)
    }
}

impl supplement::Guest for Archivist {
    fn supplement(_: Occasion, outline: Outline) -> Result<Vec<Block>> {
        if outline.history_start == 0 {
            return Ok(Vec::new());
        }
        let room = outline
            .room
            .saturating_sub(Block::FRAME_TOKENS)
            .min(LONGEST_NOTE);
        let mut run = Run::default();
        // An error is not passed on, since that would lose the answers that were paid for.
        let ending = research(outline, room, &mut run).unwrap_or_else(Ending::from);
        if let Ending::Failed(cause) = &ending {
            player::notify(&format!("The research is incomplete. {cause}"));
        }
        let note = run.note(room)?;
        data::set(LAST_RUN, &Transcript::new(run, ending, note.clone()))?;
        let block = |note| Block::new("research", Cadence::Turn, note);
        Ok(note.map(block).into_iter().collect())
    }
}

fn research(outline: Outline, room: u32, run: &mut Run) -> Result<Ending> {
    if room < SHORTEST_NOTE {
        return Ok(Ending::NoRoom);
    }
    let job = Job {
        settings: settings::load()?,
        model: Model::new()?,
        contents: Contents::read(outline.history_start)?,
        blocks: outline.blocks,
        history_start: outline.history_start,
        room,
    };
    let ending = match job.settings.mode {
        Mode::Agentic => agent::research(&job, run),
        Mode::Static => questions::research(&job, run),
    };
    run.calls = job.model.asked();
    ending
}

impl views::Guest for Archivist {
    fn render() -> Result<Vec<View>> {
        Ok(vec![panel::view(data::get(LAST_RUN)?)])
    }
}
