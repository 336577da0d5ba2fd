//! The Plugins screen.

use std::path::PathBuf;
use std::rc::Rc;

use footlight_engine::content::Setting;
use footlight_engine::domain::PluginId;
use footlight_engine::{
    self as engine, Library, ListedPlugin, LogLevel, LogLine, Usage, typed_path,
};
use footlight_screens::{
    Ability, Condition, DeclaredSetting, Installed, InstalledRow, LogRow, MainWindow, PluginPage,
    Shell, Spending,
};
use slint::{ComponentHandle, Model, SharedString};

use crate::app::{App, callback, when_picked};
use crate::language;
use crate::requests::Requests;
use crate::rows::{list, refill};
use crate::{approval, files, labels};

#[derive(Default)]
pub struct State {
    /// Where the package that was last removed is kept.
    removed: Option<PathBuf>,
    listed: Vec<ListedPlugin>,
    listings: Requests,
    /// The id of the plugin to choose once it is listed.
    wanted: Option<String>,
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Installed>();
    screen.on_choose(callback!(app, |app, window, id| choose(app, window, &id)));
    screen.on_poll(callback!(app, |app, window| read_activity(app, window)));
    screen.on_browse(callback!(app, |app, window, folder| browse(
        app, window, folder
    )));
    screen.on_install(callback!(app, |app, window| {
        let screen = window.global::<Installed>();
        if !screen.get_working() && !screen.get_path().trim().is_empty() {
            approval::install(app, window, typed_path(&screen.get_path()));
        }
    }));
    screen.on_review(callback!(app, |app, window| {
        let id = chosen_id(window);
        app.ask(
            |library| async move { library.waiting_offer(&id?) },
            |app, window, offer| {
                approval::ask(app, window, Vec::from_iter(offer), |app, _| show(app))
            },
        );
    }));
    screen.on_enable(callback!(app, |app, window, enabled| {
        let work = async move |library: Library, id| library.enable_plugin(&id, enabled).await;
        change(app, window, work, |_, _, ()| {});
    }));
    screen.on_remove(callback!(app, |app, window| {
        let name = window.global::<Installed>().get_chosen().name;
        let work = async |library: Library, id| library.remove_plugin(&id).await;
        change(app, window, work, |app, screen, kept| {
            app.installed.borrow_mut().removed = Some(kept);
            screen.set_removed(name);
        });
    }));
    screen.on_undo_removal(callback!(app, |app, window| {
        window.global::<Installed>().set_removed("".into());
        let kept = app.installed.borrow_mut().removed.take();
        if let Some(kept) = kept {
            approval::install(app, window, kept);
        }
    }));
    screen.on_copy_log(callback!(app, |_app, window| {
        let log = window.global::<Installed>().get_log();
        let mut lines = Vec::from_iter(
            log.iter()
                .map(|row| format!("{} {}", row.time, row.message)),
        );
        lines.reverse();
        window
            .global::<Shell>()
            .set_to_copy(lines.join("\n").into());
    }));
}

/// Listing reads the worlds that carry plugins, so it is done away from the window's thread.
pub fn show(app: &Rc<App>) {
    let listing = app.installed.borrow_mut().listings.another();
    app.ask(
        |library| async move { library.plugins() },
        move |app, window, plugins| {
            if app.installed.borrow().listings == listing {
                draw_list(app, window, plugins);
            }
        },
    );
}

pub fn show_plugin(app: &Rc<App>, id: String) {
    app.installed.borrow_mut().wanted = Some(id);
    show(app);
}

fn draw_list(app: &Rc<App>, window: &MainWindow, plugins: Vec<ListedPlugin>) {
    let screen = window.global::<Installed>();
    screen.set_rows(refill(screen.get_rows(), &plugins, |listed, _| row(listed)));
    let is_back = |kept: &mut PathBuf| {
        let mut installed = plugins.iter().filter(|listed| listed.is_removable());
        installed.any(|listed| kept.ends_with(&listed.id))
    };
    let mut state = app.installed.borrow_mut();
    if state.removed.take_if(is_back).is_some() {
        screen.set_removed("".into());
    }
    state.listed = plugins;
    let id = state.wanted.take();
    drop(state);
    choose(app, window, &id.unwrap_or(screen.get_chosen().id.into()));
}

/// Shows the plugin with this id, or else the first that is enabled.
fn choose(app: &Rc<App>, window: &MainWindow, id: &str) {
    let (screen, state) = (window.global::<Installed>(), app.installed.borrow());
    let plugins = &state.listed;
    let wanted = plugins.iter().find(|listed| listed.id == id);
    let mut enabled = plugins
        .iter()
        .filter(|it| it.condition == engine::Condition::Enabled);
    let Some(listed) = wanted.or(enabled.next()) else {
        return;
    };
    if screen.get_chosen().id != listed.id {
        screen.set_log(list([]));
    }
    screen.set_chosen(row(listed));
    let manifest = listed.plugin.as_ref().map(|plugin| &plugin.manifest);
    let abilities = manifest.into_iter().flat_map(engine::abilities);
    screen.set_page(PluginPage {
        summary: own(
            listed,
            manifest.map_or("", |manifest| manifest.summary.trim()),
        ),
        standing: language::for_approval(&listed.standing()),
        abilities: list(abilities.map(|words| Ability {
            words: language::for_approval(&words),
            is_new: false,
        })),
        settings: list(
            manifest
                .into_iter()
                .flat_map(|m| &m.settings)
                .map(|it| declared(listed, it)),
        ),
    });
    read_activity(app, window);
}

fn own(listed: &ListedPlugin, label: &str) -> SharedString {
    match &listed.plugin {
        Some(plugin) => language::of_package(plugin, label),
        None => label.into(),
    }
}

fn row(listed: &ListedPlugin) -> InstalledRow {
    let manifest = listed.plugin.as_ref().map(|plugin| &plugin.manifest);
    InstalledRow {
        id: listed.id.as_str().into(),
        name: own(listed, listed.name()),
        version: manifest.map_or("", |manifest| &manifest.version).into(),
        condition: match listed.condition {
            engine::Condition::Enabled => Condition::Enabled,
            engine::Condition::Disabled => Condition::Disabled,
            engine::Condition::Waiting => Condition::Waiting,
            engine::Condition::Broken => Condition::Broken,
        },
        bundled: listed.provenance.is_none(),
        removable: listed.is_removable(),
        error: listed.error.as_deref().unwrap_or_default().into(),
    }
}

fn declared(listed: &ListedPlugin, setting: &Setting) -> DeclaredSetting {
    let value = setting.default.to_string();
    let label = setting.kind.label(&setting.default);
    DeclaredSetting {
        label: own(listed, &setting.label),
        description: own(listed, &setting.help),
        value: label.map_or(value.as_str().into(), |label| own(listed, label)),
    }
}

fn chosen_id(window: &MainWindow) -> Option<PluginId> {
    window.global::<Installed>().get_chosen().id.parse().ok()
}

fn read_activity(app: &Rc<App>, window: &MainWindow) {
    let Some(id) = chosen_id(window) else {
        return;
    };
    app.ask(
        |library| async move {
            let (usage, log) = (
                library.plugin_usage(&id).await?,
                library.plugin_log(&id, 0).await?,
            );
            Ok::<_, engine::Error>((id, usage, log))
        },
        |_, window, read| {
            let screen = window.global::<Installed>();
            match read {
                Ok((id, usage, log)) if Some(&id) == chosen_id(window).as_ref() => {
                    screen.set_spending(spending(usage));
                    screen.set_log(refill(screen.get_log(), log.iter().rev(), |line, _| {
                        log_row(line)
                    }));
                }
                Ok(_) => {}
                Err(error) => screen.set_failure(error.to_string().into()),
            }
        },
    );
}

fn spending(usage: Usage) -> Spending {
    let count = |number: i64| labels::grouped(number as u64);
    Spending {
        calls: count(usage.calls),
        time: match usage.microseconds as f64 / 1e3 {
            milliseconds @ ..1e3 => slint::format!("{milliseconds:.1} ms"),
            milliseconds => slint::format!("{:.1} s", milliseconds / 1e3),
        },
        model_calls: count(usage.models.calls),
        sent: count(usage.models.sent),
        received: count(usage.models.received),
    }
}

fn log_row(line: &LogLine) -> LogRow {
    LogRow {
        time: line.time.as_str().into(),
        message: line.message.as_str().into(),
        bad: matches!(line.level, LogLevel::Warning | LogLevel::Error),
    }
}

/// Does something to the chosen plugin, and shows how that went.
fn change<T: Send + 'static, Work>(
    app: &Rc<App>,
    window: &MainWindow,
    work: impl FnOnce(Library, PluginId) -> Work,
    done: impl FnOnce(&App, &Installed, T) + 'static,
) where
    Work: Future<Output = engine::Result<T>> + Send + 'static,
{
    let Some(id) = chosen_id(window) else {
        return;
    };
    window.global::<Installed>().set_failure("".into());
    app.ask(
        |library| work(library, id),
        |app, window, outcome| {
            match outcome {
                Ok(value) => done(app, &window.global(), value),
                Err(error) => window
                    .global::<Installed>()
                    .set_failure(error.to_string().into()),
            }
            show(app);
        },
    );
}

fn browse(app: &Rc<App>, window: &MainWindow, folder: bool) {
    let picker = files::picker(window);
    let picking = async move {
        match folder {
            true => picker.pick_folder().await,
            false => picker.add_filter("Zip", &["zip"]).pick_file().await,
        }
    };
    when_picked(app, picking, |app, window, picked| {
        if let Some(path) = picked {
            approval::install(app, window, path);
        }
    });
}
