//! Bringing things in and taking them out: imports, exports, backups and the vault.
#![allow(clippy::unwrap_used)]

mod losses;
mod vault;
