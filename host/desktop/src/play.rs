//! The Play screen: one open story, and the commands that its controls send.

mod blocks;
mod cards;
mod chapters;
mod composer;
mod corrections;
mod events;
mod forms;
mod gallery;
mod gathered;
mod icons;
mod interrupted;
mod labelling;
mod loaded;
mod notices;
mod paging;
mod parts;
mod pending;
mod reach;
mod search;
mod source;
mod spending;
mod stage;
mod transcript;
mod translation;
mod unsent;
mod views;
mod you;

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use footlight_engine::domain::StoryId;
use footlight_engine::{
    Command, CompositionChange, MarkCommand, Session, Snapshot, Surface, Translations,
};
use footlight_screens::{self as screens, MainWindow, NoticeKind, Phase, Play, Screen, Setback};
use slint::{ComponentHandle, SharedString};

pub use self::interrupted::Interrupted;
use self::notices::notify;
pub use self::notices::{offer_branch, offer_conflicts, withdraw_conflicts};
use self::paging::Destination;
use self::pending::Pending;
use self::search::Finder;
use self::stage::Stage;
use self::transcript::Transcript;
use self::views::Views;
use crate::app::{App, callback};
use crate::requests::Requests;
use crate::rows::list;
use crate::{plugins, seats};

pub struct Playing {
    story: StoryId,
    /// Tells this opening of a story from any earlier one, whose answers may still arrive.
    visit: Visit,
    /// `None` until the story has opened.
    session: Option<Session>,
    snapshot: Option<Arc<Snapshot>>,
    /// Commands that the engine has not finished, oldest first.
    pending: VecDeque<Pending>,
    /// The action that last went back to the composer.
    returned: String,
    /// The choice that was last put in the composer.
    picked: String,
    /// The text of the entry that is being edited, as it was when the edit began.
    unedited: String,
    transcript: Transcript,
    translations: Translations,
    /// The world's setting as the You tab has it.
    setting: Arc<str>,
    /// Where the reader last asked to go, until entries there have been read.
    destination: Option<Destination>,
    /// Whether the next page is being read.
    is_paging: bool,
    /// The composer's text as the library has it, once that has been read.
    kept_unsent: Option<String>,
    /// What was in the composer when Enter was pressed before the story had opened.
    sent_early: Option<SharedString>,
    finder: Finder,
    stage: Stage,
    /// Whether any views have arrived yet.
    rendered: bool,
    views: Views,
    /// How often the spending has been asked for, so that only the last answer is shown.
    countings: Requests,
    /// The same for the list of pictures.
    listings: std::cell::Cell<Requests>,
}

type Visit = u32;

thread_local! {
    static VISITS: std::cell::Cell<Visit> = const { std::cell::Cell::new(0) };
}

/// A callback of the Play screen, which does nothing while no story is open.
macro_rules! control {
    ($shared:expr, $app:ident, $window:ident, |$playing:ident $(, $argument:ident)*| $body:expr) => {
        callback!($shared, |$app, $window $(, $argument)*| {
            if let Some($playing) = &mut *$app.playing.borrow_mut() {
                $body;
            }
        })
    };
    ($shared:expr, |$playing:ident, $play:ident $(, $argument:ident)*| $body:expr) => {
        control!($shared, app, window, |$playing $(, $argument)*| {
            let $play = &window.global::<Play>();
            $body
        })
    };
}
use control;

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    icons::register_font(window.window());
    let screen = window.global::<Play>();
    screen.on_send(control!(app, app, window, |it| it.send_typed(app, window)));
    screen.on_continue_reply(control!(app, |it, play| it.send(play, Command::Continue)));
    screen.on_advance(control!(app, |it, play| it.send(play, Command::Advance)));
    screen.on_pick(control!(app, |it, play, choice| {
        composer::pick(play, &mut it.picked, &choice);
        focus_composer(play)
    }));
    screen.on_play_as(control!(app, |it, play, name| {
        it.send(play, Command::PlayAs(name.into()));
        focus_composer(play)
    }));
    screen.on_take_seat(control!(app, |it, play, seat| it
        .send(play, Command::SetSeat(seats::chosen(seat)))));
    screen.on_limit_rounds(control!(app, |it, play, rounds| it
        .send(play, Command::SetRounds(rounds as u8))));
    screen.on_retry(control!(app, |it, play| it.send(play, Command::Retry)));
    screen.on_retry_with(control!(app, |it, play| it
        .send(play, Command::RetryWith(play.get_instruction().into()))));
    screen.on_undo(control!(app, |it, play| it.send(play, Command::Undo)));
    screen.on_redo(control!(app, |it, play| it.send(play, Command::Redo)));
    screen.on_stop(control!(app, |it, _play| it.stop()));
    screen.on_show_variant(control!(app, |it, play, number| it
        .send(play, Command::ShowAttempt(number as u32))));
    screen.on_keep_partial(control!(app, |it, play| it.send(play, Command::KeepDraft)));
    screen.on_dismiss_setback(control!(app, app, window, |it| {
        it.clear_setback(&window.global());
        it.show(window);
        focus_composer(&window.global())
    }));
    let stage = window.global::<screens::Stage>();
    stage.on_step(control!(app, app, window, |it, step| {
        it.stage.step(&window.global(), step);
        it.show(window)
    }));
    screen.on_dismiss_notice(control!(app, |_it, play, index| {
        notices::retain(play, |place, _| place != index as usize);
        focus_composer(play)
    }));
    screen.on_save_you(control!(app, |it, play| it.save_you(play)));
    screen.on_switch_plugin(control!(app, |it, play, id, on| it
        .compose(play, plugins::switch(&id, on))));
    screen.on_set_setting(control!(app, |it, play, id, key, value| {
        it.compose(play, plugins::set(&id, &key, Some(&value)))
    }));
    screen.on_reset_setting(control!(app, |it, play, id, key| it
        .compose(play, plugins::set(&id, &key, None))));
    screen.on_save_pack(control!(app, |it, play, name| it
        .send(play, Command::SavePack(name.into()))));
    screen.on_update_world(control!(app, |it, play| it.send(play, Command::UpdateWorld)));
    screen.on_go_to_mark(control!(app, |it, play, name| {
        it.send(play, Command::Marks(MarkCommand::GoTo(name.into())));
        focus_composer(play)
    }));
    screen.on_count_spending(control!(app, app, window, |it| it
        .count_spending(app, &window.global())));
    chapters::connect(app, window);
    corrections::connect(app, window);
    gallery::connect(app, window);
    paging::connect(app, window);
    search::connect(app, window);
    translation::connect(app, window);
    unsent::connect(app, window);
    views::connect(app, window);
}

/// Shows a story. Any other that was open is closed.
pub fn open(
    app: &Rc<App>,
    window: &MainWindow,
    story: StoryId,
    notices: Vec<footlight_engine::Notice>,
) {
    let play = window.global::<Play>();
    let earlier = app.playing.take();
    let playing = match earlier {
        Some(playing) if playing.story == story && playing.session.is_some() => playing,
        earlier => {
            let visit = VISITS.replace(VISITS.get() + 1);
            if let Some(left) = earlier {
                left.leave(app, &play);
            }
            reset(&play, &window.global());
            crate::layout::arrange_panel(window);
            search::reset(&window.global());
            gallery::reset(&window.global());
            unsent::restore(app, story, visit);
            crate::inspector::follow(app, window, Some(story));
            events::start(app, story, visit);
            Playing {
                story,
                visit,
                session: None,
                snapshot: None,
                pending: VecDeque::new(),
                returned: String::new(),
                transcript: Transcript::new(&play),
                translations: Translations::default(),
                setting: Arc::default(),
                destination: None,
                is_paging: false,
                kept_unsent: None,
                sent_early: None,
                finder: Finder::default(),
                picked: String::new(),
                unedited: String::new(),
                stage: Stage::default(),
                rendered: false,
                views: Views::default(),
                countings: Requests::default(),
                listings: Default::default(),
            }
        }
    };
    app.playing.replace(Some(playing));
    for notice in notices {
        notify(&play, &notice.message, NoticeKind::News);
    }
    app.show(window, Screen::Play);
}

/// Leaves the open story, and has none open.
pub fn close(app: &Rc<App>, window: &MainWindow) {
    crate::inspector::follow(app, window, None);
    let play = window.global::<Play>();
    if let Some(left) = app.playing.take() {
        left.leave(app, &play);
    }
    reset(&play, &window.global());
    play.set_open(false);
}

/// Draws the open story again, in the language that the interface now has.
pub fn reword(app: &Rc<App>, window: &MainWindow) {
    if let Some(it) = &mut *app.playing.borrow_mut()
        && let Some(story) = it.snapshot.clone()
    {
        it.show_story(app, &window.global(), story);
        it.views.reword(app, &window.global());
        it.transcript.outdate();
        it.show(window);
    }
}

fn reset(play: &Play, stage: &screens::Stage) {
    stage.set_offered(false);
    stage.set_wanted(true);
    translation::reset(play);
    play.set_picking(false);
    play.set_open(true);
    play.set_phase(Phase::Opening);
    play.set_title("".into());
    play.set_pack("".into());
    play.set_composer("".into());
    play.set_length(0);
    play.set_words(0);
    play.set_editing(-1);
    play.set_you_changed(false);
    play.set_can_undo(false);
    play.set_can_redo(false);
    play.set_setback(Setback::None);
    play.set_notices(list([]));
    play.set_usage(Default::default());
    play.set_spent_on_turn(Default::default());
    play.set_spent_in_all(Default::default());
    play.set_spent_by_plugin(list([]));
    play.set_setting(list([]));
    play.set_setting_open(false);
    play.set_delay("".into());
    play.set_background_work("".into());
    play.set_panels(list([]));
    play.set_cards(list([]));
    play.set_picks(list([]));
    play.set_offers(list([]));
    play.set_tools(list([]));
    play.set_tool_form_open(false);
    play.set_acting("".into());
    play.set_answer("".into());
    play.set_instructing(false);
    play.set_instruction("".into());
    play.set_choices(list([]));
    play.set_replying(false);
    play.set_input(0);
    play.set_party(list([]));
    play.set_plugins(list([]));
}

impl Playing {
    pub fn story(&self) -> StoryId {
        self.story
    }

    /// Tells the story as it now stands from any earlier state of it.
    pub fn latest(&self) -> std::sync::Weak<Snapshot> {
        let snapshot = self.snapshot.as_ref();
        snapshot.map(Arc::downgrade).unwrap_or_default()
    }

    /// Has the session notice a change that was made to the story from outside it.
    pub fn catch_up(&mut self, play: &Play) {
        self.send(play, Command::ShowViews);
    }

    pub fn send(&mut self, play: &Play, command: Command) {
        self.submit(play, Pending::new(command));
    }

    fn show(&mut self, window: &MainWindow) {
        self.transcript.is_covered = window.global::<screens::Stage>().get_showing();
        self.transcript.show(&window.global());
        self.stage.show(&window.global(), &self.transcript);
    }

    fn submit(&mut self, play: &Play, mut pending: Pending) {
        let Some(session) = &self.session else {
            return;
        };
        pending.is_translated = self.translations.covers(Surface::Input);
        session.send(pending.command.clone());
        // News is about the last reply, so it goes when another is asked for.
        notices::retain(play, |_, notice| {
            notice.kind == NoticeKind::News && !pending.writes_reply()
        });
        if pending.writes_reply() {
            play.set_answer("".into());
            play.set_instructing(false);
        }
        if pending.writes_reply()
            || pending.under_reply
            || matches!(
                pending.command,
                Command::Undo
                    | Command::Redo
                    | Command::ShowAttempt(_)
                    | Command::DiscardAttempt
                    | Command::Marks(
                        MarkCommand::GoTo(_)
                            | MarkCommand::AddAt(footlight_engine::domain::MarkKind::Branch, ..)
                    )
            )
        {
            self.return_to_end(play);
        }
        if pending.is_slow() {
            play.set_phase(Phase::Waiting);
            play.set_acting(pending.label.clone());
            // The control that was pressed may go, and Esc needs something to have the focus.
            focus_composer(play);
        }
        self.pending.push_back(pending);
    }

    fn send_typed(&mut self, app: &Rc<App>, window: &MainWindow) {
        let play = &window.global::<Play>();
        let line = play.get_composer();
        if line.trim().is_empty() {
            return;
        }
        if play.get_phase() == Phase::Opening {
            self.sent_early = Some(line);
            return;
        }
        match Command::parse(&line) {
            Ok(Command::Contents(None)) => {
                play.set_composer("".into());
                self.show_contents(app, window);
            }
            Ok(command) => {
                play.set_composer("".into());
                self.picked.clear();
                let pending = Pending {
                    typed: Some(line.trim().to_owned()),
                    ..Pending::new(composer::with_kind(play, command))
                };
                self.submit(play, pending);
            }
            Err(error) => notify(play, &error.to_string(), NoticeKind::Refusal),
        }
    }

    fn stop(&mut self) {
        if let Some(session) = &self.session
            && let Some(slow) = self.pending.iter_mut().find(|it| it.is_slow())
        {
            // A stopped action ends without a word, and its form must stay open.
            slow.failed |= slow.form.is_some();
            session.send(Command::Stop);
        }
    }

    fn compose(&mut self, play: &Play, change: Option<CompositionChange>) {
        if let Some(change) = change {
            self.send(play, Command::Compose(change));
        }
    }

    fn clear_setback(&mut self, play: &Play) {
        play.set_setback(Setback::None);
        play.set_has_partial(false);
        self.transcript.drop_draft();
    }

    fn save_you(&mut self, play: &Play) {
        let changes = self
            .snapshot
            .as_deref()
            .map(|story| you::unsaved(play, story))
            .unwrap_or_default();
        play.set_you_changed(!changes.is_empty());
        for command in changes {
            self.send(play, command);
        }
    }
}

fn close_editor(play: &Play) {
    play.set_editing(-1);
    focus_composer(play);
}

fn focus_composer(play: &Play) {
    play.set_focus_requests(play.get_focus_requests().wrapping_add(1));
}
