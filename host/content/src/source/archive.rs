//! A zip, read in place. Its list of names is checked before any of its files is unpacked.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Write};
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use zip::read::{Config, OwnedZipFileEntry, ZipFileEntry};
use zip::unstable::read::ZipIterable;
use zip::{SUPPORTED_COMPRESSION_METHODS, ZipReadOptions};

use super::contents::{is_litter, unportable};
use super::{DEEPEST, LARGEST_PACKAGE, MOST_ENTRIES, composed};
use crate::Problems;
use crate::problem::{Origin, Report};
use crate::wording::quote;

/// Prose packs to a third and components to a quarter. Only filler packs to a hundredth.
const TIGHTEST_PACKING: u64 = 100;
/// Below this many bytes, unpacked, it does not matter how tightly a zip is packed.
const HARMLESS: u64 = 32 << 20;
const LONGEST_PATH: usize = 1024;

type Files = BTreeMap<PathBuf, OwnedZipFileEntry>;

/// A folder in a zip.
#[derive(Clone)]
pub struct Zipped {
    archive: Arc<Archive>,
    within: PathBuf,
    /// The zip's own path, then `within`.
    shown: PathBuf,
}

struct Archive {
    reader: Mutex<BufReader<File>>,
    /// By path, without the folder that holds them all.
    files: Files,
    name: String,
}

impl Zipped {
    pub(super) fn open(path: &Path) -> Result<Self, Problems> {
        let report = Report::default();
        let refuse = |cause: String, fix: &str| report.add(Origin::whole(path).problem(cause, fix));
        let archive = Archive::open(path, &refuse).unwrap_or_else(|error| {
            refuse(
                format!("this cannot be read as a zip: {error}"),
                "Give the path of a folder or a whole zip. If it was downloaded, download it again.",
            );
            None
        });
        Ok(Self {
            archive: Arc::new(report.finish(archive)?),
            within: PathBuf::new(),
            shown: path.to_owned(),
        })
    }

    pub(super) fn path(&self) -> &Path {
        &self.shown
    }

    pub(super) fn name(&self) -> String {
        match self.within.file_name() {
            Some(name) => name.to_string_lossy().into_owned(),
            None => self.archive.name.clone(),
        }
    }

    pub(super) fn child(&self, path: &Path) -> Option<Self> {
        matches!(self.size(path), Ok(None)).then(|| Self {
            archive: self.archive.clone(),
            within: self.within.join(path),
            shown: self.shown.join(path),
        })
    }

    pub(super) fn list(&self, folder: &Path) -> Vec<OsString> {
        let folder = self.inside(folder);
        let mut names: Vec<_> = below(&self.archive.files, &folder)
            .filter_map(|path| path.iter().next())
            .collect();
        names.dedup();
        names.into_iter().map(OsString::from).collect()
    }

    /// `None` for a folder.
    pub(super) fn size(&self, path: &Path) -> io::Result<Option<u64>> {
        let (path, files) = (self.inside(path), &self.archive.files);
        match files.get(&path) {
            Some(entry) => Ok(Some(entry.size())),
            None if below(files, &path).next().is_some() => Ok(None),
            None => Err(ErrorKind::NotFound.into()),
        }
    }

    /// The `zip` crate fails a file that runs past its declared size, so those sizes can be trusted.
    pub(super) fn copy(&self, path: &Path, to: &mut dyn Write) -> io::Result<()> {
        let Archive { reader, files, .. } = &*self.archive;
        let entry = files.get(&self.inside(path)).ok_or(ErrorKind::NotFound)?;
        let mut reader = reader.lock().unwrap_or_else(PoisonError::into_inner);
        let options = ZipReadOptions::new();
        io::copy(&mut entry.as_ref().with_reader(&mut *reader, options)?, to).map(drop)
    }

    fn inside(&self, path: &Path) -> PathBuf {
        self.within.join(composed(&path.to_string_lossy()))
    }
}

impl fmt::Debug for Zipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shown.fmt(f)
    }
}

impl Archive {
    fn open(path: &Path, refuse: &dyn Fn(String, &str)) -> io::Result<Option<Self>> {
        let file = File::open(path)?;
        let packed = file.metadata()?.len();
        let mut reader = BufReader::new(file);
        // Unlike `ZipArchive`, this says how many entries there are before it reads them.
        let mut directory = ZipIterable::try_new(&mut reader, Config::default())?;
        if directory.len() > MOST_ENTRIES {
            refuse(
                format!("this zip holds more than the limit of {MOST_ENTRIES} files and folders"),
                "Make it again without build output and other files that are not needed.",
            );
            return Ok(None);
        }
        let (mut files, mut unpacked) = (Files::new(), 0_u64);
        // Windows and macOS take names that differ only in case for the same name.
        let mut taken = HashSet::new();
        for entry in directory.files()? {
            let entry = entry?;
            let written = entry.name()?.into_owned();
            let placed = place(&written, &entry).and_then(|path| match path {
                Some(path) if !taken.insert(path.to_lowercase()) => {
                    Err("is there twice, letter case aside")
                }
                path => Ok(path),
            });
            match placed {
                Ok(None) => {}
                Ok(Some(path)) => {
                    unpacked = unpacked.saturating_add(entry.size());
                    files.insert(path.into(), entry.into());
                }
                Err(state) => refuse(
                    format!("the entry {} {state}", quote(&written)),
                    "Make the zip again from ordinary files in one folder, or ask its author to.",
                ),
            }
        }
        if let Some(file) = files
            .keys()
            .find(|file| below(&files, file).next().is_some())
        {
            refuse(
                format!(
                    "{} is both a file and a folder",
                    quote(&file.to_string_lossy())
                ),
                "Make the zip again with only one of them.",
            );
        }
        let limit = if unpacked > LARGEST_PACKAGE {
            Some(format!("{} GiB", LARGEST_PACKAGE >> 30))
        } else {
            (unpacked > HARMLESS && unpacked / TIGHTEST_PACKING > packed)
                .then(|| format!("{TIGHTEST_PACKING} times its size"))
        };
        if let Some(limit) = limit {
            refuse(
                format!("this zip unpacks to more than the limit of {limit}"),
                "Make it again without its largest files.",
            );
        }
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        while let Some(top) = only_folder(&files) {
            let strip = |(path, entry): (PathBuf, _)| (path.iter().skip(1).collect(), entry);
            files = files.into_iter().map(strip).collect();
            name = top;
        }
        Ok(Some(Self {
            reader: Mutex::new(reader),
            files,
            name: without_version(&name.to_string_lossy()).to_owned(),
        }))
    }
}

/// Where an entry goes, or `None` for a folder or litter. An error ends the sentence "the entry …".
fn place(written: &str, entry: &ZipFileEntry) -> Result<Option<String>, &'static str> {
    if written.len() > LONGEST_PATH {
        return Err("has too long a name");
    }
    let path = composed(&written.replace('\\', "/"));
    let parts: Vec<&str> = path
        .split('/')
        .filter(|part| !matches!(*part, "" | "."))
        .collect();
    if path.starts_with('/') || path.get(1..2) == Some(":") || parts.contains(&"..") {
        return Err("leads outside its package");
    }
    if entry.is_dir() || parts.is_empty() || parts.iter().any(|part| is_litter(part)) {
        Ok(None)
    } else if entry.is_symlink() {
        Err("is a link")
    } else if entry.encrypted() {
        Err("needs a password")
    } else if !SUPPORTED_COMPRESSION_METHODS.contains(&entry.compression()) {
        Err("is compressed by a method other than Deflate")
    } else if parts.len() > DEEPEST {
        Err("is inside too many folders")
    } else if parts.iter().any(|part| unportable(part)) {
        Err("has a name that some systems forbid")
    } else {
        Ok(Some(parts.join("/")))
    }
}

/// The paths of all that a folder holds, from that folder.
fn below<'a>(files: &'a Files, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
    let after = files.range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded));
    after.map_while(move |(path, _)| path.strip_prefix(folder).ok())
}

fn only_folder(files: &Files) -> Option<OsString> {
    let top = files.keys().next()?.iter().next()?;
    (below(files, Path::new(top)).count() == files.len()).then(|| top.to_owned())
}

/// `weather` for `weather-0.1.0`, `weather_v2.0-beta` and a browser's second copy, `weather (1)`.
fn without_version(name: &str) -> &str {
    let name = match name
        .strip_suffix(')')
        .and_then(|name| name.rsplit_once('('))
    {
        Some((name, copy)) if copy.parse::<u32>().is_ok() => name.trim_end(),
        _ => name,
    };
    let is_version = |text: &str| {
        let number = text.trim_start_matches(['v', 'V']).split_once('.');
        number.is_some_and(|(major, _)| major.parse::<u32>().is_ok())
    };
    let mut separators = name.match_indices(['-', '_', ' ']).map(|(at, _)| at);
    let version = separators.find(|&at| at > 0 && is_version(&name[at + 1..]));
    version.map_or(name, |at| &name[..at])
}
