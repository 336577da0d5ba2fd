//! The world that is made for one story from what is in the vault.

use footlight_content::{CastMember, Opening, Passage, World};
use footlight_story::vault::{Card, Material, VaultItem};
use footlight_story::{CharacterSheet, LoreEntry, Operation, SceneChange, clip_name, limits};

use super::gathering::Gathering;
use crate::{Error, Result};

/// The most characters that a title names.
const NAMED: usize = 3;

/// It has no id, since there is nothing for the story to follow. Its pictures are still to come.
pub(super) fn world(
    found: &mut Gathering,
    sheets: &[CharacterSheet],
    lore: Vec<LoreEntry>,
) -> Result<World> {
    let leader = found.leaders().next();
    let leader = leader.ok_or_else(|| Error::request("Choose something to start from."))?;
    let cast = sheets.iter().filter(|sheet| !sheet.player);
    let names = Vec::from_iter(cast.map(|sheet| sheet.name.clone()));
    let mut world = World::named(&match found.scenario {
        None if names.len() > 1 => listed(&names),
        _ => leader.name.clone(),
    });
    world.info.id.clear();
    if let Material::Lorebook(book) = &leader.material {
        world.info.summary.clone_from(&book.description);
    }
    if let Some(scenario) = found.scenario() {
        world.info.summary.clone_from(&scenario.summary);
        let text = scenario.setting.trim().to_owned();
        let secret = false;
        let passage = (!text.is_empty()).then_some(Passage { text, secret });
        world.info.setting.extend(passage);
    }
    world.characters = Vec::from_iter(sheets.iter().map(|sheet| CastMember {
        playable: sheet.player,
        sheet: CharacterSheet {
            player: false,
            ..sheet.clone()
        },
    }));
    world.lore = lore;
    if !names.is_empty() {
        world.seed.push(Operation::Scene(SceneChange {
            present: Some(names.into_iter().take(limits::PRESENT).collect()),
            ..SceneChange::default()
        }));
    }
    world.openings = openings(found, sheets);
    let count = world.openings.len();
    world.openings.retain(|it| it.text.len() <= limits::REPLY);
    if world.openings.len() < count {
        let limit = limits::REPLY >> 20;
        found.notice(format!("A greeting of more than {limit} MiB was left out."));
    }
    Ok(world)
}

fn listed(names: &[String]) -> String {
    let (first, last) = match names.len() {
        count @ ..=NAMED => (count - 1, names[count - 1].clone()),
        count => (NAMED - 1, format!("{} others", count + 1 - NAMED)),
    };
    clip_name(&format!("{} and {last}", names[..first].join(", "))).unwrap_or_default()
}

/// The scenario's, then the greetings that are for a group, and then each character's own.
fn openings(found: &Gathering, sheets: &[CharacterSheet]) -> Vec<Opening> {
    let sheet_of = |item: &VaultItem| sheets.iter().find(|it| it.origin == Some(item.id));
    let mut openings = Vec::new();
    let mut add = |texts: &[String], kind: &str, sheet: Option<&CharacterSheet>| {
        let texts = texts.iter().filter(|text| !text.trim().is_empty());
        openings.extend((1..).zip(texts).map(|(number, text)| Opening {
            title: match sheet.filter(|_| found.cards.len() > 1) {
                Some(sheet) => format!("{}: {} {number}", sheet.name, kind.to_lowercase()),
                None => format!("{kind} {number}"),
            },
            text: text.clone(),
            character: sheet.map(|sheet| sheet.id.clone()),
            ..Opening::default()
        }));
    };
    if let Some(scenario) = found.scenario() {
        add(&scenario.openings, "Opening", None);
    }
    let mut greet = |kind: &str, texts: fn(&Card) -> &[String]| {
        for (item, card) in found.cards() {
            add(texts(card), kind, sheet_of(item));
        }
    };
    if found.cards.len() > 1 {
        greet("Group greeting", |card| &card.group_greetings);
    }
    greet("Greeting", |card| &card.greetings);
    openings
}
