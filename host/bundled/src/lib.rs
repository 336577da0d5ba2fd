//! The plugins, packs, worlds and themes that ship inside the binary.

use include_dir::{Dir, include_dir};

/// Holds `plugins/`, `packs/`, `worlds/` and `themes/`, and is loaded like any other such folder.
pub static BUNDLE: Dir<'static> = include_dir!("$OUT_DIR/bundle");

/// The SDK and the contract, which are written beside a plugin so that it builds anywhere.
pub static KIT: Dir<'static> = include_dir!("$OUT_DIR/kit");
