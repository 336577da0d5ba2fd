//! What the inspector is told of a layout: each block's source and size, and what was left out.

use super::{Chosen, Layout, Piece, Space};
use crate::run::Run;
use crate::trace::{Block, BlockKind, History, Place, Prompt};

impl Layout {
    pub(super) fn account(&self, chosen: &Chosen, space: Space, run: &Run) -> Prompt {
        let block = |piece: &Piece, place, left_out_of| {
            let mut plugins = run.plugins.0.iter();
            let plugin = plugins.find(|it| Some(it.id()) == piece.plugin.as_ref());
            Block {
                kind: piece.kind,
                plugin: piece.plugin.clone(),
                by: plugin.map_or("", |it| it.name()).to_owned(),
                name: piece.name.clone(),
                place,
                tokens: piece.tokens,
                priority: piece.priority,
                left_out_of,
                text: piece.text.clone(),
            }
        };
        // Their words are in the request.
        let wordless = |kind, place, tokens| Block {
            kind,
            tokens,
            text: String::new(),
            ..block(&self.cue, place, None)
        };
        let late = |piece: &&Piece| {
            let is_supplement = self.supplements.iter().any(|it| std::ptr::eq(it, *piece));
            block(
                piece,
                if is_supplement {
                    Place::Supplement
                } else {
                    Place::Turn
                },
                None,
            )
        };

        let mut blocks = Vec::from_iter(
            chosen
                .stable
                .iter()
                .map(|it| block(it, Place::Stable, None)),
        );
        blocks.push(wordless(
            BlockKind::History,
            Place::History,
            self.history.tokens(),
        ));
        blocks.extend(chosen.tail.iter().filter(|it| !it.is_last()).map(late));
        blocks.push(block(&self.cue, Place::Turn, None));
        blocks.extend(chosen.tail.iter().filter(|it| it.is_last()).map(late));
        if space.fixed > self.cue.tokens {
            blocks.push(wordless(
                BlockKind::Tools,
                Place::Turn,
                space.fixed - self.cue.tokens,
            ));
        }
        let dropped = chosen.dropped.iter().zip(&chosen.dropped_from);
        blocks.extend(dropped.map(|(piece, (place, room))| block(piece, *place, Some(*room))));
        let unplaced = self.unplaced.iter();
        blocks.extend(unplaced.map(|(piece, room)| block(piece, Place::Supplement, Some(*room))));

        let start = self.history.start();
        Prompt {
            context: space.context,
            room: space.room,
            blocks,
            history: History {
                start,
                end: self.history.end(),
                cut_from: (start > self.earlier_start).then_some(self.earlier_start),
            },
        }
    }
}
