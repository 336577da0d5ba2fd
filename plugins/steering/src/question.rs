//! A question from outside the story, answered from what the player has been shown.

use footlight_sdk::models::Finish;
use footlight_sdk::room::Room;
use footlight_sdk::search::{self, Literal, Origin, Query};
use footlight_sdk::story::{self, Character, Quote};
use footlight_sdk::{Error, Result, chapters, player};
use serde::Serialize;

use crate::excerpts::{self, Scene};
use crate::model::Model;

/// In tokens.
const PROMPT: u32 = 4_000;
const PROFILE: u32 = 60;
const SUMMARY: u32 = 250;
const PASSAGE: u32 = 200;
/// The most of each that is read.
const CHAPTERS: u32 = 6;
const PASSAGES: u32 = 8;
const ENTRIES: u32 = 12;
/// The host shows 16 KiB.
const ANSWER_BYTES: usize = 16_000;

#[derive(Serialize)]
struct Variables<'a> {
    world: &'a str,
    locale: &'a str,
    player: String,
    question: &'a str,
    scene: Scene,
    setting: Option<String>,
    cast: Vec<String>,
    /// Those whom the question names, and for whom `cast` had no room.
    named: Vec<String>,
    chapters: Vec<String>,
    passages: Vec<Found>,
    entries: Vec<Quote>,
}

#[derive(Serialize)]
struct Found {
    is_action: bool,
    text: String,
}

pub fn answer(question: &str) -> Result<()> {
    if question.is_empty() {
        let words = "There is no question. Write one, as in /ask Who has the key?";
        return Err(Error::refused(words));
    }
    let model = Model::new("question", PROMPT)?;
    model.check_length("question", question)?;
    let (text, finish) = model.ask(&gather(&model, &story::get_world()?, question)?)?;
    let text = text.trim();
    if text.is_empty() {
        return Err(Error::Model("The model's answer was empty.".to_owned()));
    }
    let shown = &text[..text.floor_char_boundary(ANSWER_BYTES)];
    match finish == Finish::CutOff || shown.len() < text.len() {
        true => player::answer(&format!("{shown} … (cut short)")),
        false => player::answer(shown),
    }
}

/// The setting and the cast have fixed shares, so that a server can reuse them between questions.
fn gather<'a>(
    model: &Model,
    world: &'a story::WorldInfo,
    question: &'a str,
) -> Result<Variables<'a>> {
    let mut variables = Variables {
        world: &world.name,
        locale: &world.locale,
        player: story::get_seating()?.current.name,
        question,
        scene: Scene::now()?,
        setting: None,
        cast: Vec::new(),
        named: Vec::new(),
        chapters: Vec::new(),
        passages: Vec::new(),
        entries: Vec::new(),
    };
    let mut room = model.room_after(&variables)?;
    let setting: Vec<&str> = world.setting.iter().map(|part| part.text.trim()).collect();
    let setting = setting.join("\n\n");
    let setting = room.start(&setting, model.share(15));
    variables.setting = setting.filter(|text| !text.is_empty()).map(str::to_owned);

    let characters = story::all(story::characters)?;
    variables.cast = room.part(model.share(12), |room| profiles(characters.iter(), room));
    let others = characters[variables.cast.len()..].iter();
    let named = others.filter(|character| is_named(character, question));
    variables.named = room.part(model.share(5), |room| profiles(named, room));

    // A long question takes its room from each of the three that remain.
    let quarter = room.0 / 4;
    variables.chapters = room.part(quarter, summaries)?;
    let entries = story::last_entries(ENTRIES)?;
    let whole_from;
    (variables.entries, whole_from) =
        room.part(room.0 * 3 / 5, |room| excerpts::latest(&entries, room));
    variables.passages = passages(question, whole_from, &mut room)?;
    Ok(variables)
}

fn profiles<'a>(characters: impl Iterator<Item = &'a Character>, room: &mut Room) -> Vec<String> {
    characters
        .map_while(|character| excerpts::profile(character, room, PROFILE))
        .collect()
}

fn is_named(character: &Character, question: &str) -> bool {
    let mut names = character.aliases.iter().chain([&character.name]);
    names.any(|name| {
        let literal = Literal {
            text: name.clone(),
            whole_word: true,
        };
        !search::locate(&literal, question).is_empty()
    })
}

/// The latest that fit, in story order.
fn summaries(room: &mut Room) -> Result<Vec<String>> {
    let latest = chapters::starting_before(u32::MAX, CHAPTERS)?.into_iter();
    let fitted = latest.map_while(|chapter| {
        let text = format!("{}: {}", chapter.title, chapter.summary);
        room.start(&text, SUMMARY).map(str::to_owned)
    });
    let mut summaries: Vec<String> = fitted.collect();
    summaries.reverse();
    Ok(summaries)
}

/// The best that fit, in story order.
fn passages(question: &str, before: u32, room: &mut Room) -> Result<Vec<Found>> {
    let query = Query {
        texts: vec![(question.to_owned(), 1.0)],
        ignore: Vec::new(),
        limit: PASSAGES,
    };
    let ranked = search::rank(&query, before)?.into_iter();
    let fitted = ranked.map_while(|(passage, _)| {
        let found = Found {
            is_action: passage.origin == Origin::Action,
            text: room.start(&passage.text, PASSAGE)?.to_owned(),
        };
        Some(((passage.position, passage.part), found))
    });
    let mut fitted: Vec<_> = fitted.collect();
    fitted.sort_by_key(|(place, _)| *place);
    Ok(fitted.into_iter().map(|(_, found)| found).collect())
}
