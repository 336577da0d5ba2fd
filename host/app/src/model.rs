//! `footlight model`.

mod asking;
mod built_in;
mod connections;
mod pictures;
mod profiles;
mod report;
mod setup;
mod status;
mod usage;

use footlight_engine::Library;
pub use report::{Report, table};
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
    match json {
        true => output::json(&report.json)?,
        false => output::plain(&report.words)?,
    }
    if models.is_overridden() {
        output::note("FOOTLIGHT_* variables stand above the saved settings in this shell.");
    }
    Ok(())
}
