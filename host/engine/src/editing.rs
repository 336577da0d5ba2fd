//! Writing worlds and packs for their authors.

mod editor;
mod pack;
mod worlds;

use std::sync::Arc;

use footlight_content::{Catalog, Kind};
use footlight_story::{is_valid_name, limits};

pub use self::editor::{Editor, Shown};
pub use self::pack::SavedPack;
pub(crate) use self::pack::save_pack;
pub use self::worlds::ListedWorld;
use crate::{Error, Result};

/// A new pack's or world's name, trimmed.
fn checked_name(name: &str, kind: Kind) -> Result<&str> {
    let name = name.trim();
    if !is_valid_name(name) {
        return Err(Error::request(format!(
            "Give the {kind} a name of 1 to {} characters, on one line.",
            limits::NAME
        )));
    }
    Ok(name)
}

/// The ids that would take the place of no pack or world in the library, even a broken one.
fn free_ids(
    catalog: Arc<Catalog>,
    kind: Kind,
    ids: impl Iterator<Item = String>,
) -> impl Iterator<Item = String> {
    ids.filter(move |id| !catalog.is_taken(kind, id))
}
