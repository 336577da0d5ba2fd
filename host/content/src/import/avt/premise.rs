//! The story's own record: the world that it is played in, its cast, and what has no use here.

use std::collections::BTreeSet;
use std::{fs, io};

use footlight_story::{CharacterSheet, fold_name};
use serde_json::Value;

use super::document::Document;
use super::lines::Lines;
use super::records::{self, Kind};
use super::snapshot::Context;
use super::{exact, id, is_on, pictures, stats, words};
use crate::import::{Warnings, loose};
use crate::wording::quote;
use crate::{CastMember, Passage, Spool, World};

/// The newest whose fields are known.
const NEWEST: [u32; 2] = [1, 9];
const KEPT: &str = "An export as .avt has it again.";

pub(super) fn world(
    top: &Value,
    stem: &str,
    spool: &Spool,
    warnings: &mut Warnings,
) -> io::Result<World> {
    let story = &top["story"];
    let mut world = World::named(&loose::name(&story["title"]).unwrap_or(stem.to_owned()));
    let (genre, settings) = (words(&story["genre"]), &story["settings"]);
    let themes = loose::list(&settings["themes"]).unwrap_or_default();
    let style = [
        ("Genre", genre.clone()),
        ("Tone", words(&settings["tone"])),
        ("Themes", themes.join(", ")),
    ];
    let style = style.iter().filter(|(_, text)| !text.is_empty());
    let style = Vec::from_iter(style.map(|(label, text)| format!("{label}: {text}")));
    world.info.summary = words(&story["description"]);
    let text = [world.info.summary.clone(), style.join("\n")].join("\n\n");
    let text = Some(text.trim().to_owned()).filter(|text| !text.is_empty());
    let secret = false;
    world.info.setting = Vec::from_iter(text.map(|text| Passage { text, secret }));
    world.info.tags = Vec::from_iter(loose::name(&genre.into()));

    let backgrounds = [&top["currentBgImage"], &story["currentBgImage"]];
    if let Some(picture) = backgrounds.iter().find_map(|picture| picture.as_str()) {
        world.cover = Some(fs::read(spool.file(picture))?.into());
    } else if let Some(why) = backgrounds.into_iter().find_map(pictures::refusal) {
        warnings.add(format!("The background {why}, and was left out."));
    }
    Ok(world)
}

/// The protagonist, and the others who had sheets if Footlight exported the story. Everyone else
/// is play state, which differs from branch to branch.
pub(super) fn cast(
    sheets: Vec<CharacterSheet>,
    lines: &Lines,
    context: &Context,
) -> Vec<CastMember> {
    let rows = lines.all[lines.active].rows.iter();
    let rows = rows.filter(|(kind, _)| *kind == Kind::Character);
    let known = Vec::from_iter(rows.map(|(_, row)| {
        let character = exact::restore(records::character(row), row);
        (character, records::is_protagonist(row))
    }));
    let find = |sheet: &CharacterSheet| {
        let namesakes = known.iter().filter(|(one, _)| one.id == sheet.id);
        let best = namesakes.min_by_key(|(_, is_protagonist)| !is_protagonist);
        best.map(|(character, _)| character)
    };
    let (own, others): (Vec<_>, Vec<_>) =
        (sheets.into_iter()).partition(|sheet| sheet.id == context.player.id);
    let player = CharacterSheet {
        id: context.player.id.clone(),
        name: context.player.name.clone(),
        player: true,
        ..own.into_iter().next().unwrap_or_default()
    };
    let (mut cast, mut names) = (Vec::new(), BTreeSet::new());
    for mut sheet in std::iter::once(player).chain(others) {
        // Both are ids in the library that it came from.
        (sheet.portrait, sheet.origin) = (None, None);
        match find(&sheet) {
            Some(character) => {
                sheet.name.clone_from(&character.name);
                sheet.description.clone_from(&character.description);
                sheet.portrait.clone_from(&character.portrait);
            }
            None if !cast.is_empty() => continue,
            None => {}
        }
        if cast.is_empty() && sheet.name.starts_with('/') {
            // A slash there would mark a command.
            sheet.name = sheet.name.replacen('/', "∕", 1);
        }
        if names.insert(fold_name(&sheet.name)) {
            let playable = std::mem::take(&mut sheet.player);
            cast.push(CastMember { sheet, playable });
        }
    }
    cast
}

pub(super) fn note_omissions(document: &Document, lines: &Lines, warnings: &mut Warnings) {
    let (top, settings) = (&document.top, &document.top["story"]["settings"]);
    let mut note = |applies: bool, warning: String| {
        if applies {
            warnings.add(warning);
        }
    };
    let version = words(&top["version"]);
    let numbers = version
        .split('.')
        .map_while(|part| part.parse::<u32>().ok());
    note(
        numbers.take(2).gt(NEWEST),
        format!(
            "The file's version is {}. What is newer than 1.9.0 has no effect here.",
            quote(&version)
        ),
    );
    let has_any = |keys: &[&str]| keys.iter().any(|key| id(&settings[key]).is_some());
    note(
        has_any(&["customSystemPrompt", "systemPromptOverride"]),
        format!("The story's own system prompt is written for Aventuras, and is not used. {KEPT}"),
    );
    note(
        has_any(&["model", "temperature", "maxTokens"]),
        format!("The story's choice of model is not used: Footlight uses your profiles. {KEPT}"),
    );
    note(
        top["packBinding"]["pack"].is_object(),
        format!(
            "The file names the prompt pack {} but does not hold it, so Footlight's prompts are used.",
            quote(&words(&top["packBinding"]["pack"]["name"]))
        ),
    );
    let writes_html = is_on(&settings["visualProseMode"]);
    note(
        lines.messages.iter().any(|one| one.is_html(writes_html)),
        "Narration in HTML keeps its words and emphasis, but not its layout or colours.".to_owned(),
    );
    note(
        lines.messages.iter().any(|one| one.is_translated),
        format!("Entries are shown as they were written, without their translation. {KEPT}"),
    );
    let world = || document.rows.iter().filter(|(kind, _)| *kind != Kind::Lore);
    note(
        world().any(|(kind, row)| *kind != Kind::Character && stats::values(row).count() > 0),
        format!(
            "Only characters have stats here, so a place's, item's or beat's is not shown. {KEPT}"
        ),
    );
    let nameless = world().filter(|(_, row)| records::name(row).is_none());
    let unreadable = document.unreadable + nameless.count();
    note(
        unreadable > 0,
        format!("Records that have no name or are not objects were left out: {unreadable}."),
    );
    let refused = world().filter_map(|(_, row)| {
        let why = pictures::refusal(&row["portrait"])?;
        Some((records::name(row)?, why))
    });
    for (name, why) in BTreeSet::from_iter(refused) {
        warnings.add(format!(
            "The portrait of {} {why}, and was left out.",
            quote(&name)
        ));
    }
}
