//! The assistant's events as text, or as lines of JSON.

use std::io::{self, Write};

use footlight_engine::assistant::{Event, LineKind, Pending, Snapshot};
use serde_json::json;

use crate::inspect;
use crate::output::{self, ACCENT, QUIET, STRONG};

/// Of the conversation so far, for a player who comes back to it.
const RECAP: usize = 6;

pub struct Display {
    pub is_json: bool,
    is_interactive: bool,
    /// Whether the first snapshot is printed.
    shows_earlier: bool,
    snapshot: Option<Snapshot>,
    /// The changes as they were last printed.
    printed: Vec<Pending>,
    repeats: bool,
    is_in_draft: bool,
}

impl Display {
    pub fn new(is_json: bool, is_interactive: bool, shows_earlier: bool) -> Self {
        Self {
            is_json,
            is_interactive,
            shows_earlier,
            snapshot: None,
            printed: Vec::new(),
            repeats: false,
            is_in_draft: false,
        }
    }

    pub fn repeat_pending(&mut self) {
        self.repeats = true;
    }

    pub fn event(&mut self, event: &Event) -> io::Result<()> {
        match event {
            Event::Snapshot(snapshot) => self.keep(snapshot),
            _ if self.is_json => as_json(event),
            _ => self.print(event),
        }
    }

    fn keep(&mut self, snapshot: &Snapshot) -> io::Result<()> {
        if self.snapshot.replace(snapshot.clone()).is_some() {
            return Ok(());
        }
        if !self.shows_earlier {
            self.printed.clone_from(&snapshot.pending);
        } else if self.is_interactive {
            for line in &snapshot.lines[snapshot.lines.len().saturating_sub(RECAP)..] {
                let mark = if line.kind == LineKind::Player {
                    "> "
                } else {
                    ""
                };
                output::line(QUIET, &format!("{mark}{}", line.text))?;
            }
            if let Some(wiki) = &snapshot.wiki {
                output::note(&format!("It can read the wiki at {wiki}."));
            }
        }
        Ok(())
    }

    /// Prints the changes that are new, or not as they were.
    pub fn end_command(&mut self) -> io::Result<()> {
        self.end_draft()?;
        let pending = self.snapshot.as_ref().map(|it| it.pending.clone());
        let (pending, repeats) = (
            pending.unwrap_or_default(),
            std::mem::take(&mut self.repeats),
        );
        if self.is_json && (repeats || pending != self.printed) {
            output::json(&json!({ "event": "pending", "changes": pending }))?;
        } else if !self.is_json {
            let is_known = |new: &Pending| {
                let is_same = |old: &Pending| (old.number, old.stale) == (new.number, new.stale);
                self.printed.iter().any(is_same)
            };
            let fresh = Vec::from_iter(pending.iter().filter(|it| repeats || !is_known(it)));
            fresh.iter().try_for_each(|change| print_change(change))?;
            let play = match fresh.iter().any(|change| change.playable) {
                true => " /play approves the scenario and starts a story.",
                false => "",
            };
            if !fresh.is_empty() && self.is_interactive {
                output::note(&format!(
                    "\n/approve or /reject takes numbers, or all.{play}"
                ));
            } else if repeats && pending.is_empty() {
                output::note("No change is waiting.");
            }
        }
        self.printed = pending;
        Ok(())
    }

    fn print(&mut self, event: &Event) -> io::Result<()> {
        if let Event::Text(text) = event {
            self.is_in_draft = true;
            let mut out = anstream::stdout();
            write!(out, "{}", output::harmless(text))?;
            return out.flush();
        }
        let was_streamed = self.end_draft()?;
        match event {
            Event::Line(line) => match line.kind {
                LineKind::Player => {}
                LineKind::Assistant if was_streamed => {}
                LineKind::Assistant => output::plain(&line.text)?,
                LineKind::Tool => output::note(&format!("· {}", line.text)),
                LineKind::Decision => output::line(ACCENT, &line.text)?,
            },
            Event::Reset => output::note("(That was the model's reasoning.)"),
            Event::Working(words) if self.is_interactive => output::note(words),
            Event::Notice(message) => output::note(message),
            Event::Failed(message) => output::error(message),
            Event::Story(id, notices) => {
                notices.iter().for_each(|it| output::note(&it.message));
                let id = id.to_string();
                output::note(&format!(
                    "Saved as {id}. `footlight play {id:.8}` goes on with it."
                ));
            }
            Event::World(folder) => output::plain(&folder.display().to_string())?,
            Event::Inspected(inspection) => {
                inspect::print(inspection)?;
                inspect::print_requests(inspection)?;
            }
            Event::Working(_) | Event::Snapshot(_) | Event::Text(_) | Event::Ready => {}
        }
        Ok(())
    }

    /// Returns whether there was one.
    fn end_draft(&mut self) -> io::Result<bool> {
        let was_in_draft = std::mem::take(&mut self.is_in_draft);
        if was_in_draft {
            output::plain("")?;
        }
        Ok(was_in_draft)
    }
}

fn print_change(change: &Pending) -> io::Result<()> {
    let needs = Vec::from_iter(change.needs.iter().map(|number| format!("#{number}")));
    let remark = match change.stale {
        true => " (out of date: its item has changed or gone)".to_owned(),
        false if needs.is_empty() => String::new(),
        false => format!(" (with {})", needs.join(", ")),
    };
    let title = format!("\n#{} {}", change.number, change.title);
    output::styled([(STRONG, &*title), (QUIET, &*remark)])?;
    for difference in &change.differences {
        let label = format!("  {}: ", difference.label);
        output::difference(&label, &difference.before, &difference.after)?;
    }
    Ok(())
}

fn as_json(event: &Event) -> io::Result<()> {
    output::json(&match event {
        Event::Line(line) => json!({ "event": "line", "kind": line.kind, "text": line.text }),
        Event::Text(text) => json!({ "event": "text", "text": text }),
        Event::Reset => json!({ "event": "reset" }),
        Event::Working(message) => json!({ "event": "working", "message": message }),
        Event::Notice(message) => json!({ "event": "notice", "message": message }),
        Event::Failed(message) => json!({ "event": "failed", "message": message }),
        Event::Story(id, notices) => {
            let notices = Vec::from_iter(notices.iter().map(|notice| &notice.message));
            json!({ "event": "story", "story": id.to_string(), "notices": notices })
        }
        Event::World(folder) => json!({ "event": "world", "folder": folder.to_string_lossy() }),
        Event::Inspected(it) => json!({ "event": "inspection", "turn": it.turn }),
        Event::Ready => json!({ "event": "ready" }),
        Event::Snapshot(_) => return Ok(()),
    })
}
