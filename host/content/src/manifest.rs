//! `plugin.yaml`: what a plugin is, needs and asks for.

mod permissions;

use std::collections::BTreeSet;

use footlight_story::{Permissions, PluginId};

use crate::setting::{self, Setting};
use crate::wording::quote;
use crate::yaml::{Fields, Value};

/// The one provided name that is exclusive.
const NARRATION: &str = "narration";
const MOST_CALLS: u32 = 16;
const LARGEST_BATCH: u32 = 32;
/// The slash commands that the host reads itself, so that a plugin would never get them.
const HOST_COMMANDS: &str = "advance as branch branch-at branches character checkpoint \
    checkpoint-at contents continue delete direct discard do edit erase erase-branch find goto \
    help hide inspect jobs keep note original pack panel pictures press prompts proof quit redo \
    redraw remove-mark remove-picture rename-mark reply retranslate retry rounds save-pack say \
    seat set think title timeline undo unhide update usage vault wait with without write";

#[derive(Clone, Debug, PartialEq)]
pub struct Manifest {
    pub id: PluginId,
    pub name: String,
    pub version: String,
    pub summary: String,
    /// Other ids by which a world may ask for it.
    pub aliases: Vec<String>,
    /// On in every story, unless displaced or turned off.
    pub core: bool,
    pub provides: Vec<String>,
    /// Provided names or plugin ids.
    pub requires: Vec<String>,
    /// Provided names or plugin ids.
    pub conflicts: Vec<String>,
    pub permissions: Permissions,
    /// The model calls that it makes in a plain turn.
    pub calls_per_turn: u32,
    pub follow_up: FollowUp,
    pub commands: Vec<SlashCommand>,
    pub settings: Vec<Setting>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FollowUp {
    /// The most turns that one call covers.
    pub batch: u32,
    pub backlog: Backlog,
}

impl Default for FollowUp {
    fn default() -> Self {
        Self {
            batch: 1,
            backlog: Backlog::All,
        }
    }
}

/// What becomes of older turns that a plugin has not handled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backlog {
    All,
    Skip,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SlashCommand {
    /// In lower case, without the slash.
    pub name: String,
    pub help: String,
}

impl Manifest {
    pub fn narrates(&self) -> bool {
        self.provides.iter().any(|name| name == NARRATION)
    }

    /// Whether a name in `requires` or `conflicts` means this plugin.
    pub fn answers_to(&self, name: &str) -> bool {
        self.id.as_str() == name || self.provides.iter().any(|provided| provided == name)
    }

    /// Whether the two cannot be on together: they provide the same thing, or one of them says so.
    pub(crate) fn clashes_with(&self, other: &Self) -> bool {
        let objects = |a: &Self, b: &Self| a.conflicts.iter().any(|name| b.answers_to(name));
        self.id != other.id
            && (self
                .provides
                .iter()
                .any(|name| other.provides.contains(name))
                || objects(self, other)
                || objects(other, self))
    }

    /// Without an id there is no manifest, but its problems are still worth reporting.
    pub(crate) fn read(id: Option<PluginId>, fields: &mut Fields) -> Option<Self> {
        let name = fields.required_name("name");
        let version = fields.required_name("version");
        let summary = fields.required_text("summary");
        let aliases = fields.ids("aliases");
        let core = fields.flag("core");
        let provides = fields.ids("provides");
        let requires = fields.ids("requires");
        let required: BTreeSet<&String> = requires.iter().collect();
        let conflicts = fields.list("conflicts", |item| {
            let name = item.id()?.to_string();
            if required.contains(&name) {
                return item.refuse(
                    format!(
                        "{} is under both \"requires\" and \"conflicts\"",
                        quote(&name)
                    ),
                    "Keep it under one of them.",
                );
            }
            Some(name)
        });
        let permissions = fields.record("permissions", permissions::read);
        let calls_per_turn = fields
            .optional("callsPerTurn")
            .and_then(|calls| calls.integer(0..=MOST_CALLS));
        let follow_up = fields.record("followUp", read_follow_up);
        let commands = read_commands(fields);
        let settings = fields.optional("settings").and_then(setting::read_all);
        Some(Self {
            id: id?,
            name,
            version,
            summary,
            aliases,
            core,
            provides,
            requires,
            conflicts,
            permissions,
            calls_per_turn: calls_per_turn.unwrap_or(0),
            follow_up,
            commands,
            settings: settings.unwrap_or_default(),
        })
    }
}

fn read_follow_up(fields: &mut Fields) -> FollowUp {
    let usual = FollowUp::default();
    let backlogs = [("all", Backlog::All), ("skip", Backlog::Skip)];
    FollowUp {
        batch: fields
            .optional("batch")
            .and_then(|batch| batch.integer(1..=LARGEST_BATCH))
            .unwrap_or(usual.batch),
        backlog: fields
            .optional("backlog")
            .and_then(|backlog| backlog.choice(&backlogs))
            .unwrap_or(usual.backlog),
    }
}

fn read_commands(fields: &mut Fields) -> Vec<SlashCommand> {
    let mut seen = BTreeSet::new();
    let mut read_name = |written: Value| {
        let name = written.parsed(|text| {
            let id = text.strip_prefix('/').unwrap_or(text).parse::<PluginId>();
            id.map_err(|_| format!("Use {}.", crate::yaml::ID_RULE))
        })?;
        if HOST_COMMANDS.split(' ').any(|own| own == name.as_str()) {
            return written.refuse(
                format!("/{name} is one of Footlight's own commands"),
                "Give it another name.",
            );
        }
        if !seen.insert(name.clone()) {
            return written.refuse(
                format!("the command /{name} appears twice"),
                "Keep one of them.",
            );
        }
        Some(name.to_string())
    };
    fields.list("commands", |command| {
        command.record(|fields| {
            let name = fields.required("name").and_then(&mut read_name);
            let help = fields.required_text("help");
            Some(SlashCommand { name: name?, help })
        })
    })
}
