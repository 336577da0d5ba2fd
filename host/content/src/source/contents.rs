//! The files of a package that are worth passing on, and writing them as a zip or a folder.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{DateTime, System, ZipWriter};

use super::{DEEPEST, Folder, LARGEST_PACKAGE, MOST_ENTRIES, Source, explain, format_of};
use crate::problem::{Origin, Report};
use crate::{Problem, Problems};

/// What systems and tools leave in folders, besides hidden files.
const LITTER: [&str; 5] = [
    "__MACOSX",
    "Thumbs.db",
    "desktop.ini",
    "__pycache__",
    "node_modules",
];
/// Windows keeps these names, with any ending, for devices. So it does `com1` and `lpt1` to 9.
const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];

/// A package's files, less hidden ones, build output and zips.
#[derive(Debug)]
pub struct Contents {
    source: Source,
    /// From the package's top, in order. Remove any that should not be written.
    pub files: Vec<PathBuf>,
    /// What cannot be passed on, such as a link that leads outside.
    pub left_out: Vec<Problem>,
}

impl Contents {
    pub fn of(source: &Source) -> Result<Self, Problems> {
        let report = Report::default();
        let contents = Folder::open(source, &report).and_then(|folder| {
            let walked = Self::walk(source, &folder);
            walked.map_err(|problem| report.add(problem)).ok()
        });
        report.finish(contents)
    }

    fn walk(source: &Source, folder: &Folder) -> Result<Self, Problem> {
        let (mut files, mut left_out) = (Vec::new(), Vec::new());
        let (mut entries, mut bytes) = (0, 0_u64);
        let mut waiting = folder.list("");
        while let Some(path) = waiting.pop() {
            let origin = || Origin::whole(&source.path().join(&path));
            let name = path.file_name().unwrap_or_default();
            let is_built =
                name == "target" && folder.size(&path.with_file_name("Cargo.toml")).is_ok();
            if is_built || is_litter(&name.to_string_lossy()) || format_of(&path) == "zip" {
                continue;
            }
            entries += 1;
            match folder.size(&path) {
                _ if name.to_str().is_none_or(unportable) => left_out.push(origin().problem(
                    "some systems forbid this name, so it is left out of a zip or a copy",
                    "Rename it, without any of < > : \" \\ | ? * or a final dot.",
                )),
                Ok(None) if path.iter().count() >= DEEPEST => {
                    return Err(origin().problem(
                        format!("folders are nested more than {DEEPEST} deep"),
                        "Remove any link that leads back to a folder above it.",
                    ));
                }
                Ok(None) => waiting.extend(folder.list(&path)),
                Ok(Some(size)) => {
                    bytes = bytes.saturating_add(size);
                    files.push(path);
                }
                Err(error) => {
                    let (state, fix) = explain(&error);
                    let cause = format!("this {state}, so it is left out of a zip or a copy");
                    left_out.push(origin().problem(cause, fix));
                }
            }
            if entries > MOST_ENTRIES || bytes > LARGEST_PACKAGE {
                return Err(Origin::whole(source.path()).problem(
                    format!(
                        "this holds more than the limit of {MOST_ENTRIES} files or {} GiB",
                        LARGEST_PACKAGE >> 30
                    ),
                    "Move out what the package does not need.",
                ));
            }
        }
        files.sort();
        let mut taken = HashSet::new();
        for twin in files.extract_if(.., |file| {
            !taken.insert(file.to_string_lossy().to_lowercase())
        }) {
            left_out.push(Origin::whole(&source.path().join(twin)).problem(
                "another file has this name, letter case aside, so it is left out of a zip or a copy",
                "Rename one of them.",
            ));
        }
        Ok(Self {
            source: source.clone(),
            files,
            left_out,
        })
    }

    /// Writes the files inside one folder called `top`. The same files always make the same
    /// bytes, and the zip is whole before it takes the place of any file at `to`.
    pub fn write_zip(&self, top: &str, to: &Path) -> Result<(), Problems> {
        let options = SimpleFileOptions::default()
            .last_modified_time(DateTime::default())
            .system(System::Unix)
            .unix_permissions(0o644);
        self.write(to, |folder| {
            // A temporary file would be private to its owner, unlike a file in a temporary folder.
            let staging = tempfile::tempdir_in(to.with_file_name("."))?;
            let whole = staging.path().join("zip");
            let mut zip = ZipWriter::new(BufWriter::new(File::create(&whole)?));
            for file in &self.files {
                zip.start_file_from_path(Path::new(top).join(file), options)?;
                folder.copy(file, LARGEST_PACKAGE, &mut zip)?;
            }
            zip.finish()?.into_inner()?.sync_all()?;
            fs::rename(whole, to)
        })
    }

    /// Writes the files into a folder, which must not exist yet.
    pub fn write_folder(&self, to: &Path) -> Result<(), Problems> {
        self.write(to, |folder| {
            fs::create_dir(to)?;
            for file in &self.files {
                let path = to.join(file);
                fs::create_dir_all(path.with_file_name(""))?;
                folder.copy(file, LARGEST_PACKAGE, &mut File::create_new(path)?)?;
            }
            Ok(())
        })
    }

    fn write(
        &self,
        to: &Path,
        write: impl FnOnce(&Folder) -> io::Result<()>,
    ) -> Result<(), Problems> {
        let report = Report::default();
        let written = Folder::open(&self.source, &report).map(|folder| write(&folder));
        report.finish(written)?.map_err(|error| {
            Problems::of(
                self.source.path(),
                format!("this cannot be copied to {}: {error}", to.display()),
                "Check that it is whole, and that the folder to write in exists, has room and is yours.",
            )
        })
    }
}

/// Whether a package can be a folder of this name on any system.
pub fn is_folder_name(name: &str) -> bool {
    !name.is_empty() && !name.contains('/') && !is_litter(name) && !unportable(name)
}

pub(super) fn is_litter(name: &str) -> bool {
    name.starts_with('.')
        || name.ends_with('~')
        || LITTER
            .iter()
            .any(|litter| litter.eq_ignore_ascii_case(name))
}

/// Whether Windows would refuse this name, or take it for another file or a device.
pub(super) fn unportable(name: &str) -> bool {
    let base = name
        .split('.')
        .next()
        .unwrap_or(name)
        .trim_end()
        .to_lowercase();
    name.contains(|c: char| c.is_control() || "<>:\"\\|?*".contains(c))
        || name.ends_with(['.', ' '])
        || DEVICES.contains(&base.as_str())
        || matches!(
            base.as_bytes(),
            [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9']
        )
}
