//! `footlight prompt`.

mod editing;
mod reading;
mod sets;

use std::path::PathBuf;

use footlight_engine::Library;
use serde_json::Value;

use crate::output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List every template, and what it is for
    List {
        /// Mark what this set has edited
        #[arg(long)]
        set: Option<String>,
        /// Mark what this story's world and set replace
        #[arg(long)]
        story: Option<String>,
    },
    /// Print a template and its variables
    Show(Version),
    /// Edit a template in $VISUAL or $EDITOR, or take its text from a file
    Edit {
        #[command(flatten)]
        edit: InSet,
        #[arg(long)]
        file: Option<PathBuf>,
    },
    /// Render a template with sample values
    Preview {
        #[command(flatten)]
        version: Version,
        /// Render this file in the template's place
        #[arg(long, conflicts_with = "set")]
        file: Option<PathBuf>,
        /// A value to use, as JSON or plain text
        #[arg(long = "value", value_name = "NAME=VALUE")]
        values: Vec<String>,
    },
    /// Show how an edit differs from the default, and how the default has changed since
    Diff(InSet),
    /// Keep an edit whose default has changed
    Keep(InSet),
    /// Put an edit aside, and go back to the default
    Reset(InSet),
    #[command(flatten)]
    Sets(sets::Command),
}

#[derive(clap::Args)]
pub struct Version {
    /// OWNER/NAME, such as host/action
    template: String,
    /// Take this set's version
    #[arg(long)]
    set: Option<String>,
}

#[derive(clap::Args)]
pub struct InSet {
    /// OWNER/NAME, such as host/action
    template: String,
    /// The set that holds the edit
    #[arg(long)]
    set: String,
}

pub async fn run(library: &Library, command: Command, json: bool) -> anyhow::Result<()> {
    let prompts = library.prompts();
    match command {
        Command::List { set, story } => reading::list(library, set, story, json).await,
        Command::Show(version) => reading::show(prompts, version, json),
        Command::Preview {
            version,
            file,
            values,
        } => reading::preview(prompts, version, file, &values, json),
        Command::Diff(edit) => reading::diff(prompts, edit, json),
        Command::Edit { edit, file } => editing::edit(library, edit, file, json).await,
        Command::Keep(edit) => editing::keep(prompts, edit, json),
        Command::Reset(edit) => editing::reset(prompts, edit, json).await,
        Command::Sets(command) => sets::run(prompts, command, json).await,
    }
}

/// Says what was done.
fn report(words: &str, result: &Value, json: bool) -> anyhow::Result<()> {
    output::note(words);
    if json {
        output::json(result)?;
    }
    Ok(())
}
