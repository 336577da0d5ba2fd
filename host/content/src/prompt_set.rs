//! Named sets of edited templates, as a player's `prompts/` folder holds them.

mod drafts;
mod shared;
mod shelf;

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use footlight_story::PluginId;
use serde::{Deserialize, Serialize};

pub use self::drafts::{Draft, Drafts};
pub use self::shared::Shared;
pub use self::shelf::Shelf;
use crate::plugin::read_templates;
use crate::problem::Report;
use crate::source::Folder;
use crate::wording::{closest, quote};
use crate::{Problem, Source, yaml};

const ABOUT: &str = "set.yaml";
const EDIT: &str = "liquid";
/// The ending of the file beside an edit that holds the default it was made from.
const BASE: &str = "default";
const LONGEST_NAME: usize = 128;

/// `OWNER/NAME`, where the owner is a plugin or `host`. It cannot lead out of a folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct TemplateKey {
    owner: PluginId,
    name: String,
}

impl TemplateKey {
    pub fn new(owner: &str, name: &str) -> Option<Self> {
        let plain = !name.contains(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c));
        let valid = plain && (1..=LONGEST_NAME).contains(&name.len()) && !name.starts_with('.');
        Some(Self {
            owner: owner.parse().ok().filter(|_| valid)?,
            name: name.to_owned(),
        })
    }

    pub fn owner(&self) -> &PluginId {
        &self.owner
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    fn file(&self, ending: &str) -> PathBuf {
        Path::new(self.owner.as_str()).join(format!("{}.{ending}", self.name))
    }
}

impl FromStr for TemplateKey {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.split_once('/')
            .and_then(|(owner, name)| Self::new(owner, name))
            .ok_or_else(|| format!("{} is not of the form OWNER/NAME", quote(text)))
    }
}

impl TryFrom<String> for TemplateKey {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<TemplateKey> for String {
    fn from(key: TemplateKey) -> Self {
        key.to_string()
    }
}

impl fmt::Display for TemplateKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.owner, self.name)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    pub text: String,
    /// The default that it was made from. A file that was written by hand has none at first.
    #[serde(rename = "default")]
    pub base: Option<String>,
}

#[derive(Clone, Debug)]
pub struct PromptSet {
    /// Its folder's name, which stories go by. It outlasts a change of `name`.
    pub id: String,
    pub name: String,
    pub folder: PathBuf,
    pub edits: BTreeMap<TemplateKey, Edit>,
    /// What could not be read. The rest of the set still holds.
    pub problems: Vec<Problem>,
}

impl PromptSet {
    fn read(path: PathBuf) -> Self {
        let id = path.file_name().unwrap_or_default().to_string_lossy();
        let mut set = Self {
            id: id.to_string(),
            name: id.to_string(),
            folder: path.clone(),
            edits: BTreeMap::new(),
            problems: Vec::new(),
        };
        let report = Report::default();
        if let Some(folder) = Folder::open(&Source::Disk(path), &report) {
            let name = folder.find(ABOUT).and_then(|path| {
                yaml::read(&folder, &path, |top| {
                    top.record(|fields| fields.required("name")?.name().map(str::to_owned))
                })
            });
            set.name = name.unwrap_or(set.name);
            set.edits = read_edits(&folder);
        }
        set.problems = report.finish(Some(())).err().map_or(Vec::new(), |p| p.0);
        set
    }

    /// Where the edit of a template is, or would be.
    pub fn file(&self, key: &TemplateKey) -> PathBuf {
        self.folder.join(key.file(EDIT))
    }
}

fn read_edits(folder: &Folder) -> BTreeMap<TemplateKey, Edit> {
    let mut edits = BTreeMap::new();
    for owner in folder.list("") {
        if crate::plugin::is_template(&owner) {
            let fix = "Move it into a folder named after its plugin, or \"host\".";
            folder.problem(&owner, 1, "nothing says whose prompt this replaces", fix);
        }
        let files = folder.list(&owner);
        for (name, template) in read_templates(folder, &owner) {
            let key = TemplateKey::new(&owner.to_string_lossy(), &name);
            // Under any other spelling it could be read, but neither saved over nor reset.
            let Some(key) = key.filter(|key| files.contains(&key.file(EDIT))) else {
                let fix = "Name it OWNER/NAME.liquid, as `footlight prompt list` spells it.";
                folder.problem(owner.join(name), 1, "no template has such a name", fix);
                continue;
            };
            let base = Some(key.file(BASE)).filter(|base| files.contains(base));
            let edit = Edit {
                text: template.text,
                base: base.and_then(|base| folder.text(&base)),
            };
            edits.insert(key, edit);
        }
    }
    edits
}

/// " Did you mean …?", or nothing if no known word is close.
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    closest(word, known).map_or(String::new(), |meant| {
        format!(" Did you mean {}?", quote(meant))
    })
}
