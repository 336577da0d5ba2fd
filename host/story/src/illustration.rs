//! Pictures as play state: those of entries, and portraits and backdrops that play has added.

use serde::{Deserialize, Serialize};

use crate::{Badge, PluginId, RecordId};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Illustration {
    /// What it is stored under, which gives its [`Subject`].
    #[serde(skip)]
    pub key: String,
    /// A picture's id. Empty until one has been drawn.
    pub picture: String,
    /// What it shows, in the words that it was drawn from.
    pub prompt: String,
    /// Words of the entry that it goes with. If they are not there, it goes at the end.
    pub anchor: String,
    #[serde(skip_serializing_if = "is_default")]
    pub status: PictureStatus,
    #[serde(skip_serializing_if = "is_default")]
    pub order: PictureOrder,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PictureStatus {
    #[default]
    Drawn,
    Wanted,
    Failed(String),
    /// The record stays, so that nothing orders it again unasked.
    Removed,
}

/// How a picture came to be drawn. An imported one has none of this.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PictureOrder {
    /// The one that words it for the model.
    pub plugin: Option<PluginId>,
    /// What its subject is called, unless that is an entry.
    pub name: String,
    pub characters: Vec<String>,
    /// Whether the player asked for it.
    pub is_asked: bool,
    /// The portrait or backdrop that comes back if this is removed.
    pub replaces: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// By its position.
    Entry(u32),
    Portrait(RecordId),
    Backdrop(RecordId),
    /// Something of one plugin's, as `PLUGIN/NAME`.
    Own(String),
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Subject {
    /// The key of its picture or, for an entry, what the keys of its pictures start with.
    pub fn key(&self) -> String {
        match self {
            Self::Entry(position) => Badge::prefix(*position),
            Self::Portrait(id) => format!("portrait/{id}"),
            Self::Backdrop(id) => format!("backdrop/{id}"),
            Self::Own(name) => format!("own/{name}"),
        }
    }
}

impl Illustration {
    /// What an entry's nth illustration is stored under. These sort as badges do.
    pub fn key(position: u32, index: u32) -> String {
        format!("{}/{index:04}", Badge::prefix(position))
    }

    pub fn subject(&self) -> Subject {
        let (kind, rest) = self.key.split_once('/').unwrap_or_default();
        match (kind, kind.parse()) {
            (_, Ok(position)) => Subject::Entry(position),
            ("portrait", _) => Subject::Portrait(RecordId(rest.to_owned())),
            ("backdrop", _) => Subject::Backdrop(RecordId(rest.to_owned())),
            _ => Subject::Own(rest.to_owned()),
        }
    }

    /// The picture's id, if there is one to show.
    pub fn id(&self) -> Option<&str> {
        Some(self.picture.as_str()).filter(|id| !id.is_empty())
    }
}
