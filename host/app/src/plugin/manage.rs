//! `footlight plugin`.

use anyhow::ensure;
use footlight_engine::Library;
use serde_json::json;

use crate::output;

#[derive(clap::Subcommand)]
pub enum Plugin {
    Install {
        path: std::path::PathBuf,
        #[arg(long)]
        yes: bool,
    },
    Remove {
        id: footlight_engine::domain::PluginId,
    },
}

pub async fn run(library: &Library, command: Plugin, json: bool) -> anyhow::Result<()> {
    let (id, done) = match command {
        Plugin::Remove { id } => {
            library.remove_plugin(&id).await?;
            output::note(&format!("Removed {id}."));
            (id, "removed")
        }
        Plugin::Install { path, yes } => {
            let plugin = library.inspect_plugin(&path).await?;
            let manifest = &plugin.manifest;
            output::note(&format!("{} {} may:", manifest.name, manifest.version));
            output::note("  Keep its own data, add to prompts, and show panels and notices");
            for permission in manifest.permissions.in_plain_words() {
                output::note(&format!("  {permission}"));
            }
            if library.catalog().plugins.contains_key(&manifest.id) {
                output::note(&format!(
                    "It takes the place of the {} that you have.",
                    manifest.id
                ));
            }
            let approved = yes
                || output::is_interactive()
                    && matches!(
                        &*output::ask("Allow this? [y/N] ")?.to_lowercase(),
                        "y" | "yes"
                    );
            ensure!(
                approved,
                "Not installed. To approve these permissions, add --yes."
            );
            library.install_plugin(&plugin).await?;
            output::note(&format!(
                "Installed. Turn it on with --with {}.",
                manifest.id
            ));
            (manifest.id.clone(), "installed")
        }
    };
    if json {
        output::json(&json!({ done: id }))?;
    }
    Ok(())
}
