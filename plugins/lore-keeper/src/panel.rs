//! The top of the Lore panel: each proposal as a diff, and what else can be asked for.

use footlight_sdk::lore::{KINDS, LoreEntry};
use footlight_sdk::text::counted;
use footlight_sdk::views::{Button, Card, Diff, Element, Form, Input, Placement, Tone, View};
use footlight_sdk::{Result, player};

use crate::commands::OFFERED;
use crate::plan::{self, Progress};
use crate::proposal::{Outlook, Proposal, name, names};

/// A proposal that the player may see, with its entries as they are now.
pub struct Listed {
    pub proposal: Proposal,
    pub entries: Vec<LoreEntry>,
    pub outlook: Outlook,
}

impl Listed {
    pub fn all() -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for proposal in Proposal::all()? {
            let entries = proposal.entries()?;
            let outlook = proposal.outlook(&entries)?;
            all.extend((outlook != Outlook::Secret).then_some(Self {
                proposal,
                entries,
                outlook,
            }));
        }
        Ok(all)
    }

    /// Why it cannot simply be approved.
    pub fn warning(&self) -> &'static str {
        match self.outlook {
            Outlook::Ready | Outlook::Secret => "",
            Outlook::Stale => "Its entry has changed since. Edit it to approve it.",
            Outlook::Void(why) => why,
        }
    }

    fn elements(&self) -> Vec<Element> {
        let Self {
            proposal, entries, ..
        } = self;
        let number = proposal.number;
        let mut card = Card::new(format!("{number}. {}", proposal.title), "");
        card.tag = match self.outlook {
            Outlook::Ready => proposal.sort(),
            _ => "Out of date",
        }
        .to_owned();
        if let [_, others @ ..] = entries.as_slice()
            && !others.is_empty()
        {
            let others = Vec::from_iter(others.iter().map(name));
            card.summary = format!("Takes in {}", others.join(", "));
        }
        let note = format!("From {}. {}", proposal.source, self.warning());
        card.note = note.trim_end().to_owned();
        if matches!(self.outlook, Outlook::Void(_)) {
            card.buttons = vec![Button::new("Dismiss", "reject", number)];
            return vec![Element::Card(card)];
        }
        card.forms.push(form(proposal));
        if self.outlook == Outlook::Ready {
            card.buttons.push(Button::new("Approve", "approve", number));
        }
        card.buttons.push(Button::new("Reject", "reject", number));

        let words = proposal.words(entries);
        let old_texts = Vec::from_iter(entries.iter().map(|entry| entry.content.as_str()));
        let old_keys = Vec::from_iter(entries.iter().take(1).flat_map(names).cloned());
        let new_keys = words.keys.iter().chain(&words.aliases);
        let mut keys = old_keys.clone();
        keys.extend(new_keys.filter(|key| !old_keys.contains(key)).cloned());
        let diff = |label: &str, before, after| {
            let label = label.to_owned();
            Element::Diff(Diff {
                label,
                before,
                after,
            })
        };
        let text = diff("", old_texts.join(" "), words.content);
        let keys = (keys != old_keys).then(|| diff("Keys", old_keys.join(", "), keys.join(", ")));
        [Element::Card(card), text]
            .into_iter()
            .chain(keys)
            .collect()
    }
}

fn form(proposal: &Proposal) -> Form {
    let (mut inputs, mut keys) = (Vec::new(), "Keys to add, with commas between");
    if proposal.bases.is_empty() {
        let kinds = KINDS.map(|(name, _)| name);
        let kind = kinds.iter().find(|kind| **kind == proposal.kind);
        inputs.push(Input::new("title", "Title", &proposal.title));
        inputs.push(Input::new("type", "Type", kind.unwrap_or(&kinds[0])).choices(&kinds));
        keys = "Keys, with commas between";
    }
    inputs.push(Input::new("keys", keys, proposal.keys.join(", ")));
    inputs.push(Input::new("content", "Content", &proposal.content).multiline());
    Form::new("Edit and approve", "edit", proposal.number, inputs)
}

pub fn view() -> Result<View> {
    let listed = Listed::all()?;
    let mut elements = vec![Element::Heading("Proposed changes".to_owned())];
    if plan::is_full(&Proposal::all()?) {
        let aside = "No more chapters are read until you have decided on some of these.";
        elements.push(Element::text(Tone::Quiet, aside));
    } else if listed.is_empty() {
        let aside = "None is waiting. Lore Keeper reads each chapter as it closes.";
        elements.push(Element::text(Tone::Quiet, aside));
    }

    let mut buttons = Vec::new();
    let ready = Vec::from_iter(listed.iter().filter(|it| it.outlook == Outlook::Ready));
    if let [_, .., last] = ready.as_slice() {
        // By number, so that one that arrives meanwhile is not approved unseen.
        let last = last.proposal.number;
        buttons.push(Button::new("Approve all", "approve-up-to", last));
    }
    let progress = Progress::read()?;
    if player::requested_work().is_some() {
        buttons.push(Button::new("Stop reading", "keeper", "cancel"));
    } else if player::view_state() == OFFERED {
        let label = format!(
            "Make {}",
            counted(progress.backlog_calls()?, "model call", "model calls")
        );
        buttons.push(Button::new(&label, "keeper", "start"));
        buttons.push(Button::new("Not now", "keeper", "cancel"));
    } else {
        buttons.push(Button::new("Read the latest turns", "keeper", "review"));
        if !progress.backlog(1)?.is_empty() {
            buttons.push(Button::new("Read earlier chapters…", "keeper", "backlog"));
        }
    }
    elements.push(Element::Buttons(buttons));
    elements.extend(listed.iter().flat_map(Listed::elements));
    Ok(View::new("Lore", Placement::Panel, elements).section("proposals", -10, 0))
}
