//! Reading a package's files, and nothing outside it.

use std::borrow::Cow;
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use cap_std::ambient_authority;
use footlight_story::limits;

use crate::problem::{Origin, Report};
use crate::wording::{quote, series};

/// A folder.
#[derive(Clone, Debug)]
pub enum Source {
    Disk(PathBuf),
    Embedded(&'static include_dir::Dir<'static>),
}

impl Source {
    /// An embedded folder's path starts at the root that was embedded.
    pub(crate) fn path(&self) -> &Path {
        match self {
            Self::Disk(path) => path,
            Self::Embedded(dir) => dir.path(),
        }
    }

    /// The folder's own name, also where its path is `.`.
    pub(crate) fn name(&self) -> String {
        let path = match self {
            Self::Disk(path) if path.file_name().is_none() => {
                path.canonicalize().unwrap_or_default()
            }
            _ => self.path().to_owned(),
        };
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }

    /// The folder of that name inside this one, unless there is certainly none.
    pub(crate) fn child(&self, name: &str) -> Option<Self> {
        let path = self.path().join(name);
        match self {
            Self::Disk(_) => match path.metadata() {
                Ok(metadata) if !metadata.is_dir() => None,
                Err(error) if error.kind() == ErrorKind::NotFound => None,
                _ => Some(Self::Disk(path)),
            },
            Self::Embedded(dir) => dir.get_dir(path).map(Self::Embedded),
        }
    }
}

enum Files {
    Disk(cap_std::fs::Dir),
    Embedded(&'static include_dir::Dir<'static>),
}

/// An open package. Paths are relative to it, and whatever fails is reported.
pub(crate) struct Folder<'a> {
    files: Files,
    root: &'a Path,
    pub report: &'a Report,
}

impl<'a> Folder<'a> {
    pub fn open(source: &'a Source, report: &'a Report) -> Option<Self> {
        let root = source.path();
        let files = match source {
            Source::Embedded(dir) => Files::Embedded(dir),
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
            root,
            report,
        })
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
        let too_large = || io::Error::new(ErrorKind::FileTooLarge, format!("{} MiB", limit >> 20));
        if path
            .components()
            .any(|part| !matches!(part, Component::Normal(_) | Component::CurDir))
        {
            return Err(ErrorKind::PermissionDenied.into());
        }
        let bytes = match &self.files {
            Files::Embedded(dir) => {
                let parts = self.root.components().chain(path.components());
                let whole: PathBuf = parts.filter(|part| *part != Component::CurDir).collect();
                Cow::Borrowed(dir.get_file(whole).ok_or(ErrorKind::NotFound)?.contents())
            }
            Files::Disk(dir) => {
                // Checked before opening, because opening a pipe waits for a writer.
                let metadata = dir.metadata(path)?;
                if !metadata.is_file() {
                    return Err(ErrorKind::IsADirectory.into());
                } else if metadata.len() > limit as u64 {
                    return Err(too_large());
                }
                let mut bytes = Vec::new();
                dir.open(path)?
                    .take(limit as u64 + 1)
                    .read_to_end(&mut bytes)?;
                Cow::Owned(bytes)
            }
        };
        if bytes.len() > limit {
            Err(too_large())
        } else {
            Ok(bytes)
        }
    }

    fn unreadable(&self, path: &Path, error: &io::Error) {
        let (state, fix) = explain(error);
        self.problem(path, 1, format!("this file {state}"), fix);
    }
}

/// How to end a sentence about a file that could not be read, and the fix.
pub(crate) fn explain(error: &io::Error) -> (String, &'static str) {
    match error.kind() {
        ErrorKind::NotFound => (
            "is missing".to_owned(),
            "Add the file, or correct its name.",
        ),
        ErrorKind::IsADirectory => (
            "is not an ordinary file".to_owned(),
            "Put a file in its place.",
        ),
        ErrorKind::FileTooLarge => (
            format!("is larger than the limit of {error}"),
            "Make it smaller.",
        ),
        // The system's own refusals carry its error number; those of cap-std do not.
        ErrorKind::PermissionDenied if error.raw_os_error().is_none() => (
            "leads outside its package".to_owned(),
            "Copy what it points to into the package's folder.",
        ),
        _ => (
            format!("cannot be read: {error}"),
            "Check that you are allowed to read it.",
        ),
    }
}

/// A file's name without its ending, in lower case.
pub(crate) fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// A file's ending in lower case, with `yaml` for all that the YAML reader takes.
pub(crate) fn format_of(path: &Path) -> String {
    let ending = path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    match ending.as_str() {
        "yml" | "json" => "yaml".to_owned(),
        _ => ending,
    }
}

pub(crate) fn line_at(text: &str, offset: usize) -> u32 {
    u32::try_from(text[..offset].matches('\n').count() + 1).unwrap_or(u32::MAX)
}
