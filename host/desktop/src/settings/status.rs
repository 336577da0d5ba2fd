//! What takes the disk or a server to find out: who uses which model, and whether it answers.

use std::rc::Rc;

use footlight_engine::content::Catalog;
use footlight_engine::models::{
    LocalModel, Route, STORY_ROLE, Server, Spending, is_text_role, server_in_words,
};
use footlight_engine::{Error, Library, Result};
use footlight_screens::{
    BindingRow, Connection, Link, MainWindow, Narrator, Screen, Section, Settings, Shell,
};
use slint::ComponentHandle;

use super::{drawing, fail, local};
use crate::app::App;
use crate::labels;
use crate::language;
use crate::library::FirstRun;
use crate::rows::refill;

/// Leaves the library for the first run if there is no model at all, unless that was declined.
pub fn offer_first_run(app: &Rc<App>) {
    app.ask(
        |library| async move {
            library.models().route(STORY_ROLE, None).is_none()
                && !library.habit().await.is_ok_and(|it: FirstRun| it.declined)
        },
        |app, window, is_wanted| {
            if is_wanted && window.global::<Shell>().get_screen() == Screen::Library {
                app.show(window, Screen::Welcome);
            }
        },
    );
}

struct Survey {
    route: Option<Route>,
    local: Vec<LocalModel>,
    no_server: Option<Error>,
    roles: Vec<BindingRow>,
    plugins: Vec<BindingRow>,
    month: Option<Result<Spending>>,
    key_place: Option<String>,
}

async fn survey(library: Library, section: Option<Section>) -> Survey {
    let (models, catalog) = (library.models(), library.catalog());
    let (settings, local) = (models.settings(), models.local_models());
    let row = |id: &str, name: &str, bound: Option<&String>, route: Option<Route>| BindingRow {
        id: id.into(),
        name: name.into(),
        profile: (settings.profiles.keys())
            .position(|name| Some(name) == bound)
            .map_or(0, |place| place as i32 + 1),
        is_text: is_text_role(id),
        asked_by: askers(&catalog, id).join(", ").into(),
        model: narrator(route.as_ref(), &local).name,
    };
    let roles = models.roles().into_iter();
    let roles = roles.map(|it| row(&it, &it, settings.roles.get(&it), models.route(&it, None)));
    let plugins = catalog.plugins.iter().filter_map(|(id, plugin)| {
        let mut asked = plugin.manifest.permissions.models.iter();
        let route = models.route(asked.find(|role| is_text_role(role))?, Some(id));
        let name = &plugin.manifest.name;
        Some(row(id.as_str(), name, settings.plugins.get(id), route))
    });
    let (roles, plugins) = (roles.collect(), plugins.collect());
    let month = match section {
        Some(Section::Spending) => Some(models.spending_this_month().await),
        _ => None,
    };
    let key_place = match section {
        // Saving a key says what is wrong with its place.
        Some(
            Section::Connection | Section::Pictures | Section::FirstKey | Section::FirstNearby,
        ) => models.key_place().await.ok().map(|place| place.to_string()),
        _ => None,
    };
    Survey {
        route: models.route(STORY_ROLE, None),
        no_server: models.llama_server().err(),
        local,
        roles,
        plugins,
        month,
        key_place,
    }
}

/// The names of the plugins that may call a role.
fn askers<'a>(catalog: &'a Catalog, role: &str) -> Vec<&'a str> {
    let manifests = catalog.plugins.values().map(|plugin| &plugin.manifest);
    let asking = manifests.filter(|it| it.permissions.models.iter().any(|asked| asked == role));
    asking.map(|manifest| manifest.name.as_str()).collect()
}

fn built_in<'a>(route: Option<&Route>, local: &'a [LocalModel]) -> Option<&'a LocalModel> {
    let route = route.filter(|route| route.server == Server::BuiltIn)?;
    let file = route.profile.model_name()?;
    local.iter().find(|model| model.file == file)
}

fn narrator(route: Option<&Route>, local: &[LocalModel]) -> Narrator {
    let own = built_in(route, local);
    let name = route.map(|route| {
        let name = own.map(|it| &*it.name).or(route.profile.model_name());
        name.map_or_else(|| server_in_words(&route.server), str::to_owned)
    });
    Narrator {
        name: name.unwrap_or_default().into(),
        built_in: route.is_some_and(|route| route.server == Server::BuiltIn),
        for_trying: own.is_some_and(|model| model.for_trying),
    }
}

/// Brings every screen up to date with the library's models.
pub fn refresh(app: &Rc<App>, window: &MainWindow) {
    let showing = window.global::<Shell>().get_screen();
    let section = matches!(showing, Screen::Settings | Screen::Welcome)
        .then(|| window.global::<Settings>().get_page().section);
    let this = app.settings.borrow_mut().surveys.another();
    app.ask(
        |library| survey(library, section),
        move |app, window, survey| {
            if app.settings.borrow().surveys == this {
                show(app, window, survey);
            }
        },
    );
}

fn show(app: &Rc<App>, window: &MainWindow, survey: Survey) {
    let (screen, shell) = (window.global::<Settings>(), window.global::<Shell>());
    let route = survey.route;
    screen.set_roles(refill(screen.get_roles(), survey.roles, named));
    screen.set_plugins(refill(screen.get_plugins(), survey.plugins, named));
    let no_server = survey.no_server.map(|error| error.to_string());
    screen.set_no_server(no_server.unwrap_or_default().into());
    match survey.month {
        Some(Ok(month)) => screen.set_month(drawing::spending_row("", &month)),
        Some(Err(error)) => fail(&screen, &error),
        None => {}
    }
    if let Some(place) = survey.key_place {
        screen.set_key_place(language::fixed(&place));
    }
    let narrating = built_in(route.as_ref(), &survey.local);
    local::draw(app, &screen, &survey.local, narrating);
    shell.set_narrator(narrator(route.as_ref(), &survey.local));

    let mut state = app.settings.borrow_mut();
    if route.is_none() || route != state.route {
        state.checks.another();
        shell.set_connection(without_model(match route {
            Some(_) => Link::Checking,
            None => Link::None,
        }));
    }
    (state.route, state.local) = (route, survey.local);
    drop(state);
    drawing::draw(app, &screen);
    // Only a story asks the server, which also starts the built-in model in good time.
    if matches!(shell.get_screen(), Screen::NewStory | Screen::Play)
        && matches!(shell.get_connection().link, Link::Checking | Link::Failed)
    {
        check_connection(app);
    }
}

/// With plugins' names in the interface's language, which only this thread knows.
fn named(row: BindingRow, _: BindingRow) -> BindingRow {
    let askers = Vec::from_iter(row.asked_by.split(", ").map(language::fixed));
    BindingRow {
        name: language::of_plugin(&row.id, &row.name),
        asked_by: askers.join(", ").into(),
        ..row
    }
}

fn without_model(link: Link) -> Connection {
    Connection {
        link,
        ..Connection::default()
    }
}

pub fn check_connection(app: &Rc<App>) {
    let this = app.settings.borrow_mut().checks.another();
    app.ask(
        |library| async move { library.models().story_model().await },
        move |app, window, resolved| {
            let connection = match resolved {
                Ok(resolved) => Connection {
                    link: Link::Connected,
                    model: resolved.model.into(),
                    context: labels::tokens(resolved.context),
                },
                Err(Error::NotConnected) => without_model(Link::None),
                Err(_) => without_model(Link::Failed),
            };
            if app.settings.borrow().checks == this {
                window.global::<Shell>().set_connection(connection);
            }
        },
    );
}
