//! `footlight backup` and `footlight restore`.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::{Args, ValueEnum};
use footlight_engine::backup::{Backups, Trust};
use footlight_engine::size_in_words;
use footlight_engine::{Home, Library};
use serde_json::json;

use crate::output;

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct Options {
    /// Where to write it, such as stories.footlight-backup
    pub file: Option<PathBuf>,
    /// List the backups that Footlight keeps in the library's folder
    #[arg(long)]
    list: bool,
    /// Turn automatic backups on or off
    #[arg(long, value_name = "STATE")]
    automatic: Option<Switch>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Switch {
    On,
    Off,
}

#[derive(Args)]
pub struct Restore {
    #[command(flatten)]
    source: Source,
    /// Keep the plugin approvals and remote models of a backup that another library made
    #[arg(long, conflicts_with = "afresh")]
    trust: bool,
    /// Do not ask first
    #[arg(long)]
    yes: bool,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
struct Source {
    /// A backup, or a folder that holds a library
    file: Option<PathBuf>,
    /// The newest sound backup in the library's folder
    #[arg(long)]
    newest: bool,
    /// No backup: set the database aside and start an empty one
    #[arg(long)]
    afresh: bool,
}

pub async fn write(library: &Library, file: &Path, json: bool) -> anyhow::Result<()> {
    let written = library.home().backups().write(file).await?;
    let (file, bytes) = (written.path.display().to_string(), written.bytes);
    if json {
        output::json(&json!({ "file": file, "bytes": bytes, "warnings": written.warnings }))?;
        return Ok(());
    }
    written.warnings.iter().for_each(|it| output::warn(it));
    Ok(output::plain(&written.summary())?)
}

/// `--list` and `--automatic`, which work while the database does not.
pub fn list(options: &Options, json: bool) -> anyhow::Result<()> {
    let backups = Home::locate()?.backups();
    if let Some(switch) = options.automatic {
        backups.set_automatic(switch == Switch::On)?;
    }
    let (all, automatic) = (backups.list()?, backups.are_automatic());
    if json {
        let rows = Vec::from_iter(all.iter().map(|backup| {
            json!({
                "file": backup.path.display().to_string(),
                "made": backup.made,
                "occasion": backup.occasion.name(),
                "bytes": backup.bytes,
            })
        }));
        output::json(&json!({ "automatic": automatic, "backups": rows }))?;
        return Ok(());
    }
    for backup in all.iter().filter(|_| options.list) {
        let size = size_in_words(backup.bytes);
        output::plain(&format!("{size:>10}  {}", backup.path.display()))?;
    }
    Ok(output::plain(&standing(&backups)?)?)
}

/// Whether automatic backups are on, and how new the newest backup is.
pub fn standing(backups: &Backups) -> footlight_engine::Result<String> {
    let state = if backups.are_automatic() { "on" } else { "off" };
    let newest = match backups.list()?.first() {
        Some(newest) => format!("The newest backup is from {}.", newest.when()),
        None => "The library's folder has no backup yet.".to_owned(),
    };
    Ok(format!("Automatic backups are {state}. {newest}"))
}

pub async fn restore(options: Restore, json: bool) -> anyhow::Result<()> {
    let backups = Home::locate()?.backups();
    let mut file = options.source.file;
    if options.source.newest {
        let newest = backups.newest_sound().await?.with_context(|| {
            format!(
                "{} holds no sound backup. `footlight restore FILE` restores one from elsewhere.",
                backups.folder().display()
            )
        })?;
        file = Some(newest.path);
    }
    if output::is_interactive() && !options.yes && !json {
        let shown = file.as_ref().map(|file| file.display().to_string());
        let shown = shown.unwrap_or_else(|| "An empty database".to_owned());
        output::warn(&format!(
            "{shown} will take the place of your stories, which are kept aside."
        ));
        if !output::confirm("Go on?")? {
            bail!("Nothing was changed.");
        }
    }
    let trust = if options.trust {
        Trust::Given
    } else {
        Trust::Own
    };
    let restored = match &file {
        Some(file) => backups.restore(file, trust).await?,
        None => backups.start_afresh().await?,
    };
    if json {
        return Ok(output::json(&json!({
            "made": restored.made,
            "stories": restored.stories,
            "kept": restored.kept.map(|folder| folder.display().to_string()),
            "warnings": restored.warnings,
        }))?);
    }
    output::plain(&restored.summary())?;
    if let Some(kept) = &restored.kept {
        output::plain(&format!("What it replaced is in {}.", kept.display()))?;
        if file.is_some() {
            output::plain(&format!(
                "To go back:\n  {}",
                Backups::command_to_restore(kept)
            ))?;
        }
    }
    restored.warnings.iter().for_each(|it| output::warn(it));
    if !restored.warnings.is_empty() {
        output::note("If the backup is your own, restoring it with --trust keeps all of that.");
    }
    Ok(())
}

/// Makes automatic backups while a story is played.
pub async fn during<T>(
    library: &Library,
    playing: impl Future<Output = anyhow::Result<T>>,
) -> anyhow::Result<T> {
    let keeping = library
        .clone()
        .keep_backups(|error| output::warn(&error.to_string()));
    let keeping = tokio::spawn(keeping);
    let outcome = playing.await?;
    keeping.abort();
    on_leaving(library).await;
    Ok(outcome)
}

pub async fn on_leaving(library: &Library) {
    if let Err(error) = library.home().backups().write_on_leaving().await {
        output::warn(&error.to_string());
    }
}

/// Adds the way out to an error that a backup would mend.
pub async fn advise(error: anyhow::Error) -> anyhow::Error {
    let (Some(cause), Ok(home)) = (error.downcast_ref(), Home::locate()) else {
        return error;
    };
    let trouble = home.backups().trouble(cause).await;
    trouble.map_or(error, anyhow::Error::msg)
}
