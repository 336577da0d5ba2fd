//! Bringing things in and taking them out: imports, exports, backups and the vault.
#![allow(clippy::unwrap_used)]

mod backups;
mod intake;
mod losses;
mod tavern_folder;
mod vault;
