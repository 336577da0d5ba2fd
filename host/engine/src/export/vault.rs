//! What is in the vault, and a story's lore, as files.

use std::path::Path;

use footlight_content::export::{CardFormat, LoreFormat, write_card, write_item, write_lorebook};
use footlight_story::vault::{Book, Material, VaultItem, VaultKind};
use footlight_story::{StoryId, VaultId};
use tokio::runtime::Handle;

use super::{Exported, Output, by_extension};
use crate::blocking::blocking;
use crate::vault::Vault;
use crate::{Error, Library, Result};

/// Those that an item of this kind is exported with, the usual one first.
pub fn extensions(kind: VaultKind) -> &'static [&'static str] {
    match kind {
        VaultKind::Character => &["png", "json", "charx"],
        VaultKind::Lorebook => &["json", "yaml", "yml"],
        VaultKind::Persona | VaultKind::Scenario => &["json"],
    }
}

/// The format that the file's extension names, which must be `wanted` if that is given.
pub fn lore_format(path: &Path, wanted: Option<LoreFormat>) -> Result<LoreFormat> {
    let formats = wanted.map_or(vec![LoreFormat::Json, LoreFormat::Yaml], |it| vec![it]);
    let named = |format: LoreFormat| format.extensions().iter().map(move |it| (*it, format));
    let what = wanted.map_or("a lorebook", LoreFormat::title);
    by_extension(path, what, formats.into_iter().flat_map(named))
}

impl Vault {
    /// Writes the format that the extension names. With `format`, it writes the item's lore.
    pub async fn export(
        &self,
        id: VaultId,
        path: &Path,
        format: Option<LoreFormat>,
    ) -> Result<Exported> {
        let (library, item) = (&self.0, self.get(id).await?.item);
        let (kind, has_links) = (item.kind(), !item.links.is_empty());
        let book = match &item.material {
            Material::Lorebook(book) => Some(book),
            Material::Character(card) => card.book.as_ref().filter(|_| format.is_some()),
            Material::Persona(_) | Material::Scenario(_) => None,
        };
        let mut exported = match (book, format) {
            (Some(book), _) => {
                let format = lore_format(path, format)?;
                write_book(library, item.name, book.clone(), path, format).await?
            }
            (None, Some(_)) => {
                let name = item.name;
                return Err(Error::request(format!("{name} has no lorebook to export.")));
            }
            (None, None) => write_whole(library, item, path).await?,
        };
        if has_links {
            let warning = format!("What the {kind} links to is not in the file. Export that too.");
            exported.warnings.push(warning);
        }
        Ok(exported)
    }
}

impl Library {
    /// Writes a story's lore, secrets included, as a lorebook with the story's title.
    pub async fn export_lore(
        &self,
        story: StoryId,
        path: &Path,
        format: Option<LoreFormat>,
    ) -> Result<Exported> {
        let format = lore_format(path, format)?;
        let story = crate::story::Story::load(self, story).await?;
        let title = story.status.title.clone();
        let book = Book {
            entries: story.lore_entries(self).await?,
            ..Book::default()
        };
        if book.entries.is_empty() {
            return Err(Error::request(format!("{title} has no lore to export.")));
        }
        write_book(self, title, book, path, format).await
    }
}

async fn write_book(
    library: &Library,
    name: String,
    book: Book,
    path: &Path,
    format: LoreFormat,
) -> Result<Exported> {
    write(library, path, move |out| {
        write_lorebook(&name, &book, format, out)
    })
    .await
}

async fn write_whole(library: &Library, item: VaultItem, path: &Path) -> Result<Exported> {
    let kind = item.kind();
    let choices = extensions(kind).iter().map(|it| (*it, *it));
    let format = match by_extension(path, &format!("a {kind}"), choices)? {
        "png" => CardFormat::Png,
        "charx" => CardFormat::Charx,
        _ => CardFormat::Json,
    };
    // A card may have hundreds of pictures, so each is read as it is written.
    let (reader, runtime) = (library.clone(), Handle::current());
    let mut picture = move |id: &str| {
        runtime
            .block_on(reader.picture(id))
            .map_err(std::io::Error::other)
    };
    let writer = move |out: &mut Output| match kind {
        VaultKind::Character => write_card(&item, format, &mut picture, out),
        _ => {
            let own = item.picture.as_deref().map(picture).transpose()?.flatten();
            write_item(&item, own.as_deref(), out).map(|()| Vec::new())
        }
    };
    write(library, path, writer).await
}

async fn write(
    library: &Library,
    path: &Path,
    writer: impl FnOnce(&mut Output) -> std::io::Result<Vec<String>> + Send + 'static,
) -> Result<Exported> {
    let mut out = Output::create(library, path)?;
    let (written, out) = blocking(move || (writer(&mut out), out)).await;
    let warnings = written.map_err(out.failed())?;
    out.finish().await?;
    Ok(Exported { warnings })
}
