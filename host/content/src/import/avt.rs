//! Aventuras's `.avt`: a whole story, with its branches, world state and pictures.

mod chapters;
mod document;
pub(crate) mod exact;
mod lines;
mod lore;
mod message;
mod pictures;
mod premise;
mod prose;
pub(crate) mod records;
mod remains;
mod setup;
mod snapshot;
mod stats;
mod stream;
mod turns;

use std::collections::BTreeSet;
use std::io::{BufReader, Read};

use footlight_story::{Mark, MarkKind, Tree};
use serde::Serialize;
use serde_json::Value;

use self::exact::ExactStory;
use self::lines::Lines;
pub(crate) use self::lines::MAIN;
use self::lore::Lore;
pub(crate) use self::pictures::KEYS as PICTURE_KEYS;
pub use self::remains::AvtRemains;
pub use self::setup::AvtSetup;
use self::snapshot::Context;
use super::{ImportError, Warnings, loose};
use crate::{Spool, World};

#[derive(Debug)]
pub struct ImportedStory {
    /// Its name is the story's title. Its playable characters are the player's.
    pub world: World,
    /// The entries have no token counts yet.
    pub tree: Tree,
    pub setup: AvtSetup,
    /// The author's note of a story that Footlight exported.
    pub note: String,
    /// The ids of those in the spool that the story uses.
    pub pictures: BTreeSet<String>,
    pub remains: AvtRemains,
    pub counts: StoryCounts,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct StoryCounts {
    pub entries: usize,
    /// Besides the main line.
    pub branches: usize,
    pub checkpoints: usize,
    pub chapters: usize,
    /// Those on entries.
    pub pictures: usize,
    pub lore_entries: usize,
}

pub(super) fn read(
    text: BufReader<impl Read>,
    stem: &str,
    spool: &mut Spool,
    warnings: &mut Warnings,
) -> Result<ImportedStory, ImportError> {
    let mut document = stream::read(text, spool, warnings)?;
    if document.messages.is_empty() {
        return Err(ImportError::NoEntries);
    }
    let mut lines = Lines::of(&mut document, warnings);
    let (top, story) = (&document.top, &document.top["story"]);
    let exact: ExactStory = exact::of(top);
    premise::note_omissions(&document, &lines, warnings);

    let mut world = premise::world(top, stem, spool, warnings)?;
    world.info.stats = stats::define(&document);
    if let Some(premise) = exact.premise {
        premise.give_to(&mut world.info);
    }
    let context = Context::new(&document, &lines, &world.info.stats);
    world.characters = premise::cast(exact.sheets, &lines, &context);
    let lore = Lore::gather(&lines, warnings);

    let mut remains = AvtRemains::of(&document, &lines, &context);
    let mut built = turns::build(&document, &mut lines, &context, &mut remains, warnings);
    let chapters = chapters::add(&document, &lines, &mut built, &mut remains, warnings);
    let illustrations = pictures::add(&document, &lines, &mut built, &mut remains, warnings);
    lore.divide(&lines, &mut built);
    let (tree, lore_entries) = (built.tree, lore.count(lines.active));
    world.lore = lore.entries;
    let is_checkpoint = |mark: &&Mark| mark.kind == MarkKind::Checkpoint;
    Ok(ImportedStory {
        counts: StoryCounts {
            entries: lines.messages.len(),
            branches: lines.all[1..].iter().flat_map(|line| &line.name).count(),
            checkpoints: tree.marks.iter().filter(is_checkpoint).count(),
            chapters,
            pictures: illustrations,
            lore_entries,
        },
        pictures: pictures::used(&tree, &world),
        setup: AvtSetup::read(story),
        note: exact.note,
        world,
        tree,
        remains,
    })
}

/// An id, which is opaque. Null and empty text are none.
fn id(value: &Value) -> Option<String> {
    loose::text(value).filter(|id| !id.is_empty())
}

/// Trimmed, and empty if there is none.
fn words(value: &Value) -> String {
    loose::text(value).unwrap_or_default().trim().to_owned()
}

fn is_on(value: &Value) -> bool {
    loose::flag(value) == Some(true)
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}
