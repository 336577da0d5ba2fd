//! The first run: from nothing to a story model that has answered.

use std::io::{self, IsTerminal};

use anyhow::bail;
use footlight_engine::Error;
use footlight_engine::models::{
    BUILT_IN, Connection, ModelError, Models, NamedProfile, Profile, Route, STORY_ROLE, Server,
    providers, server_in_words,
};

use super::asking::{self, Left};
use super::built_in;
use super::connections::{Details, key_in_words, remark};
use super::profiles::{describe_test, try_route};
use crate::output;
use crate::report::Report;

const LOCAL: &str = "local";

#[derive(clap::Args, Default)]
pub struct Options {
    /// built-in, local (to look for a server on this computer), a provider's id, a connection or an address
    server: Option<String>,
    /// The model's name. For the built-in model, an id from the catalogue or a GGUF file
    #[arg(long)]
    model: Option<String>,
    #[command(flatten)]
    details: Details,
}

/// Asks a player who has no model to set one up, until that works or they end the input.
pub async fn offer(models: Models<'_>) -> anyhow::Result<()> {
    while models.route(STORY_ROLE, None).is_none() {
        output::note("No model is set up. Ctrl-D goes on without one.");
        match run(models, Options::default()).await {
            Ok(report) => output::note(&report.words),
            Err(error) if error.is::<Left>() => {
                output::note(&error.to_string());
                break;
            }
            Err(error) if error.is::<io::Error>() => return Err(error),
            Err(error) => output::error(&format!("{error:#}")),
        }
    }
    Ok(())
}

pub async fn run(models: Models<'_>, options: Options) -> anyhow::Result<Report> {
    let Options {
        server,
        model,
        details,
    } = options;
    let server = server.map_or_else(ask_for_server, Ok)?;
    let (connection, key) = match server.as_str() {
        BUILT_IN => return use_built_in(models, model.as_deref()).await,
        LOCAL => (find_local(models).await?, None),
        server => {
            let connection = details.connection(models, server)?;
            let key = details.key(models, &connection)?;
            (connection, key)
        }
    };
    match use_server(models, &connection, key, model.clone(), &details).await {
        Err(error) if wants_key(&error) && details.may_ask_for_key() => {
            output::note(&error.to_string());
            let key = asking::key(&connection)?;
            use_server(models, &connection, key, model, &details).await
        }
        outcome => outcome,
    }
}

fn wants_key(error: &anyhow::Error) -> bool {
    matches!(
        error.downcast_ref(),
        Some(Error::Model(
            ModelError::KeyMissing { .. } | ModelError::KeyRefused { .. }
        ))
    )
}

fn ask_for_server() -> anyhow::Result<String> {
    if !io::stdin().is_terminal() {
        bail!(
            "Say where the model is: `footlight model setup built-in`, `… local`, or with a \
             provider's id or a server's address."
        );
    }
    let ways = [
        (
            "The built-in model",
            "One download. No account, and private",
        ),
        (
            "A server on this computer",
            "Ollama, LM Studio, llama.cpp or KoboldCpp",
        ),
        ("An API key", "A hosted provider, or any compatible address"),
    ];
    let ways = ways.map(|(name, remark)| (name.to_owned(), remark.to_owned()));
    match asking::pick("What should tell your stories?", &ways, Some(0), "")? {
        0 => return Ok(BUILT_IN.to_owned()),
        1 => return Ok(LOCAL.to_owned()),
        _ => {}
    }
    let hosted = Vec::from_iter(providers().iter().filter(|it| !it.local && !it.only_draws));
    let names = hosted
        .iter()
        .map(|p| p.name.as_str())
        .chain(["Another address"]);
    let choices = Vec::from_iter(names.map(|name| (name.to_owned(), String::new())));
    match hosted.get(asking::pick("Which provider?", &choices, None, "")?) {
        Some(provider) => Ok(provider.id.clone()),
        None => asking::line("Its address, such as https://example.com/v1: "),
    }
}

async fn find_local(models: Models<'_>) -> anyhow::Result<Connection> {
    let places = models.local_servers();
    let address = |connection: &Connection| server_in_words(&Server::At(connection.clone()));
    let mut found = models.nearby(&places).await;
    let index = match &found[..] {
        [] => bail!(
            "No server answered at {}. Start one, or give its address: `footlight model setup \
             ADDRESS`.",
            Vec::from_iter(places.iter().map(address)).join(", ")
        ),
        [_] => 0,
        several => {
            let choices = several
                .iter()
                .map(|s| (address(&s.connection), s.name.clone()));
            let otherwise = "Several servers answered. Name one in place of `local`";
            asking::pick(
                "Which server?",
                &Vec::from_iter(choices),
                Some(0),
                otherwise,
            )?
        }
    };
    let server = found.swap_remove(index);
    output::note(&format!("Found {}.", server.name));
    Ok(server.connection)
}

async fn use_built_in(models: Models<'_>, named: Option<&str>) -> anyhow::Result<Report> {
    let model = built_in::choose(models, named).await?;
    let route = route(Server::BuiltIn, model.file);
    let tested = try_route(models, &route, None).await?;
    models.narrate_with_local(&model.id).await?;
    Ok(saved(models, describe_test(&route, &tested), ""))
}

/// Saves nothing unless the model answers.
async fn use_server(
    models: Models<'_>,
    connection: &Connection,
    key: Option<String>,
    model: Option<String>,
    details: &Details,
) -> anyhow::Result<Report> {
    details.check_name(models, connection)?;
    let key = key.as_deref();
    let model = match model {
        Some(model) => model,
        None => choose_model(models, connection, key).await?,
    };
    let route = route(Server::At(connection.clone()), model);
    let tested = try_route(models, &route, key).await?;
    let (name, own, profile) = (
        details.name(connection),
        connection.clone(),
        route.profile.clone(),
    );
    let change = models.change_with_key(key.map(|key| (connection, key)), move |settings| {
        let connection = settings.add_connection(&name, own);
        let name = connection.clone();
        settings.narrate_with(
            &name,
            NamedProfile {
                connection,
                profile,
            },
        );
        Ok(())
    });
    change.await?;
    let about_key = key_in_words(models, key.is_some()).await?;
    Ok(saved(models, describe_test(&route, &tested), &about_key))
}

async fn choose_model(
    models: Models<'_>,
    connection: &Connection,
    key: Option<&str>,
) -> anyhow::Result<String> {
    let mut listed = match models.list(connection, key).await {
        // Some providers have no list.
        Err(Error::Model(error @ ModelError::WrongPath { .. })) => {
            output::note(&error.to_string());
            Vec::new()
        }
        listed => listed?,
    };
    let index = match &listed[..] {
        [] if io::stdin().is_terminal() => {
            return asking::line("The server lists no models. The model's name: ");
        }
        [] => bail!("The server lists no models. Load one there, or add --model and its name."),
        [_] => 0,
        several => {
            let choices = Vec::from_iter(several.iter().map(|m| (m.id.clone(), remark(m))));
            asking::pick("Which model?", &choices, None, "Add --model and one of")?
        }
    };
    Ok(listed.swap_remove(index).id)
}

fn route(server: Server, model: String) -> Route {
    let profile = Profile {
        model: Some(model),
        ..Profile::default()
    };
    Route { server, profile }
}

/// Adds what was saved to the report of a test.
fn saved(models: Models<'_>, mut report: Report, about_key: &str) -> Report {
    let profile = models
        .settings()
        .roles
        .get(STORY_ROLE)
        .cloned()
        .unwrap_or_default();
    report.words +=
        &format!("\nIt is now the story's model, as the profile {profile:?}.{about_key}");
    report.json["profile"] = profile.into();
    report
}
