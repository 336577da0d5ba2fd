//! Profiles, who uses them, and trying them.

use std::path::Path;

use anyhow::bail;
use footlight_engine::domain::PluginId;
use footlight_engine::models::{
    BUILT_IN, EMBEDDING_ROLE, IMAGE_ROLE, ModelSettings, Models, NamedProfile, Profile, Route,
    STORY_ROLE, Server, Tested, User, Workflow, grouped, server_in_words,
};
use footlight_engine::{Error, Library};
use serde_json::{Value, json};

use super::find;
use crate::output;
use crate::report::{Report, table};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show, create, change or remove a profile: a model and its settings
    #[command(after_help = format!("Keys: connection, {}", Profile::KEYS.join(", ")))]
    Profile {
        name: String,
        /// Such as connection=openrouter model=NAME temperature=0.8 workflow=FILE. KEY= clears one
        #[arg(value_name = "KEY=VALUE", value_parser = parse_setting)]
        settings: Vec<(String, String)>,
        /// Remove it. Those that used it go back to their fallback
        #[arg(long, conflicts_with = "settings")]
        remove: bool,
    },
    /// Give a profile to the story, to another role or to one plugin
    Use {
        #[arg(required_unless_present = "none")]
        profile: Option<String>,
        /// Such as fast, memory, embedding or image
        #[arg(long, default_value = STORY_ROLE)]
        role: String,
        #[arg(long, conflicts_with = "role")]
        plugin: Option<PluginId>,
        /// Take its profile away instead
        #[arg(long, conflicts_with = "profile")]
        none: bool,
    },
    /// Make a real, small call
    Test {
        /// [default: the story's model]
        profile: Option<String>,
    },
}

fn parse_setting(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}

pub async fn run(library: &Library, command: Command) -> anyhow::Result<Report> {
    let models = library.models();
    match command {
        Command::Profile { name, remove, .. } if remove => self::remove(models, &name).await,
        Command::Profile { name, settings, .. } => {
            if !settings.is_empty() {
                change(models, &name, settings).await?;
            }
            show(&models.settings(), &name)
        }
        Command::Use {
            profile,
            role,
            plugin,
            ..
        } => {
            let user = plugin.map_or(User::Role(role), User::Plugin);
            bind(library, user, profile.as_deref()).await
        }
        Command::Test { profile } => test(models, profile.as_deref()).await,
    }
}

async fn change(
    models: Models<'_>,
    name: &str,
    changes: Vec<(String, String)>,
) -> anyhow::Result<()> {
    let saved = models.settings();
    let (name, mut named) = find("profile", &saved.profiles, name)
        .unwrap_or_else(|_| (name.to_owned(), NamedProfile::default()));
    for (key, value) in changes {
        match (key.as_str(), value.trim()) {
            ("connection", BUILT_IN) => BUILT_IN.clone_into(&mut named.connection),
            ("connection", to) => named.connection = find("connection", &saved.connections, to)?.0,
            ("workflow", file) if !file.is_empty() => {
                named.profile.pictures.workflow = Some(Workflow::read(Path::new(file))?);
            }
            _ => named.profile.set(&key, &value)?,
        }
    }
    if named.connection.is_empty() {
        bail!("There is no profile called {name:?}. To make one, add connection=NAME.");
    }
    if named.connection == BUILT_IN
        && let Some(id) = named.profile.model_name()
    {
        named.profile.model = Some(models.local_model(id)?.file);
    }
    let change = models.change(move |settings| {
        settings.profiles.insert(name, named);
        Ok(())
    });
    Ok(change.await?)
}

fn show(settings: &ModelSettings, name: &str) -> anyhow::Result<Report> {
    let (name, named) = find("profile", &settings.profiles, name)?;
    let workflow = named.profile.pictures.workflow.as_ref();
    let briefly = |(key, value)| match (key, workflow) {
        ("workflow", Some(workflow)) => (key, format!("{} nodes", workflow.nodes())),
        _ => (key, value),
    };
    let fields = named.profile.fields().into_iter().map(briefly);
    let rows = [("connection", named.connection.clone())]
        .into_iter()
        .chain(fields);
    let users = match settings.users_of(&name).join(", ") {
        users if users.is_empty() => format!("Not in use. `footlight model use {name:?}` uses it."),
        users => format!("Used by {users}."),
    };
    let rows = table("  ", rows.map(|(key, value)| [key.to_owned(), value]));
    let words = format!("{name}\n{rows}\n{users}");
    Ok(Report::new(words, as_json(settings, &name, &named)))
}

pub fn as_json(settings: &ModelSettings, name: &str, named: &NamedProfile) -> Value {
    let fields = named.profile.fields().into_iter();
    json!({
        "name": name, "connection": named.connection, "users": settings.users_of(name),
        "settings": Value::from_iter(fields),
    })
}

async fn remove(models: Models<'_>, name: &str) -> anyhow::Result<Report> {
    let (name, _) = find("profile", &models.settings().profiles, name)?;
    let users = models.settings().users_of(&name);
    let words = match users.is_empty() {
        true => format!("Removed {name}."),
        false => format!("Removed {name}, which {} used.", users.join(", ")),
    };
    let report = Report::new(words, json!({ "removed": name, "users": users }));
    let change = models.change(move |settings| {
        settings.remove_profile(&name);
        Ok(())
    });
    change.await?;
    Ok(report)
}

async fn bind(library: &Library, user: User, profile: Option<&str>) -> anyhow::Result<Report> {
    let models = library.models();
    let settings = models.settings();
    let profile = profile.map(|name| find("profile", &settings.profiles, name));
    let profile = profile.transpose()?.map(|(name, _)| name);
    let (kind, name) = match &user {
        User::Role(role) if !models.roles().contains(role) => bail!(
            "No plugin asks for a role called {role:?}. There are: {}.",
            models.roles().join(", ")
        ),
        User::Role(role) => ("role", role.clone()),
        // One that has been removed can still lose its profile.
        User::Plugin(id) if settings.plugins.contains_key(id) => ("plugin", id.to_string()),
        User::Plugin(id) => ("plugin", library.listed_plugin(id)?.id),
    };
    let words = match &profile {
        Some(profile) => format!("The {name} {kind} now uses {profile}."),
        None => format!("The {name} {kind} has no profile of its own now."),
    };
    let report = Report::new(words, json!({ kind: name, "profile": profile }));
    let change = models.change(move |settings| {
        settings.bind(user, profile.as_deref());
        Ok(())
    });
    change.await?;
    Ok(report)
}

async fn test(models: Models<'_>, name: Option<&str>) -> anyhow::Result<Report> {
    let settings = models.settings();
    let named = name.map(|name| find("profile", &settings.profiles, name));
    let (route, embeds) = match named.transpose()? {
        Some((name, _)) if settings.users_of(&name) == [IMAGE_ROLE] => {
            bail!("That profile draws pictures. `footlight model draw -o test.png` tries it.")
        }
        Some((name, named)) => (
            settings.route_of(&named),
            settings.roles.get(EMBEDDING_ROLE) == Some(&name),
        ),
        None => (models.route(STORY_ROLE, None), false),
    };
    let route = route.ok_or(Error::NotConnected)?;
    let tested = match embeds {
        true => models.test_embedding(&route, None).await?,
        false => try_route(models, &route, None).await?,
    };
    Ok(describe_test(&route, &tested))
}

pub async fn try_route(
    models: Models<'_>,
    route: &Route,
    key: Option<&str>,
) -> footlight_engine::Result<Tested> {
    output::note(match route.server {
        Server::BuiltIn => "Loading the model, and trying it…",
        Server::At(_) => "Trying the model…",
    });
    models.test(route, key).await
}

pub fn describe_test(route: &Route, tested: &Tested) -> Report {
    let (resolved, seconds) = (&tested.resolved, tested.time.as_secs_f64());
    let words = format!(
        "{} on {} answered in {seconds:.1} s. Prompts and replies get {} tokens{}.",
        resolved.model,
        server_in_words(&route.server),
        grouped(resolved.context.into()),
        match resolved.context_assumed {
            true => ", which is a guess: the profile's `context` sets it",
            false => "",
        },
    );
    let json = json!({
        "model": resolved.model, "context": resolved.context,
        "context_assumed": resolved.context_assumed, "reply": tested.reply, "seconds": seconds,
    });
    Report::new(words, json)
}
