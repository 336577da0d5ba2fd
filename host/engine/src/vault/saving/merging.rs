//! Putting a story's sheet and lore into an item.

use std::collections::HashMap;

use footlight_story::vault::{Material, VaultItem};
use footlight_story::{CharacterSheet, LoreEntry, RecordId};

/// What is blank in the sheet stays as the item has it.
pub fn take_sheet(item: &mut VaultItem, sheet: CharacterSheet) {
    if let Material::Character(card) = &mut item.material {
        let mut aliases = sheet.aliases;
        aliases.retain(|alias| !card.aliases.contains(alias) && *alias != card.nickname);
        card.aliases.extend(aliases);
    }
    // Play changes only the player's sheet, so any other difference is a later edit of the item.
    if sheet.origin == Some(item.id) && !sheet.player {
        return;
    }
    let mut texts = vec![(&mut item.name, sheet.name)];
    item.picture = sheet.portrait.or(item.picture.take());
    match &mut item.material {
        Material::Character(card) => {
            card.depth_prompt = sheet.card.depth_prompt.or(card.depth_prompt.take());
            texts.extend([
                (&mut card.title, sheet.title),
                (&mut card.description, sheet.description),
                (&mut card.voice, sheet.voice),
                (&mut card.secret, sheet.secret),
                (&mut card.nickname, sheet.card.nickname),
                (&mut card.personality, sheet.card.personality),
                (&mut card.scenario, sheet.card.scenario),
                (&mut card.examples, sheet.card.examples),
                (&mut card.system_prompt, sheet.card.instructions),
                (&mut card.post_history, sheet.card.reminder),
            ]);
        }
        Material::Persona(persona) => texts.extend([
            (&mut persona.title, sheet.title),
            (&mut persona.description, sheet.description),
        ]),
        Material::Lorebook(_) | Material::Scenario(_) => {}
    }
    for (kept, text) in texts {
        if !text.trim().is_empty() && text.trim() != kept.trim() {
            *kept = text;
        }
    }
}

/// Each entry takes the place of the one with its id.
pub fn take_lore(item: &mut VaultItem, entries: Vec<LoreEntry>) {
    if entries.is_empty() {
        return;
    }
    let Some(lore) = item.lore_mut() else { return };
    let places = HashMap::<_, _>::from_iter(lore.iter().map(|it| it.id.clone()).zip(0usize..));
    for mut entry in entries {
        entry.detach();
        let own = own_id(&entry.id).filter(|_| !places.contains_key(&entry.id));
        if let Some(id) = own.filter(|id| places.contains_key(id)) {
            entry.id = id;
        }
        match places.get(&entry.id) {
            Some(place) => lore[*place] = entry,
            None => lore.push(entry),
        }
    }
}

/// A story sets an id that it already has apart with eight hex digits and a colon.
fn own_id(id: &RecordId) -> Option<RecordId> {
    let (prefix, own) = id.0.split_once(':')?;
    let is_apart = prefix
        .get(..8)?
        .bytes()
        .all(|byte| byte.is_ascii_hexdigit());
    is_apart.then(|| RecordId(own.to_owned()))
}
