//! A plugin's package: manifest, component and prompt templates.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use footlight_story::PluginId;
use serde::{Deserialize, Serialize};

use crate::problem::Report;
use crate::source::{Folder, format_of};
use crate::wording::quote;
use crate::yaml::{self, ID_RULE};
use crate::{Manifest, Origin, Phrasebooks, Problems, Source};

/// The owner of the host's own templates, which no plugin may be called.
const HOST: &str = "host";
const LARGEST_COMPONENT: usize = 256 << 20;
/// The files that mark a folder as a plugin's source code.
pub(crate) const SOURCES: [&str; 2] = ["Cargo.toml", "app.py"];

#[derive(PartialEq)]
pub struct Plugin {
    pub manifest: Manifest,
    /// `plugin.yaml` as it was read, so that an install copies what was approved.
    pub manifest_text: String,
    pub component: Cow<'static, [u8]>,
    /// By file name, without `.liquid`.
    pub templates: BTreeMap<String, Template>,
    /// Its labels in other languages.
    pub phrasebooks: Phrasebooks,
}

/// A Liquid file, not yet parsed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Template {
    pub file: String,
    pub text: String,
}

/// A plugin with whatever could be read of it.
pub struct PluginDraft {
    /// Its folder's.
    pub name: String,
    pub manifest: Option<Manifest>,
    manifest_text: Option<String>,
    pub component: Option<Cow<'static, [u8]>>,
    pub templates: BTreeMap<String, Template>,
    phrasebooks: Phrasebooks,
    /// Whether it has source code in place of a component.
    pub is_unbuilt: bool,
    /// `plugin.yaml`.
    pub origin: Origin,
    /// `plugin.wasm`.
    pub component_origin: Origin,
}

impl Plugin {
    pub fn load(source: &Source) -> Result<Self, Problems> {
        let report = Report::default();
        let draft = PluginDraft::read(source, false, &report);
        let whole = || {
            Some(Self {
                manifest: draft.manifest?,
                manifest_text: draft.manifest_text?,
                component: draft.component?,
                templates: draft.templates,
                phrasebooks: draft.phrasebooks,
            })
        };
        report.finish(whole())
    }
}

impl PluginDraft {
    pub(crate) fn read(source: &Source, may_be_unbuilt: bool, report: &Report) -> Self {
        let mut draft = Self {
            name: source.name(),
            manifest: None,
            manifest_text: None,
            component: None,
            templates: BTreeMap::new(),
            phrasebooks: Phrasebooks::default(),
            is_unbuilt: false,
            origin: Origin::whole(&source.path().join("plugin.yaml")),
            component_origin: Origin::whole(&source.path().join("plugin.wasm")),
        };
        let Some(folder) = &Folder::open(source, report) else {
            return draft;
        };
        let id = read_id(&draft.name, folder);
        let fix = "Add it, with the plugin's name, version and summary.";
        if let Some(path) = folder.require("plugin.yaml", fix) {
            draft.origin.file = folder.shown(&path);
            draft.manifest = yaml::read(folder, &path, |top| {
                top.record(|fields| Manifest::read(id, fields))
            });
            draft.manifest_text = draft.manifest.as_ref().and_then(|_| folder.text(&path));
        }
        let has = |file: &str| folder.size(Path::new(file)).is_ok();
        draft.is_unbuilt = may_be_unbuilt && !has("plugin.wasm") && SOURCES.into_iter().any(has);
        if !draft.is_unbuilt {
            let fix = "Build the plugin, and put its component beside plugin.yaml.";
            let path = folder.require("plugin.wasm", fix);
            draft.component = path.and_then(|path| folder.bytes(&path, LARGEST_COMPONENT));
        }
        draft.templates = read_templates(folder, Path::new("prompts"));
        draft.phrasebooks = Phrasebooks::read(folder);
        draft
    }

    /// Enough of a plugin to compose with. It has no component.
    pub fn stand_in(&self) -> Option<Plugin> {
        Some(Plugin {
            manifest: self.manifest.clone()?,
            manifest_text: String::new(),
            component: Cow::default(),
            templates: self.templates.clone(),
            phrasebooks: self.phrasebooks.clone(),
        })
    }
}

fn read_id(name: &str, folder: &Folder) -> Option<PluginId> {
    let id = name
        .parse::<PluginId>()
        .ok()
        .filter(|id| id.as_str() != HOST);
    if id.is_none() {
        folder.problem(
            "plugin.yaml",
            1,
            format!(
                "the folder's name, {}, cannot be a plugin's id",
                quote(name)
            ),
            format!("Rename the folder. Use {ID_RULE}, other than \"{HOST}\"."),
        );
    }
    id
}

/// Leaves out the component, which runs to megabytes.
impl fmt::Debug for Plugin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plugin")
            .field("manifest", &self.manifest)
            .finish_non_exhaustive()
    }
}

pub(crate) fn is_template(path: &Path) -> bool {
    format_of(path) == "liquid"
}

/// The templates directly inside one folder, by name.
pub(crate) fn read_templates(folder: &Folder, within: &Path) -> BTreeMap<String, Template> {
    let read = |path: &Path| {
        let template = Template {
            file: folder.shown(path),
            text: folder.text(path)?,
        };
        Some((path.file_stem()?.to_string_lossy().into_owned(), template))
    };
    let paths = folder.list(within);
    paths
        .iter()
        .filter(|path| is_template(path))
        .filter_map(|path| read(path))
        .collect()
}
