//! Branches and checkpoints, and erasing what the player no longer wants.

use footlight_store::{Erased, ListedMark, MarkError, StoreError};

use super::Driver;
use crate::{MarkCommand, Result};

impl Driver {
    pub(super) async fn marks(&mut self, command: MarkCommand) -> Result<()> {
        let (store, head) = (self.library().store().clone(), self.story.head());
        match command {
            MarkCommand::List => self.say(listing(&store.marks(head).await?)),
            MarkCommand::Add(kind, name) => store.add_mark(head, kind, name.trim()).await?,
            MarkCommand::GoTo(name) => {
                let name = name.trim();
                let left = match (store.go_to_mark(head, name).await, name.parse()) {
                    (Err(StoreError::Mark(MarkError::Missing(_))), Ok(turn)) => {
                        store.go_to(head, turn).await?
                    }
                    (gone, _) => gone?,
                };
                if let Some(left) = left {
                    self.say(format!(
                        "The line that you left is kept as the branch {left:?}."
                    ));
                }
            }
            MarkCommand::Rename { name, new } => {
                store.rename_mark(head, name.trim(), new.trim()).await?;
            }
            MarkCommand::Remove(name) => store.remove_mark(head, name.trim()).await?,
            MarkCommand::Erase(name) => {
                // Embedding covers the whole tree, so it may be at work on what is about to go.
                self.jobs.cancel_all().await;
                let erased = store.erase_branch(head, name.trim()).await?;
                let turns = counted(erased.turns, "turn", "turns");
                let said = format!("Erased {:?}: {turns}.", name.trim());
                self.say(said + &lost_marks(&erased));
            }
        }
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

    fn say(&self, message: String) {
        self.services.outbox.notice(None, message);
    }
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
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
pub fn describe_mark(listed: &ListedMark) -> String {
    let entries = counted(listed.length as usize, "entry", "entries");
    let here = if listed.is_here { ", you are here" } else { "" };
    format!("{}, {entries}{here}", listed.mark.kind.as_str())
}
