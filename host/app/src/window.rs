//! The window, and the smaller one that stands in while the library cannot be open.

use std::mem;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};
use footlight_desktop::{Need, Opening, Restore};
use footlight_engine::{Home, Library};
use tokio::runtime::Runtime;

use crate::{backup, output};

const NO_WINDOW: &str =
    "The window could not open. Without a display, use `footlight play` or `footlight import`";

pub fn run(
    runtime: &Runtime,
    mut story: Option<&str>,
    mut files: Vec<PathBuf>,
) -> anyhow::Result<ExitCode> {
    if let Some(other) = files.iter().find(|file| !file.is_file()) {
        bail!(
            "{} is not a file. Name a command, or only files to import.",
            other.display()
        );
    }
    #[cfg(windows)]
    crate::console::close_if_own();
    loop {
        let backups = Home::locate()?.backups();
        let need = match runtime.block_on(crate::open_library()) {
            Ok(library) => {
                let wanted = show(&library, runtime, story.take(), mem::take(&mut files));
                if matches!(wanted, Ok(None)) {
                    runtime.block_on(backup::on_leaving(&library));
                }
                runtime.block_on(library.close());
                let Some(restore) = wanted? else {
                    return Ok(ExitCode::SUCCESS);
                };
                Need::Restore(restore)
            }
            Err(error) => {
                let trouble = runtime.block_on(backups.trouble(&error)).ok_or(error)?;
                output::error(&trouble.to_string());
                Need::Mend(trouble)
            }
        };
        // It may not be in the library that comes next.
        story = None;
        let status = match need {
            Need::Restore(_) => ExitCode::SUCCESS,
            Need::Mend(_) => ExitCode::FAILURE,
        };
        if !footlight_desktop::recover(backups, runtime.handle().clone(), need)
            .context(NO_WINDOW)?
        {
            return Ok(status);
        }
    }
}

fn show(
    library: &Library,
    runtime: &Runtime,
    story: Option<&str>,
    files: Vec<PathBuf>,
) -> anyhow::Result<Option<Restore>> {
    let opening = match story {
        Some(story) => Opening::Story(runtime.block_on(library.find_story(story))?),
        None if files.is_empty() => Opening::Library,
        None => Opening::Files(files),
    };
    runtime.block_on(crate::watch(library));
    footlight_desktop::run(library.clone(), runtime.handle().clone(), opening).context(NO_WINDOW)
}
