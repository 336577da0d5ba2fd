//! The player's preferences: putting them into effect, and their pages in Settings.

mod colours;
mod gallery;

use std::rc::Rc;

use footlight_engine::content::ResolvedSetting;
use footlight_engine::preferences::{
    self, Appearance, DARK_THEME, FONTS, LIGHT_THEME, READING_FONT,
};
use footlight_engine::{Library, Result};
use footlight_screens::{
    MainWindow, Preferences, Scheme, Screen, Section, Setting, Settings, Shell, Theme,
};
use slint::{ComponentHandle, SharedString};

use self::colours::colours;
pub use self::gallery::show as show_themes;
use crate::app::{self, App, callback};
use crate::rows::refill;
use crate::{language, plugins};

/// `first` is read before the window is made, so that no frame has another theme.
pub fn connect(app: &Rc<App>, window: &MainWindow, first: Result<Appearance>) {
    let screen = window.global::<Preferences>();
    screen.on_set(callback!(app, |app, _window, key, value| set(
        app,
        key,
        Some(value)
    )));
    screen.on_reset(callback!(app, |app, _window, key| set(app, key, None)));
    gallery::connect(app, window);
    follow(app, first.as_ref().ok().cloned());
    match first {
        Ok(first) => show(app, window, &first),
        Err(error) => {
            show(app, window, &Appearance::default());
            screen.set_failure(error.to_string().into());
        }
    }
}

/// For a window that has no library to ask.
pub fn paint_standard(theme: &Theme) {
    paint(theme, &Appearance::default());
}

/// One read at a time, so that an earlier one never replaces a later.
fn follow(app: &Rc<App>, mut shown: Option<Appearance>) {
    let (weak, mut changes) = (Rc::downgrade(app), app.library.changes());
    app::spawn(async move {
        loop {
            changes.next().await;
            let Some(app) = weak.upgrade() else { return };
            let library = app.library.clone();
            let reading = app.runtime.spawn(async move { library.appearance().await });
            let Ok(read) = reading.await else { return };
            app.update(|app, window| match read {
                Ok(read) => {
                    if shown.as_ref() != Some(&read) {
                        show(app, window, shown.insert(read));
                    }
                    if window.global::<Shell>().get_screen() == Screen::Settings
                        && window.global::<Settings>().get_page().section == Section::Themes
                    {
                        gallery::show(app);
                    }
                }
                Err(error) => {
                    (window.global::<Preferences>()).set_failure(error.to_string().into())
                }
            });
        }
    });
}

fn set(app: &Rc<App>, key: SharedString, value: Option<SharedString>) {
    app.ask(
        |library: Library| async move { library.set_preference(&key, value.as_deref()).await },
        |_, window, result| {
            let failure = result.err().map(|error| error.to_string());
            let screen = window.global::<Preferences>();
            screen.set_failure(failure.unwrap_or_default().into());
        },
    );
}

fn paint(theme: &Theme, appearance: &Appearance) {
    let chosen = &appearance.preferences;
    theme.set_light_colours(colours(&appearance.light.palette));
    theme.set_dark_colours(colours(&appearance.dark.palette));
    theme.set_scheme(match chosen.scheme {
        preferences::Scheme::System => Scheme::System,
        preferences::Scheme::Light => Scheme::Light,
        preferences::Scheme::Dark => Scheme::Dark,
    });
    theme.set_reading(chosen.reading_font.as_str().into());
    theme.set_prose_size(chosen.text_size.into());
    theme.set_column(chosen.column_width.into());
}

fn show(app: &Rc<App>, window: &MainWindow, appearance: &Appearance) {
    let (screen, chosen) = (window.global::<Preferences>(), &appearance.preferences);
    paint(&window.global::<Theme>(), appearance);
    screen.set_word_count(chosen.word_count);
    language::speak(app, window, chosen.language.as_deref());

    let (themes, others): (Vec<_>, Vec<_>) = (chosen.settings.iter())
        .partition(|it| [LIGHT_THEME, DARK_THEME].contains(&it.setting.key.as_str()));
    screen.set_settings(refill(screen.get_settings(), others, row));
    screen.set_themes(refill(screen.get_themes(), themes, row));
    let unusable = Vec::from_iter(appearance.unusable.iter().map(ToString::to_string));
    screen.set_unusable(unusable.join("\n").into());
}

fn row(resolved: &ResolvedSetting, old: Setting) -> Setting {
    let suggested: &[&str] = match resolved.setting.key.as_str() {
        READING_FONT => &FONTS,
        _ => &[],
    };
    plugins::setting(resolved, suggested, old, &language::fixed)
}
