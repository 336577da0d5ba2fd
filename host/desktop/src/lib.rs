//! The Footlight window: a thin client of the engine, with one module for each screen.

mod app;
mod appearance;
mod approval;
mod assistant;
mod attempts;
mod backups;
mod closing;
mod diff;
mod export;
mod files;
mod focus;
mod import;
mod inspector;
mod installed;
mod labels;
mod language;
mod layout;
mod library;
mod new_story;
mod palette;
mod pictures;
mod play;
mod plugins;
mod prompts;
mod proof;
mod prose;
mod recovery;
mod requests;
mod rows;
mod seats;
mod settings;
mod sync;
mod timeline;
mod vault;
mod world_editor;

use std::path::PathBuf;

use footlight_engine::Library;
use footlight_engine::domain::StoryId;
use footlight_screens::{MainWindow, Play, Screen, Syncing};
use slint::{ComponentHandle, PlatformError};
use tokio::runtime::Handle;

use crate::app::App;
pub use crate::backups::Restore;
use crate::layout::Arrangement;
pub use crate::recovery::{Need, open_recovery, recover};

/// What Linux desktops know the windows by.
const APP_ID: &str = "footlight";

/// What the window shows first.
pub enum Opening {
    Library,
    Story(StoryId),
    /// The library, as these are imported into it.
    Files(Vec<PathBuf>),
}

/// Shows the window until the player closes it or asks for a restore.
pub fn run(
    library: Library,
    runtime: Handle,
    opening: Opening,
) -> Result<Option<Restore>, PlatformError> {
    language::heed_system();
    let window = open(library.clone(), runtime.clone(), opening)?;
    slint::set_xdg_app_id(APP_ID)?;
    window.run()?;
    window.global::<Play>().invoke_close_down();
    window.global::<Syncing>().invoke_close_down();
    runtime.block_on(Arrangement::of(&window).keep(library));
    Ok(Restore::asked_in(&window))
}

/// Makes the window without showing it. It needs Slint's event loop to do anything.
pub fn open(
    library: Library,
    runtime: Handle,
    opening: Opening,
) -> Result<MainWindow, PlatformError> {
    // The one wait on this thread: the first frame must already look as the player left it.
    let look = runtime.block_on(library.appearance());
    let arrangement = runtime.block_on(Arrangement::read(&library));
    let window = MainWindow::new()?;
    let app = App::new(&window, library, runtime);
    appearance::connect(&app, &window, look);
    layout::connect(&app, &window, arrangement);
    focus::connect(&window)?;
    palette::connect(&app, &window);
    approval::connect(&app, &window);
    assistant::connect(&app, &window);
    backups::connect(&app, &window);
    closing::connect(&app, &window);
    diff::connect(&window);
    export::connect(&app, &window);
    import::connect(&app, &window);
    library::connect(&app, &window);
    new_story::connect(&app, &window);
    pictures::recent::connect(&app, &window);
    play::connect(&app, &window);
    settings::connect(&app, &window);
    sync::connect(&app, &window);
    timeline::connect(&app, &window);
    vault::connect(&app, &window);
    world_editor::connect(&app, &window);
    prompts::connect(&app, &window);
    proof::connect(&app, &window);
    inspector::connect(&app, &window);
    installed::connect(&app, &window);

    app.follow_library();
    app.show(&window, Screen::Library);
    match opening {
        Opening::Library => {
            settings::offer_first_run(&app);
            // Any trouble with the story is reported when it is opened.
            app.ask(
                |library| async move { library.prepare_latest_story().await },
                |_, _, _| {},
            );
        }
        Opening::Story(story) => play::open(&app, &window, story, Vec::new()),
        Opening::Files(files) => import::open(&app, &window, files),
    }
    Ok(window)
}
