//! What narrators share: reply markup, the person check, the loop that writes a reply, and the
//! character look-up.
//!
//! [`write_reply`] and [`look_up`] call the host, and render the calling plugin's `rewrite` and
//! `look-up` templates. The rest needs no host.

pub mod look_up;
pub mod markup;
mod names;
mod person;
mod quotes;
mod reading;
mod setting;
mod sheet;
mod writer;

pub use names::{Names, allowed_mood};
pub use person::{PersonCheck, Perspective};
pub use reading::{Backdrop, Reading};
pub use setting::{Section, sections};
pub use sheet::Sheet;
pub use writer::{Brief, write_reply};
