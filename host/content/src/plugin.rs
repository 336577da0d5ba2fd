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
use crate::{Manifest, Problems, Source};

/// The owner of the host's own templates, which no plugin may be called.
const HOST: &str = "host";
const LARGEST_COMPONENT: usize = 256 << 20;

#[derive(PartialEq)]
pub struct Plugin {
    pub manifest: Manifest,
    /// `plugin.yaml` as it was read, so that an install copies what was approved.
    pub manifest_text: String,
    pub component: Cow<'static, [u8]>,
    /// By file name, without `.liquid`.
    pub templates: BTreeMap<String, Template>,
}

/// A Liquid file, not yet parsed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Template {
    pub file: String,
    pub text: String,
}

impl Plugin {
    pub fn load(source: &Source) -> Result<Self, Problems> {
        let report = Report::default();
        let plugin =
            Folder::open(source, &report).and_then(|folder| Self::read(&source.name(), &folder));
        report.finish(plugin)
    }

    fn read(name: &str, folder: &Folder) -> Option<Self> {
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
        let path = folder.require(
            "plugin.yaml",
            "Add it, with the plugin's name, version and summary.",
        );
        let manifest = path.as_ref().and_then(|path| {
            yaml::read(folder, path, |top| {
                top.record(|fields| Manifest::read(id, fields))
            })
        });
        let component = folder
            .require(
                "plugin.wasm",
                "Build the plugin, and put its component beside plugin.yaml.",
            )
            .and_then(|path| folder.bytes(&path, LARGEST_COMPONENT));
        let templates = read_templates(folder, Path::new("prompts"));
        Some(Self {
            manifest: manifest?,
            manifest_text: folder.text(&path?)?,
            component: component?,
            templates,
        })
    }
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
