//! Blocks, and leaving out whole ones when space is short.

use footlight_sandbox::contract::Block;
use footlight_story::PluginId;
use serde::{Deserialize, Serialize};

use super::Sizer;
use crate::trace::BlockKind;

const REQUIRED: u8 = u8::MAX;
/// The order of a turn's blocks that follow the action.
const LAST: i16 = i16::MAX;

/// A block with its size.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Piece {
    pub name: String,
    pub text: String,
    pub priority: u8,
    pub order: i16,
    pub tokens: u32,
    /// Where it is from. Stored pieces are kept by plugin.
    #[serde(skip)]
    pub kind: BlockKind,
    #[serde(skip)]
    pub plugin: Option<PluginId>,
}

impl Piece {
    pub fn new(block: Block, plugin: &PluginId, sizer: &Sizer) -> Self {
        let text = block.text.trim().to_owned();
        Self {
            name: footlight_story::clip_name(&block.name).unwrap_or_default(),
            priority: block.priority,
            order: block.order,
            kind: BlockKind::Plugin,
            plugin: Some(plugin.clone()),
            tokens: sizer.count(&text),
            text,
        }
    }

    pub fn is_last(&self) -> bool {
        self.order == LAST
    }

    /// Something that the player wrote, which goes just before the action and is never left out.
    pub fn required(kind: BlockKind, text: String, sizer: &Sizer) -> Self {
        Self {
            name: String::new(),
            priority: REQUIRED,
            order: LAST - 1,
            kind,
            plugin: None,
            tokens: sizer.count(&text),
            text,
        }
    }
}

/// The pieces that fit, in their order. Higher priorities choose first.
pub(super) fn within<'a>(
    pieces: impl IntoIterator<Item = &'a Piece>,
    room: u32,
    dropped: &mut Vec<&'a Piece>,
) -> Vec<&'a Piece> {
    let mut by_priority: Vec<(usize, &Piece)> = pieces.into_iter().enumerate().collect();
    by_priority.sort_by_key(|(_, piece)| std::cmp::Reverse(piece.priority));
    let mut tokens = 0;
    by_priority.retain(|(_, piece)| {
        let fits = piece.priority == REQUIRED || tokens + piece.tokens <= room;
        match fits {
            true => tokens += piece.tokens,
            false => dropped.push(piece),
        }
        fits
    });
    by_priority.sort_by_key(|(index, _)| *index);
    by_priority.into_iter().map(|(_, piece)| piece).collect()
}

pub(super) fn size(pieces: &[&Piece]) -> u32 {
    pieces.iter().map(|piece| piece.tokens).sum()
}

pub(super) fn join<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> String {
    let texts: Vec<&str> = pieces
        .into_iter()
        .map(|piece| piece.text.as_str())
        .collect();
    texts.join("\n\n")
}

/// A plugin's blocks that have something in them. Only the narrator's can insist on their place,
/// and so fail the turn.
pub(super) fn usable(blocks: Vec<Block>, from_narrator: bool) -> impl Iterator<Item = Block> {
    let highest = if from_narrator {
        REQUIRED
    } else {
        REQUIRED - 1
    };
    let worded = blocks
        .into_iter()
        .filter(|block| !block.text.trim().is_empty());
    worded.map(move |block| Block {
        priority: block.priority.min(highest),
        ..block
    })
}
