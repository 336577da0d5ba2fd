//! The OpenAI chat format and its many imitations. Nothing here does IO.

mod body;
mod catalogue;
mod dialect;
mod events;

pub(crate) use body::body;
pub(crate) use catalogue::{Props, listed_models, props};
pub(crate) use dialect::{Dialect, faults_one_schema};
pub(crate) use events::{completion_events, frame_events};

pub(crate) const CHAT_ROUTE: &str = "chat/completions";
pub(crate) const MODELS_ROUTE: &str = "models";
pub(crate) const PROPS_ROUTE: &str = "props";
pub(crate) const LAST_FRAME: &str = "[DONE]";
