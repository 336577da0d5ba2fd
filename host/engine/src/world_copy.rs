//! A story's own copy of its world, and moving it to another version of that world.

mod likeness;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use footlight_content::{CastMember, World, WorldInfo};
use footlight_store::{self as store, AuthoredRecord};
use footlight_story::{
    Batch, CharacterSheet, Key, Lookup, LoreEntry, RecordId, Space, Stage, State, Table, Write,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::story::Story;
use crate::{Library, Result};

#[derive(Serialize, Deserialize)]
pub(crate) struct WorldCopy(pub WorldInfo);

/// Which version of its world a story has, and how that starts.
#[derive(Serialize, Deserialize)]
pub(crate) struct Basis {
    /// The places, items and threads that the story starts with. They lie under what the path
    /// has written, so another version of the world changes only what play has left alone.
    seed: Vec<SeedField>,
    /// The folder that the story was started from, and follows.
    pub source: Option<PathBuf>,
    /// Tells this version of the world from others.
    pub fingerprint: String,
    /// For characters whose ids have changed in the world, the ids that they keep in the story.
    #[serde(default)]
    renamed: BTreeMap<RecordId, RecordId>,
    /// What macros draw by where they are to read the same all through the story.
    #[serde(default)]
    pub luck: u64,
}

#[derive(Clone, Serialize, Deserialize)]
struct SeedField(Table, String, String, Value);

/// Hashes of characters and lore as the world gave them, by kind and id. They tell the player's
/// edits from the author's.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Originals(BTreeMap<String, String>);

impl store::Authored for WorldCopy {
    const KIND: &'static str = "world";
}

impl store::Authored for Basis {
    const KIND: &'static str = "basis";
}

impl store::Authored for Originals {
    const KIND: &'static str = "originals";
}

impl Basis {
    pub fn of(world: &World, sheets: &[CharacterSheet]) -> Result<Self> {
        let mut state = State::new(sheets.into()).with_stats(&world.info.stats);
        let mut fields = BTreeMap::new();
        for operation in &world.seed {
            // One stage each, since a world may start with more than a turn is allowed to change.
            let mut stage = Stage::new(state, &[]);
            stage.stage(Batch::by_host(operation.clone()))?;
            fields.extend(
                stage
                    .writes()
                    .into_iter()
                    .map(|write| (write.key, write.value)),
            );
            state = stage.state().clone();
        }
        let shared = |(key, value): (Key, Value)| match key.space {
            Space::Shared(table) => Some(SeedField(table, key.record, key.field, value)),
            _ => None,
        };
        Ok(Self {
            seed: fields.into_iter().filter_map(shared).collect(),
            source: world.source.clone(),
            fingerprint: fingerprint(world),
            renamed: BTreeMap::new(),
            luck: 0,
        })
    }

    /// Shared state before the path has written to it.
    pub fn starting_state(&self, world: &WorldInfo, sheets: Arc<[CharacterSheet]>) -> State {
        let mut state = State::new(sheets).with_stats(&world.stats);
        for SeedField(table, record, field, value) in &self.seed {
            state.apply(&Write {
                key: Key::shared(*table, record, field),
                value: value.clone(),
            });
        }
        state
    }
}

/// A hash of all that a story takes from a world.
pub(crate) fn fingerprint(world: &World) -> String {
    let sheets = Vec::from_iter(world.characters.iter().map(|member| &member.sheet));
    let cover = world
        .cover
        .as_deref()
        .map(|bytes| blake3::hash(bytes).to_string());
    // Operations are not stored, so they have no other written form.
    hash(&(
        &world.info,
        sheets,
        &world.lore,
        format!("{:?}", world.seed),
        cover,
    ))
}

fn hash(value: &impl Serialize) -> String {
    let mut hasher = blake3::Hasher::new();
    serde_json::to_writer(&mut hasher, value).ok();
    hasher.finalize().to_hex()[..32].to_owned()
}

fn key<T: store::Authored>(record: &T) -> String {
    format!("{}/{}", T::KIND, record.id())
}

/// The sheets that a story with this party takes from a world.
fn sheets_for(cast: &[CastMember], party: &[CharacterSheet]) -> Vec<CharacterSheet> {
    let picked = |sheet: &CharacterSheet| party.iter().any(|own| own.player && own.id == sheet.id);
    let members = cast.iter();
    let taken = members.filter(|member| !member.playable || picked(&member.sheet));
    Vec::from_iter(taken.map(|member| CharacterSheet {
        player: picked(&member.sheet),
        ..member.sheet.clone()
    }))
}

/// The record of what a story with these sheets took from its world.
pub(crate) fn originals(
    cast: &[CastMember],
    lore: &[LoreEntry],
    sheets: &[CharacterSheet],
) -> Result<AuthoredRecord> {
    let sheets = sheets_for(cast, sheets);
    let sheets = sheets.iter().map(|sheet| (key(sheet), hash(sheet)));
    let lore = lore.iter().map(|entry| (key(entry), hash(entry)));
    Ok(AuthoredRecord::new(&Originals(
        sheets.chain(lore).collect(),
    ))?)
}

/// Merges a world's characters and lore into a story's, record by record.
struct Merge {
    originals: Originals,
    records: Vec<AuthoredRecord>,
    /// The records that both the player and the author changed.
    kept: usize,
}

impl Merge {
    /// Returns the records as they will be. Those that play has come to rely on are not removed.
    fn add<T: store::Authored>(
        &mut self,
        current: Vec<T>,
        new: Vec<T>,
        is_relied_on: impl Fn(&T) -> bool,
    ) -> Result<Vec<T>> {
        let mut current = BTreeMap::from_iter(current.into_iter().map(|own| (key(&own), own)));
        let mut merged = Vec::new();
        for record in new {
            let (original, own) = (
                self.originals.0.get(&key(&record)),
                current.remove(&key(&record)),
            );
            let (new_hash, own_hash) = (hash(&record), own.as_ref().map(hash));
            if original == Some(&new_hash) || own_hash == Some(new_hash) {
                merged.extend(own);
            } else if original == own_hash.as_ref() {
                self.records.push(AuthoredRecord::new(&record)?);
                merged.push(record);
            } else {
                self.kept += 1;
                merged.extend(own);
            }
        }
        for (key, own) in current {
            match self.originals.0.get(&key) == Some(&hash(&own)) && !is_relied_on(&own) {
                true => self.records.push(AuthoredRecord::removal::<T>(own.id())),
                false => merged.push(own),
            }
        }
        Ok(merged)
    }
}

impl Story {
    /// Takes another version of the story's world, and returns what to tell the player.
    pub async fn take_world(&self, library: &Library, world: &World) -> Result<String> {
        let (store, id, authored) = (library.store(), self.head().story, &self.authored);
        let mut merge = Merge {
            originals: store.authored(id).await?.pop().unwrap_or_default(),
            records: Vec::new(),
            kept: 0,
        };
        let mut cast = world.characters.clone();
        let renamed = self.keep_ids(&mut cast, &merge.originals);
        let mut new_sheets = sheets_for(&cast, &authored.sheets);
        let party = State::new(authored.party().cloned().collect());
        // Nobody may arrive under the name of one of the player's characters.
        new_sheets.retain(|sheet| {
            let namesake = party.find_character(&sheet.name);
            authored.sheets.iter().any(|known| known.id == sheet.id)
                || matches!(namesake, Lookup::Missing(_))
        });
        let present = self.state.scene().present;
        let sheets = merge.add(authored.sheets.to_vec(), new_sheets, |sheet| {
            sheet.player
                || present.iter().any(|person| person.id == sheet.id)
                || self.has_played(Table::Character, &sheet.id.0)
        })?;
        merge.add::<LoreEntry>(store.authored(id).await?, world.lore.clone(), |_| false)?;

        let mut basis = Basis::of(world, &sheets)?;
        basis.source.clone_from(&authored.basis.source);
        basis.renamed = renamed;
        basis.luck = authored.basis.luck;
        let seeded = BTreeSet::from_iter(basis.seed.iter().map(|f| (f.0, f.1.clone())));
        let relied_on = authored
            .basis
            .seed
            .iter()
            .filter(|SeedField(table, record, ..)| {
                !seeded.contains(&(*table, record.clone())) && self.has_played(*table, record)
            });
        basis.seed.extend(relied_on.cloned());

        let Merge {
            mut records, kept, ..
        } = merge;
        records.extend([
            AuthoredRecord::new(&WorldCopy(world.info.clone()))?,
            AuthoredRecord::new(&basis)?,
            originals(&cast, &world.lore, &sheets)?,
        ]);
        let revision = self.status.authored_revision;
        store
            .set_world(id, revision, &records, pictures(world))
            .await?;
        let name = format!("{} {}", world.info.name, world.info.version);
        let kept = match kept {
            0 => String::new(),
            1 => " One character or lore entry that you changed stays as you had it.".to_owned(),
            _ => {
                format!(" {kept} characters or lore entries that you changed stay as you had them.")
            }
        };
        Ok(format!(
            "The story now follows {} as it was last saved.{kept}",
            name.trim()
        ))
    }

    /// Whether the path has changed a record from how it started.
    fn has_played(&self, table: Table, id: &str) -> bool {
        self.state.record::<Value>(table, id) != self.authored.blank_state().record(table, id)
    }
}

pub(crate) fn pictures(world: &World) -> store::Pictures<'_> {
    store::Pictures {
        cover: world.cover.as_deref(),
        others: world.pictures.0.values().map(AsRef::as_ref).collect(),
        files: Vec::new(),
    }
}
