//! `footlight list`.

use footlight_engine::Library;
use footlight_engine::content::Kind;
use serde::Serialize;

use crate::arguments::Listing;
use crate::output;

#[derive(Serialize)]
struct Row {
    id: String,
    name: String,
    summary: String,
}

fn row(id: impl ToString, name: &str, summary: &str) -> Row {
    Row {
        id: id.to_string(),
        name: name.to_owned(),
        summary: summary.trim().to_owned(),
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
                .worlds
                .iter()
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
            let manifests = catalog.plugins.values().map(|plugin| &plugin.manifest);
            let rows = manifests.map(|m| row(&m.id, &m.name, &m.summary));
            (rows.collect(), Some(Kind::Plugin))
        }
    };
    for broken in catalog
        .broken
        .iter()
        .filter(|broken| Some(broken.kind) == kind)
    {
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
    for Row { id, name, summary } in rows {
        output::plain(&format!("{id:width$}  {name} · {summary}"))?;
    }
    Ok(())
}
