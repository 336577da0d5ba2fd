//! Turning a composition into components that are ready to call.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use footlight_content::{Composition, Manifest, Plugin, SettingValue};
use footlight_sandbox::contract::settings::Value;
use footlight_sandbox::{Component, Export, LoadError, Sandbox};
use footlight_story::PluginId;
use parking_lot::Mutex;
use tokio::sync::OnceCell;

use crate::event::Outbox;
use crate::rewrite::Destination;
use crate::template::{self, Template};
use crate::{Error, Result};

/// A plugin's component and templates, compiled.
pub(crate) struct Compiled {
    pub package: Arc<Plugin>,
    pub component: Component,
    /// Of the whole package, since some of what it makes is stored.
    pub hash: blake3::Hash,
    pub templates: BTreeMap<String, Template>,
}

/// Compiles each plugin once in the life of the process, off the async threads.
pub(crate) struct Loader {
    cache: PathBuf,
    sandbox: OnceCell<Arc<Sandbox>>,
    slots: Mutex<HashMap<PluginId, Arc<Slot>>>,
}

/// Whoever asks for a package while it is being compiled waits for that.
struct Slot {
    package: Arc<Plugin>,
    compiled: OnceCell<Arc<Compiled>>,
}

impl Loader {
    pub fn new(cache: PathBuf) -> Self {
        Self {
            cache,
            sandbox: OnceCell::new(),
            slots: Mutex::default(),
        }
    }

    pub async fn load(&self, package: &Arc<Plugin>) -> Result<Arc<Compiled>> {
        let slot = self.slot(package);
        let compile = || self.compile(package.clone());
        slot.compiled.get_or_try_init(compile).await.cloned()
    }

    fn slot(&self, package: &Arc<Plugin>) -> Arc<Slot> {
        let (mut slots, id) = (self.slots.lock(), &package.manifest.id);
        if let Some(known) = slots.get(id)
            && Arc::ptr_eq(&known.package, package)
        {
            return known.clone();
        }
        let slot = Arc::new(Slot {
            package: package.clone(),
            compiled: OnceCell::new(),
        });
        slots.insert(id.clone(), slot.clone());
        slot
    }

    async fn compile(&self, package: Arc<Plugin>) -> Result<Arc<Compiled>> {
        let start = || async { Sandbox::new(&self.cache).map(Arc::new) };
        let sandbox = self.sandbox.get_or_try_init(start).await?.clone();
        let compiled = tokio::task::spawn_blocking(move || compile(&sandbox, package)).await;
        let compiled = compiled.map_err(|panic| LoadError::Sandbox(panic.to_string()))?;
        compiled.map(Arc::new)
    }
}

fn compile(sandbox: &Sandbox, package: Arc<Plugin>) -> Result<Compiled> {
    // Liquid's parser measures the thread's stack, so it cannot first run on a guest's own.
    LazyLock::force(&template::HOST_TEMPLATES);
    let mut templates = template::parse_all(&package.templates)?;
    // What runs is the library's copy, which is not the file for its author to correct.
    for (name, template) in &mut templates {
        template.file = format!("prompts/{name}.liquid");
    }
    let component = sandbox.load(&package.component)?;
    if package.manifest.narrates() && !component.has(Export::Narration) {
        return Err(Error::request(
            "plugin.yaml provides narration, but plugin.wasm does not export it",
        ));
    }
    let mut hasher = blake3::Hasher::new();
    hasher.update(&package.component);
    hasher.update(package.manifest_text.as_bytes());
    for template in package.templates.values() {
        hasher.update(template.text.as_bytes());
    }
    Ok(Compiled {
        hash: hasher.finalize(),
        package,
        component,
        templates,
    })
}

/// A plugin that is on in a story.
pub(crate) struct Active {
    pub compiled: Arc<Compiled>,
    pub settings: Vec<(String, Value)>,
    /// Where it rewrites text, with those settings.
    pub destinations: OnceCell<Vec<Destination>>,
}

impl Active {
    pub fn manifest(&self) -> &Manifest {
        &self.compiled.package.manifest
    }

    pub fn id(&self) -> &PluginId {
        &self.manifest().id
    }

    pub fn name(&self) -> &str {
        &self.manifest().name
    }
}

/// The active plugins that loaded, in the composition's order.
#[derive(Clone, Default)]
pub(crate) struct Plugins(pub Vec<Arc<Active>>);

impl Plugins {
    /// One that fails to load is left out, with a notice.
    pub async fn load(
        loader: &Loader,
        composition: &Composition,
        wanted: fn(&Manifest) -> bool,
        outbox: &Outbox,
    ) -> Self {
        let chosen = || {
            composition
                .active()
                .filter(move |choice| wanted(&choice.plugin.manifest))
        };
        let loading = chosen().map(|choice| loader.load(&choice.plugin));
        let loaded = futures::future::join_all(loading.collect::<Vec<_>>()).await;
        let mut plugins = Vec::new();
        for (choice, compiled) in chosen().zip(loaded) {
            let manifest = &choice.plugin.manifest;
            let settings = choice.settings.iter().map(|resolved| {
                let value = match resolved.value.clone() {
                    SettingValue::Toggle(on) => Value::Toggle(on),
                    SettingValue::Integer(number) => Value::Integer(number),
                    SettingValue::Text(text) => Value::Text(text),
                };
                (resolved.setting.key.clone(), value)
            });
            match compiled {
                Ok(compiled) => plugins.push(Arc::new(Active {
                    compiled,
                    settings: settings.collect(),
                    destinations: OnceCell::new(),
                })),
                Err(error) => {
                    let message = format!("{} could not be loaded: {error}", manifest.name);
                    outbox.notice(Some(&manifest.id), message);
                }
            }
        }
        Self(plugins)
    }

    pub fn narrator(&self) -> Option<Arc<Active>> {
        self.0
            .iter()
            .find(|plugin| plugin.manifest().narrates())
            .cloned()
    }
}
