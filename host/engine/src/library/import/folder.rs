//! Importing a folder or a zip of many files, such as SillyTavern's data.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use footlight_content::ImportError;
use footlight_content::tavern_folder::{Files, Piece, Role, Survey};
use footlight_story::VaultId;
use footlight_story::vault::{Material, Scenario, VaultItem, VaultKind};

use super::file::{Intake, Refusal};
use super::{FolderReport, ImportOptions, ImportProgress, Imported, ImportedKind, Outcome};
use crate::blocking::blocking;
use crate::{Error, Library, Result};

/// What one user's files have become, by the keys that the others name them by.
#[derive(Default)]
pub(super) struct Known(BTreeMap<(VaultKind, String), VaultId>);

impl Known {
    pub fn get(&self, kind: VaultKind, key: &str) -> Option<VaultId> {
        self.0.get(&(kind, key.to_owned())).copied()
    }

    pub fn all(&self, kind: VaultKind, keys: &[String]) -> Vec<VaultId> {
        keys.iter().filter_map(|key| self.get(kind, key)).collect()
    }

    fn note(&mut self, piece: &Piece, imported: &Imported) {
        let kind = match imported.kind {
            ImportedKind::Card { .. } => VaultKind::Character,
            ImportedKind::Lorebook { .. } => VaultKind::Lorebook,
            ImportedKind::Persona => VaultKind::Persona,
            _ => return,
        };
        let item = imported.item.map(|id| ((kind, piece.key.clone()), id));
        self.0.extend(item);
    }
}

impl Library {
    /// Each file is all or nothing, and one that fails does not stop the rest.
    pub(super) async fn import_folder(
        &self,
        path: &Path,
        (files, survey): (Files, Survey),
        options: &ImportOptions,
    ) -> FolderReport {
        let files = Arc::new(files);
        let mut report = FolderReport {
            name: path.display().to_string(),
            imported: Vec::new(),
            failed: survey.unread,
            left_out: survey.left_out.into_iter().collect(),
            not_reached: survey.users.iter().map(Vec::len).sum(),
        };
        let (total, mut refused) = (report.not_reached, Vec::new());
        for pieces in survey.users {
            let mut known = Known::default();
            for piece in pieces {
                if options.control.is_cancelled() {
                    return report.with(refused);
                }
                options.control.report(ImportProgress {
                    done: total - report.not_reached,
                    total,
                    file: piece.file.display().to_string(),
                });
                let intake = Intake {
                    library: self,
                    options,
                    folder: Some((&piece, &known)),
                };
                match intake.piece(&piece, &files).await {
                    Ok(imported) => {
                        known.note(&piece, &imported);
                        report.imported.push((piece.file, imported));
                    }
                    Err(refusal) => refused.push((piece.file, refusal)),
                }
                report.not_reached -= 1;
            }
        }
        report.with(refused)
    }
}

impl FolderReport {
    /// Beside what was imported, a file that was never meant to be is left out, and is no failure.
    fn with(mut self, refused: Vec<(PathBuf, Refusal)>) -> Self {
        let fruitful = HashSet::<_>::from_iter(self.imported.iter().map(|it| it.0.parent()));
        for (file, refusal) in refused {
            let kind = match &refusal {
                _ if fruitful.is_empty() => None,
                Refusal::Unread(ImportError::Unused { several, .. }) => Some(*several),
                // Among cards, it is likely to be one that has lost its text.
                Refusal::Unread(ImportError::NoCard(_)) if !fruitful.contains(&file.parent()) => {
                    Some("folders of pictures that hold no card")
                }
                _ => None,
            };
            match kind {
                Some(kind) if self.left_out.contains(&kind) => {}
                Some(kind) => self.left_out.push(kind),
                None => self.failed.push((file, refusal.to_string())),
            }
        }
        self
    }
}

impl Intake<'_> {
    async fn piece(self, piece: &Piece, files: &Arc<Files>) -> Result<Imported, Refusal> {
        let files = files.clone();
        match &piece.role {
            Role::File | Role::Chat { .. } => {
                let folder = self.library.home().scratch()?;
                let (file, scratch) = (piece.file.clone(), folder.path().to_owned());
                let fetched = blocking(move || files.fetch(&file, &scratch)).await;
                let fetched = fetched.map_err(|cause| Error::request(cause.to_string()))?;
                self.file(&fetched.path).await
            }
            Role::Group { name } => {
                let item = VaultItem::new(name, Material::Scenario(Scenario::default()));
                Ok(self.described(piece, item, None).await?)
            }
            Role::Persona {
                name,
                persona,
                avatar,
                is_usual,
            } => {
                let (vault, avatar) = (self.library.vault(), avatar.clone());
                let picture = blocking(move || avatar.map(|file| files.read(&file))).await;
                let item = VaultItem::new(name, Material::Persona(persona.clone()));
                let imported = self.described(piece, item, picture).await?;
                let is_new = imported.outcome == Outcome::New;
                if *is_usual && is_new && vault.usual_persona().await?.is_none() {
                    vault.set_usual_persona(imported.item).await?;
                }
                Ok(imported)
            }
        }
    }

    /// Keeps what has no file of its own in the vault. It joins no story.
    async fn described(
        self,
        piece: &Piece,
        mut item: VaultItem,
        picture: Option<std::io::Result<Vec<u8>>>,
    ) -> Result<Imported> {
        let (mut spool, mut warning) = (self.spool()?, None);
        match picture.map(|bytes| spool.add(&bytes?)) {
            Some(Ok(Ok(id))) => item.picture = Some(id),
            Some(Ok(Err(refusal))) => warning = Some(format!("The avatar {refusal}.")),
            Some(Err(cause)) => warning = Some(format!("The avatar could not be read: {cause}")),
            None => {}
        }
        let identity = (&piece.key, &item.name, &item.picture, &item.material);
        let identity = serde_json::to_vec(&identity).unwrap_or_default();
        let options = ImportOptions {
            into: None,
            ..self.options.clone()
        };
        let intake = Intake {
            options: &options,
            ..self
        };
        let _lock = self.lock().await?;
        let hash = blake3::hash(&identity).to_string();
        let mut imported = intake.item(item, 0, &spool, &hash).await?;
        imported.warnings.extend(warning);
        Ok(imported)
    }
}
