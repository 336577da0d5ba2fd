//! The Usage tab: what the story's model calls have used.

use std::rc::Rc;

use footlight_screens::Play;

use super::Playing;
use super::events::during;
use crate::app::App;
use crate::language;
use crate::rows::refill;
use crate::settings::spending_row;

const TAB: &str = "usage";

impl Playing {
    /// Does nothing unless the tab is showing.
    pub(super) fn count_spending(&mut self, app: &Rc<App>, play: &Play) {
        if play.get_tab() != TAB || !play.get_panel_open() {
            return;
        }
        self.countings += 1;
        let (story, visit, counting) = (self.story, self.visit, self.countings);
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
