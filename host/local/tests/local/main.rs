//! The catalogue, the models folder, downloads from a hub of our own, and the server's life.
#![allow(clippy::unwrap_used)]

mod download;
mod folder;
mod hub;
mod real;
#[cfg(unix)]
mod server;
