//! The library screen.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use footlight_engine::StoryRow;
use footlight_engine::content::{Broken, Kind, World};
use footlight_engine::domain::Body;
use footlight_engine::domain::text::fold;
use footlight_screens::{MainWindow, Problem, Screen, Setup, Shelf, StoryCard, WorldCard};
use slint::{ComponentHandle, Image};

use crate::app::{App, callback};
use crate::pictures::{self, Source};
use crate::rows::{list, refill};
use crate::{labels, new_story, play, prose};

/// Stories are listed this many at a time, since each has a cover to load.
const PAGE: usize = 24;

#[derive(Default)]
pub struct Shown {
    stories: Vec<StoryRow>,
    /// Those of them that have a card.
    listed: Vec<StoryRow>,
    further_pages: usize,
    pub worlds: Vec<Arc<World>>,
    /// By picture id, so that a world whose cover is changed shows the new one. A cover is blank
    /// from when it is asked for until it arrives.
    covers: HashMap<String, Image>,
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let shelf = window.global::<Shelf>();
    shelf.on_open_story(callback!(app, |app, window, index| {
        if let Some(story) = story_at(app, index) {
            play::open(app, window, story.id, Vec::new());
        }
    }));
    shelf.on_list(callback!(app, |app, window, more| {
        let pages = app.shelf.borrow().further_pages;
        app.shelf.borrow_mut().further_pages = if more { pages + 1 } else { 0 };
        show_cards(app, window);
    }));
    shelf.on_start_in(callback!(app, |app, window, index| {
        new_story::choose_world(app, window, index as usize);
        app.show(window, Screen::NewStory);
    }));
}

pub fn story_at(app: &App, index: i32) -> Option<StoryRow> {
    app.shelf.borrow().listed.get(index as usize).cloned()
}

fn show_worlds(app: &Rc<App>, window: &MainWindow, worlds: Vec<Arc<World>>, broken: Vec<Broken>) {
    app.shelf.borrow_mut().worlds = worlds;
    let problems = broken.iter().map(|broken| Problem {
        title: slint::format!("{} {}", broken.kind, broken.id),
        text: slint::format!("{}", broken.problems),
        world: match broken.kind {
            Kind::World => broken.id.as_str().into(),
            _ => "".into(),
        },
    });
    window.global::<Shelf>().set_problems(list(problems));
    show_cards(app, window);
}

pub fn refresh(app: &Rc<App>, window: &MainWindow) {
    new_story::read_worlds(app, show_worlds);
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
    let Shown {
        stories,
        listed,
        further_pages,
        worlds,
        covers,
    } = &mut *app.shelf.borrow_mut();
    let search = fold(shelf.get_search().trim());
    let is_found = |story: &&StoryRow| search.is_empty() || fold(&story.title).contains(&search);
    let found = Vec::from_iter(stories.iter().filter(is_found));
    shelf.set_total(stories.len() as i32);
    shelf.set_found(found.len() as i32);
    let pages = found.into_iter().take(PAGE * (1 + *further_pages));
    *listed = pages.cloned().collect();
    shelf.set_stories(refill(shelf.get_stories(), &*listed, |story, _| {
        StoryCard {
            title: story.title.as_str().into(),
            cover: story.cover.as_ref().map_or_else(Image::default, |id| {
                cover(app, covers, id, || Source::Stored(id.clone()))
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
    shelf.set_worlds(refill(shelf.get_worlds(), &*worlds, |world, _| WorldCard {
        id: world.info.id.as_str().into(),
        name: world.info.name.as_str().into(),
        cover: cover_of(world).map_or_else(Image::default, |(id, bytes)| {
            cover(app, covers, id, || Source::Bytes(bytes.to_vec()))
        }),
        genre: world.info.tags.join(" · ").into(),
    }));
}

/// The picture with this id, which is loaded the first time that it is asked for.
fn cover(
    app: &Rc<App>,
    covers: &mut HashMap<String, Image>,
    id: &str,
    source: impl FnOnce() -> Source,
) -> Image {
    let ask = |id: &String| {
        let id = id.clone();
        pictures::load(app, source(), |app, window, image| {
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
    if let Some((id, bytes)) = cover_of(world) {
        let covers = &mut app.shelf.borrow_mut().covers;
        cover(app, covers, id, || Source::Bytes(bytes.to_vec()));
    }
}

pub fn world_cover(app: &App, world: &World) -> Image {
    let covers = &app.shelf.borrow().covers;
    let cover = cover_of(world).and_then(|(id, _)| covers.get(id));
    cover.cloned().unwrap_or_default()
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
