//! Changing what the vault holds. Each command saves all of its changes or none.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process;

use anyhow::{Context, ensure};
use clap::ArgGroup;
use footlight_engine::Library;
use footlight_engine::domain::text::{counted, fold};
use footlight_engine::vault::{
    self, Namesake, Part, Revised, SavedBack, Vault, VaultFilter, VaultKind, find_entry,
};
use serde_json::{Value, json};

use super::{Linking, Place, done, read};
use crate::editor::{self, read_text};
use crate::report::Report;

#[derive(clap::Args)]
pub struct Values {
    /// `vault show --all` lists the fields
    #[arg(value_name = "FIELD=VALUE", value_parser = pair)]
    values: Vec<(String, String)>,
    /// Take a field's text from a file
    #[arg(long, value_name = "FIELD=FILE", value_parser = pair)]
    file: Vec<(String, String)>,
    /// A portrait or cover: SVG, PNG, JPEG or WebP
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// Remove the portrait or cover
    #[arg(long, conflicts_with = "picture")]
    no_picture: bool,
}

#[derive(clap::Args)]
#[command(group(ArgGroup::new("what").required(true).args(["character", "lore"])))]
pub struct Saving {
    /// An id, a unique prefix of one, or a title
    story: String,
    /// One of its characters, with their portrait and their own lore
    #[arg(long, value_name = "NAME")]
    character: Option<String>,
    /// All of its lore, or the entry with this title
    #[arg(long, value_name = "TITLE", num_args = 0..=1, default_missing_value = "")]
    lore: Option<String>,
    /// If another item has its name, change that item
    #[arg(long)]
    update: bool,
    /// If another item has its name, add it all the same
    #[arg(long, conflicts_with = "update")]
    keep_both: bool,
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (field, value) = text
        .split_once('=')
        .ok_or("it needs an = after the field")?;
    Ok((field.to_owned(), value.to_owned()))
}

impl Values {
    async fn save(self, vault: &Vault, mut read: Revised, part: Part) -> anyhow::Result<Revised> {
        let item = &mut read.item;
        for (field, text) in &self.values {
            vault.set(item, part, field, text)?;
        }
        for (field, file) in &self.file {
            vault.set(item, part, field, &read_text(Path::new(file))?)?;
        }
        item.picture.take_if(|_| self.no_picture);
        let mut pictures = Vec::new();
        if let Some(path) = self.picture {
            let (id, bytes) = vault::read_picture(&path).await?;
            item.picture = Some(id);
            pictures.push(bytes);
        }
        Ok(vault.save_one(read, &pictures).await?)
    }
}

impl Place {
    async fn read(&self, vault: &Vault) -> anyhow::Result<(Revised, Part)> {
        let read = read(vault, &self.item).await?;
        let entry = self.entry.as_ref().map(|name| find_entry(&read.item, name));
        Ok((read, entry.transpose()?.map_or(Part::Itself, Part::Entry)))
    }
}

pub async fn new(
    vault: &Vault,
    kind: VaultKind,
    name: &str,
    values: Values,
) -> anyhow::Result<Report> {
    let item = vault.new_item(kind, name).await?.into();
    let saved = values.save(vault, item, Part::Itself).await?;
    Ok(done("Made", &saved.item))
}

pub async fn set(vault: &Vault, place: Place, values: Values) -> anyhow::Result<Report> {
    let changes_picture = values.picture.is_some() || values.no_picture;
    ensure!(
        changes_picture || !values.values.is_empty() || !values.file.is_empty(),
        "Say what to change, as FIELD=VALUE. `footlight vault show --all` lists the fields."
    );
    let (read, part) = place.read(vault).await?;
    Ok(done("Saved", &values.save(vault, read, part).await?.item))
}

pub async fn edit(library: &Library, place: Place, field: &str) -> anyhow::Result<Report> {
    let vault = library.vault();
    let (read, part) = place.read(&vault).await?;
    let old = vault.field(&read.item, part, field)?;
    let editor = editor::command().context("Set EDITOR to your editor's command, or use `set`.")?;
    let name = format!("{}-{}.txt", old.name, process::id());
    let draft = library.home().cache.join(name);
    let save = async |draft: &Path| {
        let mut read = read;
        vault.set(&mut read.item, part, field, read_text(draft)?.trim_end())?;
        anyhow::Ok(vault.save_one(read, &[]).await?)
    };
    let saved = editor::edit(&editor, &draft, &old.value, "`set --file`", save).await?;
    Ok(done("Saved", &saved.item))
}

pub async fn add_entry(vault: &Vault, item: &str, values: Values) -> anyhow::Result<Report> {
    let mut read = read(vault, item).await?;
    let index = vault::add_entry(&mut read.item)?;
    let saved = values.save(vault, read, Part::Entry(index)).await?;
    let entry = &saved.item.lore()[index];
    if !entry.activation.constant && entry.activation.keys.is_empty() && entry.aliases.is_empty() {
        crate::output::warn("It has no keys, so nothing calls it up. A title is not one.");
    }
    let mut report = done(&format!("Added entry {} to", index + 1), &saved.item);
    report.json["number"] = (index + 1).into();
    Ok(report)
}

/// `None` is all of them.
pub async fn remove_entries(
    vault: &Vault,
    item: &str,
    entries: Option<Vec<String>>,
) -> anyhow::Result<Report> {
    let mut read = read(vault, item).await?;
    let places: HashSet<usize> = match entries {
        Some(names) => {
            (names.iter().map(|name| find_entry(&read.item, name))).collect::<Result<_, _>>()?
        }
        None => (0..read.item.lore().len()).collect(),
    };
    let mut kept = (0..).map(|place| !places.contains(&place));
    if let Some(lore) = read.item.lore_mut() {
        lore.retain(|_| kept.next() == Some(true));
    }
    let verb = format!("Removed {} from", counted(places.len(), "entry", "entries"));
    Ok(done(&verb, &vault.save_one(read, &[]).await?.item))
}

pub async fn tag(
    vault: &Vault,
    item: &str,
    tags: Vec<String>,
    remove: bool,
) -> anyhow::Result<Report> {
    let mut read = read(vault, item).await?;
    let is_named = |tag: &String| tags.iter().any(|named| fold(named.trim()) == fold(tag));
    match remove {
        true => read.item.tags.retain(|tag| !is_named(tag)),
        false => read.item.tags.extend(tags),
    }
    Ok(done("Saved", &vault.save_one(read, &[]).await?.item))
}

pub async fn link(vault: &Vault, linking: Linking, linked: bool) -> anyhow::Result<Report> {
    let mut read = read(vault, &linking.item).await?;
    for name in &linking.others {
        let other = vault.find(name, &VaultFilter::default()).await?;
        let (item, name) = (&mut read.item, other.name);
        ensure!(other.id != item.id, "{name} cannot be linked to itself.");
        ensure!(
            linked || item.links.contains(&other.id),
            "{} has no link to {name}.",
            item.name
        );
        match linked {
            true => item.links.push(other.id),
            false => item.links.retain(|link| *link != other.id),
        }
    }
    Ok(done("Saved", &vault.save_one(read, &[]).await?.item))
}

pub async fn usual(vault: &Vault, persona: Option<String>, none: bool) -> anyhow::Result<Report> {
    let personas = VaultFilter {
        kind: Some(VaultKind::Persona),
        ..VaultFilter::default()
    };
    if let Some(name) = persona {
        let id = vault.find(&name, &personas).await?.id;
        vault.set_usual_persona(Some(id)).await?;
    } else if none {
        vault.set_usual_persona(None).await?;
    }
    Ok(match vault.usual_persona().await? {
        Some(id) => done("You usually play", &vault.get(id).await?.item),
        None => Report::new("You have no usual persona.".to_owned(), Value::Null),
    })
}

pub async fn save(library: &Library, saving: Saving) -> anyhow::Result<Report> {
    let (vault, story) = (library.vault(), library.find_story(&saving.story).await?);
    let piece = match saving.character {
        Some(name) => vault.character_in(story, &name).await?,
        None => (vault.lore_in(story, &saving.lore.unwrap_or_default())).await?,
    };
    let namesake = match (saving.update, saving.keep_both) {
        (true, _) => Namesake::Update,
        (_, true) => Namesake::KeepBoth,
        _ => Namesake::Ask,
    };
    let saved = vault.save_back(story, &piece, namesake).await?.or_flags()?;
    let items = match &saved {
        SavedBack::Saved(items) => items.as_slice(),
        SavedBack::Clash(..) => &[],
    };
    let items = items.iter().map(|it| {
        json!({ "id": it.id.to_string(), "kind": it.kind, "name": it.name, "effect": it.effect })
    });
    Ok(Report::new(saved.to_string(), items.collect()))
}
