//! `footlight export`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use footlight_engine::Library;
use footlight_engine::export::{LoreFormat, StoryFormat, lore_format};
use serde_json::json;

use crate::output;

const WRONG_USAGE: u8 = 2;

#[derive(Args)]
pub struct Options {
    /// An id, a unique prefix of one, or a title
    story: String,
    /// The file to write. Its extension chooses the format: .footlight, .avt, .jsonl, .md or .txt
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Write the story's lore as a lorebook: .json or .yaml
    #[arg(long)]
    lore: bool,
    /// The lorebook's format: json, yaml or sillytavern [default: by the extension]
    #[arg(long, requires = "lore")]
    format: Option<LoreFormat>,
}

pub async fn run(library: &Library, options: Options, json: bool) -> anyhow::Result<ExitCode> {
    let file = &options.output;
    let title = match options.lore {
        true => lore_format(file, options.format).map(LoreFormat::title),
        false => StoryFormat::of(file).map(StoryFormat::title),
    };
    let title = match title {
        Ok(title) => title,
        Err(error) => {
            output::error(&error.to_string());
            if !options.lore && lore_format(file, None).is_ok() {
                output::note("For the story's lore, add --lore.");
            }
            return Ok(ExitCode::from(WRONG_USAGE));
        }
    };
    let story = library.find_story(&options.story).await?;
    let exported = match options.lore {
        true => library.export_lore(story, file, options.format).await?,
        false => library.export(story, file).await?,
    };
    let (file, warnings) = (file.display().to_string(), exported.warnings);
    warnings.iter().for_each(|warning| output::note(warning));
    if json {
        let story = story.to_string();
        output::json(
            &json!({ "story": story, "file": file, "format": title, "warnings": warnings }),
        )?;
    } else {
        output::note(&format!("Exported as {title}."));
        output::plain(&file)?;
    }
    Ok(ExitCode::SUCCESS)
}
