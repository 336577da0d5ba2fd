//! What two computers say to each other. A change here needs a new version of the link.

use footlight_link::Channel;
use footlight_story::{PluginId, TurnId};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::credits::Credit;
use super::ledger::Version;
use super::record::{Digest, Key};
use super::{Report, Selection, Shelf};
use crate::archive::wire;
use crate::{Error, Result};

/// What a call is for.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Browse,
    Pull(Selection),
    Push,
}

/// The taker asks, and the giver answers.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ask {
    /// A list of [`Offered`].
    Shelves,
    /// An [`Offer`] of what differs from the taker's ledger and bands. What follows is of this shelf.
    Open {
        shelf: Shelf,
        ledger: Digest,
        bands: Vec<Uuid>,
    },
    /// By the digests of their contents. This and the next are answered with lines of JSON, for
    /// as many from the start as fit in a message.
    Records(Vec<(Key, Digest)>),
    Turns(Vec<Want>),
    /// Those of these hashes that are pictures.
    Pictures(Vec<String>),
    /// Its bytes.
    Picture(String),
    Done(Report),
}

/// A story or the vault, as a computer that has it lists it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offered {
    pub shelf: Shelf,
    /// Empty for the vault.
    pub title: String,
    /// Milliseconds since 1970.
    pub created_at: i64,
    pub played_at: i64,
    /// A story's words, or the vault's items.
    pub size: u32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Offer {
    pub versions: Vec<(Key, Version)>,
    /// Each after its parent.
    pub turns: Vec<Outlined>,
    pub head: Option<TurnId>,
    /// Those that a player named.
    pub branches: Vec<wire::Mark>,
    pub credits: Vec<Credit>,
}

/// A turn's id, its parent's, and the plugin, step and id of each of its results.
#[derive(Serialize, Deserialize)]
pub struct Outlined(
    pub TurnId,
    pub Option<TurnId>,
    pub Vec<(PluginId, u32, Uuid)>,
);

#[derive(Clone, Serialize, Deserialize)]
pub struct Want {
    pub turn: TurnId,
    /// Whether the taker lacks the turn itself, too.
    pub whole: bool,
    pub results: Vec<Uuid>,
}

/// A channel on which each answer is either what was asked for, or why it cannot be given.
pub struct Line(pub Channel);

impl Line {
    pub async fn ask<T: DeserializeOwned>(&mut self, ask: &Ask) -> Result<T> {
        self.0.send(ask).await?;
        self.answer().await
    }

    pub async fn ask_bytes(&mut self, ask: &Ask) -> Result<Vec<u8>> {
        self.ask::<()>(ask).await?;
        Ok(self.0.receive_bytes().await?)
    }

    pub async fn answer<T: DeserializeOwned>(&mut self) -> Result<T> {
        let answer: Result<T, String> = self.0.receive().await?;
        answer.map_err(|why| Error::request(format!("On {}: {why}", self.0.device.name)))
    }

    pub async fn reply(&mut self, answer: Result<impl Serialize + Sync>) -> Result<()> {
        let answer = answer.map_err(|error| error.to_string());
        Ok(self.0.send(&answer).await?)
    }

    pub async fn reply_bytes(&mut self, answer: Result<Vec<u8>>) -> Result<()> {
        match answer {
            Ok(bytes) => {
                self.reply(Ok(())).await?;
                Ok(self.0.send_bytes(bytes).await?)
            }
            Err(error) => self.reply(Err::<(), _>(error)).await,
        }
    }
}
