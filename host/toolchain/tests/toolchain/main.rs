//! The reference, and the kit that is written beside a plugin.
#![allow(clippy::unwrap_used)]

mod reference;

use std::path::{Path, PathBuf};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}
