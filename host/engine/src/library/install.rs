//! The player's own plugins. None runs until its component and permissions are approved.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use footlight_content::{Broken, Catalog, Kind, Plugin, Problem, Problems, Source};
use footlight_story::{Permissions, PluginId};
use serde::{Deserialize, Serialize};

use crate::{Error, Library, Result};

#[derive(PartialEq, Serialize, Deserialize)]
struct Approval {
    component: String,
    permissions: Permissions,
}

impl Approval {
    fn of(plugin: &Plugin) -> Option<Self> {
        Some(Self {
            component: blake3::hash(&plugin.component).to_string(),
            permissions: plugin.manifest.permissions.clone(),
        })
    }
}

fn setting(plugin: &PluginId) -> String {
    format!("approval.{plugin}")
}

impl Library {
    /// Reads and compiles the plugin in a folder, without running any of it.
    pub async fn inspect_plugin(&self, folder: &Path) -> Result<Arc<Plugin>> {
        let plugin = Arc::new(Plugin::load(&Source::Disk(folder.to_owned()))?);
        self.loader().load(&plugin).await?;
        Ok(plugin)
    }

    /// Installs the plugin from `inspect_plugin`, whose permissions the player has approved.
    pub async fn install_plugin(&self, plugin: &Plugin) -> Result<()> {
        let id = &plugin.manifest.id;
        let home = &self.0.config.home;
        let folder = home.plugins().join(id.as_str());
        let copy = || {
            // The copy is whole before it takes the place of any earlier version.
            let staging = tempfile::tempdir_in(&home.data)?;
            let prompts = staging.path().join("new/prompts");
            fs::create_dir_all(&prompts)?;
            fs::write(prompts.with_file_name("plugin.yaml"), &plugin.manifest_text)?;
            fs::write(prompts.with_file_name("plugin.wasm"), &plugin.component)?;
            for (name, template) in &plugin.templates {
                fs::write(prompts.join(format!("{name}.liquid")), &template.text)?;
            }
            fs::create_dir_all(home.plugins())?;
            if folder.exists() {
                fs::rename(&folder, staging.path().join("old"))?;
            }
            fs::rename(staging.path().join("new"), &folder)
        };
        copy().map_err(Error::io(&folder))?;
        self.store()
            .set_setting(&setting(id), &Approval::of(plugin))
            .await?;
        self.reload_catalog().await
    }

    /// Removes an installed plugin. Stories that used it keep its data.
    pub async fn remove_plugin(&self, id: &PluginId) -> Result<()> {
        let folder = self.0.config.home.plugins().join(id.as_str());
        if !folder.exists() {
            return Err(Error::request(format!(
                "You have not installed a plugin called {id}."
            )));
        }
        self.store()
            .set_setting(&setting(id), &None::<Approval>)
            .await?;
        fs::remove_dir_all(&folder).map_err(Error::io(&folder))?;
        self.reload_catalog().await
    }

    pub(crate) async fn reload_catalog(&self) -> Result<()> {
        let config = &self.0.config;
        let mut catalog = Catalog::default();
        catalog.add(&config.bundled);
        let bundled = catalog.plugins.clone();
        catalog.add(&Source::Disk(config.home.data.clone()));

        for (id, plugin) in catalog.plugins.clone() {
            if bundled
                .get(&id)
                .is_some_and(|same| Arc::ptr_eq(same, &plugin))
                || self.store().setting(&setting(&id)).await? == Some(Approval::of(&plugin))
            {
                continue;
            }
            let folder = config.home.plugins().join(id.as_str());
            catalog.plugins.remove(&id);
            catalog.broken.push(Broken {
                kind: Kind::Plugin,
                id: id.to_string(),
                problems: Problems(vec![Problem {
                    file: folder.join("plugin.yaml").display().to_string(),
                    line: 1,
                    cause: "you have not approved this component with these permissions".to_owned(),
                    fix: format!("Run `footlight plugin install {}`.", folder.display()),
                }]),
            });
        }
        *self.0.catalog.write() = Arc::new(catalog);
        Ok(())
    }
}
