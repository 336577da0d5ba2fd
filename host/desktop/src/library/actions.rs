//! Renaming, duplicating, deleting, restoring and erasing, from a card or from the open story.

use std::rc::Rc;

use footlight_engine::domain::{StoryId, VaultId};
use footlight_engine::{Error, Library, Result};
use footlight_screens::{MainWindow, Play, Screen, Shelf, ShelfNews, ShelfQuestion, StoryAction};
use slint::ComponentHandle;

use super::stories;
use crate::app::{App, callback};
use crate::attempts::Attempts;
use crate::play::{self, Playing};
use crate::{export, labels, vault};

#[derive(Default)]
pub struct State {
    /// What the dialog is about.
    asked: Option<Asked>,
    /// The story that the news is about.
    told: Option<(StoryId, String)>,
}

#[derive(Clone)]
enum Asked {
    Rename(StoryId),
    Erase(Vec<StoryId>),
    EraseItem(VaultId),
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let shelf = window.global::<Shelf>();
    shelf.on_act(callback!(app, |app, window, place, action| {
        if let Some(story) = stories::at(app, place) {
            act(app, window, story, action);
        }
    }));
    let on_open = |action| callback!(app, |app, window| act_on_open(app, window, action));
    shelf.on_rename_open(on_open(StoryAction::Rename));
    shelf.on_duplicate_open(on_open(StoryAction::Duplicate));
    shelf.on_delete_open(on_open(StoryAction::Delete));
    shelf.on_erase_listed(callback!(app, |app, window| {
        let listed = stories::listed(app);
        window.global::<Shelf>().set_subjects(listed.len() as i32);
        let question = ShelfQuestion::EraseStories;
        ask(app, window, Asked::Erase(listed), question, "");
    }));
    shelf.on_follow_news(callback!(app, |app, window| {
        let told = app.shelf.borrow().actions.told.clone();
        let action = match window.global::<Shelf>().get_news() {
            ShelfNews::Deleted => StoryAction::Restore,
            _ => StoryAction::Open,
        };
        if let Some(story) = told {
            act(app, window, story, action);
        }
    }));
    shelf.on_confirm(callback!(app, |app, window| confirm(app, window)));
}

impl Attempts for Shelf<'static> {
    fn is_busy(window: &MainWindow) -> bool {
        window.global::<Shelf>().get_busy()
    }

    fn mark_busy(window: &MainWindow, busy: bool) {
        window.global::<Shelf>().set_busy(busy);
    }

    fn forget(window: &MainWindow) {
        window.global::<Shelf>().set_news(ShelfNews::None);
    }

    /// In the dialog, if it is open. The list is read again, since it may be out of date.
    fn fail(app: &Rc<App>, window: &MainWindow, error: Error) {
        let (shelf, words) = (window.global::<Shelf>(), error.to_string().into());
        if shelf.get_question() != ShelfQuestion::None {
            stories::refresh(app, window);
            return shelf.set_refusal(words);
        }
        app.show(window, Screen::Library);
        shelf.set_news(ShelfNews::Failed);
        shelf.set_news_subject(words);
    }
}

fn open_story(app: &App) -> Option<StoryId> {
    app.playing.borrow().as_ref().map(Playing::story)
}

fn act_on_open(app: &Rc<App>, window: &MainWindow, action: StoryAction) {
    let Some(id) = open_story(app) else { return };
    if action != StoryAction::Rename {
        app.show(window, Screen::Library);
        stories::switch(app, window, false);
    }
    let title = window.global::<Play>().get_title();
    act(app, window, (id, title.into()), action);
}

fn act(app: &Rc<App>, window: &MainWindow, (id, title): (StoryId, String), action: StoryAction) {
    match action {
        StoryAction::Open => play::open(app, window, id, Vec::new()),
        StoryAction::Export => export::show(app, window, id, &title),
        StoryAction::Rename => ask(
            app,
            window,
            Asked::Rename(id),
            ShelfQuestion::Rename,
            &title,
        ),
        StoryAction::Erase => {
            let question = ShelfQuestion::EraseStory;
            ask(app, window, Asked::Erase(vec![id]), question, &title);
        }
        _ if Shelf::is_busy(window) => {}
        StoryAction::Duplicate => {
            change(app, window, ShelfNews::Copied, move |library| async move {
                library.duplicate_story_as(id, labels::copy_name).await
            });
            tell(app, window, ShelfNews::Copying, (id, title));
        }
        StoryAction::Delete => {
            if open_story(app) == Some(id) {
                play::close(app, window);
            }
            change(app, window, ShelfNews::Deleted, move |library| async move {
                library.delete_story(id).await.map(|()| (id, title))
            });
        }
        StoryAction::Restore => change(
            app,
            window,
            ShelfNews::Restored,
            move |library| async move { library.restore_story(id).await.map(|()| (id, title)) },
        ),
    }
}

/// The list is read again before the screen is free, so that no second key acts on an old card.
fn change<Work>(
    app: &Rc<App>,
    window: &MainWindow,
    news: ShelfNews,
    work: impl FnOnce(Library) -> Work,
) where
    Work: Future<Output = Result<(StoryId, String)>> + Send + 'static,
{
    let work = |library: Library| {
        let changing = work(library.clone());
        async move { Ok((changing.await?, library.all_stories().await?)) }
    };
    Shelf::attempt(app, window, work, move |app, window, (story, all)| {
        stories::take(app, window, all, Some(story.0));
        tell(app, window, news, story);
    });
}

fn tell(app: &App, window: &MainWindow, news: ShelfNews, story: (StoryId, String)) {
    let shelf = window.global::<Shelf>();
    shelf.set_news(news);
    shelf.set_news_subject(story.1.as_str().into());
    app.shelf.borrow_mut().actions.told = Some(story);
}

pub fn ask_to_erase_item(app: &App, window: &MainWindow, item: VaultId, name: &str) {
    let question = ShelfQuestion::EraseItem;
    ask(app, window, Asked::EraseItem(item), question, name);
}

fn ask(app: &App, window: &MainWindow, asked: Asked, question: ShelfQuestion, subject: &str) {
    let shelf = window.global::<Shelf>();
    if !shelf.get_busy() {
        app.shelf.borrow_mut().actions.asked = Some(asked);
        shelf.set_subject(subject.into());
        shelf.set_answer(subject.into());
        shelf.set_refusal("".into());
        shelf.set_question(question);
    }
}

fn confirm(app: &Rc<App>, window: &MainWindow) {
    let Some(asked) = app.shelf.borrow().actions.asked.clone() else {
        return;
    };
    let (wanted, title) = (asked.clone(), window.global::<Shelf>().get_answer());
    let work = move |library: Library| async move {
        match wanted {
            Asked::Rename(id) => drop(library.rename_story(id, &title).await?),
            Asked::EraseItem(id) => library.vault().purge(id).await?,
            Asked::Erase(ids) => {
                for id in ids {
                    library.purge_story(id).await?;
                }
            }
        }
        library.all_stories().await
    };
    Shelf::attempt(app, window, work, move |app, window, all| {
        window.global::<Shelf>().set_question(ShelfQuestion::None);
        match asked {
            Asked::Rename(id) => {
                stories::take(app, window, all, Some(id));
                let mut playing = app.playing.borrow_mut();
                if let Some(playing) = playing.as_mut().filter(|it| it.story() == id) {
                    playing.catch_up(&window.global());
                }
            }
            Asked::Erase(_) => stories::take(app, window, all, None),
            Asked::EraseItem(id) => vault::forget_item(app, window, id),
        }
    });
}
