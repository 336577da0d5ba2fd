//! `footlight play`: lines in, the story out.

mod badges;
mod controls;
#[cfg(unix)]
mod echo;
pub mod input;
mod json;
mod page;
mod panels;
mod prose;
mod translated;

use std::io;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use badges::Fresh;
use footlight_engine::domain::{Entry, StoryId};
use footlight_engine::views::Placement;
use footlight_engine::{
    Command, Event, Events, Library, PluginView, Session, Snapshot, Translations,
};
use input::Input;
use panels::Line;

use crate::arguments::Play;
use crate::report::Report;
use crate::{model, new, output};

/// A second Ctrl-C this soon after the first leaves, even while input keeps coming.
const DOUBLE_INTERRUPT: Duration = Duration::from_secs(1);

/// A way of showing a session.
trait Display {
    fn event(&mut self, event: Event) -> io::Result<()>;
    fn panels(&mut self, text: String) -> io::Result<()>;
    fn usage(&mut self, report: Report) -> io::Result<()>;
    /// An entry that a plugin points the player to.
    fn entry(&mut self, entry: &Entry) -> io::Result<()>;
    /// A reply that was shown before, now that it has been translated.
    fn translation(&mut self, entry: &Entry) -> io::Result<()>;
    /// All views, when those under the last reply have changed.
    fn cards(&mut self, views: &[PluginView]) -> io::Result<()>;
    /// Follows the snapshot that brought them.
    fn badges(&mut self, fresh: Fresh) -> io::Result<()>;
}

pub async fn run(library: &Library, options: Play, json: bool) -> anyhow::Result<ExitCode> {
    let interactive = output::is_interactive() && !json;
    let story = open_story(library, options, interactive).await?;
    if interactive {
        model::offer(library.models()).await?;
    }
    crate::watch(library).await;
    let (session, events) = library.play(story).await?;
    let mut player = Player {
        display: match json {
            true => Box::new(json::Lines::default()),
            false => Box::new(prose::Prose::new(interactive)),
        },
        input: Input::new(interactive)?,
        interrupts: input::interrupts()?,
        last_interrupt: None,
        library: library.clone(),
        session,
        events,
        story: None,
        views: Vec::new(),
        cards: Vec::new(),
        translations: Translations::default(),
        just_committed: false,
        last_turn_failed: false,
    };
    player.play().await?;
    Ok(match player.last_turn_failed && !interactive {
        true => ExitCode::FAILURE,
        false => ExitCode::SUCCESS,
    })
}

async fn open_story(
    library: &Library,
    options: Play,
    interactive: bool,
) -> anyhow::Result<StoryId> {
    if let Some(world) = &options.world {
        let mut story = new::prepare(library, world, &options.start, options.compose).await?;
        if interactive && options.start.character.is_empty() && options.start.persona.is_none() {
            new::ask_for_character(library, &mut story).await?;
        }
        let (id, notices) = library.create(&story).await?;
        notices
            .iter()
            .for_each(|notice| output::note(&notice.message));
        output::note(&format!(
            "Saved as {id}. `footlight play {:.8}` goes on with it.",
            id.to_string()
        ));
        return Ok(id);
    }
    let id = library
        .find_story(&options.story.unwrap_or_default())
        .await?;
    let changes = options.compose.changes();
    if !changes.is_empty() {
        let notices = library.recompose(id, changes).await?;
        notices.iter().for_each(|notice| output::note(notice));
    }
    Ok(id)
}

struct Player {
    library: Library,
    session: Session,
    events: Events,
    story: Option<Arc<Snapshot>>,
    display: Box<dyn Display>,
    input: Input,
    interrupts: input::Interrupts,
    last_interrupt: Option<Instant>,
    views: Vec<PluginView>,
    /// The views under the reply, as they were last printed.
    cards: Vec<PluginView>,
    translations: Translations,
    /// Whether the next snapshot ends with a reply that has just been written.
    just_committed: bool,
    last_turn_failed: bool,
}

impl Player {
    async fn play(&mut self) -> anyhow::Result<()> {
        let mut going = self.until_ready().await?;
        while going {
            self.display.event(Event::Ready)?;
            let Some(line) = self.next_line().await? else {
                self.session.send(Command::Wait);
                self.until_ready().await?;
                break;
            };
            if panels::refers_to_views(&line) {
                self.session.send(Command::ShowViews);
                self.until_ready().await?;
            }
            going = match panels::parse(&line, &self.shown_views()) {
                Ok(Line::Command(Command::Quit)) => false,
                Ok(Line::Command(command)) => self.carry_out(command).await?,
                Ok(Line::Panels(name)) => self.show_panels(&name).await?,
                Ok(Line::Original(what)) => self.show_original(&what).await?,
                Ok(Line::Usage) => self.show_usage().await.map(|()| true)?,
                Ok(Line::Proof(typed)) => self.show_proof(&typed).await.map(|()| true)?,
                Ok(Line::Choice(action)) => {
                    self.show(Event::FillComposer(action)).await?;
                    true
                }
                Err(message) => {
                    self.display.event(Event::Refused(message))?;
                    true
                }
            };
        }
        self.session.send(Command::Quit);
        while let Some(event) = self.events.recv().await {
            self.show(event).await?;
        }
        Ok(())
    }

    /// Returns whether to go on.
    async fn carry_out(&mut self, command: Command) -> io::Result<bool> {
        self.session.send(command);
        self.until_ready().await
    }

    /// Returns whether to go on.
    async fn show_panels(&mut self, name: &str) -> io::Result<bool> {
        let going =
            self.carry_out(Command::ShowViews).await? && self.translate_panels(name).await?;
        match panels::describe_named(&self.shown_views(), name) {
            Ok(text) => self.display.panels(text)?,
            Err(message) => self.display.event(Event::Refused(message))?,
        }
        Ok(going)
    }

    async fn show_proof(&mut self, typed: &str) -> io::Result<()> {
        let Some(story) = &self.story else {
            return Ok(());
        };
        match crate::proof::answer(&self.library, story.head.story, typed).await {
            Ok((answer, line)) => {
                self.input.prefill(&line);
                self.display.panels(answer)
            }
            Err(error) => self.display.event(Event::Refused(error.to_string())),
        }
    }

    async fn show_usage(&mut self) -> io::Result<()> {
        let Some(story) = &self.story else {
            return Ok(());
        };
        match model::story_report(self.library.models(), story.head.story, 1).await {
            Ok(report) => self.display.usage(report),
            Err(error) => self.display.event(Event::Refused(error.to_string())),
        }
    }

    /// Shows events until the command has been handled. Returns whether to go on.
    async fn until_ready(&mut self) -> io::Result<bool> {
        #[cfg(unix)]
        let _muted = self.input.is_edited().then(echo::Muted::new).transpose()?;
        loop {
            tokio::select! {
                event = self.events.recv() => match event {
                    Some(Event::Ready) => return Ok(true),
                    Some(event) => self.show(event).await?,
                    None => return Err(io::Error::other("The session ended unexpectedly.")),
                },
                _ = self.interrupts.recv() => {
                    let earlier = self.last_interrupt.replace(Instant::now());
                    if earlier.is_some_and(|at| at.elapsed() < DOUBLE_INTERRUPT) {
                        return Ok(false);
                    }
                    self.session.send(Command::Stop);
                }
            }
        }
    }

    /// `None` at the end of input.
    async fn next_line(&mut self) -> anyhow::Result<Option<String>> {
        self.input.request();
        let mut held = Vec::new();
        let line = loop {
            tokio::select! {
                line = self.input.line() => break line,
                _ = self.interrupts.recv() => break Ok(Some("/quit".to_owned())),
                Some(event) = self.events.recv() => match event {
                    event if !self.input.is_edited() => self.show(event).await?,
                    // Only the editor can write without garbling the line that is being typed.
                    Event::Notice(notice) => self.input.print_above(&page::wrapped(&notice.message))?,
                    Event::Progress(step) => self.input.print_above(&page::wrapped(&step))?,
                    Event::Views(views) => {
                        self.take_views(views);
                        self.print_cards_above()?;
                    }
                    Event::Translated(translations) => {
                        for entry in self.take_translations(translations) {
                            self.input.print_above(&translated::heading(&entry))?;
                            self.input.print_prose_above(&entry.text())?;
                        }
                        self.print_cards_above()?;
                    }
                    Event::Story(story) => {
                        for fresh in self.take_story(&story) {
                            self.input.print_above(&page::wrapped(&(fresh.lead_in(&story) + &fresh.text())))?;
                        }
                        held.push(Event::Story(story));
                    }
                    event => held.push(event),
                },
            }
        };
        for event in held {
            match event {
                Event::Story(_) => self.display.event(event)?,
                event => self.show(event).await?,
            }
        }
        line
    }

    fn take_views(&mut self, mut views: Vec<PluginView>) {
        // Slash commands do what the buttons beside the composer do.
        views.retain(|view| view.view.placement != Placement::Composer);
        self.views = views;
    }

    fn shown_views(&self) -> Vec<PluginView> {
        self.translations.views(&self.views)
    }

    /// All views, if those under the reply are new.
    fn with_new_cards(&mut self) -> Option<Vec<PluginView>> {
        let views = self.shown_views();
        let before = std::mem::replace(&mut self.cards, panels::cards(&views));
        (!self.cards.is_empty() && self.cards != before).then_some(views)
    }

    fn print_cards_above(&mut self) -> anyhow::Result<()> {
        self.with_new_cards().map_or(Ok(()), |views| {
            self.input
                .print_above(&page::wrapped(&panels::describe_cards(&views)))
        })
    }

    fn show_cards(&mut self) -> io::Result<()> {
        self.with_new_cards()
            .map_or(Ok(()), |views| self.display.cards(&views))
    }

    /// Returns the badges that are new since the last snapshot.
    fn take_story(&mut self, story: &Arc<Snapshot>) -> Vec<Fresh> {
        self.translations = story.translations.clone();
        let before = self.story.replace(story.clone());
        before.map_or_else(Vec::new, |before| {
            badges::fresh(&before.entries, &story.entries)
        })
    }

    async fn show_entry(&mut self, position: u32, translated: bool) -> io::Result<()> {
        let Some(head) = self.story.as_ref().map(|story| story.head) else {
            return Ok(());
        };
        let positions = position..position.saturating_add(1);
        let refusal = match self.library.entries(head, positions).await.as_deref() {
            Ok([entry, ..]) if !entry.is_deleted() => {
                let shown = self.translations.entry(entry).filter(|_| translated);
                return self.display.entry(shown.as_ref().unwrap_or(entry));
            }
            Ok(_) => format!("The story has no entry {position}."),
            Err(error) => error.to_string(),
        };
        self.display.event(Event::Refused(refusal))
    }

    async fn show(&mut self, mut event: Event) -> io::Result<()> {
        match &mut event {
            Event::Story(story) => {
                let fresh = self.take_story(story);
                let is_new = std::mem::take(&mut self.just_committed);
                let known = translated::known_already(story).filter(|_| is_new);
                self.display.event(event)?;
                for fresh in fresh {
                    self.display.badges(fresh)?;
                }
                return known.map_or(Ok(()), |entry| self.display.translation(&entry));
            }
            Event::ShowEntry(position) => return self.show_entry(*position, true).await,
            Event::Views(views) => {
                self.take_views(std::mem::take(views));
                self.show_cards()?;
            }
            Event::Translated(translations) => {
                for entry in self.take_translations(std::mem::take(translations)) {
                    self.display.translation(&entry)?;
                }
                self.show_cards()?;
            }
            Event::Help(commands) => commands.extend(panels::help()),
            Event::FillComposer(text) => self.input.prefill(text),
            Event::Committed { .. } => {
                self.just_committed = true;
                self.last_turn_failed = false;
                self.input.prefill("");
            }
            Event::Failed(failed) => {
                self.last_turn_failed = !failed.stopped;
                self.input
                    .prefill(failed.action.as_deref().unwrap_or_default());
            }
            _ => {}
        }
        self.display.event(event)
    }
}
