//! `footlight world`.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use footlight_engine::check::new_world;
use footlight_engine::domain::text::capitalised;
use footlight_engine::{Error, Library};
use serde_json::json;

use crate::output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a small playable world to start from
    New {
        /// The folder to make, such as night-ferry
        name: PathBuf,
    },
    /// Check a world, then write it as a zip to share
    Pack {
        /// The world's folder
        #[arg(default_value = ".")]
        folder: PathBuf,
        /// The zip to write [default: ID.zip in the working folder]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
}

pub async fn run(library: &Library, command: Command, json: bool) -> anyhow::Result<()> {
    let (path, report) = match command {
        Command::New { name: folder } => {
            let name = title(&std::path::absolute(&folder)?);
            new_world(&folder, &name)?;
            let typed = as_typed(&folder);
            output::note(&format!(
                "Made the world {name}. Edit its files, then:\n  \
                 footlight check {typed}\n  \
                 footlight play --world {typed}\n  \
                 footlight world pack {typed}"
            ));
            let report = json!({ "name": name, "path": folder.to_string_lossy() });
            (folder, report)
        }
        Command::Pack { folder, output } => {
            let packed = library.pack_world(&folder, output.as_deref()).await;
            let packed = packed.map_err(|error| match error {
                Error::Files(problems) => anyhow!("{problems}\nNothing was packed."),
                other => other.into(),
            })?;
            for warning in &packed.warnings {
                output::note(&warning.to_string());
            }
            output::note(&format!(
                "Packed {} files. Players add the world with `footlight import {}`.",
                packed.files,
                as_typed(&packed.path)
            ));
            let report = serde_json::to_value(&packed)?;
            (packed.path, report)
        }
    };
    match json {
        true => output::json(&report)?,
        false => output::plain(&path.to_string_lossy())?,
    }
    Ok(())
}

/// `Night Ferry` for `night-ferry`. A name with capitals of its own stays as it is.
fn title(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    if name.contains(char::is_uppercase) {
        return name.into_owned();
    }
    let words: Vec<String> = name.split(['-', '_', ' ']).map(capitalised).collect();
    words.join(" ")
}

fn as_typed(path: &Path) -> String {
    let text = path.to_string_lossy();
    match text.contains([' ', '\'', '&', '(']) {
        true => format!("\"{text}\""),
        false => text.into_owned(),
    }
}
