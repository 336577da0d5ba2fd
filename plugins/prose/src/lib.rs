//! What narrators share: their prompt, reply markup, the person check, the loop that writes a
//! reply, the character look-up and the scene in the World tab.
//!
//! [`Teller`] and [`Desk`] call the host, and render the calling plugin's `instructions` and the
//! templates in this crate's `prompts/`. The rest needs no host.

mod card;
mod look_up;
pub mod markup;
mod names;
mod panel;
mod person;
mod prompt;
mod quotes;
mod reading;
mod setting;
mod sheet;
mod teller;
mod writer;

pub use card::Portrayal;
pub use names::{Names, allowed_mood};
pub use person::{PersonCheck, Perspective};
pub use reading::{Backdrop, Reading, TakenBack};
pub use setting::{Section, sections};
pub use sheet::Sheet;
pub use teller::{Part, Teller, format, parse};
pub use writer::restore_draft;

/// All that a narrator exports besides narration: `plugin!(Desk: tools, views, actions)`.
pub struct Desk;
