//! Writing worlds and packs for their authors.

mod ids;
mod pack;

pub use self::ids::ids_for;
pub use self::pack::{differences, pack_text};
