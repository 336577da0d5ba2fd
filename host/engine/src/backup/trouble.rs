//! A database that is damaged or from a newer version, and the way out.

use std::fmt;
use std::path::Path;

use footlight_store::StoreError;

use super::{Backup, Backups};
use crate::Error;

#[derive(Clone, Debug)]
pub struct Trouble {
    pub is_newer: bool,
    /// What is wrong, in sentences.
    pub account: String,
    /// The newest that is sound.
    pub backup: Option<Backup>,
}

impl Backups {
    /// `None` if the error is not one that a backup would mend.
    pub async fn trouble(&self, error: &Error) -> Option<Trouble> {
        let damaged = |cause: &dyn fmt::Display| {
            format!(
                "The library's database, {}, is damaged: {cause}. Nothing has been deleted or reset.",
                self.0.database().display()
            )
        };
        let account = match error {
            Error::Store(StoreError::Newer(_)) => error.to_string(),
            Error::Store(StoreError::Damaged(cause)) => damaged(cause),
            Error::Store(StoreError::Unreadable(cause)) => {
                damaged(&format!("a record cannot be read ({cause})"))
            }
            _ => return None,
        };
        Some(Trouble {
            is_newer: matches!(error, Error::Store(StoreError::Newer(_))),
            account,
            backup: self.newest_sound().await.ok().flatten(),
        })
    }
}

/// For a terminal, with the commands to run.
impl fmt::Display for Trouble {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.account)?;
        match &self.backup {
            Some(backup) => write!(
                formatter,
                "\nThe newest sound backup{} is from {}. This restores it, and keeps what it \
                 replaces:\n  {}",
                if self.is_newer {
                    " for this version"
                } else {
                    ""
                },
                backup.when(),
                Backups::command_to_restore(&backup.path)
            ),
            None if self.is_newer => Ok(()),
            None => formatter.write_str(
                "\nThe library has no sound backup of its own. `footlight restore FILE` restores \
                 one from elsewhere, and `footlight restore --afresh` starts a new library. Both \
                 keep what they replace.",
            ),
        }
    }
}

impl Backups {
    /// As it is typed into a shell.
    pub fn command_to_restore(path: &Path) -> String {
        let path = path.display().to_string();
        match path
            .chars()
            .all(|c| c.is_alphanumeric() || "/._-".contains(c))
        {
            true => format!("footlight restore {path}"),
            false if cfg!(windows) => format!("footlight restore \"{path}\""),
            false => format!("footlight restore '{}'", path.replace('\'', r"'\''")),
        }
    }
}
