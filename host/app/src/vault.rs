//! `footlight vault`.

mod changing;
mod reading;

use std::path::PathBuf;

use footlight_engine::Library;
use footlight_engine::content::export::LoreFormat;
use footlight_engine::vault::{Revised, Vault, VaultFilter, VaultItem, VaultKind, VaultRow};
use serde_json::json;

use crate::output;
use crate::report::Report;

/// ITEM is a name, or the start of an id.
#[derive(clap::Subcommand)]
pub enum Command {
    /// List what the vault holds
    List(reading::Filter),
    /// List every tag, and how many items have it
    Tags,
    /// Print an item, or one of its lore entries
    Show {
        #[command(flatten)]
        place: Place,
        /// Print every field that `set` takes, with what it is for
        #[arg(long)]
        all: bool,
    },
    /// Make a character, persona, lorebook or scenario
    New {
        #[arg(value_parser = kind)]
        kind: VaultKind,
        name: String,
        #[command(flatten)]
        values: changing::Values,
    },
    /// Change the fields of an item, or of one of its lore entries
    Set {
        #[command(flatten)]
        place: Place,
        #[command(flatten)]
        values: changing::Values,
    },
    /// Edit one field in $VISUAL or $EDITOR
    Edit {
        #[command(flatten)]
        place: Place,
        field: String,
    },
    /// Add a lore entry to a lorebook or a character
    AddEntry {
        item: String,
        #[command(flatten)]
        values: changing::Values,
    },
    /// Remove lore entries, for good
    RemoveEntry {
        item: String,
        /// Numbers or titles
        #[arg(required_unless_present = "all")]
        entries: Vec<String>,
        #[arg(long, conflicts_with = "entries")]
        all: bool,
    },
    /// Add tags to an item, or remove them
    Tag {
        item: String,
        #[arg(required = true)]
        tags: Vec<String>,
        #[arg(long)]
        remove: bool,
    },
    /// Have other items come along when a story is started from this one
    Link(Linking),
    /// Remove such links
    Unlink(Linking),
    /// Print your usual persona, or mark one
    Usual {
        persona: Option<String>,
        /// Have no usual persona
        #[arg(long, conflicts_with = "persona")]
        none: bool,
    },
    /// Make a copy of an item
    Copy { item: String },
    /// Delete an item. Stories keep their own copy
    Delete { item: String },
    /// Bring back a deleted item
    Restore { item: String },
    /// Erase a deleted item for good
    Purge { item: String },
    /// Write an item to a file: a card as .png, .json or .charx, a lorebook as .json or .yaml
    Export {
        item: String,
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// Write its lore alone, as json, yaml or sillytavern
        #[arg(long)]
        format: Option<LoreFormat>,
    },
    /// Save a story's character or lore in the vault
    Save(changing::Saving),
    /// Add a character or a lorebook to a story, or play it as a persona
    Add {
        item: String,
        /// An id, a unique prefix of one, or a title
        #[arg(long, value_name = "STORY")]
        to: String,
    },
}

#[derive(clap::Args)]
pub struct Place {
    /// A name, or the start of an id
    item: String,
    /// One of its lore entries, by number or title
    #[arg(long)]
    entry: Option<String>,
}

#[derive(clap::Args)]
pub struct Linking {
    item: String,
    #[arg(required = true)]
    others: Vec<String>,
}

pub async fn run(library: &Library, command: Command, json: bool) -> anyhow::Result<()> {
    let vault = &library.vault();
    let report = match command {
        Command::List(filter) => return reading::list(vault, filter, json).await,
        Command::Tags => return reading::tags(vault, json).await,
        Command::Show { place, all } => return reading::show(vault, place, all, json).await,
        Command::New { kind, name, values } => changing::new(vault, kind, &name, values).await?,
        Command::Set { place, values } => changing::set(vault, place, values).await?,
        Command::Edit { place, field } => changing::edit(library, place, &field).await?,
        Command::AddEntry { item, values } => changing::add_entry(vault, &item, values).await?,
        Command::RemoveEntry { item, entries, all } => {
            changing::remove_entries(vault, &item, (!all).then_some(entries)).await?
        }
        Command::Tag { item, tags, remove } => changing::tag(vault, &item, tags, remove).await?,
        Command::Link(linking) => changing::link(vault, linking, true).await?,
        Command::Unlink(linking) => changing::link(vault, linking, false).await?,
        Command::Usual { persona, none } => changing::usual(vault, persona, none).await?,
        Command::Save(saving) => changing::save(library, saving).await?,
        Command::Copy { item } => {
            let original = read(vault, &item).await?.item;
            done("Made", &vault.duplicate(original.id).await?.item)
        }
        Command::Delete { item } => {
            let item = read(vault, &item).await?.item;
            vault.delete(item.id).await?;
            let report = done("Deleted", &item);
            let undo = format!(
                "`footlight vault restore {}` brings it back.",
                short(item.id)
            );
            Report::new(format!("{} {undo}", report.words), report.json)
        }
        Command::Restore { item } => {
            let id = find_deleted(vault, &item).await?.id;
            vault.restore(id).await?;
            done("Restored", &vault.get(id).await?.item)
        }
        Command::Purge { item } => {
            let VaultRow { id, kind, name, .. } = find_deleted(vault, &item).await?;
            vault.purge(id).await?;
            let result = json!({ "id": id.to_string(), "kind": kind, "name": name });
            Report::new(format!("Erased the {kind} {name} for good."), result)
        }
        Command::Export {
            item,
            output,
            format,
        } => {
            let item = read(vault, &item).await?.item;
            let warnings = vault.export(item.id, &output, format).await?.warnings;
            warnings.iter().for_each(|warning| output::warn(warning));
            let file = output.display().to_string();
            let words = format!("Exported {} to {file}.", item.name);
            Report::new(words, json!({ "file": file, "warnings": warnings }))
        }
        Command::Add { item, to } => {
            let (item, story) = (read(vault, &item).await?, library.find_story(&to).await?);
            let joined = vault.add_to_story(item.item.id, story).await?;
            joined
                .notices
                .iter()
                .for_each(|notice| output::warn(notice));
            let result = json!({ "story": story.to_string(), "warnings": joined.notices });
            Report::new(joined.message, result)
        }
    };
    Ok(report.print(json)?)
}

fn done(verb: &str, item: &VaultItem) -> Report {
    let (id, kind, name) = (item.id.to_string(), item.kind(), &item.name);
    let words = format!("{verb} the {kind} {name}.");
    Report::new(words, json!({ "id": id, "kind": kind, "name": name }))
}

async fn read(vault: &Vault, name: &str) -> anyhow::Result<Revised> {
    let row = vault.find(name, &VaultFilter::default()).await?;
    Ok(vault.get(row.id).await?)
}

async fn find_deleted(vault: &Vault, name: &str) -> anyhow::Result<VaultRow> {
    let deleted = VaultFilter {
        deleted: true,
        ..VaultFilter::default()
    };
    Ok(vault.find(name, &deleted).await?)
}

/// Enough of an id to name an item.
fn short(id: impl ToString) -> String {
    format!("{:.8}", id.to_string())
}

fn kind(word: &str) -> Result<VaultKind, &'static str> {
    let word = word.trim().to_lowercase();
    let singular = word.strip_suffix('s').unwrap_or(&word);
    let found = VaultKind::ALL
        .into_iter()
        .find(|it| it.as_str() == singular);
    found.ok_or("use character, persona, lorebook or scenario")
}
