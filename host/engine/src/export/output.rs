//! A file that is being exported, which takes its place only when it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::blocking::blocking;
use crate::{Error, Home, Library, Result};

/// What Footlight alone writes in the library's folder. A file's name also starts its companions'.
const OWN: [&str; 9] = [
    "library.db",
    "keys.json",
    "sync.json",
    "backup-seal",
    "backups",
    "models",
    "plugins",
    "plugin-files",
    "removed-plugins",
];

/// Dropping it leaves no trace.
pub(crate) struct Output {
    file: BufWriter<NamedTempFile>,
    /// As the player wrote it, and with links followed.
    path: PathBuf,
    target: PathBuf,
}

impl Output {
    pub fn create(library: &Library, path: &Path) -> Result<Self> {
        let refuse = |why| Error::request(format!("{} was not written: {why}", path.display()));
        let whole = std::path::absolute(path).map_err(Error::io(path))?;
        let in_folder = || {
            Some(
                whole
                    .parent()?
                    .canonicalize()
                    .ok()?
                    .join(whole.file_name()?),
            )
        };
        let target = whole.canonicalize().ok().or_else(in_folder);
        let target = target.ok_or_else(|| refuse("its folder does not exist. Make it first."))?;
        if is_own(library.home(), &target) {
            return Err(refuse(
                "the library keeps its own files there. Choose another place.",
            ));
        }
        let mut builder = tempfile::Builder::new();
        match fs::metadata(&target) {
            Ok(old) if !old.is_file() => {
                return Err(refuse("it is a folder or a device. Choose another name."));
            }
            Ok(old) if old.permissions().readonly() => {
                return Err(refuse("it is read-only. Choose another name."));
            }
            Ok(old) => _ = builder.permissions(old.permissions()),
            // As for any new file, the user's mask narrows this.
            #[cfg(unix)]
            Err(_) => _ = builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666)),
            #[cfg(not(unix))]
            Err(_) => {}
        }
        let folder = target.parent().unwrap_or(&target);
        let file = builder.prefix(".footlight-").tempfile_in(folder);
        // Its own message would name the temporary file.
        let file = file.map_err(|error| Error::io(path)(error.kind().into()))?;
        Ok(Self {
            file: BufWriter::with_capacity(1 << 16, file),
            path: path.to_owned(),
            target,
        })
    }

    /// Names the file in an error of writing it.
    pub fn failed(&self) -> impl Fn(io::Error) -> Error + use<> {
        let path = self.path.clone();
        move |cause| Error::io(&path)(cause)
    }

    /// For a writer on another thread, which must be done before `finish`.
    pub fn file(&mut self) -> Result<File> {
        self.file.flush().map_err(self.failed())?;
        let file = self.file.get_ref().as_file().try_clone();
        file.map_err(self.failed())
    }

    pub async fn finish(self) -> Result<()> {
        let failed = self.failed();
        let persist = move || -> io::Result<()> {
            let file = self.file.into_inner()?;
            file.as_file().sync_all()?;
            file.persist(self.target)?;
            Ok(())
        };
        blocking(persist).await.map_err(failed)
    }
}

fn is_own(home: &Home, target: &Path) -> bool {
    let within = |folder: &Path| target.strip_prefix(folder.canonicalize().ok()?).ok();
    let top = within(&home.data).and_then(|rest| rest.iter().next());
    let top = top.unwrap_or_default().to_string_lossy().to_lowercase();
    let is_named = |own: &&str| top == *own || own.contains('.') && top.starts_with(own);
    within(&home.cache).is_some() || OWN.iter().any(is_named)
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for Output {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}
