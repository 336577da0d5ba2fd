//! The models folder.
//!
//! `NAME.gguf` is a whole model, `NAME.gguf.part` a download under way, and `NAME.gguf.link` holds
//! the path of a model that is kept elsewhere. Symbolic links need a privilege on Windows.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use crate::model::{bytes, cores, memory};
use crate::{Fit, Listing, LocalError, LocalModel, Options, Presence, Result};

/// How every GGUF file begins.
const MAGIC: &[u8] = b"GGUF";
const LAST_WRITE: Duration = Duration::from_secs(2);

pub struct Folder<'a> {
    pub path: PathBuf,
    pub options: &'a Options,
    /// The computer's, in bytes.
    pub memory: u64,
    /// How many threads its processors run at once.
    pub cores: usize,
}

impl<'a> Folder<'a> {
    pub fn new(path: PathBuf, options: &'a Options) -> Self {
        Self {
            path,
            options,
            memory: memory(),
            cores: cores(),
        }
    }

    /// The catalogue, and then the player's own models by name.
    pub fn models(&self) -> Vec<LocalModel> {
        let listings = self.options.listings();
        let mut own = self.files();
        let mut models = Vec::from_iter(listings.iter().map(|listing| {
            own.remove(&listing.file);
            LocalModel::listed(listing, self.presence(&listing.file), self.memory)
        }));
        let suits = |listing: &Listing| {
            let from = listing.suggested_from;
            from.is_some_and(|from| bytes(from) <= self.memory) && listing.least_cores <= self.cores
        };
        if let Some(suggested) = listings.iter().rposition(suits) {
            models[suggested].fit = Fit::Suggested;
        }
        let own = own.iter();
        models.extend(own.map(|file| LocalModel::own(file, size(&self.locate(file)), self.memory)));
        models
    }

    /// By its id or its file's name.
    pub fn model(&self, name: &str) -> Result<LocalModel> {
        let models = self.models();
        let found = models.iter().find(|model| model.is_called(name));
        found.cloned().ok_or_else(|| LocalError::Unknown {
            name: name.to_owned(),
            known: Vec::from_iter(models.iter().map(|model| model.id.as_str())).join(", "),
        })
    }

    /// The best model that is here, for a player who has chosen none.
    pub fn usual(&self) -> Option<LocalModel> {
        let models = self.models().into_iter();
        let present = models.filter(|model| model.presence == Presence::Present);
        present.max_by_key(|model| {
            let fits = model.fit != Fit::TooLarge;
            let suggested = model.fit == Fit::Suggested && !model.for_trying;
            (fits, suggested, model.size)
        })
    }

    /// Where a model's weights are, if they are there.
    pub fn weights(&self, model: &LocalModel) -> Result<PathBuf> {
        let path = self.locate(&model.file);
        match model.presence {
            Presence::Present => Ok(path),
            _ if model.in_catalogue => Err(LocalError::NotDownloaded {
                name: model.name.clone(),
                id: model.id.clone(),
            }),
            _ => Err(LocalError::Moved(path)),
        }
    }

    /// Takes a GGUF file where it lies.
    pub fn add(&self, path: &Path) -> Result<LocalModel> {
        let path = std::path::absolute(path).map_err(LocalError::io(path))?;
        if !is_gguf(&path).map_err(LocalError::io(&path))? {
            return Err(LocalError::NotGguf(path));
        }
        let name = path.file_name().and_then(|name| name.to_str());
        let Some((name, target)) = name.zip(path.to_str()) else {
            return Err(LocalError::NotUnicode(path));
        };
        let file = format!("{}.gguf", name.strip_suffix(".gguf").unwrap_or(name));
        match self.locate(&file).canonicalize() {
            Ok(known) if path.canonicalize().is_ok_and(|path| path == known) => {}
            Ok(_) => return Err(LocalError::NameTaken(file)),
            Err(_) => {
                let link = self.link(&file);
                fs::create_dir_all(&self.path).map_err(LocalError::io(&self.path))?;
                fs::write(&link, target).map_err(LocalError::io(&link))?;
            }
        }
        self.model(&file)
    }

    /// Deletes a model or a part of one. A file that is kept elsewhere is only forgotten.
    pub fn delete(&self, model: &LocalModel) -> Result<()> {
        let file = &model.file;
        // A download that has just been cancelled keeps the lock until its last write is done.
        let began = Instant::now();
        let _lock = loop {
            match self.lock(file)? {
                Some(lock) => break lock,
                None if began.elapsed() < LAST_WRITE => thread::sleep(LAST_WRITE / 100),
                None => return Err(LocalError::Downloading(model.name.clone())),
            }
        };
        for path in [self.path.join(file), self.part(file), self.link(file)] {
            match fs::remove_file(&path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                removed => removed.map_err(LocalError::io(&path))?,
            }
        }
        Ok(())
    }

    pub(crate) fn presence(&self, file: &str) -> Presence {
        match size(&self.locate(file)) {
            Some(_) => Presence::Present,
            None => (size(&self.part(file)).filter(|size| *size > 0))
                .map_or(Presence::Absent, Presence::Partial),
        }
    }

    pub(crate) fn part(&self, file: &str) -> PathBuf {
        self.path.join(format!("{file}.part"))
    }

    /// The right to write a model's files, among all processes. `None` while another has it.
    pub(crate) fn lock(&self, file: &str) -> Result<Option<File>> {
        let locks = self.path.join(".locks");
        fs::create_dir_all(&locks).map_err(LocalError::io(&locks))?;
        let path = locks.join(format!("{file}.lock"));
        let lock = File::create(&path).map_err(LocalError::io(&path))?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(lock)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(LocalError::Io { path, cause }),
        }
    }

    fn link(&self, file: &str) -> PathBuf {
        self.path.join(format!("{file}.link"))
    }

    fn locate(&self, file: &str) -> PathBuf {
        let here = self.path.join(file);
        match here.exists() {
            true => here,
            false => fs::read_to_string(self.link(file)).map_or(here, PathBuf::from),
        }
    }

    /// The names of the models that are here or are linked to.
    fn files(&self) -> BTreeSet<String> {
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let models = names.filter_map(|name| match name.strip_suffix(".link") {
            Some(linked) => Some(linked.to_owned()),
            None => (!name.starts_with('.')).then_some(name),
        });
        models.filter(|name| name.ends_with(".gguf")).collect()
    }
}

fn size(path: &Path) -> Option<u64> {
    let file = fs::metadata(path).ok().filter(fs::Metadata::is_file);
    file.map(|file| file.len())
}

fn is_gguf(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    // Opening a pipe would wait for its writer.
    if fs::metadata(path)?.is_file() {
        let file = File::open(path)?;
        file.take(MAGIC.len() as u64).read_to_end(&mut start)?;
    }
    Ok(start == MAGIC)
}
