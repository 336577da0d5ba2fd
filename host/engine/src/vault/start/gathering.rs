//! Reading the items that were chosen, and all that they link to.

use std::collections::{HashSet, VecDeque};

use footlight_story::VaultId;
use footlight_story::vault::{Card, Material, Scenario, VaultItem, VaultKind};

use crate::vault::{Vault, VaultFilter};
use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Start,
    /// The story has its setting and its player already, so no link changes those.
    Join,
}

/// Whom a lorebook came with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Bearer {
    Story,
    Character(VaultId),
    Persona,
}

#[derive(Default)]
pub(super) struct Gathering {
    pub scenario: Option<VaultItem>,
    pub persona: Option<VaultItem>,
    pub cards: Vec<VaultItem>,
    pub books: Vec<(VaultItem, Bearer)>,
    pub notices: Vec<String>,
}

struct Wanted {
    id: VaultId,
    bearer: Bearer,
    /// The name of what links to it, unless it was chosen.
    linked_from: Option<String>,
}

impl Wanted {
    fn chosen(id: VaultId) -> Self {
        Self {
            id,
            bearer: Bearer::Story,
            linked_from: None,
        }
    }
}

impl Gathering {
    pub async fn of(vault: &Vault, ids: &[VaultId], purpose: Purpose) -> Result<Self> {
        let mut found = Self::default();
        let mut seen = HashSet::new();
        found.follow(vault, ids, purpose, &mut seen).await?;
        if purpose == Purpose::Start
            && found.persona.is_none()
            && let Some(usual) = vault.usual_persona().await?
        {
            found.follow(vault, &[usual], purpose, &mut seen).await?;
        }
        let is_shared =
            |(book, bearer): &(VaultItem, Bearer)| (*bearer == Bearer::Story).then_some(book.id);
        let shared: HashSet<VaultId> = found.books.iter().filter_map(is_shared).collect();
        let books = &mut found.books;
        books.retain(|(book, bearer)| *bearer == Bearer::Story || !shared.contains(&book.id));
        Ok(found)
    }

    pub fn scenario(&self) -> Option<&Scenario> {
        match &self.scenario.as_ref()?.material {
            Material::Scenario(scenario) => Some(scenario),
            _ => None,
        }
    }

    pub fn cards(&self) -> impl Iterator<Item = (&VaultItem, &Card)> {
        self.cards.iter().filter_map(|item| match &item.material {
            Material::Character(card) => Some((item, &**card)),
            _ => None,
        })
    }

    /// What the story could be known by, the best first.
    pub fn leaders(&self) -> impl Iterator<Item = &VaultItem> {
        let books = self.books.iter().filter(|it| it.1 == Bearer::Story);
        let first = self.scenario.iter().chain(&self.cards);
        first.chain(books.map(|it| &it.0)).chain(&self.persona)
    }

    /// What was chosen is read before anything that is linked to, and so takes precedence.
    async fn follow(
        &mut self,
        vault: &Vault,
        ids: &[VaultId],
        purpose: Purpose,
        seen: &mut HashSet<(VaultId, Bearer)>,
    ) -> Result<()> {
        let mut waiting = VecDeque::from_iter(ids.iter().copied().map(Wanted::chosen));
        while let Some(wanted) = waiting.pop_front() {
            if !seen.insert((wanted.id, wanted.bearer)) {
                continue;
            }
            let item = match &wanted.linked_from {
                None => vault.get(wanted.id).await?.item,
                Some(name) => match vault.0.store().vault_item(wanted.id).await? {
                    Some(found) => found.item,
                    None => {
                        self.notice(format!(
                            "{name} links to something that has been deleted from the vault, so the story goes without it."
                        ));
                        continue;
                    }
                },
            };
            let Some(bearer) = self.bearer_after(&item, &wanted, purpose)? else {
                continue;
            };
            let named = self.named_book(vault, &item).await?;
            waiting.extend(item.links.iter().copied().chain(named).map(|id| Wanted {
                id,
                bearer,
                linked_from: Some(item.name.clone()),
            }));
            match item.kind() {
                VaultKind::Character => self.cards.push(item),
                VaultKind::Lorebook => self.books.push((item, bearer)),
                VaultKind::Persona => self.persona = Some(item),
                VaultKind::Scenario => self.scenario = Some(item),
            }
        }
        Ok(())
    }

    /// Whom the item's own lorebooks come with, or `None` if the story has no place for it.
    fn bearer_after(
        &self,
        item: &VaultItem,
        wanted: &Wanted,
        purpose: Purpose,
    ) -> Result<Option<Bearer>> {
        let (kind, is_chosen) = (item.kind(), wanted.linked_from.is_none());
        let (taken, bearer) = match kind {
            VaultKind::Lorebook => return Ok(Some(wanted.bearer)),
            // A persona is in many stories, and brings only its lore to them.
            _ if wanted.bearer == Bearer::Persona => return Ok(None),
            VaultKind::Character => {
                let is_new = self.cards.iter().all(|known| known.id != item.id);
                return Ok(is_new.then_some(Bearer::Character(item.id)));
            }
            _ if purpose == Purpose::Join && !is_chosen => return Ok(None),
            VaultKind::Scenario if purpose == Purpose::Join => {
                return Err(Error::request(format!(
                    "{} is a scenario, which starts a story of its own and cannot join another.",
                    item.name
                )));
            }
            VaultKind::Scenario => (&self.scenario, Bearer::Story),
            VaultKind::Persona => (&self.persona, Bearer::Persona),
        };
        match taken {
            Some(other) if is_chosen => Err(Error::request(format!(
                "A story has one {kind}. Choose {} or {}.",
                other.name, item.name
            ))),
            Some(_) => Ok(None),
            None => Ok(Some(bearer)),
        }
    }

    /// The lorebook that a card names and does not hold.
    async fn named_book(&mut self, vault: &Vault, item: &VaultItem) -> Result<Option<VaultId>> {
        let name = match &item.material {
            Material::Character(card) if !card.linked_book.trim().is_empty() => &card.linked_book,
            _ => return Ok(None),
        };
        let filter = VaultFilter {
            kind: Some(VaultKind::Lorebook),
            name: Some(name.trim().to_owned()),
            ..VaultFilter::default()
        };
        let rows = vault.list(&filter).await?;
        // A card that was exported with its lorebook holds a copy.
        if rows.is_empty() && item.lore().is_empty() {
            self.notice(format!(
                "{} goes with the lorebook {name:?}, which is not in the vault. Import it, and add it to the story.",
                item.name
            ));
        }
        let is_linked = rows.iter().any(|row| item.links.contains(&row.id));
        Ok(rows.first().filter(|_| !is_linked).map(|row| row.id))
    }

    pub fn notice(&mut self, notice: String) {
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }
}
