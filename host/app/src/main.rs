//! The `footlight` command. With no arguments it opens the window.

mod approval;
mod arguments;
mod assist;
mod backup;
mod check;
mod completions;
#[cfg(windows)]
mod console;
mod doctor;
mod editor;
mod emphasis;
mod export;
mod import;
mod inspect;
mod list;
mod model;
mod new;
mod output;
mod pictures;
mod play;
mod plugin;
mod prompt;
mod proof;
mod recall;
mod report;
mod search;
mod settings;
mod show;
mod story;
mod sync;
mod timeline;
mod vault;
mod window;
mod world;

use std::io;
use std::process::ExitCode;

use arguments::{Arguments, Subcommand};
use footlight_engine::content::Source;
use footlight_engine::{Config, Environment, Home, Library};
use tokio::runtime::Runtime;
use tracing_subscriber::EnvFilter;

/// A turn makes many small allocations on several threads, which this does sooner.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The library that downloads models would report each transfer to the hub, and has no other switch.
#[allow(unsafe_code)]
fn forbid_telemetry() {
    // SAFETY: it is called before any other thread has started.
    unsafe { std::env::set_var("HF_HUB_DISABLE_TELEMETRY", "1") };
}

fn main() -> ExitCode {
    forbid_telemetry();
    let arguments = Arguments::read();
    if let Some(Subcommand::List(options)) = &arguments.command {
        options.check();
    }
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
    let json = arguments.json;
    let done = |()| ExitCode::SUCCESS;
    let outcome = match arguments.command {
        None => window::run(&runtime, None, arguments.files),
        Some(Subcommand::Open { story }) => window::run(&runtime, Some(&story), Vec::new()),
        Some(Subcommand::Completions { shell }) => completions::run(shell).map(done),
        Some(Subcommand::Restore(options)) => {
            runtime.block_on(backup::restore(options, json)).map(done)
        }
        Some(Subcommand::Backup(options)) if options.file.is_none() => {
            backup::list(&options, json).map(done)
        }
        _ => in_library(arguments, &runtime),
    };
    // A thread may still be reading standard input or loading the tokenizer.
    runtime.shutdown_background();
    outcome
}

fn in_library(arguments: Arguments, runtime: &Runtime) -> anyhow::Result<ExitCode> {
    let advise = |error| runtime.block_on(backup::advise(error));
    let library = match runtime
        .block_on(open_library())
        .map_err(|error| advise(error.into()))
    {
        Err(error) if matches!(arguments.command, Some(Subcommand::Doctor)) => {
            return doctor::cannot_start(&error, arguments.json);
        }
        library => library?,
    };
    let outcome = dispatch(arguments, &library, runtime);
    runtime.block_on(library.close());
    outcome.map_err(advise)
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
    Arguments { command, json, .. }: Arguments,
    library: &Library,
    runtime: &Runtime,
) -> anyhow::Result<ExitCode> {
    match command {
        None
        | Some(Subcommand::Open { .. } | Subcommand::Restore(_) | Subcommand::Completions { .. }) =>
        {
            unreachable!("`run` takes the commands that must work without a library")
        }
        Some(Subcommand::Backup(options)) => {
            let file = options.file.unwrap_or_default();
            runtime.block_on(backup::write(library, &file, json))?
        }
        Some(Subcommand::Play(options)) => {
            return runtime.block_on(backup::during(library, play::run(library, options, json)));
        }
        Some(Subcommand::New(options)) => runtime.block_on(new::run(library, options, json))?,
        Some(Subcommand::List(options)) => runtime.block_on(list::run(library, options, json))?,
        Some(Subcommand::Story(command)) => runtime.block_on(story::run(library, command, json))?,
        Some(Subcommand::Show(options)) => runtime.block_on(show::run(library, options, json))?,
        Some(Subcommand::Pictures(options)) => {
            runtime.block_on(pictures::run(library, options, json))?
        }
        Some(Subcommand::Inspect(options)) => {
            runtime.block_on(inspect::run(library, options, json))?
        }
        Some(Subcommand::Search(options)) => {
            runtime.block_on(search::run(library, options, json))?
        }
        Some(Subcommand::Recall(options)) => {
            runtime.block_on(recall::run(library, options, json))?
        }
        Some(Subcommand::Import(options)) => {
            runtime.block_on(import::run(library, options, json))?
        }
        Some(Subcommand::Export(options)) => {
            return runtime.block_on(export::run(library, options, json));
        }
        Some(Subcommand::Assist(options)) => {
            return runtime.block_on(assist::run(library, options, json));
        }
        Some(Subcommand::Idea(options)) => {
            return runtime.block_on(assist::idea(library, options, json));
        }
        Some(Subcommand::Sync(options)) => {
            return runtime.block_on(sync::run(library, options, json));
        }
        Some(Subcommand::Check(options)) => {
            return runtime.block_on(check::run(library, options, json));
        }
        Some(Subcommand::Plugin(command)) => {
            return runtime.block_on(plugin::run(library, command, json));
        }
        Some(Subcommand::Model(options)) => runtime.block_on(model::run(library, options, json))?,
        Some(Subcommand::Proof(options)) => runtime.block_on(proof::run(library, options, json))?,
        Some(Subcommand::Settings(options)) => {
            runtime.block_on(settings::run(library, options, json))?
        }
        Some(Subcommand::Doctor) => return runtime.block_on(doctor::run(library, json)),
        Some(Subcommand::Vault(command)) => runtime.block_on(vault::run(library, command, json))?,
        Some(Subcommand::World(command)) => runtime.block_on(world::run(library, command, json))?,
        Some(Subcommand::Prompt(command)) => {
            runtime.block_on(prompt::run(library, command, json))?
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// A story can be played without it, and then takes in changes when it is next opened.
async fn watch(library: &Library) {
    if let Err(error) = library.watch().await {
        output::note(&error.to_string());
    }
}
