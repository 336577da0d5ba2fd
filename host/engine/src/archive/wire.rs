//! The file's JSON. A change here, or in a stored form that it carries, needs a new [`VERSION`].

use footlight_store::AuthoredRecord;
use footlight_story as story;
use footlight_story::{Body, PluginId, RecordId, Scene, StoryId, Table, TurnId};
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use uuid::Uuid;

pub const FORMAT: &str = "footlight-story";
pub const VERSION: u32 = 1;

/// What every version of the manifest has.
#[derive(Serialize, Deserialize)]
pub struct Stamp {
    pub format: String,
    pub version: u32,
    /// The version of Footlight that wrote it.
    #[serde(default)]
    pub footlight: String,
}

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    #[serde(flatten)]
    pub stamp: Stamp,
    pub id: StoryId,
    pub title: String,
    pub created_at: i64,
    pub played_at: i64,
    pub head: TurnId,
    /// How many lines `turns.jsonl` has.
    pub turns: usize,
    #[serde(default)]
    pub marks: Vec<Mark>,
    /// A picture's id.
    pub cover: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub kind: String,
    pub body: Value,
}

impl TryFrom<&AuthoredRecord> for Record {
    type Error = serde_json::Error;

    fn try_from(record: &AuthoredRecord) -> serde_json::Result<Self> {
        Ok(Self {
            kind: record.key().0.to_owned(),
            body: serde_json::from_str(record.body().unwrap_or_default())?,
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct Mark {
    name: String,
    #[serde(with = "MarkKind")]
    kind: story::MarkKind,
    turn: TurnId,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "story::MarkKind", rename_all = "snake_case")]
enum MarkKind {
    Checkpoint,
    Branch,
}

#[derive(Serialize, Deserialize)]
pub struct Turn {
    id: TurnId,
    parent: Option<TurnId>,
    #[serde(with = "TurnKind")]
    kind: story::TurnKind,
    created_at: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    retry_of: Option<TurnId>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    imported: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    redo: Option<TurnId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tip: Option<TurnId>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    entries: Vec<Entry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    corrections: Vec<Write>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    writes: Vec<Write>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    results: Vec<JobResult>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "story::TurnKind", rename_all = "snake_case")]
enum TurnKind {
    Opening,
    Played,
    Continued,
    Corrected,
}

/// Without its tokens, which the library that takes it counts.
#[derive(Serialize, Deserialize)]
struct Entry {
    position: u32,
    body: Body,
    #[serde(default)]
    scene: Scene,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    hidden: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    sent: Option<DateTime>,
}

#[derive(Serialize, Deserialize)]
struct JobResult {
    id: Uuid,
    plugin: PluginId,
    step: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    writes: Vec<Write>,
}

#[derive(Serialize, Deserialize)]
struct Write {
    space: Space,
    record: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    field: String,
    value: Value,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Space {
    Shared(Table),
    Plugin {
        id: PluginId,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        character: String,
    },
    Chapters,
    Badges,
    Illustrations,
}

pub fn each<A, B: From<A>>(items: Vec<A>) -> Vec<B> {
    items.into_iter().map(B::from).collect()
}

impl From<story::Mark> for Mark {
    fn from(story::Mark { name, kind, turn }: story::Mark) -> Self {
        Self { name, kind, turn }
    }
}

impl From<Mark> for story::Mark {
    fn from(Mark { name, kind, turn }: Mark) -> Self {
        Self { name, kind, turn }
    }
}

impl From<story::TreeTurn> for Turn {
    fn from(node: story::TreeTurn) -> Self {
        let entry = |entry: story::Entry| Entry {
            position: entry.position,
            body: entry.body,
            scene: entry.scene,
            hidden: entry.hidden,
            sent: entry.sent,
        };
        let result = |result: story::JobWrites| JobResult {
            id: result.id,
            plugin: result.plugin,
            step: result.step,
            writes: each(result.writes),
        };
        Self {
            id: node.turn.id,
            parent: node.parent,
            kind: node.turn.kind,
            created_at: node.created_at,
            retry_of: node.turn.retry_of,
            imported: node.imported,
            redo: node.redo,
            tip: node.tip,
            entries: node.turn.entries.into_iter().map(entry).collect(),
            corrections: each(node.turn.corrections),
            writes: each(node.turn.writes),
            results: node.results.into_iter().map(result).collect(),
        }
    }
}

impl From<Turn> for story::TreeTurn {
    fn from(line: Turn) -> Self {
        let entry = |entry: Entry| story::Entry {
            position: entry.position,
            body: entry.body,
            scene: entry.scene,
            hidden: entry.hidden,
            sent: entry.sent,
            tokens: 0,
            badges: Vec::new(),
            illustrations: Vec::new(),
        };
        let result = |result: JobResult| story::JobWrites {
            id: result.id,
            plugin: result.plugin,
            step: result.step,
            writes: each(result.writes),
        };
        Self {
            turn: story::Turn {
                id: line.id,
                kind: line.kind,
                retry_of: line.retry_of,
                entries: line.entries.into_iter().map(entry).collect(),
                corrections: each(line.corrections),
                writes: each(line.writes),
            },
            parent: line.parent,
            imported: line.imported,
            created_at: line.created_at,
            results: line.results.into_iter().map(result).collect(),
            redo: line.redo,
            tip: line.tip,
        }
    }
}

impl From<story::Write> for Write {
    fn from(story::Write { key, value }: story::Write) -> Self {
        let space = match key.space {
            story::Space::Shared(table) => Space::Shared(table),
            story::Space::Plugin(owner) => Space::Plugin {
                id: owner.plugin,
                character: owner.character.0,
            },
            story::Space::Chapters => Space::Chapters,
            story::Space::Badges => Space::Badges,
            story::Space::Illustrations => Space::Illustrations,
        };
        Self {
            space,
            record: key.record,
            field: key.field,
            value,
        }
    }
}

impl From<Write> for story::Write {
    fn from(write: Write) -> Self {
        let space = match write.space {
            Space::Shared(table) => story::Space::Shared(table),
            Space::Plugin { id, character } => story::Space::Plugin(story::Owner {
                plugin: id,
                character: RecordId(character),
            }),
            Space::Chapters => story::Space::Chapters,
            Space::Badges => story::Space::Badges,
            Space::Illustrations => story::Space::Illustrations,
        };
        let key = story::Key {
            space,
            record: write.record,
            field: write.field,
        };
        Self {
            key,
            value: write.value,
        }
    }
}
