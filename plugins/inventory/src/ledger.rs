//! What has already been counted for a reply, so that nothing is counted twice.

use footlight_sdk::story::{self, Item};
use footlight_sdk::{Result, data};
use serde::{Deserialize, Serialize};

/// Gains and losses by item, which hold only for the reply at one position.
#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    position: u32,
    pub gains: Vec<(String, i64)>,
}

#[derive(Clone, Copy)]
pub enum Book {
    /// This attempt's exchanges.
    Settled,
    /// Those that a quantity already included when the player corrected it. A retry keeps the
    /// correction and this with it, so making the same purchase again does not change the figure.
    Corrected,
}

impl Book {
    fn key(self) -> &'static str {
        match self {
            Self::Settled => "ledger",
            Self::Corrected => "corrected",
        }
    }
}

impl Ledger {
    pub fn load(book: Book) -> Result<Self> {
        let position = story::reply_position()?;
        let kept = data::get::<Self>(book.key())?.filter(|kept| kept.position == position);
        let gains = kept.unwrap_or_default().gains;
        Ok(Self { position, gains })
    }

    pub fn save(&self, book: Book) -> Result<()> {
        data::set(book.key(), self)
    }

    pub fn has(&self, item: &str) -> bool {
        self.gains.iter().any(|(name, _)| name == item)
    }

    /// Removes an item's gains and losses, and returns their sum.
    pub fn take(&mut self, item: &str) -> i64 {
        let own = self.gains.extract_if(.., |(name, _)| name == item);
        own.map(|(_, gain)| gain).sum()
    }
}

/// Notes what the reply did to each quantity that the player has just changed.
pub fn note_corrections(before: &[Item]) -> Result<()> {
    let mut settled = Ledger::load(Book::Settled)?;
    let mut corrected = Ledger::load(Book::Corrected)?;
    let old = corrected.gains.clone();
    for item in story::all(story::items)? {
        let is_same = |was: &Item| was.id == item.id && was.quantity == item.quantity;
        if (settled.has(&item.name) || corrected.has(&item.name)) && !before.iter().any(is_same) {
            corrected.take(&item.name);
            let gain = settled.take(&item.name);
            corrected.gains.push((item.name, gain));
        }
    }
    match corrected.gains == old {
        true => Ok(()),
        false => corrected.save(Book::Corrected),
    }
}
