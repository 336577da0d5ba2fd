//! Making, copying and linking items, and changing their pictures and lists of lore.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use footlight_content::PictureFormat;
use footlight_store::Pictures;
use footlight_story::text::fold;
use footlight_story::{LoreEntry, RecordId, VaultId, fold_name, limits};

use super::{Material, Part, Revised, Vault, VaultFilter, VaultItem, VaultKind, VaultRow};
use crate::blocking::blocking;
use crate::{CopyName, Error, Result, copies};

/// Deleted items are left out, and are linked again once they are restored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Links {
    /// What comes along with the item.
    pub to: Vec<VaultRow>,
    /// What it comes along with.
    pub from: Vec<VaultRow>,
}

impl Vault {
    /// An item with nothing but a name that no other of its kind has. It has not been saved.
    pub async fn new_item(&self, kind: VaultKind, name: &str) -> Result<VaultItem> {
        let mut item = blank_item(kind, "");
        self.set(&mut item, Part::Itself, "name", name)?;
        let filter = VaultFilter {
            kind: Some(kind),
            name: Some(item.name.clone()),
            ..VaultFilter::default()
        };
        match self.list(&filter).await?.first() {
            None => Ok(item),
            Some(row) => Err(Error::request(format!(
                "The vault already has a {kind} called {}. Choose another name.",
                row.name
            ))),
        }
    }

    /// Saves one item, with the pictures that are new to it.
    pub async fn save_one(&self, item: Revised, pictures: &[Vec<u8>]) -> Result<Revised> {
        Ok(self.save(vec![item], pictures).await?.remove(0))
    }

    /// The same, whatever has become of it since it was read.
    pub async fn overwrite(&self, item: VaultItem, pictures: &[Vec<u8>]) -> Result<Revised> {
        let revision = self.0.store().vault_revision(item.id).await?;
        self.save_one(Revised { item, revision }, pictures).await
    }

    /// Saves a copy under a name that no other item has.
    pub async fn duplicate(&self, id: VaultId) -> Result<Revised> {
        self.duplicate_as(id, copies::in_english).await
    }

    /// The same, with the name in the client's own words.
    pub async fn duplicate_as(&self, id: VaultId, name: CopyName) -> Result<Revised> {
        let mut item = self.get(id).await?.item;
        let rows = self.list(&VaultFilter::default()).await?;
        let taken = HashSet::<String>::from_iter(rows.iter().map(|row| fold_name(&row.name)));
        let free = copies::free_name(&item.name, name, |name| taken.contains(&fold_name(name)));
        (item.id, item.name) = (VaultId::generate(), free);
        self.save_one(item.into(), &[]).await
    }

    pub async fn links(&self, item: &VaultItem) -> Result<Links> {
        let to = VaultFilter {
            ids: Some(item.links.clone()),
            ..VaultFilter::default()
        };
        let from = VaultFilter {
            links_to: Some(item.id),
            ..VaultFilter::default()
        };
        Ok(Links {
            to: self.list(&to).await?,
            from: self.list(&from).await?,
        })
    }
}

/// An item with nothing but a name, which has not been saved.
pub fn blank_item(kind: VaultKind, name: &str) -> VaultItem {
    let material = match kind {
        VaultKind::Character => Material::Character(Default::default()),
        VaultKind::Persona => Material::Persona(Default::default()),
        VaultKind::Lorebook => Material::Lorebook(Default::default()),
        VaultKind::Scenario => Material::Scenario(Default::default()),
    };
    VaultItem::new(name, material)
}

/// A picture's id and bytes.
pub async fn read_picture(path: &Path) -> Result<(String, Vec<u8>)> {
    let path = path.to_owned();
    blocking(move || {
        let mut bytes = Vec::new();
        let most = limits::PICTURE as u64 + 1;
        let read = File::open(&path).and_then(|file| file.take(most).read_to_end(&mut bytes));
        read.map_err(Error::io(&path))?;
        PictureFormat::of_whole(&bytes)
            .map_err(|fault| Error::request(format!("{} {fault}.", path.display())))?;
        Ok((Pictures::id(&bytes), bytes))
    })
    .await
}

/// Adds a blank lore entry, and returns its place.
pub fn add_entry(item: &mut VaultItem) -> Result<usize> {
    let (kind, book) = (item.kind(), item.name.clone());
    let lore = item.lore_mut().ok_or_else(|| {
        Error::request(format!(
            "A {kind} holds no lore of its own. Link it to a lorebook instead."
        ))
    })?;
    lore.push(LoreEntry {
        id: RecordId::generate(),
        book,
        ..LoreEntry::default()
    });
    Ok(lore.len() - 1)
}

/// The place of the entry that has this number, counted from 1, or this title.
pub fn find_entry(item: &VaultItem, name: &str) -> Result<usize> {
    let lore = item.lore();
    let number = name.trim().parse::<usize>().ok();
    if let Some(number) = number.filter(|number| (1..=lore.len()).contains(number)) {
        return Ok(number - 1);
    }
    let wanted = fold_name(name);
    let titled = (0..lore.len()).filter(|index| fold_name(entry_title(&lore[*index])) == wanted);
    match Vec::from_iter(titled).as_slice() {
        [index] => Ok(*index),
        [] => Err(Error::request(format!(
            "{} has no entry with the number or title {name:?}.",
            item.name
        ))),
        several => Err(Error::request(format!(
            "{} entries have the title {name:?}. Use a number, such as {}.",
            several.len(),
            several[0] + 1
        ))),
    }
}

/// The places of the entries whose title, keys or content have all of these words.
pub fn entries_with(item: &VaultItem, words: &str) -> Vec<usize> {
    let words = fold(words);
    let words = Vec::from_iter(words.split_whitespace());
    let has_all = |entry: &LoreEntry| {
        let keys = entry.activation.keys.join(" ");
        let text = fold(&format!("{} {keys} {}", entry.title, entry.content));
        words.iter().all(|word| text.contains(word))
    };
    let lore = item.lore().iter().enumerate();
    let found = lore.filter(|(_, entry)| words.is_empty() || has_all(entry));
    found.map(|(index, _)| index).collect()
}

/// What a list calls an entry. Many have no title.
pub fn entry_title(entry: &LoreEntry) -> &str {
    let mut names = std::iter::once(&entry.title).chain(&entry.activation.keys);
    let name = names.find(|name| !name.trim().is_empty());
    name.map_or("Untitled", |name| name.trim())
}
