//! What there is to import in a SillyTavern data folder, a zip of one, or a plain folder of files.

mod files;
mod lore;
mod note;
mod settings;
mod user;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use footlight_story::vault::Persona;
use serde_json::Value;

use self::files::Kind;
pub use self::files::{Fetched, Files};
pub use self::lore::{LoreSettings, filters_by_tag};
pub use self::note::CharacterNote;

/// A user's folder has at least two of these.
const MARKS: [&str; 7] = [
    "characters",
    "chats",
    "worlds",
    "groups",
    "group chats",
    "User Avatars",
    "settings.json",
];
/// The files of a plain folder that are tried.
const ENDINGS: [&str; 12] = [
    "png",
    "webp",
    "jpg",
    "jpeg",
    "charx",
    "json",
    "jsonl",
    "lorebook",
    "yaml",
    "yml",
    "avt",
    "footlight",
];
/// Folders within folders.
const DEEPEST: usize = 16;

/// Paths in it start from the folder or the zip.
#[derive(Debug, Default)]
pub struct Survey {
    /// A list for each of SillyTavern's users. A piece comes after those that it names.
    pub users: Vec<Vec<Piece>>,
    /// What could not be read, and why.
    pub unread: Vec<(PathBuf, String)>,
    /// The kinds of thing that are there and are not imported.
    pub left_out: BTreeSet<&'static str>,
}

/// One thing to import. It names others by their files' names, without the extension.
#[derive(Clone, Debug, Default)]
pub struct Piece {
    pub file: PathBuf,
    /// What other pieces call it.
    pub key: String,
    pub role: Role,
    pub tags: Vec<String>,
    pub books: Vec<String>,
    /// The characters of a chat or a group.
    pub cast: Vec<String>,
    /// Those of them who are muted.
    pub muted: Vec<String>,
    /// The `chat_metadata` that a chat's group keeps for it.
    pub metadata: Value,
    /// That of a character, or of a chat's character.
    pub note: Option<CharacterNote>,
    /// Only the cards and lorebooks of SillyTavern's own folder have them.
    pub lore: Option<Arc<LoreSettings>>,
}

#[derive(Clone, Debug, Default)]
pub enum Role {
    /// The file says all that there is to know.
    #[default]
    File,
    Chat {
        /// The name of the group that it was with.
        group: Option<String>,
    },
    Group {
        name: String,
    },
    /// Its key is its avatar's whole file name.
    Persona {
        name: String,
        persona: Persona,
        avatar: Option<PathBuf>,
        is_usual: bool,
    },
}

impl Piece {
    fn of(file: &Path) -> Self {
        Self {
            file: file.to_owned(),
            key: stem(file),
            ..Self::default()
        }
    }
}

#[derive(Default)]
struct Listing {
    files: Vec<PathBuf>,
    folders: Vec<PathBuf>,
}

impl Listing {
    fn file(&self, name: &str) -> Option<&PathBuf> {
        self.files.iter().find(|path| is_named(path, name))
    }

    fn folder(&self, name: &str) -> Option<&PathBuf> {
        self.folders.iter().find(|path| is_named(path, name))
    }

    fn is_of_user(&self) -> bool {
        let has = |name: &&str| self.file(name).or(self.folder(name)).is_some();
        MARKS.into_iter().filter(has).count() >= 2 && self.file("world.yaml").is_none()
    }
}

/// Only what a listing has named is ever opened, and no listing names a link.
struct Surveyor<'a> {
    files: &'a Files,
    survey: Survey,
}

impl Survey {
    /// `None` if there is no data of SillyTavern's.
    pub fn of_tavern(files: &Files) -> Option<Self> {
        let mut surveyor = Surveyor::new(files);
        let top = surveyor.list(Path::new(""));
        for folder in surveyor.users(top, 0) {
            let pieces = surveyor.user(&folder);
            surveyor.survey.users.push(pieces);
        }
        Some(surveyor.survey).filter(|survey| !survey.users.is_empty())
    }

    /// `None` if no file is worth trying.
    pub fn of_any(files: &Files) -> Option<Self> {
        let (mut surveyor, mut pieces) = (Surveyor::new(files), Vec::new());
        surveyor.gather(Path::new(""), &mut pieces);
        // A chat looks for its character in the vault.
        pieces.sort_by_key(|piece| ending(&piece.file) == "jsonl");
        let mut survey = surveyor.survey;
        let is_empty = pieces.is_empty() && survey.unread.is_empty();
        survey.users.push(pieces);
        (!is_empty).then_some(survey)
    }
}

impl<'a> Surveyor<'a> {
    fn new(files: &'a Files) -> Self {
        let survey = Survey::default();
        Self { files, survey }
    }

    fn list(&mut self, folder: &Path) -> Listing {
        let mut listing = Listing::default();
        let names = self.files.list(folder).unwrap_or_else(|error| {
            let unread = (folder.to_owned(), error.to_string());
            self.survey.unread.push(unread);
            Default::default()
        });
        for (name, kind) in names {
            let text = name.to_string_lossy().to_lowercase();
            if text.starts_with('.') || ["node_modules", "__macosx"].contains(&&*text) {
                continue;
            }
            match kind {
                _ if text == "secrets.json" || text.starts_with("secrets_migration_") => {
                    self.leave_out("keys, which are never read");
                }
                Kind::File => listing.files.push(folder.join(name)),
                Kind::Folder => listing.folders.push(folder.join(name)),
                Kind::Other => self.leave_out("symbolic links, which are not followed"),
            }
        }
        listing
    }

    /// Empty if there is no such folder.
    fn child(&mut self, parent: &Listing, name: &str) -> Listing {
        let folder = parent.folder(name);
        folder.map(|folder| self.list(folder)).unwrap_or_default()
    }

    fn leave_out(&mut self, what: &'static str) {
        self.survey.left_out.insert(what);
    }

    /// Looks in one user's folder, in `data`, in an installation, and in a folder that holds one.
    fn users(&mut self, folder: Listing, depth: usize) -> Vec<Listing> {
        if folder.is_of_user() {
            return vec![folder];
        }
        let mut within = Vec::from_iter(["data", "public"].iter().filter_map(|n| folder.folder(n)));
        // Cards beside the folders make this a plain folder, of which nothing should be passed over.
        let is_loose = |file: &PathBuf| ["png", "charx", "jsonl"].contains(&&*ending(file));
        if within.is_empty() && !folder.files.iter().any(is_loose) {
            within.extend(&folder.folders);
        }
        let mut users = Vec::new();
        for path in within.into_iter().filter(|_| depth < 3) {
            let listing = self.list(path);
            users.extend(self.users(listing, depth + 1));
        }
        users
    }

    fn gather(&mut self, folder: &Path, pieces: &mut Vec<Piece>) {
        let listing = self.list(folder);
        for file in &listing.files {
            match ENDINGS.contains(&&*ending(file)) {
                true => pieces.push(Piece::of(file)),
                false => self.leave_out("files whose names show them to be of other kinds"),
            }
        }
        for folder in &listing.folders {
            match folder.components().count() <= DEEPEST {
                true => self.gather(folder, pieces),
                false => self.leave_out("folders more than 16 deep"),
            }
        }
    }
}

fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own == name)
}

fn stem(path: impl AsRef<Path>) -> String {
    let stem = path.as_ref().file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

fn ending(path: &Path) -> String {
    let ending = path.extension().unwrap_or_default();
    ending.to_string_lossy().to_lowercase()
}
