//! How a model's own count of tokens compares with ours.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::Models;
use crate::Result;

/// Until the server has reported a count. It is high, since tokenizers differ.
const GUESS: u32 = 110;
const MARGIN: u64 = 105;
/// Each change moves the start of history, which the model then rereads, so changes are coarse.
const STEP: u64 = 5;
const RANGE: (u32, u32) = (70, 400);
/// A chat template's own tokens would skew the count of a shorter prompt.
const LEAST_SAMPLE: u32 = 500;

/// The server's tokens for each hundred of ours. Clones share it, and it outlasts the process.
#[derive(Clone, Default)]
pub(crate) struct Scale {
    /// Zero until it is measured.
    percent: Arc<AtomicU32>,
    saved: Arc<AtomicU32>,
}

impl Scale {
    fn percent(&self) -> u32 {
        match self.percent.load(Ordering::Relaxed) {
            0 => GUESS,
            measured => measured,
        }
    }

    /// How many of our tokens are safe in this many of the server's.
    pub fn usable(&self, tokens: u32) -> u32 {
        (u64::from(tokens) * 100 / u64::from(self.percent())) as u32
    }

    /// The reverse: how many of the server's tokens this many of ours may be.
    pub fn at_most(&self, tokens: u32) -> u32 {
        (u64::from(tokens) * u64::from(self.percent()) / 100) as u32
    }

    /// Takes note of the count that came with an answer.
    pub fn observe(&self, estimate: u32, real: u32) {
        // Some servers count only what they had not cached.
        if estimate >= LEAST_SAMPLE && real >= estimate / 2 {
            self.correct(estimate, real);
        }
    }

    /// Takes note of a server's own count. Returns whether estimates had been too low.
    ///
    /// The first count replaces the guess. After that the highest holds, so that it settles.
    pub fn correct(&self, estimate: u32, real: u32) -> bool {
        let exact = (u64::from(real) * MARGIN).div_ceil(u64::from(estimate.max(1)));
        let percent = match exact
            .next_multiple_of(STEP)
            .clamp(RANGE.0.into(), RANGE.1.into()) as u32
        {
            // Too near the guess to be worth a reread.
            100..GUESS => GUESS,
            percent => percent,
        };
        let before = self.percent();
        self.percent.fetch_max(percent, Ordering::Relaxed);
        before < percent
    }
}

impl Models<'_> {
    pub(super) async fn scale(self, model: &str) -> Result<Scale> {
        let scales = &self.0.reached().scales;
        if let Some(scale) = scales.lock().get(model) {
            return Ok(scale.clone());
        }
        let saved = self.0.store().setting(&setting(model)).await?.unwrap_or(0);
        let scale = Scale {
            percent: Arc::new(AtomicU32::new(saved)),
            saved: Arc::new(AtomicU32::new(saved)),
        };
        Ok(scales
            .lock()
            .entry(model.to_owned())
            .or_insert(scale)
            .clone())
    }

    /// Saves what has been measured, so that the next launch sends the same prefix.
    pub(crate) async fn save_scales(self) -> Result<()> {
        let scales = self.0.reached().scales.lock().clone();
        for (model, Scale { percent, saved }) in scales {
            let percent = percent.load(Ordering::Relaxed);
            if saved.swap(percent, Ordering::Relaxed) != percent {
                self.0
                    .store()
                    .set_setting(&setting(&model), &percent)
                    .await?;
            }
        }
        Ok(())
    }
}

fn setting(model: &str) -> String {
    format!("tokens/{model}")
}
