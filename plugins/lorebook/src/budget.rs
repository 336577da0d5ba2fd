//! The room that lore has, and the rule for when it runs out.

use footlight_sdk::{Result, prompt};
use serde::{Deserialize, Serialize};

use crate::Settings;
use crate::report::Verdict;

/// Prose has far fewer bytes to a token, so a text beyond this ratio need not be counted.
const MOST_BYTES_A_TOKEN: usize = 32;
/// About what the host has room for beside a turn's other blocks.
const FIRST_ENTRY_PERCENT: u32 = 12;
/// Each has to be counted, so a book full of them must not be read to its end.
const MOST_TOO_LARGE: u32 = 20;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Setting {
    Budget,
    TurnBudget,
}

pub struct Budget {
    pub limit: u32,
    pub spent: u32,
    /// Once it has run out, smaller entries are not tried.
    pub stopped: bool,
    /// The limit while nothing has been spent.
    first_limit: u32,
    /// What each setting allows. The least is the limit.
    allowances: Vec<(Setting, u32)>,
    too_large: u32,
}

/// The settings' percentages as tokens.
pub struct Shares {
    whole: u32,
    turn: u32,
    first_entry: u32,
}

impl Shares {
    pub fn new(settings: &Settings) -> Result<Self> {
        let context = u64::from(prompt::context_size("story")?);
        let share = |percent: u32| (context * u64::from(percent) / 100) as u32;
        Ok(Self {
            whole: share(settings.budget),
            turn: share(settings.turn_budget),
            first_entry: share(settings.turn_budget.max(FIRST_ENTRY_PERCENT)),
        })
    }

    /// Some is held back, so that a book full of constants still has its keyed lore.
    pub fn stable(&self) -> Budget {
        let limit = self.whole - self.turn.min(self.whole / 3);
        Budget::new(vec![(Setting::Budget, limit)], limit)
    }

    pub fn turn(&self, stable: &Budget) -> Budget {
        let rest = self.whole - stable.spent.min(stable.limit);
        let allowances = vec![(Setting::TurnBudget, self.turn), (Setting::Budget, rest)];
        Budget::new(allowances, self.first_entry.min(rest))
    }
}

impl Budget {
    fn new(allowances: Vec<(Setting, u32)>, first_limit: u32) -> Self {
        let tokens = allowances.iter().map(|&(_, tokens)| tokens);
        Self {
            limit: tokens.fold(first_limit, u32::min),
            spent: 0,
            stopped: false,
            first_limit,
            allowances,
            too_large: 0,
        }
    }

    /// Charges a text and the tokens that frame it, or says why it is left out.
    pub fn charge(&mut self, text: &str, framing: u32, ignore_budget: bool) -> Option<Verdict> {
        if self.stopped && !ignore_budget {
            return Some(Verdict::Budget);
        }
        let size = match (text.len() / MOST_BYTES_A_TOKEN) as u32 {
            least if least > self.first_limit && !ignore_budget => least,
            _ => prompt::count_tokens(text) + framing,
        };
        if ignore_budget || self.spent + size < self.limit {
            self.spent += size;
            None
        } else if self.spent == 0 && size < self.first_limit {
            (self.spent, self.stopped) = (size, true);
            None
        } else if size < self.limit {
            self.stopped = true;
            Some(Verdict::Budget)
        } else {
            // It would not fit whatever had come before, so it says nothing of the room that is left.
            self.too_large += 1;
            self.stopped = self.too_large == MOST_TOO_LARGE;
            let exceeded = self.allowances.iter().filter(|(_, tokens)| size >= *tokens);
            Some(Verdict::TooLarge(
                exceeded.map(|&(setting, _)| setting).collect(),
            ))
        }
    }
}
