//! Answering a computer that is taking. Nothing in the library changes, but for new revisions.

use std::collections::HashMap;

use footlight_store::{StoreError, VaultFilter};
use footlight_story::{MarkKind, StoryId, TreeTurn, TurnId};
use serde::Serialize;
use tokio::sync::watch;
use uuid::Uuid;

use super::credits::Credits;
use super::message::{Ask, Line, Offer, Offered, Outlined, Want};
use super::record::{Digest, Key};
use super::stock::Stock;
use super::{Direction, Progress, Report, Selection, Shelf};
use crate::archive::wire;
use crate::{Error, Library, Result};

/// Bytes after which an answer takes no more lines.
const FULL: usize = 1 << 20;

/// The shelf that the taker is asking about.
struct Open {
    stock: Stock,
    /// Those in the offer.
    turns: HashMap<TurnId, TreeTurn>,
}

pub async fn list(library: &Library, selection: &Selection) -> Result<Vec<Offered>> {
    let stories = library.store().stories().await?.into_iter();
    let stories = stories.filter(|story| story.deleted_at.is_none());
    let mut shelves = Vec::from_iter(stories.map(|story| Offered {
        shelf: Shelf::Story(story.id),
        title: story.title,
        created_at: story.created_at,
        played_at: story.played_at,
        size: story.words,
    }));
    let items = library.vault().list(&VaultFilter::default()).await?;
    if let Some(changed_at) = items.iter().map(|item| item.changed_at).max() {
        shelves.push(Offered {
            shelf: Shelf::Vault,
            title: String::new(),
            created_at: 0,
            played_at: changed_at,
            size: items.len() as u32,
        });
    }
    shelves.retain(|offered| selection.has(offered.shelf));
    Ok(shelves)
}

/// Returns the taker's report.
pub async fn give(
    library: &Library,
    line: &mut Line,
    selection: &Selection,
    progress: &watch::Sender<Progress>,
) -> Result<Report> {
    let (shelves, mut open) = (list(library, selection).await?, None);
    let unopened = || Error::request("That has not been offered.");
    loop {
        match line.0.receive().await? {
            Ask::Shelves => line.reply(Ok(&shelves)).await?,
            Ask::Open {
                shelf,
                ledger,
                bands,
            } => {
                let done = shelves.iter().position(|it| it.shelf == shelf);
                let done = done.ok_or_else(unopened)?;
                progress.send_replace(Progress {
                    direction: Direction::Push,
                    title: shelves[done].title.clone(),
                    done,
                    total: shelves.len(),
                    bytes: line.0.bytes,
                });
                open = None;
                let offer = Open::new(library, shelf, ledger, &bands).await;
                let offer = offer.map(|(opened, offer)| {
                    open = Some(opened);
                    offer
                });
                line.reply(offer).await?;
            }
            Ask::Records(wanted) => {
                let open = open.as_mut().ok_or_else(unopened)?;
                line.reply_bytes(open.records(&wanted).await).await?;
            }
            Ask::Turns(wanted) => {
                let open = open.as_ref().ok_or_else(unopened)?;
                line.reply_bytes(open.turns(&wanted)).await?;
            }
            Ask::Pictures(hashes) => {
                let pictures = library.store().pictures_among(&hashes).await;
                line.reply(pictures.map_err(Error::from)).await?;
            }
            Ask::Picture(hash) => {
                let picture = library.picture(&hash).await;
                let picture = picture.and_then(|bytes| bytes.ok_or_else(overtaken));
                line.reply_bytes(picture).await?;
            }
            Ask::Done(report) => return Ok(report),
        }
        progress.send_modify(|progress| progress.bytes = line.0.bytes);
    }
}

fn overtaken() -> Error {
    StoreError::Overtaken.into()
}

impl Open {
    async fn new(
        library: &Library,
        shelf: Shelf,
        ledger: Digest,
        bands: &[Uuid],
    ) -> Result<(Self, Offer)> {
        // The records first, so that each checkpoint's turn is in the tree.
        let mut stock = Stock::read(library, shelf).await?;
        let (mut offer, mut turns) = (Offer::default(), HashMap::new());
        if stock.entries().digest() != ledger {
            offer.versions = stock.entries().offer();
        }
        if let Shelf::Story(story) = shelf {
            turns = outline(library, story, bands, stock.credits(), &mut offer).await?;
        }
        Ok((Self { stock, turns }, offer))
    }

    async fn records(&mut self, wanted: &[(Key, Digest)]) -> Result<Vec<u8>> {
        let mut lines = Vec::new();
        for (key, content) in wanted {
            let record = self.stock.record(key).await?;
            let record = record.filter(|record| Digest::of(record) == *content);
            if !add_line(&mut lines, &record.ok_or_else(overtaken)?)? {
                break;
            }
        }
        Ok(lines)
    }

    fn turns(&self, wanted: &[Want]) -> Result<Vec<u8>> {
        let mut lines = Vec::new();
        for want in wanted {
            let mut node = self.turns.get(&want.turn).ok_or_else(overtaken)?.clone();
            node.results.retain(|it| want.results.contains(&it.id));
            if !want.whole {
                node.turn.entries.clear();
                node.turn.corrections.clear();
                node.turn.writes.clear();
            }
            if !add_line(&mut lines, &wire::Turn::from(node))? {
                break;
            }
        }
        Ok(lines)
    }
}

/// Adds the turns of the bands that differ from the taker's to an offer, and returns them.
async fn outline(
    library: &Library,
    story: StoryId,
    theirs: &[Uuid],
    credits: &Credits,
    offer: &mut Offer,
) -> Result<HashMap<TurnId, TreeTurn>> {
    let mut turns = HashMap::new();
    let Some(mut tree) = library.store().tree_unlike(story, theirs).await? else {
        return Ok(turns);
    };
    for node in tree.turns {
        let results = node.results.iter();
        let results = results.map(|it| (it.plugin.clone(), it.step, it.id));
        let outlined = Outlined(node.turn.id, node.parent, results.collect());
        offer.turns.push(outlined);
        turns.insert(node.turn.id, node);
    }
    tree.marks.retain(|mark| mark.kind == MarkKind::Branch);
    let (branches, credits) = credits.give(tree.head, tree.marks);
    (offer.head, offer.branches, offer.credits) = (Some(tree.head), wire::each(branches), credits);
    Ok(turns)
}

/// Returns whether there is room for another.
fn add_line(lines: &mut Vec<u8>, value: &impl Serialize) -> Result<bool> {
    serde_json::to_writer(&mut *lines, value).map_err(StoreError::from)?;
    lines.push(b'\n');
    Ok(lines.len() < FULL)
}
