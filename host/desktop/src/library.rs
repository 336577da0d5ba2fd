//! The library screen.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::{Duration, SystemTime};

use footlight_engine::StoryRow;
use footlight_engine::content::World;
use footlight_engine::domain::Body;
use footlight_screens::{MainWindow, Problem, Screen, Setup, Shelf, StoryCard, WorldCard};
use slint::{ComponentHandle, Image};

use crate::app::{App, callback};
use crate::pictures::{self, Source};
use crate::rows::{list, refill};
use crate::{labels, new_story, play, prose};

#[derive(Default)]
pub struct Shown {
    stories: Vec<StoryRow>,
    /// A cover is blank from when it is asked for until it arrives.
    covers: HashMap<Cover, Image>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Cover {
    Stored(String),
    OfWorld(String),
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let shelf = window.global::<Shelf>();
    shelf.on_open_story(callback!(app, |app, window, index| {
        let story = app
            .shelf
            .borrow()
            .stories
            .get(index as usize)
            .map(|row| row.id);
        if let Some(story) = story {
            play::open(app, window, story, Vec::new());
        }
    }));
    shelf.on_start_in(callback!(app, |app, window, index| {
        new_story::choose_world(app, window, index as usize);
        app.show(window, Screen::NewStory);
    }));
}

pub fn refresh(app: &Rc<App>, window: &MainWindow) {
    let catalog = app.library.catalog();
    let problems = catalog.broken.iter().map(|broken| Problem {
        title: slint::format!("{} {}", broken.kind, broken.id),
        text: slint::format!("{}", broken.problems),
    });
    window.global::<Shelf>().set_problems(list(problems));
    show_cards(app, window);

    app.ask(
        |library| async move { library.stories().await },
        |app, window, stories| {
            let shelf = window.global::<Shelf>();
            shelf.set_loading(false);
            match stories {
                Ok(stories) => {
                    shelf.set_failure("".into());
                    app.shelf.borrow_mut().stories = stories;
                    show_cards(app, window);
                }
                Err(error) => shelf.set_failure(error.to_string().into()),
            }
        },
    );
}

fn show_cards(app: &Rc<App>, window: &MainWindow) {
    let shelf = window.global::<Shelf>();
    let Shown { stories, covers } = &mut *app.shelf.borrow_mut();
    let mut cover = |key: Cover, source: &dyn Fn() -> Source| {
        let ask = |key: &Cover| {
            load_cover(app, key.clone(), source());
            Image::default()
        };
        covers.entry(key).or_insert_with_key(ask).clone()
    };

    shelf.set_stories(refill(shelf.get_stories(), &*stories, |story, _| {
        StoryCard {
            title: story.title.as_str().into(),
            cover: story.cover.as_ref().map_or_else(Image::default, |id| {
                cover(Cover::Stored(id.clone()), &|| Source::Stored(id.clone()))
            }),
            last_line: story
                .last_entry
                .as_ref()
                .map(last_line)
                .unwrap_or_default()
                .into(),
            words: labels::grouped(story.words.into()),
            minutes_ago: minutes_since(story.played_at),
        }
    }));
    let catalog = app.library.catalog();
    shelf.set_worlds(refill(
        shelf.get_worlds(),
        catalog.worlds.values(),
        |world, _| WorldCard {
            name: world.info.name.as_str().into(),
            cover: world.cover.as_ref().map_or_else(Image::default, |bytes| {
                cover(Cover::OfWorld(world.info.id.clone()), &|| {
                    Source::Bytes(bytes.to_vec())
                })
            }),
            genre: world.info.tags.join(" · ").into(),
        },
    ));
}

fn load_cover(app: &Rc<App>, key: Cover, source: Source) {
    pictures::load(app, source, |app, window, image| {
        app.shelf.borrow_mut().covers.insert(key, image);
        show_cards(app, window);
        if let Some(story) = &*app.new_story.borrow() {
            window
                .global::<Setup>()
                .set_cover(world_cover(app, &story.world));
        }
    });
}

pub fn world_cover(app: &App, world: &World) -> Image {
    let key = Cover::OfWorld(world.info.id.clone());
    app.shelf
        .borrow()
        .covers
        .get(&key)
        .cloned()
        .unwrap_or_default()
}

fn last_line(body: &Body) -> String {
    let last = |text: &str| {
        text.lines()
            .rfind(|line| !line.trim().is_empty())
            .map(prose::excerpt)
    };
    let line = match body {
        Body::Action(action) => last(&action.text),
        Body::Reply(reply) => reply
            .segments
            .iter()
            .rev()
            .find_map(|segment| last(&segment.text)),
    };
    line.unwrap_or_default()
}

fn minutes_since(milliseconds: i64) -> i32 {
    let then = SystemTime::UNIX_EPOCH + Duration::from_millis(milliseconds.max(0) as u64);
    (then.elapsed().unwrap_or_default().as_secs() / 60) as i32
}
