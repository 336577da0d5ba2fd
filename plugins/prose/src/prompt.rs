//! A narrator's blocks, split so that a small context loses the least needed first.

use footlight_sdk::story::{Character, Seat, Seating, WorldInfo};
use footlight_sdk::{Block, Cadence, Result, Scene, templates};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Perspective, Portrayal, Sheet, sections};

const SCENE: u8 = 240;
const PREMISE: u8 = 230;
const CAST: u8 = 220;
/// Of the setting's later sections, and of sheets, the earliest are kept longest.
const SETTING: u8 = 210;
const SHEETS: u8 = 190;
const LOWEST: u8 = 130;
/// In bytes. A sheet of more than twice this is divided, so that a small context keeps its start.
const SHEET_PART: usize = 1_200;

#[derive(Serialize, Deserialize)]
pub struct Settings {
    pub perspective: Perspective,
    /// Whatever else the narrator's manifest declares, which only its templates read.
    #[serde(flatten)]
    rest: Map<String, Value>,
}

/// The variables that every template has, except `look-up`.
#[derive(Serialize)]
pub struct Style {
    #[serde(flatten)]
    pub settings: Settings,
    world: String,
    locale: String,
    moods: Vec<String>,
    player: String,
    seat: &'static str,
}

impl Style {
    pub fn new(settings: Settings, world: &WorldInfo, seating: &Seating) -> Self {
        Self {
            settings,
            world: world.name.clone(),
            locale: world.locale.clone(),
            moods: world.moods.clone(),
            player: match seating.current.name.as_str() {
                "" => "the main character".to_owned(),
                name => name.to_owned(),
            },
            seat: match seating.seat {
                Seat::Player => "player",
                Seat::Host => "host",
                Seat::Spectator => "spectator",
                Seat::Author => "author",
            },
        }
    }

    pub fn render(&self, template: &str, more: impl Serialize) -> Result<String> {
        let variables = Both { style: self, more };
        Ok(templates::render(template, &variables)?.trim().to_owned())
    }
}

#[derive(Serialize)]
struct Both<'a, T> {
    #[serde(flatten)]
    style: &'a Style,
    #[serde(flatten)]
    more: T,
}

#[derive(Serialize)]
struct One<'a> {
    character: Sheet<'a>,
}

#[derive(Serialize)]
struct Cast<'a> {
    characters: Vec<Sheet<'a>>,
}

#[derive(Serialize)]
struct Now<'a> {
    place: Option<&'a str>,
    time: Option<&'a str>,
    mood: Option<&'a str>,
    present: Vec<&'a str>,
    characters: Vec<Sheet<'a>>,
}

type Member = (Character, Portrayal);

pub struct Prompt {
    pub blocks: Vec<Block>,
    /// The text of the blocks that have no place in the story's prose.
    pub instructions: Vec<String>,
}

impl Prompt {
    pub fn new(
        style: &Style,
        world: &WorldInfo,
        characters: &[Character],
        player: Option<&Character>,
        scene: &Scene,
    ) -> Result<Self> {
        let instructions = style.render("instructions", ())?;
        let conventions = style.render("conventions", ())?;
        let now = style.render("scene", now(characters, scene))?;
        let is_alone = characters
            .iter()
            .filter(|c| c.authored && !c.player)
            .count()
            == 1;
        let mut members = Vec::new();
        for mut character in characters.iter().filter(|c| c.authored).cloned() {
            let alone = is_alone && !character.player;
            let portrayal = Portrayal::take(&mut character, alone, &instructions)?;
            members.extend(portrayal.map(|portrayal| (character, portrayal)));
        }

        let mut first = stable("instructions", &instructions, Block::REQUIRED);
        let mut tail = vec![Block::new("scene", Cadence::Turn, &now).priority(SCENE)];
        for (character, portrayal) in &members {
            first = portrayal.instructions()?.unwrap_or(first);
            let is_here = scene.present.iter().any(|person| person.id == character.id);
            if is_here || is_alone || character.player {
                tail.extend(portrayal.this_turn()?);
            }
        }
        let mut blocks = vec![first, stable("conventions", &conventions, Block::REQUIRED)];
        blocks.extend(setting(style, world)?);
        let is_player = |(c, _): &&Member| player.is_some_and(|player| player.id == c.id);
        let (own, others): (Vec<_>, Vec<_>) = members.iter().partition(is_player);
        for (character, portrayal) in own {
            let character = Sheet::lasting(character);
            let text = style.render("player", One { character })?;
            blocks.push(stable("your character", &text, Block::REQUIRED));
            blocks.extend(portrayal.lasting(CAST)?);
        }
        blocks.extend(cast(style, &others)?);
        for (_, portrayal) in &members {
            blocks.extend(portrayal.examples()?);
        }
        for (order, block) in (i16::MIN..0).zip(&mut blocks) {
            block.order = order;
        }
        blocks.append(&mut tail);
        blocks.retain(|block| !block.text.is_empty());
        Ok(Self {
            blocks,
            instructions: vec![instructions, conventions, now],
        })
    }
}

fn setting(style: &Style, world: &WorldInfo) -> Result<Vec<Block>> {
    let priorities = std::iter::once(PREMISE).chain(falling_from(SETTING));
    let blocks = sections(&world.setting).into_iter().zip(priorities);
    let blocks = blocks.map(|(section, priority)| {
        // The player reads a block's name, and a secret's heading could give it away.
        let name = match section.title.as_str() {
            _ if section.secret => "the world’s secrets".to_owned(),
            "" => "setting".to_owned(),
            title => format!("setting ({title})"),
        };
        Ok(stable(&name, &style.render("setting", section)?, priority))
    });
    blocks.collect()
}

fn cast(style: &Style, cast: &[&Member]) -> Result<Vec<Block>> {
    if cast.is_empty() {
        return Ok(Vec::new());
    }
    let characters = cast.iter().map(|(c, _)| Sheet::lasting(c)).collect();
    let roll = style.render("cast", Cast { characters })?;
    let mut blocks = vec![stable("cast", &roll, CAST)];
    for ((member, portrayal), priority) in cast.iter().zip(falling_from(SHEETS)) {
        let character = Sheet::lasting(member);
        let text = style.render("character", One { character })?;
        let mut parts = parts(&text).into_iter();
        blocks.extend(
            parts
                .next()
                .map(|part| stable(&member.name, part, priority)),
        );
        // Everyone's first part comes before anyone's later ones.
        let later = |(number, part)| {
            let name = format!("{} (part {number})", member.name);
            stable(&name, part, LOWEST - 1)
        };
        blocks.extend((2..).zip(parts).map(later));
        blocks.extend(portrayal.lasting(priority)?);
    }
    Ok(blocks)
}

/// A long text is divided between lines, and a long line between sentences or else words.
fn parts(mut text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    while text.len() > 2 * SHEET_PART {
        let start = text.ceil_char_boundary(SHEET_PART);
        let near = &text[start..text.floor_char_boundary(2 * SHEET_PART)];
        let after = |mark: &str| near.find(mark).map(|at| at + mark.len());
        let at = ["\n", ". ", "。", " "].into_iter().find_map(after);
        let (part, rest) = text.split_at(start + at.unwrap_or(0));
        parts.push(part);
        text = rest;
    }
    parts.push(text);
    parts
}

fn now<'a>(characters: &'a [Character], scene: &'a Scene) -> Now<'a> {
    let here = |c: &&Character| c.player || scene.present.iter().any(|p| p.id == c.id);
    Now {
        place: scene.place.as_deref(),
        time: scene.time.as_deref(),
        mood: scene.mood.as_deref(),
        present: scene.present.iter().map(|p| p.name.as_str()).collect(),
        characters: characters.iter().filter(here).map(Sheet::current).collect(),
    }
}

fn stable(name: &str, text: &str, priority: u8) -> Block {
    Block::new(name, Cadence::Never, text).priority(priority)
}

fn falling_from(first: u8) -> impl Iterator<Item = u8> {
    let step = |priority: &u8| Some(LOWEST.max(priority - 4));
    std::iter::successors(Some(first), step)
}
