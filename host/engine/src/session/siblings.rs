//! Another wording of the last reply, as a sibling that keeps what the turn itself settled.

use footlight_story::{Batch, Body, Carried, Entry, Operation, Stage, Turn, TurnKind, Write};

use super::Driver;
use crate::rewrite::Destination;
use crate::{Error, Result};

impl Driver {
    /// `staged` goes with the new turn.
    pub(super) async fn replace_reply(&mut self, text: &str, staged: Vec<Write>) -> Result<()> {
        let (store, head) = (self.library().store().clone(), self.story.head());
        let old = store
            .entries_at(head, &[head.length.saturating_sub(1)])
            .await?
            .pop();
        let last = store.last_played(head).await?;
        let Some((last, old)) = last.zip(old.filter(|old| old.reply().is_some())) else {
            return Err(Error::request("There is no reply to replace."));
        };
        let mut reply = self.reworded(&old, text, true).await?;
        let attempts = store.untouched_attempts(head).await?;
        // A plugin that offers an earlier attempt again has read it as the model does.
        let replies = attempts.iter().filter_map(|(_, turn)| turn.entries.last());
        let replies = Vec::from_iter(replies.cloned());
        let as_read = self.run_at_head().await;
        let as_read = as_read
            .rewritten(Destination::Model, replies.clone())
            .await?;
        if let Some(index) = as_read.iter().position(|read| read.text() == reply.text()) {
            reply = self.reworded(&old, replies[index].source(), true).await?;
        }
        if let Body::Reply(reply) = &mut reply.body {
            reply.reasoning.clear();
        }
        let Carried {
            mut entries,
            corrections,
        } = Carried::from_turns(&last.turns);
        let corrections =
            super::pictures::carried(self.library(), &self.story, corrections).await?;

        let mut writes = Carried::writes(&last.turns);
        let state = self.story.state_at(self.library(), last.parent).await?;
        let kept = Vec::from_iter(corrections.iter().chain(writes.values()).cloned());
        let mut stage = Stage::new(state, &kept);
        stage.stage(Batch::by_host(Operation::Scene(
            reply.scene_change(&old.closing_scene()),
        )))?;
        let added = stage.writes().into_iter().chain(staged);
        writes.extend(added.map(|write| (write.key.clone(), write)));
        entries.push(reply);

        let texts = |entries: &[Entry]| Vec::from_iter(entries.iter().map(Entry::text));
        let is_same = |turn: &Turn| {
            texts(&turn.entries) == texts(&entries)
                && turn.corrections.len() == corrections.len()
                && turn
                    .corrections
                    .iter()
                    .all(|write| corrections.contains(write))
        };
        if let Some((number, _)) = attempts.iter().find(|(_, turn)| is_same(turn)) {
            store.show_attempt(head, *number).await?;
            return Ok(());
        }
        let sibling = Turn {
            retry_of: Some(last.first_attempt),
            entries,
            corrections,
            writes: writes.into_values().collect(),
            ..Turn::new(TurnKind::Played)
        };
        store.commit(head, last.parent, &sibling).await?;
        self.jobs.forgive();
        Ok(())
    }
}
