//! The entries that are loaded, the draft after them, and the rows that show both.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

use footlight_engine::domain::{Action, Badge, Body, Entry, Illustration, Person, Reply, Segment};
use footlight_engine::{DraftChange, Snapshot, Started, Translations};
use footlight_screens::{self as screens, Play};
use slint::{Model, VecModel};

use super::blocks::{action_blocks, chip, illustrated, reply_blocks, styled};
use super::loaded::Loaded;
use crate::rows::refill;
use crate::seats;

pub struct Transcript {
    entries: Loaded,
    translations: Translations,
    /// By position, those of the entries that read differently in the player's language.
    translated: HashMap<u32, Entry>,
    /// The positions at which the player asked for the story's own words.
    flipped: HashSet<u32>,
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
    hidden: bool,
    translated: bool,
    flipped: bool,
    badges: &'a [Badge],
    illustrations: &'a [Illustration],
    content: Content<'a>,
}

enum Content<'a> {
    Action(&'a Action),
    Reply {
        segments: &'a [Segment],
        reasoning: &'a str,
        author: Option<&'a Person>,
    },
}

impl Transcript {
    pub fn new(play: &Play) -> Self {
        let rows = Rc::new(VecModel::default());
        play.set_entries(rows.clone().into());
        play.set_has_older(false);
        play.set_has_newer(false);
        play.set_marked(-1);
        play.set_landing(false);
        play.set_following(true);
        Self {
            entries: Loaded::default(),
            translations: Translations::default(),
            translated: HashMap::new(),
            flipped: HashSet::new(),
            draft: None,
            committed: false,
            stale: false,
            rows,
        }
    }

    /// Those of the saved entries that have rows.
    pub fn positions(&self) -> Range<u32> {
        self.entries.shown_positions()
    }

    pub fn entry(&self, position: u32) -> Option<&Entry> {
        self.entries.shown().get(&position)
    }

    pub fn draft(&self) -> Option<&Started> {
        self.draft.as_ref()
    }

    /// The segments that have words, from the reply at `from` onwards, or else of the last reply.
    pub fn segments(&self, from: Option<u32>) -> Vec<&Segment> {
        self.onwards(from)
            .flat_map(|source| source.segments().unwrap_or_default())
            .filter(|segment| !segment.text.trim().is_empty())
            .collect()
    }

    /// The badges that go with [`Self::segments`].
    pub fn badges(&self, from: Option<u32>) -> impl Iterator<Item = &Badge> {
        self.onwards(from).flat_map(|source| source.badges)
    }

    /// From the reply at `from`, or else the last, with the action that it answers.
    fn onwards(&self, from: Option<u32>) -> impl Iterator<Item = Source<'_>> {
        let last = || self.ending().rfind(|source| source.segments().is_some());
        let from = from.or_else(|| last().map(|source| source.position));
        self.ending().filter(move |source| {
            let is_action = source.segments().is_none();
            Some(source.position + u32::from(is_action)) >= from
        })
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

    /// Takes the story's last entries, and returns the positions that need reading again.
    pub fn replace_end(&mut self, story: &Snapshot, keep_earlier: bool) -> Vec<Range<u32>> {
        if self.committed {
            self.drop_draft();
        }
        self.stale = true;
        self.entries.replace_end(&story.entries, keep_earlier)
    }

    pub fn extend(&mut self, page: Vec<Entry>) {
        self.entries.extend(page);
        self.stale = true;
    }

    /// Shows this page, or the end if it is empty.
    pub fn move_to(&mut self, page: Vec<Entry>) {
        self.entries.move_to(page);
        self.stale = true;
    }

    pub fn translate(&mut self, translations: Translations) {
        self.translations = translations;
        self.stale = true;
    }

    pub fn flip(&mut self, position: u32) {
        if !self.flipped.remove(&position) {
            self.flipped.insert(position);
        }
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

    /// A saved entry, in the wording that the player wants.
    fn source<'a>(&'a self, entry: &'a Entry) -> Source<'a> {
        let Some(translated) = self.translated.get(&entry.position) else {
            return Source::of(entry, false);
        };
        let flipped = self.flipped.contains(&entry.position);
        Source {
            translated: true,
            flipped,
            ..Source::of(if flipped { entry } else { translated }, false)
        }
    }

    /// What the rows show.
    fn sources(&self) -> Box<dyn Iterator<Item = Source<'_>> + '_> {
        let shown = self.entries.shown().values();
        match self.entries.at_end() {
            true => Box::new(self.ending()),
            false => Box::new(shown.map(|entry| self.source(entry))),
        }
    }

    /// The story's last entries, and the draft.
    fn ending(&self) -> impl DoubleEndedIterator<Item = Source<'_>> {
        let action = self
            .draft
            .as_ref()
            .and_then(|started| started.action.as_ref());
        let reply = self.draft.as_ref().map(|started| Source {
            position: started.position,
            draft: true,
            hidden: false,
            translated: false,
            flipped: false,
            badges: &[],
            illustrations: &[],
            content: Content::Reply {
                segments: &started.draft.segments,
                reasoning: &started.draft.reasoning,
                author: None,
            },
        });
        let end = action
            .map(|action| action.position)
            .or(reply.as_ref().map(|reply| reply.position));
        let saved = self.entries.end().range(..end.unwrap_or(u32::MAX));
        saved
            .map(|(_, entry)| self.source(entry))
            .chain(action.map(|action| Source::of(action, true)))
            .chain(reply)
    }

    pub fn show(&mut self, play: &Play) {
        if std::mem::take(&mut self.stale) {
            let earlier = self
                .entries
                .shown()
                .iter()
                .filter(|_| !self.entries.at_end());
            let translated = earlier
                .chain(self.entries.end())
                .filter_map(|(at, entry)| Some((*at, self.translations.entry(entry)?)));
            self.translated = translated.collect();
            self.flipped.retain(|at| self.translated.contains_key(at));
            self.line_up_first_rows();
            refill(self.rows.clone().into(), self.sources(), row);
            play.set_has_older(self.positions().start > 0);
            play.set_has_newer(!self.entries.at_end());
        } else if self.draft.is_some() && self.entries.at_end() {
            let last = self.rows.row_count().saturating_sub(1);
            if let (Some(source), Some(old)) = (self.ending().next_back(), self.rows.row_data(last))
            {
                self.rows.set_row_data(last, row(source, old));
            }
        }
    }

    /// Adds and removes rows at the top, so that each entry keeps the row that it has.
    fn line_up_first_rows(&self) {
        let first = self.positions().start as i32;
        let top = || self.rows.row_data(0).map(|row| row.position);
        while top().is_some_and(|top| top < first) {
            self.rows.remove(0);
        }
        let Some(top) = top() else {
            return;
        };
        for (_, entry) in self.entries.shown().range(..top as u32).rev() {
            self.rows
                .insert(0, row(self.source(entry), screens::Entry::default()));
        }
    }
}

impl<'a> Source<'a> {
    /// `None` for an action.
    fn segments(&self) -> Option<&'a [Segment]> {
        match self.content {
            Content::Reply { segments, .. } => Some(segments),
            Content::Action(_) => None,
        }
    }

    fn of(entry: &'a Entry, draft: bool) -> Self {
        let content = match &entry.body {
            Body::Action(action) => Content::Action(action),
            Body::Reply(reply) => Content::Reply {
                segments: &reply.segments,
                reasoning: &reply.reasoning,
                author: reply.author.as_ref(),
            },
        };
        Self {
            position: entry.position,
            draft,
            hidden: entry.hidden,
            translated: false,
            flipped: false,
            badges: &entry.badges,
            illustrations: &entry.illustrations,
            content,
        }
    }
}

fn row(source: Source, old: screens::Entry) -> screens::Entry {
    let (blocks, reasoning) = match source.content {
        Content::Action(action) => (action_blocks(action), ""),
        Content::Reply {
            segments,
            reasoning,
            author,
        } => (reply_blocks(segments, author), reasoning),
    };
    let blocks = illustrated(blocks, source.illustrations);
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
        hidden: source.hidden,
        translated: source.translated,
        flipped: source.flipped,
        blocks: refill(old.blocks, blocks, styled),
        reasoning: reasoning.trim().into(),
        badges: refill(old.badges, source.badges, chip),
    }
}
