//! The dialog about one paired computer: what to get or send, its address, or revoking it.

use std::collections::HashSet;
use std::rc::Rc;

use footlight_engine::domain::text::fold;
use footlight_engine::sync::{Address, Device, Direction, Offered, Selection, Shelf};
use footlight_engine::{Library, Result};
use footlight_screens::{EditorRow, MainWindow, SyncQuestion, Syncing};
use slint::ComponentHandle;
use tr::tr;

use super::{Page, device_at, in_words, refresh, transfer, wording};
use crate::app::{App, callback};
use crate::attempts::Attempts;
use crate::labels;
use crate::requests::Requests;
use crate::rows::list;

#[derive(Default)]
pub struct Asked {
    device: Option<Device>,
    listings: Requests,
    offered: Vec<Offered>,
    /// Those that fit what has been typed, as they are listed.
    found: Vec<Shelf>,
    ticked: HashSet<Shelf>,
}

/// A callback that changes the list or its ticks.
macro_rules! change {
    ($shared:expr, |$asked:ident, $page:ident $(, $argument:ident)*| $body:expr) => {
        callback!($shared, |app, window $(, $argument)*| {
            let ($asked, $page) = (&mut app.sync.borrow_mut().asked, &window.global::<Syncing>());
            $body;
            $asked.draw_ticks($page)
        })
    };
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let page = window.global::<Syncing>();
    page.on_ask(callback!(app, |app, window, question, place| {
        if let Some(device) = device_at(app, place) {
            ask(app, window, question, device);
        }
    }));
    page.on_list(callback!(app, |app, window, sending| {
        read_list(app, window, sending)
    }));
    page.on_find(change!(app, |asked, page| asked.find(page)));
    page.on_tick(change!(app, |asked, page, place| {
        if let Some(&shelf) = asked.found.get(place as usize)
            && !asked.ticked.remove(&shelf)
        {
            asked.ticked.insert(shelf);
        }
    }));
    page.on_tick_all(change!(app, |asked, page, on| match on {
        true => asked.ticked.extend(&asked.found),
        false => asked.ticked.clear(),
    }));
    page.on_confirm(callback!(app, |app, window| confirm(app, window)));
}

fn ask(app: &Rc<App>, window: &MainWindow, question: SyncQuestion, device: Device) {
    let page = window.global::<Syncing>();
    page.set_subject(device.name.as_str().into());
    page.set_refusal("".into());
    page.set_answer(match question {
        SyncQuestion::Address => slint::format!("{}", device.address),
        _ => "".into(),
    });
    page.set_question(question);
    app.sync.borrow_mut().asked.device = Some(device);
    if question == SyncQuestion::Choose {
        read_list(app, window, false);
    }
}

fn read_list(app: &Rc<App>, window: &MainWindow, sending: bool) {
    let (asked, page) = (&mut app.sync.borrow_mut().asked, window.global::<Syncing>());
    let Some(device) = asked.device.clone() else {
        return;
    };
    page.set_sending(sending);
    page.set_listing(true);
    page.set_refusal("".into());
    asked.take(&page, Vec::new());
    let listing = asked.listings.another();
    let work = move |library: Library| async move {
        match sending {
            true => library.peers().shelves().await,
            false => library.peers().browse(&device).await,
        }
    };
    app.ask(work, move |app, window, listed: Result<_>| {
        let (asked, page) = (&mut app.sync.borrow_mut().asked, window.global::<Syncing>());
        if asked.listings == listing && page.get_question() == SyncQuestion::Choose {
            page.set_listing(false);
            match listed {
                Ok(offered) => asked.take(&page, offered),
                Err(error) => page.set_refusal(in_words(&error)),
            }
        }
    });
}

impl Asked {
    fn take(&mut self, page: &Syncing, mut offered: Vec<Offered>) {
        // After a thousand stories, the vault would not be found.
        offered.sort_by_key(|it| it.shelf != Shelf::Vault);
        self.offered = offered;
        self.ticked.clear();
        self.find(page);
        self.draw_ticks(page);
    }

    fn find(&mut self, page: &Syncing) {
        let words = fold(&page.get_answer());
        let fits = |offered: &&Offered| {
            let title = fold(&wording::title(&offered.title));
            words.split_whitespace().all(|word| title.contains(word))
        };
        let found = Vec::from_iter(self.offered.iter().filter(fits));
        self.found = found.iter().map(|offered| offered.shelf).collect();
        page.set_shelves(list(found.into_iter().enumerate().map(|it| row(page, it))));
    }

    fn draw_ticks(&self, page: &Syncing) {
        page.set_ticks(list(self.found.iter().map(|it| self.ticked.contains(it))));
        page.set_ticked(self.ticked.len() as i32);
    }
}

fn row(page: &Syncing, (place, offered): (usize, &Offered)) -> EditorRow {
    let played = page.invoke_ago(labels::minutes_since(offered.played_at));
    let detail = match offered.shelf {
        Shelf::Vault => tr!("{n} item" | "{n} items" % offered.size),
        Shelf::Story(_) => tr!(
            "{} words · {}",
            labels::grouped(offered.size.into()),
            played
        ),
    };
    EditorRow {
        id: place as i32,
        title: wording::title(&offered.title).into(),
        detail: detail.into(),
        bad: false,
    }
}

fn confirm(app: &Rc<App>, window: &MainWindow) {
    let page = window.global::<Syncing>();
    let Some(device) = app.sync.borrow().asked.device.clone() else {
        return;
    };
    let id = device.id;
    let close = |app: &Rc<App>, window: &MainWindow, ()| {
        window.global::<Syncing>().set_question(SyncQuestion::None);
        refresh(app);
    };
    match page.get_question() {
        SyncQuestion::None => {}
        SyncQuestion::Choose => {
            let ticked = Vec::from_iter(app.sync.borrow_mut().asked.ticked.drain());
            let way = match page.get_sending() {
                true => Direction::Push,
                false => Direction::Pull,
            };
            page.set_question(SyncQuestion::None);
            transfer::start(app, window, device, vec![way], Selection::Only(ticked));
        }
        SyncQuestion::Address => match page.get_answer().parse::<Address>() {
            Ok(address) => {
                let work = |library: Library| async move {
                    Ok(library.peers().devices().set_address(id, address).await?)
                };
                Page::attempt(app, window, work, close);
            }
            Err(error) => page.set_refusal(in_words(&error)),
        },
        SyncQuestion::Revoke => {
            let work = |library: Library| async move { library.peers().revoke(id).await };
            Page::attempt(app, window, work, close);
        }
    }
}
