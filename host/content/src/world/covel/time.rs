//! A world's calendar, as the time that a story starts at and a piece of lore.

use footlight_story::clip_name;

use super::lore::constant;
use super::notes::Notes;
use super::outline::{append, labelled, outline};
use crate::world::World;
use crate::yaml::Value;

/// The starting time. The clock here counts days from the first, so the date goes in the lore.
pub(super) fn read(file: Value, notes: &Notes, world: &mut World) -> Option<String> {
    let Some(definition) = file.get("definition") else {
        return file.refuse(
            "\"definition\" is missing",
            "Add the calendar under that key.",
        );
    };
    let (calendar, evolution) = (definition.get("calendar"), definition.get("evolution"));
    let unused = [
        (calendar, &["weekdays", "periods"][..]),
        (evolution, &["defaultStep", "maxStep"]),
        (Some(definition), &["phases"]),
    ];
    for (parent, key) in unused
        .iter()
        .flat_map(|(parent, keys)| keys.iter().map(move |key| (parent, key)))
    {
        if let Some(written) = parent.and_then(|parent| parent.get(key)) {
            notes.unused_at(written.origin(), key);
        }
    }
    for (parent, key, usual) in [
        (calendar, "hoursPerDay", "24"),
        (calendar, "minutesPerHour", "60"),
        (evolution, "mode", "forward"),
    ] {
        let written = parent.and_then(|parent| parent.get(key));
        if let Some(written) = written.filter(|written| outline(*written) != usual) {
            notes.unused_at(written.origin(), key);
        }
    }

    let initial = definition.get("initial");
    let mut content = initial
        .zip(calendar)
        .and_then(|(at, calendar)| date(at, calendar))
        .unwrap_or_default();
    append(
        &mut content,
        &evolution
            .and_then(|e| e.get("prompt"))
            .map(outline)
            .unwrap_or_default(),
    );
    let name = definition
        .get("name")
        .and_then(|name| clip_name(&outline(name)));
    let entry = constant(name.as_deref().unwrap_or("Time"), content);
    world.add_foreign_lore(entry, definition.origin());

    let number = |key| initial?.get(key)?.integer(0..=999_u32);
    match number("hour") {
        Some(hour) => Some(format!(
            "Day 1, {hour:02}:{:02}",
            number("minute").unwrap_or(0)
        )),
        None => {
            let phases = definition.get("phases")?.items();
            let phase = *phases.get(number("phase").unwrap_or(0) as usize)?;
            clip_name(&outline(phase.get("name").unwrap_or(phase)))
        }
    }
}

fn date(initial: Value, calendar: Value) -> Option<String> {
    let months = calendar.get("months")?.items();
    let month = months.get(initial.get("month")?.integer(1..=u32::MAX)? as usize - 1)?;
    let parts = [
        initial.get("day"),
        month.get("name"),
        calendar.get("era"),
        initial.get("year"),
    ];
    let date = Vec::from_iter(parts.into_iter().flatten().map(outline)).join(" ");
    Some(labelled("The date on day 1", &date))
}
