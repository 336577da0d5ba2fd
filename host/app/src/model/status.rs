//! What is set up. No server is asked.

use footlight_engine::Error;
use footlight_engine::models::{
    Models, Profile, STORY_ROLE, Server, SpendingWords, is_text_role, server_in_words,
};
use serde_json::{Map, Value, json};

use super::{profiles, usage};
use crate::report::{Report, table};

pub async fn run(models: Models<'_>) -> anyhow::Result<Report> {
    let settings = models.settings();
    let routes = Vec::from_iter(models.roles().into_iter().map(|role| {
        let route = models.route(&role, None);
        (role, route)
    }));
    let month = models.spending_this_month().await?;

    let story = models.route(STORY_ROLE, None);
    let roles = routes.iter().map(|(role, route)| {
        let words = match route {
            None if role == STORY_ROLE => "none".to_owned(),
            _ if role != STORY_ROLE && is_text_role(role) && *route == story => {
                "as the story".to_owned()
            }
            None => "off".to_owned(),
            Some(route) => format!(
                "{} on {}",
                model(&route.profile),
                server_in_words(&route.server)
            ),
        };
        [role.clone(), words]
    });
    let connections = settings.connections.iter().map(|(name, connection)| {
        let address = server_in_words(&Server::At(connection.clone()));
        let key = if settings.has_key(connection) {
            "has a key"
        } else {
            "no key"
        };
        [
            name.clone(),
            address,
            match connection.only_draws() {
                true => "pictures".to_owned(),
                false => connection.format.to_string(),
            },
            key.to_owned(),
        ]
    });
    let profiles = settings.profiles.iter().map(|(name, named)| {
        let model = model(&named.profile);
        let users = match settings.users_of(name).join(", ") {
            users if users.is_empty() => "not in use".to_owned(),
            users => format!("for {users}"),
        };
        [
            name.clone(),
            format!("{model} on {}", named.connection),
            users,
        ]
    });
    let sections = [
        ("Roles", table("  ", roles)),
        ("Profiles", table("  ", profiles)),
        ("Connections", table("  ", connections)),
    ];
    let sections = sections.iter().filter(|(_, rows)| !rows.is_empty());
    let mut lines = Vec::from_iter(sections.map(|(title, rows)| format!("{title}\n{rows}")));
    lines.extend((month.calls > 0).then(|| format!("This month: {}", SpendingWords::of(&month))));
    lines.extend(
        settings
            .spending_cap
            .map(|cap| usage::cap_in_words(Some(cap))),
    );
    lines.extend(settings.background_paused.then(|| usage::PAUSED.to_owned()));
    lines.extend(story.is_none().then(|| Error::NotConnected.to_string()));

    let roles = routes.iter().map(|(role, route)| {
        let route = route.as_ref().map(|route| {
            json!({ "model": route.profile.model, "server": server_in_words(&route.server) })
        });
        (role.clone(), route.unwrap_or_default())
    });
    let connections = settings.connections.iter().map(|(name, connection)| {
        json!({
            "name": name, "provider": connection.provider, "format": connection.format,
            "address": connection.shown_address(), "key": settings.has_key(connection),
        })
    });
    let profiles = settings.profiles.iter();
    let profiles = profiles.map(|(name, named)| profiles::as_json(&settings, name, named));
    let json = json!({
        "roles": Map::from_iter(roles),
        "plugins": settings.plugins,
        "profiles": Value::from_iter(profiles),
        "connections": Value::from_iter(connections),
        "month": usage::as_json(&month),
        "cap": settings.spending_cap,
        "paused": settings.background_paused,
        "overridden": models.is_overridden(),
    });
    Ok(Report::new(lines.join("\n"), json))
}

fn model(profile: &Profile) -> &str {
    profile.model_name().unwrap_or("the only model")
}
