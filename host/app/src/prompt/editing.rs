//! Changing one template of a set.

use std::path::{Path, PathBuf};
use std::process;

use anyhow::Context;
use footlight_engine::Library;
use footlight_engine::prompt_sets::{Prompts, Standing, Values};
use serde_json::json;

use super::{InSet, report};
use crate::editor::{self, read_text};
use crate::output;

pub async fn edit(
    library: &Library,
    InSet { template, set }: InSet,
    file: Option<PathBuf>,
    json: bool,
) -> anyhow::Result<()> {
    let prompts = library.prompts();
    let (set, original) = (prompts.set(&set)?, prompts.original(&template)?);
    let save = async |file: &Path| {
        let text = read_text(file)?;
        let standing = prompts.save(&set.id, &template, &text).await?;
        anyhow::Ok((text, standing))
    };
    let (text, standing) = match file {
        Some(file) => save(&file).await?,
        None => {
            let editor = editor::command().context(
                "Set EDITOR to your editor's command, or give the new text with --file.",
            )?;
            let name = format!("{}-{}.liquid", original.key.name(), process::id());
            let draft = library.home().cache.join(name);
            let text = original.text_in(Some(&set));
            editor::edit(&editor, &draft, text, "--file", save).await?
        }
    };
    let preview = prompts.preview(&original, &text, Values::LastGiven);
    for warning in &preview.warnings {
        output::note(&warning.to_string());
    }
    if let Err(cause) = &preview.rendered {
        output::note(&format!("With sample values it fails. {cause}"));
    }
    let words = match standing {
        Standing::Default => "That is the default's own text, so there is no edit.".to_owned(),
        _ => format!("Saved {}.", set.file(&original.key).display()),
    };
    let result = json!({ "id": template, "standing": standing, "warnings": preview.warnings });
    report(&words, &result, json)
}

pub fn keep(prompts: Prompts, InSet { template, set }: InSet, json: bool) -> anyhow::Result<()> {
    prompts.keep(&set, &template)?;
    let words = format!("Your {template} stays as it is.");
    report(&words, &json!({ "kept": template }), json)
}

pub async fn reset(prompts: Prompts<'_>, edit: InSet, json: bool) -> anyhow::Result<()> {
    let aside = prompts.reset(&edit.set, &edit.template).await?;
    let aside = aside.display().to_string();
    let words = format!("{} is reset. Your edit is now in {aside}.", edit.template);
    let result = json!({ "reset": edit.template, "file": aside });
    report(&words, &result, json)
}
