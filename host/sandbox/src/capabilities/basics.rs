//! What needs no permission and keeps no state: log, notices, settings and random numbers.

use footlight_story::{StageKind, limits};

use super::Guest;
use crate::Effect;
use crate::bindings::footlight::plugin::{log, player, random, settings};
use crate::contract::{Error, Result};

const MESSAGE_BYTES: usize = 2_000;
const LOG_LINES: usize = 100;
/// Notices and composer fills in one call.
const NOTICES: usize = 8;
const ANSWER_BYTES: usize = 16 << 10;
/// What is kept for a plugin between calls.
const KEPT_BYTES: usize = 4 << 10;

fn clipped(mut text: String, bytes: usize) -> String {
    text.truncate(text.floor_char_boundary(bytes));
    text
}

/// It may be what the player typed, so too much is no fault of the plugin's.
fn within(text: String, bytes: usize) -> Result<String> {
    match text.len() <= bytes {
        true => Ok(text),
        false => Err(Error::Refused(format!(
            "that is longer than {} KiB",
            bytes >> 10
        ))),
    }
}

impl Guest {
    fn may_address_player(&mut self) -> bool {
        self.notices += 1;
        self.notices <= NOTICES
    }
}

impl log::Host for Guest {
    fn explain(&mut self, message: String) {
        self.host.explain(&clipped(message, MESSAGE_BYTES));
    }

    fn write(&mut self, level: log::Level, message: String) {
        let message = clipped(message, MESSAGE_BYTES);
        if level == log::Level::Panic {
            // It is told as the call's failure.
            self.panic = Some(message);
            return;
        }
        self.log_lines += 1;
        if self.log_lines <= LOG_LINES {
            self.host.log(level, &message);
        } else if self.log_lines == LOG_LINES + 1 {
            let full = format!("One call can log {LOG_LINES} lines. The rest were left out.");
            self.host.log(log::Level::Warning, &full);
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
        self.host.ask_for(Effect::Direct(text, attachment))
    }

    fn answer(&mut self, text: String) -> Result<()> {
        self.host
            .ask_for(Effect::Answer(clipped(text, ANSWER_BYTES)))
    }

    fn replace_reply(&mut self, text: String) -> Result<()> {
        self.require_stage(StageKind::Replies)?;
        self.host
            .ask_for(Effect::ReplaceReply(within(text, limits::REPLY)?))
    }

    fn send(&mut self, text: String) -> Result<()> {
        if text.trim().is_empty() {
            return Err(Error::Refused("there is nothing to send".to_owned()));
        }
        self.host
            .ask_for(Effect::Send(within(text, limits::ACTION)?))
    }

    fn set_setting(&mut self, key: String, value: String) -> Result<()> {
        let (key, value) = (within(key, KEPT_BYTES)?, within(value, limits::ACTION)?);
        self.host.ask_for(Effect::Setting(key, value))
    }

    fn show_entry(&mut self, position: u32) -> Result<()> {
        self.host.ask_for(Effect::ShowEntry(position))
    }

    fn set_view_state(&mut self, state: String) -> Result<()> {
        self.host
            .ask_for(Effect::ViewState(within(state, KEPT_BYTES)?))
    }

    fn view_state(&mut self) -> String {
        self.host.view_state()
    }

    fn request_work(&mut self, request: Option<String>) -> Result<()> {
        self.host.ask_for(Effect::Work(
            request.map(|text| within(text, KEPT_BYTES)).transpose()?,
        ))
    }

    fn requested_work(&mut self) -> Option<String> {
        self.host.requested_work()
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
