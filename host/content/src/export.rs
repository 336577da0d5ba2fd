//! Files for other apps, and for people to read.

mod card;
mod chat;
mod item;
mod lorebook;
mod reading;

pub use self::card::{CardFormat, write_card};
pub use self::chat::{ChatHeader, ChatWriter, Swipe};
pub use self::item::write_item;
pub use self::reading::{ReadingWriter, Typesetting};
pub use self::lorebook::{LoreFormat, write_lorebook};
pub(crate) use self::lorebook::{aventuras_entry, character_book};
