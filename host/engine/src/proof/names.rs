//! The names of a story, a world and an item of the vault.
//!
//! A player is offered only names that they have met. The rest are merely not marked, which tells
//! nothing to anyone who cannot already spell them.

use std::iter::once;

use footlight_content::World;
use footlight_proof::{Vocabulary, words};
use footlight_story::vault::{Material, VaultItem};
use footlight_story::{LoreEntry, Operation, StoryId, is_pattern};

use crate::blocking::blocking;
use crate::story::Story;
use crate::{Library, Result};

/// How many entries are read for the names that the player has met.
const RECENT: u32 = 60;

pub async fn of_story(library: &Library, id: StoryId) -> Result<Vocabulary> {
    let story = Story::load(library, id).await?;
    let head = story.head();
    let lore = story.authored.lore(library, id, &story.state).await?;
    let recent = head.length.saturating_sub(RECENT)..head.length;
    let entries = library.entries(head, recent).await?;
    Ok(blocking(move || {
        let (state, mut vocabulary) = (&story.state, Vocabulary::default());
        let mut known = vec![story.authored.world.name.clone()];
        known.extend(
            state
                .characters()
                .into_iter()
                .flat_map(|it| once(it.name).chain(it.aliases)),
        );
        known.extend(
            state
                .places()
                .into_iter()
                .flat_map(|it| once(it.name).chain(it.aliases)),
        );
        known.extend(state.items().into_iter().map(|it| it.name));
        known.extend(state.threads().into_iter().map(|it| it.name));
        known.extend(state.all_stats().iter().map(|it| it.name.clone()));
        let known = known.iter().chain(of_lore(lore.entries()));
        known.for_each(|name| vocabulary.accept(name));

        // A capital marks a name that the narrator has made up and no plugin has recorded.
        let replies = entries.iter().filter_map(|entry| entry.reply());
        for text in replies.map(|reply| reply.text()) {
            for word in words(&text) {
                if word.starts_with(char::is_uppercase) || vocabulary.accepts(word) {
                    vocabulary.offer(word);
                }
            }
        }
        let scene = state.scene();
        let party = story.authored.party().map(|sheet| sheet.name.clone());
        let present = scene.present.into_iter().map(|person| person.name);
        let carried = state.items().into_iter().filter(|item| item.quantity > 0);
        let met = party
            .chain(present)
            .chain(scene.place)
            .chain(carried.map(|item| item.name));
        met.for_each(|name| vocabulary.offer(&name));
        vocabulary
    })
    .await)
}

pub fn for_player(world: &World) -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    of_world(world).for_each(|name| vocabulary.accept(name));
    vocabulary
}

pub fn for_author(world: &World) -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    of_world(world).for_each(|name| vocabulary.offer(name));
    vocabulary
}

pub fn of_item(item: &VaultItem, linked: &[String]) -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    let mut names = vec![&item.name];
    if let Material::Character(card) = &item.material {
        names.extend(once(&card.nickname).chain(&card.aliases));
    }
    let names = names.into_iter().chain(linked).chain(of_lore(item.lore()));
    names.for_each(|name| vocabulary.offer(name));
    vocabulary
}

fn of_world(world: &World) -> impl Iterator<Item = &String> {
    let mut names = vec![&world.info.name];
    for member in &world.characters {
        names.extend(once(&member.sheet.name).chain(&member.sheet.aliases));
    }
    for operation in &world.seed {
        match operation {
            Operation::Place(it) => names.extend(once(&it.name).chain(it.aliases.iter().flatten())),
            Operation::Item(it) => names.push(&it.name),
            Operation::Thread(it) => names.push(&it.name),
            _ => {}
        }
    }
    names.extend(world.info.stats.iter().map(|stat| &stat.name));
    names.into_iter().chain(of_lore(&world.lore))
}

fn of_lore<'a>(
    entries: impl IntoIterator<Item = &'a LoreEntry>,
) -> impl Iterator<Item = &'a String> {
    entries.into_iter().flat_map(|entry| {
        let keys = entry
            .activation
            .keys
            .iter()
            .chain(&entry.activation.secondary_keys);
        let keys = keys.filter(|key| !is_pattern(key));
        once(&entry.title).chain(&entry.aliases).chain(keys)
    })
}
