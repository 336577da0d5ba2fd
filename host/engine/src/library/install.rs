//! Installing, disabling and removing the player's own plugins.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use footlight_content::{Phrasebooks, Plugin, Source};
use footlight_store::LogLevel;
use footlight_story::PluginId;

use super::approval::{Approval, Offer, Provenance, is_same_package};
use crate::blocking::blocking;
use crate::{Error, Home, Library, Result};

impl Library {
    /// Reads and compiles the plugin in a folder or zip, without running any of it.
    pub async fn inspect_plugin(&self, path: &Path) -> Result<Arc<Plugin>> {
        let path = path.to_owned();
        let plugin = Arc::new(blocking(move || Plugin::load(&Source::open(&path)?)).await?);
        self.loader().load(&plugin).await?;
        Ok(plugin)
    }

    /// Installs a package that the player has approved.
    pub async fn install_plugin(&self, plugin: &Arc<Plugin>) -> Result<()> {
        self.accept(&self.offer(plugin.clone(), Provenance::Package)?)
            .await
    }

    /// Installs what the player has approved. Open stories take it in between turns.
    pub async fn accept(&self, offer: &Offer) -> Result<()> {
        self.loader().load(&offer.plugin).await?;
        let Offer {
            plugin, provenance, ..
        } = offer.clone();
        let home = self.home().clone();
        self.change_standing(&offer.plugin.manifest.id, move |standing| {
            let folder = home.plugin(&plugin.manifest.id);
            put_in_place(&home, &plugin).map_err(Error::io(folder))?;
            standing.approval = Some(Approval::of(&plugin, provenance));
            standing.build_error = None;
            Ok(())
        })
        .await
    }

    /// Tells open stories and the plugin's log why its latest source was not loaded.
    pub async fn report_build_error(&self, id: &PluginId, error: String) -> Result<()> {
        if self.holdings().plugin(id).is_none() {
            return Ok(());
        }
        self.activity().log(id, LogLevel::Error, error.clone());
        self.activity().store_pending().await;
        self.change_standing(id, |standing| {
            standing.build_error = Some(error);
            Ok(())
        })
        .await
    }

    /// A disabled plugin is off in every story, which keeps its data and settings.
    pub async fn enable_plugin(&self, id: &PluginId, enabled: bool) -> Result<()> {
        let plugin = self.holdings().plugin(id).cloned();
        let manifest = &plugin.ok_or_else(|| self.no_such_plugin(id))?.manifest;
        if !enabled && manifest.core && manifest.narrates() {
            return Err(Error::request(format!(
                "{} narrates every story that names no other narrator, so it cannot be disabled.",
                manifest.name
            )));
        }
        self.change_standing(id, move |standing| {
            standing.disabled = !enabled;
            Ok(())
        })
        .await
    }

    /// Removes an installed plugin, and returns where its package now is. Stories keep its data.
    pub async fn remove_plugin(&self, id: &PluginId) -> Result<PathBuf> {
        let home = self.home().clone();
        if !home.plugin(id).exists() {
            return Err(match self.holdings().plugin(id) {
                None => self.no_such_plugin(id),
                Some(_) => Error::request(format!(
                    "{id} is part of Footlight, so it can be disabled but not removed."
                )),
            });
        }
        let removed = id.clone();
        self.change_standing(id, move |standing| {
            set_aside(&home, &removed).map_err(Error::io(home.plugin(&removed)))?;
            *standing = Default::default();
            Ok(())
        })
        .await?;
        Ok(self.home().removed_plugin(id))
    }

    /// Deletes what a plugin wrote with the file permission.
    pub async fn delete_plugin_files(&self, id: &PluginId) -> Result<()> {
        let folder = self.home().plugin_files(id);
        blocking(move || remove_if_there(&folder).map_err(Error::io(&folder))).await
    }

    pub(super) fn no_such_plugin(&self, id: &PluginId) -> Error {
        Error::request(format!(
            "There is no plugin called {id}. `footlight list plugins` shows them."
        ))
    }
}

fn put_in_place(home: &Home, plugin: &Plugin) -> io::Result<()> {
    let id = &plugin.manifest.id;
    let folder = home.plugin(id);
    // Someone may have put it there by hand, with its source beside it.
    if Plugin::load(&Source::Disk(folder.clone())).is_ok_and(|old| is_same_package(&old, plugin)) {
        return Ok(());
    }
    // The copy is whole before it takes the place of any earlier version.
    let staging = home.scratch().map_err(io::Error::other)?;
    let prompts = staging.path().join("new/prompts");
    fs::create_dir_all(&prompts)?;
    fs::write(prompts.with_file_name("plugin.yaml"), &plugin.manifest_text)?;
    fs::write(prompts.with_file_name("plugin.wasm"), &plugin.component)?;
    for (name, template) in &plugin.templates {
        fs::write(prompts.join(format!("{name}.liquid")), &template.text)?;
    }
    for (language, file) in plugin.phrasebooks.files() {
        let translations = prompts.with_file_name(Phrasebooks::FOLDER);
        fs::create_dir_all(&translations)?;
        fs::write(translations.join(format!("{language}.po")), file)?;
    }
    if folder.exists() {
        set_aside(home, id)?;
    }
    fs::rename(staging.path().join("new"), &folder)
}

/// The last package to be removed or replaced is kept, so that it can be installed again.
fn set_aside(home: &Home, id: &PluginId) -> io::Result<()> {
    let aside = home.removed_plugin(id);
    remove_if_there(&aside)?;
    aside.parent().map(fs::create_dir_all).transpose()?;
    fs::rename(home.plugin(id), aside)
}

fn remove_if_there(folder: &Path) -> io::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}
