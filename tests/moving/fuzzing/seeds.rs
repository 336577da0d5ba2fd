//! The project's own files as inputs, and packing several into one.

use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

pub type Parts = Vec<(String, Vec<u8>)>;

/// A relative path starts at the project's root.
pub fn path(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// The files below a folder whose paths have one of these endings, by their paths within it.
pub fn parts(folder: impl AsRef<Path>, endings: &[&str]) -> Parts {
    let folder = path(folder);
    let entries = WalkDir::new(&folder).sort_by_file_name().into_iter();
    let files = entries.flatten().filter(|it| it.file_type().is_file());
    let wanted = files.filter_map(|file| {
        let name = file.path().strip_prefix(&folder).unwrap();
        let name = name.to_string_lossy().replace('\\', "/");
        let is_wanted = endings.iter().any(|ending| name.ends_with(ending));
        is_wanted.then(|| (name, fs::read(file.path()).unwrap()))
    });
    wanted.collect()
}

pub fn files(folder: impl AsRef<Path>, endings: &[&str]) -> Vec<Vec<u8>> {
    let parts = parts(folder, endings).into_iter();
    parts.map(|(_, bytes)| bytes).collect()
}

pub fn zip(parts: &Parts) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, bytes) in parts {
        if zip.start_file(name, options).is_ok() {
            zip.write_all(bytes).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

pub fn unzip(file: &[u8]) -> Option<Parts> {
    let mut zip = ZipArchive::new(Cursor::new(file)).ok()?;
    let count = zip.len();
    let part = |index| {
        let (mut part, mut bytes) = (zip.by_index(index).ok()?, Vec::new());
        part.read_to_end(&mut bytes).ok()?;
        Some((part.name().ok()?.into_owned(), bytes))
    };
    (0..count).map(part).collect()
}
