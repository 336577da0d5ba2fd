//! Taking a step as a player would, and noting all that comes of it.

mod controls;

use std::collections::BTreeMap;
use std::sync::Arc;

use footlight_engine::content::Composition;
use footlight_engine::domain::{Entry, PluginId, State, StoryId};
use footlight_engine::{
    Command, Event, Events, Library, OnScreen, Panels, PluginView, Session, Snapshot, Translations,
    panels,
};

use crate::Failure;
use crate::scenario::Action;
use crate::setup::{Created, at};

/// The host runs requested work for as long as a player lets it, and here nobody is watching.
const MOST_TASKS: u32 = 200;

pub(crate) struct Player {
    library: Library,
    plugin: PluginId,
    story: StoryId,
    open: Option<(Session, Events)>,
    snapshot: Option<Arc<Snapshot>>,
    /// The plugin's own.
    views: Vec<PluginView>,
    all_views: Vec<PluginView>,
    translations: Translations,
    told: Told,
    last_logged: i64,
}

/// What a session said in one step.
#[derive(Default)]
pub(crate) struct Told {
    /// With refusals and failed turns.
    pub notices: Vec<String>,
    pub answers: Vec<String>,
    pub composer: String,
    pub has_narrated: bool,
    requested_tasks: u32,
}

/// How things stand once a step and its background work are done.
pub(crate) struct Seen {
    pub told: Told,
    pub reply: String,
    pub badges: Vec<String>,
    pub pictures: Vec<String>,
    pub views: String,
    /// The last action and reply and every plugin's views, as far as they are translated.
    pub screen: String,
    pub log: Vec<String>,
    pub state: State,
    pub data: BTreeMap<String, String>,
    pub composition: Composition,
}

impl Player {
    pub fn new(library: &Library, plugin: &PluginId, created: Created) -> Self {
        Self {
            library: library.clone(),
            plugin: plugin.clone(),
            story: created.story,
            open: None,
            snapshot: None,
            views: Vec::new(),
            all_views: Vec::new(),
            translations: Translations::default(),
            last_logged: 0,
            told: Told {
                notices: created.notices,
                ..Told::default()
            },
        }
    }

    pub async fn take(&mut self, action: &Action, line: u32) -> Result<Seen, Failure> {
        match action {
            Action::Open | Action::Restart => {
                self.quit().await;
                let (session, events) = self.library.play(self.story).await.map_err(at(line))?;
                session.look(OnScreen {
                    panels: Panels::All,
                    ..OnScreen::default()
                });
                self.open = Some((session, events));
                self.until_ready().await;
            }
            Action::Type(_, command) => self.send(command.clone()).await,
            Action::Use(control) => {
                let request = controls::request(control, &self.views, line)?;
                let plugin = self.plugin.clone();
                self.send(Command::Act { plugin, request }).await;
            }
        }
        // Nothing is then left running to be cancelled by the next step, or to land in it.
        self.send(Command::Wait).await;
        if self.told.requested_tasks > MOST_TASKS {
            let cause =
                format!("the work that this step asked for was not done after {MOST_TASKS} tasks");
            return Err(Failure::new(line, cause)
                .fix("Have the last task meet the request, or \"next-task\" return none."));
        }
        let snapshot = self.snapshot.clone().filter(|_| self.open.is_some());
        let snapshot = snapshot.ok_or_else(|| Failure::new(line, "the story closed by itself"))?;
        self.look(&snapshot).await.map_err(at(line))
    }

    pub async fn quit(&mut self) {
        if let Some((session, mut events)) = self.open.take() {
            session.send(Command::Quit);
            while events.recv().await.is_some() {}
        }
    }

    async fn send(&mut self, command: Command) {
        if let Some((session, _)) = &self.open {
            session.send(command);
        }
        self.until_ready().await;
    }

    async fn until_ready(&mut self) {
        while let Some((session, events)) = &mut self.open {
            if self.told.requested_tasks > MOST_TASKS {
                session.send(Command::Stop);
            }
            match events.recv().await {
                None => self.open = None,
                Some(Event::Ready) => return,
                Some(event) => self.note(event),
            }
        }
    }

    fn note(&mut self, event: Event) {
        let told = &mut self.told;
        match event {
            Event::Story(snapshot) => {
                self.translations = snapshot.translations.clone();
                self.snapshot = Some(snapshot);
            }
            Event::Translated(translations) => self.translations = translations,
            Event::Views(mut views) => {
                self.all_views.clone_from(&views);
                views.retain(|view| view.plugin == self.plugin);
                self.views = views;
            }
            Event::Started(_) => told.has_narrated = true,
            Event::Progress(_) => told.requested_tasks += 1,
            Event::Notice(notice) => told.notices.push(notice.message),
            Event::Refused(message) => told.notices.push(message),
            Event::Failed(failed) => told.notices.push(failed.message),
            Event::Answer(answer) => told.answers.push(answer),
            Event::FillComposer(text) => told.composer = text,
            _ => {}
        }
    }

    async fn look(&mut self, snapshot: &Snapshot) -> footlight_engine::Result<Seen> {
        let mut told = std::mem::take(&mut self.told);
        // What is said of the composition on every opening is no part of any step.
        let standing = &snapshot.composition.notices;
        told.notices.retain(|notice| !standing.contains(notice));
        // A view may be rendered once or several times in a step, and fail each time.
        told.notices.dedup();
        let reply = snapshot.entries.iter().rfind(|e| e.reply().is_some());
        let badges = reply.iter().flat_map(|reply| &reply.badges);
        let pictures = self.library.pictures(self.story).await?;
        Ok(Seen {
            told,
            reply: reply.map(Entry::text).unwrap_or_default(),
            badges: badges.map(|badge| badge.text.clone()).collect(),
            pictures: pictures
                .iter()
                .map(footlight_engine::Picture::line)
                .collect(),
            views: panels::describe(&self.views, |_| true).unwrap_or_default(),
            screen: self.screen(snapshot),
            log: self.fresh_log().await?,
            state: self.library.transcript(self.story).await?.state,
            data: self.data().await?,
            composition: snapshot.composition.clone(),
        })
    }

    fn screen(&self, snapshot: &Snapshot) -> String {
        let last = &snapshot.entries[snapshot.entries.len().saturating_sub(2)..];
        let shown = |entry: &Entry| {
            self.translations
                .entry(entry)
                .as_ref()
                .unwrap_or(entry)
                .text()
        };
        let views = panels::describe(&self.translations.views(&self.all_views), |_| true);
        Vec::from_iter(last.iter().map(shown).chain(views)).join("\n\n")
    }

    async fn fresh_log(&mut self) -> footlight_engine::Result<Vec<String>> {
        let lines = self
            .library
            .plugin_log(&self.plugin, self.last_logged)
            .await?;
        self.last_logged = lines.last().map_or(self.last_logged, |line| line.id);
        Ok(lines.into_iter().map(|line| line.message).collect())
    }

    async fn data(&self) -> footlight_engine::Result<BTreeMap<String, String>> {
        let data = self.library.plugin_data(self.story, &self.plugin).await?;
        Ok(data.into_iter().map(|(key, s)| (key, s.value)).collect())
    }
}
