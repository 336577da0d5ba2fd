//! Threads and their milestones.

use footlight_sdk::Result;
use footlight_sdk::story::ThreadKind;

use super::Application;
use crate::answer::Part;
use crate::hand;
use crate::names::{self, Match};
use crate::slot::{KINDS, Slot, ThreadField, Value, name_in, named};
use crate::steps::Step;
use crate::world::Kind;

const LONGEST_TITLE: usize = 100;
const LONGEST_MILESTONE: usize = 120;
const MOST_MILESTONES: usize = 24;
/// In one update. Small models take every remark for a quest.
const MOST_NEW: usize = 3;

impl Application<'_> {
    pub(super) fn thread(&mut self, change: Part) -> Result<()> {
        let Some(written) = change.name() else {
            return Ok(());
        };
        let status = change
            .get("status")
            .line()
            .unwrap_or_default()
            .to_lowercase();
        // A thread that is over is reopened only by the player.
        let outcome = match status.as_str() {
            "completed" | "complete" | "done" | "resolved" => Some("completed"),
            "failed" => Some("failed"),
            _ => None,
        };
        let kind = change.get("kind").line().unwrap_or_default().to_lowercase();
        let kind = named(KINDS, &kind.replace(['-', '_'], " ")).unwrap_or(ThreadKind::Quest);
        // A quest that nobody heard of cannot be over, but news is over once it has been told.
        let is_news =
            outcome.is_none() || (kind != ThreadKind::Quest && outcome == Some("completed"));
        let (name, kind) = match names::resolve(&self.journal.world.threads, &written) {
            Match::One(thread) => (thread.name.clone(), thread.kind),
            Match::Nothing if is_news && self.may_begin(&written) => (written, kind),
            _ => return Ok(()),
        };
        let slot = |field| Slot::Thread(name.clone(), field);
        if !self.journal.create(Kind::Thread, &name)?
            || self.journal.read(&slot(ThreadField::Status))? != Value::text("active")
        {
            return Ok(());
        }
        self.journal
            .set(slot(ThreadField::Kind), Value::text(name_in(KINDS, kind)))?;
        self.describe(slot(ThreadField::Description), change)?;

        let mut steps = self
            .journal
            .read(&slot(ThreadField::Milestones))?
            .into_steps();
        for (key, done) in [("reached", true), ("next", false)] {
            for text in change
                .get(key)
                .changes()
                .filter_map(|one| self.text(one, LONGEST_MILESTONE))
            {
                let known = steps
                    .iter()
                    .position(|step| names::says_the_same(&step.text, &text));
                let text = known.map_or(text, |at| steps[at].text.clone());
                match known {
                    _ if hand::has_corrected(&(&name, &text), self.journal.start)? => {}
                    Some(at) => steps[at].done |= done,
                    None if steps.len() < MOST_MILESTONES => steps.push(Step { text, done }),
                    None => {}
                }
            }
        }
        self.journal
            .set(slot(ThreadField::Milestones), Value::Steps(steps))?;
        if let Some(outcome) = outcome {
            self.journal
                .set(slot(ThreadField::Status), Value::text(outcome))?;
        }
        Ok(())
    }

    fn may_begin(&self, title: &str) -> bool {
        let changes = self.journal.changes.iter();
        let begun = changes.filter(|change| matches!(change.slot, Slot::Exists(Kind::Thread, _)));
        begun.count() < MOST_NEW
            && title.chars().count() <= LONGEST_TITLE
            && names::is_a_name(title)
            && !self.secrets.is_given_away_by(title)
    }
}
