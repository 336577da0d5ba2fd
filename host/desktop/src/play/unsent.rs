//! Keeping what is in the composer, so that it is there again after a restart or a crash.

use std::rc::Rc;

use footlight_engine::domain::StoryId;
use footlight_screens::{MainWindow, Phase, Play};
use slint::ComponentHandle;
use tokio::task::JoinHandle;

use super::events::during;
use super::{Pending, Playing, Visit, composer, control, focus_composer};
use crate::app::{App, callback};

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Play>();
    screen.on_keep_unsent(control!(app, app, window, |it| it.keep_unsent(app, &window.global())));
    // The window has closed by then, so there is nothing that waiting could hold up.
    screen.on_close_down(callback!(app, |app, window| {
        window.global::<Play>().invoke_keep_unsent();
        app.runtime.block_on(after(app.keeping_unsent.take()));
    }));
}

/// Reads and writes take their turns, so that the last to be asked for wins.
async fn after(write: Option<JoinHandle<()>>) {
    if let Some(write) = write
        && let Err(error) = write.await
    {
        tracing::error!(%error, "keeping the composer's text did not finish");
    }
}

pub fn restore(app: &Rc<App>, story: StoryId, visit: Visit) {
    let earlier = app.keeping_unsent.take();
    app.ask(
        |library| async move {
            after(earlier).await;
            library.unsent(story).await
        },
        move |app, window, read| {
            during(app, window, visit, |playing, play| match read {
                Ok(text) => {
                    if !text.is_empty() {
                        composer::prepend(play, &text);
                        // The seat, and so its kinds, are known once the story has opened.
                        if play.get_phase() != Phase::Opening {
                            composer::select_kind(play);
                        }
                        if play.get_editing() < 0 {
                            focus_composer(play);
                        }
                    }
                    playing.kept_unsent = Some(text);
                }
                Err(error) => tracing::warn!(%error, "the composer's text could not be read"),
            });
        },
    );
}

impl Playing {
    /// Keeps the composer's text, after any action whose reply is not yet saved.
    pub(super) fn keep_unsent(&mut self, app: &App, play: &Play) {
        let unplayed = |pending: &&Pending| pending.writes_reply() && !pending.took_effect;
        let pending = self.pending.iter().filter(unplayed);
        let typed = play.get_composer();
        let lines = pending.filter_map(|pending| pending.typed.as_deref());
        let lines = lines.chain(Some(typed.as_str()).filter(|typed| !typed.trim().is_empty()));
        let text = composer::spell_out_kind(play, Vec::from_iter(lines).join("\n"));
        let Some(kept) = self.kept_unsent.as_mut().filter(|kept| **kept != text) else {
            return;
        };
        kept.clone_from(&text);
        let (library, story) = (app.library.clone(), self.story);
        let earlier = app.keeping_unsent.take();
        app.keeping_unsent.set(Some(app.runtime.spawn(async move {
            after(earlier).await;
            if let Err(error) = library.keep_unsent(story, &text).await {
                tracing::warn!(%error, "the composer's text could not be kept");
            }
        })));
    }
}
