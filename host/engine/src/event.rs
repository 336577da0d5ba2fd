//! What a session tells its client.

use std::sync::Arc;

use footlight_content::Composition;
use footlight_store::{ListedMark, Navigation, Point};
use footlight_story::{CharacterSheet, Entry, PluginId, Seat};
use tokio::sync::mpsc;

use crate::{Command, Draft, DraftChange, Found, Translations, views};

#[derive(Clone)]
pub enum Event {
    /// At the start, and after each command has been handled.
    Ready,
    /// The story as it stands: first of all, and after every change.
    Story(Arc<Snapshot>),
    /// Every active plugin's views, replacing those sent before.
    Views(Vec<PluginView>),
    /// More of what is on screen has been translated. These replace those sent before.
    Translated(Translations),
    /// A reply is being written. `Committed` or `Failed` ends it. One command may write several.
    Started(Box<Started>),
    /// Pass it to [`Draft::apply`].
    Draft(DraftChange),
    /// Why the reply is held up, such as a rate limit. The next `Draft` ends the wait.
    Waiting(String),
    /// The reply at this position is safely on disk. `Story` follows.
    Committed {
        position: u32,
    },
    /// Nothing was committed.
    Failed(Failed),
    /// A command was not carried out, for this reason.
    Refused(String),
    Notice(Notice),
    /// Earlier notices no longer hold: those about these plugins, and those with these messages.
    Outdated {
        plugins: Vec<PluginId>,
        messages: Vec<String>,
    },
    /// Slash commands, and what each does.
    Help(Vec<(String, String)>),
    /// Text for the composer, not to be sent.
    FillComposer(String),
    Meter(Meter),
    /// What is working in the background: plugins' names, each with any task that it is on.
    Working(Vec<String>),
    /// A step of background work that the player asked for has begun.
    Progress(String),
    /// A picture has been drawn, or has failed. `Story` follows.
    Picture(Box<crate::Picture>),
    /// What the player asked a plugin, answered outside the story.
    Answer(String),
    /// The player is to be taken to the entry at this position.
    ShowEntry(u32),
    /// The answer to [`crate::Command::Find`].
    Found(Found),
    /// The answer to [`crate::Command::Inspect`].
    Inspected(Arc<crate::trace::Inspection>),
    /// Background work that has failed: when that changes, and for [`crate::Command::ListJobs`].
    FailedJobs {
        jobs: Vec<crate::FailedJob>,
        is_asked: bool,
    },
    /// The story's tree, drawn in text.
    Timeline(String),
}

pub struct Snapshot {
    pub title: String,
    /// For [`crate::Library::picture`].
    pub cover: Option<String>,
    /// What the player may read of the world, as Markdown.
    pub setting: Arc<str>,
    pub pack_name: String,
    /// The prompt set that the player picked.
    pub prompts: Option<String>,
    pub head: Point,
    /// The last entries. [`crate::Library::entries`] reads earlier ones, which an edit or an undo
    /// may have changed too.
    pub entries: Vec<Entry>,
    /// They replace those sent before.
    pub translations: Translations,
    /// There is a reply to retry if `attempts` is not zero.
    pub navigation: Navigation,
    /// Branches and checkpoints, in the order of how far into the story they are.
    pub marks: Vec<ListedMark>,
    pub seat: Seat,
    /// The player's characters, and the current one.
    pub party: Vec<CharacterSheet>,
    pub player: CharacterSheet,
    /// Pictures' ids, by the names of the characters who have one.
    pub portraits: std::collections::HashMap<String, String>,
    /// The most automatic rounds after a turn.
    pub rounds: u8,
    pub note: String,
    pub composition: Composition,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PluginView {
    pub plugin: PluginId,
    pub view: views::View,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Started {
    /// A new action, which is not yet among the entries.
    pub action: Option<Entry>,
    /// Where the reply goes. On a retry or continuation, the draft stands in for the entry there.
    pub position: u32,
    /// Empty, unless a reply is being continued.
    pub draft: Draft,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failed {
    pub message: String,
    /// A line that asks for the same again, to go back in the composer.
    pub action: Option<String>,
    /// Whether there is a draft for [`crate::Command::KeepDraft`].
    pub can_keep: bool,
    /// Whether it was the player who stopped it.
    pub stopped: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    /// Complete in itself: it names the plugin where one is concerned.
    pub message: String,
    pub plugin: Option<PluginId>,
    /// What the message suggests, for a client that can offer it as a button.
    pub suggests: Option<Command>,
}

/// The size of the narrator's last request.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meter {
    /// As the server counted them, or else as estimated.
    pub tokens: u32,
    pub context: u32,
    /// How many the server did not have to read again, if it said.
    pub cached: Option<u32>,
}

/// The sending end of a session's events.
#[derive(Clone)]
pub(crate) struct Outbox(pub mpsc::UnboundedSender<Event>);

impl Outbox {
    pub fn send(&self, event: Event) {
        // A client that has gone away ends the session by closing its commands.
        let _ = self.0.send(event);
    }

    pub fn notice(&self, plugin: Option<&PluginId>, message: impl ToString) {
        let message = message.to_string();
        tracing::info!(?plugin, message, "notice");
        self.send(Event::Notice(Notice {
            message,
            plugin: plugin.cloned(),
            suggests: None,
        }));
    }
}
