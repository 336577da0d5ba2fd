//! A page's values by their keys: what is saved, under what has been typed since.

use std::collections::BTreeMap;

use footlight_engine::Result;
use footlight_engine::models::{
    BUILT_IN, Connection, IMAGE_ROLE, ModelSettings, NamedProfile, Profile, Provider, Route,
    Server, Workflow, providers,
};
use footlight_engine::typed_path;
use footlight_screens::{Section, SettingsPage};

use crate::app::App;

pub type Values = BTreeMap<String, String>;

/// Only the values that differ from the saved ones, so that the rest follow the library.
#[derive(Default)]
pub struct Drafts(Vec<(SettingsPage, Values)>);

impl Drafts {
    pub fn get(&self, page: &SettingsPage) -> Option<&Values> {
        let found = self.0.iter().find(|(own, _)| own == page);
        found.map(|(_, draft)| draft)
    }

    pub fn take(&mut self, page: &SettingsPage) -> Values {
        let found = self.0.extract_if(.., |(own, _)| own == page).next();
        found.map(|(_, draft)| draft).unwrap_or_default()
    }

    pub fn put(&mut self, page: &SettingsPage, draft: Values) {
        self.take(page);
        if !draft.is_empty() {
            self.0.push((page.clone(), draft));
        }
    }
}

#[derive(Clone)]
pub struct Form(pub Values);

impl Form {
    pub fn of(app: &App, page: &SettingsPage) -> Self {
        let mut form = Self::saved(&app.library.models().settings(), page);
        let draft = app.settings.borrow().drafts.get(page).cloned();
        form.0.extend(draft.unwrap_or_default());
        form
    }

    fn saved(settings: &ModelSettings, page: &SettingsPage) -> Self {
        let name = page.name.as_str();
        let mut values = vec![("name", name.to_owned())];
        match (page.section, settings.profiles.get(name)) {
            (Section::Profile, Some(named)) => {
                values.push(("connection", named.connection.clone()));
                values.extend(named.profile.fields());
            }
            (Section::Profile, None) => {
                let first = settings.connections.keys().next();
                values.push(("connection", first.map_or(BUILT_IN, |name| name).to_owned()));
            }
            (Section::Pictures, _) => {
                let named = settings.roles.get(IMAGE_ROLE);
                let named = named.and_then(|name| settings.profiles.get(name));
                let connection = named.and_then(|it| settings.connections.get(&it.connection));
                values.extend(values_of(connection.cloned().unwrap_or_default()));
                values.extend(named.iter().flat_map(|it| it.profile.fields()));
            }
            (Section::Spending, _) => {
                values.extend(settings.spending_cap.map(|cap| ("cap", cap.to_string())));
            }
            _ => {
                let connection = settings.connections.get(name).cloned();
                values.extend(values_of(connection.unwrap_or_default()));
            }
        }
        let values = values.into_iter();
        Self(values.map(|(key, text)| (key.to_owned(), text)).collect())
    }

    pub fn get(&self, key: &str) -> &str {
        self.0.get(key).map_or("", String::as_str)
    }

    /// `None` if it is blank.
    pub fn filled(&self, key: &str) -> Option<&str> {
        Some(self.get(key).trim()).filter(|text| !text.is_empty())
    }

    pub fn provider(&self) -> Option<&'static Provider> {
        providers().iter().find(|it| it.id == self.get("provider"))
    }

    pub fn connection(&self) -> Connection {
        let typed = Connection {
            provider: self.filled("provider").map(str::to_owned),
            format: self.get("format").parse().unwrap_or_default(),
            address: self.get("address").trim().to_owned(),
        };
        // A known provider's address, typed out, is that provider.
        Some(Connection::at(&typed.address))
            .filter(|known| typed.provider.is_none() && known.provider.is_some())
            .unwrap_or(typed)
    }

    pub fn profile(&self) -> Result<Profile> {
        let mut profile = Profile::default();
        for key in Profile::KEYS {
            if let Some(text) = self.filled(key) {
                profile.set(key, text)?;
            }
        }
        if let Some(file) = self.filled("workflow-file") {
            profile.pictures.workflow = Some(Workflow::read(&typed_path(file))?);
        }
        Ok(profile)
    }

    pub fn route(&self, settings: &ModelSettings) -> Result<Route> {
        Ok(Route {
            server: self.server(settings),
            profile: self.profile()?,
        })
    }

    /// The saved connection that a profile names, or else the one that is typed here.
    pub fn server(&self, settings: &ModelSettings) -> Server {
        let named = NamedProfile {
            connection: self.get("connection").to_owned(),
            ..NamedProfile::default()
        };
        let saved = settings.route_of(&named).map(|route| route.server);
        saved.unwrap_or_else(|| Server::At(self.connection()))
    }
}

fn values_of(connection: Connection) -> [(&'static str, String); 3] {
    [
        ("provider", connection.provider.unwrap_or_default()),
        ("format", connection.format.to_string()),
        ("address", connection.address),
    ]
}

pub fn edit(app: &App, page: &SettingsPage, key: &str, text: &str) {
    match key {
        "provider" if Form::of(app, page).get(key) == text => {}
        "provider" => {
            let preset = providers().iter().find(|provider| provider.id == text);
            fill_in(
                app,
                page,
                preset.map(Provider::connection).unwrap_or_default(),
            );
        }
        _ => set(app, page, [(key, text.to_owned())]),
    }
}

/// What was typed for one server, its key above all, is not for another.
pub fn fill_in(app: &App, page: &SettingsPage, connection: Connection) {
    set(app, page, values_of(connection));
    let keys = ["key", "workflow-file"].iter().chain(Profile::KEYS);
    set(app, page, keys.map(|&key| (key, String::new())));
}

fn set<'a>(app: &App, page: &SettingsPage, values: impl IntoIterator<Item = (&'a str, String)>) {
    let saved = Form::saved(&app.library.models().settings(), page);
    let drafts = &mut app.settings.borrow_mut().drafts;
    let mut draft = drafts.take(page);
    draft.extend(values.into_iter().map(|(key, text)| (key.to_owned(), text)));
    draft.retain(|key, text| saved.get(key) != text);
    drafts.put(page, draft);
}
