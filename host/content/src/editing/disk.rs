//! A world's folder. Nothing outside it is read or written, by path or by link.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process;
use std::sync::atomic::{AtomicU64, Ordering};

use cap_std::ambient_authority;
use cap_std::fs::{Dir, OpenOptions};

use crate::problem::Report;
use crate::source::Folder;
use crate::{Problems, Source};

/// The largest file that a world may have, which is a picture.
const LARGEST: usize = 32 << 20;

pub(super) struct Disk(pub Source);

impl Disk {
    pub fn open(path: &Path) -> Result<Self, Problems> {
        let source = Source::Disk(path.to_owned());
        let report = Report::default();
        let opened = Folder::open(&source, &report).map(drop);
        report.finish(opened).map(|()| Self(source))
    }

    /// What goes wrong here is for `check` to report.
    pub fn look<T>(&self, look: impl FnOnce(&Folder) -> Option<T>) -> Option<T> {
        look(&Folder::open(&self.0, &Report::default())?)
    }

    /// `None` if there is no such file.
    pub fn read(&self, file: &str) -> io::Result<Option<Vec<u8>>> {
        match self.look(|folder| Some(folder.read(Path::new(file), LARGEST))) {
            Some(Ok(bytes)) => Ok(Some(bytes.into_owned())),
            Some(Err(error)) if error.kind() == ErrorKind::NotFound => Ok(None),
            Some(Err(error)) => Err(error),
            None => Err(ErrorKind::NotFound.into()),
        }
    }

    /// Writes or removes a file in one step, unless it is no longer `expected`. Returns whether
    /// it did.
    pub fn replace(
        &self,
        file: &str,
        expected: Option<&[u8]>,
        new: Option<&[u8]>,
    ) -> io::Result<bool> {
        static WRITES: AtomicU64 = AtomicU64::new(0);
        let dir = Dir::open_ambient_dir(self.0.path(), ambient_authority())?;
        let is_as_expected = || Ok::<_, io::Error>(self.read(file)?.as_deref() == expected);
        let Some(new) = new else {
            let goes = is_as_expected()?;
            if goes && expected.is_some() {
                dir.remove_file(file)?;
            }
            return Ok(goes);
        };
        // A link within the folder stays a link.
        let path = dir
            .canonicalize(file)
            .unwrap_or_else(|_| PathBuf::from(file));
        dir.create_dir_all(path.with_file_name(""))?;
        let serial = WRITES.fetch_add(1, Ordering::Relaxed);
        let staging = path.with_file_name(format!(".saving-{}-{serial}", process::id()));
        let mut staged =
            dir.open_with(&staging, OpenOptions::new().write(true).create_new(true))?;
        let mut write = || {
            if let Ok(old) = dir.metadata(&path) {
                staged.set_permissions(old.permissions())?;
            }
            staged.write_all(new)?;
            staged.sync_all()?;
            // Looked at last, since the write is what takes time.
            let goes = is_as_expected()?;
            if goes {
                dir.rename(&staging, &dir, &path)?;
            }
            Ok(goes)
        };
        let written = write();
        if !matches!(written, Ok(true)) {
            dir.remove_file(&staging)?;
        }
        written
    }

    /// Copies a picture into `media/` under a name that is free, and returns its path there.
    pub fn add_picture(&self, name: &str, bytes: &[u8]) -> io::Result<String> {
        let (stem, ending) = name.rsplit_once('.').unwrap_or((name, "png"));
        for id in super::ids_for(stem, "picture") {
            let file = format!("media/{id}.{}", ending.to_lowercase());
            if self.read(&file)?.as_deref() == Some(bytes)
                || self.replace(&file, None, Some(bytes))?
            {
                return Ok(file);
            }
        }
        Err(ErrorKind::AlreadyExists.into())
    }
}

/// A path as worlds write it, with `/` on every system.
pub(super) fn slashed(path: &Path) -> String {
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}
