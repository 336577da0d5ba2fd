//! Entries that need no key. Those that nothing in a turn can affect belong to the prompt's prefix.

use footlight_sdk::Result;
use footlight_sdk::lore::{self, LoreEntry, Position};
use footlight_sdk::macros::InLore;
use footlight_sdk::story::{self, Lookup, Page};

use crate::budget::Budget;
use crate::report::Verdict;
use crate::veil::Veil;
use crate::wording::{Attribution, Worded};

const PAGE: u32 = 50;
/// As many as one scan returns of keyed entries.
const MOST_CONDITIONAL: usize = 500;
/// Tokens for the words that the template puts around an entry, and around a secret.
const FRAMING: u32 = 5;
const SECRET_FRAMING: u32 = 12;

#[derive(Default)]
pub struct Constants {
    pub stable: Vec<Worded>,
    /// Those that each turn has to judge.
    pub conditional: Vec<LoreEntry>,
    /// The ids of the first that the budget left out, and why.
    pub left_out: Vec<(String, Verdict)>,
    /// Whether reading stopped before the end of the book.
    pub unread: bool,
}

impl Constants {
    /// Reads only as far as the budget reaches, however many there are.
    pub fn read(budget: &mut Budget, attribution: &mut Attribution) -> Result<Self> {
        let mut constants = Self::default();
        for offset in (0..).step_by(PAGE as usize) {
            let page = lore::constants(Page {
                offset,
                limit: PAGE,
            })?;
            constants.unread = page.len() == PAGE as usize;
            for entry in page {
                constants.take(entry, budget, attribution)?;
            }
            let enough = budget.stopped || constants.conditional.len() >= MOST_CONDITIONAL;
            if enough || !constants.unread {
                break;
            }
        }
        Ok(constants)
    }

    fn take(
        &mut self,
        entry: LoreEntry,
        budget: &mut Budget,
        attribution: &mut Attribution,
    ) -> Result<()> {
        if !is_unconditional(&entry) || !suits_cast(&entry)? || InLore::new(&entry)?.varies()? {
            self.conditional.push(entry);
            return Ok(());
        }
        let worded = Worded::new(entry, Veil::default(), attribution)?;
        let text = [worded.heading(), &worded.content, &worded.hidden].join(" ");
        let has_secret = worded.entry.secret || !worded.hidden.is_empty();
        let framing = FRAMING + if has_secret { SECRET_FRAMING } else { 0 };
        let ignore_budget = worded.entry.activation.ignore_budget;
        if worded.is_blank() {
            self.conditional.push(worded.entry);
        } else if let Some(verdict) = budget.charge(&text, framing, ignore_budget) {
            self.left_out.push((worded.entry.id, verdict));
        } else {
            self.stable.push(worded);
        }
        Ok(())
    }
}

fn is_unconditional(entry: &LoreEntry) -> bool {
    let rules = &entry.activation;
    let timed = rules.sticky.unwrap_or(0) > 0 || rules.cooldown > 0 || rules.delay > 0;
    let placed_early = matches!(
        entry.position,
        Position::BeforeCharacters
            | Position::AfterCharacters
            | Position::BeforeExamples
            | Position::AfterExamples
    );
    placed_early
        && !timed
        && rules.probability >= 100
        && rules.groups.is_empty()
        && rules.triggers.is_none()
        && rules.recursion_level == 0
}

/// Only characters with sheets count, so that the answer does not depend on the turn.
pub fn suits_cast(entry: &LoreEntry) -> Result<bool> {
    let has_any = |names: &[String]| -> Result<bool> {
        for name in names {
            if matches!(story::find_character(name)?, Lookup::Found(found) if found.authored) {
                return Ok(true);
            }
        }
        Ok(false)
    };
    let rules = &entry.activation;
    Ok((rules.only_with.is_empty() || has_any(&rules.only_with)?) && !has_any(&rules.never_with)?)
}
