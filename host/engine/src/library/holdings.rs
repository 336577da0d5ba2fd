//! The plugins, packs and worlds that the library holds now, and noticing when they change.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::sync::Arc;

use footlight_content::{Broken, Catalog, Kind, Plugin, Problem, Problems, Source};
use footlight_story::PluginId;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use tokio_util::task::AbortOnDropHandle;

use super::approval::Approval;
use crate::backup::Lock;
use crate::blocking::blocking;
use crate::models::{MODELS, ModelSettings};
use crate::watcher::{Watcher, is_authored};
use crate::{Error, Library, Result};

pub(crate) const STANDINGS: &str = "plugins";
const FOLDERS: [&str; 5] = ["plugins", "packs", "worlds", "prompts", "themes"];

#[derive(Default)]
pub(crate) struct Holdings {
    pub catalog: Arc<Catalog>,
    pub standings: BTreeMap<PluginId, Standing>,
    pub models: Arc<ModelSettings>,
    /// Packages in the player's folder that are not what they approved.
    pub unapproved: BTreeMap<PluginId, Arc<Plugin>>,
}

/// What the player has decided about a plugin.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Standing {
    pub approval: Option<Approval>,
    pub disabled: bool,
    /// Why its latest source did not build, while the last good build runs.
    pub build_error: Option<String>,
}

impl Holdings {
    /// Whether or not it is disabled.
    pub fn plugin(&self, id: &PluginId) -> Option<&Arc<Plugin>> {
        let Catalog {
            plugins, disabled, ..
        } = &*self.catalog;
        plugins.get(id).or(disabled.get(id))
    }

    pub fn standing(&self, id: &PluginId) -> Standing {
        self.standings.get(id).cloned().unwrap_or_default()
    }
}

/// Resolves each time that the library's plugins, packs, worlds, prompts, themes or settings may have
/// changed, and have been read again.
pub struct Changes(watch::Receiver<Arc<Holdings>>);

impl Changes {
    pub async fn next(&mut self) {
        if self.0.changed().await.is_err() {
            std::future::pending().await
        }
    }
}

impl Library {
    /// The plugins, packs and worlds that can be used, and those that failed to load.
    pub fn catalog(&self) -> Arc<Catalog> {
        self.holdings().catalog.clone()
    }

    /// The catalog, once all of its worlds have been read off the async threads.
    pub async fn read_worlds(&self) -> Arc<Catalog> {
        let catalog = self.catalog();
        blocking(move || {
            catalog.worlds();
            catalog
        })
        .await
    }

    pub fn changes(&self) -> Changes {
        Changes(self.0.holdings.subscribe())
    }

    pub(crate) fn holdings(&self) -> Arc<Holdings> {
        self.0.holdings.borrow().clone()
    }

    /// From now on, takes in what editors and other processes save in the library's folders.
    pub async fn watch(&self) -> Result<()> {
        let (data, lock) = (self.home().data.clone(), self.home().plugins_lock());
        let mut watcher = blocking(move || {
            let folders = FOLDERS.map(|name| data.join(name));
            for folder in &folders {
                fs::create_dir_all(folder).map_err(Error::io(folder))?;
            }
            Watcher::new(&folders, move |path| {
                path == lock || is_authored(&data, path)
            })
        })
        .await?;
        let library = Arc::downgrade(&self.0);
        let follow = tokio::spawn(async move {
            loop {
                watcher.saved().await;
                if let Some(library) = library.upgrade().map(Self)
                    && let Err(error) = library.reload_catalog().await
                {
                    tracing::warn!(%error, "the library's folders were not read again");
                }
            }
        });
        *self.0.watching.lock() = Some(AbortOnDropHandle::new(follow));
        Ok(())
    }

    pub(crate) fn is_watching(&self) -> bool {
        self.0.watching.lock().is_some()
    }

    /// Reads the library's folders again. Open stories take in what has changed between turns.
    pub async fn reload_catalog(&self) -> Result<()> {
        let _one_at_a_time = self.0.reloading.lock().await;
        let lock = self.home().plugins_lock();
        let _unchanging = blocking(move || read_lock(&lock).map_err(Error::io(&lock))).await?;
        let standings = self.store().setting(STANDINGS).await?.unwrap_or_default();
        let models = self.store().setting(MODELS).await?.unwrap_or_default();
        let library = self.clone();
        let holdings = blocking(move || library.read_holdings(standings, models)).await;
        self.0.holdings.send_replace(Arc::new(holdings));
        self.models().stop_unused_built_in();
        Ok(())
    }

    fn read_holdings(
        &self,
        standings: BTreeMap<PluginId, Standing>,
        models: Arc<ModelSettings>,
    ) -> Holdings {
        let (before, bundled) = (self.holdings(), &self.0.bundled);
        let mut catalog = bundled.clone();
        catalog.add(&Source::Disk(self.home().data.clone()));
        let mut unapproved = BTreeMap::new();
        for (id, plugin) in std::mem::take(&mut catalog.plugins) {
            let standing = standings.get(&id).cloned().unwrap_or_default();
            let is_bundled = bundled
                .plugins
                .get(&id)
                .is_some_and(|b| Arc::ptr_eq(b, &plugin));
            if !is_bundled && !standing.approval.is_some_and(|given| given.is_for(&plugin)) {
                catalog
                    .broken
                    .push(awaiting_approval(&id, &self.home().plugin(&id)));
                unapproved.insert(id, plugin);
                continue;
            }
            // One that has not changed stays the same object, and so is not compiled again.
            let same = before
                .plugin(&id)
                .filter(|old| is_bundled == self.is_bundled(old));
            let plugin = same
                .filter(|old| is_bundled || **old == plugin)
                .cloned()
                .unwrap_or(plugin);
            match standing.disabled {
                true => catalog.disabled.insert(id, plugin),
                false => catalog.plugins.insert(id, plugin),
            };
        }
        Holdings {
            catalog: Arc::new(catalog),
            standings,
            models,
            unapproved,
        }
    }

    pub(super) fn is_bundled(&self, plugin: &Arc<Plugin>) -> bool {
        let bundled = self.0.bundled.plugins.get(&plugin.manifest.id);
        bundled.is_some_and(|bundled| Arc::ptr_eq(bundled, plugin))
    }

    /// Changes a plugin's files and standing.
    pub(super) async fn change_standing(
        &self,
        id: &PluginId,
        change: impl FnOnce(&mut Standing) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        let id = id.clone();
        self.change_setting(
            STANDINGS,
            move |standings: &mut BTreeMap<PluginId, Standing>| {
                change(standings.entry(id).or_default())?;
                standings.retain(|_, standing| *standing != Standing::default());
                Ok(())
            },
        )
        .await
    }

    /// Changes a setting and any files that go with it, as one step to every process that reads them.
    pub(crate) async fn change_setting<T>(
        &self,
        key: &str,
        change: impl FnOnce(&mut T) -> Result<()> + Send + 'static,
    ) -> Result<()>
    where
        T: Default + Serialize + DeserializeOwned + Send + Sync + 'static,
    {
        let path = self.home().plugins_lock();
        let lock = blocking(move || {
            let folder = path.parent().map(fs::create_dir_all).transpose();
            folder.map_err(Error::io(&path))?;
            Lock::exclusive(&path)
        })
        .await?;
        let mut value: T = self.store().setting(key).await?.unwrap_or_default();
        let value = blocking(move || change(&mut value).map(|()| value)).await?;
        self.store().set_setting(key, &value).await?;
        // Other processes watch this file, since a setting is not in the folder.
        lock.touch()
            .map_err(Error::io(self.home().plugins_lock()))?;
        drop(lock);
        self.reload_catalog().await
    }
}

fn awaiting_approval(id: &PluginId, folder: &Path) -> Broken {
    Broken {
        kind: Kind::Plugin,
        id: id.to_string(),
        problems: Problems(vec![Problem {
            file: folder.join("plugin.yaml").display().to_string(),
            line: 1,
            cause: "you have not approved this component with these permissions".to_owned(),
            fix: format!(
                "Review it on the Plugins screen, or run `footlight plugin install {id}`."
            ),
        }]),
    }
}

/// `None` where no plugin has ever been changed.
fn read_lock(path: &Path) -> io::Result<Option<File>> {
    match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        file => file.and_then(|file| file.lock_shared().map(|()| Some(file))),
    }
}
