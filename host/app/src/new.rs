//! `footlight new`, and the start of `footlight play --world`.

use std::collections::HashMap;

use footlight_engine::content::World;
use footlight_engine::domain::{VaultId, fold_name};
use footlight_engine::vault::{VaultFilter, VaultKind};
use footlight_engine::{Library, NewStory, PlayerCharacter};
use serde_json::json;

use crate::arguments::{Compose, New, Start};
use crate::{approval, output};

pub async fn run(library: &Library, options: New, json: bool) -> anyhow::Result<()> {
    let story = prepare(library, &options.world, &options.start, options.compose).await?;
    let (id, notices) = library.create(&story).await?;
    let composition = library.preview(&story)?;
    let from_plugins = notices.iter().filter(|notice| notice.plugin.is_some());
    for notice in composition
        .notices
        .iter()
        .chain(&story.notices)
        .chain(from_plugins.map(|notice| &notice.message))
    {
        output::note(notice);
    }
    if json {
        let plugins: Vec<_> = composition
            .active()
            .map(|on| &on.plugin.manifest.id)
            .collect();
        output::json(&json!({ "story": id.to_string(), "plugins": plugins }))?;
    } else {
        output::plain(&id.to_string())?;
    }
    Ok(())
}

/// A story whose composition holds.
pub async fn prepare(
    library: &Library,
    world: &str,
    start: &Start,
    compose: Compose,
) -> anyhow::Result<NewStory> {
    let with = from_vault(library, start).await?;
    let mut story = library.start_from(world, &with).await?;
    approval::ask_for_world(library, &story.world, start.yes).await?;
    for note in &story.world.notes {
        output::note(&format!("{}:{}: {}", note.file, note.line, note.cause));
    }
    story.title.clone_from(&start.title);
    story.opening = start.opening.map_or(0, |number| number.get() - 1);
    story.seat = start.seat;
    story.prompts.clone_from(&start.prompts);
    if let [first, others @ ..] = start.character.as_slice() {
        story.character = character(&story.world, first, start.description.clone());
        for name in others {
            let PlayerCharacter::Playable(id) = character(&story.world, name, None) else {
                anyhow::bail!(
                    "{name:?} is not one of this world's playable characters. Only the first can be your own."
                );
            };
            story.companions.push(id);
        }
    }
    library.change_new_story_together(&mut story, compose.changes());
    library.preview(&story)?;
    Ok(story)
}

async fn from_vault(library: &Library, start: &Start) -> anyhow::Result<Vec<VaultId>> {
    let mut ids = Vec::new();
    for (kind, names) in [
        (VaultKind::Character, start.cast.as_slice()),
        (VaultKind::Lorebook, start.lore.as_slice()),
        (VaultKind::Persona, start.persona.as_slice()),
    ] {
        let within = VaultFilter {
            kind: Some(kind),
            ..VaultFilter::default()
        };
        for name in names {
            ids.push(library.vault().find(name, &within).await?.id);
        }
    }
    Ok(ids)
}

/// A name that the world offers picks that character, unless the player describes their own.
fn character(world: &World, name: &str, description: Option<String>) -> PlayerCharacter {
    let wanted = fold_name(name);
    let playable = world.characters.iter().filter(|member| member.playable);
    let offered = playable.map(|member| &member.sheet).find(|sheet| {
        let mut names = [&sheet.name, &sheet.id.0].into_iter().chain(&sheet.aliases);
        names.any(|name| fold_name(name) == wanted)
    });
    match (offered, description) {
        (Some(sheet), None) => PlayerCharacter::Playable(sheet.id.clone()),
        (_, description) => PlayerCharacter::Own {
            name: name.to_owned(),
            title: String::new(),
            description: description.unwrap_or_default(),
        },
    }
}

/// Lets a player at a terminal pick or create their character.
pub async fn ask_for_character(library: &Library, story: &mut NewStory) -> anyhow::Result<()> {
    let world = &story.world;
    let playable: Vec<_> = world
        .characters
        .iter()
        .filter(|member| member.playable)
        .collect();
    let titles = Vec::from_iter(playable.iter().map(|member| member.sheet.title.clone()));
    // The story says what is wrong with a translator as it opens.
    let translated = match library.has_translator(story) {
        true => library
            .translate_setup(story, &titles)
            .await
            .unwrap_or_default(),
        false => HashMap::new(),
    };
    output::line(output::STRONG, "Who is your character?")?;
    for (index, member) in playable.iter().enumerate() {
        output::plain(&format!(
            "  {}  {} · {}",
            index + 1,
            member.sheet.name,
            translated.get(&titles[index]).unwrap_or(&titles[index])
        ))?;
    }
    story.character = loop {
        let answer = output::ask(match playable.is_empty() {
            true => "Your character's name: ",
            false => "A number, or a name for your own character [1]: ",
        })?;
        match answer.parse::<usize>() {
            Ok(number) => match number.checked_sub(1).and_then(|index| playable.get(index)) {
                Some(picked) => break PlayerCharacter::Playable(picked.sheet.id.clone()),
                None => output::warn(&format!("There is no character {number}.")),
            },
            Err(_) if answer.is_empty() => return Ok(()),
            Err(_) if answer.starts_with('/') => output::warn(
                "Commands work once the story has begun. Choose a character, or just press Enter.",
            ),
            Err(_) => break character(world, &answer, None),
        }
    };
    if let PlayerCharacter::Own { description, .. } = &mut story.character {
        *description = output::ask("Describe them in a line or two: ")?;
    }
    Ok(())
}
