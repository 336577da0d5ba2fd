//! Making, naming, deleting and sharing sets.

use std::path::PathBuf;

use footlight_engine::prompt_sets::{PromptSet, Prompts, Standing};
use serde_json::{Value, json};

use super::report;
use crate::output::{self, ACCENT, QUIET, STRONG};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List your sets
    Sets {
        /// List those that can be restored instead
        #[arg(long)]
        deleted: bool,
    },
    /// Make a set
    New {
        name: String,
        /// Start with a copy of this set's edits
        #[arg(long, value_name = "SET")]
        from: Option<String>,
    },
    /// Rename a set. Stories that use it keep it
    Rename { set: String, name: String },
    /// Delete a set, until you restore it
    Delete { set: String },
    /// Bring back a deleted set
    Restore { set: String },
    /// Write a set as one file, to share
    Export {
        set: String,
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// Replace the file if it exists
        #[arg(long)]
        force: bool,
    },
    /// Add a shared set as a new one
    Import { file: PathBuf },
}

pub async fn run(prompts: Prompts<'_>, command: Command, json: bool) -> anyhow::Result<()> {
    let mut warnings = Vec::new();
    let (set, done) = match command {
        Command::Sets { deleted: false } => return list(prompts, &prompts.sets()?, json),
        Command::Sets { deleted: true } => return list(prompts, &prompts.deleted()?, json),
        Command::New { name, from } => {
            let set = prompts.create(&name, from.as_deref()).await?;
            let done = format!("is ready, in {}", set.folder.display());
            (set, done)
        }
        Command::Rename { set, name } => {
            let set = prompts.rename(&set, &name)?;
            (set, "is its new name".to_owned())
        }
        Command::Delete { set } => {
            let set = prompts.delete(&set).await?;
            let done = "is deleted. `footlight prompt restore` brings it back";
            (set, done.to_owned())
        }
        Command::Restore { set } => (prompts.restore(&set).await?, "is back".to_owned()),
        Command::Export { set, output, force } => {
            let set = prompts.export(&set, &output, force)?;
            warnings.extend(set.problems.iter().map(|it| format!("Left out: {it}")));
            (set, format!("is written to {}", output.display()))
        }
        Command::Import { file } => {
            let imported = prompts.import(&file).await?;
            warnings = imported.warnings;
            (imported.set, "is imported".to_owned())
        }
    };
    warnings.iter().for_each(|warning| output::note(warning));
    let result = json!({ "id": set.id, "name": set.name, "warnings": warnings });
    report(&format!("“{}” {done}.", set.name), &result, json)
}

fn list(prompts: Prompts, sets: &[PromptSet], json: bool) -> anyhow::Result<()> {
    let originals = prompts.originals();
    let mut rows: Vec<Value> = Vec::new();
    for set in sets {
        let having = |standing| {
            let found = originals.iter();
            let found = found.filter(|original| original.standing_in(Some(set)) == standing);
            Vec::from_iter(found.map(|original| original.key.to_string()))
        };
        let (changed, problems) = (having(Standing::DefaultChanged), prompts.problems(set));
        if !json {
            let edits = format!("  edits: {}", set.edits.len());
            let id = format!("{:<24} ", set.id);
            output::styled([
                (STRONG, &*id),
                (Default::default(), &set.name),
                (QUIET, &edits),
            ])?;
            for key in &changed {
                output::line(ACCENT, &format!("  The default of {key} has changed."))?;
            }
            for problem in &problems {
                output::line(ACCENT, &format!("  {problem}"))?;
            }
        }
        rows.push(json!({
            "id": set.id,
            "name": set.name,
            "folder": set.folder.display().to_string(),
            "edits": Vec::from_iter(set.edits.keys()),
            "default_changed": changed,
            "problems": problems,
        }));
    }
    if json {
        output::json(&rows)?;
    } else if sets.is_empty() {
        output::note("There are none. `footlight prompt new NAME` makes a set.");
    }
    Ok(())
}
