//! The lorebook and the rules, which are both lore here.

use footlight_story::{Activation, LoreEntry, LorePosition, RecordId, clip_name};

use super::package::Package;
use super::sources::Part;
use crate::Origin;
use crate::source::{format_of, stem};
use crate::world::names::Names;
use crate::world::{World, lore};
use crate::yaml::{Fields, Value};

const POSITIONS: [(&str, LorePosition); 3] = [
    ("before_plugin", LorePosition::BeforeCharacters),
    ("after_plugin", LorePosition::AfterCharacters),
    ("at_depth", LorePosition::InChat),
];

pub(super) fn read(package: &Package, world: &mut World) {
    for file in package.files(Part::Lore).chain(package.files(Part::Rules)) {
        let mut add = |entry: LoreEntry, origin| {
            let secret = entry.secret || file.hidden;
            world.add_foreign_lore(LoreEntry { secret, ..entry }, origin);
        };
        if format_of(&file.path) == "yaml" {
            let mut ids = Names::default();
            package.records(file, &mut |fields| {
                if let Some(entry) = entry(fields, &mut ids, package) {
                    add(entry, fields.origin());
                }
            });
        } else {
            let variant = package.language.variant(package.folder, &file.path);
            let path = variant.as_ref().unwrap_or(&file.path);
            let text = package.folder.text(path).unwrap_or_default();
            let origin = Origin::whole(package.folder.shown(path).as_ref());
            add(constant(&stem(&file.path), text.trim().to_owned()), origin);
        }
    }
}

/// Unlike ours, an entry is always on unless it says otherwise, whatever keys it has.
fn entry(fields: &mut Fields, ids: &mut Names, package: &Package) -> Option<LoreEntry> {
    let kinds = [fields.take("strategy"), fields.take("kind")];
    let mut kinds = kinds.into_iter().flatten().filter_map(Value::text);
    let needs_keys = kinds.any(|kind| ["selective", "triggered"].contains(&kind));
    let (position, depth) = fields.record("coordinate", |coordinate| {
        (
            coordinate.optional("position"),
            coordinate.optional("depth"),
        )
    });
    let position = position.or(fields.take("position"));
    package.notes.unused(fields, &["category", "budgetClass"]);
    let mut entry = lore::entry(fields, ids)?;
    entry.activation.constant = !needs_keys;
    entry.position = position
        .and_then(|position| position.choice(&POSITIONS))
        .unwrap_or(LorePosition::AfterCharacters);
    entry.depth = depth
        .and_then(|depth| depth.integer(0..=1_000))
        .unwrap_or(entry.depth);
    Some(entry)
}

/// An entry that is always on.
pub(super) fn constant(title: &str, content: String) -> LoreEntry {
    LoreEntry {
        id: RecordId::from_name(title),
        title: clip_name(title).unwrap_or_default(),
        content,
        position: LorePosition::AfterCharacters,
        activation: Activation {
            constant: true,
            plurals: true,
            ..Activation::default()
        },
        ..LoreEntry::default()
    }
}

impl World {
    /// Lore comes from several files, each with ids of its own.
    pub(super) fn add_foreign_lore(&mut self, mut entry: LoreEntry, origin: Origin) {
        while self.lore_origins.contains_key(&entry.id) {
            entry.id = RecordId(format!("{}-{}", entry.id, self.lore.len()));
        }
        if !entry.content.is_empty() {
            self.add_lore(entry, origin);
        }
    }
}
