//! Searching and reading the vault, with pending changes in place.

use footlight_story::text::fold;
use serde::Deserialize;
use serde_json::Value;

use super::numbering::Numbering;
use super::{Done, Toolbox, as_text};
use crate::Result;
use crate::assistant::draft::is_set;
use crate::assistant::pending::short_id;
use crate::assistant::{Desk, one_line};
use crate::vault::{
    Part, Revised, VaultFilter, VaultItem, VaultKind, add_entry, blank_item, entry_title,
};

/// Characters of an item's summary in a list.
const SUMMARY: usize = 80;

#[derive(Deserialize)]
pub(super) struct Search {
    #[serde(default)]
    words: String,
    kind: Option<VaultKind>,
}

#[derive(Deserialize)]
pub(super) struct Read {
    item: String,
    #[serde(default)]
    entry: Value,
    part: Option<usize>,
}

impl Toolbox {
    pub(super) async fn search_vault(&self, desk: &Desk, search: Search) -> Result<Done> {
        let (touched, words) = (desk.touched().await?, fold(&search.words));
        let mut lines = Vec::new();
        for Revised { item, .. } in &touched {
            let (tags, texts) = (item.tags.join(" "), item.texts().join(" "));
            let text = fold(&format!("{} {tags} {texts}", item.name));
            if search.kind.is_none_or(|kind| kind == item.kind())
                && words.split_whitespace().all(|word| text.contains(word))
            {
                let (name, kind, id) = (&item.name, item.kind(), short_id(item.id));
                let summary = one_line(&texts);
                lines.push(format!(
                    "{name} ({kind}, id {id}, pending): {summary:.SUMMARY$}"
                ));
            }
        }
        let filter = VaultFilter {
            kind: search.kind,
            words: search.words.clone(),
            ..VaultFilter::default()
        };
        for row in desk.vault.list(&filter).await? {
            if touched.iter().all(|it| it.item.id != row.id) {
                let (name, kind, id, summary) = (row.name, row.kind, short_id(row.id), row.summary);
                lines.push(format!("{name} ({kind}, id {id}): {summary:.SUMMARY$}"));
            }
        }
        let (count, all) = (lines.len(), lines.join("\n"));
        let result = match self.part_of(&all, None)? {
            _ if count == 0 => "Nothing was found.".to_owned(),
            (first, more) if more.is_empty() => first.to_owned(),
            (first, _) => format!("{first}\nThere are {count} in all. Add words to find others."),
        };
        let summary = match one_line(&search.words) {
            words if words.is_empty() => format!("Listed the vault: {count} found"),
            words => format!("Searched the vault for “{words}”: {count} found"),
        };
        Ok(Done { summary, result })
    }

    pub(super) async fn read_item(&self, desk: &Desk, read: Read) -> Result<Done> {
        let item = desk.find(&read.item).await?.item;
        let (summary, text) = match as_text(&read.entry).trim() {
            "" => (format!("Read {}", item.name), whole(desk, &item).await?),
            entry => {
                let place = Numbering::of(desk, &item).await?.find(&item, entry)?;
                let mut blank = blank_item(VaultKind::Lorebook, "");
                let its = Part::Entry(add_entry(&mut blank)?);
                let title = entry_title(&item.lore()[place]);
                let fields = fields(desk, (&item, Part::Entry(place)), (&blank, its));
                (format!("Read {title} in {}", item.name), fields.join("\n"))
            }
        };
        let (part, more) = self.part_of(&text, read.part)?;
        let result = format!("{part}\n{more}").trim().to_owned();
        Ok(Done { summary, result })
    }
}

async fn whole(desk: &Desk, item: &VaultItem) -> Result<String> {
    let blank = blank_item(item.kind(), "");
    let mut lines = vec![format!(
        "A {}, with the id {}.",
        item.kind(),
        short_id(item.id)
    )];
    lines.extend(fields(desk, (item, Part::Itself), (&blank, Part::Itself)));
    for id in &item.links {
        let linked = desk.item(*id).await?.map(|it| it.item);
        lines.extend(linked.map(|it| format!("It links to the {} {}.", it.kind(), it.name)));
    }
    for (number, title) in Numbering::of(desk, item).await?.titles(item) {
        lines.push(format!("Lore entry {number}: {title}"));
    }
    Ok(lines.join("\n"))
}

/// Those that are not as they are in a blank one.
fn fields(desk: &Desk, own: (&VaultItem, Part), blank: (&VaultItem, Part)) -> Vec<String> {
    let usual = desk.vault.fields(blank.0, blank.1);
    let fields = desk.vault.fields(own.0, own.1);
    let set = fields.iter().filter(|field| is_set(field, &usual));
    Vec::from_iter(set.map(|field| format!("[{}] {}", field.name, field.value)))
}
