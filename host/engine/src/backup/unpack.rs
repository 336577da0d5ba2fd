//! Reading a backup, and saying what is wrong with a file that is not a sound one.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use footlight_content::PictureFormat;
use serde::de::DeserializeOwned;
use zip::ZipArchive;
use zip::read::Config;
use zip::unstable::read::ZipIterable;

use super::archive::{CHECKSUM, Checksum, Digest, FORMAT, MANIFEST, Manifest};
use super::{Backups, DATABASE, FOLDERS, Schema, check_room, sync_folder};
use crate::{Error, Result};

/// Where a zip has the name of its first entry.
const FIRST_NAME: usize = 30;
const MOST_FILES: usize = 1_000_000;
const LONGEST_RECORD: u64 = 64 << 10;

/// A backup whose manifest and list of files have been read.
pub struct Packed {
    path: PathBuf,
    zip: ZipArchive<BufReader<File>>,
    pub manifest: Manifest,
    pub checksum: Checksum,
}

impl Backups {
    /// Checks by its first bytes that a file is a backup, and otherwise says what it is.
    pub fn identify(&self, path: &Path) -> Result<()> {
        let metadata = fs::metadata(path).map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => Error::request(format!(
                "There is nothing at {}. Check the path, or choose another backup.",
                path.display()
            )),
            _ => Error::io(path)(cause),
        })?;
        let real = |path: &Path| path.canonicalize().ok();
        let what = if metadata.is_dir() {
            "a folder"
        } else if !metadata.is_file() {
            "a device or a pipe"
        } else if real(path) == real(&self.0.database()) {
            // To open and close it here would release this process's SQLite locks.
            "the library's own database"
        } else {
            let start = start_of(path).map_err(Error::io(path))?;
            match start.trim_ascii_start() {
                _ if is_zip_of(&start, MANIFEST) => return Ok(()),
                _ if is_zip_of(&start, "footlight.json") => {
                    "one story, which `footlight import` takes"
                }
                [b'P', b'K', ..] => "a zip of something else, which `footlight import` may take",
                [b'{' | b'[', ..] => "JSON, which `footlight import` may take",
                [] => "an empty file",
                _ if start.starts_with(b"SQLite format 3") => {
                    "a bare SQLite database (to restore a library.db, give the folder that holds it)"
                }
                _ if PictureFormat::of(&start).is_ok() => "a picture",
                _ if !start.contains(&0) && start.is_ascii() => "a text file",
                _ => "a file of some other kind",
            }
        };
        Err(Error::request(format!(
            "{} is not a Footlight backup. It is {what}.",
            path.display()
        )))
    }

    pub(super) fn read(&self, path: &Path) -> Result<Packed> {
        self.identify(path)?;
        let file = File::open(path).map_err(Error::io(path))?;
        let length = file.metadata().map_err(Error::io(path))?.len();
        let mut reader = BufReader::new(file);
        // Unlike `ZipArchive`, this says how many files there are before it reads their names.
        let listing = ZipIterable::try_new(&mut reader, Config::default());
        if listing.is_ok_and(|listing| listing.len() > MOST_FILES) {
            return Err(unsound(path, format!("it lists over {MOST_FILES} files")));
        }
        let mut zip = ZipArchive::new(reader).map_err(|_| {
            let cause = format!("it is cut short after {length} bytes, or its end is overwritten");
            unsound(path, cause)
        })?;
        let manifest: Manifest = record(&mut zip, MANIFEST).map_err(|it| unsound(path, it))?;
        if manifest.format > FORMAT || manifest.schema > Schema::current().version() {
            return Err(newer(path));
        }
        Ok(Packed {
            checksum: record(&mut zip, CHECKSUM).map_err(|it| unsound(path, it))?,
            path: path.to_owned(),
            zip,
            manifest,
        })
    }
}

impl Packed {
    /// Reads every file against the checksums, and writes them in `into` if that is given.
    pub fn unpack(&mut self, into: Option<&Path>) -> Result<()> {
        let path = &self.path;
        let names = self.zip.file_names().map(|name| name.map(String::from));
        let names: Vec<_> = names
            .collect::<Result<_, _>>()
            .map_err(|it| unsound(path, it))?;
        let is_file = |name: &&String| ![MANIFEST, CHECKSUM].contains(&name.as_str());
        if let Some(name) = names.iter().filter(is_file).find(|name| !belongs(name)) {
            let cause = format!("it holds {name:.200?}, which is outside a library's folders");
            return Err(unsound(path, cause));
        }
        if !names.iter().any(|name| name == DATABASE) {
            return Err(unsound(path, "it holds no database"));
        }
        if let Some(folder) = into {
            // The `zip` crate fails a file that runs past its declared size.
            let size = self
                .zip
                .decompressed_size()
                .and_then(|it| it.try_into().ok());
            check_room(
                folder,
                size.ok_or_else(|| unsound(path, "it gives no sizes"))?,
            )?;
        }
        let mut digest = Digest::default();
        for (index, name) in names.iter().enumerate().filter(|(_, name)| is_file(name)) {
            let entry = self.zip.by_index(index).map_err(|it| unsound(path, it))?;
            let copied = match into {
                None => digest.copy(name, entry, io::sink()),
                Some(folder) => create(&folder.join(name), |file| digest.copy(name, entry, file)),
            };
            copied.map_err(|cause| match cause.kind() {
                ErrorKind::InvalidData | ErrorKind::InvalidInput | ErrorKind::UnexpectedEof => {
                    unsound(path, format!("{name} in it is damaged ({cause})"))
                }
                _ => Error::request(format!("{name} could not be unpacked: {cause}.")),
            })?;
        }
        match digest.finish() == self.checksum.blake3 {
            true => Ok(()),
            false => Err(unsound(path, "its files do not match its checksum")),
        }
    }
}

/// By its first bytes.
pub fn is_backup(path: &Path) -> bool {
    path.is_file() && start_of(path).is_ok_and(|start| is_zip_of(&start, MANIFEST))
}

fn start_of(path: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    File::open(path)?.take(128).read_to_end(&mut start)?;
    Ok(start)
}

fn is_zip_of(start: &[u8], first: &str) -> bool {
    let name = start.get(FIRST_NAME..).unwrap_or_default();
    start.starts_with(b"PK") && name.starts_with(first.as_bytes())
}

fn belongs(name: &str) -> bool {
    let mut parts = Path::new(name).components();
    let is_within = parts.all(|part| matches!(part, Component::Normal(_)));
    let top = name.split_once('/').map(|(top, _)| top);
    name == DATABASE || is_within && top.is_some_and(|top| FOLDERS.contains(&top))
}

/// Always an ordinary file, whatever the zip calls it, so that nothing is written through a link.
fn create(path: &Path, fill: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    let folder = path.with_file_name("");
    fs::create_dir_all(&folder)?;
    let file = File::create_new(path)?;
    fill(&file)?;
    file.sync_all()?;
    sync_folder(&folder)
}

fn record<T: DeserializeOwned>(
    zip: &mut ZipArchive<BufReader<File>>,
    name: &str,
) -> Result<T, String> {
    let unreadable = |_| format!("its {name} is missing or damaged");
    let entry = zip.by_name(name).map_err(drop).map_err(unreadable)?;
    let record = serde_json::from_reader(entry.take(LONGEST_RECORD));
    record.map_err(drop).map_err(unreadable)
}

pub fn unsound(path: &Path, cause: impl Display) -> Error {
    Error::request(format!(
        "{} cannot be restored: {cause}. Nothing was changed. Try another copy, or another backup.",
        path.display()
    ))
}

pub fn newer(path: &Path) -> Error {
    Error::request(format!(
        "{} was made by a newer Footlight. Nothing was changed. Update Footlight to restore it.",
        path.display()
    ))
}
