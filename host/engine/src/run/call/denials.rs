//! What a call may not do from its export, and telling the player and the log of a denial.

use footlight_sandbox::contract::{Error, Result, log};
use footlight_sandbox::{Export, Failure, Host};

use super::Call;

/// The different denials that one call adds to the log.
const DENIALS: usize = 8;

impl Call {
    /// The player hears of a denial even if the plugin made light of it.
    pub fn report_denial(&self, failure: Option<&Failure>) {
        if let Some(reason) = self.denial.get()
            && !matches!(failure, Some(Failure::Error(Error::Denied(_))))
        {
            self.notify(format!(
                "{} was denied a call: {reason}",
                self.callee.plugin.name()
            ));
        }
    }

    pub(super) fn log_denial(&self, reason: &str) {
        let mut logged = self.logged_denials.lock();
        if logged.len() < DENIALS && !logged.iter().any(|earlier| earlier == reason) {
            logged.push(reason.to_owned());
            self.log(log::Level::Warning, &format!("A call was denied: {reason}"));
        }
    }

    /// For a call that no permission would allow from this export.
    pub(super) fn out_of_place(&self, reason: String) -> Error {
        self.log_denial(&reason);
        Error::Denied(reason)
    }

    pub(super) fn may_act(&self, what: &str) -> Result<()> {
        match self.callee.is_read_only {
            true => Err(self.out_of_place(format!(
                "it cannot {what} from this export. Do that in `act`, `follow-up` or `run-task`"
            ))),
            false => Ok(()),
        }
    }

    /// Files and servers remember what the plugin saw in other calls. An actor must not learn that,
    /// and a rewrite is stored, so it must depend on its text and settings alone.
    pub(super) fn may_look_outside(&self, what: &str) -> Result<()> {
        let (caller, instead) = match self.callee.export {
            _ if self.callee.playing.is_some() => ("an actor", "`data`"),
            Export::Rewrite => ("a rewrite", "settings"),
            _ => return Ok(()),
        };
        Err(self.out_of_place(format!(
            "{caller} cannot {what}. Keep what it needs in {instead}"
        )))
    }
}
