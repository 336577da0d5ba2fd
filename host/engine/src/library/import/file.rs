//! Importing one file, whatever it holds.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use footlight_content::tavern_folder::Piece;
use footlight_content::{
    ImportContent, ImportError, ImportFile, ImportedStory, SamplerPreset, Spool,
};
use footlight_store::{AuthoredRecord, Receipt, VaultFilter};
use footlight_story::vault::{Material, VaultItem, VaultKind};
use footlight_story::{StoryId, VaultId};

use super::folder::Known;
use super::{ImportOptions, Imported, ImportedKind, Outcome};
use crate::backup::Lock;
use crate::blocking::blocking;
use crate::{Arrival, Error, Library, Result, is_archive, is_backup};

/// The import of one file.
#[derive(Clone, Copy)]
pub(super) struct Intake<'a> {
    pub library: &'a Library,
    pub options: &'a ImportOptions,
    /// For a file of a folder: what the folder says of it, and what came before it.
    pub folder: Option<(&'a Piece, &'a Known)>,
}

/// Why a file was not imported. It does not name the file.
#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error(transparent)]
    Unread(#[from] ImportError),
    #[error(transparent)]
    Other(#[from] Error),
}

impl Library {
    /// Imports a card, lorebook, chat, story or preset. It is all or nothing.
    pub async fn import(&self, path: &Path, into: Option<StoryId>) -> Result<Imported> {
        let options = ImportOptions {
            into,
            ..ImportOptions::default()
        };
        self.import_file(path, &options).await
    }

    pub(super) async fn import_file(
        &self,
        path: &Path,
        options: &ImportOptions,
    ) -> Result<Imported> {
        let intake = Intake {
            library: self,
            options,
            folder: None,
        };
        intake.file(path).await.map_err(|cause| {
            Error::request(format!("{} was not imported: {cause}", path.display()))
        })
    }
}

impl Intake<'_> {
    pub async fn file(self, path: &Path) -> Result<Imported, Refusal> {
        let (owned, mut spool) = (path.to_owned(), self.spool()?);
        let read = blocking(move || {
            if is_backup(&owned) {
                return Err(Refusal::Other(Error::request(format!(
                    "this is a backup of a whole library. To put it in this library's place, run \
                     `footlight restore {owned:?}`, or use Backups in the window's Settings."
                ))));
            }
            if is_archive(&owned) {
                return Ok(None);
            }
            let file = ImportFile::read(&owned, &mut spool)?;
            let hash = match file.content {
                ImportContent::Chat(_) => String::new(),
                _ => hash_of(&owned).map_err(Error::io(&owned))?,
            };
            Ok(Some((file, spool, hash)))
        });
        let Some((file, spool, hash)) = read.await? else {
            return Ok(self.archive(path).await?);
        };
        let _lock = self.lock().await?;
        let mut imported = match file.content {
            ImportContent::Card(card) => self.item(card.item, card.version, &spool, &hash).await?,
            ImportContent::Item(item) => self.item(item, 0, &spool, &hash).await?,
            ImportContent::Lorebook(book) => {
                let item = VaultItem::new(&book.name, Material::Lorebook(book.book));
                self.item(item, 0, &spool, &hash).await?
            }
            ImportContent::Chat(chat) => self.chat(chat, path).await?,
            ImportContent::Story(story) => self.story(*story, &spool, hash).await?,
            ImportContent::Preset(preset) => self.preset(preset).await?,
        };
        let was_here = imported.item.is_some() && imported.outcome == Outcome::Grown;
        if imported.outcome != Outcome::Same && !was_here {
            imported.warnings.splice(..0, file.warnings);
        }
        Ok(self.with_note_on_story(imported))
    }

    async fn archive(self, path: &Path) -> Result<Imported> {
        let _lock = self.lock().await?;
        let name = self.options.copy_name.unwrap_or(crate::copies::in_english);
        let unpacked = (self.library).import_archive(path, self.options.again.then_some(name));
        let unpacked = unpacked.await?;
        let mut imported = Imported {
            story: Some(unpacked.story),
            warnings: unpacked.warnings,
            ..Imported::new(ImportedKind::Story { counts: None }, &unpacked.title)
        };
        match unpacked.outcome {
            Arrival::New => {}
            // The warnings say how the file differs from the story.
            Arrival::Same if !imported.warnings.is_empty() => imported.outcome = Outcome::Same,
            Arrival::Same => imported.mark_same(&unpacked.title),
            Arrival::Added { .. } => imported.outcome = Outcome::Grown,
        }
        Ok(self.with_note_on_story(imported))
    }

    async fn story(self, story: ImportedStory, spool: &Spool, hash: String) -> Result<Imported> {
        let counts = Some(story.counts);
        let mut imported = Imported::new(ImportedKind::Story { counts }, &story.world.info.name);
        let receipt = Receipt {
            hash,
            ..Receipt::default()
        };
        let store = self.library.store();
        let earlier = store.receipts_like(&receipt).await?;
        if let Some(earlier) = earlier.first().filter(|_| !self.options.again) {
            imported.story = Some(earlier.story);
            imported.mark_same(&earlier.title);
            return Ok(imported);
        }
        self.warn_of_namesake(&imported.name, &mut imported.warnings)
            .await?;
        let extra = vec![AuthoredRecord::new(&receipt)?];
        let added = self
            .library
            .add_story(story, spool, extra, &mut imported.warnings);
        imported.story = Some(added.await?);
        Ok(imported)
    }

    async fn preset(self, preset: SamplerPreset) -> Result<Imported> {
        let preset = self.library.models().import_preset(preset).await?;
        let mut imported = Imported {
            warnings: preset.warnings,
            ..Imported::new(ImportedKind::Preset, &preset.profile)
        };
        if !preset.is_new {
            imported.mark_same(&preset.profile);
        }
        Ok(imported)
    }

    async fn warn_of_namesake(self, title: &str, warnings: &mut Vec<String>) -> Result<()> {
        let titles = self.library.store().titles().await?;
        if !self.options.again && titles.iter().any(|(_, own)| own == title) {
            warnings.push(format!(
                "There is already a story called {title:?}. This one is kept beside it."
            ));
        }
        Ok(())
    }

    fn with_note_on_story(self, mut imported: Imported) -> Imported {
        if self.options.into.is_some() && imported.story != self.options.into {
            imported.warnings.push(super::NOT_FOR_A_STORY.to_owned());
        }
        imported
    }

    /// What the file's folder calls by this name, or else the last changed of that name in the vault.
    pub async fn find(self, kind: VaultKind, name: &str) -> Result<Option<VaultId>> {
        match self.folder.and_then(|(_, known)| known.get(kind, name)) {
            Some(id) => Ok(Some(id)),
            None => Ok(self.named(kind, name).await?.first().copied()),
        }
    }

    pub async fn named(self, kind: VaultKind, name: &str) -> Result<Vec<VaultId>> {
        let filter = VaultFilter {
            kind: Some(kind),
            name: Some(name.to_owned()),
            ..VaultFilter::default()
        };
        let rows = self.library.vault().list(&filter).await?;
        Ok(rows.into_iter().map(|row| row.id).collect())
    }

    pub fn spool(self) -> Result<Spool> {
        let scratch = &self.library.home().data;
        Spool::new(scratch).map_err(Error::io(scratch))
    }

    /// While it is held, no other import comes between looking for a file and saving it.
    pub async fn lock(self) -> Result<Lock> {
        let path = self.library.home().data.join("import.lock");
        blocking(move || Lock::exclusive(&path)).await
    }
}

/// The same for a file that an editor has given a byte-order mark or other line ends.
fn hash_of(path: &Path) -> io::Result<String> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
    if file.fill_buf()?.starts_with("\u{FEFF}".as_bytes()) {
        file.consume(3);
    }
    let (mut hasher, mut kept) = (blake3::Hasher::new(), Vec::new());
    loop {
        // Short runs are gathered, since long ones are hashed many times faster.
        let read = (&mut file).take(1 << 16).read_until(b'\r', &mut kept)?;
        kept.pop_if(|last| *last == b'\r');
        if read == 0 || kept.len() >= 1 << 16 {
            hasher.update(&kept);
            kept.clear();
        }
        if read == 0 {
            return Ok(hasher.finalize().to_string());
        }
    }
}
