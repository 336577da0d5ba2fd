//! The narrator's prompt: stable blocks, then history, then this turn's blocks and the action.
//!
//! Servers reuse work only for an identical prefix. So what is kept of the stable blocks never
//! depends on the turn, and history is cut rarely and by a lot.

mod account;
mod blocks;
mod history;
mod sizer;
mod window;

pub(crate) use blocks::Piece;
use footlight_models::{Message, Request, Resolved};
use footlight_sandbox::Export;
use footlight_sandbox::contract::supplement::Outline;
use footlight_sandbox::contract::{Block, Cadence};
use footlight_story::{Body, PluginId, State, Write};
use history::History;
use serde_json::json;
pub(crate) use sizer::Sizer;
use window::Window;
pub(crate) use window::{left_out, likely_history, thaw};

use crate::models::Scale;
use crate::run::{Narration, Run};
use crate::trace::{BlockKind, Place};
use crate::{Error, Meter, Result};

/// The most of the prompt that stable blocks, and this turn's blocks, may take.
const STABLE_PERCENT: u32 = 60;
const TAIL_PERCENT: u32 = 20;
/// The most that they may take of what stable blocks leave, when the narrator's own are large.
const LONG_TAIL_PERCENT: u32 = 60;
/// Tokens that stable blocks leave in a small context, so that there is a story to go on from.
const LEAST_UNSTABLE: u32 = 1_400;
/// What is kept free for each plugin's supplement: a share of the prompt, up to a number of tokens.
const SUPPLEMENT: (u32, u32) = (10, 700);
/// The most of the prompt that supplements may take together, where history leaves them that much.
const SUPPLEMENTS_PERCENT: u32 = 15;
/// Tokens that are kept for the answer, unless an eighth of the context is more.
const LEAST_ANSWER: u32 = 1_024;
/// The most names of blocks in one notice.
const NAMED: usize = 6;

pub(crate) struct Layout {
    stable: Vec<Piece>,
    tail: Vec<Piece>,
    /// The tokens in the narrator's share of that.
    narrators_tail: u32,
    supplements: Vec<Piece>,
    /// Supplements that did not fit, each with the room that its plugin was given.
    unplaced: Vec<(Piece, u32)>,
    /// What supplements are told, once history is settled.
    outline: Outline,
    /// The action, or the request to go on.
    cue: Piece,
    history: History,
    /// Where history started before this turn could cut it.
    earlier_start: u32,
    window: Window,
    scale: Scale,
    /// The estimate for the last request, before any correction.
    estimate: u32,
    /// The context that the last request was fitted to.
    fitted_to: u32,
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
        scale: Scale,
    ) -> Result<Self> {
        let sizer = &run.services.sizer;
        let mut window = Window::read(state, &run.plugins);
        let (mut stable, mut tail, mut narrators_tail) = (Vec::new(), Vec::new(), 0);
        for (index, (plugin, blocks)) in contributed.into_iter().enumerate() {
            let mut chapter = Vec::new();
            for block in blocks::usable(blocks, index == 0) {
                let pieces = match block.cadence {
                    Cadence::Never => &mut stable,
                    Cadence::Chapter => &mut chapter,
                    Cadence::Turn => &mut tail,
                };
                pieces.push(Piece::new(block, &plugin, sizer));
            }
            if index == 0 {
                narrators_tail = tail.iter().map(|piece| piece.tokens).sum();
            }
            let edition = run.edition(&plugin);
            window.offer(plugin, edition, chapter);
        }
        let note = run.note(state).await?;
        if !note.is_empty() {
            let text = run.render("note", &json!({ "note": note }))?;
            tail.push(Piece::required(BlockKind::Note, text, sizer));
        }
        if let Some(instruction) = &narration.instruction {
            let text = run.render("steer", &json!({ "instruction": instruction }))?;
            tail.push(Piece::required(BlockKind::Instruction, text, sizer));
        }
        stable.sort_by_key(|piece| piece.order);
        tail.sort_by_key(|piece| piece.order);

        let cue = match narration.subject.as_ref().map(|entry| &entry.body) {
            Some(Body::Action(action)) => history::action_text(run, action)?,
            Some(Body::Reply(_)) => run.render("continue", &json!({}))?,
            None => run.render("advance", &json!({}))?,
        };
        let start = window.start_for(scale.usable(context));
        let history = History::read(run, start..narration.history_end, context).await?;
        Ok(Self {
            stable,
            tail,
            narrators_tail,
            supplements: Vec::new(),
            unplaced: Vec::new(),
            outline: Outline {
                history_start: 0,
                blocks: None,
                room: 0,
            },
            cue: Piece::required(BlockKind::Action, cue, sizer),
            earlier_start: history.start(),
            history,
            window,
            scale,
            estimate: 0,
            fitted_to: context,
            context_limit: u32::MAX,
        })
    }

    /// Decides how much history the prompt has, with room left for supplements.
    pub fn settle(
        &mut self,
        request: &Request,
        appended: &[Message],
        profile: &Resolved,
        run: &Run,
    ) -> Result<()> {
        let mut space = self.space(request, appended, profile, run);
        let plugins = run.callees(Export::Supplement).len() as u32;
        let most = space.room / 100 * SUPPLEMENTS_PERCENT;
        let wanted = (space.room / 100 * SUPPLEMENT.0).min(SUPPLEMENT.1) * plugins;
        space.reserved = wanted.min(most);
        self.fit(space, run)?;
        let chosen = self.choose_blocks(space);
        let used = chosen.tokens() + space.fixed + self.history.tokens();
        let kept = chosen.stable.iter().chain(&chosen.tail);
        let names = kept
            .map(|piece| piece.name.clone())
            .filter(|name| !name.is_empty());
        self.outline = Outline {
            history_start: self.history.start(),
            blocks: Some(names.collect()),
            room: space.room.saturating_sub(used).min(most),
        };
        Ok(())
    }

    /// What the next of `waiting` plugins is told. It has its share of the room that is left.
    pub fn outline(&self, waiting: u32) -> Outline {
        Outline {
            room: self.outline.room / waiting,
            ..self.outline.clone()
        }
    }

    pub fn supplement(&mut self, blocks: Vec<Block>, plugin: &PluginId, room: u32, run: &Run) {
        let pieces =
            blocks::usable(blocks, false).map(|b| Piece::new(b, plugin, &run.services.sizer));
        let mut pieces: Vec<Piece> = pieces.collect();
        pieces.sort_by_key(|piece| piece.order);
        let mut dropped = Vec::new();
        for piece in blocks::within(&pieces, room, &mut dropped) {
            self.outline.room -= piece.tokens;
            self.outline
                .blocks
                .get_or_insert_default()
                .push(piece.name.clone());
            self.supplements.push(piece.clone());
        }
        self.unplaced
            .extend(dropped.iter().map(|&piece| (piece.clone(), room)));
        report_dropped(&dropped, run, "What history leaves of the context");
    }

    /// Gives a request its messages, with `appended` after the action, cutting history if need be.
    pub fn fill(
        &mut self,
        request: &mut Request,
        appended: &[Message],
        profile: &Resolved,
        run: &Run,
    ) -> Result<Meter> {
        let space = self.space(request, appended, profile, run);
        let context = space.context;
        self.fit(space, run)?;
        self.window
            .move_to(self.history.start(), self.scale.usable(context));
        let chosen = self.choose_blocks(space);
        let tokens = chosen.tokens() + space.fixed + self.history.tokens();
        run.trace.prompt(|| self.account(&chosen, space, run));
        if let Some(rehearsal) = run.services.rehearsal.get() {
            rehearsal.record(tokens, [&chosen.stable, &chosen.tail], &chosen.dropped);
        }

        if profile.context_assumed {
            run.services.notice_once(format!(
                "The server did not say how large its context is, so {context} tokens are assumed. \
                 Set the size in Settings or with FOOTLIGHT_CONTEXT."
            ));
        }
        report_dropped(
            &chosen.dropped,
            run,
            &format!("A context of {context} tokens"),
        );

        let left_out = Vec::from_iter(chosen.dropped.iter().map(|piece| piece.name.clone()));
        request.messages = vec![Message::System(blocks::join(chosen.stable))];
        request.messages.extend(self.history.messages(run)?);
        // This turn's blocks join the last message if that is the player's.
        let is_settled = |message: &Message| !matches!(message, Message::User(_));
        request.stable_messages = request
            .messages
            .iter()
            .rposition(is_settled)
            .map_or(0, |last| last + 1);
        let (after, before): (Vec<_>, Vec<_>) =
            chosen.tail.into_iter().partition(|piece| piece.is_last());
        let last = blocks::join(before.into_iter().chain([&self.cue]).chain(after));
        history::add_user(&mut request.messages, last);
        request.messages.extend_from_slice(appended);
        // The answer may have more than was kept for it, while history has not grown into that.
        let free = context.saturating_sub(self.scale.at_most(tokens));
        request.max_tokens = request.max_tokens.min(free.max(1));
        (self.estimate, self.fitted_to) = (tokens, context);
        self.window.leave_out(left_out);
        Ok(Meter {
            tokens,
            context,
            cached: None,
        })
    }

    fn space(
        &self,
        request: &Request,
        appended: &[Message],
        profile: &Resolved,
        run: &Run,
    ) -> Space {
        let sizer = &run.services.sizer;
        let context = profile.context.min(self.context_limit);
        let answer = request
            .max_tokens
            .min(LEAST_ANSWER.max(context / 8) + reasoning_room(profile));
        Space {
            context,
            room: self.scale.usable(context.saturating_sub(answer)),
            fixed: self.cue.tokens + sizer.extras(request, appended),
            reserved: 0,
        }
    }

    /// Cuts history if the prompt does not fit.
    fn fit(&mut self, space: Space, run: &Run) -> Result<()> {
        let besides_history = |layout: &Self| layout.choose_blocks(space).tokens() + space.fixed;
        // While the whole story is there, supplements have nothing to make up for.
        let reserved = space.reserved * u32::from(self.history.start() > 0);
        if besides_history(self) + reserved + self.history.tokens() <= space.room {
            return Ok(());
        }
        self.window.cut();
        let (taken, least) = (besides_history(self), self.history.least_tokens());
        if taken + least > space.room {
            let (needed, room) = (taken + least, space.room);
            run.trace
                .prompt(|| self.account(&self.choose_blocks(space), space, run));
            return Err(Error::NoRoom { needed, room });
        }
        let left = space.room - taken;
        self.history
            .cut(left - space.reserved.min(left / 3), space.context);
        Ok(())
    }

    fn choose_blocks(&self, Space { room, fixed, .. }: Space) -> Chosen<'_> {
        let mut chosen = Chosen::default();
        let stable = self.stable.iter().chain(self.window.chapter_blocks());
        let most = (room / 100 * STABLE_PERCENT).min(room - LEAST_UNSTABLE.min(room / 2));
        chosen.stable = chosen.within(stable, Place::Stable, most);
        let taken = blocks::size(&chosen.stable) + fixed + self.history.least_tokens();
        let left = room.saturating_sub(taken);
        // A card's reminders may fill the usual share, and the others still have half of theirs.
        let usual = room / 100 * TAIL_PERCENT;
        let long = (self.narrators_tail + usual / 2).min(left / 100 * LONG_TAIL_PERCENT);
        let own = chosen.within(&self.tail, Place::Turn, left.min(usual.max(long)));
        let left = left.saturating_sub(blocks::size(&own));
        chosen.tail = chosen.within(&self.supplements, Place::Supplement, left);
        chosen.tail.extend(own);
        chosen
    }

    /// Learns from a server's refusal of the last request. Returns whether another would be smaller.
    pub fn learn(&mut self, prompt_tokens: Option<u32>, context: Option<u32>) -> bool {
        if prompt_tokens.or(context).is_none() {
            // Ollama gives no figures. Its count of the smaller prompt then corrects the scale.
            self.context_limit = self.scale.at_most(self.estimate) / 4 * 3;
            return true;
        }
        // The prompt alone may fit, since many servers count the room for the answer too.
        let has_shrunk = context.is_some_and(|context| context < self.fitted_to);
        self.context_limit = context.unwrap_or(self.context_limit);
        let corrected = prompt_tokens.is_some_and(|real| self.scale.correct(self.estimate, real));
        corrected || has_shrunk
    }

    /// What to commit with the turn, so that the next one starts from the same prefix.
    pub fn window_writes(&self) -> Vec<Write> {
        self.window.writes()
    }
}

/// What a reply has for reasoning, besides the room for its own words.
pub(crate) fn reasoning_room(model: &Resolved) -> u32 {
    model.reasoning_tokens.min(model.context / 4)
}

/// In tokens.
#[derive(Clone, Copy)]
struct Space {
    /// By the server's count. The rest are by ours.
    context: u32,
    /// For the whole prompt.
    room: u32,
    /// What it holds besides blocks and history.
    fixed: u32,
    /// What history has to leave free.
    reserved: u32,
}

#[derive(Default)]
struct Chosen<'a> {
    stable: Vec<&'a Piece>,
    tail: Vec<&'a Piece>,
    dropped: Vec<&'a Piece>,
    /// For each of those, the room that it did not fit in.
    dropped_from: Vec<(Place, u32)>,
}

impl<'a> Chosen<'a> {
    fn within(
        &mut self,
        pieces: impl IntoIterator<Item = &'a Piece>,
        place: Place,
        room: u32,
    ) -> Vec<&'a Piece> {
        let kept = blocks::within(pieces, room, &mut self.dropped);
        self.dropped_from.resize(self.dropped.len(), (place, room));
        kept
    }

    fn tokens(&self) -> u32 {
        blocks::size(&self.stable) + blocks::size(&self.tail)
    }
}

/// Names each block the first time that it is left out.
fn report_dropped(dropped: &[&Piece], run: &Run, space: &str) {
    let is_news = |name: &&str| run.services.is_news(&format!("{space}/{name}"));
    let names = dropped.iter().map(|piece| piece.name.as_str());
    let names: Vec<&str> = names.filter(is_news).collect();
    let more = match names.len().saturating_sub(NAMED) {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    if !names.is_empty() {
        let names = names[..names.len().min(NAMED)].join(", ");
        run.services
            .outbox
            .notice(None, format!("{space} has no room for: {names}{more}."));
    }
}
