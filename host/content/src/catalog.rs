//! Every plugin, pack and world that is installed, and those that failed to load.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use footlight_story::PluginId;
use serde::Serialize;

use crate::problem::Report;
use crate::source::{Folder, format_of, stem};
use crate::wording::{quote, suggest};
use crate::world::id_from;
use crate::{Origin, Pack, Plugin, Problems, Source, World};

#[derive(Clone, Debug, Default)]
pub struct Catalog {
    pub plugins: BTreeMap<PluginId, Arc<Plugin>>,
    /// Installed, and turned off for every story.
    pub disabled: BTreeMap<PluginId, Arc<Plugin>>,
    pub packs: BTreeMap<String, Arc<Pack>>,
    pub worlds: BTreeMap<String, Arc<World>>,
    pub broken: Vec<Broken>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Plugin,
    Pack,
    World,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Plugin => "plugin",
            Self::Pack => "pack",
            Self::World => "world",
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Broken {
    pub kind: Kind,
    /// For a whole folder that cannot be listed, its path.
    pub id: String,
    pub problems: Problems,
}

#[derive(Clone, Debug, PartialEq)]
pub enum NotFound {
    Broken(Problems),
    Unknown { kind: Kind, id: String, fix: String },
}

impl fmt::Display for NotFound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Broken(problems) => problems.fmt(f),
            Self::Unknown { kind, id, fix } => write!(f, "There is no {kind} {}. {fix}", quote(id)),
        }
    }
}

impl std::error::Error for NotFound {}

type Loaded<T> = (String, Result<T, Problems>);

impl Catalog {
    /// Reads `plugins/`, `packs/` and `worlds/` under a root. Each package replaces any earlier
    /// one of its id, even if it is broken: its author should not be left playing the old one.
    pub fn add(&mut self, root: &Source) {
        let plugins = self.scan(root, Kind::Plugin, |parent, name| {
            let source = parent.child(&name.to_string_lossy())?;
            Some((source.name().to_lowercase(), Plugin::load(&source)))
        });
        for (id, plugin) in plugins {
            self.plugins.retain(|earlier, _| earlier.as_str() != id);
            self.plugins
                .extend(plugin.map(|plugin| (plugin.manifest.id.clone(), plugin)));
        }
        let packs = self.scan(root, Kind::Pack, |parent, name| {
            (format_of(name) == "yaml").then(|| (stem(name), Pack::load_from(parent, name)))
        });
        replace(&mut self.packs, packs);
        let worlds = self.scan(root, Kind::World, |parent, name| {
            Some(World::identify_and_load(
                &parent.child(&name.to_string_lossy())?,
            ))
        });
        let adapt = |world| Arc::new(Arc::<World>::unwrap_or_clone(world).adapt(self));
        let worlds = worlds.into_iter().map(|(id, world)| (id, world.map(adapt)));
        let worlds = worlds.collect();
        replace(&mut self.worlds, worlds);
    }

    pub fn pack(&self, id: &str) -> Result<Arc<Pack>, NotFound> {
        self.look_up(Kind::Pack, &self.packs, id)
    }

    pub fn world(&self, id: &str) -> Result<Arc<World>, NotFound> {
        self.look_up(Kind::World, &self.worlds, id)
    }

    pub(crate) fn problems(&self, kind: Kind, id: &str) -> Option<&Problems> {
        let broken = self
            .broken
            .iter()
            .find(|broken| broken.kind == kind && broken.id == id);
        broken.map(|broken| &broken.problems)
    }

    fn look_up<T>(
        &self,
        kind: Kind,
        loaded: &BTreeMap<String, Arc<T>>,
        written: &str,
    ) -> Result<Arc<T>, NotFound> {
        let id = id_from(written);
        loaded
            .get(&id)
            .cloned()
            .ok_or_else(|| match self.problems(kind, &id) {
                Some(problems) => NotFound::Broken(problems.clone()),
                None => NotFound::Unknown {
                    kind,
                    id: written.to_owned(),
                    fix: suggest(&id, loaded.keys().map(String::as_str)),
                },
            })
    }

    /// Loads one kind from one root. A package that is `None` has gone to `broken`.
    fn scan<T>(
        &mut self,
        root: &Source,
        kind: Kind,
        load: impl Fn(&Source, &Path) -> Option<Loaded<T>>,
    ) -> BTreeMap<String, Option<Arc<T>>> {
        let Some(parent) = root.child(&format!("{kind}s")) else {
            return BTreeMap::new();
        };
        let report = Report::default();
        let names = Folder::open(&parent, &report).map(|folder| folder.list(""));
        let names = report.finish(names).unwrap_or_else(|problems| {
            let id = parent.path().display().to_string();
            self.broken.push(Broken { kind, id, problems });
            Vec::new()
        });
        let mut found: BTreeMap<String, (&Path, Result<T, Problems>)> = BTreeMap::new();
        for name in &names {
            let Some((id, mut package)) = load(&parent, name) else {
                continue;
            };
            if let Some((first, _)) = found.get(&id) {
                let origin = Origin {
                    file: parent.path().join(name).display().to_string(),
                    line: 1,
                };
                let cause = format!(
                    "this has the same id, {}, as {} beside it",
                    quote(&id),
                    quote(&first.to_string_lossy())
                );
                package = Err(Problems(vec![
                    origin.problem(cause, "Remove one, or give it another id."),
                ]));
            }
            found.insert(id, (name, package));
        }
        self.broken
            .retain(|earlier| earlier.kind != kind || !found.contains_key(&earlier.id));
        let sort_out = |(id, (_, package)): (String, (_, Result<T, Problems>))| {
            let package = package.map_err(|problems| {
                self.broken.push(Broken {
                    kind,
                    id: id.clone(),
                    problems,
                })
            });
            (id, package.ok().map(Arc::new))
        };
        found.into_iter().map(sort_out).collect()
    }
}

fn replace<T>(loaded: &mut BTreeMap<String, Arc<T>>, later: BTreeMap<String, Option<Arc<T>>>) {
    for (id, package) in later {
        loaded.remove(&id);
        loaded.extend(package.map(|package| (id, package)));
    }
}
