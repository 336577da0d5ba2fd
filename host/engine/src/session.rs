//! One story being played: a task that takes commands in order and answers with events.

mod actions;
mod authoring;
mod contents;
mod corrections;
mod inbox;
mod inspecting;
mod jobs;
mod marks;
mod pictures;
mod plan;
mod reloading;
mod seating;
mod siblings;
mod translating;
mod turn;
mod views;
mod world;

use std::sync::Arc;
use std::time::Duration;

use footlight_story::StoryId;
use inbox::Inbox;
use jobs::Jobs;
pub use jobs::{FailedJob, NextTry};
use plan::Request;
use tokio::sync::{mpsc, watch};
use tokio_util::task::AbortOnDropHandle;
use translating::{Screen, Translating};
use turn::Unfinished;
use world::Lookout;

use crate::command::slash_commands;
use crate::event::Outbox;
use crate::run::{Run, Services};
use crate::story::{Authored, Story};
use crate::{
    Changes, Command, Error, Event, Library, OnScreen, Result, Snapshot, editing, prompt_sets,
};

/// How many entries a snapshot holds.
const SNAPSHOT_ENTRIES: u32 = 24;
/// How many entries a typed search quotes.
const FOUND: u32 = 20;
/// Two frames.
const TIME_TO_DRAW: Duration = Duration::from_millis(33);

/// It closes when the session has ended.
pub type Events = mpsc::UnboundedReceiver<Event>;

/// The session ends when the last clone is dropped.
#[derive(Clone)]
pub struct Session {
    commands: mpsc::UnboundedSender<Command>,
    screen: watch::Sender<Screen>,
}

impl Session {
    pub(crate) async fn start(library: Library, id: StoryId) -> Result<(Self, Events)> {
        let (commands, inbox) = mpsc::unbounded_channel();
        let (outbox, mut events) = mpsc::unbounded_channel();
        let changes = library.changes();
        let story = Story::load(&library, id).await?;
        let mut driver = Driver {
            lookout: Lookout::new(&library, &story.authored).await,
            published: story.authored.clone(),
            story,
            changes,
            services: Services::new(library, Outbox(outbox)),
            inbox: Inbox::new(inbox),
            jobs: Jobs::default(),
            rendering: None,
            unfinished: None,
            recording: None,
            translating: Translating::new(),
        };
        driver.send_snapshot().await?;
        // A plugin that rewrites or translates may have spoken, and the story comes first.
        let mut said = Vec::from_iter(std::iter::from_fn(|| events.try_recv().ok()));
        said.rotate_right(1);
        said.into_iter()
            .for_each(|event| driver.services.outbox.send(event));
        let screen = driver.translating.screen.clone();
        tokio::spawn(driver.drive());
        Ok((Self { commands, screen }, events))
    }

    /// Never waits.
    pub fn send(&self, command: Command) {
        // The client learns that the session is over from its events closing.
        let _ = self.commands.send(command);
    }

    /// Says what is on screen, and so worth translating. No event answers it.
    pub fn look(&self, shown: OnScreen) {
        self.screen
            .send_if_modified(|screen| std::mem::replace(&mut screen.shown, shown) != screen.shown);
    }
}

struct Driver {
    services: Services,
    story: Story,
    /// As the player was last shown it.
    published: Arc<Authored>,
    inbox: Inbox,
    changes: Changes,
    lookout: Lookout,
    jobs: Jobs,
    /// Views being rendered, which a newer state makes pointless.
    rendering: Option<AbortOnDropHandle<()>>,
    unfinished: Option<Unfinished>,
    /// Of the turn that is being played.
    recording: Option<crate::trace::Recording>,
    translating: Translating,
}

impl Driver {
    async fn drive(mut self) {
        self.warm_up().await;
        let told = self.tell_of_sync().await;
        self.report(told);
        self.hand_over().await;
        loop {
            let translating = self.translate_screen(false).await;
            self.report(translating);
            let started = self.jobs.start(&self.services, &self.story).await;
            self.report(started);
            tokio::select! {
                biased;
                command = self.inbox.next() => match command {
                    Command::Quit => break,
                    Command::Stop => {}
                    command => {
                        if let Err(error) = self.handle(command).await {
                            self.services.outbox.send(Event::Refused(error.to_string()));
                        }
                        self.hand_over().await;
                    }
                },
                () = self.jobs.one_finished(&self.services) => {
                    let caught_up = self.catch_up().await;
                    self.report(caught_up);
                }
                () = self.changes.next() => {
                    let caught_up = self.catch_up().await;
                    self.report(caught_up);
                }
                Ok(()) = self.translating.changes.changed() => {}
                Some(sighting) = self.lookout.next() => {
                    let seen = self.see_world(sighting).await;
                    self.report(seen);
                }
            }
        }
        self.jobs.cancel_all().await;
    }

    /// Ends a command. On few cores, background work would slow the drawing of its outcome.
    async fn hand_over(&mut self) {
        self.services.outbox.send(Event::Ready);
        self.inbox.idle_for(TIME_TO_DRAW).await;
    }

    /// Does what the first turn would otherwise wait for.
    async fn warm_up(&mut self) {
        let library = self.library().clone();
        // Any trouble with the server is reported when a turn needs it.
        tokio::spawn(async move { library.models().story_model().await });
        tokio::task::spawn_blocking(footlight_models::load_tokenizer);
        for notice in &self.story.authored.composition.notices {
            self.services.outbox.notice(None, notice);
        }
        self.services.plugins(&self.story.authored).await;
        self.render_views_soon();
    }

    async fn handle(&mut self, command: Command) -> Result<()> {
        self.catch_up().await?;
        let (store, head) = (self.library().store().clone(), self.story.head());
        match command {
            Command::Send(text) | Command::Input(_, text) if text.trim().is_empty() => {}
            Command::Send(text) => return self.play(Request::Act(None, text)).await,
            Command::Input(kind, text) => return self.play(Request::Act(Some(kind), text)).await,
            Command::Advance => return self.play(Request::Advance).await,
            Command::Continue => return self.play(Request::Continue).await,
            Command::Retry => return self.play(Request::Retry(None)).await,
            Command::RetryWith(text) => {
                let instruction = Some(text.trim().to_owned()).filter(|text| !text.is_empty());
                return self.play(Request::Retry(instruction)).await;
            }
            Command::KeepDraft => return self.keep_draft().await,
            Command::Undo => done(store.undo(head).await?, "There is nothing to undo.")?,
            Command::Redo => done(store.redo(head).await?, "There is nothing to redo.")?,
            Command::ShowAttempt(number) => done(
                store.show_attempt(head, number).await?,
                "The last reply has no such attempt.",
            )?,
            Command::DiscardAttempt => self.discard_attempt().await?,
            Command::Picture(command) => self.pictures(command).await?,
            Command::Marks(command) => self.marks(command).await?,
            Command::Edit { position, text } => self.edit(position, &text, false).await?,
            Command::Reword { position, text } => self.edit(position, &text, true).await?,
            Command::Hide { position, hidden } => self.hide(position, hidden).await?,
            Command::Delete(position) => self.delete(position).await?,
            Command::Contents(number) => self.contents(number).await?,
            Command::Act { plugin, request } => _ = self.act(&plugin, &request).await?,
            Command::Slash { name, text } => self.slash(name, text).await?,
            Command::EditCharacter(edit) => self.edit_character(edit).await?,
            Command::SetNote(note) => self.set_note(&note).await?,
            Command::SetTitle(title) => {
                let title = self.library().rename_story(head.story, &title).await?;
                let said = format!("The story is now called “{title}”.");
                self.services.outbox.notice(None, said);
            }
            Command::SetSeat(seat) => self.set_seat(seat).await?,
            Command::SetRounds(rounds) => self.set_rounds(rounds).await?,
            Command::PlayAs(name) => self.play_as(&name).await?,
            Command::Compose(change) => self.compose(change).await?,
            Command::UsePrompts(set) => {
                let said = prompt_sets::choose(self.library(), &self.story, &set).await?;
                self.services.outbox.notice(None, said);
            }
            Command::SavePack(name) => {
                let said = editing::save_pack(self.library(), &self.story, &name).await?;
                self.services.outbox.notice(None, said);
            }
            Command::Vault(text) => {
                let (vault, story) = (self.library().vault(), self.story.head().story);
                for said in vault.command(story, &text).await? {
                    self.services.outbox.notice(None, said);
                }
            }
            Command::UpdateWorld => self.update_world().await?,
            Command::ShowViews => self.render_views().await,
            Command::Find(text) => {
                let options = crate::SearchOptions {
                    limit: FOUND,
                    ..Default::default()
                };
                let found = self.library().search_at(head, &text, options).await?;
                self.services.outbox.send(Event::Found(found));
            }
            Command::Translate { afresh } => self.retranslate(afresh).await?,
            Command::Inspect(position) => self.inspect(position).await?,
            Command::ListJobs => self.list_jobs(),
            Command::RetryJobs(id) => self.retry_jobs(id.as_deref())?,
            Command::Wait => self.wait().await?,
            Command::Help => self.help(),
            Command::Stop | Command::Quit => {}
        }
        self.catch_up().await
    }

    async fn wait(&mut self) -> Result<()> {
        loop {
            self.translate_screen(false).await?;
            self.jobs.start(&self.services, &self.story).await?;
            let is_idle = self.jobs.is_idle();
            let is_stopped = !is_idle && {
                let finished = self.jobs.one_finished(&self.services);
                self.inbox.unless_stopped(finished).await.is_none()
            };
            self.catch_up().await?;
            if is_idle || is_stopped {
                // What the work produced is then on show before the command ends.
                self.finish_views().await;
                self.translate_screen(false).await?;
                if is_stopped || self.jobs.is_idle() {
                    return Ok(());
                }
            }
        }
    }

    fn help(&self) {
        let commands = slash_commands(&self.story.authored.composition);
        self.services.outbox.send(Event::Help(commands));
    }

    /// Takes in what this session, its jobs or another process has changed.
    async fn catch_up(&mut self) -> Result<()> {
        match self.story.refresh(&self.services.library).await? {
            true => self.publish().await,
            // A request that has ended is no longer shown as under way.
            false if self.services.take_stale_views() => {
                self.render_views_soon();
                Ok(())
            }
            false => Ok(()),
        }
    }

    async fn publish(&mut self) -> Result<()> {
        let before = std::mem::replace(&mut self.published, self.story.authored.clone());
        self.take_in_reload(&before).await;
        self.jobs
            .cancel_abandoned(self.services.library.store())
            .await?;
        self.send_snapshot().await?;
        self.render_views_soon();
        Ok(())
    }

    async fn send_snapshot(&mut self) -> Result<()> {
        let translations = self.stored_translations().await?;
        let (
            Story {
                status, authored, ..
            },
            store,
        ) = (&self.story, self.library().store());
        let head = status.head;
        let recent = head.length.saturating_sub(SNAPSHOT_ENTRIES)..head.length;
        let (entries, navigation, marks) = tokio::try_join!(
            store.entries(head, recent),
            store.navigation(head),
            store.marks(head)
        )?;
        let entries = self.services.on_screen(&self.story, entries).await?;
        self.services.outbox.send(Event::Story(Arc::new(Snapshot {
            title: status.title.clone(),
            cover: status.cover.clone(),
            setting: authored.public_setting.clone(),
            pack_name: authored.setup.pack.name.clone(),
            prompts: authored.setup.prompts.clone(),
            seat: authored.seating.seat,
            party: authored.party().cloned().collect(),
            player: authored.player(),
            portraits: (self.story.state.characters().into_iter())
                .filter_map(|character| Some((character.name, character.portrait?)))
                .collect(),
            rounds: authored.seating.rounds,
            note: authored.note.clone(),
            composition: authored.composition.clone(),
            head,
            entries,
            translations,
            navigation,
            marks,
        })));
        Ok(())
    }

    fn report(&self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.services.outbox.notice(None, error);
        }
    }

    fn library(&self) -> &Library {
        &self.services.library
    }

    async fn run_at_head(&self) -> Arc<Run> {
        Run::at_head(&self.services, &self.story).await
    }
}

fn done(was_done: bool, otherwise: &str) -> Result<()> {
    was_done
        .then_some(())
        .ok_or_else(|| Error::request(otherwise))
}
