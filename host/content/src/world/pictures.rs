//! A world's cover, portraits and backdrops.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use footlight_story::limits;

use crate::PictureFormat;
use crate::source::{Folder, explain};
use crate::wording::quote;
use crate::yaml::Fields;

/// SVG, PNG, JPEG and WebP files, by the hash that is their id.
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
        match self.add(folder, Path::new(&path)) {
            Ok(id) => Some(id),
            Err((state, fix)) => written.refuse(format!("the {key} {} {state}", quote(&path)), fix),
        }
    }

    /// Its id, or else how to end a sentence about the file, and the fix.
    pub(super) fn add(
        &mut self,
        folder: &Folder,
        path: &Path,
    ) -> Result<String, (String, &'static str)> {
        let bytes = folder
            .read(path, limits::PICTURE)
            .map_err(|error| explain(&error))?;
        PictureFormat::of(&bytes)
            .map_err(|state| (state.to_string(), "Save it in one of those formats."))?;
        let id = blake3::hash(&bytes).to_string();
        self.0.insert(id.clone(), bytes);
        Ok(id)
    }
}
