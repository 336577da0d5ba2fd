//! A client of a session, as the window and the terminal are.

use std::sync::Arc;

use footlight_engine::domain::{Entry, State, StoryId};
use footlight_engine::views::Element;
use footlight_engine::{Command, Event, Events, Failed, Library, PluginView, Session, Snapshot};

pub struct Player {
    pub id: StoryId,
    pub session: Session,
    /// The latest of each that the session has sent.
    pub story: Arc<Snapshot>,
    pub views: Vec<PluginView>,
    /// What the session said as it opened.
    pub opening: Outcome,
    library: Library,
    events: Events,
}

/// The events of one command.
#[derive(Default)]
pub struct Outcome(pub Vec<Event>);

impl Outcome {
    pub fn committed(&self) -> bool {
        self.0
            .iter()
            .any(|event| matches!(event, Event::Committed { .. }))
    }

    pub fn failure(&self) -> Option<&Failed> {
        self.0.iter().find_map(|event| match event {
            Event::Failed(failed) => Some(failed),
            _ => None,
        })
    }

    /// Notices, and the reason if the command was refused.
    pub fn notices(&self) -> Vec<&str> {
        let messages = self.0.iter().filter_map(|event| match event {
            Event::Notice(notice) => Some(notice.message.as_str()),
            Event::Refused(message) => Some(message.as_str()),
            _ => None,
        });
        messages.collect()
    }
}

impl Player {
    pub async fn open(library: &Library, id: StoryId) -> Self {
        let (session, mut events) = library.play(id).await.unwrap();
        let Some(Event::Story(story)) = events.recv().await else {
            panic!("a session starts with the story");
        };
        let mut player = Self {
            id,
            session,
            story,
            views: Vec::new(),
            opening: Outcome::default(),
            library: library.clone(),
            events,
        };
        player.opening = player.until_ready().await;
        player
    }

    /// Types a line, and waits until it has been handled.
    pub async fn enter(&mut self, line: &str) -> Outcome {
        self.command(Command::parse(line).unwrap()).await
    }

    /// The same, for a line that must commit a reply.
    pub async fn play(&mut self, line: &str) -> Outcome {
        let outcome = self.enter(line).await;
        assert!(
            outcome.committed(),
            "{line}: {:?} {:?}",
            outcome.failure(),
            outcome.notices()
        );
        outcome
    }

    /// Has a probe run a script as an action.
    pub async fn act(&mut self, probe: &str, script: &str) -> Outcome {
        self.press(probe, "probe", script, &[]).await
    }

    /// Presses a plugin's button, or submits its form.
    pub async fn press(
        &mut self,
        plugin: &str,
        action: &str,
        argument: &str,
        values: &[(&str, &str)],
    ) -> Outcome {
        let owned = |&(input, value): &(&str, &str)| (input.to_owned(), value.to_owned());
        let request = footlight_engine::actions::Request {
            name: action.to_owned(),
            text: argument.to_owned(),
            values: values.iter().map(owned).collect(),
        };
        let plugin = plugin.parse().unwrap();
        self.command(Command::Act { plugin, request }).await
    }

    pub async fn command(&mut self, command: Command) -> Outcome {
        self.session.send(command);
        self.until_ready().await
    }

    pub async fn until_ready(&mut self) -> Outcome {
        self.until(|event| matches!(event, Event::Ready)).await
    }

    pub async fn until(&mut self, is_last: impl Fn(&Event) -> bool) -> Outcome {
        let mut outcome = Outcome::default();
        while !outcome.0.last().is_some_and(&is_last) {
            let event = crate::eventually(self.events.recv())
                .await
                .expect("the session is running");
            assert!(
                !matches!(event, Event::Ready) || is_last(&event),
                "the command ended first: {:?}",
                outcome.failure()
            );
            match &event {
                Event::Story(story) => self.story = story.clone(),
                Event::Views(views) => self.views.clone_from(views),
                _ => {}
            }
            outcome.0.push(event);
        }
        outcome
    }

    pub async fn quit(mut self) {
        self.session.send(Command::Quit);
        while self.events.recv().await.is_some() {}
    }

    /// The whole path, read from the database.
    pub async fn entries(&self) -> Vec<Entry> {
        self.library.transcript(self.id).await.unwrap().entries
    }

    pub async fn texts(&self) -> Vec<String> {
        self.entries().await.iter().map(Entry::text).collect()
    }

    /// Shared state, read from the database.
    pub async fn state(&self) -> State {
        self.library.transcript(self.id).await.unwrap().state
    }

    pub async fn quantity(&self, item: &str) -> u32 {
        let items = self.state().await.items();
        items
            .iter()
            .find(|held| held.name == item)
            .map_or(0, |held| held.quantity)
    }

    /// The lines that a probe's view script gives now.
    pub async fn probe_view(&mut self, id: &str) -> Vec<String> {
        self.command(Command::ShowViews).await;
        let views = self.views.iter().filter(|view| view.plugin.as_str() == id);
        let texts =
            views
                .flat_map(|view| &view.view.elements)
                .filter_map(|element| match element {
                    Element::Text(text) => Some(text.content.lines().map(str::to_owned)),
                    _ => None,
                });
        texts.flatten().collect()
    }
}
