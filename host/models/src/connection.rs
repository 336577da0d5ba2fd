//! What the player says about a server, and what that comes to for one role.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

const STORY_ROLE: &str = "story";
/// Unlike the text roles, it is off until the player names a model for it.
pub const EMBEDDING_ROLE: &str = "embedding";

/// A server's settings. The key is kept apart, so this is safe to save and to log.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Connection {
    /// The address that `/chat/completions` is added to.
    pub base_url: String,
    /// `None` means the `story` role's model, or else the server's only one.
    pub model: Option<String>,
    /// Models by role, above `model`.
    pub role_models: BTreeMap<String, String>,
    /// The context size in tokens, instead of the one the server reports.
    pub context: Option<u32>,
    pub tools: ToolMode,
    /// Another server for the `embedding` role, since many serve one model at a time.
    pub embedding_url: Option<String>,
}

impl Connection {
    /// The connection that serves the `embedding` role, if it is bound.
    pub fn for_embedding(&self) -> Option<Connection> {
        let given = |text: &&String| !text.trim().is_empty();
        let model = self.role_models.get(EMBEDDING_ROLE).filter(given)?;
        let base_url = self.embedding_url.as_ref().filter(given);
        Some(Connection {
            base_url: base_url.unwrap_or(&self.base_url).clone(),
            model: Some(model.trim().to_owned()),
            ..Connection::default()
        })
    }

    /// The model that the player named for `role`. A blank name counts as none.
    pub(crate) fn model_for(&self, role: &str) -> Option<&str> {
        [
            self.role_models.get(role),
            self.model.as_ref(),
            self.role_models.get(STORY_ROLE),
        ]
        .into_iter()
        .flatten()
        .map(|name| name.trim())
        .find(|name| !name.is_empty())
    }
}

/// How tools are offered to the model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ToolMode {
    /// Natively, unless the server says that it cannot.
    #[default]
    Auto,
    Native,
    /// Described in the system message, and called with tags in the text.
    Text,
}

/// The model that serves a role, and the room it has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    pub model: String,
    /// Tokens for prompt and answer together.
    pub context: u32,
    /// Neither the player nor the server gave a size, so `context` is a guess.
    pub context_assumed: bool,
}
