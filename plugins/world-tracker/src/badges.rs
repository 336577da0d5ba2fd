//! The words under a reply for what an update changed.

use footlight_sdk::story::{Badge, BadgeTone, ThreadKind};
use footlight_sdk::{bag, text};

use crate::journal::Change;
use crate::slot::{ItemField, Slot, ThreadField, Value};
use crate::world::{Kind, World};

const LONGEST: usize = 200;

/// A badge cannot be removed, so where changes were `undone` these give only the difference.
pub fn of(changes: &[Change], undone: &[Change], world: &World) -> Vec<Badge> {
    let mut badges = Vec::new();
    for Change {
        slot,
        before,
        after,
    } in changes
    {
        let earlier = undone.iter().find(|change| change.slot == *slot);
        let before = earlier.map_or(before, |change| &change.after);
        // One that begins and ends at once has the badge of its end.
        let has_ended = |name: &String| {
            let status = Slot::Thread(name.clone(), ThreadField::Status);
            changes.iter().any(|change| change.slot == status)
        };
        if before != after && !matches!(slot, Slot::Exists(Kind::Thread, name) if has_ended(name)) {
            badges.extend(words(slot, before, after, world));
        }
    }
    badges
}

fn words(slot: &Slot, before: &Value, after: &Value, world: &World) -> Vec<Badge> {
    let item = |name: &str| world.items.iter().find(|item| item.name == name);
    let gain = after.number().saturating_sub(before.number());
    let (text, tone) = match slot {
        Slot::Item(name, ItemField::Quantity) => {
            let is_money = item(name).is_some_and(|item| item.is_money());
            return vec![bag::gain_badge(name, gain, is_money)];
        }
        Slot::Item(name, ItemField::Equipped) if item(name).is_some_and(|i| i.is_carried()) => {
            return vec![bag::equip_badge(name, after.is_on())];
        }
        Slot::Thread(_, ThreadField::Milestones) => {
            let (old, new) = (before.clone().into_steps(), after.clone().into_steps());
            let reached = new.iter().filter(|step| step.done && !old.contains(step));
            let badges =
                reached.map(|step| badge(&format!("Milestone: {}", step.text), BadgeTone::Gain));
            return badges.collect();
        }
        Slot::Exists(Kind::Thread, name) if after.is_on() => {
            (format!("New thread: {name}"), BadgeTone::Plain)
        }
        Slot::Thread(name, ThreadField::Status) => match after.clone().into_text().as_str() {
            "completed" => match world
                .threads
                .iter()
                .find(|it| it.name == *name)
                .map(|it| it.kind)
            {
                Some(ThreadKind::Revelation) => (format!("Revelation: {name}"), BadgeTone::Gain),
                Some(ThreadKind::PlotPoint) => (format!("Plot point: {name}"), BadgeTone::Plain),
                _ => (format!("Thread completed: {name}"), BadgeTone::Gain),
            },
            "failed" => (format!("Thread failed: {name}"), BadgeTone::Loss),
            _ => (format!("Thread reopened: {name}"), BadgeTone::Plain),
        },
        Slot::Stat(holder, name) => {
            let is_player = |holder: &&String| world.players().any(|p| p.name == **holder);
            let is_obvious = |holder: &&String| is_player(holder) && world.players().count() == 1;
            let whose = holder.as_ref().filter(|holder| !is_obvious(holder));
            let whose = whose.map(|name| format!("{name}: ")).unwrap_or_default();
            // Whether more of it is good is the world's own matter.
            let change = match after {
                Value::Text(text) => format!(": {text}"),
                _ if gain < 0 => format!(" −{}", gain.unsigned_abs()),
                _ => format!(" +{gain}"),
            };
            (format!("{whose}{name}{change}"), BadgeTone::Plain)
        }
        Slot::Revealed(_) if after.is_on() => ("A secret is out".to_owned(), BadgeTone::Plain),
        _ => return Vec::new(),
    };
    vec![badge(&text, tone)]
}

fn badge(words: &str, tone: BadgeTone) -> Badge {
    let text = text::clip(words, LONGEST).to_owned();
    Badge { text, tone }
}
