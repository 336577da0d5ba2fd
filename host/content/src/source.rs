//! Where a package's files are: a folder, a zip, or the app itself.

mod archive;
mod contents;
mod folder;

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

pub use self::archive::Zipped;
pub use self::contents::{Contents, is_folder_name};
pub(crate) use self::folder::Folder;
use crate::problem::Report;
use crate::{Kind, Problems};

/// Bytes in one package, unpacked.
const LARGEST_PACKAGE: u64 = 2 << 30;
/// Files and folders in one package.
const MOST_ENTRIES: usize = 20_000;
/// Folders within folders.
const DEEPEST: usize = 32;

/// A folder.
#[derive(Clone, Debug)]
pub enum Source {
    Disk(PathBuf),
    Embedded(&'static include_dir::Dir<'static>),
    Zip(Zipped),
}

impl Source {
    /// A folder or a zip. A `world.yaml` or a `plugin.yaml` stands for the folder that holds it.
    pub fn open(path: &Path) -> Result<Self, Problems> {
        let refuse = |cause: String, fix: &str| Problems::of(path, cause, fix);
        match path.metadata() {
            Ok(metadata) if metadata.is_dir() => Ok(Self::Disk(path.to_owned())),
            Ok(_) if kind_of(path).is_some() => Ok(Self::Disk(path.with_file_name("."))),
            Ok(metadata) if metadata.is_file() => Zipped::open(path).map(Self::Zip),
            Ok(_) => Err(refuse(
                "this is neither a folder nor an ordinary file".to_owned(),
                "Give the path of a folder or a zip.",
            )),
            Err(error) if error.kind() == ErrorKind::NotFound => Err(refuse(
                "there is no such folder or file".to_owned(),
                "Give the path of a folder or a zip that you can read.",
            )),
            Err(error) => {
                let (state, fix) = explain(&error);
                Err(refuse(format!("this {state}"), fix))
            }
        }
    }

    /// The folder of a file that belongs to no package, and its name there. The player named this
    /// file, so a link to it may lead anywhere.
    pub(crate) fn holding(file: &Path) -> (Self, PathBuf) {
        let target = file.is_symlink().then(|| file.canonicalize());
        let target = target.and_then(Result::ok);
        let file = target.as_deref().unwrap_or(file);
        let folder = Self::Disk(file.parent().unwrap_or(file).to_owned());
        (folder, file.file_name().unwrap_or_default().into())
    }

    /// Whether a file's name marks its folder as a package. A lorebook or a card's asset may well
    /// be `world.json`, and a package with such a manifest has `WORLD.md` or `plugin.wasm` too.
    pub(crate) fn is_top_file(path: &Path) -> bool {
        let ending = path.extension().unwrap_or_default();
        kind_of(path).is_some() && !ending.eq_ignore_ascii_case("json")
    }

    /// Whether it holds a world or a plugin, going by the files at its top.
    pub fn kind(&self) -> Option<Kind> {
        let report = Report::default();
        let files = Folder::open(self, &report)?.list("");
        let marks = files.iter().filter(|file| Self::is_top_file(file));
        let kinds: Vec<Kind> = marks.filter_map(|file| kind_of(file)).collect();
        [Kind::World, Kind::Plugin]
            .into_iter()
            .find(|kind| kinds.contains(kind))
    }

    /// As messages show it. An embedded folder's path starts at the root that was embedded.
    pub fn path(&self) -> &Path {
        match self {
            Self::Disk(path) => path,
            Self::Embedded(dir) => dir.path(),
            Self::Zip(zipped) => zipped.path(),
        }
    }

    /// The folder's own name, also where its path is `.`.
    pub(crate) fn name(&self) -> String {
        let path = match self {
            Self::Disk(path) if path.file_name().is_none() => {
                path.canonicalize().unwrap_or_default()
            }
            Self::Zip(zipped) => return zipped.name(),
            _ => self.path().to_owned(),
        };
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }

    /// The folder of that name inside this one, unless there is certainly none. On disk it may be
    /// a link to anywhere, so this is for a library's own folders: a package uses `Folder::child`.
    pub(crate) fn child(&self, name: &str) -> Option<Self> {
        let path = self.path().join(name);
        match self {
            Self::Disk(_) => match path.metadata() {
                Ok(metadata) if !metadata.is_dir() => None,
                Err(error) if error.kind() == ErrorKind::NotFound => None,
                _ => Some(Self::Disk(path)),
            },
            Self::Embedded(dir) => dir.get_dir(path).map(Self::Embedded),
            Self::Zip(zipped) => zipped.child(Path::new(name)).map(Self::Zip),
        }
    }
}

/// The kind of package that has a file of this name at its top.
fn kind_of(file: &Path) -> Option<Kind> {
    match (stem(file).as_str(), format_of(file).as_str()) {
        ("world", "yaml" | "md") => Some(Kind::World),
        ("plugin", "yaml" | "wasm") => Some(Kind::Plugin),
        _ => None,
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
        ErrorKind::InvalidData | ErrorKind::UnexpectedEof => (
            format!("is damaged: {error}"),
            "Download or make the package again.",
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

/// macOS writes an accent apart from its letter, and keyboards write them as one.
pub(crate) fn composed(path: &str) -> String {
    path.nfc().collect()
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
