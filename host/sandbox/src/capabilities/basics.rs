//! What needs no permission and keeps no state: log, notices, settings and random numbers.

use footlight_story::limits;

use super::Guest;
use crate::bindings::footlight::plugin::{log, player, random, settings};
use crate::contract::{Error, Result};

const MESSAGE_BYTES: usize = 2_000;
/// Notices and composer fills in one call.
const NOTICES: usize = 8;

fn clipped(mut text: String, bytes: usize) -> String {
    text.truncate(text.floor_char_boundary(bytes));
    text
}

impl Guest {
    fn may_address_player(&mut self) -> bool {
        self.notices += 1;
        self.notices <= NOTICES
    }
}

impl log::Host for Guest {
    fn write(&mut self, level: log::Level, message: String) {
        let message = clipped(message, MESSAGE_BYTES);
        self.host.log(level, &message);
        if level == log::Level::Panic {
            self.panic = Some(message);
        }
    }
}

impl player::Host for Guest {
    fn notify(&mut self, message: String) {
        if self.may_address_player() {
            self.host.notify(clipped(message, MESSAGE_BYTES));
        }
    }

    fn fill_composer(&mut self, text: String) {
        if self.may_address_player() {
            self.host.fill_composer(clipped(text, limits::ACTION));
        }
    }

    fn direct(&mut self, text: String, attachment: String) -> Result<()> {
        if text.trim().is_empty() || text.len() + attachment.len() > limits::ACTION {
            return Err(Error::Refused(format!(
                "a direction must have words, and at most {} KiB",
                limits::ACTION >> 10
            )));
        }
        self.host.direct(text, attachment)
    }
}

impl settings::Host for Guest {
    fn all(&mut self) -> Vec<(String, settings::Value)> {
        self.host.settings()
    }
}

impl random::Host for Guest {
    fn roll(&mut self, label: String) -> u64 {
        self.host.roll(&label)
    }
}
