//! Putting a proposal together, with each edit tried on a copy of the item.

use footlight_content::editing::Input;
use footlight_story::RecordId;

use super::proposal::{Difference, Edit, Proposal, Step, part};
use crate::Result;
use crate::vault::{Field, Part, Revised, Vault, VaultItem, VaultKind, blank_item, entry_title};

const UNSEEN: &str = "(Not shown, to spoil nothing. Once approved, it is in the vault.)";

pub(super) struct Draft {
    vault: Vault,
    /// As it would be.
    pub item: VaultItem,
    base: i64,
    steps: Vec<Step>,
    is_new: bool,
    /// Whether it writes a passage, which may have come from a wiki.
    pub has_prose: bool,
}

impl Draft {
    pub fn of(vault: &Vault, Revised { item, revision }: Revised) -> Self {
        Self {
            vault: vault.clone(),
            item,
            base: revision,
            steps: Vec::new(),
            is_new: false,
            has_prose: false,
        }
    }

    pub fn create(vault: &Vault, kind: VaultKind, name: &str) -> Result<Self> {
        let mut draft = Self::of(vault, blank_item(kind, "").into());
        draft.is_new = true;
        draft.step(Edit::Create, Vec::new())?;
        draft.set(None, "name", name)?;
        Ok(draft)
    }

    pub fn field(&self, entry: Option<&RecordId>, name: &str) -> Result<Field> {
        self.vault.field(&self.item, part(&self.item, entry)?, name)
    }

    /// A value that is the same as before is left out.
    pub fn set(&mut self, entry: Option<&RecordId>, name: &str, text: &str) -> Result<()> {
        let before = self.field(entry, name)?;
        let edit = Edit::Set {
            entry: entry.cloned(),
            field: before.name.clone(),
            text: text.to_owned(),
        };
        edit.apply(&self.vault, &mut self.item)?;
        let after = self.field(entry, &before.name)?.value;
        if after == before.value {
            return Ok(());
        }
        self.has_prose |= before.input == Input::Prose && !after.is_empty();
        let label = match part(&self.item, entry)? {
            Part::Entry(place) if self.is_new => format!("Entry {}: {}", place + 1, before.label),
            _ => before.label,
        };
        let shown = vec![difference(&label, &before.value, &after)];
        self.steps.push(Step { edit, shown });
        Ok(())
    }

    /// Sets a field of a new item, and keeps its text out of the diff.
    pub fn set_unseen(&mut self, name: &str, text: &str) -> Result<()> {
        let earlier = self.steps.len();
        self.set(None, name, text)?;
        for shown in self.steps[earlier..]
            .iter_mut()
            .flat_map(|it| &mut it.shown)
        {
            UNSEEN.clone_into(&mut shown.after);
        }
        Ok(())
    }

    pub fn add_entry(&mut self) -> Result<RecordId> {
        let id = RecordId::generate();
        self.step(Edit::AddEntry(id.clone()), Vec::new())?;
        Ok(id)
    }

    pub fn remove_entry(&mut self, place: usize) -> Result<()> {
        let mut blank = blank_item(VaultKind::Lorebook, "");
        Edit::AddEntry(RecordId::default()).apply(&self.vault, &mut blank)?;
        let shown = self.losses(Part::Entry(place), &blank, Part::Entry(0));
        self.step(Edit::RemoveEntry(self.item.lore()[place].id.clone()), shown)
    }

    pub fn delete(&mut self) -> Result<()> {
        let blank = blank_item(self.item.kind(), "");
        let mut shown = self.losses(Part::Itself, &blank, Part::Itself);
        let titles = Vec::from_iter(self.item.lore().iter().map(entry_title)).join("\n");
        shown.extend((!titles.is_empty()).then(|| difference("Lore entries", &titles, "")));
        self.step(Edit::Delete, shown)
    }

    pub fn link(&mut self, other: &VaultItem, is_wanted: bool) -> Result<()> {
        let name = format!("{} ({})", other.name, other.kind());
        match (self.item.links.contains(&other.id), is_wanted) {
            (false, true) if other.id != self.item.id => {
                self.step(Edit::Link(other.id), vec![difference("Links", "", &name)])
            }
            (true, false) => {
                self.step(Edit::Unlink(other.id), vec![difference("Links", &name, "")])
            }
            _ => Ok(()),
        }
    }

    pub fn credit(&mut self, line: &str) -> Result<()> {
        let shown = vec![difference("Credit", "", line)];
        self.step(Edit::Credit(line.to_owned()), shown)
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// What most proposals are called.
    pub fn usual_title(&self) -> String {
        let (kind, name) = (self.item.kind(), &self.item.name);
        match self.is_new {
            true => format!("New {kind}: {name}"),
            false => format!("Edit the {kind} {name}"),
        }
    }

    pub fn finish(self, number: u32, title: String) -> Proposal {
        Proposal {
            number,
            title,
            item: self.item.id,
            kind: self.item.kind(),
            base: self.base,
            steps: self.steps,
        }
    }

    fn step(&mut self, edit: Edit, shown: Vec<Difference>) -> Result<()> {
        edit.apply(&self.vault, &mut self.item)?;
        self.steps.push(Step { edit, shown });
        Ok(())
    }

    /// The fields that are not as they are in a blank one.
    fn losses(&self, own: Part, blank: &VaultItem, its: Part) -> Vec<Difference> {
        let usual = self.vault.fields(blank, its);
        let fields = self.vault.fields(&self.item, own);
        let set = fields.iter().filter(|field| is_set(field, &usual));
        Vec::from_iter(set.map(|field| difference(&field.label, &field.value, "")))
    }
}

/// Whether a field holds anything but what it has in `usual`.
pub(super) fn is_set(field: &Field, usual: &[Field]) -> bool {
    let is_same = |other: &Field| other.name == field.name && other.value == field.value;
    !field.value.is_empty() && !usual.iter().any(is_same)
}

fn difference(label: &str, before: &str, after: &str) -> Difference {
    Difference {
        label: label.to_owned(),
        before: before.to_owned(),
        after: after.to_owned(),
    }
}
