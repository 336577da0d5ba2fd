//! Reading a world's files in one language, wherever they lie.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use super::language::{self, Language};
use super::notes::{NO_FIX, Notes};
use super::sources::{File, PARTS, Part, Sources};
use super::translation;
use crate::Origin;
use crate::source::{Folder, stem};
use crate::wording::{quote, series};
use crate::world::lists::Lists;
use crate::yaml::{Document, Fields, Sink, Value};

/// Where Covel keeps data. The rest of a folder is the author's own business.
const SEARCHED: [&str; 5] = ["characters", "data", "data/hidden", "data/rules", "media"];

pub(super) struct Package<'a> {
    pub folder: &'a Folder<'a>,
    pub notes: &'a Notes,
    pub language: Language,
    files: Vec<File>,
    sources: RefCell<Sources>,
}

impl<'a> Package<'a> {
    pub fn new(folder: &'a Folder<'a>, notes: &'a Notes, language: Language) -> Self {
        Self {
            folder,
            notes,
            language,
            files: Vec::new(),
            sources: RefCell::default(),
        }
    }

    pub fn find_sources(&mut self, descriptor: Option<Value>) {
        let mut sources = Sources::find(self.folder, self.notes, descriptor);
        self.files = std::mem::take(&mut sources.files);
        self.sources.replace(sources);
    }

    pub fn files(&self, part: Part) -> impl Iterator<Item = &File> {
        self.files.iter().filter(move |file| file.part == part)
    }

    pub fn translate(&self, document: &mut Document, path: &Path, key: Option<&str>) {
        translation::resolve(&mut document.node, &self.language);
        let variant = self.language.variant(self.folder, path);
        if let Some(over) = variant.and_then(|path| Document::open(self.folder, &path)) {
            translation::overlay(&mut document.node, over.node, key);
        }
    }

    /// Reads a file. A note would quote a hidden one, so it gets one note that does not.
    pub fn read<T>(&self, file: &File, read: impl FnOnce(Value) -> T) -> Option<T> {
        let document = self.open(&file.path, file.key.as_deref())?;
        if !file.hidden {
            return Some(read(document.top(self.notes)));
        }
        let withheld = Notes::default();
        let value = read(document.top(&withheld));
        if let Some(first) = withheld.finish().first() {
            let origin = Origin {
                file: first.file.clone(),
                line: first.line,
            };
            let cause = "part of this hidden file has no effect";
            self.notes.add(origin.problem(cause, NO_FIX));
        }
        Some(value)
    }

    /// Reads a file that a key names.
    pub fn read_named(&self, written: Value, read: impl FnOnce(Value)) {
        let path = self.sources.borrow_mut().locate(self.folder, written);
        if let Some(path) = path
            && self.account_for(path.clone())
            && let Some(document) = self.open(&path, None)
        {
            read(document.top(self.notes));
        }
    }

    /// Reads a part of which a world has only one.
    pub fn first<T>(&self, part: Part, read: impl FnOnce(Value) -> Option<T>) {
        let mut files = self.files(part);
        if let Some(file) = files.next() {
            self.read(file, read);
        }
        for file in files {
            self.note(&file.path, "an earlier file takes the place of this one");
        }
    }

    pub fn records(&self, file: &File, read: &mut dyn FnMut(&mut Fields)) {
        self.read(file, |top| {
            top.records(&mut |fields| {
                fields.skip(&["schemaVersion"]);
                read(fields);
            });
        });
    }

    pub fn each_of(&self, part: Part, read: &mut dyn FnMut(&mut Fields)) {
        self.files(part).for_each(|file| self.records(file, read));
    }

    pub fn note(&self, path: &Path, cause: impl Into<String>) {
        let origin = Origin::whole(Path::new(&self.folder.shown(path)));
        self.notes.add(origin.problem(cause, NO_FIX));
    }

    /// Whether it is the first time.
    pub fn account_for(&self, path: PathBuf) -> bool {
        self.sources.borrow_mut().accounted.insert(path)
    }

    pub fn note_unread(&self) {
        let sources = self.sources.borrow();
        sources.note_missing(self.notes);
        let is_used = |path: &PathBuf| {
            let mut within = sources.accounted.range::<PathBuf, _>(path..);
            within.next().is_some_and(|used| used.starts_with(path))
        };
        let unread: Vec<PathBuf> = SEARCHED
            .iter()
            .flat_map(|folder| self.folder.list(folder))
            .filter(|path| !is_used(path) && !SEARCHED.iter().any(|own| path == Path::new(own)))
            .filter(|path| language::split(path).is_none() && stem(path) != "readme")
            .collect();
        if let Some(first) = unread.first() {
            let names = unread
                .iter()
                .map(|path| quote(&path.to_string_lossy().replace('\\', "/")));
            self.note(
                first,
                format!("Footlight does not read {}", series(names, "or")),
            );
        }
    }

    fn open(&self, path: &Path, key: Option<&str>) -> Option<Document> {
        let mut document = Document::open(self.folder, path)?;
        self.translate(&mut document, path, key);
        Some(document)
    }
}

impl Lists for Package<'_> {
    fn each(&self, path: &str, read: &mut dyn FnMut(&mut Fields)) {
        if let Some((part, ..)) = PARTS.iter().find(|(_, _, usual)| *usual == path) {
            self.each_of(*part, read);
        }
    }
}
