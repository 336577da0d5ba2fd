//! A pending change to one item, kept as edits so that it can be approved apart from the others.

use footlight_story::{RecordId, VaultId};
use serde::{Deserialize, Serialize};

use crate::vault::{Part, Vault, VaultItem, VaultKind, add_entry, tidy};
use crate::{Error, Result};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Proposal {
    pub number: u32,
    pub title: String,
    pub item: VaultId,
    pub kind: VaultKind,
    /// The saved revision that it was made for. An item that is only proposed has 0.
    pub base: i64,
    pub steps: Vec<Step>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Step {
    pub edit: Edit,
    pub shown: Vec<Difference>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    pub label: String,
    pub before: String,
    pub after: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Edit {
    Create,
    Delete,
    Set {
        entry: Option<RecordId>,
        field: String,
        text: String,
    },
    AddEntry(RecordId),
    RemoveEntry(RecordId),
    Link(VaultId),
    Unlink(VaultId),
    /// A line that names a wiki's page.
    Credit(String),
}

impl Proposal {
    pub fn has(&self, edit: &Edit) -> bool {
        self.steps.iter().any(|step| step.edit == *edit)
    }

    pub fn creates(&self) -> bool {
        self.has(&Edit::Create)
    }

    /// Whether it makes no sense without this earlier one.
    pub fn builds_on(&self, earlier: &Self) -> bool {
        let overlaps = |step: &Step| {
            let mut others = earlier.steps.iter();
            others.any(|other| step.edit.overlaps(&other.edit, self.kind))
        };
        (self.item, self.base) == (earlier.item, earlier.base)
            && (earlier.creates() || self.steps.iter().any(overlaps))
    }

    /// Whether it cannot be approved without this earlier one.
    pub fn needs(&self, earlier: &Self) -> bool {
        self.builds_on(earlier) || earlier.creates() && self.has(&Edit::Link(earlier.item))
    }

    pub fn apply(&self, vault: &Vault, item: &mut VaultItem) -> Result<()> {
        let mut steps = self.steps.iter();
        steps.try_for_each(|step| step.edit.apply(vault, item))?;
        tidy(item)
    }

    /// A run of links or credits is shown as one list.
    pub fn differences(&self) -> Vec<Difference> {
        let mut all: Vec<Difference> = Vec::new();
        for step in &self.steps {
            let is_listed = matches!(step.edit, Edit::Link(_) | Edit::Unlink(_) | Edit::Credit(_));
            for new in &step.shown {
                match all.last_mut() {
                    Some(last) if is_listed && last.label == new.label => {
                        add_line(&mut last.before, &new.before);
                        add_line(&mut last.after, &new.after);
                    }
                    _ => all.push(new.clone()),
                }
            }
        }
        all
    }
}

impl Edit {
    pub fn apply(&self, vault: &Vault, item: &mut VaultItem) -> Result<()> {
        match self {
            Self::Create | Self::Delete => {}
            Self::Set { entry, field, text } => {
                let part = part(item, entry.as_ref())?;
                vault.set(item, part, field, text)?;
            }
            Self::AddEntry(id) => {
                add_entry(item)?;
                if let Some(entry) = item.lore_mut().and_then(|lore| lore.last_mut()) {
                    entry.id = id.clone();
                }
            }
            Self::RemoveEntry(id) => {
                let place = place(item, id)?;
                item.lore_mut().map(|lore| lore.remove(place));
            }
            Self::Link(other) => item.links.push(*other),
            Self::Unlink(other) => item.links.retain(|link| link != other),
            Self::Credit(line) => {
                let field = credit_field(item.kind());
                let mut text = vault.field(item, Part::Itself, field)?.value;
                if !text.lines().any(|known| known == line) {
                    add_line(&mut text, line);
                    vault.set(item, Part::Itself, field, &text)?;
                }
            }
        }
        Ok(())
    }

    /// Whether the outcome depends on which of the two comes first.
    fn overlaps(&self, other: &Self, kind: VaultKind) -> bool {
        match (self.target(kind), other.target(kind)) {
            _ if matches!((self, other), (Self::Credit(_), Self::Credit(_))) => false,
            (Target::Entry(one), Target::Entry(other) | Target::Field(Some(other), _))
            | (Target::Field(Some(one), _), Target::Entry(other)) => one == other,
            (one, other) => one == other,
        }
    }

    fn target(&self, kind: VaultKind) -> Target<'_> {
        match self {
            Self::Create | Self::Delete => Target::Existence,
            // A series is one field, since a removal renumbers it.
            Self::Set { entry, field, .. } => {
                Target::Field(entry.as_ref(), field.split('.').next().unwrap_or(field))
            }
            Self::AddEntry(id) | Self::RemoveEntry(id) => Target::Entry(id),
            Self::Link(id) | Self::Unlink(id) => Target::Link(*id),
            Self::Credit(_) => Target::Field(None, credit_field(kind)),
        }
    }
}

#[derive(PartialEq)]
enum Target<'a> {
    Existence,
    Field(Option<&'a RecordId>, &'a str),
    Entry(&'a RecordId),
    Link(VaultId),
}

/// The field that is for people, and goes along when the item is shared. A persona has only one.
fn credit_field(kind: VaultKind) -> &'static str {
    match kind {
        VaultKind::Character => "creator-notes",
        VaultKind::Lorebook | VaultKind::Persona => "description",
        VaultKind::Scenario => "summary",
    }
}

pub(super) fn part(item: &VaultItem, entry: Option<&RecordId>) -> Result<Part> {
    entry.map_or(Ok(Part::Itself), |id| place(item, id).map(Part::Entry))
}

fn place(item: &VaultItem, id: &RecordId) -> Result<usize> {
    let place = item.lore().iter().position(|entry| entry.id == *id);
    place.ok_or_else(|| Error::request(format!("That entry is no longer in {}.", item.name)))
}

fn add_line(text: &mut String, line: &str) {
    if !text.is_empty() && !line.is_empty() {
        text.push('\n');
    }
    text.push_str(line);
}
