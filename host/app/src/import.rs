//! `footlight import`.

use footlight_engine::{Imported, ImportedKind, Library};
use serde::Serialize;

use crate::arguments::Import;
use crate::output;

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
    let imported = library.import(&options.file, into).await?;
    let Imported {
        kind,
        name,
        story,
        warnings,
        ..
    } = &imported;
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
