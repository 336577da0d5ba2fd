//! Sheets for characters and a persona, under names that nobody else in the story has.

use std::collections::{HashMap, HashSet};

use footlight_story::vault::{Card, Material, VaultItem};
use footlight_story::{CardFields, CharacterSheet, RecordId, State, clip_name, fold_name, limits};

use super::gathering::Gathering;
use crate::library::OWN_CHARACTER;

/// Room for a space and a number after a name.
const NUMBERING: usize = 8;

pub(super) struct Cast {
    known: Vec<CharacterSheet>,
    /// Folded names and aliases.
    names: HashSet<String>,
    ids: HashSet<RecordId>,
    /// Those who first appeared in play, by folded name. A card of that name is theirs.
    unwritten: HashMap<String, RecordId>,
    /// Whom a persona takes over.
    player: CharacterSheet,
}

impl Cast {
    pub fn among(known: &[CharacterSheet]) -> Self {
        let names = known
            .iter()
            .flat_map(|it| it.aliases.iter().chain([&it.name]));
        Self {
            names: names
                .map(|name| fold_name(name))
                .chain([String::new()])
                .collect(),
            ids: known.iter().map(|sheet| sheet.id.clone()).collect(),
            known: known.to_vec(),
            unwritten: HashMap::new(),
            player: CharacterSheet {
                id: RecordId(OWN_CHARACTER.to_owned()),
                player: true,
                ..CharacterSheet::default()
            },
        }
    }

    /// For a story that has begun.
    pub fn join_play(&mut self, state: &State, player: CharacterSheet) {
        let played = state.characters().into_iter().filter(|it| !it.authored);
        self.unwritten = played.map(|it| (fold_name(&it.name), it.id)).collect();
        self.player = player;
    }

    /// The name itself if nobody answers to it, or else with a number. From then on it is taken.
    pub fn free_name(&mut self, name: &str) -> String {
        let stem = String::from_iter(name.chars().take(limits::NAME - NUMBERING));
        let (mut free, mut number) = (name.to_owned(), 1);
        while !self.names.insert(fold_name(&free)) {
            number += 1;
            free = format!("{stem} {number}");
        }
        free
    }

    /// The persona's sheet, if there is one, and then the characters'.
    pub fn admit(&mut self, found: &mut Gathering) -> Vec<CharacterSheet> {
        let mut sheets = Vec::from_iter(found.persona.iter().filter_map(|it| self.persona(it)));
        // A scenario takes the place of each card's own.
        let has_scenario = found
            .scenario()
            .is_some_and(|it| !it.setting.trim().is_empty());
        let mut notices = Vec::new();
        for (item, card) in found.cards() {
            let mut sheet = self.character(item, card, &mut notices);
            if has_scenario {
                sheet.card.scenario.clear();
            }
            sheets.push(sheet);
        }
        // Names come before aliases.
        for sheet in &mut sheets {
            let known = self.known.iter().find(|known| known.id == sheet.id);
            let is_theirs = |alias: &String| known.is_some_and(|it| it.aliases.contains(alias));
            let aliases = &mut sheet.aliases;
            aliases.retain(|alias| self.names.insert(fold_name(alias)) || is_theirs(alias));
        }
        found.notices.extend(notices);
        sheets
    }

    fn persona(&mut self, item: &VaultItem) -> Option<CharacterSheet> {
        let Material::Persona(persona) = &item.material else {
            return None;
        };
        self.names.insert(fold_name(&item.name));
        Some(CharacterSheet {
            id: self.player.id.clone(),
            name: item.name.clone(),
            title: persona.title.clone(),
            description: persona.description.clone(),
            player: true,
            portrait: item.picture.clone(),
            stats: self.player.stats.clone(),
            origin: Some(item.id),
            ..CharacterSheet::default()
        })
    }

    fn character(
        &mut self,
        item: &VaultItem,
        card: &Card,
        notices: &mut Vec<String>,
    ) -> CharacterSheet {
        let earlier = self.known.iter().find(|it| it.origin == Some(item.id));
        let base = earlier.cloned().unwrap_or_else(|| {
            let name = self.free_name(&item.name);
            if name != item.name {
                notices.push(format!(
                    "Someone else in this story answers to {:?}, so the newcomer is {name}.",
                    item.name
                ));
            }
            let played = self.unwritten.get(&fold_name(&name)).cloned();
            let mut id = played.unwrap_or_else(|| RecordId::from_name(&name));
            if !self.ids.insert(id.clone()) {
                id = RecordId::generate();
            }
            CharacterSheet {
                id,
                name,
                ..CharacterSheet::default()
            }
        });
        let aliases = card.aliases.iter().chain([&card.nickname]);
        let mut aliases = Vec::from_iter(aliases.filter_map(|alias| clip_name(alias)));
        let mut seen = HashSet::new();
        aliases.retain(|alias| seen.insert(fold_name(alias)));
        CharacterSheet {
            aliases,
            title: card.title.clone(),
            description: card.description.clone(),
            voice: card.voice.clone(),
            secret: card.secret.clone(),
            portrait: item.picture.clone(),
            origin: Some(item.id),
            card: CardFields {
                nickname: clip_name(&card.nickname).unwrap_or_default(),
                personality: card.personality.clone(),
                scenario: card.scenario.clone(),
                examples: card.examples.clone(),
                instructions: card.system_prompt.clone(),
                reminder: card.post_history.clone(),
                depth_prompt: card.depth_prompt.clone(),
                file: card.file().unwrap_or_default().to_owned(),
            },
            ..base
        }
    }
}
