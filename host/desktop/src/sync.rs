//! The Sync section of Settings: this computer, and those that it is paired with.

mod conflicts;
mod news;
mod questions;
mod sharing;
mod transfer;
mod wording;

use std::net::SocketAddr;
use std::rc::Rc;

use footlight_engine::sync::{Code, Device, Settings};
use footlight_engine::{Error, Library, Result};
use footlight_screens::{ComputerRow, MainWindow, SyncQuestion, Syncing};
use slint::{ComponentHandle, SharedString};
use tokio::sync::oneshot;
use tr::tr;

use self::news::News;
use crate::app::{App, callback};
use crate::attempts::Attempts;
use crate::requests::Requests;
use crate::rows::refill;
use crate::{labels, language};

#[derive(Default)]
pub struct State {
    /// As the page lists them.
    devices: Vec<Device>,
    readings: Requests,
    sharing: Option<sharing::Shared>,
    /// Dropping it stops the transfer.
    transfer: Option<oneshot::Sender<()>>,
    /// The newest first.
    news: Vec<News>,
    conflicts: conflicts::State,
    asked: questions::Asked,
}

struct Page;

impl Attempts for Page {
    fn is_busy(window: &MainWindow) -> bool {
        window.global::<Syncing>().get_busy()
    }

    fn mark_busy(window: &MainWindow, busy: bool) {
        window.global::<Syncing>().set_busy(busy);
        window.global::<Syncing>().set_pairing(false);
    }

    fn forget(window: &MainWindow) {
        window.global::<Syncing>().set_failure("".into());
    }

    fn fail(app: &Rc<App>, window: &MainWindow, error: Error) {
        let page = window.global::<Syncing>();
        match page.get_question() {
            SyncQuestion::None => page.set_failure(in_words(&error)),
            _ => page.set_refusal(in_words(&error)),
        }
        refresh(app);
    }
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let page = window.global::<Syncing>();
    page.on_rename(callback!(app, |app, window| rename(app, window)));
    page.on_save_listen(callback!(app, |app, window| save_listen(app, window)));
    page.on_pair(callback!(app, |app, window| pair(app, window)));
    page.on_close_down(callback!(app, |app, _window| drop(app.sync.take())));
    conflicts::connect(app, window);
    news::connect(app, window);
    questions::connect(app, window);
    sharing::connect(app, window);
    transfer::connect(app, window);
}

pub fn show(app: &Rc<App>, window: &MainWindow) {
    window.global::<Syncing>().set_toast("".into());
    news::draw(app, window);
    refresh(app);
}

/// Reads the settings, the paired computers and the conflicts again.
fn refresh(app: &Rc<App>) {
    let reading = app.sync.borrow_mut().readings.another();
    app.ask(settings, move |app, window, read| match read {
        _ if app.sync.borrow().readings != reading => {}
        Ok(settings) => draw(app, &window.global(), settings),
        Err(error) => window.global::<Syncing>().set_failure(in_words(&error)),
    });
    conflicts::refresh(app);
}

async fn settings(library: Library) -> Result<Settings> {
    Ok(library.peers().devices().settings().await?)
}

fn draw(app: &App, page: &Syncing, settings: Settings) {
    // What is being typed stays.
    if page.get_name() == page.get_saved_name() {
        page.set_name(settings.name.as_str().into());
    }
    let listen = slint::format!("{}", settings.listen);
    if page.get_listen() == page.get_saved_listen() {
        page.set_listen(listen.clone());
    }
    page.set_saved_name(settings.name.into());
    page.set_saved_listen(listen);
    page.set_shares(settings.shares);
    let row = |device: &Device, _| ComputerRow {
        name: device.name.as_str().into(),
        address: slint::format!("{}", device.address),
        minutes_ago: device.synced_at.map_or(-1, labels::minutes_since),
    };
    page.set_computers(refill(page.get_computers(), &settings.devices, row));
    app.sync.borrow_mut().devices = settings.devices;
    sharing::draw_addresses(app, page);
}

fn device_at(app: &App, place: i32) -> Option<Device> {
    app.sync.borrow().devices.get(place as usize).cloned()
}

fn in_words(error: &impl ToString) -> SharedString {
    language::fixed(&error.to_string())
}

fn rename(app: &Rc<App>, window: &MainWindow) {
    let name = window.global::<Syncing>().get_name();
    let work = |library: Library| async move { Ok(library.peers().devices().rename(&name).await?) };
    Page::attempt(app, window, work, |app, window, ()| {
        let page = window.global::<Syncing>();
        page.set_name(page.get_name().trim().into());
        refresh(app);
    });
}

fn save_listen(app: &Rc<App>, window: &MainWindow) {
    let page = window.global::<Syncing>();
    let Some(listen) = socket(page.get_listen().trim(), &page.get_saved_listen()) else {
        let advice = tr!("Give an address and a port, such as 0.0.0.0:27816, or only a port.");
        return page.set_failure(advice.into());
    };
    page.set_listen(slint::format!("{listen}"));
    let work = |library: Library| async move {
        library.peers().devices().set_listen(listen).await?;
        settings(library).await
    };
    Page::attempt(app, window, work, |app, window, settings| {
        sharing::stop(app, window);
        sharing::switch(app, window, settings.shares, |_, _| {});
    });
}

/// The half that is not typed stays as it was.
fn socket(typed: &str, saved: &str) -> Option<SocketAddr> {
    let saved: SocketAddr = saved.parse().ok()?;
    let with_port = |port| SocketAddr::new(saved.ip(), port);
    let with_ip = |ip| SocketAddr::new(ip, saved.port());
    (typed.parse().ok())
        .or_else(|| typed.parse().ok().map(with_port))
        .or_else(|| typed.parse().ok().map(with_ip))
}

fn pair(app: &Rc<App>, window: &MainWindow) {
    let page = window.global::<Syncing>();
    // Enter in the field gets here even while the button is disabled.
    if page.get_busy() {
        return;
    }
    let typed = page.get_their_code();
    let work = |library: Library| async move {
        let code: Code = typed.parse()?;
        Ok(library.peers().devices().pair(&code).await?)
    };
    Page::attempt(app, window, work, |app, window, device| {
        window.global::<Syncing>().set_their_code("".into());
        news::tell(app, window, News::Paired(device.name));
    });
    page.set_pairing(true);
}
