//! What to do next, from the story as it stands and the player's request.

use std::ops::Range;

use footlight_sdk::tasks::Task;
use footlight_sdk::{Result, player};
use serde::{Deserialize, Serialize};

use crate::backlog::{self, Backlog};
use crate::edits::Edit;
use crate::marks::Marks;
use crate::outline::{self, Outline, Shelf};
use crate::sizes::Sizes;
use crate::{boundary, merging};

/// What the player can ask for.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Work {
    Close { end: u32 },
    Redo { start: u32 },
    Backlog,
}

impl Work {
    pub fn requested() -> Result<Option<Self>> {
        let request = player::requested_work();
        Ok(request.as_deref().map(serde_json::from_str).transpose()?)
    }

    pub fn request(self) -> Result<()> {
        player::request_work(Some(&serde_json::to_string(&self)?))
    }
}

/// At most one model call, about a task's span.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Step {
    Chapter,
    /// Puts the player's fields into a chapter, with no call.
    ApplyEdit,
    /// Because it is out of date. The player's fields stay.
    UpdateChapter,
    /// Because the player asked. Their fields go too.
    RedoChapter,
    Merge,
    RedoPart(Shelf),
}

/// What a task's name holds.
#[derive(Serialize, Deserialize)]
pub struct Job {
    pub step: Step,
    /// Whether the narrator is told at once, rather than at the next cut.
    pub at_once: bool,
}

struct Planned {
    job: Job,
    span: Range<u32>,
    label: String,
}

impl Planned {
    fn new(step: Step, span: Range<u32>, at_once: bool) -> Self {
        let verb = match step {
            Step::Chapter => "Summarising",
            Step::ApplyEdit => "Saving your edit of the summary of",
            Step::UpdateChapter | Step::RedoChapter | Step::RedoPart(_) => "Redoing the summary of",
            Step::Merge => "Merging the summaries of",
        };
        Self {
            label: format!("{verb} {}", outline::length(&span)),
            job: Job { step, at_once },
            span,
        }
    }

    fn into_task(self, meets_request: bool) -> Result<Task> {
        Ok(Task {
            name: serde_json::to_string(&self.job)?,
            start: self.span.start,
            end: self.span.end,
            label: self.label,
            meets_request,
        })
    }
}

pub fn next(work: Option<Work>) -> Result<Option<Task>> {
    // The player's edits come first, since everything else reads the chapters.
    let mut unsummarised = None;
    for edit in Edit::waiting()? {
        let is_lost = outline::chapter_holding(edit.start)?.is_none();
        if !is_lost || edit.has_summary() {
            let planned = Planned::new(Step::ApplyEdit, edit.start..edit.end, is_lost);
            return planned.into_task(false).map(Some);
        }
        unsummarised.get_or_insert(edit.start..edit.end);
    }
    let Ok(sizes) = Sizes::now() else {
        return Ok(None);
    };
    if let Some(span) = unsummarised {
        return Planned::new(Step::Chapter, span, true)
            .into_task(false)
            .map(Some);
    }
    let tail = outline::tail()?;
    match work {
        // An undo may have taken back the place where the player closed it.
        Some(Work::Close { end }) if tail.start < end && end <= tail.end => {
            let mut span = tail.start..end;
            if boundary::cost(span.clone())? > sizes.longest {
                span = boundary::first_chapter(span, sizes.threshold)?;
            }
            let is_last = span.end == end;
            let planned = Planned::new(Step::Chapter, span, true);
            return planned.into_task(is_last).map(Some);
        }
        Some(Work::Redo { start }) => {
            if let Some(chapter) = outline::chapter_holding(start)? {
                let planned = Planned::new(Step::RedoChapter, chapter.start..chapter.end, true);
                return planned.into_task(true).map(Some);
            }
        }
        _ => {}
    }
    let wants_backlog = work == Some(Work::Backlog);
    let planned = upkeep(tail, wants_backlog, &sizes)?;
    // Any other request has turned out to need nothing.
    let meets_request = work.is_some() && !wants_backlog;
    planned.map(|p| p.into_task(meets_request)).transpose()
}

/// New chapters come first, so that a merge which keeps failing does not hold them up.
fn upkeep(tail: Range<u32>, wants_backlog: bool, sizes: &Sizes) -> Result<Option<Planned>> {
    // No call comes unasked before the narrator's first, however long the opening or the import.
    let imported = outline::imported()?;
    let has_played = tail.end > imported.max(1);
    if has_played && let Some(span) = boundary::due(tail.clone(), sizes)? {
        return Ok(Some(Planned::new(Step::Chapter, span, false)));
    }

    let (outline, marks) = (Outline::read()?, Marks::read()?);
    if let Some(span) = marks.stale_chapter()? {
        return Ok(Some(Planned::new(Step::UpdateChapter, span, true)));
    }
    if let Some((shelf, span)) = merging::stale_part(&outline, &marks)? {
        return Ok(Some(Planned::new(Step::RedoPart(shelf), span, true)));
    }
    if !has_played && !wants_backlog {
        return Ok(None);
    }

    // Nothing is merged across a backlog, so that parts stay in story order when it is filled in.
    let backlog = backlog::gap(&outline)?;
    let section = backlog.as_ref().map_or(0, |_| imported)..tail.start;
    // A retry copies the player's edit of a chapter, and may lose the chapter before it.
    if let Some(gap) = outline.first_gap(section.clone())? {
        let span = boundary::first_chapter(gap, sizes.threshold)?;
        return Ok(Some(Planned::new(Step::Chapter, span, true)));
    }
    if let Some(span) = merging::due(&outline, section, sizes.budget)? {
        return Ok(Some(Planned::new(Step::Merge, span, wants_backlog)));
    }
    let step = |gap| backlog_step(&Backlog::measure(gap, sizes)?, &outline, sizes);
    backlog.filter(|_| wants_backlog).map(step).transpose()
}

/// Merging keeps pace with the chapters, so that a backlog can be cancelled at any point.
fn backlog_step(backlog: &Backlog, outline: &Outline, sizes: &Sizes) -> Result<Planned> {
    if let Some(span) = merging::due(outline, 0..backlog.gap.start, sizes.budget)? {
        return Ok(Planned::new(Step::Merge, span, true));
    }
    Ok(Planned {
        label: format!("Chapter {} of {}", backlog.done + 1, backlog.total),
        ..Planned::new(Step::Chapter, backlog.next_chapter()?, true)
    })
}
