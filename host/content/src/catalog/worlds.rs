//! A catalog's worlds. Each is read when it is first asked for, so these methods read files.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::{Broken, Catalog, Kind, NotFound, scan};
use crate::ids::id_from;
use crate::{Problems, Source, World};

/// The worlds under one root.
#[derive(Debug)]
pub(super) struct Worlds {
    root: Source,
    /// The plugins and packs that they are adapted to.
    catalog: Catalog,
    listed: OnceLock<BTreeMap<String, Result<Listed, Problems>>>,
}

#[derive(Debug)]
struct Listed {
    source: Source,
    read: OnceLock<Result<Arc<World>, Problems>>,
}

/// A world that may not have been read yet.
pub(super) struct Shelved<'a>(&'a Result<Listed, Problems>, &'a Catalog);

impl Worlds {
    pub fn new(root: Source, catalog: Catalog) -> Self {
        Self {
            root,
            catalog,
            listed: OnceLock::new(),
        }
    }

    fn shelved(&self) -> impl Iterator<Item = (&str, Shelved<'_>)> {
        let listed = self.listed.get_or_init(|| {
            scan(&self.root, Kind::World, |parent, name| {
                let source = parent.child(&name.to_string_lossy())?;
                let read = OnceLock::new();
                Some((World::identify(&source), Ok(Listed { source, read })))
            })
        });
        let listed = listed.iter();
        listed.map(|(id, world)| (id.as_str(), Shelved(world, &self.catalog)))
    }
}

impl Shelved<'_> {
    fn read(&self) -> Result<Arc<World>, Problems> {
        let Listed { source, read } = self.0.as_ref().map_err(Problems::clone)?;
        let load = || World::load(source).map(|world| Arc::new(world.adapt(self.1)));
        read.get_or_init(load).clone()
    }
}

impl Catalog {
    pub fn world(&self, written: &str) -> Result<Arc<World>, NotFound> {
        let shelved = self.shelved();
        match shelved.get(id_from(written).as_str()) {
            Some(world) => world.read().map_err(NotFound::Broken),
            None => Err(NotFound::unknown(Kind::World, written, shelved.into_keys())),
        }
    }

    /// All that can be played, by id. This reads every world.
    pub fn worlds(&self) -> BTreeMap<String, Arc<World>> {
        let shelved = self.shelved().into_iter();
        let read = shelved.filter_map(|(id, world)| Some((id.to_owned(), world.read().ok()?)));
        read.collect()
    }

    /// This reads every world.
    pub fn broken_worlds(&self) -> Vec<Broken> {
        let broken = |(id, world): (&str, Shelved)| {
            Some(Broken {
                kind: Kind::World,
                id: id.to_owned(),
                problems: world.read().err()?,
            })
        };
        self.shelved().into_iter().filter_map(broken).collect()
    }

    /// Those that have a `plugins/` folder. No other is read.
    pub fn worlds_with_plugins(&self) -> Vec<Arc<World>> {
        let carries = |listed: &Listed| listed.source.child("plugins").is_some();
        let shelved = self.shelved().into_values();
        let carrying = shelved.filter(|world| world.0.as_ref().is_ok_and(carries));
        carrying.filter_map(|world| world.read().ok()).collect()
    }

    pub(super) fn shelved(&self) -> BTreeMap<&str, Shelved<'_>> {
        let mut shelved = BTreeMap::new();
        shelved.extend(self.worlds.iter().flat_map(|root| root.shelved()));
        shelved
    }
}
