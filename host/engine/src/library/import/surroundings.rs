//! What a vault item takes from the folder that it is in.

use std::collections::HashSet;

use footlight_content::tavern_folder::filters_by_tag;
use footlight_store::{VaultFilter, VaultRow};
use footlight_story::text::counted;
use footlight_story::vault::{Card, Material, VaultItem, VaultKind};
use footlight_story::{LoreEntry, VaultId};

use super::file::Intake;
use super::{Imported, Outcome};
use crate::Result;

impl Intake<'_> {
    /// Whether the file is a card or a lorebook in SillyTavern's own folder.
    pub fn is_in_tavern(self) -> bool {
        self.folder.is_some_and(|(piece, _)| piece.lore.is_some())
    }

    /// Makes it act as it did where it came from. Returns warnings.
    pub fn adapt(self, item: &mut VaultItem) -> Vec<String> {
        let mut warnings = Vec::new();
        let settings = self.folder.and_then(|(piece, _)| piece.lore.as_ref());
        let Some(((piece, known), settings)) = self.folder.zip(settings) else {
            let count = item.lore().iter().filter(|it| filters_by_tag(it)).count();
            warnings.extend((count > 0).then(|| {
                format!(
                    "The filter by tag in {} has no effect, as only SillyTavern's whole folder \
                     says who has each tag.",
                    counted(count, "entry", "entries")
                )
            }));
            return warnings;
        };
        if piece.note.is_some() {
            warnings.push(
                "Their author's note is in their chats. A new story with them has none.".into(),
            );
        }
        match &mut item.material {
            Material::Character(card) => {
                let file = format!("{}.png", piece.key);
                card.foreign.insert(Card::FILE.to_owned(), file.into());
                let data = card.foreign.get("data");
                let held = data.and_then(|data| data["extensions"]["world"].as_str());
                let name = held.unwrap_or(&card.linked_book).to_owned();
                // SillyTavern plays the file, and never the copy that the card holds.
                if known.get(VaultKind::Lorebook, &name).is_some() {
                    card.linked_book = name;
                    card.book = None;
                }
            }
            // SillyTavern knows it by its file's name, whatever name is inside.
            Material::Lorebook(_) => item.name.clone_from(&piece.key),
            Material::Persona(_) | Material::Scenario(_) => {}
        }
        if !item.lore().is_empty() {
            let entries = item.lore_mut().into_iter().flatten();
            entries.for_each(|entry| settings.apply_to(entry));
        }
        warnings
    }

    /// Says so if a card gave up entries that its lorebook's file does not have.
    pub async fn warn_of_stale_book(
        self,
        held: &[LoreEntry],
        item: &VaultItem,
        warnings: &mut Vec<String>,
    ) -> Result<()> {
        if let Material::Character(card) = &item.material
            && card.book.is_none()
            && !held.is_empty()
            && let Some(book) = self.find(VaultKind::Lorebook, &card.linked_book).await?
        {
            let book = self.library.vault().get(book).await?.item;
            let current = HashSet::<_>::from_iter(book.lore().iter().map(|it| &it.content));
            if held.iter().any(|entry| !current.contains(&entry.content)) {
                warnings.push(format!(
                    "The card holds a lorebook that differs from {:?}, which SillyTavern plays \
                     in its place. The card is linked to that one, and its own was left out.",
                    book.name
                ));
            }
        }
        Ok(())
    }

    async fn rows(self, ids: Vec<VaultId>) -> Result<Vec<VaultRow>> {
        let filter = VaultFilter {
            ids: Some(ids),
            ..VaultFilter::default()
        };
        self.library.vault().list(&filter).await
    }

    /// For an item that is here already: moves its links on to the versions that its folder now has.
    pub async fn relink(self, wanted: &[VaultId], imported: &mut Imported) -> Result<()> {
        let Some(id) = imported.item else {
            return Ok(());
        };
        let links = self
            .rows(vec![id])
            .await?
            .pop()
            .map(|row| row.links)
            .unwrap_or_default();
        let only_in = |one: &[VaultId], other: &[VaultId]| {
            Vec::from_iter(one.iter().copied().filter(|id| !other.contains(id)))
        };
        let mut olds = self.rows(only_in(&links, wanted)).await?;
        for new in self.rows(only_in(wanted, &links)).await? {
            let earlier = olds
                .iter()
                .position(|old| (old.kind, &old.name) == (new.kind, &new.name));
            let Some(old) = earlier.map(|index| olds.remove(index)) else {
                continue;
            };
            let (kind, name) = (new.kind, &new.name);
            if !self.library.store().relink(id, old.id, new.id).await? {
                imported.warnings.push(format!(
                    "It stays linked to the {kind} {name:?} that you edited here, not to the folder's."
                ));
                continue;
            }
            if std::mem::replace(&mut imported.outcome, Outcome::Grown) == Outcome::Same {
                imported.warnings.remove(0);
            }
            let note = format!("It is now linked to the folder's newer {kind} {name:?}.");
            imported.warnings.push(note);
        }
        Ok(())
    }
}
