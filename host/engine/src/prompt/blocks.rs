//! Blocks, and leaving out whole ones when space is short.

use footlight_sandbox::contract::Block;
use serde::{Deserialize, Serialize};

use super::Sizer;

pub(super) const REQUIRED: u8 = u8::MAX;

/// A block with its size.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Piece {
    name: String,
    pub text: String,
    priority: u8,
    pub order: i16,
    pub tokens: u32,
}

impl Piece {
    pub fn new(block: Block, sizer: &Sizer) -> Self {
        let text = block.text.trim().to_owned();
        Self {
            name: footlight_story::clip_name(&block.name).unwrap_or_default(),
            priority: block.priority,
            order: block.order,
            tokens: sizer.count(&text),
            text,
        }
    }

    /// Something that the player wrote, which goes last and is never left out.
    pub fn required(text: String, sizer: &Sizer) -> Self {
        Self {
            name: String::new(),
            priority: REQUIRED,
            order: i16::MAX,
            tokens: sizer.count(&text),
            text,
        }
    }
}

/// The text of the pieces that fit, in their order, and its size. Higher priorities choose first.
pub(super) fn join_within(
    pieces: Vec<&Piece>,
    room: u32,
    dropped: &mut Vec<String>,
) -> (String, u32) {
    let mut by_priority: Vec<usize> = (0..pieces.len()).collect();
    by_priority.sort_by_key(|index| std::cmp::Reverse(pieces[*index].priority));
    let mut kept = vec![None; pieces.len()];
    let mut tokens = 0;
    for index in by_priority {
        let piece = pieces[index];
        if piece.priority == REQUIRED || tokens + piece.tokens <= room {
            tokens += piece.tokens;
            kept[index] = Some(piece.text.as_str());
        } else {
            dropped.push(piece.name.clone());
        }
    }
    let kept: Vec<&str> = kept.into_iter().flatten().collect();
    (kept.join("\n\n"), tokens)
}
