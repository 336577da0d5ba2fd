//! Builds plugins into components and packages.

mod error;
mod files;
pub mod kit;
mod project;
mod python;
pub mod reference;
mod rust;
mod tool;

pub use error::BuildError;
pub use files::copy_folder;
pub use project::{Project, package_all};
pub use rust::{clashes_with_workspace, compiler, guest_target_dir};
