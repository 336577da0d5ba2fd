//! Writing a backup: a zip of a manifest, the database, the player's folders and a checksum.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;
use walkdir::{DirEntry, WalkDir};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::{Backups, DATABASE, FOLDERS, Schema, UNFINISHED, Written, check_room, sync_folder};
use crate::blocking::blocking;
use crate::{Error, Result};

/// The first entry, so that a backup that is cut short can still be told for one.
pub const MANIFEST: &str = "footlight-backup.json";
/// The last entry.
pub const CHECKSUM: &str = "checksum.json";
pub const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub schema: i64,
    pub made: Timestamp,
}

#[derive(Serialize, Deserialize)]
pub struct Checksum {
    /// Of the names and contents of the files between the manifest and this.
    pub blake3: String,
    /// Shows which library made the backup.
    pub seal: String,
}

#[derive(Default)]
pub struct Digest(blake3::Hasher);

impl Digest {
    pub fn copy(&mut self, name: &str, from: impl Read, to: impl Write) -> io::Result<()> {
        let mut hashing = Hashing(to, blake3::Hasher::new());
        io::copy(&mut BufReader::with_capacity(1 << 18, from), &mut hashing)?;
        self.0.update(blake3::hash(name.as_bytes()).as_bytes());
        self.0.update(hashing.1.finalize().as_bytes());
        Ok(())
    }

    pub fn finish(&self) -> String {
        self.0.finalize().to_string()
    }
}

struct Hashing<W>(W, blake3::Hasher);

impl<W: Write> Write for Hashing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.0.write(bytes)?;
        self.1.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// The files in a library's folders.
#[derive(Default)]
pub struct Holding {
    /// Each with its name in a backup.
    pub files: Vec<(String, PathBuf)>,
    bytes: u64,
    left_out: Vec<String>,
}

impl Holding {
    pub fn of(library: &Path) -> Result<Self> {
        let mut holding = Self::default();
        let lock = library.join("plugins").join(".lock");
        // Cargo marks its build output so.
        let is_wanted = |entry: &DirEntry| {
            let is_cache = entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
            !is_cache && entry.path() != lock
        };
        let walk = |folder| {
            WalkDir::new(library.join(folder))
                .min_depth(1)
                .sort_by_file_name()
        };
        for entry in FOLDERS
            .into_iter()
            .flat_map(|it| walk(it).into_iter().filter_entry(is_wanted))
        {
            let (metadata, path) = match entry.and_then(|it| Ok((it.metadata()?, it.into_path()))) {
                Ok(found) => found,
                Err(error) if error.io_error().is_some_and(is_gone) => continue,
                Err(error) => return Err(Error::request(error.to_string())),
            };
            let parts = path.iter().skip(library.iter().count());
            match parts.map(|part| part.to_str()).collect::<Option<Vec<_>>>() {
                _ if metadata.is_dir() => {}
                Some(parts) if metadata.is_file() => {
                    holding.bytes += metadata.len();
                    holding.files.push((parts.join("/"), path));
                }
                _ => holding.left_out.push(format!(
                    "{} is left out: a backup holds only ordinary files with UTF-8 names, and \
                     follows no links.",
                    path.display()
                )),
            }
        }
        Ok(holding)
    }

    /// With the database and its log.
    pub fn size(&self, library: &Path) -> u64 {
        let files = [DATABASE, "library.db-wal"].map(|name| fs::metadata(library.join(name)));
        self.bytes + files.iter().flatten().map(fs::Metadata::len).sum::<u64>()
    }
}

impl Backups {
    /// Backs up the library in the folder `library`, which fails if its database is damaged.
    pub(super) async fn pack(&self, library: &Path, to: &Path, schema: &Schema) -> Result<Written> {
        let folder = to.with_file_name("");
        let (backups, source, destination) = (self.clone(), library.to_owned(), folder.clone());
        let (holding, scratch) = blocking(move || {
            let holding = Holding::of(&source)?;
            let size = holding.size(&source);
            // The snapshot and the zip are there together, often on one disk.
            check_room(&backups.0.data, 2 * size - holding.bytes)?;
            check_room(&destination, size)?;
            Ok::<_, Error>((holding, backups.0.scratch()?))
        })
        .await?;
        let snapshot = scratch.path().join(DATABASE);
        schema.snapshot(&library.join(DATABASE), &snapshot).await?;
        let manifest = Manifest {
            format: FORMAT,
            schema: schema.verify(&snapshot).await?,
            made: Timestamp::now(),
        };
        let (backups, path) = (self.clone(), to.to_owned());
        blocking(move || {
            let _scratch = scratch;
            let files = [(DATABASE.to_owned(), snapshot)]
                .into_iter()
                .chain(holding.files);
            let write = || {
                // Only its owner can read a temporary file.
                let file = NamedTempFile::with_prefix_in(UNFINISHED, &folder)?;
                backups.zip(&manifest, files, file.as_file())?;
                file.as_file().sync_all()?;
                let bytes = file.persist(&path)?.metadata()?.len();
                sync_folder(&folder).map(|()| bytes)
            };
            Ok(Written {
                bytes: write().map_err(Error::io(&path))?,
                path,
                warnings: holding.left_out,
            })
        })
        .await
    }

    fn zip(
        &self,
        manifest: &Manifest,
        files: impl Iterator<Item = (String, PathBuf)>,
        to: &File,
    ) -> io::Result<()> {
        let plain = SimpleFileOptions::default().unix_permissions(0o600);
        let stored = plain.compression_method(CompressionMethod::Stored);
        let packed = plain.compression_level(Some(1)).large_file(true);
        let (mut zip, mut digest) = (ZipWriter::new(BufWriter::new(to)), Digest::default());
        zip.start_file(MANIFEST, stored)?;
        serde_json::to_writer(&mut zip, manifest)?;
        for (name, path) in files {
            let file = match File::open(&path) {
                Ok(file) => file,
                // A plugin or an editor has deleted it since it was listed.
                Err(error) if is_gone(&error) && name != DATABASE => continue,
                Err(error) => return Err(io::Error::other(Error::io(path)(error))),
            };
            zip.start_file(&name, packed)?;
            digest.copy(&name, file, &mut zip)?;
        }
        let blake3 = digest.finish();
        let seal = self.seal(&blake3)?;
        zip.start_file(CHECKSUM, stored)?;
        serde_json::to_writer(&mut zip, &Checksum { blake3, seal })?;
        zip.finish()?.flush()
    }
}

pub fn is_gone(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::NotFound
}

pub fn unless_gone(done: io::Result<()>) -> io::Result<()> {
    done.or_else(|error| if is_gone(&error) { Ok(()) } else { Err(error) })
}
