//! Setting a chat's story up with the cards, persona and lorebooks that it was played with.

use std::sync::Arc;

use footlight_content::{Chat, SettingValue, World};
use footlight_story::vault::VaultKind;
use footlight_story::{KnownTo, Lookup, Operation, SceneChange, State, VaultId, fold_name, limits};

use super::file::Intake;
use crate::{NewStory, PlayerCharacter, Result};

/// A narrator's setting, and its value for going on in the person and tense of the story so far.
const MANNER: (&str, &str) = ("perspective", "free");

impl Intake<'_> {
    /// It has no opening, since the chat begins with its own greeting.
    pub async fn story_for(self, chat: &Chat, warnings: &mut Vec<String>) -> Result<NewStory> {
        let mut new = self.cast_story(chat, warnings).await?;
        chat.settings.apply_to(Arc::make_mut(&mut new.world));
        let cast = new.world.characters.iter().filter(|one| !one.playable);
        if cast.count() > 1 {
            let composition = self.library.preview(&new)?;
            for plugin in composition.active().map(|choice| &choice.plugin) {
                if plugin.manifest.settings.iter().any(|it| it.key == MANNER.0) {
                    let value = SettingValue::Text(MANNER.1.to_owned());
                    new.choices.set(&plugin.manifest.id, MANNER.0, value);
                }
            }
        }
        Ok(new)
    }

    async fn cast_story(self, chat: &Chat, warnings: &mut Vec<String>) -> Result<NewStory> {
        let cards = self.cards_of(chat, warnings).await?;
        let persona = self.persona_of(chat).await?;
        let mut items = Vec::from_iter(cards.iter().copied().chain(persona));
        if let Some(name) = &chat.lorebook {
            match self.find(VaultKind::Lorebook, name).await? {
                Some(book) => items.push(book),
                None => warnings.push(format!(
                    "The chat used the lorebook {name:?}. Import that into the story too."
                )),
            }
        }
        if let Some((piece, known)) = self.folder {
            items.extend(known.all(VaultKind::Lorebook, &piece.books));
        }

        let (vault, mut bare) = (self.library.vault(), chat.world());
        if cards.is_empty() {
            bare.characters
                .retain(|one| !one.playable || persona.is_none());
            let mut new = NewStory::new(Arc::new(bare));
            vault.bring(&mut new, &items).await?;
            return Ok(new);
        }
        let mut new = vault.new_story(&items).await?;
        let world = Arc::make_mut(&mut new.world);
        if let (None, Some(user)) = (persona, &chat.user)
            && is_free(world, user)
        {
            // The usual persona, and the lore that came with it, had no part in this chat.
            world.characters.retain(|one| !one.playable);
            world.lore.retain(|one| one.known_to != KnownTo::Narrator);
            new.character = PlayerCharacter::Own {
                name: user.clone(),
                title: String::new(),
                description: String::new(),
            };
        }
        let muted = self
            .folder
            .map(|(piece, known)| known.all(VaultKind::Character, &piece.muted));
        add_speakers(world, bare, &muted.unwrap_or_default());
        Ok(new)
    }

    async fn cards_of(self, chat: &Chat, warnings: &mut Vec<String>) -> Result<Vec<VaultId>> {
        let mut cards = Vec::new();
        if let Some((piece, known)) = self.folder {
            cards.extend(known.all(VaultKind::Character, &piece.cast));
        }
        if cards.is_empty() {
            let others = chat.speakers.iter().filter(|speaker| !speaker.is_user);
            let others = others.map(|speaker| &speaker.name);
            for name in [&chat.name].into_iter().chain(others).take(limits::PRESENT) {
                let named = self.named(VaultKind::Character, name).await?;
                let Some(card) = named.first().filter(|card| !cards.contains(*card)) else {
                    continue;
                };
                if named.len() > 1 {
                    warnings.push(format!(
                        "The vault has {} characters called {name:?}. The story has the last changed.",
                        named.len()
                    ));
                }
                cards.push(*card);
            }
        }
        cards.truncate(limits::PRESENT - 1);
        Ok(cards)
    }

    /// The one that the chat is locked to, or else the one that has the player's name.
    async fn persona_of(self, chat: &Chat) -> Result<Option<VaultId>> {
        let locked = self.folder.zip(chat.persona.as_ref());
        let locked = locked.and_then(|((_, known), key)| known.get(VaultKind::Persona, key));
        let (None, Some(name)) = (locked, &chat.user) else {
            return Ok(locked);
        };
        match self.named(VaultKind::Persona, name).await?.as_slice() {
            [] => Ok(None),
            [only] => Ok(Some(*only)),
            several => {
                let usual = self.library.vault().usual_persona().await?;
                Ok(usual.filter(|usual| several.contains(usual)))
            }
        }
    }
}

fn is_free(world: &World, name: &str) -> bool {
    let cast = world.characters.iter().filter(|member| !member.playable);
    let cast = State::new(cast.map(|member| member.sheet.clone()).collect());
    matches!(cast.find_character(name), Lookup::Missing(_))
}

/// Adds the speakers of `bare` who have no card, and makes all who are not muted present in place
/// of an opening.
fn add_speakers(world: &mut World, bare: World, muted: &[VaultId]) {
    for speaker in bare.characters.into_iter().filter(|one| !one.playable) {
        let (id, name) = (&speaker.sheet.id, fold_name(&speaker.sheet.name));
        let mut sheets = world.characters.iter().map(|member| &member.sheet);
        if !sheets.any(|sheet| sheet.id == *id || fold_name(&sheet.name) == name)
            && is_free(world, &speaker.sheet.name)
        {
            world.characters.push(speaker);
        }
    }
    let cast = world.characters.iter().filter(|member| !member.playable);
    let cast = cast.filter(|member| member.sheet.origin.is_none_or(|id| !muted.contains(&id)));
    let present = cast.map(|member| member.sheet.name.clone());
    world.seed.push(Operation::Scene(SceneChange {
        present: Some(present.take(limits::PRESENT - 1).collect()),
        ..SceneChange::default()
    }));
    world.openings.clear();
}
