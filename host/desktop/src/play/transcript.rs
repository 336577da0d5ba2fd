//! The entries that are loaded, the draft after them, and the rows that show both.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

use footlight_engine::domain::{Badge, Entry, Segment};
use footlight_engine::{DraftChange, Heading, Snapshot, Started, Translations};
use footlight_screens::{self as screens, ChapterRow, Play};
use slint::{Model, VecModel};

use super::chapters;
use super::loaded::Loaded;
use super::reach::Reach;
use super::source::Source;

/// Entries that are read at a time.
pub const PAGE: u32 = 20;
/// A page is read once fewer entries than this are loaded beyond the rows.
const SPARE: usize = 6;
/// Entries further than this from the rows are let go.
const KEPT: usize = 40;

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
    headings: Vec<Heading>,
    rows: Rc<VecModel<screens::Entry>>,
    is_growing: bool,
    unread: Option<Range<u32>>,
    /// Whether the stage has its place, so that nothing says which rows are in view.
    pub is_covered: bool,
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
        play.set_current(-1);
        play.set_selecting(-1);
        play.set_contents_open(false);
        Self {
            entries: Loaded::default(),
            translations: Translations::default(),
            translated: HashMap::new(),
            flipped: HashSet::new(),
            draft: None,
            committed: false,
            stale: false,
            headings: Vec::new(),
            rows,
            is_growing: false,
            unread: None,
            is_covered: false,
        }
    }

    /// Those of the saved entries that are loaded around the reader.
    pub fn positions(&self) -> Range<u32> {
        self.entries.shown_positions()
    }

    pub fn entry(&self, position: u32) -> Option<&Entry> {
        self.entries.shown().get(&position)
    }

    /// Whether every entry at these positions is known to be deleted.
    pub fn is_blank(&self, mut positions: Range<u32>) -> bool {
        positions.all(|position| self.entry(position).is_some_and(Entry::is_deleted))
    }

    /// The position of the entry that stands in the place of a deleted one, and else the same.
    pub fn nearest(&self, position: u32) -> u32 {
        let positions = || self.sources().map(|source| source.position);
        let next = positions().find(|next| *next >= position);
        next.or_else(|| positions().last()).unwrap_or(position)
    }

    /// Whether more rows are wanted than there has been time to make.
    pub fn is_growing(&self) -> bool {
        self.is_growing
    }

    /// The page that the rows are about to need.
    pub fn unread(&self) -> Option<Range<u32>> {
        self.unread.clone()
    }

    pub fn headings(&self) -> &[Heading] {
        &self.headings
    }

    pub fn set_headings(&mut self, headings: Vec<Heading>) {
        self.headings = headings;
        self.stale = true;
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
        Some(source.text())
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

    /// Has every row made again.
    pub fn outdate(&mut self) {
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
        let mut source = Source::of(if flipped { entry } else { translated }, false);
        (source.translated, source.flipped) = (true, flipped);
        source
    }

    /// What there may be rows for.
    fn sources(&self) -> Box<dyn Iterator<Item = Source<'_>> + '_> {
        let shown = self.entries.shown().values().filter(|it| !it.is_deleted());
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
        let reply = self.draft.as_ref().map(Source::being_written);
        let end = action
            .map(|action| action.position)
            .or(reply.as_ref().map(|reply| reply.position));
        let saved = self.entries.end().range(..end.unwrap_or(u32::MAX));
        saved
            .filter(|(_, entry)| !entry.is_deleted())
            .map(|(_, entry)| self.source(entry))
            .chain(action.map(|action| Source::of(action, true)))
            .chain(reply)
    }

    pub fn show(&mut self, play: &Play) {
        if self.stale {
            self.look_up_translations();
        }
        let sources = Vec::from_iter(self.sources());
        let (rows, is_growing) = self.reach(play, &sources);
        self.make_rows(&sources, rows.clone());

        let (loaded, at_end) = (self.positions(), self.entries.at_end());
        let older = loaded.start.saturating_sub(PAGE)..loaded.start;
        let older = Some(older).filter(|older| !older.is_empty() && rows.start < SPARE);
        let newer = Some(loaded.end..loaded.end + PAGE);
        let unread = older.or(newer.filter(|_| !at_end && rows.end + SPARE > sources.len()));
        play.set_has_older(rows.start > 0 || loaded.start > 0);
        play.set_has_newer(rows.end < sources.len() || !at_end);
        play.set_filling(is_growing || unread.is_some());
        play.set_edition(play.get_edition().wrapping_add(1));

        let position = |index: usize| sources.get(index).map(|source| source.position);
        let first_kept = rows.start.checked_sub(KEPT).and_then(position);
        let kept = first_kept.unwrap_or(0)..position(rows.end + KEPT).unwrap_or(u32::MAX);
        self.entries.keep(kept);
        (self.stale, self.is_growing, self.unread) = (false, is_growing, unread);
    }

    fn look_up_translations(&mut self) {
        let earlier = self.entries.shown().iter();
        let translated = earlier
            .filter(|_| !self.entries.at_end())
            .chain(self.entries.end())
            .filter_map(|(at, entry)| Some((*at, self.translations.entry(entry)?)));
        self.translated = translated.collect();
        self.flipped.retain(|at| self.translated.contains_key(at));
    }

    fn reach(&self, play: &Play, sources: &[Source]) -> (Range<usize>, bool) {
        let index = |position| sources.partition_point(|it| (it.position as i32) < position);
        let between = |first: i32, last: i32| index(first)..index(last + 1);
        let (first, last) = (play.get_first_seen(), play.get_last_seen());
        let (target, is_following) = (play.get_target(), play.get_following());
        let seen = match is_following {
            true if first < 0 || self.is_covered => sources.len()..sources.len(),
            false if play.get_landing() && target >= 0 => {
                between(first.min(target), last.max(target))
            }
            _ => between(first, last),
        };
        let position = |index| self.rows.row_data(index).map_or(-1, |row| row.position);
        let reach = Reach {
            weights: &Vec::from_iter(sources.iter().map(Source::weight)),
            rows: between(
                position(0),
                position(self.rows.row_count().saturating_sub(1)),
            ),
            seen,
            is_following,
            has_jumped: play.get_landing(),
        };
        reach.next()
    }

    /// Each entry keeps the row that it has, and a row that is as it was is left alone.
    fn make_rows(&self, sources: &[Source], wanted: Range<usize>) {
        let count = wanted.len();
        for (place, index) in wanted.enumerate() {
            let (source, old) = (&sources[index], || self.rows.row_data(place));
            while old().is_some_and(|old| old.position < source.position as i32) {
                self.rows.remove(place);
            }
            let row = |old| screens::Entry {
                last: index + 1 == sources.len() && self.entries.at_end(),
                chapter: self.chapter_begun(&sources[..=index]).unwrap_or_default(),
                ..source.row(old)
            };
            match old().filter(|old| old.position == source.position as i32) {
                None => self.rows.insert(place, row(screens::Entry::default())),
                Some(old) if self.stale || source.draft => {
                    let new = row(old.clone());
                    if new != old {
                        self.rows.set_row_data(place, new);
                    }
                }
                Some(_) => {}
            }
        }
        while self.rows.row_count() > count {
            self.rows.remove(self.rows.row_count() - 1);
        }
    }

    /// The chapter that starts with the last of these, or with deleted entries just before it.
    fn chapter_begun(&self, sources: &[Source]) -> Option<ChapterRow> {
        let (source, earlier) = sources.split_last()?;
        let from = earlier.last().map(|before| before.position + 1);
        let begun = |heading: &Heading| heading.start <= source.position;
        let index = self.headings.partition_point(begun).checked_sub(1)?;
        let heading = &self.headings[index];
        (heading.start >= from.unwrap_or(self.positions().start))
            .then(|| chapters::row(index, heading))
    }
}
