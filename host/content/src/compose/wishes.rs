//! What the strongest layer that mentions each plugin says about it.

use std::collections::BTreeMap;

use footlight_story::PluginId;

use super::Layer;
use super::findings::Findings;
use crate::wording::{closest, quote};
use crate::{Catalog, Choices, Kind, Origin, Pack, WorldInfo};

/// What the world requires outranks even the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    pub required: bool,
    pub layer: Layer,
}

#[derive(Clone, Copy)]
pub(super) struct Wish<'a> {
    pub on: bool,
    pub rank: Rank,
    pub origin: Option<&'a Origin>,
}

pub(super) type Wishes<'a> = BTreeMap<&'a PluginId, Wish<'a>>;

pub(super) fn gather<'a>(
    catalog: &'a Catalog,
    pack: &'a Pack,
    world: &'a WorldInfo,
    choices: &'a Choices,
    findings: &mut Findings,
) -> Wishes<'a> {
    let wish = |on, layer, required, origin| Wish {
        on,
        rank: Rank { required, layer },
        origin,
    };
    let mut wishes = Wishes::new();
    let core = catalog
        .plugins
        .iter()
        .filter(|(_, plugin)| plugin.manifest.core);
    wishes.extend(core.map(|(id, _)| (id, wish(true, Layer::Default, false, None))));
    for (mentions, on, layer, required) in [
        (&pack.plugins, true, Layer::Pack, false),
        (&pack.without, false, Layer::Pack, false),
        (&world.policy.requested, true, Layer::World, false),
        (&world.policy.requires, true, Layer::World, true),
    ] {
        wishes.extend(
            mentions
                .iter()
                .map(|m| (&m.id, wish(on, layer, required, Some(&m.origin)))),
        );
    }

    // Turning off what a file asks for is the way to play without installing it.
    let excused: Vec<&PluginId> = choices
        .without
        .iter()
        .filter(|id| wishes.contains_key(id))
        .collect();
    for id in choices.with.union(&choices.without) {
        let on = !choices.without.contains(id);
        let name = || {
            catalog
                .plugins
                .get(id)
                .map_or(id.as_str(), |plugin| &plugin.manifest.name)
        };
        if !on && choices.with.contains(id) {
            findings.fault(
                None,
                format!("{} is turned both on and off", name()),
                "Choose one.".to_owned(),
            );
        }
        if !wishes.get(id).is_some_and(|earlier| earlier.rank.required) {
            wishes.insert(id, wish(on, Layer::Player, false, None));
        } else if !on {
            let cause = format!(
                "{} cannot be turned off, because the world requires it",
                name()
            );
            findings.fault(None, cause, "Leave it on.".to_owned());
        }
    }

    for broken in catalog
        .broken
        .iter()
        .filter(|broken| broken.kind == Kind::Plugin)
    {
        // It may be a core plugin, which nothing else would miss.
        if !wishes.keys().any(|id| id.as_str() == broken.id) {
            findings.notice(format!(
                "The plugin {} is off, because it is broken:\n{}",
                quote(&broken.id),
                broken.problems
            ));
        }
    }
    wishes.retain(|id, wish| {
        let installed = catalog.plugins.contains_key(*id);
        let known =
            || excused.contains(id) || catalog.problems(Kind::Plugin, id.as_str()).is_some();
        if !installed && (wish.on || !known()) {
            let (cause, fix) = absence(catalog, id);
            let notice = wish
                .on
                .then(|| match catalog.problems(Kind::Plugin, id.as_str()) {
                    Some(problems) => format!(
                        "{cause}, so the story goes on without it. Its data is kept.\n{problems}"
                    ),
                    None => format!("{cause}, so the story goes on without it. Its data is kept."),
                });
            findings.fault_or(wish.origin, cause, fix, notice);
        }
        installed
    });
    wishes
}

/// Why a plugin is not in the catalog, and the fix.
pub(super) fn absence(catalog: &Catalog, id: &PluginId) -> (String, String) {
    if let Some(problems) = catalog.problems(Kind::Plugin, id.as_str()) {
        return (
            format!("The plugin \"{id}\" is broken"),
            format!("Correct its files.\n{problems}"),
        );
    }
    let fix = match closest(id.as_str(), catalog.plugins.keys().map(PluginId::as_str)) {
        Some(meant) => format!("Did you mean {}?", quote(meant)),
        None => "Install it, or leave it out.".to_owned(),
    };
    (format!("The plugin \"{id}\" is not installed"), fix)
}
