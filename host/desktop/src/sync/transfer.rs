//! A transfer that this computer starts, and how far it has got.

use std::rc::Rc;

use footlight_engine::Library;
use footlight_engine::size_in_words;
use footlight_engine::sync::{Device, Direction, Progress, Selection};
use footlight_screens::{MainWindow, Syncing};
use slint::ComponentHandle;
use tokio::sync::{oneshot, watch};
use tr::tr;

use super::device_at;
use super::news::{self, News};
use crate::app::{self, App, callback};

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let page = window.global::<Syncing>();
    page.on_sync(callback!(app, |app, window, place| {
        if let Some(device) = device_at(app, place) {
            let both = Direction::BOTH.to_vec();
            start(app, window, device, both, Selection::Everything);
        }
    }));
    page.on_stop(callback!(app, |app, _window| {
        app.sync.borrow_mut().transfer = None
    }));
}

pub fn start(
    app: &Rc<App>,
    window: &MainWindow,
    device: Device,
    directions: Vec<Direction>,
    selection: Selection,
) {
    let page = window.global::<Syncing>();
    if !page.get_activity().is_empty() {
        return;
    }
    page.set_failure("".into());
    page.set_activity(tr!("Calling {}…", device.name).into());
    page.set_progress("".into());
    page.set_share(0.0);
    news::clear(app, window);

    let (stop, stopped) = oneshot::channel();
    app.sync.borrow_mut().transfer = Some(stop);
    let progress = watch::Sender::default();
    app::spawn(follow(
        app.clone(),
        device.name.clone(),
        progress.subscribe(),
    ));
    let work = |library: Library| async move {
        let (peers, mut told) = (library.peers(), Vec::new());
        let all = async {
            for direction in directions {
                let name = device.name.clone();
                let transfer = peers.transfer(&device, direction, &selection, &progress);
                match transfer.await {
                    Ok(report) => told.push(News::Synced(name, direction, report)),
                    Err(error) => return Some(News::Failed(name, error.to_string())),
                }
            }
            None
        };
        let setback = tokio::select! {
            failure = all => failure,
            _ = stopped => Some(News::Stopped(device.name.clone())),
        };
        told.reverse();
        told.extend(setback);
        told
    };
    // Each goes above the last, so any setback comes first and then what was received.
    app.ask(work, |app, window, told| {
        window.global::<Syncing>().set_activity("".into());
        for news in told {
            news::tell(app, window, news);
        }
    });
}

async fn follow(app: Rc<App>, name: String, mut progress: watch::Receiver<Progress>) {
    while progress.changed().await.is_ok() {
        let now = progress.borrow_and_update().clone();
        app.update(|_, window| draw(&window.global(), &name, &now));
    }
}

fn draw(page: &Syncing, name: &str, now: &Progress) {
    // The last report of progress can come after the end.
    if page.get_activity().is_empty() {
        return;
    }
    let activity = match now.direction {
        Direction::Pull => tr!("Receiving from {}…", name),
        Direction::Push => tr!("Sending to {}…", name),
    };
    page.set_activity(activity.into());
    page.set_share(now.done as f32 / now.total.max(1) as f32);
    page.set_progress(slint::format!(
        "{} / {} · {} · {}",
        now.done + 1,
        now.total,
        size_in_words(now.bytes),
        super::wording::title(&now.title)
    ));
}
