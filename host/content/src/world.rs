//! A world's folder: `world.yaml`, and the files that are found beside it.

mod aliases;
mod carried;
mod cast;
mod covel;
mod data;
mod lists;
mod locale;
pub(crate) mod lore;
mod names;
mod opening;
mod pictures;
mod policy;
mod references;
mod seed;
mod setting_text;
mod stats;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use footlight_story::{LoreEntry, Operation, PluginId, RecordId, Stat};
use serde::{Deserialize, Serialize};

pub use self::cast::CastMember;
pub use self::opening::Opening;
pub use self::pictures::Pictures;
pub(crate) use self::policy::Policy;
use self::seed::Seed;
pub use self::setting_text::Passage;
use self::stats::Stats;
use crate::ids::{id_from, parse_id};
use crate::plugin::{is_template, read_templates};
use crate::presets::{Preset, read_presets};
use crate::problem::Report;
use crate::source::Folder;
use crate::wording::quote;
use crate::yaml::{Document, Fields, ID_RULE};
use crate::{Origin, Plugin, Problem, Problems, Source, Template};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct World {
    pub info: WorldInfo,
    pub characters: Vec<CastMember>,
    pub lore: Vec<LoreEntry>,
    /// Where each entry is written.
    pub lore_origins: BTreeMap<RecordId, Origin>,
    /// Places, items and threads. They stage as one batch, with any opening's scene after them.
    pub seed: Vec<Operation>,
    pub openings: Vec<Opening>,
    /// An SVG, PNG, JPEG or WebP file.
    pub cover: Option<Cow<'static, [u8]>>,
    /// The cover, and the pictures that characters and places refer to.
    pub pictures: Pictures,
    /// The packages in `plugins/`. None runs until the player approves it, which installs it.
    pub plugins: Vec<Arc<Plugin>>,
    /// What was read but has no effect.
    pub notes: Vec<Problem>,
    /// The folder or zip that it was opened from by path, which a story made from it follows.
    pub source: Option<PathBuf>,
    /// Only for a world written for Covel.
    pub(crate) foreign: Option<covel::Foreign>,
}

/// What a story keeps of its world. Text that the author left out is empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WorldInfo {
    pub id: String,
    pub name: String,
    pub summary: String,
    pub locale: String,
    pub version: String,
    pub author: String,
    pub license: String,
    pub homepage: String,
    pub tags: Vec<String>,
    pub moods: Vec<String>,
    /// `WORLD.md`.
    pub setting: Vec<Passage>,
    /// Overrides, by `OWNER/NAME`.
    pub prompts: BTreeMap<String, Template>,
    /// `data/stats.yaml`.
    pub stats: Vec<Stat>,
    /// The JSON files of `data/` as plain JSON, by their names without the extension, in lower case.
    pub data: BTreeMap<String, String>,
    /// The plugins that come with the world.
    pub carried: Vec<PluginId>,
    pub(crate) policy: Policy,
    pub(crate) settings: Vec<Preset>,
}

impl World {
    /// A world that has translations is read in the system's language.
    pub fn load(source: &Source) -> Result<Self, Problems> {
        Self::load_for(source, &Vec::from_iter(sys_locale::get_locales()))
    }

    /// The same for a player with these languages, best first.
    pub fn load_for(source: &Source, languages: &[String]) -> Result<Self, Problems> {
        let report = Report::default();
        let world = Self::read_for(source, &report, languages);
        report.finish(Some(world))
    }

    /// A world's id, from no more than its `world.yaml`. A broken one has an id too, so that no
    /// other can stand in for it.
    pub(crate) fn identify(source: &Source) -> String {
        let report = Report::default();
        let written = || {
            let folder = Folder::open(source, &report)?;
            let manifest = Document::open(&folder, &folder.find("world.yaml")?)?;
            manifest.top(&report).get("id")?.parsed(parse_id)
        };
        written().unwrap_or_else(|| id_from(&source.name()))
    }

    /// As much as can be read of a world that may have problems.
    pub fn load_partly(source: &Source) -> Self {
        Self::read_partly(source, &Report::default())
    }

    /// As much as can be read, whatever is reported.
    pub(crate) fn read_partly(source: &Source, report: &Report) -> Self {
        Self::read_for(source, report, &Vec::from_iter(sys_locale::get_locales()))
    }

    fn read_for(source: &Source, report: &Report, languages: &[String]) -> Self {
        let mut world = Self::default();
        world.info.id = id_from(&source.name());
        let Some(folder) = &Folder::open(source, report) else {
            return world;
        };
        let path = folder.require("world.yaml", "Add it, with the world's name and summary.");
        let manifest = path
            .as_deref()
            .and_then(|path| Some((path, Document::open(folder, path)?)));
        match manifest {
            Some(manifest) if covel::is_covel(source, &manifest.1) => {
                world.read_covel(folder, manifest, languages);
            }
            manifest => world.read(folder, manifest.map(|(_, document)| document)),
        }
        world.info.prompts = read_overrides(folder);
        world.read_carried(folder);
        world
    }

    fn read(&mut self, folder: &Folder, manifest: Option<Document>) {
        let stats = Stats::read(folder);
        self.info.stats = stats.defined();
        let cast = cast::read(folder, &stats, &mut self.pictures);
        let is_cast_known = cast.is_some();
        self.characters = cast.unwrap_or_default();
        for (entry, origin) in lore::read(folder) {
            self.add_lore(entry, origin);
        }
        self.info.data = data::read(folder);
        let setting = setting_text::find(folder).and_then(|path| setting_text::read(folder, &path));
        self.info.setting = setting.unwrap_or_default();
        let seed = Seed::read(folder, folder, &self.characters, &stats, &mut self.pictures);
        if let Some(manifest) = manifest {
            manifest.top(folder.report).record(|fields| {
                self.info.read(fields);
                self.read_cover(folder, fields);
                self.openings = opening::read_all(fields, &self.info.moods, &seed, is_cast_known);
                Some(())
            });
        }
        self.seed = seed.operations;
    }

    fn read_cover(&mut self, folder: &Folder, fields: &mut Fields) {
        let cover = self.pictures.read(folder, fields, "cover");
        self.cover = cover.and_then(|id| self.pictures.0.get(&id).cloned());
    }

    fn add_lore(&mut self, entry: LoreEntry, origin: Origin) {
        self.lore_origins.insert(entry.id.clone(), origin);
        self.lore.push(entry);
    }
}

impl WorldInfo {
    fn read(&mut self, fields: &mut Fields) {
        self.name = fields.required_name("name");
        self.summary = fields.required_text("summary");
        if let Some(id) = fields.optional("id").and_then(|id| id.parsed(parse_id)) {
            self.id = id;
        }
        self.version = fields.text("version");
        let locale = fields
            .optional("defaultLocale")
            .and_then(|tag| tag.parsed(locale::parse));
        self.locale = locale.unwrap_or_else(|| locale::USUAL.to_owned());
        self.tags = fields.names("tags");
        self.license = fields.text("license");
        self.homepage = fields.text("homepage");
        self.author = fields.text("author");
        self.moods = fields.names("moods");
        self.policy = fields.record("pluginPolicy", Policy::read);
        self.settings = read_presets(fields);
    }
}

fn read_overrides(folder: &Folder) -> BTreeMap<String, Template> {
    let mut overrides = BTreeMap::new();
    for path in folder.list("prompts") {
        if is_template(&path) {
            let fix = "Move it into prompts/OWNER/, where OWNER is a plugin's id or \"host\".";
            folder.problem(&path, 1, "nothing says whose prompt this replaces", fix);
        }
        let owner = path.file_name().unwrap_or_default().to_string_lossy();
        let templates = read_templates(folder, &path).into_iter();
        match owner.parse::<PluginId>() {
            Ok(owner) => overrides
                .extend(templates.map(|(name, template)| (format!("{owner}/{name}"), template))),
            Err(_) if templates.len() == 0 => {}
            Err(_) => folder.problem(
                &path,
                1,
                format!("{} is neither a plugin's id nor \"host\"", quote(&owner)),
                format!("Rename the folder. An id has {ID_RULE}."),
            ),
        }
    }
    overrides
}
