//! The reference, and what needs no compiler. The `cli` tests build real plugins.
#![allow(clippy::unwrap_used)]

mod error;
mod project;
mod reference;

use std::path::{Path, PathBuf};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}
