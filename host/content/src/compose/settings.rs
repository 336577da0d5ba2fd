//! Layering the pack's, the world's and the player's values over each plugin's defaults.

use std::collections::BTreeMap;

use footlight_story::PluginId;

use super::absence::Absence;
use super::findings::Findings;
use super::{Layer, ResolvedSetting};
use crate::wording::{quote, suggest};
use crate::{Catalog, Choices, Origin, Pack, Setting, WorldInfo};

/// One value that a layer gives.
struct Given<'a> {
    layer: Layer,
    plugin: &'a PluginId,
    key: &'a str,
    text: String,
    origin: Option<&'a Origin>,
}

pub(super) fn resolve(
    catalog: &Catalog,
    pack: &Pack,
    world: &WorldInfo,
    choices: &Choices,
    findings: &mut Findings,
) -> BTreeMap<PluginId, Vec<ResolvedSetting>> {
    let by_default = |setting: &Setting| ResolvedSetting {
        setting: setting.clone(),
        value: setting.default.clone(),
        layer: Layer::Default,
    };
    let mut resolved: BTreeMap<PluginId, Vec<ResolvedSetting>> = catalog
        .plugins
        .iter()
        .map(|(id, plugin)| {
            (
                id.clone(),
                plugin.manifest.settings.iter().map(by_default).collect(),
            )
        })
        .collect();

    let files = [
        (Layer::Pack, &pack.settings),
        (Layer::World, &world.settings),
    ];
    let from_files = files.into_iter().flat_map(|(layer, presets)| {
        presets.iter().map(move |preset| Given {
            layer,
            plugin: &preset.plugin,
            key: &preset.key,
            text: preset.value.clone(),
            origin: Some(&preset.origin),
        })
    });
    let from_player = choices.settings.iter().flat_map(|(plugin, values)| {
        values.iter().map(move |(key, value)| Given {
            layer: Layer::Player,
            plugin,
            key,
            text: value.to_string(),
            origin: None,
        })
    });
    for given in from_files.chain(from_player) {
        match resolved.get_mut(given.plugin) {
            Some(settings) => given.apply(settings, findings),
            None => given.report(&Absence::of(given.plugin, catalog, world), findings),
        }
    }
    resolved
}

impl Given<'_> {
    fn apply(&self, settings: &mut [ResolvedSetting], findings: &mut Findings) {
        let Self {
            plugin, key, text, ..
        } = self;
        let (cause, fix) = match settings
            .iter_mut()
            .find(|known| known.setting.key.eq_ignore_ascii_case(key))
        {
            Some(resolved) => match resolved.setting.kind.parse(text) {
                Ok(value) => {
                    (resolved.value, resolved.layer) = (value, self.layer);
                    return;
                }
                Err(fix) => (
                    format!(
                        "{plugin}.{} cannot be {}",
                        resolved.setting.key,
                        quote(text)
                    ),
                    fix,
                ),
            },
            None => (
                format!("{plugin} has no setting {}", quote(key)),
                suggest(key, settings.iter().map(|known| known.setting.key.as_str())),
            ),
        };
        let notice = format!("{} value is ignored: {cause}.", self.owner());
        findings.fault_or(self.origin, cause, fix, Some(notice));
    }

    /// A file may carry settings for a plugin that the player is free to add later.
    fn report(&self, absence: &Absence, findings: &mut Findings) {
        let (cause, fix) = (absence.cause(self.plugin), absence.fix(self.plugin));
        let notice = format!(
            "{cause}, so {} settings for it are ignored.",
            self.owner().to_lowercase()
        );
        let notice = (!absence.is_chosen()).then_some(notice);
        match (self.layer, notice) {
            (Layer::Player, notice) => findings.fault_or(None, cause, fix, notice),
            (_, Some(notice)) => findings.notice(notice),
            (_, None) => {}
        }
    }

    fn owner(&self) -> &'static str {
        match self.layer {
            Layer::Player => "Your",
            Layer::World => "The world's",
            Layer::Pack | Layer::Default => "The pack's",
        }
    }
}
