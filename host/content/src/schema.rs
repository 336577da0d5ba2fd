//! JSON Schemas, with which editors complete and explain the files that authors write.

use std::path::Path;
use std::{fs, io};

/// Hidden, so that it is neither read nor packed.
const FOLDER: &str = ".footlight/schemas";

/// One of the files in `schemas/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schema {
    /// The file's name without `.json`.
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! schema {
    ($name:literal) => {
        Schema {
            name: $name,
            text: include_str!(concat!("../../../schemas/", $name, ".json")),
        }
    };
}

impl Schema {
    pub const PLUGIN: Self = schema!("plugin");
    /// Each has the name of the file that it describes.
    pub const WORLD: [Self; 7] = [
        schema!("world"),
        schema!("characters"),
        schema!("lorebook"),
        schema!("places"),
        schema!("items"),
        schema!("quests"),
        schema!("stats"),
    ];

    /// Writes `.footlight/schemas/NAME.json` in a package's folder.
    pub fn write_beside(self, package: &Path) -> io::Result<()> {
        let folder = package.join(FOLDER);
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(self.name).with_extension("json"), self.text)
    }
}
