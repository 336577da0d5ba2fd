//! The Themes page: every theme, and adding one.

use std::path::PathBuf;
use std::rc::Rc;

use footlight_engine::content::{Broken, Problem, Theme};
use footlight_screens::{MainWindow, Preferences, ThemeCard};
use slint::ComponentHandle;
use tr::tr;

use super::colours;
use crate::app::{self, App, callback};
use crate::files::picker;
use crate::rows::refill;

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Preferences>();
    let folder = app.library.home().themes();
    screen.set_folder(folder.display().to_string().into());
    screen.on_add_theme(callback!(app, |app, window| {
        let picking = picker(window)
            .set_title(tr!("Add a theme"))
            .add_filter("YAML", &["yaml", "yml"])
            .pick_file();
        app::when_picked(app, picking, |app, _, file| {
            if let Some(file) = file {
                add(app, file);
            }
        });
    }));
}

pub fn show(app: &Rc<App>) {
    app.ask(
        |library| async move { library.themes().await },
        |_, window, (themes, broken)| draw(&window.global(), &themes, &broken),
    );
}

fn draw(screen: &Preferences, themes: &[Theme], broken: &[Broken]) {
    let of_kind = |shown, is_dark| {
        let mut themes = Vec::from_iter(themes.iter().filter(|it| it.palette.is_dark == is_dark));
        themes.sort_by_key(|it| it.id != Theme::standard(is_dark).id);
        refill(shown, themes, |theme, _| card(theme))
    };
    screen.set_light_cards(of_kind(screen.get_light_cards(), false));
    screen.set_dark_cards(of_kind(screen.get_dark_cards(), true));
    let problems = Vec::from_iter(broken.iter().map(|it| it.problems.to_string()));
    screen.set_broken(problems.join("\n").into());
}

fn card(theme: &Theme) -> ThemeCard {
    let warnings = Vec::from_iter(theme.warnings.iter().map(Problem::to_string));
    ThemeCard {
        id: theme.id.as_str().into(),
        name: theme.name.as_str().into(),
        credit: theme.credit.as_str().into(),
        warnings: warnings.join("\n").into(),
        colours: colours(&theme.palette),
    }
}

/// The gallery follows the library, so only the outcome is shown from here.
fn add(app: &Rc<App>, file: PathBuf) {
    app.ask(
        |library| async move { library.import_theme(&file).await },
        |_, window, added| {
            let screen = window.global::<Preferences>();
            screen.invoke_forget_outcome();
            match added {
                Ok(added) => {
                    screen.set_added(added.name.into());
                    screen.set_warnings(added.warnings.join("\n").into());
                }
                Err(error) => screen.set_failure(error.to_string().into()),
            }
        },
    );
}
