//! Asking another computer for what this library lacks, one shelf at a time.

use std::collections::HashSet;

use footlight_store::{Known, Pictures, StoreError};
use footlight_story::{Growth, Mark, StoryId, TreeTurn, clip_name};
use tokio::sync::watch;

use super::inbox::{self, Inbox};
use super::ledger::{Rival, Verdict, Version};
use super::message::{Ask, Line, Offer, Offered, Outlined, Want};
use super::record::{Key, Record};
use super::stock::{Changes, Stock};
use super::{Direction, Moved, Outcome, Progress, Report, Selection, Shelf};
use crate::archive::wire;
use crate::story::with_tokens;
use crate::{Error, Library, Result};

/// A record, and what is to become of it.
struct Arrived {
    key: Key,
    version: Version,
    verdict: Verdict,
    record: Record,
}

/// A shelf that fails is reported and passed over. Only the loss of the connection ends it early.
pub async fn take(
    library: &Library,
    line: &mut Line,
    selection: &Selection,
    progress: &watch::Sender<Progress>,
) -> Result<Report> {
    let mut shelves: Vec<Offered> = line.ask(&Ask::Shelves).await?;
    shelves.retain(|offered| selection.has(offered.shelf));
    let mut report = Report::default();
    for (done, offered) in shelves.iter().enumerate() {
        let title = clip_name(&offered.title.replace(char::is_control, " ")).unwrap_or_default();
        let nothing = |outcome| Moved::nothing(offered.shelf, &title, outcome);
        progress.send_replace(Progress {
            direction: Direction::Pull,
            title: title.clone(),
            done,
            total: shelves.len(),
            bytes: line.0.bytes,
        });
        let mut moved = nothing(Outcome::Updated);
        let taken = async {
            if admit(library, selection, &mut moved).await? {
                take_shelf(library, line, offered, progress, &mut moved).await?;
            }
            Ok(())
        };
        match taken.await {
            Err(lost @ Error::Link(_)) => return Err(lost),
            Err(error) => report.shelves.push(Moved {
                problem: Some(error.to_string()),
                ..nothing(Outcome::Failed)
            }),
            Ok(()) if moved == nothing(Outcome::Updated) => {}
            Ok(()) => report.shelves.push(moved),
        }
    }
    let has_failed = |moved: &Moved| moved.outcome == Outcome::Failed;
    if *selection == Selection::Everything && !report.shelves.iter().any(has_failed) {
        inbox::discard(&library.home().inbox(line.0.device.id)).await;
    }
    line.0.send(&Ask::Done(report.clone())).await?;
    Ok(report)
}

/// A story that was deleted here comes back only if it is asked for by name.
async fn admit(library: &Library, selection: &Selection, moved: &mut Moved) -> Result<bool> {
    let story = match moved.shelf {
        Shelf::Story(story) if story.0.is_nil() => return Err(StoreError::NoStory.into()),
        Shelf::Story(story) if library.store().was_deleted(story).await? => story,
        _ => return Ok(true),
    };
    if *selection == Selection::Everything {
        moved.outcome = Outcome::Deleted;
        return Ok(false);
    }
    if library.store().stamp(story).await?.is_some() {
        library.restore_story(story).await?;
        moved.outcome = Outcome::Restored;
    }
    Ok(true)
}

async fn take_shelf(
    library: &Library,
    line: &mut Line,
    offered: &Offered,
    progress: &watch::Sender<Progress>,
    moved: &mut Moved,
) -> Result<()> {
    let (shelf, device) = (offered.shelf, line.0.device.clone());
    let story = StoryId(shelf.id());
    let mut stock = Stock::read(library, shelf).await?;
    let open = Ask::Open {
        shelf,
        ledger: stock.entries().digest(),
        bands: library.store().bands(story).await?,
    };
    let offer: Offer = line.ask(&open).await?;
    if offer.versions.is_empty() && offer.turns.is_empty() {
        return Ok(());
    }

    let folder = library.home().inbox(device.id).join(story.to_string());
    let mut inbox = Inbox::new(line, progress, folder.clone());
    let arrived = fetch_records(&mut stock, offer.versions, &mut inbox).await?;
    let ids = Vec::from_iter(offer.turns.iter().map(|Outlined(id, ..)| *id));
    let known = library.store().known(story, &ids).await?;
    let wanted = wanted_turns(offer.turns, known, &mut stock, moved);
    let turns: Vec<wire::Turn> = inbox.list(&wanted, Ask::Turns).await?;
    let (files, refers_to) = inbox.pictures(library).await?;
    moved.pictures = files.len();

    let stored = async {
        let mut changes = enter(&mut stock, arrived, &device.name, moved).await?;
        let mut marks: Vec<Mark> = wire::each(offer.branches);
        let turns: Vec<TreeTurn> = with_tokens(wire::each(turns)).await;
        let new = turns.iter().zip(&wanted).filter(|(_, want)| want.whole);
        let new = Vec::from_iter(new.map(|(node, _)| node));
        let lines = (stock.credits()).take(&device.name, offer.credits, &marks, &new);
        marks.append(&mut changes.story.growth.marks);
        changes.story.dates = (offered.created_at, offered.played_at);
        changes.story.growth = Growth {
            turns,
            head: offer.head,
            marks,
            lines,
        };
        if stock.is_new() {
            moved.outcome = Outcome::New;
        }
        let pictures = Pictures {
            files,
            ..Pictures::default()
        };
        moved.branches = stock.save(changes, pictures, refers_to).await?;
        Ok(())
    };
    let stored = stored.await;
    inbox::discard(&folder).await;
    stored
}

async fn fetch_records(
    stock: &mut Stock,
    mut offered: Vec<(Key, Version)>,
    inbox: &mut Inbox<'_>,
) -> Result<Vec<Arrived>> {
    let (is_new, is_vault) = (stock.is_new(), stock.shelf == Shelf::Vault);
    offered.retain(|(key, _)| matches!(key, Key::Item(_)) == is_vault && (is_new || !key.stays()));
    let weigh = |(key, version)| Some((stock.entries().weigh(&key, &version)?, key, version));
    let needed = Vec::from_iter(offered.into_iter().filter_map(weigh));
    let wanted = Vec::from_iter(needed.iter().map(|(_, key, it)| (key.clone(), it.content)));
    let records: Vec<Record> = inbox.list(&wanted, Ask::Records).await?;
    let arrive = |((verdict, key, version), record): (_, Record)| {
        Ok(Arrived {
            record: record.checked(&key)?,
            key,
            version,
            verdict,
        })
    };
    needed.into_iter().zip(records).map(arrive).collect()
}

/// Enters records in the ledger, and returns the changes that they make.
async fn enter(
    stock: &mut Stock,
    mut arrived: Vec<Arrived>,
    from: &str,
    moved: &mut Moved,
) -> Result<Changes> {
    let taken = arrived.iter().filter(|it| it.verdict == Verdict::Take);
    let taken = Vec::from_iter(taken.map(|it| &it.record));
    let changes = match stock.changes(&taken).await {
        // Such as a seat for a character who was removed here. The turns can still come.
        Err(Error::Request(why)) if !stock.is_new() => {
            moved.problem = Some(format!(
                "Its characters, lore and settings are as they were. {why}"
            ));
            arrived.retain(|it| it.verdict != Verdict::Take);
            Changes::default()
        }
        changes => changes?,
    };
    for Arrived {
        key,
        version,
        verdict,
        record,
    } in arrived
    {
        match verdict {
            Verdict::Take => {
                moved.records += 1;
                stock.entries().adopt(key, version, &record);
            }
            Verdict::KeepBoth => {
                moved.conflicts += 1;
                let rival = Rival {
                    from: from.to_owned(),
                    version,
                    record,
                };
                stock.entries().add_rival(&key, rival);
            }
        }
    }
    Ok(changes)
}

/// The turns that are missing and were not erased, and the results that are missing or would count.
fn wanted_turns(
    offered: Vec<Outlined>,
    known: Known,
    stock: &mut Stock,
    moved: &mut Moved,
) -> Vec<Want> {
    let (mut unwanted, mut wanted) = (HashSet::<_>::from_iter(known.erased), Vec::new());
    for Outlined(turn, parent, results) in offered {
        let own = known.turns.get(&turn);
        if unwanted.contains(&turn) || parent.is_some_and(|parent| unwanted.contains(&parent)) {
            moved.left_out += usize::from(unwanted.insert(turn) && stock.leave_out(turn));
            continue;
        }
        let counting = results.into_iter().filter_map(|(plugin, step, id)| {
            let rival = own.and_then(|own| own.get(&(plugin.to_string(), step)));
            rival.is_none_or(|rival| id < *rival).then_some(id)
        });
        let (whole, results) = (own.is_none(), Vec::from_iter(counting));
        match whole {
            true => moved.turns += 1,
            false => moved.results += results.len(),
        }
        if whole || !results.is_empty() {
            wanted.push(Want {
                turn,
                whole,
                results,
            });
        }
    }
    wanted
}
