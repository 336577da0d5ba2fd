//! `footlight show --timeline`.

use footlight_engine::Library;
use footlight_engine::domain::{Entry, StoryId, TurnKind};
use footlight_engine::timeline::{Row, RowKind, Timeline};
use serde_json::{Value, json};

use crate::output;

pub async fn show(library: &Library, story: StoryId, json: bool) -> anyhow::Result<()> {
    let timeline = library.timeline(story).await?;
    if !json {
        return Ok(output::plain(&timeline.picture(library).await?)?);
    }
    let rows = timeline.rows().iter().zip(timeline.written(library).await?);
    let rows = Vec::from_iter(rows.map(|(row, written)| shown(&timeline, row, &written)));
    Ok(output::json(&json!({
        "head": timeline.head().id,
        "turns": timeline.turns(),
        "rows": rows,
    }))?)
}

fn shown(timeline: &Timeline, row: &Row, written: &[Entry]) -> Value {
    let node = timeline.node(row);
    let (kind, count) = match (row.kind, node.kind) {
        (RowKind::Run(count), _) => ("run", count),
        (RowKind::Attempts(count), _) => ("attempts", count),
        (_, TurnKind::Opening) => ("opening", 1),
        (_, TurnKind::Played) => ("played", 1),
        (_, TurnKind::Continued) => ("continued", 1),
        (_, TurnKind::Corrected) => ("corrected", 1),
    };
    let marks = timeline.marks_on(node);
    let marks = marks.map(|mark| json!({"name": mark.name, "kind": mark.kind.as_str()}));
    let entries = written.iter().filter(|entry| !entry.is_deleted());
    let entries = entries.map(|entry| json!({"position": entry.position, "text": entry.text()}));
    json!({
        "kind": kind,
        "count": count,
        "turn": node.id,
        "number": node.number,
        "attempt": node.attempt,
        "attempts": node.attempts,
        "lane": row.lane,
        "turns_off": row.turns_off,
        "on_path": node.on_path,
        "marks": Vec::from_iter(marks),
        "entries": Vec::from_iter(entries),
    })
}
