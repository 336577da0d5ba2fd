//! The last turn's report in words, with nothing in it that the player may not know.

use std::collections::{BTreeMap, BTreeSet};

use footlight_sdk::lore::{self, LoreEntry};
use footlight_sdk::views::Row;
use footlight_sdk::{Result, log, prompt};

use crate::budget::Setting;
use crate::report::{Listing, Place, Report, Verdict};
use crate::veil::{Secret, Veil};
use crate::{secrets, wording};

/// How many of the entries that did not fit are named to the inspector.
const EXPLAINED: usize = 12;

pub struct LastTurn {
    pub report: Report,
    /// Those that the report names, as they are now.
    entries: BTreeMap<String, LoreEntry>,
}

impl LastTurn {
    pub fn read() -> Result<Self> {
        let mut report = Report::read()?;
        report.leave_out(&prompt::left_out());
        Self::of(report)
    }

    /// Tells the inspector what the budget left out.
    pub fn explain_lack_of_room(mut report: Report) -> Result<()> {
        report.included = Listing::default();
        let Listing { verdicts, unlisted } = &mut report.left_out;
        let listed = verdicts.len();
        verdicts.retain(|(_, verdict, _)| verdict.is_for_room());
        // These are listed first, so there are more of them only if they fill the list.
        if verdicts.len() < listed {
            *unlisted = 0;
        }
        // Each is read to name it, while the narrator waits.
        *unlisted += verdicts.drain(verdicts.len().min(EXPLAINED)..).count();
        if !verdicts.is_empty() {
            let rows = Self::of(report)?.left_out().into_iter();
            let lines =
                String::from_iter(rows.map(|row| format!("\n- {}. {}", row.title, row.detail)));
            log::explain(&format!("Lore that did not fit:{lines}"));
        }
        Ok(())
    }

    fn of(report: Report) -> Result<Self> {
        let mut ids = BTreeSet::new();
        let listings = [&report.included, &report.left_out];
        for (id, verdict, veil) in listings.iter().flat_map(|listing| &listing.verdicts) {
            ids.insert(id.clone());
            if let Verdict::Key(_, Place::Entry(caller)) = verdict {
                ids.insert(caller.clone());
            }
            for secret in veil.secrets() {
                if let Secret::Entry(id) = secret {
                    ids.insert(id.clone());
                }
            }
        }
        let mut entries = BTreeMap::new();
        for ids in Vec::from_iter(ids).chunks(500) {
            entries.extend(
                lore::get(ids)?
                    .into_iter()
                    .map(|entry| (entry.id.clone(), entry)),
            );
        }
        Ok(Self { report, entries })
    }

    /// The entries that gave the narrator something that the player does not know.
    pub fn secrets(&self) -> Vec<LoreEntry> {
        let included = self
            .report
            .included
            .verdicts
            .iter()
            .filter_map(|(id, ..)| self.entries.get(id));
        let unrevealed = included.filter(|entry| entry.has_secrets() && !entry.revealed);
        unrevealed.cloned().collect()
    }

    pub fn included(&self) -> Vec<Row> {
        self.rows(&self.report.included)
    }

    pub fn left_out(&self) -> Vec<Row> {
        let mut rows = self.rows(&self.report.left_out);
        if self.report.unread {
            rows.push(row(
                "Any further entries that are always on",
                "There are more than a turn can take",
            ));
        }
        rows
    }

    fn rows(&self, listing: &Listing) -> Vec<Row> {
        let (mut rows, mut unnamed) = (Vec::new(), BTreeMap::new());
        for (id, verdict, veil) in &listing.verdicts {
            match self.entries.get(id) {
                Some(entry) if entry.is_secret() || self.conceals(veil) => {
                    *unnamed.entry(self.explain_secret(verdict)).or_insert(0) += 1;
                }
                Some(entry) => rows.push(row(wording::name(entry), &self.explain(verdict))),
                None => {}
            }
        }
        for (reason, count) in unnamed {
            rows.push(row(&secrets::count(count), &reason));
        }
        if listing.unlisted > 0 {
            rows.push(row(&format!("{} more", listing.unlisted), ""));
        }
        rows
    }

    fn conceals(&self, veil: &Veil) -> bool {
        veil.secrets().any(|secret| match secret {
            Secret::Setting => true,
            Secret::Entry(id) => self.entries.get(id).is_none_or(|entry| !entry.revealed),
        })
    }

    /// A lack of room is the player's to mend, and says nothing of what the secret is.
    fn explain_secret(&self, verdict: &Verdict) -> String {
        if verdict.is_in() {
            "For the narrator only".to_owned()
        } else if verdict.is_for_room() {
            self.explain(verdict)
        } else {
            "Not given to the narrator".to_owned()
        }
    }

    fn explain(&self, verdict: &Verdict) -> String {
        match verdict {
            Verdict::Constant => "Always on".to_owned(),
            Verdict::Key(key, place) => self.explain_key(key, place),
            Verdict::Sticky(left) => format!("Sticky {}", lasting(*left)),
            Verdict::Chosen => "Chosen by the model".to_owned(),
            Verdict::Budget => "The budget was spent".to_owned(),
            Verdict::NoRoom => "The context had no room for it".to_owned(),
            Verdict::TooLarge(settings) => too_large(settings),
            Verdict::Group => "Another entry of its group won".to_owned(),
            Verdict::Roll(chance) => format!("It missed its {chance}% chance"),
            Verdict::Cooldown(left) => format!("Cooling down {}", lasting(*left)),
            Verdict::Delay(length) => format!("It waits until the story has {length} messages"),
            Verdict::SecondaryKeys => "Its secondary keys ruled it out".to_owned(),
            Verdict::AwaitsRecursion => "It waits for recursion".to_owned(),
            Verdict::Trigger => "It is not for this kind of turn".to_owned(),
            Verdict::Cast => "It is not for this cast".to_owned(),
            Verdict::Outlet => "Its position is an outlet, which no prompt has".to_owned(),
            Verdict::Blank => "It has no text".to_owned(),
        }
    }

    fn explain_key(&self, key: &str, place: &Place) -> String {
        let within = match place {
            Place::Action => "the action",
            Place::Reply => "the reply before",
            Place::Earlier => "an earlier message",
            Place::Sheet => "a character’s description",
            Place::Setting => "the setting",
            Place::Entry(id) => {
                return match self.entries.get(id) {
                    Some(caller) => format!("Called up by “{key}” in {}", wording::name(caller)),
                    None => "Called up by an entry that has since been removed".to_owned(),
                };
            }
        };
        format!("“{key}” in {within}")
    }
}

fn too_large(settings: &[Setting]) -> String {
    let names = settings.iter().map(|setting| match setting {
        Setting::Budget => "“Budget” (budget)",
        Setting::TurnBudget => "“Budget for keyed lore” (turnBudget)",
    });
    let names = Vec::from_iter(names).join(" and ");
    format!("Too large. Shorten it, use a larger context, or raise {names}")
}

/// A turn takes two positions, and `positions` counts from this turn's.
fn lasting(positions: u32) -> String {
    match positions.saturating_sub(1) / 2 {
        0 => "until the next turn".to_owned(),
        1 => "for 1 more turn".to_owned(),
        turns => format!("for {turns} more turns"),
    }
}

fn row(title: &str, detail: &str) -> Row {
    Row {
        title: title.to_owned(),
        detail: detail.to_owned(),
        person: false,
    }
}
