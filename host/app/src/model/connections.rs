//! Providers, connections and their keys.

use std::io::{self, IsTerminal};

use anyhow::{anyhow, bail};
use footlight_engine::models::{
    BUILT_IN, Connection, Format, ListedModel, Models, STORY_ROLE, Server, connection_name,
    dollars, grouped, providers,
};
use serde_json::json;

use super::{asking, built_in, find};
use crate::report::{Report, table};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the providers that Footlight knows
    Providers,
    /// Save a connection. Its key is asked for, or read from standard input
    Add {
        /// A provider's id, or a server's address
        server: String,
        #[command(flatten)]
        details: Details,
    },
    /// Change a connection's key. It is asked for, or read from standard input
    Key {
        connection: String,
        /// Forget the key instead
        #[arg(long)]
        remove: bool,
    },
    /// Remove a connection, and forget its key
    Remove {
        connection: String,
        /// Remove the profiles that use it too
        #[arg(long)]
        with_profiles: bool,
    },
    /// List a connection's models
    List {
        /// [default: the story's, or with --pictures the image role's]
        connection: Option<String>,
        /// List those that draw
        #[arg(long)]
        pictures: bool,
    },
}

#[derive(clap::Args, Default)]
pub struct Details {
    /// What to call it [default: the provider's id, or the host]
    #[arg(long)]
    name: Option<String>,
    /// Where the provider is, if not at its usual address
    #[arg(long, value_name = "URL")]
    address: Option<String>,
    /// openai, anthropic, gemini or ollama [default: the provider's, or openai]
    #[arg(long)]
    format: Option<Format>,
    /// Do not ask for a key or read one
    #[arg(long)]
    no_key: bool,
}

impl Details {
    /// A connection is saved once, so it cannot take a second name.
    pub fn check_name(&self, models: Models<'_>, connection: &Connection) -> anyhow::Result<()> {
        let settings = models.settings();
        let known = settings.connections.iter().find(|(_, c)| *c == connection);
        match (known, &self.name) {
            (Some((name, _)), Some(given)) if name != given => {
                bail!("That connection is already saved, as {name:?}.")
            }
            _ => Ok(()),
        }
    }

    /// What a saved connection's name, a provider's id or an address means.
    pub fn connection(&self, models: Models<'_>, server: &str) -> anyhow::Result<Connection> {
        let saved = models.settings().connections.get(server).cloned();
        let mut known = providers().iter();
        let provider = known.find(|provider| provider.id.eq_ignore_ascii_case(server));
        let mut connection = match saved.or(provider.map(|provider| provider.connection())) {
            Some(connection) => connection,
            None if server.contains([':', '/']) => Connection::at(server),
            None => bail!(
                "That is neither a provider from `footlight model providers`, nor an address such \
                 as http://localhost:8080/v1."
            ),
        };
        if let Some(address) = &self.address {
            address.trim().clone_into(&mut connection.address);
        }
        connection.format = self.format.unwrap_or(connection.format);
        models.settings().check_for_saving(&connection)?;
        Ok(connection)
    }

    pub fn name(&self, connection: &Connection) -> String {
        let given = self.name.clone().or(connection.provider.clone());
        given.unwrap_or_else(|| connection_name(connection))
    }

    /// At a terminal, nobody is asked for a key that is saved, or that is seldom needed.
    pub fn key(
        &self,
        models: Models<'_>,
        connection: &Connection,
    ) -> anyhow::Result<Option<String>> {
        let can_do_without =
            connection.is_on_this_computer() || models.settings().has_key(connection);
        match self.no_key || (can_do_without && io::stdin().is_terminal()) {
            true => Ok(None),
            false => asking::key(connection),
        }
    }

    pub fn may_ask_for_key(&self) -> bool {
        !self.no_key && io::stdin().is_terminal()
    }
}

pub async fn run(models: Models<'_>, command: Command) -> anyhow::Result<Report> {
    match command {
        Command::Providers => Ok(list_providers()),
        Command::Add { server, details } => add(models, &server, &details).await,
        Command::Key { connection, remove } => change_key(models, &connection, remove).await,
        Command::Remove {
            connection,
            with_profiles,
        } => remove(models, &connection, with_profiles).await,
        Command::List {
            connection,
            pictures,
        } => list(models, connection.as_deref(), pictures).await,
    }
}

fn list_providers() -> Report {
    let rows = providers().iter();
    let rows = rows.map(|p| [p.id.clone(), p.name.clone(), p.address.clone()]);
    let json = providers().iter().map(|provider| {
        json!({
            "id": provider.id, "name": provider.name, "format": provider.format,
            "address": provider.address, "local": provider.local, "keys_page": provider.keys_page,
            "writes": !provider.only_draws, "draws": provider.draws(),
        })
    });
    Report::new(table("", rows), json.collect())
}

async fn add(models: Models<'_>, server: &str, details: &Details) -> anyhow::Result<Report> {
    let connection = details.connection(models, server)?;
    let (wanted, key) = (details.name(&connection), details.key(models, &connection)?);
    if key.is_some() && models.settings().has_key(&connection) {
        bail!(
            "That address already has a key, and can have only one. `footlight model key \
             CONNECTION` replaces it."
        );
    }
    details.check_name(models, &connection)?;
    let (saved, key) = (connection.clone(), key.as_deref());
    let change = models.change_with_key(key.map(|key| (&connection, key)), move |settings| {
        settings.add_connection(&wanted, saved);
        Ok(())
    });
    change.await?;
    let settings = models.settings();
    let same = settings.connections.iter().find(|(_, c)| **c == connection);
    let name = same.map_or("", |(name, _)| name);
    let words = format!(
        "Saved the connection {name:?}.{}\n`footlight model profile NAME connection={name:?} \
         model=MODEL` makes a profile on it.",
        key_in_words(models, key.is_some()).await?
    );
    let has_key = settings.has_key(&connection);
    Ok(Report::new(
        words,
        json!({ "connection": name, "key": has_key }),
    ))
}

/// A sentence to add, if a key has just been saved.
pub async fn key_in_words(models: Models<'_>, was_saved: bool) -> anyhow::Result<String> {
    Ok(match was_saved {
        true => format!(" The key is in {}.", models.key_place().await?),
        false => String::new(),
    })
}

async fn change_key(models: Models<'_>, name: &str, remove: bool) -> anyhow::Result<Report> {
    let (name, connection) = find("connection", &models.settings().connections, name)?;
    let key = match remove {
        true => String::new(),
        false => asking::key(&connection)?
            .ok_or_else(|| anyhow!("No key was given. To forget the saved one, add --remove."))?,
    };
    let change = models.change_with_key(Some((&connection, &key)), |_| Ok(()));
    change.await?;
    let words = match remove {
        true => format!("{name} has no key now."),
        false => format!("Saved.{}", key_in_words(models, true).await?),
    };
    Ok(Report::new(
        words,
        json!({ "connection": name, "key": !remove }),
    ))
}

async fn remove(models: Models<'_>, name: &str, with_profiles: bool) -> anyhow::Result<Report> {
    let settings = models.settings();
    let (name, _) = find("connection", &settings.connections, name)?;
    let profiles = settings.profiles_on(&name);
    if !profiles.is_empty() && !with_profiles {
        bail!(
            "These profiles use it: {}. Add --with-profiles to remove them too.",
            profiles.join(", ")
        );
    }
    let json = json!({ "removed": name, "profiles": profiles });
    let users = Vec::from_iter(profiles.iter().flat_map(|name| settings.users_of(name)));
    let words = match users.is_empty() {
        true => format!("Removed {name}."),
        false => format!(
            "Removed {name}. These now have no profile: {}.",
            users.join(", ")
        ),
    };
    let change = models.change(move |settings| {
        settings.remove_connection(&name);
        Ok(())
    });
    change.await?;
    Ok(Report::new(words, json))
}

async fn list(models: Models<'_>, name: Option<&str>, pictures: bool) -> anyhow::Result<Report> {
    let server = match name {
        Some(BUILT_IN) => Server::BuiltIn,
        Some(name) => Server::At(find("connection", &models.settings().connections, name)?.1),
        None if pictures => models.picture_route()?.server,
        None => {
            let route = models.route(STORY_ROLE, None);
            route.ok_or(footlight_engine::Error::NotConnected)?.server
        }
    };
    let Server::At(connection) = server else {
        return Ok(built_in::catalogue(models));
    };
    if pictures || connection.only_draws() {
        return super::pictures::list(models, &connection).await;
    }
    let listed = models.list(&connection, None).await?;
    let json = listed.iter();
    let json = json.map(|m| json!({ "id": m.id, "context": m.context, "prices": m.prices }));
    let words = match listed.is_empty() {
        true => "The server lists no models.".to_owned(),
        false => table("", listed.iter().map(|m| [m.id.clone(), remark(m)])),
    };
    Ok(Report::new(words, json.collect()))
}

/// What is known of a model's context and prices.
pub fn remark(model: &ListedModel) -> String {
    let context = model
        .context
        .map(|size| format!("{} tokens", grouped(size.into())));
    let prices = model.prices.map(|prices| {
        let (input, output) = (dollars(prices.input), dollars(prices.output));
        format!("{input} a million in, {output} out")
    });
    Vec::from_iter(context.into_iter().chain(prices)).join(" · ")
}
