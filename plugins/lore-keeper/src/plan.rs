//! What to read next. How far the story has been read is play state, so it follows undo.

use footlight_sdk::chapters::{self, Chapter};
use footlight_sdk::tasks::Task;
use footlight_sdk::{Result, data, story};
use serde::{Deserialize, Serialize};

use crate::proposal::Proposal;
use crate::review::{self, Occasion};

/// The player's requests.
pub const REVIEW: &str = "review";
pub const BACKLOG: &str = "backlog";

/// With this many waiting, nothing more is spent until the player has decided on some.
const MOST_WAITING: usize = 24;
const LATEST_ENTRIES: u32 = 40;
/// The most that one read of entries or chapters returns.
const PAGE: u32 = 500;
const KEY: &str = "progress";

/// Positions in the story.
#[derive(Default, Serialize, Deserialize)]
pub struct Progress {
    /// What comes before this is the backlog.
    first: u32,
    read_to: u32,
    backlog_read_to: u32,
    /// The last number that a proposal was given.
    pub number: u32,
}

#[derive(Serialize, Deserialize)]
enum Step {
    /// Notes where the backlog ends.
    Begin(u32),
    /// With the chapter's title, as is the next.
    Chapter(String),
    Backlog(String),
    Latest,
}

pub fn is_full(waiting: &[Proposal]) -> bool {
    waiting.len() >= MOST_WAITING
}

pub fn next(request: Option<&str>) -> Result<Option<Task>> {
    let Some(progress) = data::get::<Progress>(KEY)? else {
        let first = Progress::at_start()?.first;
        return task(&Step::Begin(first), 0, 0, "the list of chapters");
    };
    let earlier = match request {
        Some(BACKLOG) => progress.backlog(1)?.pop(),
        _ => None,
    };
    let next = if request == Some(REVIEW) {
        let end = story::length()?;
        let start = end.saturating_sub(LATEST_ENTRIES);
        task(&Step::Latest, start, end, "the latest turns")?
    } else if let Some(chapter) = earlier {
        let step = Step::Backlog(chapter.title.clone());
        task(&step, chapter.start, chapter.end, &quoted(&chapter.title))?
    } else if let Some(chapter) = progress.unread()? {
        let step = Step::Chapter(chapter.title.clone());
        let start = chapter.start.max(progress.read_to);
        task(&step, start, chapter.end, &quoted(&chapter.title))?
    } else {
        return Ok(None);
    };
    Ok(if is_full(&Proposal::all()?) {
        None
    } else {
        next
    })
}

fn task(step: &Step, start: u32, end: u32, about: &str) -> Result<Option<Task>> {
    Ok(Some(Task {
        name: serde_json::to_string(step)?,
        start: start.max(end.saturating_sub(PAGE)),
        end,
        label: format!("Reading {about}"),
        meets_request: matches!(step, Step::Latest),
    }))
}

fn quoted(title: &str) -> String {
    format!("“{title}”")
}

pub fn carry_out(task: &Task) -> Result<()> {
    let (mut progress, span) = (Progress::read()?, task.start..task.end);
    match serde_json::from_str(&task.name)? {
        Step::Begin(first) => (progress.first, progress.read_to) = (first, first),
        Step::Chapter(title) => {
            review::read(span, &quoted(&title), Occasion::Chapter, &mut progress)?;
            progress.read_to = task.end;
        }
        Step::Backlog(title) => {
            review::read(span, &quoted(&title), Occasion::Backlog, &mut progress)?;
            progress.backlog_read_to = task.end;
        }
        Step::Latest => review::read(span, "the latest turns", Occasion::Asked, &mut progress)?,
    }
    data::set(KEY, &progress)
}

impl Progress {
    pub fn read() -> Result<Self> {
        data::get(KEY)?.map_or_else(Self::at_start, Ok)
    }

    fn at_start() -> Result<Self> {
        let last = chapters::starting_before(u32::MAX, 1)?.pop();
        let first = story::imported_length()?.max(last.map_or(0, |it| it.end));
        Ok(Self {
            first,
            read_to: first,
            ..Self::default()
        })
    }

    /// The first chapter that has entries past those that have been read.
    fn unread(&self) -> Result<Option<Chapter>> {
        let begun = chapters::starting_before(self.read_to, 1)?.pop();
        match begun.filter(|chapter| chapter.end > self.read_to) {
            Some(chapter) => Ok(Some(chapter)),
            None => Ok(chapters::starting_from(self.read_to, 1)?.pop()),
        }
    }

    /// The first unread chapters of an import, or of the time before the plugin was turned on.
    pub fn backlog(&self, most: u32) -> Result<Vec<Chapter>> {
        if self.backlog_read_to >= self.first {
            return Ok(Vec::new());
        }
        let mut chapters = chapters::starting_from(self.backlog_read_to, most)?;
        chapters.retain(|chapter| chapter.start < self.first);
        Ok(chapters)
    }

    pub fn backlog_calls(&self) -> Result<usize> {
        let mut rest = Self { ..*self };
        let mut calls = 0;
        loop {
            let page = rest.backlog(PAGE)?;
            calls += page.len();
            match page.last() {
                Some(last) => rest.backlog_read_to = last.end,
                None => return Ok(calls),
            }
        }
    }
}
