//! Showing the saved settings, and what follows from the page's form.

use footlight_engine::models::{
    BUILT_IN, Format, ListedModel, ModelSettings, Presence, Provider, STORY_ROLE, Server, Spending,
    SpendingWords, providers,
};
use footlight_screens::{
    Alternative, ListedRow, SavedRow, Section, Settings, SettingsPage, SpendingRow,
};
use slint::SharedString;

use super::form::Form;
use crate::app::App;
use crate::rows::{list, refill};
use crate::{labels, language};

pub fn draw_constants(screen: &Settings) {
    screen.set_version(env!("CARGO_PKG_VERSION").into());
    let formats = Format::ALL.iter();
    screen.set_formats(list(
        formats.map(|format| alternative(&format.to_string(), format.name())),
    ));
    let presets = |is_offered: fn(&Provider) -> bool| {
        let offered = providers().iter().filter(|it| is_offered(it));
        let offered =
            offered.map(|provider| alternative(&provider.id, &language::fixed(&provider.name)));
        list(offered.chain([Alternative::default()]))
    };
    screen.set_presets(presets(|_| true));
    screen.set_hosted_presets(presets(|it| !it.local && !it.only_draws));
    screen.set_picture_presets(presets(Provider::draws));
}

fn alternative(value: &str, label: &str) -> Alternative {
    Alternative {
        value: value.into(),
        label: label.into(),
    }
}

pub fn draw(app: &App, screen: &Settings) {
    let (settings, page) = (app.library.models().settings(), screen.get_page());
    let form = Form::of(app, &page);
    let state = app.settings.borrow();
    screen.set_revision(screen.get_revision().wrapping_add(1));
    screen.set_unsaved(state.drafts.get(&page).is_some());
    screen.set_overridden(app.library.models().is_overridden());
    screen.set_paused(settings.background_paused);

    let row = |section, name: &String| {
        let name = SharedString::from(name);
        let page = SettingsPage {
            section,
            name: name.clone(),
        };
        SavedRow {
            name,
            unsaved: state.drafts.get(&page).is_some(),
        }
    };
    let (profiles, connections) = (settings.profiles.keys(), settings.connections.keys());
    screen.set_profiles(refill(screen.get_profiles(), profiles, |name, _| {
        row(Section::Profile, name)
    }));
    let names = connections.clone().map(String::as_str).chain([BUILT_IN]);
    screen.set_connection_names(refill(
        screen.get_connection_names(),
        names,
        |name, _| match name {
            BUILT_IN => alternative(name, &language::fixed(name)),
            _ => alternative(name, name),
        },
    ));
    screen.set_connections(refill(screen.get_connections(), connections, |name, _| {
        row(Section::Connection, name)
    }));

    screen.set_has_key(settings.has_key(&form.connection()));
    let keys_page = form.provider().and_then(|it| it.keys_page.as_deref());
    screen.set_keys_page(keys_page.unwrap_or_default().into());
    let users = users(&settings, &page);
    screen.set_users(users.join(", ").into());
    let narrator = settings.roles.get(STORY_ROLE);
    screen.set_narrates(narrator.is_some_and(|profile| match page.section {
        Section::Connection => users.contains(profile),
        _ => page.name == profile,
    }));

    super::pictures::draw(screen, &settings, &form, &state.listed);

    let offered: Vec<_> = match form.server(&settings) {
        Server::At(_) => state.listed.iter().map(listed_row).collect(),
        Server::BuiltIn => (state.local.iter())
            .filter(|model| model.presence == Presence::Present)
            .map(|model| ListedRow {
                id: model.file.as_str().into(),
                ..ListedRow::default()
            })
            .collect(),
    };
    let named = state.listed.iter().find(|it| it.id == form.get("model"));
    let context = named.and_then(|model| model.context);
    screen.set_listed_context(
        context.map_or_else(SharedString::new, |it| labels::grouped(it.into())),
    );
    screen.set_listed_count(offered.len() as i32);
    let typed = form.get("model").to_lowercase();
    let fitting = offered.into_iter().filter(|model| {
        let id = model.id.to_lowercase();
        typed.split_whitespace().all(|word| id.contains(word))
    });
    screen.set_listed(refill(screen.get_listed(), fitting, |row, _| row));
}

/// The roles and plugins of a profile, or the profiles of a connection.
fn users(settings: &ModelSettings, page: &SettingsPage) -> Vec<String> {
    match page.section {
        Section::Profile => settings.users_of(&page.name),
        _ => settings.profiles_on(&page.name),
    }
}

fn listed_row(model: &ListedModel) -> ListedRow {
    let price = |dollars: Option<f64>| dollars.map(|it| slint::format!("${it:.2}"));
    ListedRow {
        id: model.id.as_str().into(),
        context: model.context.map(labels::tokens).unwrap_or_default(),
        input_price: price(model.prices.map(|it| it.input)).unwrap_or_default(),
        output_price: price(model.prices.map(|it| it.output)).unwrap_or_default(),
    }
}

/// Blank if there were no calls.
pub fn spending_row(name: &str, spending: &Spending) -> SpendingRow {
    if spending.calls == 0 {
        return SpendingRow::default();
    }
    let words = SpendingWords::of(spending);
    SpendingRow {
        name: name.into(),
        calls: language::fixed(&words.calls),
        tokens: language::fixed(&words.tokens),
        cached: language::fixed(&words.cached),
        cost: language::fixed(&words.cost),
    }
}
