//! Showing what the engine says about the open story.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use footlight_engine::domain::StoryId;
use footlight_engine::sync::CONFLICT_NOTICE;
use footlight_engine::{Command, DraftChange, Error, Event, Events, Failed, MarkCommand, Snapshot};
use footlight_screens::{Link, MainWindow, NoticeKind, Phase, Play, Screen, Setback, Shell};
use slint::ComponentHandle;

use super::notices::{notify_of, offer_branch, offer_conflicts, withdraw};
use super::paging::{Destination, shown_alike};
use super::spending::show_meter;
use super::{Pending, Playing, Visit, close_editor, composer, focus_composer, notify, you};
use crate::app::{self, App};
use crate::language;
use crate::{labels, plugins, settings};

const FRAME: Duration = Duration::from_millis(16);

pub fn start(app: &Rc<App>, story: StoryId, visit: Visit) {
    app.ask(
        |library| async move { library.play(story).await },
        move |app, window, started| {
            during(app, window, visit, |playing, play| match started {
                Ok((session, events)) => {
                    playing.session = Some(session);
                    app::spawn(listen(app.clone(), visit, events));
                }
                Err(error) => {
                    play.set_setback_text(error.to_string().into());
                    play.set_phase(Phase::Unopened);
                }
            });
        },
    );
}

/// Makes a change, and returns true, unless another story has been opened since.
pub fn during(
    app: &App,
    window: &MainWindow,
    visit: Visit,
    change: impl FnOnce(&mut Playing, &Play),
) -> bool {
    let mut playing = app.playing.borrow_mut();
    let current = playing.as_mut().filter(|playing| playing.visit == visit);
    current
        .map(|playing| change(playing, &window.global()))
        .is_some()
}

async fn listen(app: Rc<App>, visit: Visit, mut events: Events) {
    // Whatever has piled up is drawn once, however fast the model writes.
    let mut batch = Vec::new();
    while !batch.is_empty() || events.recv_many(&mut batch, usize::MAX).await > 0 {
        let is_streaming = ends_in_draft(&batch);
        let has_played = batch.iter().any(|it| matches!(it, Event::Committed { .. }));
        app.update(|app, window| {
            during(app, window, visit, |playing, play| {
                for event in batch.drain(..) {
                    playing.handle(app, window, event);
                }
                playing.show(window);
                if has_played {
                    playing.keep_unsent(app, play);
                }
            });
        });
        batch.clear();
        if is_streaming {
            // It fails only as the app ends.
            let Ok(gathered) = app.runtime.spawn(gather_frame(events)).await else {
                return;
            };
            (events, batch) = gathered;
        }
    }
    // The player typed /quit.
    app.update(|app, window| {
        let close = |playing: &mut Playing, play: &Play| {
            playing.session = None;
            play.set_open(false);
        };
        if during(app, window, visit, close) {
            app.show(window, Screen::Library);
        }
    });
}

/// A frame's worth of a reply, or less if something else comes, such as its end. Saving it sends
/// several events, and a frame drawn between them would hold up the one that shows it saved.
async fn gather_frame(mut events: Events) -> (Events, Vec<Event>) {
    let mut batch = Vec::new();
    let gathering = async {
        while events.recv_many(&mut batch, usize::MAX).await > 0
            && (ends_in_draft(&batch) || is_being_saved(&batch))
        {}
    };
    tokio::time::timeout(FRAME, gathering).await.ok();
    (events, batch)
}

fn ends_in_draft(batch: &[Event]) -> bool {
    matches!(batch.last(), Some(Event::Draft(_)))
}

fn is_being_saved(batch: &[Event]) -> bool {
    let is_step = |event: &&Event| matches!(event, Event::Committed { .. } | Event::Ready);
    matches!(batch.iter().rfind(is_step), Some(Event::Committed { .. }))
}

impl Playing {
    fn handle(&mut self, app: &Rc<App>, window: &MainWindow, event: Event) {
        let play = &window.global::<Play>();
        // Calls end with a command, or with a piece of background work.
        if matches!(event, Event::Ready | Event::Working(_)) {
            self.count_spending(app, play);
            crate::inspector::refresh(app, window);
        }
        match &event {
            Event::Ready => {
                crate::timeline::finish(app, window, self.pending.front().map(|it| &it.command));
            }
            Event::Story(story) => {
                crate::timeline::follow(app, window, story, self.snapshot.as_deref())
            }
            _ => {}
        }
        match event {
            Event::Ready => {
                let has_opened = play.get_phase() == Phase::Opening;
                self.finish_command(app, play);
                if self.sent_early.take() == Some(play.get_composer()) {
                    self.send_typed(app, window);
                }
                if has_opened {
                    self.recall_meter(app);
                    composer::select_kind(play);
                    self.take_up(app, window);
                }
            }
            Event::Story(story) => {
                self.follow_pictures(app, &window.global());
                if self.snapshot.as_ref().map(|it| &it.portraits) != Some(&story.portraits) {
                    crate::pictures::cast(window, story.portraits.clone());
                }
                let moved = self
                    .snapshot
                    .as_ref()
                    .is_some_and(|it| it.head != story.head);
                self.take_translations(app, play, &story.translations);
                self.show_story(app, play, story);
                if moved {
                    self.find_again(app, &window.global());
                }
            }
            Event::Views(views) => {
                let staged = self.stage.dress(app, &views);
                if !std::mem::replace(&mut self.rendered, true) && staged {
                    play.set_panel_open(false);
                    focus_composer(play);
                }
                self.views.show(app, play, views, self.snapshot.as_deref());
            }
            Event::Translated(translations) => self.take_translations(app, play, &translations),
            Event::Started(started) => {
                self.clear_setback(play);
                // A later round follows on from the first.
                if !play.get_replying() {
                    self.stage.follow(&started);
                    play.set_picking(false);
                    self.return_to_end(play);
                }
                if started.action.is_some() {
                    self.use_up_lent(play);
                }
                play.set_acting("".into());
                play.set_replying(true);
                self.transcript.start_draft(*started);
                play.set_phase(Phase::Waiting);
            }
            Event::Draft(change) => {
                play.set_delay("".into());
                play.set_phase(match change {
                    DraftChange::Reasoning(_) => Phase::Thinking,
                    DraftChange::Reset => Phase::Waiting,
                    DraftChange::Begin(_) | DraftChange::Text(_) => Phase::Writing,
                });
                self.transcript.change_draft(change);
            }
            Event::Waiting(reason) => play.set_delay(language::fixed(&reason)),
            Event::Committed { .. } => {
                if window.global::<Shell>().get_connection().link != Link::Connected {
                    settings::check_connection(app);
                }
                if let Some(pending) = self.pending.front_mut() {
                    pending.took_effect = true;
                }
                self.transcript.mark_committed();
            }
            Event::Failed(failed) => {
                let has_card = says_no_model(window, &failed.message);
                self.fail(play, failed);
                if has_card {
                    play.set_setback(Setback::NoModel);
                }
            }
            Event::Notice(notice) if says_no_model(window, &notice.message) => {}
            Event::Refused(reason) if crate::timeline::refuse(window, &reason) => {
                self.give_back(play);
            }
            Event::Timeline(_) => crate::timeline::show_soon(app, Screen::Timeline),
            Event::Refused(reason) if super::gallery::refuse(&window.global(), &reason) => {
                self.give_back(play);
            }
            Event::Refused(reason) => {
                self.give_back(play);
                // Whatever has changed the story meanwhile, it was not a form that was refused.
                if let Some(pending) = self.pending.front_mut() {
                    pending.took_effect &= pending.form.is_none();
                }
                notify(play, &reason, NoticeKind::Refusal);
            }
            Event::Notice(notice) if notice.message == CONFLICT_NOTICE => offer_conflicts(play),
            Event::Notice(notice) => {
                let kind = match notice.suggests {
                    Some(Command::UpdateWorld) => NoticeKind::WorldUpdate,
                    Some(Command::Marks(MarkCommand::GoTo(name))) => {
                        return offer_branch(play, &name);
                    }
                    _ => NoticeKind::News,
                };
                notify_of(play, notice.plugin.as_ref(), &notice.message, kind);
            }
            Event::Outdated { plugins, messages } => withdraw(play, &plugins, &messages),
            Event::Help(commands) => {
                let lines: Vec<_> = commands
                    .iter()
                    .map(|(form, effect)| format!("{form}  ·  {}", language::of_any(effect)))
                    .collect();
                notify(play, &lines.join("\n"), NoticeKind::Help);
            }
            Event::Answer(text) => {
                self.use_up_lent(play);
                play.set_answer(language::of_any(text.trim()));
            }
            Event::FillComposer(text) => {
                self.use_up_lent(play);
                composer::prepend(play, &text);
                focus_composer(play);
            }
            Event::Picture(picture) => self.take_picture(app, &picture),
            Event::ShowEntry(position) => self.jump(app, window, position),
            Event::Inspected(inspection) => crate::inspector::present(app, window, &inspection),
            Event::FailedJobs { jobs, is_asked } => {
                crate::inspector::list_failed(app, window, jobs, is_asked)
            }
            Event::Found(found) => self.open_search(app, &window.global(), &found.query),
            // `Working` says as much.
            Event::Progress(_) => {}
            Event::Meter(meter) => show_meter(play, meter),
            Event::Working(labels) => {
                play.set_background_work(language::of_any(&labels.join(" · ")))
            }
        }
    }

    fn finish_command(&mut self, app: &Rc<App>, play: &Play) {
        // The first `Ready` answers no command.
        let finished = (play.get_phase() != Phase::Opening).then(|| self.pending.pop_front());
        play.set_replying(false);
        match finished
            .flatten()
            .filter(|done| done.took_effect || !done.failed)
        {
            Some(Pending { form: Some(id), .. }) => self.views.close_form(app, play, &id),
            Some(Pending {
                command: Command::Edit { .. },
                typed: None,
                ..
            }) => close_editor(play),
            Some(Pending {
                command: Command::Delete(_),
                ..
            }) => super::corrections::deleted(play),
            Some(Pending {
                command: Command::ShowViews,
                ..
            }) => play.set_panel_open(true),
            Some(Pending {
                command: Command::KeepDraft,
                ..
            }) => {
                // The action has now been played, so it should not be sent again.
                composer::withdraw(play, &self.returned);
                focus_composer(play);
            }
            _ => {}
        }
        play.set_delay("".into());
        if !self.pending.iter().any(Pending::is_slow) {
            play.set_phase(Phase::Idle);
            play.set_acting("".into());
        }
    }

    /// What the current command made of the composer's text takes the place of that text.
    fn use_up_lent(&mut self, play: &Play) {
        if let Some(lent) = self.pending.front_mut().and_then(|it| it.lent.take()) {
            composer::withdraw(play, &lent);
        }
    }

    /// Marks the current command as failed, and returns its line to the composer. Unlike
    /// `Failed::action`, that line still has any slashes that it was typed with.
    fn give_back(&mut self, play: &Play) -> Option<String> {
        let pending = self.pending.front_mut()?;
        pending.failed = true;
        // After a finished round, the action has been played.
        let typed = pending.typed.take().filter(|_| !pending.took_effect)?;
        composer::prepend(play, &typed);
        focus_composer(play);
        Some(typed)
    }

    fn fail(&mut self, play: &Play, failed: Failed) {
        let keeping = self
            .pending
            .front()
            .is_some_and(|it| it.command == Command::KeepDraft);
        // What a plugin's button sent for the player was never typed.
        if let Some(pending) = self.pending.front_mut()
            && matches!(pending.command, Command::Act { .. })
        {
            pending.typed = failed.action;
        }
        let typed = self.give_back(play);
        if !keeping {
            self.returned = typed.unwrap_or_default();
        }
        if !failed.can_keep {
            self.transcript.drop_draft();
        }
        play.set_rounds_kept(self.pending.front().is_some_and(|it| it.took_effect));
        play.set_has_partial(failed.can_keep);
        play.set_setback_text(language::fixed(&failed.message));
        play.set_setback(if failed.stopped {
            Setback::Stopped
        } else {
            Setback::Failed
        });
    }

    pub(super) fn show_story(&mut self, app: &Rc<App>, play: &Play, story: Arc<Snapshot>) {
        play.set_title(story.title.as_str().into());
        play.set_pack(language::of_pack(&story.pack_name));
        play.set_length(story.head.length as i32);
        play.set_words(story.head.words as i32);
        play.set_words_text(labels::grouped(story.head.words.into()));
        play.set_can_undo(story.navigation.can_undo);
        play.set_can_redo(story.navigation.can_redo);
        play.set_variant(story.navigation.attempt as i32);
        play.set_variants(story.navigation.attempts as i32);
        play.set_plugins(plugins::rows(play.get_plugins(), &story.composition));
        composer::show(play, &story);
        you::show(play, &story, self.snapshot.as_deref());

        let before = self.snapshot.replace(story.clone());
        self.show_setting(play);
        let has_grown = |before: &Arc<Snapshot>| before.head == story.head || play.get_replying();
        self.follow_chapters(app, !before.as_ref().is_some_and(has_grown));
        if let Some(before) = before.as_ref().filter(|before| before.head == story.head) {
            // Badges come later than their entries, and settings decide how text is shown.
            if before.entries != story.entries || !shown_alike(before, &story) {
                let earlier = self.transcript.replace_end(&story, true);
                if !shown_alike(before, &story) {
                    earlier
                        .into_iter()
                        .for_each(|positions| self.read(app, positions));
                }
            }
            return;
        }
        if let Some(pending) = self.pending.front_mut() {
            pending.took_effect |= pending.form.is_some() && !play.get_replying();
        }
        // The reader keeps their place in a reply that they saw being written, or that is unchanged.
        let watched = play.get_replying()
            || self
                .pending
                .front()
                .is_some_and(|it| it.command == Command::KeepDraft);
        let is_new = before.is_none() && story.head.length == 1;
        if !watched && before.is_none_or(|before| last_words(&before) != last_words(&story)) {
            self.stage.rewind();
        }
        // A draft that was cut short belongs to the head that it was written at.
        if play.get_setback() != Setback::None {
            self.clear_setback(play);
        }
        // A new reply leaves earlier entries as they were. After anything else they are read again.
        let reading_back = !play.get_following() || play.get_editing() >= 0;
        let doubtful = self.transcript.replace_end(&story, watched || reading_back);
        for positions in doubtful.into_iter().filter(|_| !watched) {
            self.read(app, positions);
        }
        // A story that has only its opening is read from the top.
        if is_new {
            self.land(play, Destination::Top(0));
        }
        play.set_selecting(-1);
        if play.get_editing() >= play.get_length() {
            close_editor(play);
        }
    }
}

/// Whether a message only repeats the card that says that no model is connected.
fn says_no_model(window: &MainWindow, message: &str) -> bool {
    window.global::<Shell>().get_connection().link == Link::None
        && message.ends_with(&Error::NotConnected.to_string())
}

fn last_words(story: &Snapshot) -> Option<(u32, &str)> {
    story
        .entries
        .last()
        .map(|last| (last.position, last.source()))
}
