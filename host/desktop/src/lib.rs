//! The Footlight window: a thin client of the engine, with one module for each screen.

mod app;
mod approval;
mod assistant;
mod backups;
mod diff;
mod export;
mod import;
mod installed;
mod labels;
mod library;
mod new_story;
mod pictures;
mod play;
mod plugins;
mod prompts;
mod proof;
mod prose;
mod recovery;
mod rows;
mod seats;
mod settings;
mod vault;
mod world_editor;

use footlight_engine::Library;
use footlight_engine::domain::StoryId;
use footlight_screens::{MainWindow, Screen};
use slint::{ComponentHandle, PlatformError};
use tokio::runtime::Handle;

use crate::app::App;
pub use crate::backups::Restore;
pub use crate::recovery::{Need, open_recovery, recover};

/// Shows the window, on `story` if one is given, until the player closes it or asks for a restore.
pub fn run(
    library: Library,
    runtime: Handle,
    story: Option<StoryId>,
) -> Result<Option<Restore>, PlatformError> {
    let window = open(library, runtime, story)?;
    window.run()?;
    Ok(Restore::asked_in(&window))
}

/// Makes the window without showing it. It needs Slint's event loop to do anything.
pub fn open(
    library: Library,
    runtime: Handle,
    story: Option<StoryId>,
) -> Result<MainWindow, PlatformError> {
    let window = MainWindow::new()?;
    let app = App::new(&window, library, runtime);
    approval::connect(&app, &window);
    assistant::connect(&app, &window);
    backups::connect(&app, &window);
    diff::connect(&window);
    export::connect(&app, &window);
    import::connect(&app, &window);
    library::connect(&app, &window);
    new_story::connect(&app, &window);
    pictures::recent::connect(&app, &window);
    play::connect(&app, &window);
    settings::connect(&app, &window);
    vault::connect(&app, &window);
    world_editor::connect(&app, &window);
    prompts::connect(&app, &window);
    proof::connect(&app, &window);
    installed::connect(&app, &window);

    app.follow_library();
    app.show(&window, Screen::Library);
    match story {
        Some(story) => play::open(&app, &window, story, Vec::new()),
        None => settings::offer_first_run(&app),
    }
    Ok(window)
}
