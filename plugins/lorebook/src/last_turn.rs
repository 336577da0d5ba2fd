//! The last turn's report in words, with nothing in it that the player may not know.

use std::collections::BTreeMap;

use footlight_sdk::Result;
use footlight_sdk::lore::{self, LoreEntry};
use footlight_sdk::views::Row;

use crate::report::{Listing, Place, Report, Verdict};
use crate::{secrets, wording};

pub struct LastTurn {
    pub report: Report,
    /// Those that the report names, as they are now.
    entries: BTreeMap<String, LoreEntry>,
}

impl LastTurn {
    pub fn read() -> Result<Self> {
        let report = Report::read()?;
        let mut ids = Vec::new();
        for (id, verdict) in report
            .included
            .verdicts
            .iter()
            .chain(&report.left_out.verdicts)
        {
            ids.push(id.clone());
            if let Verdict::Key(_, Place::Entry(caller) | Place::HiddenPart(caller)) = verdict {
                ids.push(caller.clone());
            }
        }
        let entries = lore::get(&ids)?
            .into_iter()
            .map(|entry| (entry.id.clone(), entry));
        let entries = entries.collect();
        Ok(Self { report, entries })
    }

    /// The entries that gave the narrator something that the player does not know.
    pub fn secrets(&self) -> Vec<LoreEntry> {
        let included = self
            .report
            .included
            .verdicts
            .iter()
            .filter_map(|(id, _)| self.entries.get(id));
        let unrevealed = included.filter(|entry| secrets::has_secrets(entry) && !entry.revealed);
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
        let (mut rows, mut secret) = (Vec::new(), 0);
        for (id, verdict) in &listing.verdicts {
            match self.entries.get(id) {
                Some(entry) if secrets::is_secret(entry) => secret += 1,
                Some(entry) => rows.push(row(wording::name(entry), &self.explain(verdict))),
                None => {}
            }
        }
        if secret > 0 {
            rows.push(row(&secrets::count(secret), "For the narrator only"));
        }
        if listing.unlisted > 0 {
            rows.push(row(&format!("{} more", listing.unlisted), ""));
        }
        rows
    }

    fn explain(&self, verdict: &Verdict) -> String {
        match verdict {
            Verdict::Constant => "Always on".to_owned(),
            Verdict::Key(key, place) => self.explain_key(key, place),
            Verdict::Sticky(left) => format!("Sticky {}", lasting(*left)),
            Verdict::Chosen => "Chosen by the model".to_owned(),
            Verdict::Budget => "The budget was spent".to_owned(),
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
        const SECRET: &str = "Called up by a secret";
        let within = match place {
            Place::Action => "the action",
            Place::Reply => "the reply before",
            Place::Earlier => "an earlier message",
            Place::Sheet => "a character’s description",
            Place::Setting => "the setting",
            Place::Secret => return SECRET.to_owned(),
            Place::Entry(id) | Place::HiddenPart(id) => {
                let Some(caller) = self.entries.get(id) else {
                    return "Called up by an entry that has since been removed".to_owned();
                };
                let was_hidden = caller.secret || matches!(place, Place::HiddenPart(_));
                return match was_hidden && !caller.revealed {
                    true => SECRET.to_owned(),
                    false => format!("Called up by “{key}” in {}", wording::name(caller)),
                };
            }
        };
        format!("“{key}” in {within}")
    }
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
