//! Closing the window, once what is being edited has been saved.

use std::rc::Rc;

use footlight_screens::MainWindow;
use slint::platform::WindowEvent;
use slint::{CloseRequestResponse, ComponentHandle};

use crate::app::App;
use crate::{prompts, vault, world_editor};

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let app = app.clone();
    window.window().on_close_requested(move || {
        app.update(prompts::store_drafts);
        match vault::holds_window(&app) || world_editor::holds_window(&app) {
            true => CloseRequestResponse::KeepWindowShown,
            false => CloseRequestResponse::HideWindow,
        }
    });
}

/// For a screen that held the window, and has now saved.
pub fn ask_again(_: &Rc<App>, window: &MainWindow) {
    window.window().dispatch_event(WindowEvent::CloseRequested);
}
