//! The narrator's prompt: stable blocks, then history, then this turn's blocks and the action.
//!
//! Servers reuse work only for an identical prefix. So what is kept of the stable blocks never
//! depends on the turn, and history is cut rarely and by a lot.

mod blocks;
mod history;
mod sizer;
mod window;

use blocks::Piece;
use footlight_models::{Message, Profile, Request};
use footlight_sandbox::contract::{Block, Cadence};
use footlight_story::{Body, PluginId, State, Write};
use history::History;
use serde_json::json;
pub(crate) use sizer::Sizer;
use window::Window;
pub(crate) use window::thaw;

use crate::run::{Narration, Run};
use crate::{Error, Meter, Result};

/// The most of the prompt that stable blocks, and this turn's blocks, may take.
const STABLE_PERCENT: u32 = 60;
const TAIL_PERCENT: u32 = 20;

pub(crate) struct Layout {
    stable: Vec<Piece>,
    tail: Vec<Piece>,
    /// The action, or the request to go on.
    cue: Piece,
    history: History,
    window: Window,
    /// The estimate for the last request, before any correction.
    estimate: u32,
    /// A smaller context than the profile's, which the server has since reported.
    context_limit: u32,
}

impl Layout {
    pub async fn new(
        run: &Run,
        narration: &Narration,
        contributed: Vec<(PluginId, Vec<Block>)>,
        state: &State,
        context: u32,
    ) -> Result<Self> {
        let sizer = &run.services.sizer;
        let mut window = Window::read(state, &run.plugins);
        let (mut stable, mut tail) = (Vec::new(), Vec::new());
        for (index, (plugin, blocks)) in contributed.into_iter().enumerate() {
            let mut chapter = Vec::new();
            for mut block in blocks
                .into_iter()
                .filter(|block| !block.text.trim().is_empty())
            {
                // Only the narrator's blocks, which come first, can insist and so fail the turn.
                if index > 0 {
                    block.priority = block.priority.min(blocks::REQUIRED - 1);
                }
                let pieces = match block.cadence {
                    Cadence::Never => &mut stable,
                    Cadence::Chapter => &mut chapter,
                    Cadence::Turn => &mut tail,
                };
                pieces.push(Piece::new(block, sizer));
            }
            window.offer(plugin, chapter);
        }
        let note = &run.authored.note;
        if !note.is_empty() {
            let text = run.render("note", &json!({ "note": note }))?;
            tail.push(Piece::required(text, sizer));
        }
        stable.sort_by_key(|piece| piece.order);
        tail.sort_by_key(|piece| piece.order);

        let cue = match narration.subject.as_ref().map(|entry| &entry.body) {
            Some(Body::Action(action)) => history::action_text(run, action)?,
            Some(Body::Reply(_)) => run.render("continue", &json!({}))?,
            None => run.render("advance", &json!({}))?,
        };
        let start = window.start_for(sizer.usable(context));
        Ok(Self {
            stable,
            tail,
            cue: Piece::required(cue, sizer),
            history: History::read(run, start..narration.history_end, context).await?,
            window,
            estimate: 0,
            context_limit: u32::MAX,
        })
    }

    /// Gives a request its messages, with `appended` after the action, cutting history if need be.
    pub fn fill(
        &mut self,
        request: &mut Request,
        appended: &[Message],
        profile: &Profile,
        run: &Run,
    ) -> Result<Meter> {
        let sizer = &run.services.sizer;
        let context = profile.context.min(self.context_limit);
        let room = sizer.usable(context.saturating_sub(request.max_tokens));
        let fixed = self.cue.tokens + sizer.extras(request, appended);

        let mut blocks = self.choose_blocks(room, fixed);
        if blocks.tokens + fixed + self.history.tokens() > room {
            self.window.cut();
            blocks = self.choose_blocks(room, fixed);
            let needed = blocks.tokens + fixed + self.history.least_tokens();
            if needed > room {
                return Err(Error::NoRoom { needed, room });
            }
            self.history.cut(room - blocks.tokens - fixed, context);
        }
        self.window
            .move_to(self.history.start(), sizer.usable(context));
        self.estimate = blocks.tokens + fixed + self.history.tokens();

        if profile.context_assumed {
            run.services.notice_once(format!(
                "The server did not say how large its context is, so {context} tokens are assumed. \
                 Set the size in Settings or with FOOTLIGHT_CONTEXT."
            ));
        }
        if !blocks.dropped.is_empty() {
            run.services.notice_once(format!(
                "A context of {context} tokens has no room for: {}.",
                blocks.dropped.join(", ")
            ));
        }

        let last = [blocks.tail, self.cue.text.clone()].join("\n\n");
        request.messages = vec![Message::System(blocks.stable)];
        request.messages.extend(self.history.messages(run)?);
        request
            .messages
            .push(Message::User(last.trim_start().to_owned()));
        request.messages.extend_from_slice(appended);
        Ok(Meter {
            tokens: self.estimate,
            context,
            cached: None,
        })
    }

    fn choose_blocks(&self, room: u32, fixed: u32) -> Chosen {
        let mut dropped = Vec::new();
        let stable = self
            .stable
            .iter()
            .chain(self.window.chapter_blocks())
            .collect();
        let (stable, stable_tokens) =
            blocks::join_within(stable, room / 100 * STABLE_PERCENT, &mut dropped);
        let tail_room = (room / 100 * TAIL_PERCENT).min(room.saturating_sub(stable_tokens + fixed));
        let (tail, tail_tokens) =
            blocks::join_within(self.tail.iter().collect(), tail_room, &mut dropped);
        dropped.dedup();
        Chosen {
            stable,
            tail,
            tokens: stable_tokens + tail_tokens,
            dropped,
        }
    }

    /// Learns from a server's refusal of the last request. Returns whether another would be smaller.
    pub fn learn(&mut self, prompt_tokens: Option<u32>, context: Option<u32>, run: &Run) -> bool {
        let shrunk = context.filter(|context| *context < self.estimate);
        self.context_limit = context.unwrap_or(self.context_limit);
        let corrected =
            prompt_tokens.is_some_and(|real| run.services.sizer.correct(self.estimate, real));
        corrected || shrunk.is_some()
    }

    /// What to commit with the turn, so that the next one starts from the same prefix.
    pub fn window_writes(&self) -> Vec<Write> {
        self.window.writes()
    }
}

struct Chosen {
    stable: String,
    tail: String,
    tokens: u32,
    dropped: Vec<String>,
}
