//! `footlight sync`.

mod conflicts;
mod devices;
mod report;
mod share;
mod transfer;

use std::process::ExitCode;

use footlight_engine::Library;
use footlight_engine::sync::Direction;

use crate::output;

#[derive(clap::Args)]
#[command(
    after_help = "With no command, shows the status. DEVICE is a paired computer's name, or the \
                  start of its id."
)]
pub struct Options {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Show this computer's name and address, and those that it is paired with
    Status,
    /// Let paired computers push and pull, until Ctrl-C
    Share(share::Options),
    /// Pair with a computer that is sharing
    Pair {
        /// The code that it shows
        #[arg(required = true)]
        code: Vec<String>,
    },
    /// List the stories of a computer that is sharing
    List(devices::Target),
    /// Take what a computer that is sharing has and this one lacks
    Pull(transfer::Options),
    /// Send what this computer has and one that is sharing lacks
    Push(transfer::Options),
    /// Pull, and then push
    With(transfer::Options),
    /// Stop a computer from syncing with this one
    Revoke {
        /// A name, or the start of an id
        device: String,
    },
    /// Set what other computers call this one
    Name { name: String },
    /// Show what was changed both here and on another computer
    Conflicts,
    /// Choose between the two versions in a conflict
    Settle {
        /// From `footlight sync conflicts`, or the start of one
        id: String,
        #[arg(ignore_case = true)]
        keep: conflicts::Keep,
    },
}

pub async fn run(library: &Library, options: Options, json: bool) -> anyhow::Result<ExitCode> {
    let peers = &library.peers();
    let transfer = |options, ways| transfer::run(library, options, ways, json);
    let report = match options.command.unwrap_or(Command::Status) {
        Command::Pull(options) => return transfer(options, &[Direction::Pull]).await,
        Command::Push(options) => return transfer(options, &[Direction::Push]).await,
        Command::With(options) => return transfer(options, &Direction::BOTH).await,
        Command::Share(options) => return share::run(peers, options, json).await,
        Command::Conflicts => return conflicts::list(peers, json).await,
        Command::Status => devices::status(peers).await?,
        // A code that was typed with spaces comes as several words.
        Command::Pair { code } => devices::pair(peers, &code.concat()).await?,
        Command::List(target) => devices::list(peers, &target).await?,
        Command::Revoke { device } => devices::revoke(peers, &device).await?,
        Command::Name { name } => devices::rename(peers, &name).await?,
        Command::Settle { id, keep } => conflicts::settle(peers, &id, keep).await?,
    };
    match json {
        true => output::json(&report.json)?,
        false => output::plain(&report.words)?,
    }
    Ok(ExitCode::SUCCESS)
}
