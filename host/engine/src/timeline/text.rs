//! The timeline as lines of text.

use std::fmt::Write as _;

use footlight_story::text::clipped;
use footlight_story::{Entry, TurnKind};

use super::{Row, RowKind, Timeline};
use crate::{Library, Result};

/// Characters of a turn's text.
const EXCERPT: usize = 40;

impl Timeline {
    /// What each row's turn wrote. A row that is folded has nothing.
    pub async fn written(&self, library: &Library) -> Result<Vec<Vec<Entry>>> {
        let is_turn = |row: &&Row| row.kind == RowKind::Turn;
        let turns = Vec::from_iter(self.rows.iter().filter(is_turn).map(|it| self.node(it).id));
        let mut written = library.written_by(&turns).await?.into_iter();
        let of_row = |row| {
            is_turn(&row)
                .then(|| written.next())
                .flatten()
                .unwrap_or_default()
        };
        Ok(self.rows.iter().map(of_row).collect())
    }

    pub async fn picture(&self, library: &Library) -> Result<String> {
        let rows = self.rows.iter().zip(self.written(library).await?);
        Ok(Vec::from_iter(rows.map(|(row, written)| self.line(row, &written))).join("\n"))
    }

    fn line(&self, row: &Row, written: &[Entry]) -> String {
        let node = self.node(row);
        let mut line = "│ ".repeat((row.lane - u32::from(row.turns_off)) as usize);
        line += if row.turns_off { "├─" } else { "" };
        match row.kind {
            RowKind::Run(count) => return format!("{line}┊ {count} turns"),
            RowKind::Attempts(count) => return format!("{line}· {count} other attempts"),
            RowKind::Turn => {}
        }
        line.push(match node.on_path {
            true => '●',
            false if row.is_minor => '·',
            false => '○',
        });
        _ = match node.kind {
            TurnKind::Opening => write!(line, " Opening"),
            TurnKind::Played => write!(line, " Turn {}", node.number),
            TurnKind::Continued => write!(line, " Continued"),
            TurnKind::Corrected => write!(line, " Changed"),
        };
        if node.attempts > 1 {
            _ = write!(line, ", attempt {} of {}", node.attempt, node.attempts);
        }
        if let Some(entry) = node.telling(written) {
            _ = write!(line, " [{}] {}", entry.position, excerpt(&entry.text()));
        }
        for mark in self.marks_on(node) {
            _ = write!(line, " ({} {})", mark.kind.as_str(), mark.name);
        }
        if node.id == self.head().id {
            line += " ← you are here";
        } else if !row.goes_on && node.marks.is_empty() {
            // Nothing else leads to the end of this line.
            _ = write!(line, " /goto {}", node.id);
        }
        line
    }
}

fn excerpt(text: &str) -> String {
    let words = Vec::from_iter(text.split_whitespace().take(EXCERPT)).join(" ");
    clipped(&words, EXCERPT)
}
