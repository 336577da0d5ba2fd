//! `footlight sync pull`, `push` and `with`.

use std::process::ExitCode;

use anyhow::{Context, bail};
use footlight_engine::domain::StoryId;
use footlight_engine::size_in_words;
use footlight_engine::sync::{Device, Direction, Peers, Progress, Report, Selection, Shelf};
use footlight_engine::{Library, story_named};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::{Map, Value};
use tokio::sync::watch;

use super::devices::Target;
use super::report::{self, one_line, story_of};
use crate::output;
use crate::play::input::interrupts;

const BAR: &str = "{prefix} {bar:30} {pos} of {len} {wide_msg}";

#[derive(clap::Args)]
#[command(after_help = "With neither --story nor --vault, every story and the vault are synced.")]
pub struct Options {
    #[command(flatten)]
    target: Target,
    /// An id, a unique prefix of one, or a title. Repeat it for several
    #[arg(long = "story", value_name = "STORY")]
    stories: Vec<String>,
    /// The vault
    #[arg(long)]
    vault: bool,
}

pub async fn run(
    library: &Library,
    options: Options,
    ways: &[Direction],
    json: bool,
) -> anyhow::Result<ExitCode> {
    let (peers, mut interrupts) = (library.peers(), interrupts()?);
    let device = options.target.find(&peers).await?;
    let (mut result, mut status) = (Map::new(), ExitCode::SUCCESS);
    let syncing = async {
        let selection = select(library, &device, &options, ways).await?;
        for &direction in ways {
            let report = transfer(&peers, &device, direction, &selection).await?;
            if report::has_problem(&report) {
                status = ExitCode::FAILURE;
            }
            if json {
                result.insert(report::key(direction).into(), report::as_json(&report));
            } else {
                report::print(&device, direction, &report)?;
            }
        }
        anyhow::Ok(())
    };
    let outcome = tokio::select! {
        outcome = syncing => Some(outcome),
        _ = interrupts.recv() => None,
    };
    // A pull that is done is reported, even if the push after it is not.
    if !result.is_empty() {
        output::json(&Value::Object(result))?;
    }
    outcome.context("Stopped. Sync again to go on from where it stopped.")??;
    Ok(status)
}

/// A story is looked for on each computer that is to give.
async fn select(
    library: &Library,
    device: &Device,
    options: &Options,
    ways: &[Direction],
) -> anyhow::Result<Selection> {
    let mut shelves = Vec::from_iter(options.vault.then_some(Shelf::Vault));
    if options.stories.is_empty() {
        return Ok(match options.vault {
            true => Selection::Only(shelves),
            false => Selection::Everything,
        });
    }
    if ways == [Direction::Push] {
        for name in &options.stories {
            shelves.push(Shelf::Story(library.find_story(name).await?));
        }
        return Ok(Selection::Only(shelves));
    }

    let offered = library.peers().browse(device).await?.into_iter();
    let theirs = offered.filter_map(|it| Some((story_of(it.shelf)?, one_line(&it.title))));
    let theirs: Vec<(StoryId, String)> = theirs.collect();
    let mut either = theirs.clone();
    let mut own = Vec::new();
    if ways.contains(&Direction::Push) {
        own.extend((library.stories().await?.into_iter()).map(|it| (it.id, it.title)));
        let is_only_here = |own: &&(StoryId, String)| theirs.iter().all(|it| it.0 != own.0);
        either.extend(own.iter().filter(is_only_here).cloned());
    }
    for name in &options.stories {
        // A story that both have may go by another title here.
        let found = match story_named(&either, name)? {
            None => story_named(&own, name)?,
            found => found,
        };
        let Some(story) = found else {
            bail!(
                "No story on {} has the id or title {name:?}. `footlight sync list` shows them.",
                device.name
            );
        };
        shelves.push(Shelf::Story(story));
    }
    Ok(Selection::Only(shelves))
}

async fn transfer(
    peers: &Peers,
    device: &Device,
    direction: Direction,
    selection: &Selection,
) -> anyhow::Result<Report> {
    let bar = ProgressBar::no_length()
        .with_style(ProgressStyle::with_template(BAR)?)
        .with_finish(ProgressFinish::AndClear)
        .with_prefix(match direction {
            Direction::Pull => "Pulling",
            Direction::Push => "Pushing",
        });
    let (sender, mut progress) = watch::channel(Progress::default());
    let mut transfer = Box::pin(peers.transfer(device, direction, selection, &sender));
    loop {
        tokio::select! {
            report = &mut transfer => return Ok(report?),
            Ok(()) = progress.changed() => {
                let now = progress.borrow_and_update().clone();
                bar.set_length(now.total as u64);
                bar.set_position(now.done as u64);
                bar.set_message(format!("{} {}", size_in_words(now.bytes), one_line(&now.title)));
            }
        }
    }
}
