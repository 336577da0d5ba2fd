//! The plugin's own folder, which every story shares and undo does not change. Needs `files: true`.

pub use crate::bindings::footlight::plugin::files::{FileInfo, all, read, remove, write};
use crate::{Error, Result};

pub fn read_text(name: &str) -> Result<Option<String>> {
    let text = read(name)?.map(String::from_utf8).transpose();
    text.map_err(|_| Error::failed(format!("{name} is not UTF-8 text")))
}
