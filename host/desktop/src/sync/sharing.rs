//! Sharing the library while the window is open, and the code that pairs another computer.

use std::rc::{Rc, Weak};
use std::time::Duration;

use footlight_engine::sync::{CODE_LIFE, Qr, Sharing, SharingEvent};
use footlight_engine::{Library, Result};
use footlight_screens::{MainWindow, Syncing};
use slint::{ComponentHandle, Image, Rgb8Pixel, SharedPixelBuffer, Timer, TimerMode};
use tokio::sync::mpsc;

use super::news::{self, News};
use super::{Page, in_words, refresh, settings};
use crate::app::{self, App, callback};
use crate::attempts::Attempts;

/// How often a code that is showing is checked. Nothing tells of its time running out.
const CHECK: Duration = Duration::from_secs(1);

pub struct Shared {
    sharing: Sharing,
    checking: Timer,
}

type Started = (Sharing, mpsc::Receiver<SharingEvent>);

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let page = window.global::<Syncing>();
    page.set_code_minutes((CODE_LIFE.as_secs() / 60) as i32);
    page.on_switch(callback!(app, |app, window, on| {
        switch(app, window, on, |_, _| {})
    }));
    page.on_invite(callback!(app, |app, window| {
        switch(app, window, true, invite)
    }));
    page.on_withdraw(callback!(app, |app, window| withdraw(app, window)));
    resume(app, window);
}

/// Shares again if the player left it on.
fn resume(app: &Rc<App>, window: &MainWindow) {
    let work = |library: Library| async move {
        // The page says why, if the settings cannot be read.
        let shares = settings(library.clone()).await.is_ok_and(|it| it.shares);
        Ok(start_if(shares, library).await)
    };
    Page::attempt(app, window, work, take);
}

/// Saves the choice and acts on it. `then` follows, whether or not the port could be opened.
pub fn switch(app: &Rc<App>, window: &MainWindow, on: bool, then: fn(&Rc<App>, &MainWindow)) {
    let must_start = on && app.sync.borrow().sharing.is_none();
    let work = |library: Library| async move {
        library.peers().devices().set_shares(on).await?;
        Ok(start_if(must_start, library).await)
    };
    Page::attempt(app, window, work, move |app, window, started| {
        if !on {
            stop(app, window);
        }
        take(app, window, started);
        window.global::<Syncing>().set_shares(on);
        refresh(app);
        then(app, window);
    });
}

pub fn stop(app: &App, window: &MainWindow) {
    withdraw(app, window);
    app.sync.borrow_mut().sharing = None;
    draw_addresses(app, &window.global());
}

async fn start_if(is_wanted: bool, library: Library) -> Result<Option<Started>> {
    if !is_wanted {
        return Ok(None);
    }
    let listen = settings(library.clone()).await?.listen;
    Ok(Some(library.peers().share(listen).await?))
}

fn take(app: &Rc<App>, window: &MainWindow, started: Result<Option<Started>>) {
    let page = window.global::<Syncing>();
    page.set_obstacle("".into());
    match started {
        Ok(None) => {}
        Ok(Some((sharing, events))) => {
            let checking = Timer::default();
            app.sync.borrow_mut().sharing = Some(Shared { sharing, checking });
            app::spawn(listen(Rc::downgrade(app), events));
        }
        Err(error) => {
            page.set_obstacle(in_words(&error));
            news::toast(&page, &page.get_obstacle(), true);
        }
    }
}

pub fn draw_addresses(app: &App, page: &Syncing) {
    let state = app.sync.borrow();
    let addresses = state.sharing.iter().flat_map(|it| it.sharing.addresses());
    let addresses = Vec::from_iter(addresses.map(String::from));
    page.set_addresses(addresses.join(", ").into());
}

async fn listen(app: Weak<App>, mut events: mpsc::Receiver<SharingEvent>) {
    while let Some(event) = events.recv().await {
        let Some(app) = app.upgrade() else { return };
        app.update(|app, window| {
            let news = match event {
                SharingEvent::Paired(device) => {
                    withdraw(app, window);
                    News::Paired(device.name)
                }
                SharingEvent::Refused(refusal) => News::Refused(refusal),
                SharingEvent::Synced(device, direction, report) => {
                    News::Synced(device.name, direction, report)
                }
                SharingEvent::Failed(device, why) => News::Failed(device.name, why),
            };
            news::tell(app, window, news);
        });
    }
}

fn invite(app: &Rc<App>, window: &MainWindow) {
    let (state, page) = (app.sync.borrow(), window.global::<Syncing>());
    let Some(shared) = &state.sharing else { return };
    match shared.sharing.invite() {
        Ok(code) => {
            page.set_code(slint::format!("{code}"));
            page.set_qr(picture(&code.qr()));
            page.set_code_lapsed(false);
            let app = Rc::downgrade(app);
            shared.checking.start(TimerMode::Repeated, CHECK, move || {
                if let Some(app) = app.upgrade() {
                    app.update(check);
                }
            });
        }
        Err(error) => page.set_failure(in_words(&error)),
    }
}

fn check(app: &Rc<App>, window: &MainWindow) {
    let stands = |shared: &Shared| shared.sharing.is_inviting();
    if !app.sync.borrow().sharing.as_ref().is_some_and(stands) {
        withdraw(app, window);
        window.global::<Syncing>().set_code_lapsed(true);
    }
}

fn withdraw(app: &App, window: &MainWindow) {
    if let Some(shared) = &app.sync.borrow().sharing {
        shared.sharing.withdraw();
        shared.checking.stop();
    }
    let page = window.global::<Syncing>();
    page.set_code("".into());
    page.set_code_lapsed(false);
}

/// Black on white in every theme, which is what scanners expect.
fn picture(qr: &Qr) -> Image {
    let mut pixels = SharedPixelBuffer::<Rgb8Pixel>::new(qr.width as u32, qr.width as u32);
    for (pixel, &is_dark) in pixels.make_mut_slice().iter_mut().zip(&qr.dark) {
        let level = if is_dark { 0 } else { u8::MAX };
        *pixel = Rgb8Pixel::new(level, level, level);
    }
    Image::from_rgb8(pixels)
}
