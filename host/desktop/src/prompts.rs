//!

use std::rc::Rc;

use footlight_screens::MainWindow;

use crate::app::App;

#[derive(Default)]
pub struct State;

pub fn connect(_app: &Rc<App>, _window: &MainWindow) {}

pub fn show(_app: &Rc<App>, _window: &MainWindow) {}
