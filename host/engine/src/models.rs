//! Which model serves each role and plugin, how it is reached, and what has been spent on it.

mod built_in;
mod doctor;
mod drawing;
mod embedder;
mod environment;
mod keys;
mod nearby;
mod presets;
mod routing;
mod scale;
mod settings;
mod spending;
mod trying;
mod wording;

pub use doctor::{Finding, Level};
pub use drawing::{Drawn, TEST_PROMPT};
pub(crate) use embedder::Embedder;
pub use environment::Environment;
pub use footlight_local::{
    Fit, Listing, LocalError, LocalModel, Options as BuiltInOptions, Presence, Progress,
    ServerState,
};
pub use footlight_models::{
    Connection, Format, ImageRequest, ListedModel, ModelError, Picture, PictureSettings, Prices,
    Profile, Provider, Reasoning, Resolved, Samplers, Shape, Size, ToolMode, USUAL_PROMPT_LIMIT,
    Workflow, providers,
};
pub use footlight_store::{Spending, StorySpending};
pub use keys::KeyPlace;
pub use nearby::Nearby;
pub use presets::PresetImported;
pub(crate) use routing::{Model, Reached};
pub use routing::{Route, Server};
pub(crate) use scale::Scale;
pub use settings::{BUILT_IN, ModelSettings, NamedProfile, User};
pub(crate) use spending::priced;
pub use trying::Tested;
pub use wording::{SpendingWords, connection_name, dollars, grouped, server_in_words};

use crate::Library;

/// The role that narration uses, and that the other text roles fall back to.
pub const STORY_ROLE: &str = "story";
pub const ASSISTANT_ROLE: &str = "assistant";
pub const EMBEDDING_ROLE: &str = "embedding";
pub const IMAGE_ROLE: &str = "image";
/// The setting that holds [`ModelSettings`].
pub(crate) const MODELS: &str = "models";

/// Whether a role is served by a model that writes. The others are off until they are bound.
pub fn is_text_role(role: &str) -> bool {
    ![EMBEDDING_ROLE, IMAGE_ROLE].contains(&role)
}

#[derive(Clone, Copy)]
pub struct Models<'a>(&'a Library);

impl Library {
    pub fn models(&self) -> Models<'_> {
        Models(self)
    }
}
