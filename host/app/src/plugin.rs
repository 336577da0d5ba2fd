//! `footlight plugin`.

mod build;
mod dev;
mod manage;
mod new;
mod report;
mod test;

use std::process::ExitCode;

use footlight_engine::Library;
pub use manage::install;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a small working plugin, with a test
    New(new::Options),
    /// Build a plugin's component and package
    Build(build::Options),
    /// Play a plugin's scenario files through the host
    Test(test::Options),
    /// Rebuild a plugin on every save, and load it into running stories
    Dev(dev::Options),
    #[command(flatten)]
    Manage(manage::Command),
    #[command(flatten)]
    Report(report::Command),
}

pub async fn run(library: &Library, command: Command, json: bool) -> anyhow::Result<ExitCode> {
    match command {
        Command::New(options) => new::run(library, options, json).await,
        Command::Build(options) => build::run(library, options, json).await,
        Command::Test(options) => test::run(library, options, json).await,
        Command::Dev(options) => dev::run(library, options, json).await,
        Command::Report(command) => {
            report::run(library, command, json).await?;
            Ok(ExitCode::SUCCESS)
        }
        Command::Manage(command) => {
            manage::run(library, command, json).await?;
            Ok(ExitCode::SUCCESS)
        }
    }
}
