//! What a transfer did, in words and as JSON.

use std::io;

use footlight_engine::domain::StoryId;
use footlight_engine::domain::text::counted;
use footlight_engine::size_in_words;
use footlight_engine::sync::{Device, Direction, Moved, Outcome, Report, Shelf};
use serde_json::{Value, json};

use crate::output::{self, ACCENT, ERROR, QUIET, STRONG};

pub fn print(device: &Device, direction: Direction, report: &Report) -> io::Result<()> {
    let name = &device.name;
    let is_idle = report
        .shelves
        .iter()
        .all(|it| it.outcome == Outcome::Deleted);
    let heading = match (direction, is_idle) {
        (Direction::Pull, true) => format!("Nothing new from {name}"),
        (Direction::Push, true) => format!("Nothing new for {name}"),
        (Direction::Pull, false) => format!("From {name}"),
        (Direction::Push, false) => format!("To {name}"),
    };
    let size = format!(" ({})", size_in_words(report.bytes));
    output::styled([(STRONG, &*heading), (QUIET, &*size)])?;
    let place = match direction {
        Direction::Pull => "here".to_owned(),
        Direction::Push => format!("on {name}"),
    };
    for moved in &report.shelves {
        let title = shelf_name(moved.shelf, &moved.title);
        output::plain(&format!("  {title}: {}", summary(moved, &place)))?;
        let remarks = remarks(moved, direction, &place).into_iter();
        let problem = moved.problem.iter().map(|it| (ERROR, it.clone()));
        for (style, words) in remarks.map(|it| (ACCENT, it)).chain(problem) {
            // Indented, so that no line of the other computer's can pass for another story.
            output::line(style, &format!("    {}", words.replace('\n', "\n    ")))?;
        }
    }
    Ok(())
}

fn summary(moved: &Moved, place: &str) -> String {
    let start = match moved.outcome {
        Outcome::Deleted => return format!("deleted {place}, and stays so"),
        Outcome::Failed => return "failed".to_owned(),
        Outcome::New => Some("new"),
        Outcome::Restored => Some("brought back"),
        Outcome::Updated => None,
    };
    let record = match moved.shelf {
        Shelf::Story(_) => "record",
        Shelf::Vault => "item",
    };
    let counts = [
        (moved.turns, "turn"),
        (moved.results, "job result"),
        (moved.records, record),
        (moved.pictures, "picture"),
        (moved.conflicts, "conflict"),
    ];
    let counts = counts.into_iter().filter(|(count, _)| *count > 0);
    let counts = counts.map(|(count, what)| counted(count, what, &format!("{what}s")));
    match Vec::from_iter(start.map(str::to_owned).into_iter().chain(counts)) {
        parts if parts.is_empty() => "nothing taken".to_owned(),
        parts => parts.join(", "),
    }
}

/// What the player may want to act on.
fn remarks(moved: &Moved, direction: Direction, place: &str) -> Vec<String> {
    let mut remarks = Vec::new();
    if let Some((first, others)) = moved.branches.split_first() {
        remarks.push(format!(
            "Your place {place} has not moved. In play, `/goto {first}` takes you to the new turns."
        ));
        let further = |branch| format!("`/goto {branch}` takes you to another new line.");
        remarks.extend(others.iter().map(further));
    }
    if moved.conflicts > 0 {
        remarks.push(format!(
            "Both versions are kept {place}, where `footlight sync conflicts` shows them."
        ));
    }
    if moved.left_out > 0 {
        let turns = counted(moved.left_out, "turn", "turns");
        remarks.push(format!("Left out {turns} after what was erased {place}."));
    }
    if let (Outcome::Deleted, Direction::Pull, Shelf::Story(story)) =
        (moved.outcome, direction, moved.shelf)
    {
        remarks.push(format!(
            "`footlight sync pull --story {:.8}` brings it back.",
            story.to_string()
        ));
    }
    remarks
}

pub fn as_json(report: &Report) -> Value {
    let row = |moved: &Moved| {
        json!({
            "story": story_of(moved.shelf),
            "title": moved.title,
            "outcome": moved.outcome,
            "turns": moved.turns,
            "results": moved.results,
            "records": moved.records,
            "pictures": moved.pictures,
            "conflicts": moved.conflicts,
            "left_out": moved.left_out,
            "branches": moved.branches,
            "problem": moved.problem,
        })
    };
    json!({ "changes": Value::from_iter(report.shelves.iter().map(row)), "bytes": report.bytes })
}

/// The report's name in JSON.
pub fn key(direction: Direction) -> &'static str {
    match direction {
        Direction::Pull => "received",
        Direction::Push => "sent",
    }
}

pub fn has_problem(report: &Report) -> bool {
    let is_wrong = |moved: &Moved| moved.outcome == Outcome::Failed || moved.problem.is_some();
    report.shelves.iter().any(is_wrong)
}

pub fn story_of(shelf: Shelf) -> Option<StoryId> {
    match shelf {
        Shelf::Story(story) => Some(story),
        Shelf::Vault => None,
    }
}

pub fn shelf_name(shelf: Shelf, title: &str) -> String {
    match shelf {
        Shelf::Story(_) => one_line(title),
        Shelf::Vault => "The vault".to_owned(),
    }
}

/// For a name that another computer chose.
pub fn one_line(name: &str) -> String {
    name.replace(char::is_control, " ")
}
