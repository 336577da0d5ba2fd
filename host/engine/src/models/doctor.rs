//! What is wrong with a set-up, and how to mend it.

mod calls;

use serde::Serialize;

use super::{KeyPlace, Models, Server, dollars, server_in_words};
use crate::{Condition, Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Ok,
    /// Worth knowing, and may be just as the player wants it.
    Note,
    Warning,
    /// Something that the player has set up cannot work.
    Fault,
}

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub level: Level,
    pub subject: String,
    /// With the fix, if one is needed. It holds no key.
    pub message: String,
}

impl Level {
    pub fn finding(self, subject: &str, message: impl ToString) -> Finding {
        Finding {
            level: self,
            subject: subject.to_owned(),
            message: message.to_string(),
        }
    }
}

fn outcome(subject: &str, outcome: Result<String>) -> Finding {
    match outcome {
        Ok(words) => Level::Ok.finding(subject, words),
        Err(error) => Level::Fault.finding(subject, error),
    }
}

impl Models<'_> {
    /// Makes one small call to each model that is in use, and contacts nothing else.
    pub async fn diagnose(self) -> Vec<Finding> {
        let mut found = vec![outcome("Library", self.examine_library().await)];
        found.extend(self.examine_keys().await);
        found.extend(self.examine_variables());
        found.extend(self.examine_models().await);
        found.extend(self.examine_built_in());
        found.extend(self.examine_spending().await);
        found.extend(self.examine_content());
        found
    }

    async fn examine_library(self) -> Result<String> {
        let home = self.0.home();
        for folder in [&home.data, &home.cache] {
            tempfile::tempfile_in(folder).map_err(|cause| {
                Error::request(format!(
                    "Nothing can be saved in {}: {cause}. Check its permissions and the free space.",
                    folder.display()
                ))
            })?;
        }
        if let Err(error) = self.0.store().check_sound().await.map_err(Error::from) {
            let trouble = home.backups().trouble(&error).await;
            return Err(trouble.map_or(error, |trouble| Error::request(trouble.to_string())));
        }
        Ok(format!("{}, with a sound database.", home.data.display()))
    }

    async fn examine_keys(self) -> Vec<Finding> {
        let settings = self.settings();
        let mut found = Vec::new();
        let exposed = self.exposed_key_file();
        match self.key_place().await {
            Ok(KeyPlace::File(_)) if exposed.is_some() => {}
            Ok(place) => found.push(Level::Ok.finding("Keys", format!("Kept in {place}."))),
            Err(error) if settings.keys.is_empty() => {
                found.push(Level::Warning.finding("Keys", error));
            }
            Err(error) => found.push(Level::Fault.finding("Keys", error)),
        }
        found.extend(exposed);

        let saved = settings.connections.values();
        let mut keyed = Vec::from_iter(saved.filter(|saved| settings.has_key(saved)).cloned());
        if self.0.environment().key.is_some()
            && let Some(Server::At(own)) = self.route(super::STORY_ROLE, None).map(|r| r.server)
            && !keyed.contains(&own)
        {
            keyed.push(own);
        }
        keyed.retain(|connection| !connection.is_on_this_computer());
        let addresses = keyed.into_iter().map(|c| server_in_words(&Server::At(c)));
        found.extend(addresses.filter(|a| a.starts_with("http:")).map(|address| {
            let words = format!(
                "The key for {address} crosses the network unencrypted. Use https, or a tunnel to \
                 this computer."
            );
            Level::Warning.finding("Keys", words)
        }));
        found
    }

    #[cfg(unix)]
    fn exposed_key_file(self) -> Option<Finding> {
        let file = self.0.home().keys();
        let mode = std::os::unix::fs::MetadataExt::mode(&file.metadata().ok()?) & 0o777;
        let file = file.display();
        let words =
            format!("{file} is open to other users (mode {mode:o}). Run `chmod 600` on it.");
        (mode & 0o077 != 0).then(|| Level::Fault.finding("Keys", words))
    }

    /// A user's folders are private on Windows.
    #[cfg(not(unix))]
    fn exposed_key_file(self) -> Option<Finding> {
        None
    }

    fn examine_variables(self) -> Option<Finding> {
        let names = self.0.environment().names();
        let words = format!(
            "Set for this run, above the saved settings: {}.",
            names.join(", ")
        );
        (!names.is_empty()).then(|| Level::Note.finding("Variables", words))
    }

    async fn examine_spending(self) -> Vec<Finding> {
        let settings = self.settings();
        let mut found = Vec::new();
        if let Some(cap) = settings.spending_cap {
            found.push(outcome("Spending cap", self.examine_cap(cap).await));
        }
        if settings.background_paused {
            found.push(Level::Note.finding(
                "Background calls",
                "Paused, so memory, suggestions and tracking wait. `footlight model resume` lets \
                 them catch up.",
            ));
        }
        found
    }

    async fn examine_cap(self, cap: f64) -> Result<String> {
        let spent = self.spending_this_month().await?.cost.unwrap_or_default();
        let words = format!("{} of {} spent this month.", dollars(spent), dollars(cap));
        match spent < cap {
            true => Ok(words),
            false => Err(Error::request(format!(
                "{words} Calls that cost money are refused until you raise it with `footlight \
                 model cap`."
            ))),
        }
    }

    fn examine_content(self) -> Vec<Finding> {
        let (catalog, plugins) = (self.0.catalog(), self.0.plugins());
        let is_waiting = |id: &str| {
            let mut waiting = plugins.iter().filter(|p| p.condition == Condition::Waiting);
            waiting.any(|plugin| plugin.id == id)
        };
        let worlds = catalog.broken_worlds();
        let broken = catalog.broken.iter().chain(&worlds).map(|broken| {
            let level = match is_waiting(&broken.id) {
                true => Level::Warning,
                false => Level::Fault,
            };
            level.finding(
                &format!("The {} {}", broken.kind, broken.id),
                &broken.problems,
            )
        });
        let mut found = Vec::from_iter(broken);
        if found.is_empty() {
            let words = "Every plugin, pack and world can be read.";
            found.push(Level::Ok.finding("Content", words));
        }
        found
    }
}
