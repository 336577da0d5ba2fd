//! The `footlight` command. With no arguments it opens the window.

mod approval;
mod arguments;
mod check;
mod doctor;
mod emphasis;
mod import;
mod list;
mod model;
mod new;
mod output;
mod play;
mod plugin;
mod prompt;
mod recall;
mod search;
mod show;
mod world;

use std::io;
use std::process::ExitCode;

use anyhow::Context;
use arguments::{Arguments, Subcommand};
use clap::Parser;
use footlight_engine::content::Source;
use footlight_engine::domain::StoryId;
use footlight_engine::{Config, Environment, Home, Library};
use tokio::runtime::Runtime;
use tracing_subscriber::EnvFilter;

/// A turn makes many small allocations on several threads, which this does sooner.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::try_from_env("FOOTLIGHT_LOG").unwrap_or(EnvFilter::new("off")))
        .with_writer(io::stderr)
        .init();
    run(arguments).unwrap_or_else(|error| {
        // A reader such as `head` has seen all that it wants.
        if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        output::error(&format!("{error:#}"));
        ExitCode::FAILURE
    })
}

fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let runtime = Runtime::new()?;
    let library = match runtime.block_on(open_library()) {
        Err(error) if matches!(arguments.command, Some(Subcommand::Doctor)) => {
            return doctor::cannot_start(&error, arguments.json);
        }
        library => library?,
    };
    let outcome = dispatch(arguments, &library, &runtime);
    runtime.block_on(library.close());
    // A thread may still be reading standard input or loading the tokenizer.
    runtime.shutdown_background();
    outcome
}

async fn open_library() -> footlight_engine::Result<Library> {
    let config = Config {
        home: Home::locate()?,
        bundled: Source::Embedded(&footlight_bundled::BUNDLE),
        environment: Environment::read()?,
    };
    Library::open(config).await
}

fn dispatch(
    Arguments { command, json }: Arguments,
    library: &Library,
    runtime: &Runtime,
) -> anyhow::Result<ExitCode> {
    match command {
        None => window(library, runtime, None)?,
        Some(Subcommand::Open { story }) => {
            window(
                library,
                runtime,
                Some(runtime.block_on(library.find_story(&story))?),
            )?;
        }
        Some(Subcommand::Play(options)) => {
            return runtime.block_on(play::run(library, options, json));
        }
        Some(Subcommand::New(options)) => runtime.block_on(new::run(library, options, json))?,
        Some(Subcommand::List { what }) => runtime.block_on(list::run(library, what, json))?,
        Some(Subcommand::Show(options)) => runtime.block_on(show::run(library, options, json))?,
        Some(Subcommand::Search(options)) => {
            runtime.block_on(search::run(library, options, json))?
        }
        Some(Subcommand::Recall(options)) => {
            runtime.block_on(recall::run(library, options, json))?
        }
        Some(Subcommand::Import(options)) => {
            runtime.block_on(import::run(library, options, json))?
        }
        Some(Subcommand::Check(options)) => {
            return runtime.block_on(check::run(library, options, json));
        }
        Some(Subcommand::Plugin(command)) => {
            return runtime.block_on(plugin::run(library, command, json));
        }
        Some(Subcommand::Model(options)) => runtime.block_on(model::run(library, options, json))?,
        Some(Subcommand::Doctor) => return runtime.block_on(doctor::run(library, json)),
        Some(Subcommand::World(command)) => runtime.block_on(world::run(library, command, json))?,
        Some(Subcommand::Prompt(command)) => {
            runtime.block_on(prompt::run(library, command, json))?
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn window(library: &Library, runtime: &Runtime, story: Option<StoryId>) -> anyhow::Result<()> {
    runtime.block_on(watch(library));
    footlight_desktop::run(library.clone(), runtime.handle().clone(), story)
        .context("The window could not open. Without a display, use `footlight play`")
}

/// A story can be played without it, and then takes in changes when it is next opened.
async fn watch(library: &Library) {
    if let Err(error) = library.watch().await {
        output::note(&error.to_string());
    }
}
