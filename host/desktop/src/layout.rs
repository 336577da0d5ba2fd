//! The window's size and place, and the panel's, from one run to the next.

use std::cell::Cell;
use std::rc::Rc;

use footlight_engine::{Habit, Library};
use footlight_screens::{Layout, MainWindow, Play};
use serde::{Deserialize, Serialize};
use slint::winit_030::WinitWindowAccessor;
use slint::winit_030::winit::monitor::MonitorHandle;
use slint::winit_030::winit::window::Window;
use slint::{ComponentHandle, LogicalSize, PhysicalPosition};
use tokio::task::JoinHandle;

use crate::app::{App, callback, spawn};

/// How far into the window, in pixels, is a point of its title bar that must be on a screen.
const GRASP: (i32, i32) = (80, 20);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Arrangement {
    /// In logical pixels, while neither maximised nor full screen.
    size: Option<(f32, f32)>,
    position: Option<(i32, i32)>,
    maximised: bool,
    panel_hidden: bool,
    panel_width: f32,
    tab: String,
}

impl Habit for Arrangement {
    const NAME: &'static str = "window";
}

impl Arrangement {
    /// The window opens even if this cannot be read.
    pub async fn read(library: &Library) -> Self {
        library.habit().await.unwrap_or_else(|error| {
            tracing::warn!(%error, "the window's arrangement cannot be read");
            Self::default()
        })
    }

    pub fn of(window: &MainWindow) -> Self {
        let layout = window.global::<Layout>();
        let position = window.window().position();
        Self {
            size: (layout.get_width() > 0.0).then(|| (layout.get_width(), layout.get_height())),
            position: Some((position.x, position.y)),
            maximised: layout.get_maximised(),
            panel_hidden: !layout.get_panel_open(),
            panel_width: layout.get_panel_width(),
            tab: layout.get_tab().into(),
        }
    }

    pub async fn keep(self, library: Library) {
        if let Err(error) = library.keep_habit(&self).await {
            tracing::warn!(%error, "the window's arrangement was not kept");
        }
    }
}

pub fn connect(app: &Rc<App>, window: &MainWindow, kept: Arrangement) {
    let layout = window.global::<Layout>();
    layout.set_maximised(kept.maximised);
    layout.set_panel_open(!kept.panel_hidden);
    layout.set_panel_width(kept.panel_width);
    layout.set_tab(kept.tab.into());
    if let Some((width, height)) = kept.size {
        layout.set_width(width);
        layout.set_height(height);
        window.window().set_size(LogicalSize::new(width, height));
    }
    if let Some((x, y)) = kept.position {
        window.window().set_position(PhysicalPosition::new(x, y));
        let window = window.as_weak();
        // The screens are known only once the system has made the window.
        spawn(async move {
            if let Some(window) = window.upgrade()
                && let Ok(native) = window.window().winit_window().await
            {
                bring_on_screen(&native, (x, y));
                // X11 heeds this only once the window is shown.
                native.set_maximized(kept.maximised);
            }
        });
    }
    if kept.maximised {
        window.window().set_maximized(true);
    }

    let writing = Cell::<Option<JoinHandle<()>>>::default();
    layout.on_keep(callback!(app, |app, window| {
        let keeping = Arrangement::of(window).keep(app.library.clone());
        let earlier = writing.take();
        writing.set(Some(app.runtime.spawn(async move {
            // In turn, so that the last arrangement is the one that stays.
            if let Some(earlier) = earlier {
                let _ = earlier.await;
            }
            keeping.await;
        })));
    }));
    layout.on_note_maximised(callback!(app, |_app, window| {
        // On X11, a window that closes stops being maximised.
        if window.window().is_visible() {
            let maximised = window.window().is_maximized();
            window.global::<Layout>().set_maximised(maximised);
        }
    }));
    layout.on_toggle_full_screen(callback!(app, |_app, window| {
        let window = window.window();
        window.set_fullscreen(!window.is_fullscreen());
    }));
}

/// Gives a story that is opening the panel as the player last left it.
pub fn arrange_panel(window: &MainWindow) {
    let (layout, play) = (window.global::<Layout>(), window.global::<Play>());
    play.set_panel_open(layout.get_panel_open());
    play.set_tab(layout.get_tab());
}

/// The screen that it was on may have gone, or become smaller.
fn bring_on_screen(window: &Window, (x, y): (i32, i32)) {
    let shows_it = |screen: &MonitorHandle| {
        let (corner, size) = (screen.position(), screen.size().cast::<i32>());
        (corner.x..corner.x + size.width).contains(&x.saturating_add(GRASP.0))
            && (corner.y..corner.y + size.height).contains(&y.saturating_add(GRASP.1))
    };
    let screen = window.available_monitors().find(shows_it).or_else(|| {
        let screen = window.primary_monitor().or(window.current_monitor())?;
        window.set_outer_position(screen.position());
        Some(screen)
    });
    if let Some(screen) = screen {
        let (mut size, room) = (window.inner_size(), screen.size());
        if size.width > room.width || size.height > room.height {
            (size.width, size.height) = (size.width.min(room.width), size.height.min(room.height));
            // The window hears of its new size as an event.
            let _ = window.request_inner_size(size);
        }
    }
}
