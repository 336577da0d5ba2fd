//! Listing and printing what the vault holds.

use std::io;

use anstyle::Style;
use footlight_engine::content::editing::Input;
use footlight_engine::vault::{
    Field, Part, Vault, VaultFilter, VaultKind, VaultRow, entry_title, find_entry,
};
use serde_json::{Map, Value, json};

use super::{Place, kind, read, short};
use crate::output::{self, QUIET, STRONG};

/// Characters of a summary in a list.
const SUMMARY: usize = 60;

#[derive(clap::Args)]
pub struct Filter {
    /// Words that its name, tags or text must have
    words: Vec<String>,
    /// character, persona, lorebook or scenario
    #[arg(long, value_parser = kind)]
    kind: Option<VaultKind>,
    /// A tag that it must have. Repeat it for several
    #[arg(long)]
    tag: Vec<String>,
    /// List what has been deleted
    #[arg(long)]
    deleted: bool,
}

pub async fn list(vault: &Vault, filter: Filter, json: bool) -> anyhow::Result<()> {
    let filter = VaultFilter {
        kind: filter.kind,
        tags: filter.tag,
        words: filter.words.join(" "),
        deleted: filter.deleted,
        ..VaultFilter::default()
    };
    let rows = vault.list(&filter).await?;
    if json {
        return Ok(output::json(&rows_as_json(&rows))?);
    }
    if rows.is_empty() {
        output::note(match filter == VaultFilter::default() {
            true => "The vault is empty. Fill it with `footlight import` or `footlight vault new`.",
            false => "Nothing matches.",
        });
    }
    Ok(rows.iter().try_for_each(print_row)?)
}

pub async fn tags(vault: &Vault, json: bool) -> anyhow::Result<()> {
    let tags = vault.tags().await?;
    if json {
        let row = |(name, count): &(String, usize)| json!({ "name": name, "count": count });
        return Ok(output::json(&Vec::from_iter(tags.iter().map(row)))?);
    }
    if tags.is_empty() {
        output::note("There are none yet.");
    }
    for (name, count) in tags {
        output::plain(&format!("{count:5}  {}", one_line(&name)))?;
    }
    Ok(())
}

pub async fn show(vault: &Vault, place: Place, all: bool, json: bool) -> anyhow::Result<()> {
    let item = read(vault, &place.item).await?.item;
    if let Some(entry) = place.entry {
        let index = find_entry(&item, &entry)?;
        let fields = vault.fields(&item, Part::Entry(index));
        return Ok(match json {
            true => output::json(&json!({ "number": index + 1, "fields": values(&fields) })),
            false => print_fields(&fields, all),
        }?);
    }
    let fields = vault.fields(&item, Part::Itself);
    let links = vault.links(&item).await?;
    let entries = item.lore().iter().zip(1..);
    if json {
        let entries = entries.map(|(entry, number)| {
            json!({ "number": number, "title": entry_title(entry), "keys": entry.activation.keys })
        });
        return Ok(output::json(&json!({
            "id": item.id.to_string(),
            "kind": item.kind(),
            "name": item.name,
            "tags": item.tags,
            "picture": item.picture,
            "fields": values(&fields),
            "entries": Vec::from_iter(entries),
            "links": rows_as_json(&links.to),
            "linked_from": rows_as_json(&links.from),
        }))?);
    }
    output::line(QUIET, &format!("{} {}", item.kind(), item.id))?;
    print_fields(&fields, all)?;
    for (heading, rows) in [("Comes with", &links.to), ("Linked from", &links.from)] {
        if !rows.is_empty() {
            output::line(STRONG, &format!("\n{heading}"))?;
            rows.iter().try_for_each(print_row)?;
        }
    }
    if !item.lore().is_empty() {
        output::line(STRONG, "\nLore")?;
    }
    for (entry, number) in entries {
        let title = format!("{number:5}  {}  ", one_line(entry_title(entry)));
        let keys = one_line(&entry.activation.keys.join(", "));
        output::styled([(Style::new(), title.as_str()), (QUIET, keys.as_str())])?;
    }
    Ok(())
}

fn values(fields: &[Field]) -> Map<String, Value> {
    let pair = |field: &Field| (field.name.clone(), field.value.clone().into());
    fields.iter().map(pair).collect()
}

fn rows_as_json(rows: &[VaultRow]) -> Vec<Value> {
    let row = |row: &VaultRow| {
        json!({
            "id": row.id.to_string(),
            "kind": row.kind,
            "name": row.name,
            "summary": row.summary,
            "tags": row.tags,
        })
    };
    rows.iter().map(row).collect()
}

fn print_row(row: &VaultRow) -> io::Result<()> {
    let start = format!("{}  {:9}  ", short(row.id), row.kind.as_str());
    let mut rest = String::new();
    if !row.summary.is_empty() {
        let is_cut = row.summary.chars().count() > SUMMARY;
        let end = if is_cut { "…" } else { "" };
        rest = format!(" · {:.SUMMARY$}{end}", row.summary);
    }
    rest.extend(row.tags.iter().map(|tag| format!(" #{}", one_line(tag))));
    output::styled([(QUIET, &*start), (STRONG, &*row.name), (QUIET, &*rest)])
}

/// Further lines are indented, so that a card's text cannot pass for a field.
fn print_fields(fields: &[Field], all: bool) -> io::Result<()> {
    for field in fields.iter().filter(|field| all || !field.value.is_empty()) {
        let name = format!("{}: ", field.name);
        let value = field.value.replace('\n', "\n    ");
        output::styled([(STRONG, name.as_str()), (Style::new(), value.as_str())])?;
        if !all {
            continue;
        }
        let mut help = format!("    {}. {}", field.label, field.help);
        if let Input::One(options) | Input::Several(options) = &field.input {
            let options = Vec::from_iter(options.iter().map(|it| format!("{:?}", it.value)));
            help = format!("{} Takes {}.", help.trim_end(), options.join(", "));
        }
        output::line(QUIET, help.trim_end())?;
    }
    Ok(())
}

fn one_line(text: &str) -> String {
    text.replace(['\n', '\t'], " ")
}
