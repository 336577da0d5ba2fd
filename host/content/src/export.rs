//! Files for other apps, and for people to read.

mod avt;
mod card;
mod chat;
mod item;
mod lorebook;
mod reading;
mod sameness;

pub use self::avt::{AvtStory, write_avt};
pub use self::card::{CardFormat, write_card};
pub use self::chat::{ChatHeader, ChatWriter, Swipe};
pub use self::item::write_item;
pub use self::lorebook::{LoreFormat, write_lorebook};
pub(crate) use self::lorebook::{aventuras_entry, character_book};
pub use self::reading::{ReadingWriter, Typesetting};
pub use self::sameness::export_alike;
