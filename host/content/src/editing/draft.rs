//! A world that is being edited, and the author's place in it.

mod changes;
mod fields;
mod findings;
mod forms;
mod renaming;
mod rows;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::renaming::Renaming;
use super::disk::{Disk, slashed};
use super::document::Document;
use super::files::Files;
use super::target::Spot;
use super::{EditError, Finding, Focus, Section, Target};
use crate::{Contents, Pack, Plugin};

/// What a library has for a world to choose from.
#[derive(Clone, Default)]
pub struct Offers {
    pub packs: Vec<Arc<Pack>>,
    pub plugins: Vec<Arc<Plugin>>,
    /// The default text of each prompt, by `OWNER/NAME`.
    pub prompts: BTreeMap<String, String>,
}

#[derive(Clone, Debug)]
pub enum Action {
    Show(Section),
    /// Shows the row with this `index`.
    Choose(usize),
    Filter(String),
    /// Shows the form's file as text, at the same place.
    ShowText,
    /// Shows the next or the previous part of a long file.
    Turn {
        forward: bool,
    },
    GoTo(Finding),
    Set(Target, String),
    /// Puts a value in a list, or takes it out.
    Tick(Target, String, bool),
    /// Copies a picture from anywhere into the world.
    Import(Target, PathBuf),
    Add(Section),
    AddFile(String),
    Delete(Target),
    Undo,
    /// Settles `View::conflict`.
    Resolve {
        keep_mine: bool,
    },
}

/// Its methods read and write files, and parse them.
pub struct Draft {
    files: Files,
    offers: Offers,
    /// The folder's files, as last listed.
    listing: Vec<String>,
    /// What each section's file is really called.
    names: BTreeMap<Section, String>,
    section: Section,
    /// The row that each section was left at.
    chosen: BTreeMap<Section, usize>,
    /// The file that `Files` shows.
    text_file: String,
    /// The part of it that is shown, and the edition in which that holds.
    stretch: Option<Target>,
    filter: String,
    focus: Option<Focus>,
    /// The field being typed in, and its file before that began. Each keystroke is applied to
    /// that, so clearing a field and typing again leaves its key and its comment in place.
    typing: Option<(Target, Arc<Document>)>,
    /// What goes with that field, if it is a name.
    renaming: Option<Renaming>,
    deleted: Option<String>,
    findings: Vec<Finding>,
    /// The last picture shown, by its path.
    picture: Option<(String, Arc<[u8]>)>,
    requests: u64,
}

impl Draft {
    /// Any folder opens, whatever is wrong with its files.
    pub fn open(folder: &Path, offers: Offers) -> Result<Self, EditError> {
        let mut draft = Self {
            files: Files::new(Disk::open(folder)?),
            offers: Offers::default(),
            listing: Vec::new(),
            names: BTreeMap::new(),
            section: Section::default(),
            chosen: BTreeMap::new(),
            text_file: String::new(),
            stretch: None,
            filter: String::new(),
            focus: None,
            typing: None,
            renaming: None,
            deleted: None,
            findings: Vec::new(),
            picture: None,
            requests: 0,
        };
        draft.offer(offers);
        draft.refresh();
        draft.text_file = draft.names[&Section::About].clone();
        Ok(draft)
    }

    pub fn folder(&self) -> &Path {
        self.files.disk.0.path()
    }

    /// The plugins that the world carries join those of the library.
    pub fn offer(&mut self, mut offers: Offers) {
        let carried = self.files.disk.look(|folder| {
            let packages = folder.list("plugins");
            let sources = packages.iter().filter_map(|package| folder.child(package));
            Some(
                sources
                    .filter_map(|source| Plugin::load(&source).ok())
                    .collect::<Vec<_>>(),
            )
        });
        for plugin in carried.into_iter().flatten() {
            offers
                .plugins
                .retain(|other| other.manifest.id != plugin.manifest.id);
            for (name, template) in &plugin.templates {
                let prompt = offers
                    .prompts
                    .entry(format!("{}/{name}", plugin.manifest.id));
                prompt.or_insert_with(|| template.text.clone());
            }
            offers.plugins.push(Arc::new(plugin));
        }
        offers
            .plugins
            .sort_by(|a, b| a.manifest.name.cmp(&b.manifest.name));
        self.offers = offers;
    }

    /// Catches up with what other programs have done to the folder.
    pub fn refresh(&mut self) {
        let listed = Contents::of(&self.files.disk.0).map(|contents| contents.files);
        self.listing = listed.iter().flatten().map(|file| slashed(file)).collect();
        self.files.refresh();
        for section in Section::ALL {
            let Some(usual) = section.file() else {
                continue;
            };
            let found = self.files.disk.look(|folder| folder.find(usual));
            let name = found.map_or_else(|| usual.to_owned(), |file| slashed(&file));
            self.files.open(&name);
            self.names.insert(section, name);
        }
        let disk = &self.files.disk;
        self.picture
            .take_if(|(file, shown)| disk.read(file).ok().flatten().as_deref() != Some(shown));
    }

    /// Whether `save` has anything to try.
    pub fn is_unsaved(&self) -> bool {
        self.files.unsaved().next().is_some()
    }

    pub fn save(&mut self) -> Result<(), EditError> {
        let saved = self.files.save();
        self.refresh();
        saved
    }

    pub fn apply(&mut self, action: Action) -> Result<(), EditError> {
        if !matches!(action, Action::Set(..)) {
            self.typing = None;
            self.focus = None;
        }
        if !matches!(action, Action::Delete(_)) {
            self.deleted = None;
        }
        match action {
            Action::Show(section) => self.show(section),
            Action::Choose(index) => self.choose(index),
            Action::Filter(filter) => self.filter = filter,
            Action::ShowText => self.show_as_text(),
            Action::Turn { forward } => self.turn(forward),
            Action::GoTo(finding) => self.go_to(&finding),
            Action::Set(target, text) => self.set(target, &text)?,
            Action::Tick(target, value, on) => self.tick(target, &value, on)?,
            Action::Import(target, path) => self.import(target, &path)?,
            Action::Add(section) => self.add(section)?,
            Action::AddFile(path) => self.add_file(&path)?,
            Action::Delete(target) => self.delete(&target)?,
            Action::Undo => self.undo(),
            Action::Resolve { keep_mine } => {
                self.files.resolve(keep_mine, (self.section, self.row()))?
            }
        }
        Ok(())
    }

    fn show(&mut self, section: Section) {
        self.section = section;
        self.filter.clear();
    }

    fn choose(&mut self, index: usize) {
        self.chosen.insert(self.section, index);
        if self.section == Section::Files
            && let Some(file) = self.file_names().into_iter().nth(index)
        {
            self.text_file = file;
        }
    }

    fn ask_focus(&mut self, field: usize, selection: std::ops::Range<usize>) {
        self.requests += 1;
        self.focus = Some(Focus {
            serial: self.requests,
            field,
            selection,
        });
    }

    /// A file that does not exist is empty, or is the prompt that it would replace.
    fn document(&self, file: &str) -> Arc<Document> {
        let open = self.files.get(file).and_then(|file| file.document.clone());
        open.unwrap_or_else(|| {
            let prompt = file
                .strip_prefix("prompts/")
                .and_then(|name| name.strip_suffix(".liquid"));
            let default = prompt.and_then(|name| self.offers.prompts.get(name));
            Arc::new(Document::new(file, default.cloned().unwrap_or_default()))
        })
    }

    fn document_of(&self, section: Section) -> Arc<Document> {
        self.document(self.names.get(&section).map_or("", String::as_str))
    }

    fn target(&self, file: &str, spot: Spot) -> Target {
        let edition = self.files.get(file).map_or(0, |file| file.edition);
        Target {
            file: file.to_owned(),
            edition,
            spot,
        }
    }

    /// Whether its file is still laid out as it was when the target was made.
    fn holds(&self, target: &Target) -> bool {
        let file = self.files.get(&target.file);
        file.is_some_and(|file| file.edition == target.edition && file.unreadable.is_none())
    }
}
