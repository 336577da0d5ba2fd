//! Finding and changing the sets in a folder. No name that anyone types becomes a path.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use cap_std::ambient_authority;
use cap_std::fs::Dir;
use footlight_story::RecordId;
use serde::Serialize;

use super::{ABOUT, BASE, EDIT, Edit, PromptSet, TemplateKey};
use crate::ids::ids_for;

/// Beside the sets. Each that was deleted is in a folder of its own, named in order of time.
const DELETED: &str = ".deleted";
/// In a set. It holds the last edit of each template that was reset.
const RESET: &str = ".reset";

/// The folder that holds a player's sets.
pub struct Shelf(pub PathBuf);

impl Shelf {
    pub fn sets(&self) -> io::Result<Vec<PromptSet>> {
        Ok(folders(&self.0)?.into_iter().map(PromptSet::read).collect())
    }

    pub fn set(&self, id: &str) -> io::Result<Option<PromptSet>> {
        let is_it = |path: &PathBuf| path.file_name().is_some_and(|name| name == id);
        Ok(folders(&self.0)?
            .into_iter()
            .find(is_it)
            .map(PromptSet::read))
    }

    /// The most recently deleted comes first.
    pub fn deleted(&self) -> io::Result<Vec<PromptSet>> {
        let mut sets = Vec::new();
        for bin in folders(&self.0.join(DELETED))?.into_iter().rev() {
            sets.extend(Self(bin).sets()?);
        }
        Ok(sets)
    }

    pub fn create(&self, name: &str, edits: &BTreeMap<TemplateKey, Edit>) -> io::Result<PromptSet> {
        fs::create_dir_all(&self.0)?;
        // It is hidden until it is whole.
        let staging = tempfile::tempdir_in(&self.0)?;
        let folder = staging.path().join("set");
        fs::create_dir(&folder)?;
        let draft = PromptSet::read(folder);
        draft.rename(name)?;
        for (key, edit) in edits {
            draft.write(key, edit)?;
        }
        let id = ids_for(name, "set").next().unwrap_or_default();
        self.take_in(&draft.folder, &id)
    }

    pub fn delete(&self, set: &PromptSet) -> io::Result<()> {
        let bin = self.0.join(DELETED).join(RecordId::generate().0);
        fs::create_dir_all(&bin)?;
        fs::rename(&set.folder, bin.join(&set.id))
    }

    /// Takes one of `deleted`. It has its old id again unless another set has taken that.
    pub fn restore(&self, set: &PromptSet) -> io::Result<PromptSet> {
        let restored = self.take_in(&set.folder, &set.id)?;
        set.folder.parent().map_or(Ok(()), fs::remove_dir_all)?;
        Ok(restored)
    }

    fn take_in(&self, folder: &Path, id: &str) -> io::Result<PromptSet> {
        let mut place = self.0.join(id);
        let mut number = 1;
        while place.symlink_metadata().is_ok() {
            number += 1;
            place = self.0.join(format!("{id}-{number}"));
        }
        fs::rename(folder, &place)?;
        Ok(PromptSet::read(place))
    }
}

impl PromptSet {
    pub fn rename(&self, name: &str) -> io::Result<()> {
        #[derive(Serialize)]
        struct About<'a> {
            name: &'a str,
        }
        let about = serde_saphyr::to_string(&About { name }).map_err(io::Error::other)?;
        replace(&self.open()?, Path::new(ABOUT), &about)
    }

    pub fn write(&self, key: &TemplateKey, edit: &Edit) -> io::Result<()> {
        if let Some(base) = &edit.base {
            self.write_base(key, base)?;
        }
        replace(&self.open()?, &key.file(EDIT), &edit.text)
    }

    /// Records the default that an edit stands on, and leaves the edit alone.
    pub fn write_base(&self, key: &TemplateKey, base: &str) -> io::Result<()> {
        replace(&self.open()?, &key.file(BASE), base)
    }

    /// Puts an edit aside, and returns where it now is.
    pub fn reset(&self, key: &TemplateKey) -> io::Result<PathBuf> {
        self.shift(key, "", RESET)?;
        Ok(self.folder.join(RESET).join(key.file(EDIT)))
    }

    pub fn undo_reset(&self, key: &TemplateKey) -> io::Result<()> {
        self.shift(key, RESET, "")
    }

    fn shift(&self, key: &TemplateKey, from: &str, to: &str) -> io::Result<()> {
        let (dir, from, to) = (self.open()?, Path::new(from), Path::new(to));
        let shift = |file: PathBuf| dir.rename(from.join(&file), &dir, to.join(&file));
        dir.create_dir_all(to.join(key.owner.as_str()))?;
        shift(key.file(EDIT))?;
        match shift(key.file(BASE)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            moved => moved,
        }
    }

    fn open(&self) -> io::Result<Dir> {
        Dir::open_ambient_dir(&self.folder, ambient_authority())
    }
}

/// A running story never reads half of a file.
pub(super) fn replace(dir: &Dir, path: &Path, text: &str) -> io::Result<()> {
    dir.create_dir_all(path.parent().unwrap_or(path))?;
    let hidden = path.with_file_name(format!(".{}", RecordId::generate()));
    let mut file = dir.create(&hidden)?;
    file.write_all(text.as_bytes())?;
    file.sync_all()?;
    drop(file);
    dir.rename(&hidden, dir, path)
}

/// The folders in a folder that are not hidden, in order. An absent folder holds none.
fn folders(within: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(within) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let mut found = Vec::new();
    for entry in entries {
        let entry = entry?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") && entry.path().is_dir() {
            found.push(entry.path());
        }
    }
    found.sort();
    Ok(found)
}
