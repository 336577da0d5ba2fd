//! An entry's text as the paragraphs, scene breaks and pictures that show it, and its badges.

use footlight_engine::domain::text::fold;
use footlight_engine::domain::{
    Action, ActionKind, Badge, BadgeTone, Illustration, Person, Segment, SegmentKind,
};
use footlight_screens::{self as screens, Block, BlockKind, EntryBadge};

use crate::{labels, prose};

/// Blocks whose text is not styled yet.
pub fn paragraphs(text: &str, kind: BlockKind) -> impl Iterator<Item = Block> {
    prose::paragraphs(text)
        .into_iter()
        .map(move |paragraph| Block {
            kind,
            source: paragraph.into(),
            ..Block::default()
        })
}

pub fn action_blocks(action: &Action) -> Vec<Block> {
    let kind = match action.kind {
        ActionKind::Do | ActionKind::Think => BlockKind::Action,
        ActionKind::Say | ActionKind::Direct | ActionKind::Write => BlockKind::Prose,
    };
    paragraphs(&action.text, kind).collect()
}

/// What has no speaker of its own is the `author`'s.
pub fn reply_blocks(segments: &[Segment], author: Option<&Person>) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut last_speaker = None;
    for segment in segments {
        if let Some(place) = &segment.cues.place {
            let words: Vec<_> = [Some(place), segment.cues.mood.as_ref()]
                .into_iter()
                .flatten()
                .map(String::as_str)
                .collect();
            blocks.push(Block {
                kind: BlockKind::Scene,
                source: words.join(" · ").into(),
                ..Block::default()
            });
            last_speaker = None;
        }
        let kind = match segment.kind {
            SegmentKind::Narration | SegmentKind::Dialogue => BlockKind::Prose,
            SegmentKind::Action => BlockKind::Action,
        };
        let speaker = segment
            .speaker
            .as_ref()
            .or(author)
            .map(|person| &person.name);
        for mut block in paragraphs(&segment.text, kind) {
            if let Some(name) = speaker {
                block.badge = labels::badge(name, false);
                if speaker != last_speaker {
                    block.speaker = name.into();
                }
            }
            last_speaker = speaker;
            blocks.push(block);
        }
    }
    blocks
}

/// Puts each picture after the paragraph in which its anchor ends, or else last.
pub fn illustrated(mut blocks: Vec<Block>, illustrations: &[Illustration]) -> Vec<Block> {
    for illustration in illustrations {
        let anchor = fold(
            illustration
                .anchor
                .trim()
                .lines()
                .last()
                .unwrap_or_default(),
        );
        let is_picture = |block: &Block| block.kind == BlockKind::Picture;
        let has_anchor = |block: &Block| {
            !anchor.is_empty() && !is_picture(block) && fold(&block.source).contains(&anchor)
        };
        let after = blocks.iter().position(has_anchor);
        let after = after.map_or(blocks.len(), |index| index + 1);
        let earlier = blocks[after..].iter().take_while(|b| is_picture(b)).count();
        let picture = Block {
            kind: BlockKind::Picture,
            source: illustration.prompt.as_str().into(),
            picture: super::gallery::row(illustration, ""),
            ..Block::default()
        };
        blocks.insert(after + earlier, picture);
    }
    blocks
}

/// Styles only what has changed, which in a stream is the last paragraph.
pub fn styled(block: Block, old: Block) -> Block {
    if (block.kind, &block.source) == (old.kind, &old.source) {
        return Block {
            text: old.text,
            plain: old.plain,
            ..block
        };
    }
    let prose = prose::style(&block.source, block.kind == BlockKind::Action);
    Block {
        text: prose.styled,
        plain: prose.plain.into(),
        ..block
    }
}

pub fn chip(badge: &Badge, _: EntryBadge) -> EntryBadge {
    EntryBadge {
        text: crate::language::of_any(&badge.text),
        tone: match badge.tone {
            BadgeTone::Plain => screens::BadgeTone::Plain,
            BadgeTone::Gain => screens::BadgeTone::Gain,
            BadgeTone::Loss => screens::BadgeTone::Loss,
        },
    }
}
