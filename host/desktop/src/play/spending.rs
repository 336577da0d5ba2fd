//! The context meter and the Usage tab: what the story's model calls have used.

use std::rc::Rc;

use footlight_engine::Meter;
use footlight_screens::{Play, Usage};

use super::Playing;
use super::events::during;
use crate::app::App;
use crate::rows::refill;
use crate::settings::spending_row;
use crate::{labels, language};

const TAB: &str = "usage";

pub fn show_meter(play: &Play, meter: Meter) {
    let share = |part: u32, whole: u32| part as f32 / whole.max(1) as f32;
    // A server that says nothing of its cache counts as 0 too.
    let cached = meter.cached.filter(|cached| *cached > 0);
    play.set_usage(Usage {
        known: true,
        used: labels::tokens(meter.tokens),
        limit: labels::tokens(meter.context),
        share: share(meter.tokens, meter.context),
        cached_percent: cached.map_or(-1, |cached| (100.0 * share(cached, meter.tokens)) as i32),
    });
}

impl Playing {
    /// Gives a story that has just opened the meter of its last turn.
    pub(super) fn recall_meter(&self, app: &Rc<App>) {
        let (story, visit) = (self.story, self.visit);
        app.ask(
            |library| async move { library.last_meter(story).await },
            move |app, window, meter| {
                during(app, window, visit, |_, play| match meter {
                    Ok(Some(meter)) if !play.get_usage().known => show_meter(play, meter),
                    Ok(_) => {}
                    Err(error) => tracing::warn!(%error, "the last turn's record cannot be read"),
                });
            },
        );
    }

    /// Does nothing unless the tab is showing.
    pub(super) fn count_spending(&mut self, app: &Rc<App>, play: &Play) {
        if play.get_tab() != TAB || !play.get_panel_open() {
            return;
        }
        let (story, visit, counting) = (self.story, self.visit, self.countings.another());
        app.ask(
            |library| async move { library.models().spending(story, 1).await },
            move |app, window, spending| {
                during(app, window, visit, |playing, play| match spending {
                    _ if playing.countings != counting => {}
                    Ok(spending) => {
                        let turn = spending.turns.first().map(|(_, turn)| *turn);
                        play.set_spent_on_turn(spending_row("", &turn.unwrap_or_default()));
                        play.set_spent_in_all(spending_row("", &spending.total));
                        let catalog = app.library.catalog();
                        let rows = spending.plugins.iter().map(|(id, spent)| {
                            let mut plugins = catalog.plugins.iter();
                            let plugin = plugins.find(|(own, _)| own.as_str() == id);
                            let name = plugin.map_or(id, |(_, it)| &it.manifest.name);
                            spending_row(&language::of_plugin(id, name), spent)
                        });
                        let shown = play.get_spent_by_plugin();
                        play.set_spent_by_plugin(refill(shown, rows, |row, _| row));
                        play.set_spending_problem("".into());
                    }
                    Err(error) => play.set_spending_problem(error.to_string().into()),
                });
            },
        );
    }
}
