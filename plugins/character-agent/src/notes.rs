//! What a character's card, and other plugins, add to their prompt.

use std::cmp::Reverse;

use footlight_prose::Portrayal;
use footlight_sdk::prompt::{actor_blocks, count_tokens};
use footlight_sdk::{Block, Cadence, Result};

/// For what goes with the sheet, which is above all lore.
const SHEET: u8 = 190;

pub struct Notes {
    /// For the instructions.
    pub lasting: Option<String>,
    /// For this turn's brief.
    pub passing: Option<String>,
}

impl Notes {
    /// Whole blocks, as many as fit in `room` tokens. Higher priorities choose first.
    pub fn gather(portrayal: Option<&Portrayal>, mut room: u32) -> Result<Self> {
        let mut blocks = Vec::new();
        if let Some(portrayal) = portrayal {
            blocks.extend(portrayal.lasting(SHEET)?);
            blocks.extend(portrayal.examples()?);
            blocks.extend(portrayal.this_turn()?);
        }
        blocks.extend(actor_blocks()?);
        let mut blocks: Vec<(usize, Block)> = blocks.into_iter().enumerate().collect();
        blocks.sort_by_key(|(_, block)| Reverse(block.priority));
        blocks.retain(|(_, block)| {
            let left = room.checked_sub(count_tokens(&block.text));
            room = left.unwrap_or(room);
            left.is_some()
        });
        blocks.sort_by_key(|(index, block)| (block.order, *index));
        let join = |for_turn: bool| {
            let own = blocks.iter().map(|(_, block)| block);
            let own = own.filter(|block| (block.cadence == Cadence::Turn) == for_turn);
            let texts = Vec::from_iter(own.map(|block| block.text.trim()));
            (!texts.is_empty()).then(|| texts.join("\n\n"))
        };
        Ok(Self {
            lasting: join(false),
            passing: join(true),
        })
    }
}
