//! Which plugins a story runs, with what settings, and why.
//!
//! Resolving always gives a composition, with a list of the faults that it worked around. The
//! mode decides only whether those are errors or notices.

mod absence;
mod commands;
mod findings;
mod reason;
mod selection;
mod settings;
mod wishes;

use std::sync::Arc;

use footlight_story::PluginId;

use self::absence::Absence;
pub use self::commands::Commands;
use self::findings::Findings;
pub use self::findings::{ComposeError, Fault};
pub use self::reason::Reason;
use self::selection::Selection;
use crate::wording::{quote, series};
use crate::{Catalog, Choices, Pack, Plugin, Setting, SettingValue, WorldInfo};

/// Weakest first. For being on, `Default` means a core plugin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Default,
    Pack,
    World,
    Player,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Anything unknown or invalid in a layer is an error.
    New,
    /// It is a notice instead, and the story opens, even with no narrator.
    Saved,
}

#[derive(Clone, Debug)]
pub struct Composition {
    /// Every plugin in the catalog: the story's narrator, other narrators, then the rest by id.
    pub plugins: Vec<PluginChoice>,
    pub narrator: Option<PluginId>,
    pub notices: Vec<String>,
    pub calls_per_turn: u32,
}

impl Composition {
    pub fn active(&self) -> impl Iterator<Item = &PluginChoice> {
        self.plugins.iter().filter(|choice| choice.on)
    }
}

#[derive(Clone, Debug)]
pub struct PluginChoice {
    pub plugin: Arc<Plugin>,
    pub on: bool,
    /// The player cannot switch it.
    pub locked: bool,
    pub reason: Reason,
    /// In the manifest's order.
    pub settings: Vec<ResolvedSetting>,
}

impl PluginChoice {
    /// The setting whose value leaves this one without effect.
    pub fn overruling(&self, setting: &Setting) -> Option<&ResolvedSetting> {
        setting.only_when.iter().find_map(|condition| {
            let other = self
                .settings
                .iter()
                .find(|it| it.setting.key == condition.key)?;
            (!condition.values.contains(&other.value)).then_some(other)
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ResolvedSetting {
    pub setting: Setting,
    /// Always of the setting's kind.
    pub value: SettingValue,
    pub layer: Layer,
}

pub fn compose(
    catalog: &Catalog,
    pack: &Pack,
    world: &WorldInfo,
    choices: &Choices,
    mode: Mode,
) -> Result<Composition, ComposeError> {
    let (mut composition, mut findings) = resolve(catalog, pack, world, choices);
    if mode == Mode::Saved {
        findings.replacements.clear();
    }
    composition.notices = findings.into_notices(|_| mode == Mode::Saved)?;
    Ok(composition)
}

/// Composes a saved story whose player has changed their pack or choices. Only what the change itself
/// breaks is an error, so that one plugin gone missing does not freeze every other setting.
pub fn compose_change(
    catalog: &Catalog,
    world: &WorldInfo,
    before: (&Pack, &Choices),
    after: (&Pack, &Choices),
) -> Result<Composition, ComposeError> {
    let (old, earlier) = resolve(catalog, before.0, world, before.1);
    let (mut composition, mut findings) = resolve(catalog, after.0, world, after.1);
    findings.replacements.clear();
    for now in composition.active().map(|choice| &choice.plugin.manifest) {
        let was_on = old.active().map(|choice| &choice.plugin.manifest);
        for ousted in was_on.filter(|then| then.clashes_with(now)) {
            findings.replacement(format!("{} is on, so {} is off.", now.name, ousted.name));
        }
    }
    for clash in composition.commands().clashes_beyond(&old.commands()) {
        findings.notice(clash);
    }
    composition.notices = findings.into_notices(|fault| earlier.has(fault))?;
    Ok(composition)
}

/// Fails if a plugin is not there to be turned on. A story that already asks for it would
/// otherwise see no change, and say nothing.
pub fn require_plugin(
    catalog: &Catalog,
    world: &WorldInfo,
    id: &PluginId,
) -> Result<(), ComposeError> {
    if catalog.plugins.contains_key(id) {
        return Ok(());
    }
    let absence = Absence::of(id, catalog, world);
    Err(ComposeError(vec![Fault {
        origin: None,
        cause: absence.cause(id),
        fix: absence.fix(id),
    }]))
}

fn resolve(
    catalog: &Catalog,
    pack: &Pack,
    world: &WorldInfo,
    choices: &Choices,
) -> (Composition, Findings) {
    let mut findings = Findings::default();
    if !world.allows_pack(&pack.id) {
        findings.fault(
            None,
            format!(
                "{} cannot be played with the pack {}",
                world.name,
                quote(&pack.id)
            ),
            format!(
                "Use {}.",
                series(world.policy.packs.iter().map(|pack| pack.id.as_str()), "or")
            ),
        );
    }
    let wishes = wishes::gather(catalog, pack, world, choices, &mut findings);
    let selection = Selection::settle(catalog, &wishes);
    selection.report(&mut findings);
    let mut settings = settings::resolve(catalog, pack, world, choices, &mut findings);

    let choice = |plugin: &Arc<Plugin>| {
        let manifest = &plugin.manifest;
        let (reason, locked) = Reason::of(manifest, &selection);
        PluginChoice {
            plugin: plugin.clone(),
            on: selection.want(manifest).is_some(),
            locked,
            reason,
            settings: settings.remove(&manifest.id).unwrap_or_default(),
        }
    };
    let mut plugins: Vec<PluginChoice> = catalog.plugins.values().map(choice).collect();
    plugins.sort_by_key(|choice| {
        let narrates = choice.plugin.manifest.narrates();
        (!narrates, narrates && !choice.on)
    });
    let composition = Composition {
        plugins,
        narrator: selection.narrator().map(|manifest| manifest.id.clone()),
        notices: Vec::new(),
        calls_per_turn: selection
            .active()
            .map(|manifest| manifest.calls_per_turn)
            .sum(),
    };
    (composition, findings)
}
