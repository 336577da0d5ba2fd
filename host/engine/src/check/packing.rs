//! Making the zip in which a world is shared.

use std::path::{Path, PathBuf};

use footlight_content::{Contents, Package, Problem, Problems};
use serde::Serialize;

use crate::blocking::blocking;
use crate::{Library, Result};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Packed {
    pub path: PathBuf,
    /// How many the zip holds.
    pub files: usize,
    pub warnings: Vec<Problem>,
}

impl Library {
    /// Checks a world, then writes it to `to`, or else to `ID.zip` in the working folder.
    pub async fn pack_world(&self, folder: &Path, to: Option<&Path>) -> Result<Packed> {
        let owned = folder.to_owned();
        let Some(Package::World(source)) = blocking(move || Package::open(&owned)).await? else {
            let fix =
                "Give a folder that has world.yaml in it. `footlight world new NAME` makes one.";
            return Err(Problems::of(folder, "this is not a world", fix).into());
        };
        let checked = self.check_package(Package::World(source.clone())).await;
        let checked = checked.require_whole()?;
        let name = PathBuf::from(format!("{}.zip", checked.id));
        let to = to.map(Path::to_owned);
        blocking(move || {
            let path = match to {
                Some(folder) if folder.is_dir() => folder.join(name),
                to => to.unwrap_or(name),
            };
            if path.exists() && !Package::is_zip(&path) {
                let fix = "Give the zip another name, or remove this file.";
                return Err(
                    Problems::of(&path, "this is in the way, and is not a zip", fix).into(),
                );
            }
            let contents = Contents::of(&source)?;
            contents.write_zip(&checked.id, &path)?;
            Ok(Packed {
                path,
                files: contents.files.len(),
                warnings: checked.warnings,
            })
        })
        .await
    }
}
