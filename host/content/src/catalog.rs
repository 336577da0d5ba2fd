//! Every plugin, pack and world that is installed, and those that failed to load.

mod worlds;

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use footlight_story::PluginId;
use serde::Serialize;

use self::worlds::Worlds;
use crate::ids::id_from;
use crate::problem::Report;
use crate::source::{Folder, format_of};
use crate::wording::{quote, suggest};
use crate::{Origin, Pack, Phrasebooks, Plugin, Problems, Source};

#[derive(Clone, Debug, Default)]
pub struct Catalog {
    pub plugins: BTreeMap<PluginId, Arc<Plugin>>,
    /// Installed, and turned off for every story.
    pub disabled: BTreeMap<PluginId, Arc<Plugin>>,
    pub packs: BTreeMap<String, Arc<Pack>>,
    /// The packs' names and summaries in other languages, for each root that has packs.
    pub pack_phrasebooks: Vec<Arc<Phrasebooks>>,
    /// Plugins and packs. See also `broken_worlds`.
    pub broken: Vec<Broken>,
    /// One for each root, earliest first.
    worlds: Vec<Arc<Worlds>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Plugin,
    Pack,
    World,
    Theme,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Plugin => "plugin",
            Self::Pack => "pack",
            Self::World => "world",
            Self::Theme => "theme",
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
    /// Reads `plugins/` and `packs/` under a root. Its `worlds/` are read as they are asked for.
    /// Each package replaces any earlier one of its id, even if it is broken: its author should
    /// not be left playing the old one.
    pub fn add(&mut self, root: &Source) {
        let plugins = scan(root, Kind::Plugin, |parent, name| {
            let source = parent.child(&name.to_string_lossy())?;
            Some((source.name().to_lowercase(), Plugin::load(&source)))
        });
        for (id, plugin) in plugins {
            self.plugins.retain(|earlier, _| earlier.as_str() != id);
            if let Some(plugin) = self.sort_out(Kind::Plugin, &id, plugin) {
                self.plugins.insert(plugin.manifest.id.clone(), plugin);
            }
        }
        let packs = scan(root, Kind::Pack, |parent, name| {
            let load = || (Pack::identify(name), Pack::load_from(parent, name));
            (format_of(name) == "yaml").then(load)
        });
        for (id, pack) in packs {
            match self.sort_out(Kind::Pack, &id, pack) {
                Some(pack) => self.packs.insert(id, pack),
                None => self.packs.remove(&id),
            };
        }
        if let Some(packs) = root.child("packs") {
            let report = Report::default();
            let read = Folder::open(&packs, &report).map(|folder| Phrasebooks::read(&folder));
            // A folder that cannot be opened is among the broken already.
            if read.is_some() {
                let id = packs.path().join(Phrasebooks::FOLDER).display().to_string();
                let sound = self.sort_out(Kind::Pack, &id, report.finish(read));
                self.pack_phrasebooks.extend(sound);
            }
        }
        let worlds = Worlds::new(root.clone(), self.clone());
        self.worlds.push(Arc::new(worlds));
    }

    pub fn pack(&self, written: &str) -> Result<Arc<Pack>, NotFound> {
        let id = id_from(written);
        match (self.packs.get(&id), self.problems(Kind::Pack, &id)) {
            (Some(pack), _) => Ok(pack.clone()),
            (None, Some(problems)) => Err(NotFound::Broken(problems.clone())),
            (None, None) => {
                let known = self.packs.keys().map(String::as_str);
                Err(NotFound::unknown(Kind::Pack, written, known))
            }
        }
    }

    /// Whether a pack or a world has this id, even a broken one.
    pub fn is_taken(&self, kind: Kind, id: &str) -> bool {
        match kind {
            Kind::World => self.shelved().contains_key(id),
            _ => self.packs.contains_key(id) || self.problems(kind, id).is_some(),
        }
    }

    pub(crate) fn problems(&self, kind: Kind, id: &str) -> Option<&Problems> {
        let broken = self
            .broken
            .iter()
            .find(|broken| broken.kind == kind && broken.id == id);
        broken.map(|broken| &broken.problems)
    }

    /// A package that is `None` has gone to `broken`.
    fn sort_out<T>(&mut self, kind: Kind, id: &str, read: Result<T, Problems>) -> Option<Arc<T>> {
        self.broken
            .retain(|earlier| earlier.kind != kind || earlier.id != id);
        let read = read.map_err(|problems| {
            let id = id.to_owned();
            self.broken.push(Broken { kind, id, problems });
        });
        read.ok().map(Arc::new)
    }
}

impl NotFound {
    pub(crate) fn unknown<'a>(
        kind: Kind,
        written: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Self {
        Self::Unknown {
            kind,
            id: written.to_owned(),
            fix: suggest(&id_from(written), known),
        }
    }
}

/// One kind from one root, by id. A folder that cannot be listed is there under its path.
pub(crate) fn scan<T>(
    root: &Source,
    kind: Kind,
    load: impl Fn(&Source, &Path) -> Option<Loaded<T>>,
) -> BTreeMap<String, Result<T, Problems>> {
    let Some(parent) = root.child(&format!("{kind}s")) else {
        return BTreeMap::new();
    };
    let report = Report::default();
    let names = Folder::open(&parent, &report).map(|folder| folder.list(""));
    let names = match report.finish(names) {
        Ok(names) => names,
        Err(problems) => return [(parent.path().display().to_string(), Err(problems))].into(),
    };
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
    let packages = found.into_iter().map(|(id, (_, package))| (id, package));
    packages.collect()
}
