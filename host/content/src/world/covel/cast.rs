//! Characters with their fields, their blueprints and their affinity for the player.

use std::collections::{HashMap, HashSet};

use footlight_story::{CharacterSheet, Holders, RecordId, Scale};

use super::attributes::{self, Attributes};
use super::notes::{NO_FIX, Notes};
use super::outline::{append, label, labelled, outline};
use super::package::Package;
use super::sources::Part;
use crate::wording::quote;
use crate::world::cast::Roll;
use crate::world::{CastMember, Pictures, Stats};
use crate::yaml::{Fields, Value};

const AFFINITY: &str = "Affinity";
const AFFINITY_SCALE: Scale = Scale::Number {
    min: -100,
    max: 100,
};

#[derive(Default)]
pub(super) struct Cast {
    pub members: Vec<CastMember>,
    /// By id, name and alias.
    places: HashMap<RecordId, usize>,
    /// Older worlds give each field twice: with the character, and with the blueprint.
    given: HashSet<(usize, String)>,
}

impl Cast {
    pub fn read(
        package: &Package,
        attributes: &Attributes,
        stats: &Stats,
        pictures: &mut Pictures,
    ) -> Self {
        let (mut cast, mut roll) = (Self::default(), Roll::default());
        for part in [Part::Characters, Part::Blueprints] {
            package.each_of(part, &mut |fields| {
                // The two files may give one character different ids.
                let name = fields.optional("name").filter(|_| part == Part::Blueprints);
                let at = match name.and_then(|name| cast.find(name.text()?)) {
                    Some(at) => Some(cast.join(at, fields)),
                    None => roll
                        .member(fields, package.folder, stats, pictures)
                        .map(|member| cast.add(member)),
                };
                let Some(at) = at else {
                    return fields.skip_rest();
                };
                read_type(&mut cast.members[at], fields);
                for key in ["fields", "attributes"] {
                    let written = fields.optional(key).and_then(Value::entries);
                    for field in written.unwrap_or_default() {
                        cast.give(at, field, attributes, stats);
                    }
                }
                let sheet = &mut cast.members[at].sheet;
                read_blueprint(sheet, fields, package.notes);
                fields.record("blueprint", |fields| {
                    read_blueprint(sheet, fields, package.notes)
                });
            });
        }
        cast
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.places.get(&RecordId::from_name(name)).copied()
    }

    pub fn read_affinity(&mut self, package: &Package, stats: &mut Stats) {
        let mut stat = None;
        package.each_of(Part::Affinity, &mut |fields| {
            fields.skip(&["id"]);
            let (score, notes) = (fields.optional("score"), fields.text("notes"));
            let Some(written) = fields.required("name") else {
                return;
            };
            let name = written.text().unwrap_or_default();
            let Some(at) = self.find(name) else {
                let cause = format!("{} has an affinity, and is not in the cast", quote(name));
                return written.problem(cause, NO_FIX);
            };
            let sheet = &mut self.members[at].sheet;
            append(&mut sheet.description, &notes);
            let stat = stat.get_or_insert_with(|| {
                let mut stat =
                    attributes::stat(AFFINITY.to_owned(), Holders::Cast, AFFINITY_SCALE, None);
                stat.description =
                    "How warmly they feel towards the player's character.".to_owned();
                stats.add(stat, None, written)
            });
            let score = score.and_then(|score| score.integer(-100..=100_i64));
            if let (Some(name), Some(score)) = (stat, score) {
                sheet
                    .stats
                    .insert(name.clone(), footlight_story::StatValue::Number(score));
            }
        });
    }

    fn add(&mut self, member: CastMember) -> usize {
        let (at, sheet) = (self.members.len(), &member.sheet);
        for name in [&sheet.id.0, &sheet.name].into_iter().chain(&sheet.aliases) {
            self.places.entry(RecordId::from_name(name)).or_insert(at);
        }
        self.members.push(member);
        at
    }

    /// Takes from a blueprint what the character lacks.
    fn join(&mut self, at: usize, fields: &mut Fields) -> usize {
        let (sheet, description) = (&mut self.members[at].sheet, fields.text("description"));
        if sheet.description.is_empty() {
            sheet.description = description;
        }
        for alias in fields.names("aliases") {
            self.places
                .entry(RecordId::from_name(&alias))
                .or_insert_with(|| {
                    sheet.aliases.push(alias);
                    at
                });
        }
        if let Some(id) = fields.optional("id").and_then(Value::text) {
            self.places.entry(RecordId::from_name(id)).or_insert(at);
        }
        at
    }

    /// A field that is no stat, or is off its scale, becomes a line of the description.
    fn give(
        &mut self,
        at: usize,
        (key, written): (Value, Value),
        attributes: &Attributes,
        stats: &Stats,
    ) {
        let (id, text) = (key.text().unwrap_or_default(), outline(written));
        if text.is_empty() || !self.given.insert((at, id.to_owned())) {
            return;
        }
        let sheet = &mut self.members[at].sheet;
        let line = labelled(&attributes.name(id), &text);
        let stat = stats.with_id(id);
        match stat.and_then(|stat| Some((stat, attributes::value(&stat.scale, written)?))) {
            _ if id.to_lowercase().contains("secret") => append(&mut sheet.secret, &line),
            Some((stat, value)) => drop(sheet.stats.insert(stat.name.clone(), value)),
            None => append(&mut sheet.description, &line),
        }
    }
}

fn read_type(member: &mut CastMember, fields: &mut Fields) {
    let written = fields.optional("type").or(fields.optional("role"));
    match written.and_then(Value::name) {
        None | Some("npc") => {}
        Some("player") => member.playable = true,
        Some(kind) if member.sheet.title.is_empty() => member.sheet.title = label(kind),
        Some(_) => {}
    }
}

/// What drives a character is for whoever plays them, so it goes with their secrets.
fn read_blueprint(sheet: &mut CharacterSheet, fields: &mut Fields, notes: &Notes) {
    fields.skip(&["schemaVersion", "source", "locale", "instantiate"]);
    notes.unused(fields, &["tags"]);
    fields.record("persona", |persona| {
        add(
            &mut sheet.description,
            persona,
            &[("summary", ""), ("traits", "Traits")],
        );
        add(&mut sheet.voice, persona, &[("voice", ""), ("style", "")]);
        let private = [("secrets", ""), ("goals", "Goals"), ("fears", "Fears")];
        add(&mut sheet.secret, persona, &private);
    });
    add(
        &mut sheet.voice,
        fields,
        &[("dialogueExamples", "For example")],
    );
    let private = [
        ("rules", "How to play them"),
        ("scenarioDefaults", "At the start"),
    ];
    add(&mut sheet.secret, fields, &private);
}

/// Adds a line for each key, under its label if it has one.
fn add(text: &mut String, fields: &mut Fields, keys: &[(&'static str, &str)]) {
    for (key, label) in keys {
        match fields.optional(key).map(outline).unwrap_or_default() {
            line if label.is_empty() || line.is_empty() => append(text, &line),
            line => append(text, &labelled(label, &line)),
        }
    }
}
