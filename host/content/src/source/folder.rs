//! Reading a package's files, and nothing outside it.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use cap_std::ambient_authority;
use footlight_story::limits;

use super::{LARGEST_PACKAGE, Source, Zipped, composed, explain, format_of, line_at, stem};
use crate::problem::{Origin, Report};
use crate::wording::{quote, series};

enum Files<'a> {
    Disk(cap_std::fs::Dir),
    Embedded(&'static include_dir::Dir<'static>),
    Zip(&'a Zipped),
}

/// An open package. Paths are relative to it, and whatever fails is reported.
pub(crate) struct Folder<'a> {
    files: Files<'a>,
    source: &'a Source,
    root: &'a Path,
    /// One file can be named any number of times, so what is read has a limit of its own.
    bytes_read: Cell<u64>,
    pub report: &'a Report,
}

impl<'a> Folder<'a> {
    pub fn open(source: &'a Source, report: &'a Report) -> Option<Self> {
        let root = source.path();
        let files = match source {
            Source::Embedded(dir) => Files::Embedded(dir),
            Source::Zip(zipped) => Files::Zip(zipped),
            // Joining "." makes the empty path, a bare file name's parent, the working folder.
            Source::Disk(path) => {
                match cap_std::fs::Dir::open_ambient_dir(path.join("."), ambient_authority()) {
                    Ok(dir) => Files::Disk(dir),
                    Err(error) => {
                        let origin = Origin {
                            file: root.display().to_string(),
                            line: 1,
                        };
                        let cause = match error.kind() {
                            ErrorKind::NotFound => "there is no such folder".to_owned(),
                            _ => format!("this folder cannot be opened: {error}"),
                        };
                        report.add(
                            origin.problem(cause, "Give the path of a folder that you can read."),
                        );
                        return None;
                    }
                }
            }
        };
        Some(Self {
            files,
            source,
            root,
            bytes_read: Cell::new(0),
            report,
        })
    }

    /// A package inside this one, if `path` is a folder. One that is a link to outside is a problem.
    pub fn child(&self, path: &Path) -> Option<Source> {
        match self.size(path) {
            Ok(None) => self.source.child(&path.to_string_lossy()),
            Ok(Some(_)) => None,
            Err(error) => {
                if error.kind() != ErrorKind::NotFound {
                    self.unreadable(path, &error);
                }
                None
            }
        }
    }

    /// The path as messages show it.
    pub fn shown(&self, path: impl AsRef<Path>) -> String {
        let whole: PathBuf = self.root.join(path).components().collect();
        whole.display().to_string()
    }

    pub fn problem(
        &self,
        path: impl AsRef<Path>,
        line: u32,
        cause: impl Into<String>,
        fix: impl Into<String>,
    ) {
        let file = self.shown(path);
        self.report.add(Origin { file, line }.problem(cause, fix));
    }

    /// What a folder holds, in order, without the hidden files that editors and archivers leave.
    /// An absent folder holds nothing.
    pub fn list(&self, folder: impl AsRef<Path>) -> Vec<PathBuf> {
        let folder = folder.as_ref();
        let names = match &self.files {
            Files::Disk(dir) => dir
                .read_dir(folder.join("."))
                .and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect()),
            Files::Zip(zipped) => Ok(zipped.list(folder)),
            Files::Embedded(root) => {
                let whole = folder.as_os_str().is_empty().then_some(*root);
                let dir = whole.or_else(|| root.get_dir(self.root.join(folder)));
                let entries = dir.iter().flat_map(|dir| dir.entries());
                Ok(entries
                    .filter_map(|entry| Some(entry.path().file_name()?.to_owned()))
                    .collect())
            }
        };
        let mut names: Vec<_> = names.unwrap_or_else(|error| {
            if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) {
                self.unreadable(folder, &error);
            }
            Vec::new()
        });
        names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
        names.sort();
        names.into_iter().map(|name| folder.join(name)).collect()
    }

    /// The file that stands for `path`, in any letter case and, for YAML, with any of its endings.
    /// A near miss is a problem, since the author would otherwise never learn that it is ignored.
    pub fn find(&self, path: &str) -> Option<PathBuf> {
        let wanted = Path::new(path);
        let mut files = self.list(wanted.parent()?);
        files.retain(|file| format_of(file) == format_of(wanted));
        let (found, others): (Vec<_>, Vec<_>) = files
            .into_iter()
            .partition(|file| stem(file) == stem(wanted));
        if let [first, _, ..] = found.as_slice() {
            let names = found.iter().map(|file| quote(&file.to_string_lossy()));
            let cause = format!("{} stand for the same file", series(names, "and"));
            self.problem(first, 1, cause, "Keep only one of them.");
        }
        let near = |file: &&PathBuf| strsim::damerau_levenshtein(&stem(file), &stem(wanted)) == 1;
        if let (None, Some(file)) = (found.first(), others.iter().find(near)) {
            self.problem(
                file,
                1,
                "no file of this name is read",
                format!("Did you mean {}?", quote(path)),
            );
        }
        found.into_iter().next()
    }

    pub fn require(&self, path: &str, fix: &str) -> Option<PathBuf> {
        let found = self.find(path);
        if found.is_none() {
            self.problem(path, 1, "this file is missing", fix);
        }
        found
    }

    pub fn bytes(&self, path: &Path, limit: usize) -> Option<Cow<'static, [u8]>> {
        self.read(path, limit)
            .inspect_err(|error| self.unreadable(path, error))
            .ok()
    }

    /// A file's text, without a byte-order mark and with `\n` for every line ending.
    pub fn text(&self, path: &Path) -> Option<String> {
        let bytes = self.bytes(path, limits::AUTHORED_TEXT)?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if let Some(at) =
            text.find(|c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER))
        {
            let fix = "Save the file with the encoding UTF-8.";
            self.problem(path, line_at(&text, at), "this is not UTF-8 text", fix);
            return None;
        }
        Some(text)
    }

    pub fn read(&self, path: &Path, limit: usize) -> io::Result<Cow<'static, [u8]>> {
        let too_large = |limit: String| io::Error::new(ErrorKind::FileTooLarge, limit);
        let path = &plain(path)?;
        let size = self.size(path)?.ok_or(ErrorKind::IsADirectory)?;
        self.report
            .note_read(composed(&path.to_string_lossy()).into());
        if size > limit as u64 {
            return Err(too_large(format!("{} MiB", limit >> 20)));
        }
        self.bytes_read.set(self.bytes_read.get() + size);
        if self.bytes_read.get() > LARGEST_PACKAGE {
            let limit = format!("{} GiB for a whole package", LARGEST_PACKAGE >> 30);
            return Err(too_large(limit));
        }
        if let Files::Embedded(dir) = &self.files
            && let Some(file) = dir.get_file(self.root.join(path))
        {
            return Ok(Cow::Borrowed(file.contents()));
        }
        let mut bytes = Vec::new();
        self.copy(path, limit as u64, &mut bytes)?;
        Ok(Cow::Owned(bytes))
    }

    /// A file's size, or `None` for a folder. Anything else is an error, since opening a pipe
    /// waits for a writer.
    pub fn size(&self, path: &Path) -> io::Result<Option<u64>> {
        let path = &plain(path)?;
        match &self.files {
            Files::Disk(dir) => match dir.metadata(path)? {
                metadata if metadata.is_dir() => Ok(None),
                metadata if metadata.is_file() => Ok(Some(metadata.len())),
                _ => Err(ErrorKind::IsADirectory.into()),
            },
            Files::Embedded(dir) => {
                let entry = dir.get_entry(self.root.join(path));
                let file = entry.ok_or(ErrorKind::NotFound)?.as_file();
                Ok(file.map(|file| file.contents().len() as u64))
            }
            Files::Zip(zipped) => zipped.size(path),
        }
    }

    /// Streams at most `limit` bytes of a file whose size has been looked at.
    pub(super) fn copy(&self, path: &Path, limit: u64, to: &mut dyn io::Write) -> io::Result<()> {
        match &self.files {
            Files::Disk(dir) => io::copy(&mut dir.open(path)?.take(limit), to).map(drop),
            Files::Embedded(dir) => {
                let file = dir.get_file(self.root.join(path));
                to.write_all(file.ok_or(ErrorKind::NotFound)?.contents())
            }
            Files::Zip(zipped) => zipped.copy(path, to),
        }
    }

    fn unreadable(&self, path: &Path, error: &io::Error) {
        let (state, fix) = explain(error);
        self.problem(path, 1, format!("this file {state}"), fix);
    }
}

/// A path without its `.` parts. One that could lead out of the package is refused.
fn plain(path: &Path) -> io::Result<PathBuf> {
    let parts = path.components().filter(|part| *part != Component::CurDir);
    parts
        .map(|part| match part {
            Component::Normal(name) => Ok(name),
            _ => Err(ErrorKind::PermissionDenied.into()),
        })
        .collect()
}
