//! Shared state and lore, as the rows that each branch has a whole copy of.

use std::collections::HashMap;

use footlight_story::{
    Character, Item, Place, RecordId, StatValue, State, Thread, ThreadStatus, fold_name,
    lore_as_played,
};
use serde_json::{Map, Number, Value, json};

use super::File;
use crate::AvtRemains;
use crate::export::aventuras_entry;
use crate::import::avt::exact::{self, ExactState};
use crate::import::avt::records::{self, DECEASED, Kind, OTHER_LOOKS, PlaceNames, TRAITS};

const LOOKS: [&str; 6] = ["face", "hair", "eyes", "build", "clothing", "accessories"];

type Kept = Map<String, Value>;

/// Makes the rows of one line.
struct Rows<'a> {
    file: File<'a>,
    line: usize,
    state: &'a State,
    /// By folded name. Of namesakes, the first.
    places: HashMap<String, Place>,
    /// The scene's place.
    here: Option<Place>,
}

impl File<'_> {
    pub(super) fn rows(self, kind: Kind, line: usize, state: &State) -> Vec<Value> {
        let places = state.places().into_iter().rev();
        let rows = Rows {
            file: self,
            line,
            state,
            places: places.map(|it| (fold_name(&it.name), it)).collect(),
            here: state.scene().place.and_then(|name| state.find_place(&name)),
        };
        match kind {
            Kind::Character => state
                .characters()
                .iter()
                .map(|it| rows.character(it))
                .collect(),
            Kind::Location => state.places().iter().map(|it| rows.place(it)).collect(),
            Kind::Item => state.items().iter().map(|it| rows.item(it)).collect(),
            Kind::Beat => state.threads().iter().map(|it| rows.beat(it)).collect(),
            Kind::Lore => lore_as_played(self.story.lore.clone(), &self.story.removed_lore, state)
                .iter()
                .map(|entry| {
                    let mut row = aventuras_entry(entry);
                    // An import takes the current branch's, which so keep their ids.
                    row["id"] = match line == self.plan.active {
                        true => json!(entry.id),
                        false => json!(rows.id(kind, &entry.id)),
                    };
                    row["storyId"] = json!(self.id("story"));
                    row["branchId"] = json!(self.branch_id(line));
                    row
                })
                .collect(),
        }
    }

    pub(super) fn exact_state(self, name: Option<&str>, state: &State) -> ExactState {
        let (stats, lore) = (state.stats(None).into_iter(), self.story.lore.iter());
        ExactState {
            name: name.map(str::to_owned),
            scene: Some(state.scene()),
            stats: stats
                .map(|(stat, value)| (stat.name.clone(), value))
                .collect(),
            revealed: (lore.map(|entry| entry.id.clone()))
                .filter(|id| state.is_revealed(id))
                .collect(),
        }
    }
}

impl Rows<'_> {
    fn id(&self, kind: Kind, record: &RecordId) -> String {
        self.file
            .id(&format!("{}/{}/{record}", kind.list(), self.line))
    }

    fn kept(&self, kind: Kind, record: &RecordId) -> Kept {
        let key = AvtRemains::record_key(kind, &record.0);
        self.file.story.remains.get(&key)
    }

    fn finish(&self, kind: Kind, record: &RecordId, mut fields: Value, kept: Kept) -> Value {
        fields["branchId"] = json!(self.file.branch_id(self.line));
        self.file.record(&self.id(kind, record), fields, kept)
    }

    fn place_id(&self, name: &str) -> Option<String> {
        let place = self.places.get(&fold_name(name))?;
        Some(self.id(Kind::Location, &place.id))
    }

    fn character(&self, character: &Character) -> Value {
        let mut kept = self.kept(Kind::Character, &character.id);
        kept.shift_remove("status");
        let text = &character.description;
        let (before, last) = text.rsplit_once('\n').unwrap_or(("", text));
        let (description, traits) = match last.strip_prefix(TRAITS) {
            Some(traits) => (before, Vec::from_iter(traits.split(", "))),
            None => (text.as_str(), Vec::new()),
        };
        let is_player = character.id == self.file.story.player;
        let mut fields = json!({
            "name": character.name,
            "description": lines([character.title.as_str(), description]),
            "relationship": match is_player {
                true => Some("self"),
                false => Some(&*character.relationship).filter(|text| !["", "self"].contains(text)),
            },
            "traits": traits,
            "visualDescriptors": descriptors(&character.looks),
            "portrait": character.portrait,
            "status": match fold_name(&character.status).as_str() {
                DECEASED | "dead" => DECEASED,
                _ if character.player || self.state.scene().has(&character.id) => "active",
                _ => "inactive",
            },
            "metadata": self.with_stats(character, kept.shift_remove("metadata")),
        });
        fields[exact::KEY] = exact::difference(&records::character(&fields), character);
        self.finish(Kind::Character, &character.id, fields, kept)
    }

    /// A stat that came from Aventuras goes back under the id of its definition there.
    fn with_stats(&self, character: &Character, metadata: Option<Value>) -> Option<Value> {
        let (stats, metadata) = (
            self.state.stats(Some(character)),
            metadata.filter(Value::is_object),
        );
        if stats.is_empty() {
            return metadata;
        }
        let mut metadata = metadata.unwrap_or(json!({}));
        let earlier = exact::fields(&metadata["runtimeVars"]);
        let variables = stats.into_iter().filter_map(|(stat, value)| {
            let known = earlier
                .iter()
                .find(|(_, it)| it["variableName"] == *stat.name);
            let was_number = known.is_some_and(|(_, variable)| variable["v"].is_number());
            let value = match value {
                StatValue::Text(text)
                    if text.is_empty() && stat.default == StatValue::Text(String::new()) =>
                {
                    return None;
                }
                StatValue::Text(text) if was_number => {
                    text.parse::<Number>().map_or(json!(text), Value::from)
                }
                value => json!(value),
            };
            let id = known.map_or_else(|| self.file.id(&stat.name), |(id, _)| id.clone());
            Some((id, json!({"variableName": stat.name, "v": value})))
        });
        metadata["runtimeVars"] = Map::from_iter(variables).into();
        Some(metadata)
    }

    fn place(&self, place: &Place) -> Value {
        let mut kept = self.kept(Kind::Location, &place.id);
        let names = kept.shift_remove("connections").unwrap_or_default();
        let names = names
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_str);
        let mut fields = json!({
            "name": place.name,
            "description": place.description,
            "visited": place.visits > 0,
            "current": self.here.as_ref().is_some_and(|here| here.id == place.id),
            "connections": Vec::from_iter(names.filter_map(|name| self.place_id(name))),
            "metadata": null,
        });
        if let Some(picture) = &place.picture {
            fields["backdrop"] = json!(picture);
        }
        fields[exact::KEY] = exact::difference(&records::place(&fields), place);
        self.finish(Kind::Location, &place.id, fields, kept)
    }

    fn item(&self, item: &Item) -> Value {
        let mut kept = self.kept(Kind::Item, &item.id);
        let left = kept.shift_remove("quantity").unwrap_or(json!(1));
        let whereabouts = match item.whereabouts.as_str() {
            "" => "unknown",
            known => known,
        };
        let (quantity, location) = match item.quantity {
            0 => (
                left,
                self.place_id(whereabouts).unwrap_or(whereabouts.to_owned()),
            ),
            carried => (json!(carried), "inventory".to_owned()),
        };
        let named = |place: &Place| (self.id(Kind::Location, &place.id), place.name.clone());
        let places = PlaceNames::from_iter(self.places.get(&fold_name(whereabouts)).map(named));
        let mut fields = json!({
            "name": item.name,
            "description": item.description,
            "quantity": quantity,
            "equipped": item.equipped,
            "location": location,
            "metadata": null,
        });
        fields[exact::KEY] = exact::difference(&records::item(&fields, &places), item);
        self.finish(Kind::Item, &item.id, fields, kept)
    }

    fn beat(&self, thread: &Thread) -> Value {
        let mut kept = self.kept(Kind::Beat, &thread.id);
        let was_pending = kept
            .shift_remove("status")
            .is_some_and(|it| it == "pending");
        // Aventuras has finer types, which hold until the kind is changed here.
        let own_type =
            (kept.shift_remove("type")).filter(|it| records::thread_kind(it) == thread.kind);
        let milestones = thread.milestones.iter().map(|milestone| {
            format!(
                "- [{}] {}",
                if milestone.done { 'x' } else { ' ' },
                milestone.text
            )
        });
        let mut fields = json!({
            "title": thread.name,
            "description": lines([&thread.description, &Vec::from_iter(milestones).join("\n")]),
            "type": own_type.unwrap_or_else(|| json!(thread.kind)),
            "status": match thread.status {
                ThreadStatus::Active if was_pending => json!("pending"),
                status => json!(status),
            },
            "triggeredAt": null,
            "resolvedAt": null,
            "metadata": null,
        });
        fields[exact::KEY] = exact::difference(&records::thread(&fields), thread);
        self.finish(Kind::Beat, &thread.id, fields, kept)
    }
}

fn lines(parts: [&str; 2]) -> String {
    parts.join("\n").trim().to_owned()
}

/// The parts that are labelled as Aventuras labels them, and the rest as one.
fn descriptors(looks: &str) -> Map<String, Value> {
    let (mut parts, mut others) = (Map::new(), Vec::new());
    for part in looks.split("; ").filter(|part| !part.is_empty()) {
        let (label, text) = part.split_once(": ").unwrap_or_default();
        let label = label.to_lowercase();
        match LOOKS.contains(&label.as_str()) && !parts.contains_key(&label) {
            true => _ = parts.insert(label, text.into()),
            false => others.push(part),
        }
    }
    if !others.is_empty() {
        parts.insert(OTHER_LOOKS.to_owned(), others.join("; ").into());
    }
    parts
}
