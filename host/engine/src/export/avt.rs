//! Exporting a story for Aventuras.

use std::io::{self, BufWriter};

use footlight_content::export::{AvtStory, write_avt};
use footlight_content::{AvtRemains, AvtSetup};
use footlight_story::StoryId;
use serde::{Deserialize, Serialize};
use tokio::runtime::Handle;

use super::Output;
use crate::blocking::blocking;
use crate::story::Story;
use crate::{Library, Result};

/// What the file that a story came from had, and Footlight has no use for.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Kept(pub AvtRemains);

impl footlight_store::Authored for Kept {
    const KIND: &'static str = "aventuras";
}

pub(super) async fn write(library: &Library, id: StoryId, out: &mut Output) -> Result<Vec<String>> {
    let (
        store,
        Story {
            status, authored, ..
        },
    ) = (library.store(), Story::load(library, id).await?);
    let Kept(remains) = store.authored(id).await?.pop().unwrap_or_default();
    let story = AvtStory {
        id,
        title: status.title,
        world: authored.world.clone(),
        cover: status.cover,
        sheets: authored.sheets.to_vec(),
        player: authored.player().id,
        lore: store.authored(id).await?,
        removed_lore: crate::lore::removed_lore(library, id).await?,
        note: authored.note.clone(),
        setup: AvtSetup::of(&authored.composition, authored.seating.seat),
        start: authored.blank_state(),
        tree: store.tree(id).await?,
        remains,
    };
    let (library, runtime, file) = (library.clone(), Handle::current(), out.file()?);
    let written = blocking(move || {
        let mut picture = |id: &str| {
            let read = runtime.block_on(library.store().picture(id));
            read.map_err(io::Error::other)
        };
        write_avt(&story, &mut picture, BufWriter::new(file))
    });
    written.await.map_err(out.failed())
}
