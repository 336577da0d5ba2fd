//! What became of each entry in a turn, kept for the panel.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use footlight_sdk::{Result, data};
use serde::{Deserialize, Serialize};

use crate::budget::{Budget, Setting};
use crate::constants::Constants;
use crate::veil::Veil;
use crate::wording::Filled;

const KEY: &str = "report";
/// The report is stored with every turn, so each of its lists is kept short.
const MOST_LISTED: usize = 30;

/// Where a key was found.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Place {
    Action,
    Reply,
    Earlier,
    Sheet,
    Setting,
    Entry(String),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    Constant,
    Key(String, Place),
    /// With the positions that it has left.
    Sticky(u32),
    Chosen,

    Budget,
    /// The budget let it in, and the host did not.
    NoRoom,
    /// For these settings, even by itself.
    TooLarge(Vec<Setting>),
    Group,
    Roll(u8),
    /// With the positions that it has left.
    Cooldown(u32),
    Delay(u32),
    SecondaryKeys,
    AwaitsRecursion,
    Trigger,
    Cast,
    Outlet,
    Blank,
}

impl Verdict {
    pub fn is_in(&self) -> bool {
        matches!(
            self,
            Self::Constant | Self::Key(..) | Self::Sticky(_) | Self::Chosen
        )
    }

    pub fn is_for_room(&self) -> bool {
        matches!(self, Self::Budget | Self::NoRoom | Self::TooLarge(_))
    }
}

/// Each entry's latest verdict by its id, and when it was given.
#[derive(Default)]
pub struct Verdicts {
    by_id: BTreeMap<String, (usize, Verdict, Veil)>,
    given: usize,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub included: Listing,
    pub left_out: Listing,
    /// Whether the budget ran out before all the constants had been read.
    pub unread: bool,
    /// Of the turn's budget, in tokens.
    pub spent: u32,
    pub limit: u32,
    /// Highest priority first.
    blocks: Vec<Offered>,
}

/// A block's name, the places of its entries in `included`, and how many it has that are not listed.
#[derive(PartialEq, Serialize, Deserialize)]
struct Offered(String, Vec<usize>, usize);

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub verdicts: Vec<(String, Verdict, Veil)>,
    pub unlisted: usize,
}

impl Verdicts {
    pub fn give(&mut self, id: &str, verdict: Verdict, veil: &Veil) {
        self.given += 1;
        self.by_id
            .insert(id.to_owned(), (self.given, verdict, veil.clone()));
    }

    pub fn has(&self, id: &str) -> bool {
        self.by_id.contains_key(id)
    }

    /// Whether no later pass can change it. A group is open again if its winner fails its roll.
    pub fn is_settled(&self, id: &str) -> bool {
        self.by_id.get(id).is_some_and(|(_, verdict, _)| {
            !matches!(
                verdict,
                Verdict::Group | Verdict::SecondaryKeys | Verdict::AwaitsRecursion
            )
        })
    }

    pub fn report(self, constants: &Constants, budget: &Budget) -> Report {
        let mut given: Vec<_> = self.by_id.into_iter().collect();
        // What the budget left out is what a player most needs to see.
        given.sort_by_key(|(_, (when, verdict, _))| (!verdict.is_for_room(), *when));
        let given = given
            .into_iter()
            .map(|(id, (_, verdict, veil))| (id, verdict, veil));
        let stable = constants
            .stable
            .iter()
            .map(|worded| (worded.entry.id.clone(), Verdict::Constant));
        let unkeyed = stable.chain(constants.left_out.iter().cloned());
        let unkeyed = unkeyed.map(|(id, verdict)| (id, verdict, Veil::default()));
        let mut report = Report {
            unread: constants.unread,
            spent: budget.spent,
            limit: budget.limit,
            ..Report::default()
        };
        for (id, verdict, veil) in given.chain(unkeyed) {
            let listing = match verdict.is_in() {
                true => &mut report.included,
                false => &mut report.left_out,
            };
            match listing.verdicts.len() < MOST_LISTED {
                true => listing.verdicts.push((id, verdict, veil)),
                false => listing.unlisted += 1,
            }
        }
        report
    }
}

impl Report {
    pub fn note_blocks(&mut self, blocks: &[Filled]) {
        let mut blocks = Vec::from_iter(blocks);
        blocks.sort_by_key(|filled| Reverse(filled.block.priority));
        let place = |id: &String| self.included.verdicts.iter().position(|it| it.0 == *id);
        let offered = |Filled { block, ids }: &Filled| {
            let places = Vec::from_iter(ids.iter().filter_map(place));
            let unlisted = ids.len() - places.len();
            Offered(block.name.clone(), places, unlisted)
        };
        self.blocks = blocks.into_iter().map(offered).collect();
    }

    /// Moves the entries of the blocks with these names to those that were left out.
    pub fn leave_out(&mut self, names: &[String]) {
        let mut places = Vec::new();
        for name in names {
            // Of blocks that share a name, the lowest is the first to go.
            if let Some(index) = self.blocks.iter().rposition(|it| it.0.trim() == name) {
                let Offered(_, listed, unlisted) = self.blocks.remove(index);
                places.extend(listed);
                self.included.unlisted -= unlisted;
                self.left_out.unlisted += unlisted;
            }
        }
        places.sort_unstable();
        for place in places.into_iter().rev() {
            let (id, _, veil) = self.included.verdicts.remove(place);
            self.left_out
                .verdicts
                .insert(0, (id, Verdict::NoRoom, veil));
        }
    }

    pub fn read() -> Result<Self> {
        Ok(data::get(KEY)?.unwrap_or_default())
    }

    pub fn keep(&self) -> Result<()> {
        match *self == Self::read()? {
            true => Ok(()),
            false => data::set(KEY, self),
        }
    }
}
