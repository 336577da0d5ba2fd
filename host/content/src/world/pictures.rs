//! A world's cover, portraits and backdrops.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use crate::source::{Folder, explain};
use crate::wording::quote;
use crate::yaml::Fields;

const LARGEST: usize = 32 << 20;

/// SVG, PNG and JPEG files, by the hash that is their id.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pictures(pub BTreeMap<String, Cow<'static, [u8]>>);

impl Pictures {
    /// Reads the picture that a key names, if it is there, and returns its id.
    pub(super) fn read(
        &mut self,
        folder: &Folder,
        fields: &mut Fields,
        key: &'static str,
    ) -> Option<String> {
        let written = fields.optional(key)?;
        let path = written.text()?.replace('\\', "/");
        let (state, fix) = match folder.read(Path::new(&path), LARGEST) {
            Ok(bytes) if is_picture(&bytes) => {
                let id = blake3::hash(&bytes).to_string();
                self.0.insert(id.clone(), bytes);
                return Some(id);
            }
            Ok(_) => (
                "is not an SVG, PNG or JPEG picture".to_owned(),
                "Save it in one of those formats.",
            ),
            Err(error) => explain(&error),
        };
        written.refuse(format!("the {key} {} {state}", quote(&path)), fix)
    }
}

fn is_picture(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG\r\n\x1a\n")
        || bytes.starts_with(b"\xff\xd8\xff")
        || str::from_utf8(bytes).is_ok_and(|text| text.contains("<svg"))
}
