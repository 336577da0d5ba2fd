//! The library screen.

mod actions;
mod stories;

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use footlight_engine::Habit;
use footlight_engine::content::{Broken, Kind, World};
use footlight_screens::{MainWindow, Problem, Screen, Setup, Shelf, WorldCard};
use serde::{Deserialize, Serialize};
use slint::{ComponentHandle, Image};

pub use self::actions::ask_to_erase_item;
use crate::app::{App, callback};
use crate::pictures::{self, Source};
use crate::rows::{list, refill};
use crate::{language, new_story};

#[derive(Default)]
pub struct Shown {
    stories: stories::Stories,
    actions: actions::State,
    pub worlds: Vec<Arc<World>>,
    /// By picture id, so that a world whose cover is changed shows the new one. A cover is blank
    /// from when it is asked for until it arrives.
    covers: HashMap<String, Image>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct FirstRun {
    /// Whether the player has answered "Not now".
    pub declined: bool,
}

impl Habit for FirstRun {
    const NAME: &'static str = "first-run";
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    actions::connect(app, window);
    stories::connect(app, window);
    let shelf = window.global::<Shelf>();
    shelf.on_start_in(callback!(app, |app, window, index| {
        new_story::choose_world(app, window, index as usize);
        app.show(window, Screen::NewStory);
    }));
    shelf.on_decline_first_run(callback!(app, |app, _window| {
        remember(app, FirstRun { declined: true })
    }));
}

fn remember(app: &Rc<App>, habit: impl Habit + Send + Sync + 'static) {
    app.ask(
        |library| async move { library.keep_habit(&habit).await },
        |_, _, kept| {
            if let Err(error) = kept {
                tracing::warn!(%error, "a choice was not remembered");
            }
        },
    );
}

fn show_worlds(app: &Rc<App>, window: &MainWindow, worlds: Vec<Arc<World>>, broken: Vec<Broken>) {
    app.shelf.borrow_mut().worlds = worlds;
    let problems = broken.iter().map(|broken| Problem {
        title: slint::format!(
            "{} {}",
            language::fixed(&broken.kind.to_string()),
            broken.id
        ),
        text: slint::format!("{}", broken.problems),
        world: match broken.kind {
            Kind::World => broken.id.as_str().into(),
            _ => "".into(),
        },
    });
    window.global::<Shelf>().set_problems(list(problems));
    show_cards(app, window);
}

/// The library opens on the stories that are not deleted.
pub fn show(app: &Rc<App>, window: &MainWindow) {
    if window.global::<Shelf>().get_deleted() {
        stories::switch(app, window, false);
    }
    refresh(app, window);
}

pub fn refresh(app: &Rc<App>, window: &MainWindow) {
    new_story::read_worlds(app, show_worlds);
    stories::refresh(app, window);
}

fn show_cards(app: &Rc<App>, window: &MainWindow) {
    let shelf = window.global::<Shelf>();
    let Shown { worlds, covers, .. } = &mut *app.shelf.borrow_mut();
    shelf.set_worlds(refill(shelf.get_worlds(), &*worlds, |world, _| WorldCard {
        id: world.info.id.as_str().into(),
        name: world.info.name.as_str().into(),
        cover: cover_of(world).map_or_else(Image::default, |it| cover(app, covers, it)),
        genre: world.info.tags.join(" · ").into(),
    }));
}

/// The picture with this id, which is loaded the first time that it is asked for.
fn cover(app: &Rc<App>, covers: &mut HashMap<String, Image>, (id, bytes): (&str, &[u8])) -> Image {
    let ask = |id: &String| {
        let id = id.clone();
        pictures::load(app, Source::Bytes(bytes.to_vec()), |app, window, image| {
            app.shelf.borrow_mut().covers.insert(id, image);
            show_cards(app, window);
            if let Some(story) = &*app.new_story.borrow() {
                let cover = world_cover(app, &story.world);
                window.global::<Setup>().set_cover(cover);
            }
        });
        Image::default()
    };
    covers.entry(id.to_owned()).or_insert_with_key(ask).clone()
}

/// The id and the bytes of a world's cover.
fn cover_of(world: &World) -> Option<(&str, &[u8])> {
    let cover = world.cover.as_ref()?;
    let (id, _) = world.pictures.0.iter().find(|(_, bytes)| *bytes == cover)?;
    Some((id, cover))
}

/// For a world that has no card.
pub fn load_world_cover(app: &Rc<App>, world: &World) {
    if let Some(picture) = cover_of(world) {
        cover(app, &mut app.shelf.borrow_mut().covers, picture);
    }
}

pub fn world_cover(app: &App, world: &World) -> Image {
    let covers = &app.shelf.borrow().covers;
    let cover = cover_of(world).and_then(|(id, _)| covers.get(id));
    cover.cloned().unwrap_or_default()
}
