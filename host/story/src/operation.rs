//! Typed changes to play state, and how each is checked and turned into field values.

mod picture;
mod target;

use serde::Serialize;
use serde_json::{Value, json};

use self::target::Target;
use crate::state::Fields;
use crate::{
    Badge, Chapter, Illustration, Item, Key, LoreLayer, Milestone, Owner, Person, PluginId,
    RecordId, Space, StageKind, StatValue, State, Stored, Table, ThreadKind, ThreadStatus, Write,
    fold_name, limits,
};

/// Operations that take effect together or not at all.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    /// Who proposed it; `None` for the player or the host.
    pub plugin: Option<PluginId>,
    pub operations: Vec<Operation>,
}

impl Batch {
    pub fn by_host(operation: Operation) -> Self {
        Self {
            plugin: None,
            operations: vec![operation],
        }
    }
}

/// A change names its record, and creates it if nothing answers to that name.
/// A field left `None` keeps its value.
#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    Character(CharacterChange),
    Place(PlaceChange),
    Item(ItemChange),
    Thread(ThreadChange),
    Scene(SceneChange),
    Remove {
        table: Table,
        name: String,
    },
    Stat(StatChange),
    /// Under a key from [`Badge::new_key`].
    Badge(String, Badge),
    /// Under its own key.
    Picture(Illustration),
    SetChapter(Chapter),
    /// By its start.
    RemoveChapter(u32),
    SetRevealed {
        lore: RecordId,
        revealed: bool,
    },
    /// `None` takes the entry's layer away.
    LayerLore {
        lore: RecordId,
        layer: Option<LoreLayer>,
    },
    /// Empty text clears it.
    SetVariable {
        name: String,
        value: String,
    },
    /// Sets or clears a value in a plugin's own data.
    Store {
        owner: Owner,
        key: String,
        value: Option<Stored>,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct CharacterChange {
    pub name: String,
    pub aliases: Option<Vec<String>>,
    pub title: Option<String>,
    pub description: Option<String>,
    pub status: Option<String>,
    pub disposition: Option<String>,
    pub relationship: Option<String>,
    pub looks: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct PlaceChange {
    pub name: String,
    pub aliases: Option<Vec<String>>,
    pub description: Option<String>,
    pub status: Option<String>,
    pub picture: Option<String>,
    pub visits: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ItemChange {
    pub name: String,
    /// How many are gained, or lost if negative.
    #[serde(skip)]
    pub gain: i64,
    pub description: Option<String>,
    pub equipped: Option<bool>,
    pub tags: Option<Vec<String>>,
    pub whereabouts: Option<String>,
    pub bonuses: Option<Vec<(String, i32)>>,
    pub settled_at: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ThreadChange {
    pub name: String,
    pub description: Option<String>,
    pub kind: Option<ThreadKind>,
    pub status: Option<ThreadStatus>,
    pub milestones: Option<Vec<Milestone>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StatChange {
    /// `None` for a stat of the story as a whole.
    pub character: Option<String>,
    pub stat: String,
    pub value: StatValue,
}

/// Empty text makes a field unknown again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SceneChange {
    pub place: Option<String>,
    pub mood: Option<String>,
    pub time: Option<String>,
    pub present: Option<Vec<String>>,
}

/// Why a batch was turned down, in words for a model or a player.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("a name must have from 1 to {} characters", limits::NAME)]
    BadName,
    #[error("nothing is called {0:?}")]
    Unknown(String),
    #[error("{name:?} could mean {}", candidates.join(" or "))]
    Ambiguous {
        name: String,
        candidates: Vec<String>,
    },
    #[error("{alias:?} already means {owner}")]
    AliasTaken { alias: String, owner: String },
    #[error("{0} has a character sheet, which play cannot rewrite or remove")]
    Authored(String),
    #[error("{needed} × {item} needed, but only {held} carried")]
    NotEnough {
        item: String,
        needed: u64,
        held: u32,
    },
    #[error("{0} is not carried, so it cannot be equipped")]
    NotCarried(String),
    #[error("nobody can carry that many of {0}")]
    TooMany(String),
    #[error("at most {} people can be present", limits::PRESENT)]
    Crowded,
    #[error("a chapter must end after it starts")]
    EmptyChapter,
    #[error("{holder} has no stat called {stat:?}")]
    NoSuchStat { holder: String, stat: String },
    #[error("{stat} must be {scale}")]
    OffScale { stat: String, scale: String },
    #[error(
        "one turn can stage at most {} operations and {} MiB",
        limits::STAGED_OPERATIONS,
        limits::STAGED_BYTES >> 20
    )]
    OverLimit,
}

impl Operation {
    /// The permission that a plugin needs for it. Its own data needs none.
    pub fn kind(&self) -> Option<StageKind> {
        let table = match self {
            Self::Character(_) => Table::Character,
            Self::Place(_) => Table::Place,
            Self::Item(_) => Table::Item,
            Self::Thread(_) => Table::Thread,
            Self::Scene(_) => Table::Scene,
            Self::Remove { table, .. } => *table,
            Self::SetRevealed { .. } | Self::LayerLore { .. } => Table::Lore,
            Self::SetChapter(_) | Self::RemoveChapter(_) => return Some(StageKind::Chapters),
            Self::Picture(_) => return Some(StageKind::Pictures),
            Self::Stat(_) => Table::Stat,
            Self::Store { .. } | Self::Badge(..) | Self::SetVariable { .. } => return None,
        };
        Some(match table {
            Table::Character => StageKind::Characters,
            Table::Place => StageKind::Places,
            Table::Item => StageKind::Items,
            Table::Thread => StageKind::Threads,
            Table::Stat => StageKind::Stats,
            Table::Lore | Table::LoreLayer => StageKind::Lore,
            Table::Scene | Table::Variable | Table::Prompt => StageKind::Scene,
        })
    }

    /// The field values that result from this operation in that state.
    pub(crate) fn resolve(&self, state: &State) -> Result<Vec<Write>, Refusal> {
        match self {
            Self::Character(change) => {
                let target = Target::find(state, Table::Character, &change.name)?;
                let rewrites_sheet = change.title.is_some() || change.description.is_some();
                if rewrites_sheet && state.sheet(&target.id).is_some() {
                    return Err(Refusal::Authored(target.name));
                }
                target.check_aliases(state, change.aliases.as_deref())?;
                Ok(target.writes(given(change)))
            }
            Self::Place(change) => {
                let target = Target::find(state, Table::Place, &change.name)?;
                target.check_aliases(state, change.aliases.as_deref())?;
                Ok(target.writes(given(change)))
            }
            Self::Item(change) => change.resolve(state),
            Self::Thread(change) => {
                Ok(Target::find(state, Table::Thread, &change.name)?.writes(given(change)))
            }
            Self::Scene(change) => change.resolve(state),
            Self::Remove { table, name } => Target::find(state, *table, name)?.removal(state),
            Self::Stat(change) => change.resolve(state),
            Self::Picture(picture) => Ok(picture::writes(picture, state)),
            Self::Badge(key, badge) => {
                check_length(&badge.text)?;
                Ok(vec![Write {
                    key: Key::stored(&Space::Badges, key),
                    value: json!(badge),
                }])
            }
            Self::SetChapter(chapter) => {
                check_length(&chapter.title)?;
                match chapter.start < chapter.end {
                    true => Ok(vec![chapter_write(chapter.start, json!(chapter))]),
                    false => Err(Refusal::EmptyChapter),
                }
            }
            Self::RemoveChapter(start) => Ok(vec![chapter_write(*start, Value::Null)]),
            Self::SetRevealed { lore, revealed } => Ok(vec![Write {
                key: Key::shared(Table::Lore, &lore.0, "revealed"),
                value: json!(revealed.then_some(true)),
            }]),
            Self::LayerLore { lore, layer } => Ok(vec![LoreLayer::write(lore, layer.as_ref())]),
            Self::SetVariable { name, value } => Ok(vec![Write {
                key: Key::shared(Table::Variable, name, "value"),
                value: json!((!value.is_empty()).then_some(value)),
            }]),
            Self::Store { owner, key, value } => {
                check_length(key)?;
                Ok(vec![Write {
                    key: Key::stored(&Space::Plugin(owner.clone()), key),
                    value: json!(value),
                }])
            }
        }
    }
}

impl ItemChange {
    fn resolve(&self, state: &State) -> Result<Vec<Write>, Refusal> {
        let target = Target::find(state, Table::Item, &self.name)?;
        let item: Item = state.record(Table::Item, &target.id.0).unwrap_or_default();
        let quantity = match u32::try_from(i64::from(item.quantity).saturating_add(self.gain)) {
            Ok(quantity) => quantity,
            Err(_) if self.gain > 0 => return Err(Refusal::TooMany(target.name)),
            Err(_) => {
                return Err(Refusal::NotEnough {
                    item: target.name,
                    needed: self.gain.unsigned_abs(),
                    held: item.quantity,
                });
            }
        };
        if quantity == 0 && self.equipped == Some(true) {
            return Err(Refusal::NotCarried(target.name));
        }
        let mut fields = given(self);
        if self.gain != 0 {
            fields.insert("quantity".to_owned(), quantity.into());
        }
        if quantity == 0 {
            fields.insert("equipped".to_owned(), false.into());
        }
        Ok(target.writes(fields))
    }
}

impl StatChange {
    fn resolve(&self, state: &State) -> Result<Vec<Write>, Refusal> {
        let holder = state.stat_holder(self.character.as_deref())?;
        let mut stats = state.stats(holder.as_ref()).into_iter();
        let found = stats.find(|(stat, _)| fold_name(&stat.name) == fold_name(&self.stat));
        let (stat, _) = found.ok_or_else(|| Refusal::NoSuchStat {
            holder: self.character.clone().unwrap_or("the story".to_owned()),
            stat: self.stat.clone(),
        })?;
        Ok(vec![Write {
            key: Key::shared(Table::Stat, &holder.unwrap_or_default().id.0, &stat.name),
            value: json!(stat.admit(&self.value)?),
        }])
    }
}

impl SceneChange {
    fn resolve(&self, state: &State) -> Result<Vec<Write>, Refusal> {
        let write = |field, value| Write {
            key: Key::shared(Table::Scene, "", field),
            value,
        };
        let mut writes = Vec::new();
        for (field, text) in [
            ("place", &self.place),
            ("mood", &self.mood),
            ("time", &self.time),
        ] {
            match text.as_deref().map(str::trim) {
                None => {}
                Some("") => writes.push(write(field, Value::Null)),
                Some(text) => writes.push(write(field, check_length(text)?.into())),
            }
        }
        if let Some(names) = &self.present {
            if names.len() > limits::PRESENT {
                return Err(Refusal::Crowded);
            }
            let mut present: Vec<Person> = Vec::new();
            for name in names {
                let person = state.person(check_length(name.trim())?);
                if !present.iter().any(|other| other.id == person.id) {
                    present.push(person);
                }
            }
            writes.push(write("present", json!(present)));
        }
        Ok(writes)
    }
}

fn chapter_write(start: u32, value: Value) -> Write {
    let key = Key::stored(&Space::Chapters, &Chapter::key(start));
    Write { key, value }
}

/// The fields that a change sets.
fn given(change: &impl Serialize) -> Fields {
    let Value::Object(mut fields) = json!(change) else {
        return Fields::new();
    };
    fields.retain(|_, value| !value.is_null());
    fields
}

fn check_length(name: &str) -> Result<&str, Refusal> {
    let fits = !name.is_empty() && name.chars().nth(limits::NAME).is_none();
    fits.then_some(name).ok_or(Refusal::BadName)
}
