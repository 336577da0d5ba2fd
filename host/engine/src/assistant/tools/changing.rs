//! The tools that propose changes.

use footlight_story::text::fold;
use footlight_story::{RecordId, fold_name};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::numbering::Numbering;
use super::{Done, Toolbox, as_text};
use crate::assistant::Desk;
use crate::assistant::draft::Draft;
use crate::vault::{VaultItem, VaultKind, entry_title};
use crate::{Error, Result};

type Fields = Map<String, Value>;

/// An argument that is not understood is refused, or the model would think that it had effect.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Create {
    kind: VaultKind,
    name: String,
    #[serde(default)]
    fields: Fields,
    #[serde(default)]
    link: Value,
    #[serde(default)]
    source: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Change {
    item: String,
    fields: Fields,
    tag: Value,
    untag: Value,
    link: Value,
    unlink: Value,
    source: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Delete {
    item: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OfEntry {
    item: String,
    #[serde(default)]
    entry: Value,
    #[serde(default)]
    fields: Fields,
    #[serde(default)]
    source: String,
}

impl Toolbox {
    pub(super) async fn create_item(&self, desk: &mut Desk, given: Create) -> Result<Done> {
        let mut draft = Draft::create(&desk.vault, given.kind, &given.name)?;
        set_all(&mut draft, None, &given.fields)?;
        check_name(desk, &draft.item).await?;
        link_all(desk, &mut draft, &given.link, true).await?;
        let title = draft.usual_title();
        self.offer(desk, draft, title, &given.source)
    }

    pub(super) async fn edit_item(&self, desk: &mut Desk, given: Change) -> Result<Done> {
        let mut draft = desk.draft(&given.item).await?;
        let (title, name) = (draft.usual_title(), fold_name(&draft.item.name));
        set_all(&mut draft, None, &given.fields)?;
        if fold_name(&draft.item.name) != name {
            check_name(desk, &draft.item).await?;
        }
        let (added, removed) = (as_text(&given.tag), fold_lines(&as_text(&given.untag)));
        let mut tags = draft.item.tags.clone();
        let known = fold_lines(&tags.join("\n"));
        let added = added
            .lines()
            .filter(|tag| !known.contains(&fold(tag.trim())));
        tags.extend(added.map(str::to_owned));
        tags.retain(|tag| !removed.contains(&fold(tag)));
        if tags != draft.item.tags {
            draft.set(None, "tags", &tags.join("\n"))?;
        }
        link_all(desk, &mut draft, &given.link, true).await?;
        link_all(desk, &mut draft, &given.unlink, false).await?;
        self.offer(desk, draft, title, &given.source)
    }

    pub(super) async fn delete_item(&self, desk: &mut Desk, given: Delete) -> Result<Done> {
        let mut draft = desk.draft(&given.item).await?;
        let title = format!("Delete the {} {}", draft.item.kind(), draft.item.name);
        if desk.library.store().vault_revision(draft.item.id).await? == 0 {
            return Err(Error::request(
                "That has only been proposed. Tell the player to reject it.",
            ));
        }
        draft.delete()?;
        self.offer(desk, draft, title, "")
    }

    pub(super) async fn add_entry(&self, desk: &mut Desk, given: OfEntry) -> Result<Done> {
        let mut draft = desk.draft(&given.item).await?;
        let id = draft.add_entry()?;
        set_all(&mut draft, Some(&id), &given.fields)?;
        let (item, lore) = (&draft.item.name, draft.item.lore());
        let (earlier, new) = lore.split_at(lore.len() - 1);
        let title = entry_title(&new[0]);
        if new[0].content.trim().is_empty() && new[0].hidden.trim().is_empty() {
            return Err(Error::request("Give fields a title, keys and content."));
        }
        if earlier
            .iter()
            .any(|it| fold_name(entry_title(it)) == fold_name(title))
        {
            return Err(Error::request(format!(
                "{item} already has an entry called {title}. Change it with edit_entry, or choose \
                 another title."
            )));
        }
        let title = format!("New entry in {item}: {title}");
        self.offer(desk, draft, title, &given.source)
    }

    pub(super) async fn edit_entry(&self, desk: &mut Desk, given: OfEntry) -> Result<Done> {
        let mut draft = desk.draft(&given.item).await?;
        let place = place(desk, &draft.item, &given.entry).await?;
        let entry = &draft.item.lore()[place];
        let title = format!("Edit {} in {}", entry_title(entry), draft.item.name);
        let id = entry.id.clone();
        set_all(&mut draft, Some(&id), &given.fields)?;
        self.offer(desk, draft, title, &given.source)
    }

    pub(super) async fn remove_entry(&self, desk: &mut Desk, given: OfEntry) -> Result<Done> {
        let mut draft = desk.draft(&given.item).await?;
        let place = place(desk, &draft.item, &given.entry).await?;
        let entry = entry_title(&draft.item.lore()[place]);
        let title = format!("Remove {entry} from {}", draft.item.name);
        draft.remove_entry(place)?;
        self.offer(desk, draft, title, "")
    }

    /// Credit does not rest on the model: unless it names a page that was read, any passage is
    /// credited to all that were read in this turn.
    fn offer(
        &self,
        desk: &mut Desk,
        mut draft: Draft,
        title: String,
        source: &str,
    ) -> Result<Done> {
        if draft.is_empty() {
            return Err(Error::request(
                "That would change nothing. Put the new values in fields, by their names.",
            ));
        }
        let wanted = fold_name(&source.replace('_', " "));
        let mut pages = desk.record.pages.iter();
        let sources = match pages.rfind(|page| fold_name(&page.title) == wanted) {
            Some(page) => std::slice::from_ref(page),
            None if draft.has_prose => &self.sources[..],
            None => &[],
        };
        for source in sources {
            draft.credit(&source.credit)?;
        }
        let proposed = desk.propose(draft, title)?;
        Ok(Done {
            result: format!("Proposed {proposed}. It waits for the player's approval."),
            summary: format!("Proposed {proposed}"),
        })
    }
}

async fn check_name(desk: &Desk, item: &VaultItem) -> Result<()> {
    let (kind, name) = (item.kind(), &item.name);
    let namesakes = desk.named(name).await?;
    let mut others = namesakes
        .iter()
        .map(|it| &it.item)
        .filter(|it| it.id != item.id);
    match others.any(|it| it.kind() == kind && fold_name(&it.name) == fold_name(name)) {
        false => Ok(()),
        true => Err(Error::request(format!(
            "There is already a {kind} called {name}. Change it with edit_item, or choose \
             another name."
        ))),
    }
}

async fn place(desk: &Desk, item: &VaultItem, entry: &Value) -> Result<usize> {
    Numbering::of(desk, item).await?.find(item, &as_text(entry))
}

fn set_all(draft: &mut Draft, entry: Option<&RecordId>, fields: &Fields) -> Result<()> {
    for (name, value) in fields.iter().filter(|(_, value)| !value.is_null()) {
        let field = draft.field(entry, name)?.name;
        match (field.strip_suffix(".1"), value) {
            // A list stands for the whole of a series.
            (Some(series), Value::Array(values)) => {
                let texts = values.iter().map(as_text);
                let mut texts = texts.filter(|text| !text.trim().is_empty());
                for number in 1.. {
                    let name = format!("{series}.{number}");
                    let old = draft.field(entry, &name).map(|field| field.value);
                    match texts.next() {
                        Some(text) => draft.set(entry, &name, &text)?,
                        None if old.is_ok_and(|old| !old.is_empty()) => {
                            draft.set(entry, &name, "")?
                        }
                        None => break,
                    }
                }
            }
            (_, Value::String(tags)) if field == "tags" && !tags.contains('\n') => {
                draft.set(entry, &field, &tags.replace(',', "\n"))?;
            }
            _ => draft.set(entry, &field, &as_text(value))?,
        }
    }
    Ok(())
}

async fn link_all(desk: &Desk, draft: &mut Draft, names: &Value, is_wanted: bool) -> Result<()> {
    let names = as_text(names);
    for name in names.lines() {
        if !name.trim().is_empty() {
            draft.link(&desk.find(name).await?.item, is_wanted)?;
        }
    }
    Ok(())
}

fn fold_lines(text: &str) -> Vec<String> {
    text.lines().map(|line| fold(line.trim())).collect()
}
