//! What the screens share, moving between them, and the bridge to the engine's threads.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use footlight_engine::domain::{StoryId, VaultId};
use footlight_engine::{Library, NewStory};
use footlight_screens::{MainWindow, Screen, Shell};
use slint::{ComponentHandle, Weak};
use tokio::runtime::Handle;
use tokio::task::JoinHandle;

use crate::{
    approval, installed, library, new_story, play, prompts, settings, vault, world_editor,
};

pub struct App {
    window: Weak<MainWindow>,
    pub library: Library,
    pub runtime: Handle,
    pub shelf: RefCell<library::Shown>,
    pub new_story: RefCell<Option<NewStory>>,
    pub setup_words: RefCell<new_story::translating::State>,
    /// The vault's personas, as the New story screen lists them.
    pub personas: RefCell<Vec<VaultId>>,
    pub playing: RefCell<Option<play::Playing>>,
    /// What was under way in the stories that have been left.
    pub interrupted: RefCell<HashMap<StoryId, play::Interrupted>>,
    /// The latest write of a composer's text.
    pub keeping_unsent: Cell<Option<JoinHandle<()>>>,
    pub importing: RefCell<crate::import::State>,
    /// The story that the export dialog was opened on.
    pub exporting: Cell<Option<StoryId>>,
    pub asking: RefCell<Option<approval::Asking>>,
    pub settings: RefCell<settings::State>,
    pub timeline: RefCell<crate::timeline::State>,
    pub vault: RefCell<vault::State>,
    pub assistant: RefCell<crate::assistant::State>,
    pub world_editor: RefCell<world_editor::State>,
    pub prompts: RefCell<prompts::State>,
    pub proof: RefCell<crate::proof::State>,
    pub inspector: RefCell<crate::inspector::State>,
    pub installed: RefCell<installed::State>,
    pub sync: RefCell<crate::sync::State>,
}

/// A Slint callback that is given the app and its window, which it holds only weakly.
macro_rules! callback {
    ($shared:expr, |$app:ident, $window:ident $(, $argument:ident)*| $body:expr) => {{
        let shared = std::rc::Rc::clone($shared);
        move |$($argument),*| shared.update(|$app, $window| $body)
    }};
}
pub(crate) use callback;

impl App {
    pub fn new(window: &MainWindow, library: Library, runtime: Handle) -> Rc<Self> {
        let app = Rc::new(Self {
            window: window.as_weak(),
            library,
            runtime,
            shelf: RefCell::default(),
            new_story: RefCell::default(),
            setup_words: RefCell::default(),
            personas: RefCell::default(),
            playing: RefCell::default(),
            interrupted: RefCell::default(),
            keeping_unsent: Cell::default(),
            importing: RefCell::default(),
            exporting: Cell::default(),
            asking: RefCell::default(),
            settings: RefCell::default(),
            timeline: RefCell::default(),
            vault: RefCell::default(),
            assistant: RefCell::default(),
            world_editor: RefCell::default(),
            prompts: RefCell::default(),
            proof: RefCell::default(),
            inspector: RefCell::default(),
            installed: RefCell::default(),
            sync: RefCell::default(),
        });
        let shell = window.global::<Shell>();
        shell.on_show(callback!(&app, |app, window, screen| app.show(window, screen)));
        app
    }

    /// Does nothing once the window has closed.
    pub fn update(self: &Rc<Self>, change: impl FnOnce(&Rc<Self>, &MainWindow)) {
        if let Some(window) = self.window.upgrade() {
            change(self, &window);
        }
    }

    /// Runs `work` on the engine's threads, then `done` on this one.
    pub fn ask<Work>(
        self: &Rc<Self>,
        work: impl FnOnce(Library) -> Work,
        done: impl FnOnce(&Rc<Self>, &MainWindow, Work::Output) + 'static,
    ) where
        Work: Future<Output: Send> + Send + 'static,
    {
        let task = self.runtime.spawn(work(self.library.clone()));
        let app = self.clone();
        spawn(async move {
            match task.await {
                Ok(output) => app.update(|app, window| done(app, window, output)),
                Err(error) => tracing::error!(%error, "a request to the engine did not finish"),
            }
        });
    }

    /// Keeps the screen that is showing up with the library's plugins, packs, worlds and models.
    pub fn follow_library(self: &Rc<Self>) {
        let (app, mut changes) = (Rc::downgrade(self), self.library.changes());
        spawn(async move {
            loop {
                changes.next().await;
                let Some(app) = app.upgrade() else { return };
                app.update(settings::refresh);
                app.update(|app, window| match window.global::<Shell>().get_screen() {
                    Screen::Library => library::refresh(app, window),
                    Screen::Plugins => installed::show(app),
                    Screen::NewStory => new_story::refresh(app, window),
                    _ => {}
                });
            }
        });
    }

    pub fn show(self: &Rc<Self>, window: &MainWindow, screen: Screen) {
        let shell = window.global::<Shell>();
        let arriving = shell.get_screen() != screen;
        if arriving {
            shell.set_previous(shell.get_screen());
            shell.set_screen(screen);
        }
        match screen {
            Screen::Library => library::show(self, window),
            Screen::Settings | Screen::Welcome if arriving => settings::show(self, window),
            Screen::Timeline => crate::timeline::show(self, window),
            Screen::Inspector => crate::inspector::refresh(self, window),
            Screen::Vault => vault::show(self, window),
            Screen::WorldEditor => world_editor::show(self, window),
            Screen::Prompts => prompts::show(self, window),
            Screen::Plugins => installed::show(self),
            _ => {}
        }
        if matches!(screen, Screen::Library | Screen::NewStory | Screen::Play) {
            settings::refresh(self, window);
        }
        if screen == Screen::NewStory {
            new_story::refresh(self, window);
        }
    }
}

/// Runs a future on this thread's event loop.
pub fn spawn(future: impl Future<Output = ()> + 'static) {
    if let Err(error) = slint::spawn_local(future) {
        tracing::debug!(%error, "the window is closing");
    }
}

pub fn when_picked(
    app: &Rc<App>,
    picking: impl Future<Output = Option<rfd::FileHandle>> + 'static,
    then: impl FnOnce(&Rc<App>, &MainWindow, Option<PathBuf>) + 'static,
) {
    let app = app.clone();
    spawn(async move {
        let picked = picking.await.map(|file| file.path().to_owned());
        app.update(|app, window| then(app, window, picked));
    });
}
