//! Reading lore with or without its secrets, and changing it.

mod changes;

use std::sync::Arc;

use footlight_story::text::{Literal, fold};
use footlight_story::{self as domain, Operation, PlayedLore, RecordId, StageKind, State};

use super::{Guest, PAGE};
use crate::Effect;
use crate::bindings::footlight::plugin::lore::{
    Candidate, Change, Filter, Host, LoreEntry, Matching, Overview, Page, Standing,
};
use crate::contract::{Error, Person, Result};

/// The lore as one call may know it.
struct Reader {
    book: Arc<PlayedLore>,
    state: State,
    sees_secrets: bool,
}

impl Reader {
    fn knows_secrets_of(&self, entry: &domain::LoreEntry) -> bool {
        self.sees_secrets || self.state.is_revealed(&entry.id)
    }

    fn knows(&self, entry: &domain::LoreEntry) -> bool {
        !entry.secret || self.knows_secrets_of(entry)
    }

    fn get(&self, id: String) -> Option<&domain::LoreEntry> {
        self.book
            .get(&RecordId(id))
            .filter(|entry| self.knows(entry))
    }

    fn find(&self, id: String) -> Result<&domain::LoreEntry> {
        let gone = || Error::Refused("there is no such lore entry".to_owned());
        self.get(id).ok_or_else(gone)
    }

    fn show(&self, entry: &domain::LoreEntry) -> LoreEntry {
        let mut shown = outgoing(entry);
        shown.revealed = self.state.is_revealed(&entry.id);
        if !self.knows_secrets_of(entry) {
            shown.hidden.clear();
        }
        shown
    }
}

fn outgoing(entry: &domain::LoreEntry) -> LoreEntry {
    LoreEntry {
        id: entry.id.0.clone(),
        title: entry.title.clone(),
        kind: entry.kind.into(),
        book: entry.book.clone(),
        aliases: entry.aliases.clone(),
        content: entry.content.clone(),
        hidden: entry.hidden.clone(),
        secret: entry.secret,
        revealed: false,
        order: entry.order,
        position: entry.position.into(),
        depth: entry.depth,
        activation: entry.activation.clone().into(),
    }
}

impl Guest {
    /// The lore is read and indexed once, which is no plugin's doing.
    async fn lore(&mut self) -> Result<Reader> {
        self.require_story()?;
        Ok(Reader {
            book: self.clock.stopped_during(self.host.lore()).await?,
            state: self.host.state(),
            sees_secrets: self.sees_secrets(),
        })
    }
}

impl Host for Guest {
    async fn get_overview(&mut self) -> Result<Overview> {
        let Reader { book, state, .. } = self.lore().await?;
        Ok(Overview {
            entries: book.count() as u32,
            secret: book.secrets().filter(|e| !state.is_revealed(&e.id)).count() as u32,
            scan_depth: book.authored.scan_depth,
            sources: Vec::from_iter(book.authored.sources.iter().map(|&it| it.into())),
        })
    }

    async fn get(&mut self, ids: Vec<String>) -> Result<Vec<LoreEntry>> {
        let lore = self.lore().await?;
        let found = ids
            .into_iter()
            .take(PAGE as usize)
            .filter_map(|id| lore.get(id));
        Ok(found.map(|entry| lore.show(entry)).collect())
    }

    async fn browse(&mut self, filter: Filter, page: Page) -> Result<(Vec<LoreEntry>, u32)> {
        let mut lore = self.lore().await?;
        lore.sees_secrets &= !filter.public_only;
        let wanted = Literal::new(&filter.text, false);
        let passes = |entry: &&domain::LoreEntry| {
            let names = entry.activation.keys.iter().chain(&entry.aliases);
            let mut texts = names.chain([&entry.title, &entry.content]);
            let has = |wanted: &Literal| texts.any(|t| wanted.in_folded(&fold(t)).next().is_some());
            lore.knows(entry) && wanted.as_ref().is_none_or(has)
        };
        let passed: Vec<_> = lore.book.entries().filter(passes).collect();
        let count = passed.len() as u32;
        Ok((page.of(passed, |entry| lore.show(entry)), count))
    }

    async fn constants(&mut self, page: Page) -> Result<Vec<LoreEntry>> {
        let lore = self.lore().await?;
        let known = lore.book.constants().filter(|entry| lore.knows(entry));
        Ok(page.of(known, |entry| lore.show(entry)))
    }

    async fn scan(&mut self, texts: Vec<String>, matching: Matching) -> Result<Vec<Candidate>> {
        let lore = self.lore().await?;
        let usual = domain::Matching {
            case_sensitive: matching.case_sensitive,
            whole_words: matching.whole_words,
        };
        let found = lore.book.scan(&texts, usual).into_iter();
        let known = found.filter(|(entry, _)| lore.knows(entry));
        let candidate = |(entry, hits): (_, domain::KeyHits)| Candidate {
            entry: lore.show(entry),
            keys: hits.keys,
            secondary_keys: hits.secondary_keys,
        };
        Ok(known.take(PAGE as usize).map(candidate).collect())
    }

    async fn keepers(&mut self, id: String) -> Result<Vec<Person>> {
        let lore = self.lore().await?;
        let keepers = lore
            .get(id)
            .into_iter()
            .flat_map(|it| it.known_to.keepers());
        let person = |sheet: &domain::CharacterSheet| Person {
            id: sheet.id.0.clone(),
            name: sheet.name.clone(),
        };
        let sheets = keepers.filter_map(|id| lore.state.sheet(id));
        Ok(sheets.map(person).collect())
    }

    async fn named(&mut self, name: String) -> Result<Vec<LoreEntry>> {
        let lore = self.lore().await?;
        let index = async { _ = lore.book.authored.index_names() };
        self.clock.stopped_during(index).await;
        let known = lore.book.named(&name).filter(|entry| lore.knows(entry));
        Ok(known.take(PAGE as usize).map(|it| lore.show(it)).collect())
    }

    async fn get_standing(&mut self, id: String) -> Result<Standing> {
        let lore = self.lore().await?;
        let entry = lore.find(id)?;
        Ok(match lore.book.is_played(&entry.id) {
            false if entry.shielded => Standing::Shielded,
            false => Standing::Authored,
            true if lore.book.authored.get(&entry.id).is_some() => Standing::Reworded,
            true => Standing::Added,
        })
    }

    async fn withdrawn(&mut self, page: Page) -> Result<Vec<LoreEntry>> {
        let lore = self.lore().await?;
        let known = lore.book.withdrawn().filter(|entry| lore.knows(entry));
        Ok(page.of(known, |entry| lore.show(entry)))
    }

    async fn propose(&mut self, batch: Vec<Change>) -> Result<()> {
        self.require_stage(StageKind::Lore)?;
        let operations = self.lore().await?.layers(batch)?;
        self.stage(operations)
    }

    async fn blank(&mut self) -> LoreEntry {
        outgoing(&domain::LoreEntry::default())
    }

    async fn save(&mut self, entry: LoreEntry) -> Result<()> {
        self.require_stage(StageKind::Lore)?;
        let effect = self.lore().await?.saving(entry)?;
        self.host.ask_for(effect)
    }

    async fn remove(&mut self, id: String) -> Result<()> {
        self.require_stage(StageKind::Lore)?;
        let id = self.lore().await?.find(id)?.id.clone();
        self.host.ask_for(Effect::Lore(id, None))
    }

    async fn set_shielded(&mut self, id: String, shielded: bool) -> Result<()> {
        self.require_stage(StageKind::Lore)?;
        let effect = self.lore().await?.shielding(id, shielded)?;
        self.host.ask_for(effect)
    }

    async fn set_revealed(&mut self, id: String, revealed: bool) -> Result<()> {
        let lore = self.lore().await?.find(id)?.id.clone();
        // Revealing an entry is a way to read it.
        let sees_secrets = self.sees_secrets();
        self.require(sees_secrets, || "story: secrets".to_owned())?;
        self.stage(vec![Operation::SetRevealed { lore, revealed }])
    }
}
