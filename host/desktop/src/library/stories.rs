//! The library's stories: reading, searching and sorting them, and their cards.

use std::rc::Rc;

use footlight_engine::domain::{Body, StoryId};
use footlight_engine::{Error, StoryFilter, StoryOrder, StoryRow};
use footlight_screens::{MainWindow, Screen, Shelf, ShelfNews, StoryCard};
use slint::{ComponentHandle, ModelExt, ModelRc};

use crate::app::{App, callback};
use crate::requests::Requests;
use crate::rows::list;
use crate::{labels, prose};

#[derive(Default)]
pub struct Stories {
    all: Rc<[StoryRow]>,
    /// The places of those that have a card.
    listed: Vec<usize>,
    /// `None` until the habit has been read.
    order: Option<StoryOrder>,
    /// How often they have been read or changed, so that only the latest list is shown.
    readings: Requests,
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let shelf = window.global::<Shelf>();
    shelf.on_find(callback!(app, |app, window| show_from_top(app, window)));
    shelf.on_sort(callback!(app, |app, window, index| {
        let order = StoryOrder::ALL[index as usize];
        app.shelf.borrow_mut().stories.order = Some(order);
        super::remember(app, order);
        show_from_top(app, window);
    }));
    shelf.on_show_deleted(callback!(app, |app, window, deleted| {
        app.show(window, Screen::Library);
        switch(app, window, deleted);
    }));
}

/// Goes to the deleted stories, or back.
pub fn switch(app: &App, window: &MainWindow, deleted: bool) {
    let shelf = window.global::<Shelf>();
    shelf.set_deleted(deleted);
    shelf.set_search("".into());
    shelf.set_focus_requests(shelf.get_focus_requests().wrapping_add(1));
    show_from_top(app, window);
}

/// The story on the card at this place.
pub fn at(app: &App, place: i32) -> Option<(StoryId, String)> {
    let Stories { all, listed, .. } = &app.shelf.borrow().stories;
    let story = &all[*listed.get(place as usize)?];
    Some((story.id, story.title.clone()))
}

pub fn listed(app: &App) -> Vec<StoryId> {
    let Stories { all, listed, .. } = &app.shelf.borrow().stories;
    listed.iter().map(|place| all[*place].id).collect()
}

pub fn refresh(app: &Rc<App>, window: &MainWindow) {
    let shelf = window.global::<Shelf>();
    if shelf.get_news() != ShelfNews::Copying {
        shelf.set_news(ShelfNews::None);
    }
    let (reading, order) = {
        let stories = &mut app.shelf.borrow_mut().stories;
        (stories.readings.another(), stories.order)
    };
    app.ask(
        move |library| async move {
            let order = match order {
                Some(order) => order,
                None => library.habit().await?,
            };
            Ok::<_, Error>((library.all_stories().await?, order))
        },
        move |app, window, read| match read {
            _ if app.shelf.borrow().stories.readings != reading => {}
            Ok((all, order)) => {
                app.shelf.borrow_mut().stories.order.get_or_insert(order);
                take(app, window, all, None);
            }
            Err(error) => {
                let shelf = window.global::<Shelf>();
                shelf.set_loading(false);
                shelf.set_failure(error.to_string().into());
            }
        },
    );
}

/// Shows a fresh list, with the cursor on the story to `follow` if that has a card.
pub fn take(app: &App, window: &MainWindow, all: Vec<StoryRow>, follow: Option<StoryId>) {
    let shelf = window.global::<Shelf>();
    let deleted = all.iter().filter(|it| it.deleted_at.is_some()).count();
    shelf.set_total((all.len() - deleted) as i32);
    shelf.set_total_deleted(deleted as i32);
    shelf.set_loading(false);
    shelf.set_failure("".into());
    {
        let stories = &mut app.shelf.borrow_mut().stories;
        stories.all = all.into();
        stories.readings.another();
    }
    show(app, window);
    if let Some(place) = listed(app).iter().position(|id| Some(*id) == follow) {
        shelf.set_cursor(place as i32);
        shelf.set_reveals(shelf.get_reveals().wrapping_add(1));
    }
}

fn show_from_top(app: &App, window: &MainWindow) {
    window.global::<Shelf>().set_cursor(0);
    show(app, window);
}

fn show(app: &App, window: &MainWindow) {
    let (shelf, stories) = (
        window.global::<Shelf>(),
        &mut app.shelf.borrow_mut().stories,
    );
    let filter = StoryFilter {
        words: shelf.get_search().into(),
        order: stories.order.unwrap_or_default(),
        deleted: shelf.get_deleted(),
    };
    let order = StoryOrder::ALL.iter().position(|it| *it == filter.order);
    shelf.set_order(order.unwrap_or_default() as i32);
    stories.listed = filter.pick(&stories.all);
    // A card is made only when it comes into view.
    let all = stories.all.clone();
    let cards = list(stories.listed.clone()).map(move |place| card(&all[place]));
    shelf.set_stories(ModelRc::new(cards));
}

fn card(story: &StoryRow) -> StoryCard {
    let last_line = story.last_entry.as_ref().and_then(last_line);
    StoryCard {
        title: story.title.as_str().into(),
        cover: story.cover.as_deref().unwrap_or_default().into(),
        badge: labels::badge(&story.title, false),
        last_line: last_line.unwrap_or_default().into(),
        world: match story.title.contains(&story.world) {
            true => "".into(),
            false => story.world.as_str().into(),
        },
        words: labels::grouped(story.words.into()),
        minutes_ago: labels::minutes_since(story.deleted_at.unwrap_or(story.played_at)),
    }
}

fn last_line(body: &Body) -> Option<String> {
    let last = |text: &str| {
        text.lines()
            .rfind(|line| !line.trim().is_empty())
            .map(prose::excerpt)
    };
    match body {
        Body::Action(action) => last(&action.text),
        Body::Reply(reply) => reply.segments.iter().rev().find_map(|it| last(&it.text)),
    }
}
