//! The pictures that the screens have asked for lately.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use footlight_screens::{MainWindow, Pictures};
use slint::{ComponentHandle, Image, SharedString};

use super::Source;
use crate::app::App;

/// More than can be near the view at once, or they would push each other out for ever.
const KEPT: usize = 24;

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    // The latest to be asked for comes first.
    let recent = Rc::new(RefCell::new(VecDeque::<(SharedString, Image)>::new()));
    let app = app.clone();
    window.global::<Pictures>().on_get(move |id, _| {
        let mut known = recent.borrow_mut();
        let index = known.iter().position(|(other, _)| *other == id);
        let image = index.and_then(|index| known.remove(index));
        let image = image.map_or_else(Image::default, |(_, image)| image);
        known.push_front((id.clone(), image.clone()));
        known.truncate(KEPT);
        if index.is_none() {
            let recent = recent.clone();
            super::load(
                &app,
                Source::Stored(id.to_string()),
                move |_, window, image| {
                    if let Some(place) = recent.borrow_mut().iter_mut().find(|place| place.0 == id)
                    {
                        place.1 = image;
                    }
                    super::announce(window);
                },
            );
        }
        image
    });
}
