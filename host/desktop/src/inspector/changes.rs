//! The operations that were staged, and what became of each.

use footlight_engine::trace::{Change, Fate, Inspection, Work};
use footlight_screens::InspectorTone;
use tr::tr;

use super::calls::heading;
use super::item::{Item, author};

pub fn items(inspection: &Inspection) -> Vec<Item> {
    let mut items = Vec::new();
    for record in inspection
        .records()
        .filter(|record| !record.operations.is_empty())
    {
        let mut heading = heading(record).figure("");
        if record.work == Work::Turn {
            heading.about = tr!("What was staged between the action and the commit.");
        }
        items.push(heading);
        items.extend(record.operations.iter().map(item));
    }
    items
}

fn item(change: &Change) -> Item {
    let (fate, tone, about) = match change.fate {
        Fate::Committed => (tr!("Committed"), InspectorTone::Good, String::new()),
        Fate::Staged => (
            tr!("Staged only"),
            InspectorTone::Plain,
            tr!("It passed its check, but the call or turn that staged it did not finish."),
        ),
        Fate::Refused => (
            tr!("Refused"),
            InspectorTone::Bad,
            tr!("Its batch failed its check, and the plugin was told why:"),
        ),
        Fate::Rejected => (
            tr!("Rejected"),
            InspectorTone::Bad,
            tr!("Its batch no longer held when it was checked again:"),
        ),
    };
    let subject = &change.subject;
    let title = match change.kind.as_str() {
        "character" => tr!("Character: {}", subject),
        "place" => tr!("Place: {}", subject),
        "thread" => tr!("Thread: {}", subject),
        "item" => tr!("Item: {}", subject),
        "scene" => tr!("Scene"),
        "stat" => tr!("Stat: {}", subject),
        "badge" => tr!("Badge: {}", subject),
        "picture" if subject.is_empty() => tr!("Picture"),
        "picture" => tr!("Picture: {}", subject),
        "chapter" => tr!("Chapter: {}", subject),
        "lore" => tr!("Lore: {}", subject),
        "variable" => tr!("Variable: {}", subject),
        "remove" => tr!("Removal: {}", subject),
        "remove-chapter" => tr!("Removal of the chapter at entry {}", subject),
        _ => tr!("Its own data: {}", subject),
    };
    let by = author(change.plugin.as_ref(), &change.by);
    Item::new(&title, &by)
        .figure(fate)
        .tone(tone)
        .about(tr!("Staged by {}.", by))
        .about(about)
        .about(change.reason.as_deref().unwrap_or_default())
        .text(&change.detail)
}
