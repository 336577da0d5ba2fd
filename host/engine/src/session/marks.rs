//! Branches and checkpoints, and erasing what the player no longer wants.

use footlight_store::{Erased, ListedMark, MarkError, StoreError};
use footlight_story::text::counted;
use footlight_story::{Mark, MarkKind, Turn, TurnKind};

use super::Driver;
use crate::sync::CONFLICT_NOTICE;
use crate::{Command, Event, MarkCommand, Notice, Place, Result};

impl Driver {
    /// Sync leaves the head alone, so a player who has been playing elsewhere is shown the way there.
    pub(super) async fn tell_of_sync(&mut self) -> Result<()> {
        let (store, head) = (self.library().store(), self.story.head());
        let news = store.take_sync_news(head.story).await?;
        if !news.branches.is_empty() {
            let marks = store.marks(head).await?;
            let is_elsewhere =
                |name: &String| marks.iter().any(|it| it.mark.name == *name && !it.is_here);
            for name in news.branches.into_iter().filter(is_elsewhere) {
                self.services.outbox.send(Event::Notice(Notice {
                    message: format!(
                        "This story was played on another computer. `/goto {name}` takes you there."
                    ),
                    plugin: None,
                    suggests: Some(Command::Marks(MarkCommand::GoTo(name))),
                }));
            }
        }
        if news.conflicts > 0 {
            self.services.outbox.notice(None, CONFLICT_NOTICE);
        }
        Ok(())
    }

    pub(super) async fn marks(&mut self, command: MarkCommand) -> Result<()> {
        let (store, head) = (self.library().store().clone(), self.story.head());
        match command {
            MarkCommand::List => self.say(listing(&store.marks(head).await?)),
            MarkCommand::Add(kind, name) => {
                self.add_mark(kind, &name, Place::Turn(head.turn)).await?
            }
            MarkCommand::AddAt(kind, name, place) => self.add_mark(kind, &name, place).await?,
            MarkCommand::EraseEntry(position) => self.erase_entry(position).await?,
            MarkCommand::Timeline => {
                let timeline = self.library().timeline(head.story).await?;
                let picture = timeline.picture(self.library()).await?;
                self.services.outbox.send(Event::Timeline(picture));
            }
            MarkCommand::GoTo(name) => {
                let name = name.trim();
                let left = match (store.go_to_mark(head, name).await, name.parse()) {
                    (Err(StoreError::Mark(MarkError::Missing(_))), Ok(turn)) => {
                        store.go_to(head, turn).await?
                    }
                    (gone, _) => gone?,
                };
                self.say_kept(left);
            }
            MarkCommand::Rename { name, new } => {
                store.rename_mark(head, name.trim(), new.trim()).await?;
            }
            MarkCommand::Remove(name) => store.remove_mark(head, name.trim()).await?,
            MarkCommand::Erase(name) => {
                // Embedding covers the whole tree, so it may be at work on what is about to go.
                self.jobs.cancel_all().await;
                let name = name.trim();
                let (erased, what) = match (store.erase_branch(head, name).await, name.parse()) {
                    (Err(StoreError::Mark(MarkError::Missing(_))), Ok(turn)) => {
                        (store.erase_from(head, turn).await?, String::new())
                    }
                    (erased, _) => (erased?, format!(" {name:?}:")),
                };
                let turns = counted(erased.turns, "turn", "turns");
                self.say(format!("Erased{what} {turns}.{}", lost_marks(&erased)));
            }
        }
        Ok(())
    }

    async fn add_mark(&self, kind: MarkKind, name: &str, place: Place) -> Result<()> {
        let (store, head) = (self.library().store(), self.story.head());
        let turn = match place {
            Place::Turn(turn) => turn,
            Place::Position(position) => store.turn_of(head, position).await?,
        };
        let name = name.trim().to_owned();
        self.say_kept(store.add_mark(head, Mark { name, kind, turn }).await?);
        Ok(())
    }

    async fn erase_entry(&mut self, position: u32) -> Result<()> {
        self.check_may_intervene()?;
        // A job may be about to store what it has made of those words.
        self.jobs.cancel_all().await;
        let store = self.library().store().clone();
        store.erase_entry(self.story.head(), position).await?;
        self.story.refresh(&self.services.library).await?;
        // Plugins hear of it as they do of an edit, and redo what they drew from it.
        let turn = Turn {
            entries: store.entries_at(self.story.head(), &[position]).await?,
            ..Turn::new(TurnKind::Corrected)
        };
        self.correct(turn, None).await?;
        self.say("Erased that entry for good.".to_owned());
        Ok(())
    }

    pub(super) async fn discard_attempt(&mut self) -> Result<()> {
        self.jobs.cancel_all().await;
        let store = self.library().store();
        let erased = store.discard_attempt(self.story.head()).await?;
        if !erased.marks.is_empty() {
            self.say(format!("Erased that attempt.{}", lost_marks(&erased)));
        }
        Ok(())
    }

    fn say_kept(&self, left: Option<String>) {
        if let Some(left) = left {
            self.say(format!(
                "The line that you left is kept as the branch {left:?}."
            ));
        }
    }

    fn say(&self, message: String) {
        self.services.outbox.notice(None, message);
    }
}

fn lost_marks(erased: &Erased) -> String {
    match Vec::from_iter(erased.marks.iter().map(|name| format!("{name:?}"))) {
        names if names.is_empty() => String::new(),
        names => format!(" {} went with it.", names.join(", ")),
    }
}

fn listing(marks: &[ListedMark]) -> String {
    if marks.is_empty() {
        return "This story has no branches or checkpoints. /checkpoint NAME and /branch NAME add one."
            .to_owned();
    }
    let line = |listed: &ListedMark| format!("{}: {}", listed.mark.name, describe_mark(listed));
    Vec::from_iter(marks.iter().map(line)).join("\n")
}

/// What a list says of a mark after its name.
fn describe_mark(listed: &ListedMark) -> String {
    let entries = counted(listed.length as usize, "entry", "entries");
    let here = if listed.is_here { ", you are here" } else { "" };
    format!("{}, {entries}{here}", listed.mark.kind.as_str())
}
