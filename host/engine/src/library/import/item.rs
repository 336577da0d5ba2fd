//! Importing a character, lorebook, persona or scenario into the vault, and from there into a story.

use std::collections::HashMap;

use footlight_content::Spool;
use footlight_content::export::export_alike;
use footlight_store::{Pictures, VaultFilter};
use footlight_story::text::counted;
use footlight_story::vault::{Material, VaultItem, VaultKind};
use footlight_story::{CharacterSheet, LoreEntry, StoryId, VaultId};

use super::file::Intake;
use super::imported::listed;
use super::{Imported, ImportedKind, Outcome};
use crate::Result;

impl Intake<'_> {
    /// `version` is a card's, and `hash` is of the file.
    pub async fn item(
        self,
        item: VaultItem,
        version: u8,
        spool: &Spool,
        hash: &str,
    ) -> Result<Imported> {
        let lore_entries = item.lore().len();
        let kind = match &item.material {
            Material::Character(card) => ImportedKind::Card {
                version,
                greetings: card.greetings.len(),
                lore_entries,
            },
            Material::Lorebook(_) => ImportedKind::Lorebook { lore_entries },
            Material::Persona(_) => ImportedKind::Persona,
            Material::Scenario(_) => ImportedKind::Scenario,
        };
        let mut imported = Imported::new(kind, &item.name);
        match (self.options.into, item.kind()) {
            (Some(story), VaultKind::Lorebook) => self.lore(&item, story, &mut imported).await?,
            (Some(story), VaultKind::Character | VaultKind::Persona) => {
                self.keep(item, spool, hash, &mut imported).await?;
                self.join(story, &mut imported).await?;
            }
            _ => self.keep(item, spool, hash, &mut imported).await?,
        }
        Ok(imported)
    }

    async fn keep(
        self,
        mut item: VaultItem,
        spool: &Spool,
        hash: &str,
        imported: &mut Imported,
    ) -> Result<()> {
        let (vault, store) = (self.library.vault(), self.library.store());
        let lasting = lasting_id(&item, hash);
        let held = match item.kind() {
            VaultKind::Character if self.is_in_tavern() => item.lore().to_vec(),
            _ => Vec::new(),
        };
        imported.warnings.extend(self.adapt(&mut item));
        imported.name.clone_from(&item.name);
        self.link(&mut item, &mut imported.warnings).await?;
        if !self.options.again {
            if let Some((id, name)) = self.earlier(&item, lasting, hash).await? {
                imported.item = id;
                imported.mark_same(&name);
                return match self.folder {
                    Some(_) => self.relink(&item.links, imported).await,
                    None => Ok(()),
                };
            }
            if let Some(id) = lasting
                && !store.was_in_vault(id).await?
            {
                item.id = id;
            }
            if store.has_namesake(item.kind(), &item.name).await? {
                imported.warnings.push(format!(
                    "The vault already has a {} called {:?}, with other content. Both are kept.",
                    item.kind(),
                    item.name
                ));
            }
        }
        self.warn_of_stale_book(&held, &item, &mut imported.warnings)
            .await?;
        let (id, kind, name) = (item.id, item.kind(), item.name.clone());
        let pictures = Pictures {
            files: spool.files(),
            ..Pictures::default()
        };
        vault
            .save_from(vec![item.into()], pictures, Some(hash))
            .await?;
        imported.item = Some(id);
        if kind == VaultKind::Lorebook {
            let linked = store.link_awaited_book(id, &name).await?;
            let whom = match linked.len() {
                0 => return Ok(()),
                1..=3 => listed(&linked),
                count => format!("{count} characters"),
            };
            let note = format!("It is now linked to {whom}, as their cards ask.");
            imported.warnings.push(note);
        }
        Ok(())
    }

    /// What the vault has or had of it: its id, unless it was deleted, and its name.
    async fn earlier(
        self,
        item: &VaultItem,
        lasting: Option<VaultId>,
        hash: &str,
    ) -> Result<Option<(Option<VaultId>, String)>> {
        let (vault, store) = (self.library.vault(), self.library.store());
        let filter = VaultFilter {
            origin: Some(hash.to_owned()),
            ..VaultFilter::default()
        };
        if let Some(earlier) = vault.list(&filter).await?.pop() {
            return Ok(Some((Some(earlier.id), earlier.name)));
        }
        // It was edited or deleted here on purpose, and a whole folder does not undo that.
        if let Some(id) = lasting.filter(|_| self.folder.is_some())
            && store.was_in_vault(id).await?
        {
            let id = store.vault_item(id).await?.map(|_| id);
            return Ok(Some((id, item.name.clone())));
        }
        if !self.is_in_tavern() {
            for id in self.named(item.kind(), &item.name).await? {
                let namesake = vault.get(id).await?.item;
                if export_alike(&namesake, item) {
                    return Ok(Some((Some(id), namesake.name)));
                }
            }
        }
        Ok(None)
    }

    /// Gives it the lorebook that it names, and the tags and links that its folder has for it.
    async fn link(self, item: &mut VaultItem, warnings: &mut Vec<String>) -> Result<()> {
        if let Material::Character(card) = &item.material
            && !card.linked_book.is_empty()
        {
            match self.find(VaultKind::Lorebook, &card.linked_book).await? {
                Some(book) => item.links.push(book),
                None => warnings.push(format!(
                    "The card goes with the lorebook {:?}, which is not in the vault. Import it, \
                     and the two are linked.",
                    card.linked_book
                )),
            }
        }
        if let Some((piece, known)) = self.folder {
            if !piece.muted.is_empty() {
                warnings.push(
                    "Its muted members are out of the scene in its chats. A new story has them all."
                        .to_owned(),
                );
            }
            item.tags.extend_from_slice(&piece.tags);
            item.links
                .extend(known.all(VaultKind::Character, &piece.cast));
            item.links
                .extend(known.all(VaultKind::Lorebook, &piece.books));
        }
        Ok(())
    }

    async fn join(self, story: StoryId, imported: &mut Imported) -> Result<()> {
        let (vault, Some(id)) = (self.library.vault(), imported.item) else {
            return Ok(());
        };
        if imported.outcome == Outcome::Same {
            let cast: Vec<CharacterSheet> = self.library.store().authored(story).await?;
            if cast.iter().any(|sheet| sheet.origin == Some(id)) {
                imported.story = Some(story);
                return Ok(());
            }
            imported.warnings.clear();
        }
        let joined = vault.add_to_story(id, story).await;
        if joined.is_err() && imported.outcome == Outcome::New {
            vault.delete(id).await?;
        }
        imported.warnings.extend(joined?.notices);
        (imported.story, imported.outcome) = (Some(story), Outcome::Joined);
        Ok(())
    }

    async fn lore(self, book: &VaultItem, story: StoryId, imported: &mut Imported) -> Result<()> {
        let own: Vec<LoreEntry> = self.library.store().authored(story).await?;
        let own = HashMap::<_, _>::from_iter(own.iter().map(|entry| (&entry.id, entry)));
        let mut entries = book.lore().to_vec();
        for entry in &mut entries {
            while own.get(&entry.id).is_some_and(|old| !old.resembles(entry)) {
                entry.id.0.push('+');
            }
        }
        let replaced = entries.iter().filter(|entry| own.contains_key(&entry.id));
        let replaced = replaced.count();
        self.library.import_lore(story, &entries).await?;
        if replaced > 0 {
            imported.warnings.push(format!(
                "The story already had {} of this lorebook, now replaced by the file's.",
                counted(replaced, "entry", "entries")
            ));
        }
        (imported.story, imported.outcome) = (Some(story), Outcome::Joined);
        Ok(())
    }
}

/// The id that it is given the first time, by which it is known even after an edit.
fn lasting_id(item: &VaultItem, hash: &str) -> Option<VaultId> {
    let Material::Character(card) = &item.material else {
        return hash.get(..32)?.parse().ok();
    };
    // SillyTavern rewrites a card's file to note such things as which chat is open.
    let mut card = card.clone();
    card.foreign.clear();
    let written = serde_json::to_vec(&(&item.name, &item.picture, card)).ok()?;
    blake3::hash(&written).to_hex()[..32].parse().ok()
}
