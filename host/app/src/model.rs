//! `footlight model`.

mod asking;
mod built_in;
mod connections;
mod pictures;
mod profiles;
mod setup;
mod status;
mod usage;

use std::collections::BTreeMap;

use anyhow::anyhow;
use footlight_engine::Library;
pub use setup::offer;
pub use usage::story_report;

use crate::output;

#[derive(clap::Args)]
#[command(after_help = "With no command, shows what is set up.")]
pub struct Options {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Choose the story's model, try it and save it. Asks for what you leave out
    Setup(setup::Options),
    /// Show the connections and profiles, and who uses which
    Status,
    #[command(flatten)]
    Connections(connections::Command),
    #[command(flatten)]
    Profiles(profiles::Command),
    #[command(flatten)]
    Pictures(pictures::Command),
    #[command(flatten)]
    BuiltIn(built_in::Command),
    #[command(flatten)]
    Usage(usage::Command),
}

pub async fn run(library: &Library, options: Options, json: bool) -> anyhow::Result<()> {
    let models = library.models();
    let report = match options.command.unwrap_or(Command::Status) {
        Command::Setup(options) => setup::run(models, options).await?,
        Command::Status => status::run(models).await?,
        Command::Connections(command) => connections::run(models, command).await?,
        Command::Profiles(command) => profiles::run(library, command).await?,
        Command::Pictures(command) => pictures::run(models, command).await?,
        Command::BuiltIn(command) => built_in::run(models, command).await?,
        Command::Usage(command) => usage::run(library, command).await?,
    };
    report.print(json)?;
    if models.is_overridden() {
        output::note("FOOTLIGHT_* variables stand above the saved settings in this shell.");
    }
    Ok(())
}

/// What goes by a name, in any case, and that name as it was saved.
fn find<T: Clone>(
    kind: &str,
    named: &BTreeMap<String, T>,
    name: &str,
) -> anyhow::Result<(String, T)> {
    let alike = || named.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
    let found = named.get_key_value(name).or_else(alike);
    let found = found.map(|(name, value)| (name.clone(), value.clone()));
    // The name is not quoted, since a key could have been pasted in its place.
    found.ok_or_else(|| match named.is_empty() {
        true => anyhow!("There is no {kind} yet. `footlight model setup` makes one."),
        false => {
            let names = Vec::from_iter(named.keys().map(String::as_str));
            anyhow!("No {kind} has that name. There are: {}.", names.join(", "))
        }
    })
}
