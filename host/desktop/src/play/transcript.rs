//! The entries that are loaded, the draft after them, and the rows that show both.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use footlight_engine::domain::{Action, ActionKind, Body, Entry, Reply, Segment, SegmentKind};
use footlight_engine::{DraftChange, Snapshot, Started};
use footlight_screens::{self as screens, Block, BlockKind, Play};
use slint::{Model, VecModel};

use crate::rows::refill;
use crate::{labels, prose, seats};

pub struct Transcript {
    /// An unbroken run that ends with the story's last entry.
    entries: BTreeMap<u32, Entry>,
    draft: Option<Started>,
    /// The draft is on disk, and the next snapshot has it as an entry.
    committed: bool,
    /// Whether more than the draft's own row is out of date.
    stale: bool,
    rows: Rc<VecModel<screens::Entry>>,
}

/// What one row shows.
struct Source<'a> {
    position: u32,
    draft: bool,
    content: Content<'a>,
}

enum Content<'a> {
    Action(&'a Action),
    Reply {
        segments: &'a [Segment],
        reasoning: &'a str,
    },
}

impl Transcript {
    pub fn new(play: &Play) -> Self {
        let rows = Rc::new(VecModel::default());
        play.set_entries(rows.clone().into());
        play.set_has_older(false);
        play.set_following(true);
        Self {
            entries: BTreeMap::new(),
            draft: None,
            committed: false,
            stale: false,
            rows,
        }
    }

    pub fn first_position(&self) -> u32 {
        self.entries.keys().next().copied().unwrap_or(0)
    }

    pub fn entry(&self, position: u32) -> Option<&Entry> {
        self.entries.get(&position)
    }

    pub fn draft(&self) -> Option<&Started> {
        self.draft.as_ref()
    }

    /// The segments that have words, from the reply at `from` onwards, or else of the last reply.
    pub fn segments(&self, from: Option<u32>) -> Vec<&Segment> {
        let replies = || {
            self.sources().filter_map(|source| match source.content {
                Content::Reply { segments, .. } => Some((source.position, segments)),
                Content::Action(_) => None,
            })
        };
        let from = from.or_else(|| replies().next_back().map(|(position, _)| position));
        replies()
            .filter(|(position, _)| Some(*position) >= from)
            .flat_map(|(_, segments)| segments)
            .filter(|segment| !segment.text.trim().is_empty())
            .collect()
    }

    /// What Copy gives for the row at `position`.
    pub fn text(&self, position: u32) -> Option<String> {
        let source = self.sources().find(|source| source.position == position)?;
        Some(match source.content {
            Content::Action(action) => action.text.clone(),
            Content::Reply { segments, .. } => Reply {
                segments: segments.to_vec(),
                ..Reply::default()
            }
            .text(),
        })
    }

    /// Takes the story's last entries, and returns the positions of any earlier ones that it
    /// kept. Those may have changed too, so they need reading again.
    pub fn replace_end(&mut self, story: &Snapshot, keep_earlier: bool) -> Range<u32> {
        let first = story.entries.first().map_or(0, |entry| entry.position);
        let joins = first > 0 && self.entries.contains_key(&(first - 1));
        self.entries
            .retain(|position, _| keep_earlier && joins && *position < first);
        self.merge(story.entries.clone());
        if self.committed {
            self.drop_draft();
        }
        self.first_position()..first
    }

    pub fn merge(&mut self, entries: Vec<Entry>) {
        self.entries
            .extend(entries.into_iter().map(|entry| (entry.position, entry)));
        self.stale = true;
    }

    pub fn start_draft(&mut self, started: Started) {
        self.draft = Some(started);
        self.stale = true;
    }

    pub fn change_draft(&mut self, change: DraftChange) {
        if let Some(started) = &mut self.draft {
            started.draft.apply(change);
        }
    }

    pub fn mark_committed(&mut self) {
        self.committed = true;
    }

    pub fn drop_draft(&mut self) {
        self.draft = None;
        self.committed = false;
        self.stale = true;
    }

    fn sources(&self) -> impl DoubleEndedIterator<Item = Source<'_>> {
        let action = self
            .draft
            .as_ref()
            .and_then(|started| started.action.as_ref());
        let reply = self.draft.as_ref().map(|started| Source {
            position: started.position,
            draft: true,
            content: Content::Reply {
                segments: &started.draft.segments,
                reasoning: &started.draft.reasoning,
            },
        });
        let end = action
            .map(|action| action.position)
            .or(reply.as_ref().map(|reply| reply.position));
        let saved = self.entries.range(..end.unwrap_or(u32::MAX));
        saved
            .map(|(_, entry)| Source::of(entry, false))
            .chain(action.map(|action| Source::of(action, true)))
            .chain(reply)
    }

    pub fn show(&mut self, play: &Play) {
        if std::mem::take(&mut self.stale) {
            self.line_up_first_rows();
            refill(self.rows.clone().into(), self.sources(), row);
            play.set_has_older(self.first_position() > 0);
        } else if self.draft.is_some() {
            let last = self.rows.row_count().saturating_sub(1);
            if let (Some(source), Some(old)) =
                (self.sources().next_back(), self.rows.row_data(last))
            {
                self.rows.set_row_data(last, row(source, old));
            }
        }
    }

    /// Adds and removes rows at the top, so that each entry keeps the row that it has.
    fn line_up_first_rows(&self) {
        let first = self.first_position() as i32;
        let top = || self.rows.row_data(0).map(|row| row.position);
        while top().is_some_and(|top| top < first) {
            self.rows.remove(0);
        }
        let Some(top) = top() else {
            return;
        };
        for (_, entry) in self.entries.range(..top as u32).rev() {
            self.rows
                .insert(0, row(Source::of(entry, false), screens::Entry::default()));
        }
    }
}

impl<'a> Source<'a> {
    fn of(entry: &'a Entry, draft: bool) -> Self {
        let content = match &entry.body {
            Body::Action(action) => Content::Action(action),
            Body::Reply(reply) => Content::Reply {
                segments: &reply.segments,
                reasoning: &reply.reasoning,
            },
        };
        Self {
            position: entry.position,
            draft,
            content,
        }
    }
}

fn row(source: Source, old: screens::Entry) -> screens::Entry {
    let (blocks, reasoning) = match source.content {
        Content::Action(action) => {
            let kind = match action.kind {
                ActionKind::Do | ActionKind::Think => BlockKind::Action,
                ActionKind::Say | ActionKind::Direct => BlockKind::Prose,
            };
            (paragraphs(&action.text, kind).collect(), "")
        }
        Content::Reply {
            segments,
            reasoning,
        } => (reply_blocks(segments), reasoning),
    };
    let action = match source.content {
        Content::Action(action) => Some(action),
        Content::Reply { .. } => None,
    };
    screens::Entry {
        position: source.position as i32,
        is_action: action.is_some(),
        input: seats::input(action.map(|it| it.kind).unwrap_or_default()),
        actor: action.map_or("", |it| &it.actor.name).into(),
        draft: source.draft,
        blocks: refill(old.blocks, blocks, styled),
        reasoning: reasoning.trim().into(),
    }
}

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

fn reply_blocks(segments: &[Segment]) -> Vec<Block> {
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
        let speaker = segment.speaker.as_ref().map(|person| &person.name);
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
