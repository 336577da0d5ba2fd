//! The room that lore has, and the rule for when it runs out.

use footlight_sdk::{Result, prompt};

use crate::Settings;

/// Prose has far fewer bytes to a token, so a text beyond this ratio need not be counted.
const MOST_BYTES_A_TOKEN: usize = 32;

pub struct Budget {
    pub limit: u32,
    pub spent: u32,
    /// Once an entry has not fitted, smaller ones are not tried.
    pub stopped: bool,
}

/// The settings' percentages as tokens.
pub struct Shares {
    whole: u32,
    turn: u32,
}

impl Shares {
    pub fn new(settings: &Settings) -> Result<Self> {
        let context = u64::from(prompt::context_size("story")?);
        let share = |percent: u32| (context * u64::from(percent) / 100) as u32;
        Ok(Self {
            whole: share(settings.budget),
            turn: share(settings.turn_budget),
        })
    }

    /// Some is held back, so that a book full of constants still has its keyed lore.
    pub fn stable(&self) -> Budget {
        Budget::new(self.whole - self.turn.min(self.whole / 3))
    }

    pub fn turn(&self, stable: &Budget) -> Budget {
        Budget::new(self.turn.min(self.whole - stable.spent.min(stable.limit)))
    }
}

impl Budget {
    fn new(limit: u32) -> Self {
        Self {
            limit,
            spent: 0,
            stopped: false,
        }
    }

    /// Charges a text and the tokens that frame it, and says whether it is admitted.
    pub fn admit(&mut self, text: &str, framing: u32, ignore_budget: bool) -> bool {
        let hopeless = self.stopped || text.len() / MOST_BYTES_A_TOKEN > self.limit as usize;
        if ignore_budget || !hopeless {
            let total = self.spent + prompt::count_tokens(text) + framing;
            if ignore_budget || total < self.limit {
                self.spent = total;
                return true;
            }
        }
        self.stopped = true;
        false
    }
}
