//! Installing a world, a pack or a theme in the library.

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use footlight_content::{Contents, Kind, Package, Problem, Problems, Source};
use serde::Serialize;

use crate::blocking::blocking;
use crate::check::write_schemas;
use crate::{Error, Home, Library, Result};

/// It displays as a sentence or two, without the warnings.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Installed {
    pub kind: InstalledKind,
    pub id: String,
    pub name: String,
    /// The folder that now holds what the player had under that id.
    pub replaced: Option<PathBuf>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum InstalledKind {
    World,
    Pack,
    Prompts,
    Theme,
}

impl Library {
    pub(super) async fn install_prompts(&self, path: &Path) -> Result<Installed> {
        let imported = self.prompts().import(path).await?;
        Ok(Installed {
            kind: InstalledKind::Prompts,
            id: imported.set.id,
            name: imported.set.name,
            replaced: None,
            warnings: imported.warnings,
        })
    }

    /// Whatever the file holds, what is wrong with it is said of it as a theme.
    pub async fn import_theme(&self, path: &Path) -> Result<Installed> {
        self.install_package(Package::theme_at(path)).await
    }

    pub(super) async fn install_package(&self, package: Package) -> Result<Installed> {
        let checked = self.check_package(package.clone()).await;
        let checked = checked.require_whole().map_err(refusal(&package.path()))?;
        let (kind, home, id) = (package.kind(), self.home().clone(), checked.id.clone());
        let replaced = blocking(move || install(&package, &id, &home)).await?;
        self.reload_catalog().await?;

        let mut warnings: Vec<_> = checked.warnings.iter().map(Problem::to_string).collect();
        if !Package::with_id(self.bundled(), kind, &checked.id).is_empty() {
            warnings.push(format!(
                "It takes the place of the {kind} of that id that ships with Footlight."
            ));
        }
        Ok(Installed {
            kind: match kind {
                Kind::Pack => InstalledKind::Pack,
                Kind::Theme => InstalledKind::Theme,
                _ => InstalledKind::World,
            },
            id: checked.id,
            name: checked.name,
            replaced,
            warnings,
        })
    }
}

pub(super) fn refusal(path: &Path) -> impl FnOnce(Problems) -> Error {
    move |problems| Error::request(format!("{} was not imported:\n{problems}", path.display()))
}

/// The copy is whole before it takes its place. Returns where earlier ones have gone.
fn install(package: &Package, id: &str, home: &Home) -> Result<Option<PathBuf>> {
    let staging = home.scratch()?;
    let (copy, kind) = (staging.path().join("new"), package.kind());
    let parent = home.data.join(format!("{kind}s"));
    let place = match package {
        Package::Pack(..) | Package::Theme(..) => {
            let bytes = fs::read(package.path()).map_err(Error::io(package.path()))?;
            fs::write(&copy, bytes).map_err(Error::io(&copy))?;
            parent.join(format!("{id}.yaml"))
        }
        Package::World(source) | Package::Plugin(source) => {
            Contents::of(source)?.write_folder(&copy)?;
            write_schemas(&copy).map_err(Error::io(&copy))?;
            parent.join(id)
        }
    };
    let earlier = Package::with_id(&Source::Disk(home.data.clone()), kind, id);
    let earlier: Vec<PathBuf> = earlier.iter().map(Package::path).collect();
    fs::create_dir_all(&parent).map_err(Error::io(&parent))?;
    let kept = (!earlier.is_empty()).then(|| keeping_place(home, id));
    let kept = kept.transpose().map_err(Error::io(&home.data))?;
    let mut moves = Vec::new();
    for (path, kept) in earlier.into_iter().zip(kept.iter().cycle()) {
        let to = kept.join(path.file_name().unwrap_or_default());
        moves.push((path, to));
    }
    moves.push((copy, place));
    move_all(&moves).map(|()| kept)
}

/// A new, empty folder: `replaced/ID-1`, or the next number that is free.
fn keeping_place(home: &Home, id: &str) -> io::Result<PathBuf> {
    let parent = home.replaced();
    fs::create_dir_all(&parent)?;
    let mut number = 1;
    loop {
        let folder = parent.join(format!("{id}-{number}"));
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            made => return made.map(|()| folder),
        }
    }
}

/// Makes every move, or takes back those that were made.
fn move_all(moves: &[(PathBuf, PathBuf)]) -> Result<()> {
    let Some(((from, to), rest)) = moves.split_first() else {
        return Ok(());
    };
    if to.symlink_metadata().is_ok() {
        return Err(Error::request(format!(
            "Nothing was imported, as {} is in the way and has another id. Rename it.",
            to.display()
        )));
    }
    fs::rename(from, to).map_err(Error::io(from))?;
    move_all(rest).or_else(|error| {
        fs::rename(to, from).map_err(Error::io(to))?;
        Err(error)
    })
}

impl fmt::Display for Installed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            InstalledKind::World => "world",
            InstalledKind::Pack => "pack",
            InstalledKind::Prompts => "prompt set",
            InstalledKind::Theme => "theme",
        };
        write!(f, "Added the {kind} {} to the library.", self.name)?;
        match &self.replaced {
            Some(kept) => write!(f, " The one that you had is kept in {}.", kept.display()),
            None => Ok(()),
        }
    }
}
