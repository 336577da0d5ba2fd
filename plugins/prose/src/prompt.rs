//! A narrator's blocks, split so that a small context loses the least needed first.

use footlight_sdk::story::{Character, Seat, Seating, WorldInfo};
use footlight_sdk::{Block, Cadence, Result, Scene, templates};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Perspective, Sheet, sections};

const SCENE: u8 = 240;
const PREMISE: u8 = 230;
const CAST: u8 = 220;
/// Of the setting's later sections, and of sheets, the earliest are kept longest.
const SETTING: u8 = 210;
const SHEETS: u8 = 190;
const LOWEST: u8 = 130;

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
        let mut blocks = vec![
            stable("instructions", &instructions, Block::REQUIRED),
            stable("conventions", &conventions, Block::REQUIRED),
        ];
        blocks.extend(setting(style, world)?);
        if let Some(player) = player {
            let character = Sheet::lasting(player);
            let text = style.render("player", One { character })?;
            blocks.push(stable("your character", &text, Block::REQUIRED));
        }
        let is_cast = |c: &&Character| c.authored && player.is_none_or(|p| p.id != c.id);
        blocks.extend(cast(style, characters.iter().filter(is_cast).collect())?);
        for (order, block) in (i16::MIN..0).zip(&mut blocks) {
            block.order = order;
        }
        blocks.push(Block::new("scene", Cadence::Turn, &now).priority(SCENE));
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

fn cast(style: &Style, cast: Vec<&Character>) -> Result<Vec<Block>> {
    if cast.is_empty() {
        return Ok(Vec::new());
    }
    let characters = cast.iter().map(|c| Sheet::lasting(c)).collect();
    let roll = style.render("cast", Cast { characters })?;
    let mut blocks = vec![stable("cast", &roll, CAST)];
    for (member, priority) in cast.into_iter().zip(falling_from(SHEETS)) {
        let character = Sheet::lasting(member);
        let text = style.render("character", One { character })?;
        blocks.push(stable(&member.name, &text, priority));
    }
    Ok(blocks)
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
