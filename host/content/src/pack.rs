//! A pack: a named way to play.

use std::collections::BTreeSet;
use std::path::Path;

use footlight_story::{PluginId, Seat};
use serde::{Deserialize, Serialize};

use crate::ids::id_from;
use crate::presets::{Mention, Preset, read_presets};
use crate::problem::Report;
use crate::source::{Folder, stem};
use crate::yaml::{self, Fields};
use crate::{Problems, Source};

/// A story keeps its own copy.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pack {
    pub id: String,
    pub name: String,
    pub summary: String,
    /// The seat that choosing it puts the player in.
    pub seat: Option<Seat>,
    /// Other ids by which a world may ask for it.
    pub(crate) aliases: Vec<String>,
    pub(crate) plugins: Vec<Mention>,
    pub(crate) without: Vec<Mention>,
    pub(crate) settings: Vec<Preset>,
}

impl Pack {
    pub fn load(path: &Path) -> Result<Self, Problems> {
        let (folder, file) = Source::holding(path);
        Self::load_from(&folder, &file)
    }

    pub(crate) fn load_from(source: &Source, file: &Path) -> Result<Self, Problems> {
        let report = Report::default();
        let pack = Self::read_partly(source, file, &report);
        report.finish(pack)
    }

    /// A pack's id comes from its file's name.
    pub(crate) fn identify(file: &Path) -> String {
        id_from(&stem(file))
    }

    /// As much as can be read, whatever is reported.
    pub(crate) fn read_partly(source: &Source, file: &Path, report: &Report) -> Option<Self> {
        Folder::open(source, report).and_then(|folder| {
            let id = Self::identify(file);
            if id.is_empty() {
                let fix = "Rename the file. Use letters, digits and hyphens.";
                folder.problem(file, 1, "the file's name cannot be a pack's id", fix);
            }
            yaml::read(&folder, file, |top| {
                top.record(|fields| Some(Self::read(id, fields)))
            })
        })
    }

    fn read(id: String, fields: &mut Fields) -> Self {
        let name = fields.required_name("name");
        let summary = fields.required_text("summary");
        let plugins = fields.list("plugins", Mention::read);
        let added: BTreeSet<&PluginId> = plugins.iter().map(|mention| &mention.id).collect();
        let without = fields.list("without", |item| {
            let mention = Mention::read(item)?;
            if added.contains(&mention.id) {
                let cause = format!(
                    "\"{}\" is under both \"plugins\" and \"without\"",
                    mention.id
                );
                return item.refuse(cause, "Keep it under one of them.");
            }
            Some(mention)
        });
        Self {
            id,
            name,
            summary,
            seat: fields.optional("seat").and_then(|seat| {
                seat.parsed(|text| {
                    text.parse()
                        .map_err(|_| "Use player, host, author or spectator.".to_owned())
                })
            }),
            aliases: fields.ids("aliases"),
            plugins,
            without,
            settings: read_presets(fields),
        }
    }
}
