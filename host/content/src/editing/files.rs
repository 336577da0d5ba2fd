//! The files that are open for editing: what each was on disk, what it is now, and undo.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::disk::Disk;
use super::document::Document;
use super::{EditError, Section};

const MOST_UNDOS: usize = 200;
/// Bytes of earlier text that are kept, beyond the last change's.
const UNDO_ROOM: usize = 32 << 20;

#[derive(Default)]
pub(super) struct File {
    /// As last read or written.
    on_disk: Option<Vec<u8>>,
    /// `None` if there is no such file.
    pub document: Option<Arc<Document>>,
    /// Why it cannot be edited.
    pub unreadable: Option<String>,
    /// Goes up when its contents move under a form, which must then be filled in again.
    pub edition: u64,
    unsaved: bool,
    /// It has also been changed on disk.
    conflict: bool,
}

impl File {
    fn take(&mut self, name: &str, read: Result<Option<Vec<u8>>, EditError>) {
        let edition = self.edition + 1;
        *self = Self {
            edition,
            ..Self::default()
        };
        match read {
            Err(error) => self.unreadable = Some(error.to_string()),
            Ok(bytes) => self.on_disk = bytes,
        }
        let Some(bytes) = &self.on_disk else { return };
        match encoding_rs::UTF_8.decode(bytes) {
            (text, _, false) if !text.contains('\0') => {
                let text = text.replace("\r\n", "\n").replace('\r', "\n");
                self.document = Some(Arc::new(Document::new(name, text)));
            }
            _ => {
                self.unreadable = Some(format!(
                    "{name} is not UTF-8 text, so it cannot be edited here."
                ))
            }
        }
    }

    /// With the byte-order mark and the line endings that it came with.
    fn bytes(&self) -> Option<Vec<u8>> {
        const MARK: &str = "\u{feff}";
        let old = self.on_disk.as_deref().unwrap_or_default();
        let mark = if old.starts_with(MARK.as_bytes()) {
            MARK
        } else {
            ""
        };
        let ending = if old.contains(&b'\r') { "\r\n" } else { "\n" };
        let text = self.document.as_ref()?.text.replace('\n', ending);
        Some([mark, &text].concat().into_bytes())
    }
}

/// A section, and a row of it.
pub(super) type Place = (Section, usize);

/// A file as it was before a change, and where the author was.
struct Earlier {
    file: String,
    text: Option<String>,
    place: Place,
}

pub(super) struct Files {
    pub disk: Disk,
    open: BTreeMap<String, File>,
    /// Oldest first.
    history: VecDeque<Earlier>,
}

impl Files {
    pub fn new(disk: Disk) -> Self {
        Self {
            disk,
            open: BTreeMap::new(),
            history: VecDeque::new(),
        }
    }

    fn read(disk: &Disk, name: &str) -> Result<Option<Vec<u8>>, EditError> {
        disk.read(name)
            .map_err(|error| EditError::unreadable(name, &error))
    }

    pub fn open(&mut self, name: &str) -> &mut File {
        self.open.entry(name.to_owned()).or_insert_with(|| {
            let mut file = File::default();
            file.take(name, Self::read(&self.disk, name));
            file
        })
    }

    pub fn get(&self, name: &str) -> Option<&File> {
        self.open.get(name)
    }

    /// Each file that differs from the disk, and whether it is to exist.
    pub fn unsaved(&self) -> impl Iterator<Item = (&String, bool)> {
        let unsaved = self.open.iter().filter(|(_, file)| file.unsaved);
        unsaved.map(|(name, file)| (name, file.document.is_some()))
    }

    pub fn conflict(&self) -> Option<&String> {
        self.open
            .iter()
            .find(|(_, file)| file.conflict)
            .map(|(name, _)| name)
    }

    pub fn can_undo(&self) -> bool {
        !self.history.is_empty()
    }

    /// Makes the file's present text the next thing that undo returns to.
    pub fn remember(&mut self, name: &str, place: Place) {
        let document = self.open(name).document.clone();
        let earlier = |history: &VecDeque<Earlier>| -> usize {
            history
                .iter()
                .filter_map(|earlier| earlier.text.as_ref())
                .map(String::len)
                .sum()
        };
        while self.history.len() >= MOST_UNDOS || earlier(&self.history) > UNDO_ROOM {
            self.history.pop_front();
        }
        let text = document.map(|document| document.text.clone());
        self.history.push_back(Earlier {
            file: name.to_owned(),
            text,
            place,
        });
    }

    pub fn set(&mut self, name: &str, document: Option<Document>) -> &mut File {
        let file = self.open(name);
        file.document = document.map(Arc::new);
        file.unsaved = file.conflict || file.bytes() != file.on_disk;
        file
    }

    /// Returns the name of the file that it changed, and where that change was made.
    pub fn undo(&mut self) -> Option<(String, Place)> {
        let Earlier { file, text, place } = self.history.pop_back()?;
        self.set(&file, text.map(|text| Document::new(&file, text)))
            .edition += 1;
        Some((file, place))
    }

    /// Takes in what other programs have written, except over edits that are not saved yet.
    pub fn refresh(&mut self) {
        for (name, file) in self.open.iter_mut().filter(|(_, file)| !file.unsaved) {
            let read = Self::read(&self.disk, name);
            let is_same = match &read {
                Ok(bytes) => {
                    *bytes == file.on_disk && (bytes.is_some() || file.unreadable.is_none())
                }
                Err(error) => file.unreadable == Some(error.to_string()),
            };
            if !is_same {
                file.take(name, read);
                // Undoing now would throw that other program's work away.
                self.history.retain(|earlier| earlier.file != *name);
            }
        }
    }

    /// Writes what it can. A file that has changed on disk meanwhile becomes a conflict.
    pub fn save(&mut self) -> Result<(), EditError> {
        let mut outcome = Ok(());
        for (name, file) in self
            .open
            .iter_mut()
            .filter(|(_, file)| file.unsaved && !file.conflict)
        {
            let bytes = file.bytes();
            match self
                .disk
                .replace(name, file.on_disk.as_deref(), bytes.as_deref())
            {
                Ok(true) => (file.on_disk, file.unsaved) = (bytes, false),
                Ok(false) => file.conflict = true,
                Err(cause) => {
                    outcome = Err(EditError::Unwritable {
                        file: name.clone(),
                        cause,
                    })
                }
            }
        }
        outcome
    }

    /// Settles the first conflict. Undo brings back the version that lost.
    pub fn resolve(&mut self, keep_mine: bool, place: Place) -> Result<(), EditError> {
        let Some(name) = self.conflict().cloned() else {
            return Ok(());
        };
        let theirs = Self::read(&self.disk, &name)?;
        let mine = self
            .open(&name)
            .document
            .as_ref()
            .map(|mine| mine.text.clone());
        if !keep_mine {
            self.remember(&name, place);
        }
        self.open(&name).take(&name, Ok(theirs));
        if keep_mine {
            self.remember(&name, place);
            self.set(&name, mine.map(|text| Document::new(&name, text)))
                .unreadable = None;
        }
        Ok(())
    }
}
