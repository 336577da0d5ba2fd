//! `footlight import`.

use footlight_engine::{Imported, ImportedKind, Installed, Library, Received};
use serde::Serialize;
use serde_json::json;

use crate::arguments::Import;
use crate::{output, plugin};

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    kind: ImportedKind,
    name: &'a str,
    story: String,
    warnings: &'a [String],
}

pub async fn run(library: &Library, options: Import, json: bool) -> anyhow::Result<()> {
    let into = match &options.into {
        Some(story) => Some(library.find_story(story).await?),
        None => None,
    };
    match library.receive(&options.file, into).await? {
        Received::Story(imported) => print_story(&imported, json),
        Received::Installed(installed) => print_installed(&installed, json),
        Received::Plugin => {
            let plugin = plugin::install(library, &options.file, options.yes).await?;
            let (id, name) = (&plugin.manifest.id, &plugin.manifest.name);
            Ok(match json {
                true => output::json(
                    &json!({ "kind": "plugin", "id": id, "name": name, "warnings": [] }),
                ),
                false => output::plain(id.as_str()),
            }?)
        }
    }
}

fn print_story(imported: &Imported, json: bool) -> anyhow::Result<()> {
    let Imported {
        kind,
        name,
        story,
        warnings,
        ..
    } = imported;
    warnings.iter().for_each(|warning| output::note(warning));
    if json {
        output::json(&Report {
            kind: *kind,
            name,
            story: story.to_string(),
            warnings,
        })?;
    } else {
        output::note(&imported.to_string());
        output::plain(&story.to_string())?;
    }
    Ok(())
}

fn print_installed(installed: &Installed, json: bool) -> anyhow::Result<()> {
    let warnings = &installed.warnings;
    warnings.iter().for_each(|warning| output::note(warning));
    if json {
        output::json(installed)?;
    } else {
        output::note(&installed.to_string());
        output::plain(&installed.id)?;
    }
    Ok(())
}
