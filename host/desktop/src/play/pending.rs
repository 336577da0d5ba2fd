//! A command that the engine has not finished.

use footlight_engine::Command;
use slint::SharedString;

pub struct Pending {
    pub command: Command,
    /// The line that it was typed as.
    pub typed: Option<String>,
    /// The id of the form that sent it.
    pub form: Option<SharedString>,
    /// The label of the plugin's button or form that sent it.
    pub label: SharedString,
    /// The composer's text, if it was given that. It stays there until something comes of it.
    pub lent: Option<String>,
    /// Whether a button under the last reply sent it, so that the reader should see that reply.
    pub under_reply: bool,
    /// Whether what the player writes is translated first.
    pub is_translated: bool,
    pub failed: bool,
    /// Whether it has changed the story, as its earlier rounds may have before a failure.
    pub took_effect: bool,
}

impl Pending {
    pub fn new(command: Command) -> Self {
        Self {
            command,
            typed: None,
            form: None,
            label: SharedString::new(),
            lent: None,
            under_reply: false,
            is_translated: false,
            failed: false,
            took_effect: false,
        }
    }

    pub fn writes_reply(&self) -> bool {
        matches!(
            self.command,
            Command::Send(_)
                | Command::Input(..)
                | Command::Advance
                | Command::Continue
                | Command::Retry
                | Command::RetryWith(_)
        )
    }

    /// Whether it may wait on a model, so that the player should be able to stop it.
    pub fn is_slow(&self) -> bool {
        let is_edit = matches!(self.command, Command::Edit { .. } | Command::Reword { .. });
        self.writes_reply()
            || (is_edit && self.is_translated)
            || matches!(
                self.command,
                Command::Act { .. }
                    | Command::Slash { .. }
                    | Command::Wait
                    | Command::Translate { .. }
            )
    }
}
