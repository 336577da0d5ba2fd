//! `footlight plugin install`, `remove`, `enable` and `disable`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::ensure;
use footlight_engine::content::Plugin;
use footlight_engine::domain::PluginId;
use footlight_engine::{Library, Provenance};
use serde_json::json;

use crate::{approval, output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Install or update a plugin, once you approve its permissions
    Install {
        /// A folder or zip, or the id of a plugin that waits for approval
        path: PathBuf,
        /// Approve its permissions without being asked
        #[arg(long)]
        yes: bool,
    },
    /// Remove an installed plugin. Stories keep its data
    Remove {
        id: PluginId,
        /// Also delete the files that it wrote
        #[arg(long)]
        delete_files: bool,
    },
    /// Turn a plugin off in every story
    Disable { id: PluginId },
    /// Let stories use a disabled plugin again
    Enable { id: PluginId },
}

pub async fn run(library: &Library, command: Command, json: bool) -> anyhow::Result<()> {
    let (id, done) = match command {
        Command::Install { path, yes } => {
            let plugin = install(library, &path, yes).await?;
            (plugin.manifest.id.clone(), "installed")
        }
        Command::Remove { id, delete_files } => {
            let kept = library.remove_plugin(&id).await?;
            if delete_files {
                library.delete_plugin_files(&id).await?;
            }
            let kept = kept.display();
            output::note(&format!("Removed {id}. Its package is kept in {kept}."));
            (id, "removed")
        }
        Command::Disable { id } => {
            library.enable_plugin(&id, false).await?;
            output::note(&format!(
                "Disabled {id}. Stories keep its data and settings."
            ));
            (id, "disabled")
        }
        Command::Enable { id } => {
            library.enable_plugin(&id, true).await?;
            output::note(&format!("Enabled {id}."));
            (id, "enabled")
        }
    };
    if json {
        output::json(&json!({ done: id }))?;
    }
    Ok(())
}

pub async fn install(library: &Library, path: &Path, yes: bool) -> anyhow::Result<Arc<Plugin>> {
    let id = path
        .to_str()
        .filter(|_| !path.exists())
        .and_then(|id| id.parse().ok());
    let offer = match id.and_then(|id| library.waiting_offer(&id)) {
        Some(waiting) => waiting,
        None => library.offer(library.inspect_plugin(path).await?, Provenance::Package)?,
    };
    ensure!(
        approval::ask(&offer, yes)?,
        "Not installed. To approve these permissions, add --yes."
    );
    library.accept(&offer).await?;
    let manifest = &offer.plugin.manifest;
    let (id, version) = (&manifest.id, &manifest.version);
    let next = match library.catalog().disabled.contains_key(id) {
        true => format!(" It is disabled until `footlight plugin enable {id}`."),
        false if offer.replaces.is_some() || manifest.core => String::new(),
        false => format!(" Turn it on with `--with {id}`, or `/with {id}` in a story."),
    };
    output::note(&format!("Installed {id} {version}.{next}"));
    Ok(offer.plugin)
}
