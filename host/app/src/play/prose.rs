//! A session as text to read: streamed and wrapped at a terminal, and whole replies in a pipe.

use std::io;
use std::sync::Arc;

use anstyle::Style;
use footlight_engine::domain::{ActionKind, Badge, Body, Entry, PictureStatus, Seat, SegmentKind};
use footlight_engine::{Draft, DraftChange, Event, Failed, PluginView, Snapshot};

use super::badges::{Fresh, is_same};
use super::page::Page;
use super::{Display, panels, translated};
use crate::output::{self, ACCENT, QUIET, SPEAKER, STRONG};
use crate::report::Report;
use crate::search;

/// How many entries are shown when a story opens.
const RECAP: usize = 4;

pub struct Prose {
    /// `None` in a pipe, where nothing that was written can be taken back.
    page: Option<Page>,
    story: Option<Arc<Snapshot>>,
    draft: Draft,
    /// Whether the next snapshot holds a reply that has just been shown as a draft.
    just_committed: bool,
    /// Notices that came in the middle of a reply, while there is one.
    held: Option<Vec<String>>,
    /// The entries that the last snapshot had printed, badges and all.
    printed: Vec<u32>,
}

impl Prose {
    pub fn new(at_terminal: bool) -> Self {
        Self {
            page: at_terminal.then(Page::default),
            story: None,
            draft: Draft::default(),
            just_committed: false,
            held: None,
            printed: Vec::new(),
        }
    }

    fn write(&mut self, style: Style, text: &str) -> io::Result<()> {
        match &mut self.page {
            Some(page) => page.write(style, text),
            None => io::Write::write_all(&mut io::stdout(), output::harmless(text).as_bytes()),
        }
    }

    /// Writes text of a segment, which may start with what leads into it.
    fn write_segment(&mut self, kind: SegmentKind, lead_in: &str, text: &str) -> io::Result<()> {
        if !lead_in.is_empty() {
            self.write(SPEAKER, lead_in)?;
        }
        let style = match kind {
            SegmentKind::Action => Style::new().italic(),
            SegmentKind::Narration | SegmentKind::Dialogue => Style::new(),
        };
        match &mut self.page {
            Some(page) => page.write_prose(style, text),
            None => self.write(style, text),
        }
    }

    fn write_badges(&mut self, badges: &[Badge]) -> io::Result<()> {
        if badges.is_empty() {
            return Ok(());
        }
        for (style, text) in output::badges(badges) {
            self.write(style, &text)?;
        }
        self.write(Style::new(), "\n\n")
    }

    fn write_entry(&mut self, entry: &Entry) -> io::Result<()> {
        match &entry.body {
            Body::Action(action) => {
                let command = match action.kind {
                    ActionKind::Do => Some(""),
                    ActionKind::Say => Some("/say "),
                    ActionKind::Think => Some("/think "),
                    ActionKind::Direct => Some("/direct "),
                    ActionKind::Write => None,
                };
                match command {
                    Some(command) => self.write(ACCENT, &format!("> {command}{}", action.text))?,
                    None => self.write_segment(SegmentKind::Narration, "", &action.text)?,
                }
            }
            Body::Reply(reply) => {
                let spoken = reply
                    .segments
                    .iter()
                    .filter(|segment| !segment.text.is_empty());
                for (index, segment) in spoken.enumerate() {
                    self.write_segment(segment.kind, &segment.lead_in(index == 0), &segment.text)?;
                }
            }
        }
        self.write(Style::new(), "\n\n")?;
        for illustration in &entry.illustrations {
            self.write(QUIET, &(output::illustration(illustration) + "\n\n"))?;
        }
        self.write_badges(&entry.badges)
    }

    fn show_story(&mut self, story: Arc<Snapshot>) -> io::Result<()> {
        let earlier = self.story.replace(story.clone());
        let is_new = std::mem::take(&mut self.just_committed);
        let was_streamed = is_new && self.page.is_some();
        let shown = match earlier {
            None => {
                self.write(STRONG, &format!("{}\n", story.title))?;
                if self.page.is_some() {
                    self.write(QUIET, &introduction(&story))?;
                }
                self.write(Style::new(), "\n")?;
                RECAP
            }
            Some(earlier) if earlier.head == story.head => {
                if introduction(&earlier) != introduction(&story) {
                    output::note(introduction(&story).trim_end());
                } else if (&earlier.player, &earlier.note, earlier.rounds)
                    != (&story.player, &story.note, story.rounds)
                {
                    output::note("Saved.");
                }
                0
            }
            Some(_) if was_streamed => 0,
            Some(earlier) if ends_alike(&earlier, &story) => {
                output::note("Done.");
                0
            }
            Some(_) => 1,
        };
        self.printed.clear();
        let entries = Vec::from_iter(story.entries.iter().filter(|entry| !entry.is_deleted()));
        for &entry in &entries[entries.len().saturating_sub(shown)..] {
            self.printed.push(entry.position);
            // A new reply is followed by its translation.
            let shown = story.translations.entry(entry).filter(|_| !is_new);
            self.write_entry(shown.as_ref().unwrap_or(entry))?;
        }
        let navigation = story.navigation;
        if navigation.attempts > 1 && (shown > 0 || was_streamed) {
            output::note(&format!(
                "Reply {} of {}. /reply N shows another.",
                navigation.attempt, navigation.attempts
            ));
        }
        Ok(())
    }

    fn show_draft(&mut self, change: DraftChange) -> io::Result<()> {
        let Some(page) = &mut self.page else {
            return Ok(());
        };
        if change == DraftChange::Reset {
            page.erase()?;
        }
        let length = match &change {
            DraftChange::Begin(segment) => segment.text.len(),
            DraftChange::Text(text) => text.len(),
            DraftChange::Reasoning(_) | DraftChange::Reset => 0,
        };
        let added = self.draft.apply(change);
        let (lead_in, text) = added.split_at(added.len() - length);
        let kind = self.draft.segments.last().map(|last| last.kind);
        self.write_segment(kind.unwrap_or_default(), lead_in, text)
    }

    fn end_draft(&mut self) -> io::Result<()> {
        if let Some(page) = &mut self.page {
            page.end_line()?;
            page.write(Style::new(), "\n")?;
        }
        self.held
            .take()
            .iter()
            .flatten()
            .for_each(|notice| output::note(notice));
        Ok(())
    }

    /// Says something on standard error, once no reply is being written.
    fn note(&mut self, text: String) {
        match &mut self.held {
            Some(held) => held.push(text),
            None => output::note(&text),
        }
    }

    fn show_failure(&self, failed: &Failed) {
        match failed.stopped {
            true => output::note(&failed.message),
            false => output::error(&failed.message),
        }
        match &failed.action {
            Some(action) if self.page.is_none() => {
                output::note(&format!("Not played: {action:.200}"))
            }
            _ => {}
        }
        if failed.can_keep {
            output::note("/keep saves the reply as far as it got.");
        }
    }
}

fn ends_alike(one: &Snapshot, other: &Snapshot) -> bool {
    match (one.entries.last(), other.entries.last()) {
        (Some(one), Some(other)) => is_same(one, other),
        (one, other) => one == other,
    }
}

fn introduction(story: &Snapshot) -> String {
    match story.seat {
        Seat::Player => format!(
            "You are {}. Type what you do, or /help.\n",
            story.player.name
        ),
        Seat::Host => "You are the host. Type a direction, /advance or /help.\n".to_owned(),
        Seat::Author => {
            "You are the author. Type a direction, /write and a passage, /advance or /help.\n"
                .to_owned()
        }
        Seat::Spectator => "You are watching. Type /advance or /help.\n".to_owned(),
    }
}

impl Display for Prose {
    fn event(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Story(story) => self.show_story(story)?,
            Event::Started(started) => {
                self.draft = started.draft;
                self.held = Some(Vec::new());
                if let Some(page) = &mut self.page {
                    page.write(Style::new(), "\n")?;
                    page.mark();
                }
            }
            Event::Draft(change) => self.show_draft(change)?,
            Event::Committed { .. } => {
                self.just_committed = self.held.is_some();
                self.end_draft()?;
            }
            Event::Failed(failed) => {
                self.end_draft()?;
                self.show_failure(&failed);
            }
            Event::Notice(notice) => self.note(notice.message),
            Event::Picture(picture) if picture.illustration.status == PictureStatus::Drawn => {
                self.note(format!("Drew picture {}", picture.line()));
            }
            Event::Picture(picture) => self.note(format!("Picture {}", picture.line())),
            Event::Progress(step) => self.note(step),
            Event::Timeline(picture) => output::plain(&picture)?,
            Event::Inspected(inspection) => crate::inspect::print(&inspection)?,
            Event::FailedJobs { jobs, is_asked } if is_asked => crate::inspect::print_jobs(&jobs)?,
            Event::FailedJobs { .. } => {}
            Event::Found(found) => search::print(&found)?,
            Event::Waiting(message) => match &mut self.page {
                Some(page) => page.write(QUIET, &format!("{message}\n"))?,
                None => output::note(&message),
            },
            Event::Answer(answer) => {
                self.write(STRONG, "── Outside the story ──\n")?;
                self.write_segment(SegmentKind::Narration, "", answer.trim())?;
                self.write(STRONG, "\n──\n\n")?;
            }
            Event::Refused(message) => output::error(&message),
            Event::Help(commands) => output::plain(&panels::describe_commands(&commands))?,
            Event::Ready
            | Event::Views(_)
            | Event::Translated(_)
            | Event::ShowEntry(_)
            | Event::Outdated { .. }
            | Event::FillComposer(_)
            | Event::Meter(_)
            | Event::Working(_) => {}
        }
        Ok(())
    }

    fn cards(&mut self, views: &[PluginView]) -> io::Result<()> {
        self.note(panels::describe_cards(views));
        Ok(())
    }

    fn badges(&mut self, fresh: Fresh) -> io::Result<()> {
        if self.printed.contains(&fresh.position) {
            return Ok(());
        }
        let lead_in = self.story.as_deref().map(|story| fresh.lead_in(story));
        let lead_in = lead_in.unwrap_or_default();
        if self.held.is_some() && self.page.is_some() {
            self.note(lead_in + &fresh.text());
            return Ok(());
        }
        self.write(QUIET, &lead_in)?;
        self.write_badges(&fresh.badges)
    }

    fn panels(&mut self, text: String) -> io::Result<()> {
        output::plain(&text)
    }

    fn usage(&mut self, report: Report) -> io::Result<()> {
        output::plain(&report.words)
    }

    fn translation(&mut self, entry: &Entry) -> io::Result<()> {
        self.write(QUIET, &(translated::heading(entry) + "\n"))?;
        self.write_entry(&Entry {
            badges: Vec::new(),
            illustrations: Vec::new(),
            ..entry.clone()
        })
    }

    fn entry(&mut self, entry: &Entry) -> io::Result<()> {
        self.write(QUIET, &format!("[{}]\n", entry.position))?;
        self.write_entry(entry)
    }
}
