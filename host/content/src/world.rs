//! A world's folder: `world.yaml`, and the files that are found beside it.

mod carried;
mod cast;
mod data;
mod lore;
mod names;
mod opening;
mod pictures;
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
use self::seed::Seed;
pub use self::setting_text::Passage;
use self::stats::Stats;
use crate::plugin::{is_template, read_templates};
use crate::presets::{Mention, Preset, read_presets};
use crate::problem::Report;
use crate::source::Folder;
use crate::wording::quote;
use crate::yaml::{self, Fields, ID_RULE, Value};
use crate::{Origin, Plugin, Problem, Problems, Source, Template};

const USUAL_PACK: &str = "traditional-story";
const USUAL_LOCALE: &str = "en";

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
    /// An SVG, PNG or JPEG file.
    pub cover: Option<Cow<'static, [u8]>>,
    /// The cover, and the pictures that characters and places refer to.
    pub pictures: Pictures,
    /// The packages in `plugins/`. None runs until the player approves it, which installs it.
    pub plugins: Vec<Arc<Plugin>>,
    /// What was read but has no effect.
    pub notes: Vec<Problem>,
    /// The folder or zip that it was opened from by path, which a story made from it follows.
    pub source: Option<PathBuf>,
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Policy {
    pub preset: Option<Mention>,
    /// Empty allows all.
    pub packs: Vec<Mention>,
    pub requested: Vec<Mention>,
    pub requires: Vec<Mention>,
}

impl WorldInfo {
    /// Always one that the world allows.
    pub fn recommended_pack(&self) -> &str {
        let instead = self
            .policy
            .packs
            .first()
            .filter(|_| !self.allows_pack(USUAL_PACK));
        let chosen = self.policy.preset.as_ref().or(instead);
        chosen.map_or(USUAL_PACK, |pack| pack.id.as_str())
    }

    pub fn allows_pack(&self, id: &str) -> bool {
        let packs = &self.policy.packs;
        packs.is_empty()
            || packs
                .iter()
                .any(|pack| pack.id.as_str().eq_ignore_ascii_case(id))
    }
}

impl World {
    pub fn load(source: &Source) -> Result<Self, Problems> {
        Self::identify_and_load(source).1
    }

    /// The id comes even with a broken world, so that no other can stand in for it.
    pub(crate) fn identify_and_load(source: &Source) -> (String, Result<Self, Problems>) {
        let report = Report::default();
        let world = Self::read_partly(source, &report);
        (world.info.id.clone(), report.finish(Some(world)))
    }

    /// As much as can be read, whatever is reported.
    pub(crate) fn read_partly(source: &Source, report: &Report) -> Self {
        let mut world = Self::default();
        world.info.id = id_from(&source.name());
        if let Some(folder) = Folder::open(source, report) {
            world.read(&folder);
            world.read_carried(&folder);
        }
        world
    }

    fn read(&mut self, folder: &Folder) {
        let stats = Stats::read(folder);
        self.info.stats = stats.defined();
        self.characters = cast::read(folder, &stats, &mut self.pictures);
        for (entry, origin) in lore::read(folder) {
            self.lore_origins.insert(entry.id.clone(), origin);
            self.lore.push(entry);
        }
        self.info.prompts = read_overrides(folder);
        self.info.data = data::read(folder);
        self.info.setting = setting_text::read(folder).unwrap_or_default();
        let seed = Seed::read(folder, &self.characters, &stats, &mut self.pictures);
        if let Some(path) =
            folder.require("world.yaml", "Add it, with the world's name and summary.")
        {
            yaml::read(folder, &path, |top| {
                top.record(|fields| {
                    self.info.read(fields);
                    let cover = self.pictures.read(folder, fields, "cover");
                    self.cover = cover.and_then(|id| self.pictures.0.get(&id).cloned());
                    self.openings = opening::read_all(fields, &self.info.moods, &seed);
                    Some(())
                })
            });
        }
        self.seed = seed.operations;
    }
}

impl WorldInfo {
    fn read(&mut self, fields: &mut Fields) {
        self.name = fields.required_name("name");
        self.summary = fields.required_text("summary");
        if let Some(id) = fields.optional("id").and_then(Value::id) {
            self.id = id.to_string();
        }
        self.version = fields.text("version");
        let locale = fields
            .optional("defaultLocale")
            .and_then(|tag| tag.parsed(parse_locale));
        self.locale = locale.unwrap_or_else(|| USUAL_LOCALE.to_owned());
        self.tags = fields.names("tags");
        self.license = fields.text("license");
        self.homepage = fields.text("homepage");
        self.author = fields.text("author");
        self.moods = fields.names("moods");
        self.policy = fields.record("pluginPolicy", read_policy);
        self.settings = read_presets(fields);
    }
}

/// A folder may be called "The Salt Ledger", and people may type an id in any case.
pub(crate) fn id_from(name: &str) -> String {
    RecordId::from_name(name).0
}

/// A language tag in its usual spelling, so that `EN_gb` is `en-GB`.
fn parse_locale(tag: &str) -> Result<String, String> {
    let spell = |(index, part): (usize, &str)| {
        let letters = part.chars().all(|c| c.is_ascii_alphabetic());
        let part = part.to_ascii_lowercase();
        match (index, part.len()) {
            (0, 2..=3) if letters => Some(part),
            (0, _) => None,
            (_, 2) if letters => Some(part.to_ascii_uppercase()),
            (_, 4) if letters => Some(part[..1].to_ascii_uppercase() + &part[1..]),
            (_, 1..=8) if part.chars().all(|c| c.is_ascii_alphanumeric()) => Some(part),
            _ => None,
        }
    };
    let parts: Option<Vec<String>> = tag.split(['-', '_']).enumerate().map(spell).collect();
    parts
        .map(|parts| parts.join("-"))
        .ok_or_else(|| "Use a language tag, such as en, en-GB or zh-Hans.".to_owned())
}

fn read_policy(fields: &mut Fields) -> Policy {
    let written_preset = fields.optional("preset");
    let packs = fields.list("packs", Mention::read);
    let preset = written_preset.and_then(|written| {
        let mention = Mention::read(written)?;
        let preset = mention.id.to_string();
        if !packs.is_empty() && packs.iter().all(|pack| pack.id != mention.id) {
            let cause = format!(
                "the preset {} is not among the allowed \"packs\"",
                quote(&preset)
            );
            return written.refuse(cause, "Add it to them, or recommend one of them.");
        }
        Some(mention)
    });
    Policy {
        preset,
        packs,
        requested: fields.list("requested", Mention::read),
        requires: fields.list("requires", Mention::read),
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

/// Reads an optional file that lists records of one kind.
fn read_list<T>(
    folder: &Folder,
    path: &str,
    mut read: impl FnMut(&mut Fields) -> Option<T>,
) -> Vec<T> {
    let read_all = |top: Value| {
        Some(
            top.items()
                .into_iter()
                .filter_map(|item| item.record(&mut read))
                .collect(),
        )
    };
    folder
        .find(path)
        .and_then(|path| yaml::read(folder, &path, read_all))
        .unwrap_or_default()
}
