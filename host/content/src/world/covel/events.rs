//! Hidden events, as secret lore that says when it may happen.

use footlight_story::LoreEntry;

use super::dimensions::Dimensions;
use super::lore::constant;
use super::outline::{label, outline};
use super::package::Package;
use super::sources::Part;
use crate::world::World;
use crate::yaml::Value;

const COMPARISONS: [(&str, &str); 7] = [
    ("equals", "is"),
    ("notEquals", "is not"),
    ("in", "is"),
    ("gte", "is at least"),
    ("gt", "is above"),
    ("lte", "is at most"),
    ("lt", "is below"),
];

pub(super) fn read(package: &Package, dimensions: &Dimensions, world: &mut World) {
    for file in package.files(Part::Events) {
        let before = world.lore.len();
        package.records(file, &mut |fields| {
            // All that are due are sent, so none needs a priority.
            fields.skip(&["priority", "once"]);
            let (id, title) = (fields.text("id"), fields.text("title"));
            let (when, payload) = (fields.required("when"), fields.required("payload"));
            let enabled = fields.optional("enabled").and_then(Value::toggle);
            if let (Some(when), Some(payload), true) = (when, payload, enabled != Some(false)) {
                let content = format!(
                    "This has not happened, and must not happen or be hinted at, until {}. It then happens once. {}",
                    condition(when, dimensions),
                    outline(payload)
                );
                let entry = LoreEntry {
                    secret: true,
                    ..constant(if title.is_empty() { &id } else { &title }, content)
                };
                world.add_foreign_lore(entry, fields.origin());
            }
        });
        if world.lore.len() > before {
            let cause = "hidden events become secret lore: the narrator judges when each is due, and nothing checks";
            package.note(&file.path, cause);
        }
    }
}

fn condition(when: Value, dimensions: &Dimensions) -> String {
    let nested = |inner: Value| match inner.get("all").or(inner.get("any")) {
        Some(_) => format!("({})", condition(inner, dimensions)),
        None => condition(inner, dimensions),
    };
    for (key, word) in [("all", " and "), ("any", " or ")] {
        if let Some(list) = when.get(key) {
            return Vec::from_iter(list.items().into_iter().map(nested)).join(word);
        }
    }
    if let Some(inner) = when.get("not") {
        return format!("it is not so that {}", nested(inner));
    }
    let compared = COMPARISONS.iter().filter_map(|(key, words)| {
        Some(format!(
            "{words} {}",
            outline(when.get(key)?).replace("; ", " or ")
        ))
    });
    let compared = Vec::from_iter(compared).join(" and ");
    let Some(id) = when
        .get("dimension")
        .map(outline)
        .filter(|_| !compared.is_empty())
    else {
        return format!("({})", outline(when));
    };
    let path = when
        .get("path")
        .map(|path| format!("{id}.{}", outline(path)))
        .unwrap_or(id);
    let subject = dimensions.stats.get(&path).cloned();
    let subject = subject.unwrap_or_else(|| label(&path).replace('.', " "));
    format!("{subject} {compared}")
}
