//! A character's card as blocks, for a narrator or an actor.

use footlight_sdk::cards::{self, Card};
use footlight_sdk::story::Character;
use footlight_sdk::{Block, Cadence, Result, templates};
use serde::Serialize;

const INSTRUCTIONS: u8 = 250;
const REMINDER: u8 = 235;
/// For the lines of a field that change from turn to turn.
const CHANGING: u8 = 225;
const DEPTH_PROMPT: u8 = 200;
/// Below all lore, so that examples are the first to go, the last of them first.
const EXAMPLES: u8 = 100;
/// Later ones are sent with the last of these.
const MOST_EXAMPLES: usize = 32;
/// In the turn's blocks: a depth prompt is before lore that asks to be late, and a reminder
/// follows the action.
const DEEP: i16 = 999;
const LAST: i16 = i16::MAX;

pub struct Portrayal {
    name: String,
    card: Card,
    /// Whether the prompt is for no other character.
    alone: bool,
}

#[derive(Serialize)]
struct Variables<'a> {
    part: &'a str,
    text: &'a str,
    name: &'a str,
    alone: bool,
}

impl Portrayal {
    /// Leaves the character only as much of their description as lasts. The card of one who is
    /// `alone` may take the place of the writer's `own` instructions, or bring them back.
    pub fn take(character: &mut Character, alone: bool, own: &str) -> Result<Option<Self>> {
        let original = if alone { own } else { "" };
        let Some(card) = cards::get(&character.id, original)? else {
            return Ok(None);
        };
        character.description.clone_from(&card.description.lasting);
        let name = character.name.clone();
        Ok(Some(Self { name, card, alone }))
    }

    /// What takes the place of the writer's own instructions.
    pub fn instructions(&self) -> Result<Option<Block>> {
        let text = &self.card.instructions;
        if !self.alone || text.lasting.is_empty() && text.changing.is_empty() {
            return Ok(None);
        }
        let block = self.block("instructions", &text.lasting, Cadence::Never)?;
        Ok(Some(block.priority(INSTRUCTIONS)))
    }

    /// What goes with their sheet.
    pub fn lasting(&self, priority: u8) -> Result<Vec<Block>> {
        let card = &self.card;
        let instructions = ("instructions", &card.instructions);
        let fields = [
            ("personality", &card.personality),
            ("scenario", &card.scenario),
        ];
        let fields = fields
            .into_iter()
            .chain((!self.alone).then_some(instructions));
        let blocks = fields.map(|(part, field)| self.block(part, &field.lasting, Cadence::Never));
        worded(blocks.map(|block| Ok(block?.priority(priority))))
    }

    pub fn examples(&self) -> Result<Vec<Block>> {
        let all = &self.card.examples;
        let (first, rest) = all.split_at(all.len().min(MOST_EXAMPLES - 1));
        let texts = first.iter().cloned().chain([rest.join("\n\n")]);
        worded(texts.zip(0..).map(|(text, index)| {
            let block = self.block("example", &text, Cadence::Never)?;
            Ok(block.priority(EXAMPLES - index))
        }))
    }

    /// What goes after the history.
    pub fn this_turn(&self) -> Result<Vec<Block>> {
        let card = &self.card;
        let deep = DEEP - card.depth.min(DEEP as u32 - 2) as i16;
        let parts = [
            ("instructions", &card.instructions.changing, CHANGING, -1),
            ("description", &card.description.changing, CHANGING, -1),
            ("personality", &card.personality.changing, CHANGING, -1),
            ("scenario", &card.scenario.changing, CHANGING, -1),
            ("reminder", &card.depth_prompt, DEPTH_PROMPT, deep),
            ("reminder", &card.reminder, REMINDER, LAST),
        ];
        worded(parts.into_iter().map(|(part, text, priority, order)| {
            let block = self.block(part, text, Cadence::Turn)?;
            Ok(block.priority(priority).order(order))
        }))
    }

    /// It is empty if the text is.
    fn block(&self, part: &str, text: &str, cadence: Cadence) -> Result<Block> {
        let (name, alone) = (self.name.as_str(), self.alone);
        let variables = Variables {
            part,
            text,
            name,
            alone,
        };
        let text = match text {
            "" => String::new(),
            _ => templates::render("card", &variables)?.trim().to_owned(),
        };
        Ok(Block::new(&format!("{name} ({part})"), cadence, text))
    }
}

fn worded(blocks: impl Iterator<Item = Result<Block>>) -> Result<Vec<Block>> {
    let mut blocks = blocks.collect::<Result<Vec<_>>>()?;
    blocks.retain(|block| !block.text.is_empty());
    Ok(blocks)
}
