//! The files of a folder or a zip, taken one at a time.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use footlight_story::limits;
use tempfile::TempDir;
use zip::ZipArchive;

use crate::Package;

/// Bytes in one file of a zip, unpacked.
const LARGEST: u64 = 2 << 30;
/// Past this many bytes, a file that is packed to a hundredth is only filler.
const HARMLESS: u64 = 32 << 20;
const LONGEST_PATH: usize = 1024;

pub struct Files(Place);

enum Place {
    Disk(PathBuf),
    Zip(Box<Zip>),
}

struct Zip {
    archive: Mutex<ZipArchive<BufReader<File>>>,
    folders: HashMap<PathBuf, BTreeMap<OsString, Kind>>,
    indexes: HashMap<PathBuf, usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    File,
    Folder,
    /// A link, a pipe or a device.
    Other,
}

/// A file on disk. One that was unpacked is removed when this is dropped.
pub struct Fetched {
    pub path: PathBuf,
    _folder: Option<TempDir>,
}

impl Files {
    /// `None` for what is neither a folder nor a whole zip.
    pub fn open(path: &Path) -> Option<Self> {
        if path.is_dir() {
            return Some(Self(Place::Disk(path.to_owned())));
        }
        let zip = (path.is_file() && Package::is_zip(path)).then(|| Zip::open(path))?;
        Some(Self(Place::Zip(Box::new(zip.ok()?))))
    }

    /// A file of a zip is unpacked under `scratch`, with its own name.
    pub fn fetch(&self, file: &Path, scratch: &Path) -> io::Result<Fetched> {
        let (path, _folder) = match &self.0 {
            Place::Disk(root) => (root.join(file), None),
            Place::Zip(zip) => {
                let folder = TempDir::with_prefix_in("import-", scratch)?;
                let path = folder.path().join(file.file_name().unwrap_or_default());
                zip.copy(file, LARGEST, &mut File::create(&path)?)?;
                (path, Some(folder))
            }
        };
        Ok(Fetched { path, _folder })
    }

    /// The whole of a file that is no larger than a picture may be.
    pub fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        let (limit, mut bytes) = (limits::PICTURE as u64, Vec::new());
        match &self.0 {
            Place::Disk(root) => copy(File::open(root.join(file))?, limit, &mut bytes)?,
            Place::Zip(zip) => zip.copy(file, limit, &mut bytes)?,
        }
        Ok(bytes)
    }

    pub(super) fn list(&self, folder: &Path) -> io::Result<BTreeMap<OsString, Kind>> {
        let entry = |entry: io::Result<fs::DirEntry>| {
            let entry = entry?;
            let kind = match entry.file_type()? {
                kind if kind.is_file() => Kind::File,
                kind if kind.is_dir() => Kind::Folder,
                _ => Kind::Other,
            };
            Ok((entry.file_name(), kind))
        };
        match &self.0 {
            Place::Disk(root) => fs::read_dir(root.join(folder))?.map(entry).collect(),
            Place::Zip(zip) => Ok(zip.folders.get(folder).cloned().unwrap_or_default()),
        }
    }
}

impl Zip {
    fn open(path: &Path) -> io::Result<Self> {
        let archive = ZipArchive::new(BufReader::new(File::open(path)?))?;
        let (mut folders, mut indexes) = (HashMap::<_, BTreeMap<_, _>>::new(), HashMap::new());
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index)?;
            let path = entry.enclosed_name();
            let Some(path) = path.filter(|path| path.as_os_str().len() <= LONGEST_PATH) else {
                continue;
            };
            let mut kind = match (entry.is_symlink(), entry.is_dir()) {
                (true, _) => Kind::Other,
                (_, true) => Kind::Folder,
                _ => Kind::File,
            };
            // A zip need not list the folders that its files are in.
            for (child, parent) in path.ancestors().zip(path.ancestors().skip(1)) {
                let name = child.file_name().unwrap_or_default().to_owned();
                let names = folders.entry(parent.to_owned()).or_default();
                if names.insert(name, kind).is_some() {
                    break;
                }
                kind = Kind::Folder;
            }
            indexes.insert(path, index);
        }
        Ok(Self {
            archive: Mutex::new(archive),
            folders,
            indexes,
        })
    }

    fn copy(&self, file: &Path, limit: u64, to: &mut impl Write) -> io::Result<()> {
        let index = *self.indexes.get(file).ok_or(ErrorKind::NotFound)?;
        let mut archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = archive.by_index(index)?;
        let plausible = entry.compressed_size().saturating_mul(100).max(HARMLESS);
        copy(entry, limit.min(plausible), to)
    }
}

fn copy(from: impl Read, limit: u64, to: &mut impl Write) -> io::Result<()> {
    match io::copy(&mut from.take(limit + 1), to)? <= limit {
        true => Ok(()),
        false => Err(io::Error::other(format!(
            "it holds more than {} MiB, which is too much for such a file.",
            limit >> 20
        ))),
    }
}
