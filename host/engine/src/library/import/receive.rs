//! The one import: telling what a path holds, and handing it on.

use std::path::Path;

use footlight_content::prompt_set::Shared;
use footlight_content::tavern_folder::{Files, Survey};
use footlight_content::{ImportFile, Package, Problems};

use super::package::refusal;
use super::{FolderReport, ImportOptions, Imported, Installed};
use crate::blocking::blocking;
use crate::{Error, Library, Result, is_archive, is_backup};

/// What came of a path that the player handed over.
#[derive(Debug)]
pub enum Received {
    /// A card, lorebook, chat, story or preset.
    File(Imported),
    /// A folder or a zip of those.
    Folder(FolderReport),
    /// A world, a pack or a prompt set.
    Installed(Installed),
    /// Nothing was done, as a plugin needs the player's approval first.
    Plugin,
}

enum Held {
    File,
    Folder(Files, Survey),
    Package(Package),
    Prompts,
    Nothing,
}

impl Library {
    /// Imports whatever a path holds. Each file is all or nothing.
    pub async fn receive(&self, path: &Path, options: &ImportOptions) -> Result<Received> {
        let owned = path.to_owned();
        let held = blocking(move || Held::at(&owned)).await;
        let mut installed = match held.map_err(refusal(path))? {
            Held::Prompts => self.install_prompts(path).await?,
            Held::Package(Package::Plugin(_)) => return Ok(Received::Plugin),
            Held::Package(package) => self.install_package(package).await?,
            Held::Folder(files, survey) => {
                let report = self.import_folder(path, (files, survey), options).await;
                return Ok(Received::Folder(report));
            }
            Held::File => {
                let imported = self.import_file(path, options).await;
                match (imported, Package::named_as_pack(path)) {
                    // Its problems as a pack say more than that it is no chat.
                    (Err(_), Some(pack)) => self.install_package(pack).await?,
                    (imported, _) => return imported.map(Received::File),
                }
            }
            Held::Nothing => {
                return Err(Error::request(format!(
                    "{} was not imported: this folder holds no world, plugin, card, lorebook, chat \
                     or story. For SillyTavern's data, give its own folder, or the `data` in that.",
                    path.display()
                )));
            }
        };
        if options.into.is_some() {
            installed.warnings.push(super::NOT_FOR_A_STORY.to_owned());
        }
        Ok(Received::Installed(installed))
    }
}

impl Held {
    fn at(path: &Path) -> Result<Self, Problems> {
        let is_own_zip =
            || is_backup(path) || is_archive(path) || ImportFile::is_card_archive(path);
        if !path.exists() || path.is_file() && is_own_zip() {
            return Ok(Self::File);
        }
        if Shared::is_in(path) {
            return Ok(Self::Prompts);
        }
        let package = match Package::open(path) {
            Ok(Some(package)) => return Ok(Self::Package(package)),
            other => other,
        };
        let Some(files) = Files::open(path) else {
            return package.map(|_| Self::File);
        };
        // SillyTavern's data need not keep to the limits of a package.
        let survey = match Survey::of_tavern(&files) {
            None => package.map(|_| Survey::of_any(&files))?,
            survey => survey,
        };
        Ok(match survey {
            Some(survey) => Self::Folder(files, survey),
            None if path.is_dir() => Self::Nothing,
            None => Self::File,
        })
    }
}
