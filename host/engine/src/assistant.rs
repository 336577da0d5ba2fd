//! The vault assistant: commands in, events out. It changes the vault only when the player approves.

mod asking;
mod command;
mod deciding;
mod draft;
mod event;
mod history;
mod idea;
mod pending;
mod prompts;
mod proposal;
mod record;
mod tools;
mod turn;
mod wiki;
mod world;

use std::collections::VecDeque;
use std::pin::pin;
use std::sync::Arc;

use footlight_story::VaultId;
use footlight_story::text::on_one_line;
use tokio::sync::mpsc;

pub use self::command::{Command, HELP, Then, Which};
pub use self::event::{Event, Pending, Snapshot};
pub(crate) use self::prompts::SOURCES as PROMPT_SOURCES;
pub use self::proposal::Difference;
use self::record::Record;
pub use self::record::{Line, LineKind};
use self::wiki::Wiki;
pub use self::wiki::wiki_address;
use crate::trace::{Inspection, Trace};
use crate::vault::{Revised, Vault};
use crate::{Error, Library, Result};

/// The conversation runs until this is dropped.
pub struct Assistant(mpsc::UnboundedSender<Command>);

pub type Events = mpsc::UnboundedReceiver<Event>;

impl Library {
    /// Takes up the library's one conversation. It starts as after [`Command::Refresh`].
    pub fn assist(&self) -> (Assistant, Events) {
        let (commands, inbox) = mpsc::unbounded_channel();
        let (outbox, events) = mpsc::unbounded_channel();
        let desk = Desk {
            library: self.clone(),
            vault: self.vault(),
            outbox,
            record: Record::default(),
            revision: 0,
            last_shown: 0,
            unsaved_text: String::new(),
            trace: Trace::default(),
            inspection: None,
        };
        tokio::spawn(desk.serve(inbox));
        (Assistant(commands), events)
    }
}

impl Assistant {
    /// Commands are handled in order, and each but `Stop` ends with [`Event::Ready`].
    pub fn send(&self, command: Command) {
        // If the conversation has ended, so have its events.
        let _ = self.0.send(command);
    }
}

/// What every command works on.
struct Desk {
    library: Library,
    vault: Vault,
    outbox: mpsc::UnboundedSender<Event>,
    /// Read afresh for each command, since another window or terminal may share it.
    record: Record,
    revision: i64,
    /// The newest proposal that this client has been shown.
    last_shown: u32,
    /// What the model has said in the answer under way.
    unsaved_text: String,
    /// Of the message under way.
    trace: Trace,
    /// Of the last one.
    inspection: Option<Arc<Inspection>>,
}

impl Desk {
    async fn serve(mut self, mut inbox: mpsc::UnboundedReceiver<Command>) {
        let mut waiting = VecDeque::from([Command::Refresh]);
        loop {
            let next = match waiting.pop_front() {
                None => inbox.recv().await,
                next => next,
            };
            let command = match next {
                None => return,
                Some(Command::Stop) => continue,
                Some(command) => command,
            };
            let can_stop = command.can_be_stopped();
            let outcome = {
                let mut work = pin!(self.handle(command));
                loop {
                    tokio::select! {
                        outcome = &mut work => break Some(outcome),
                        next = inbox.recv(), if can_stop => match next {
                            None | Some(Command::Stop) => break None,
                            Some(command) => waiting.push_back(command),
                        },
                    }
                }
            };
            self.conclude(outcome).await;
        }
    }

    async fn handle(&mut self, command: Command) -> Result<()> {
        if let Command::Say(message) | Command::Idea(message) = &command {
            self.trace = Trace::of_assistant(message);
        }
        self.load().await?;
        match command {
            Command::Say(message) => self.converse(&message).await,
            Command::Idea(idea) => self.imagine(&idea).await,
            Command::Approve(which) => self.approve(which).await,
            Command::Reject(which) => self.reject(which).await,
            Command::Adopt(number, then) => self.adopt(number, then).await,
            Command::Wiki(name) => {
                self.record.wiki = match name {
                    Some(name) => {
                        self.send(Event::Working("Looking for the wiki…".to_owned()));
                        Some(Wiki::find(&name).await?)
                    }
                    None => None,
                };
                self.record.pages.clear();
                self.save().await?;
                self.notice(match &self.record.wiki {
                    Some(wiki) => format!("It can now read {} at {}.", wiki.name, wiki.site()),
                    None => "It now reads no wiki.".to_owned(),
                });
                Ok(())
            }
            Command::Prompts(name) => self.choose_prompts(&name).await,
            Command::Inspect => {
                let none =
                    || Error::request("There is nothing to inspect until you send a message.");
                let inspection = self.inspection.clone().ok_or_else(none)?;
                self.send(Event::Inspected(inspection));
                Ok(())
            }
            Command::Clear => {
                self.inspection = None;
                self.record.lines.clear();
                self.record.pages.clear();
                self.save().await
            }
            Command::Refresh | Command::Stop => self.show().await,
        }
    }

    /// `None` if the command was stopped.
    async fn conclude(&mut self, outcome: Option<Result<()>>) {
        if let Some(record) = std::mem::take(&mut self.trace).conclude(outcome.as_ref()) {
            self.inspection = Some(Arc::new(Inspection::alone(record)));
        }
        if !matches!(outcome, Some(Ok(())))
            && let Err(error) = self.keep_unfinished().await
        {
            tracing::warn!(%error, "the assistant's conversation could not be brought up to date");
        }
        if let Err(error) = self.library.models().save_scales().await {
            tracing::warn!(%error, "token counts could not be saved");
        }
        match outcome {
            None => self.notice("Stopped."),
            Some(Err(error)) => self.send(Event::Failed(error.to_string())),
            Some(Ok(())) => {}
        }
        self.send(Event::Ready);
    }

    async fn keep_unfinished(&mut self) -> Result<()> {
        let text = std::mem::take(&mut self.unsaved_text);
        self.load().await?;
        match text.trim().is_empty() {
            true => self.show().await,
            false => self.say(LineKind::Assistant, &text).await,
        }
    }

    async fn load(&mut self) -> Result<()> {
        (self.record, self.revision) = self.library.store().assistant().await?;
        Ok(())
    }

    async fn save(&mut self) -> Result<()> {
        self.save_with(&[], &[]).await?;
        self.show().await
    }

    async fn save_with(&mut self, items: &[Revised], deleted: &[VaultId]) -> Result<()> {
        let store = self.library.store();
        let saving = store.save_assistant(&self.record, self.revision, items, deleted);
        saving.await?;
        self.revision += 1;
        Ok(())
    }

    /// Adds a line to the conversation, and saves.
    async fn say(&mut self, kind: LineKind, text: &str) -> Result<()> {
        self.say_with(kind, text, &[], &[]).await
    }

    async fn say_with(
        &mut self,
        kind: LineKind,
        text: &str,
        items: &[Revised],
        deleted: &[VaultId],
    ) -> Result<()> {
        let line = self.record.add_line(kind, text);
        self.save_with(items, deleted).await?;
        self.send(Event::Line(line));
        self.show().await
    }

    async fn show(&mut self) -> Result<()> {
        let snapshot = self.snapshot().await?;
        self.last_shown = self.record.proposed;
        self.send(Event::Snapshot(snapshot));
        Ok(())
    }

    fn notice(&self, message: impl Into<String>) {
        self.send(Event::Notice(message.into()));
    }

    fn send(&self, event: Event) {
        // A client that has gone drops its `Assistant` too, which ends the work.
        let _ = self.outbox.send(event);
    }
}

/// Text from a model or a wiki, as one line of a name's length at most.
fn one_line(text: &str) -> String {
    let line = String::from_iter(on_one_line(text).take(footlight_story::limits::NAME));
    line.trim_end().to_owned()
}
