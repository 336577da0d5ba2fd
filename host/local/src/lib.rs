//! The built-in model: its catalogue, downloads and server.
//!
//! A [`Folder`] holds the models, and [`Servers`] runs llama-server on them.

mod catalogue;
mod download;
mod error;
mod folder;
mod model;
mod options;
mod server;
mod servers;
mod tether;

pub use catalogue::Listing;
pub use download::Progress;
pub use error::LocalError;
pub use folder::Folder;
pub use model::{Fit, LocalModel, Presence, USUAL_CONTEXT, size_in_words};
pub use options::Options;
pub use server::{Endpoint, Launch};
pub use servers::{ServerState, Servers};

type Result<T, E = LocalError> = std::result::Result<T, E>;
