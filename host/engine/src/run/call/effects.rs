//! What one call says to the player and the log, and what an action asks of the host.

use footlight_sandbox::contract::{Error, Result, log};
use footlight_sandbox::{Effect, Export};
use footlight_store::LogLevel;

use super::Call;
use crate::run::services::Scratch;

/// What one action can ask the host for, such as lore entries to save.
const EFFECTS: usize = 100;

impl Call {
    pub(super) fn write_log(&self, level: log::Level, message: &str) {
        let level = match level {
            log::Level::Debug => LogLevel::Debug,
            log::Level::Info => LogLevel::Info,
            log::Level::Warning => LogLevel::Warning,
            log::Level::Panic => LogLevel::Error,
        };
        if level != LogLevel::Debug {
            self.run.trace.note(self.step, message);
        }
        let activity = self.run.services.library.activity();
        activity.log(self.callee.plugin.id(), level, message.to_owned());
    }

    pub(super) fn tell_player(&self, message: String) {
        self.run.trace.note(self.step, &message);
        // The name comes first, so that a plugin cannot speak as the app.
        let plugin = &self.callee.plugin;
        let message = match message.starts_with(plugin.name()) {
            true => message,
            false => format!("{}: {message}", plugin.name()),
        };
        self.run.services.outbox.notice(Some(plugin.id()), message);
    }

    pub(super) fn add_effect(&self, effect: Effect) -> Result<()> {
        if self.callee.export != Export::Actions {
            return Err(self.out_of_place("only `act` can do that".to_owned()));
        }
        let mut effects = self.run.effects.lock();
        if effects.len() == EFFECTS {
            return Err(Error::Limit(format!(
                "an action can ask for at most {EFFECTS} things"
            )));
        }
        if let Effect::ShowEntry(position) = effect
            && position >= self.run.length()
        {
            return Err(Error::Refused(format!(
                "there is no entry at position {position}"
            )));
        }
        effects.push(effect);
        Ok(())
    }

    /// What is kept for the plugin's views and actions, with this call's own changes.
    pub(super) fn scratch(&self) -> Scratch {
        if !matches!(self.callee.export, Export::Views | Export::Actions) {
            return Scratch::default();
        }
        let mut scratch = self.run.services.scratch(self.callee.plugin.id());
        for effect in &*self.run.effects.lock() {
            match effect {
                Effect::ViewState(state) => scratch.view.clone_from(state),
                Effect::Work(request) => scratch.request.clone_from(request),
                _ => {}
            }
        }
        scratch
    }
}
