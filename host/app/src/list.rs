//! `footlight list`.

use footlight_engine::content::Kind;
use footlight_engine::{Condition, Library};
use serde::Serialize;

use crate::arguments::Listing;
use crate::output;

#[derive(Serialize)]
struct Row {
    id: String,
    name: String,
    summary: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    condition: Option<Condition>,
}

fn row(id: impl ToString, name: &str, summary: &str) -> Row {
    Row {
        id: id.to_string(),
        name: name.to_owned(),
        summary: summary.trim().to_owned(),
        condition: None,
    }
}

pub async fn run(library: &Library, what: Listing, json: bool) -> anyhow::Result<()> {
    let catalog = library.catalog();
    let (rows, kind): (Vec<Row>, _) = match what {
        Listing::Stories => {
            let stories = library.stories().await?;
            let rows = stories
                .iter()
                .map(|s| row(s.id, &s.title, &format!("{} words", s.words)));
            (rows.collect(), None)
        }
        Listing::Worlds => {
            let rows = catalog
                .worlds()
                .into_iter()
                .map(|(id, w)| row(id, &w.info.name, &w.info.summary));
            (rows.collect(), Some(Kind::World))
        }
        Listing::Packs => {
            let rows = catalog
                .packs
                .iter()
                .map(|(id, pack)| row(id, &pack.name, &pack.summary));
            (rows.collect(), Some(Kind::Pack))
        }
        Listing::Plugins => {
            let rows = library.plugins().into_iter().filter_map(|listed| {
                let manifest = &listed.plugin.as_ref()?.manifest;
                Some(Row {
                    condition: Some(listed.condition),
                    ..row(&manifest.id, &manifest.name, &manifest.summary)
                })
            });
            (rows.collect(), Some(Kind::Plugin))
        }
    };
    let broken = match kind {
        Some(Kind::World) => catalog.broken_worlds(),
        _ => catalog.broken.clone(),
    };
    for broken in broken.iter().filter(|broken| Some(broken.kind) == kind) {
        output::error(&format!(
            "{} cannot be used:\n{}",
            broken.id, broken.problems
        ));
    }

    if json {
        return Ok(output::json(&rows)?);
    }
    if rows.is_empty() {
        output::note("There are none yet.");
    }
    let width = rows
        .iter()
        .map(|row| row.id.len())
        .max()
        .unwrap_or_default();
    for Row {
        id,
        name,
        summary,
        condition,
    } in rows
    {
        let mark = match condition {
            Some(Condition::Disabled) => " (disabled)",
            Some(Condition::Waiting) => " (not approved)",
            _ => "",
        };
        output::plain(&format!("{id:width$}  {name}{mark} · {summary}"))?;
    }
    Ok(())
}
