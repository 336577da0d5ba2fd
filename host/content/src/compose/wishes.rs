//! What the strongest layer that mentions each plugin says about it.

use std::collections::BTreeMap;

use footlight_story::PluginId;

use super::Layer;
use super::absence::Absence;
use super::findings::Findings;
use crate::presets::Mention;
use crate::wording::quote;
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
    let named = |mentions: &'a [Mention], on, layer, required| {
        let mentions = mentions.iter();
        mentions.map(move |m| (&m.id, wish(on, layer, required, Some(&m.origin))))
    };
    wishes.extend(named(&pack.plugins, true, Layer::Pack, false));
    wishes.extend(named(&pack.without, false, Layer::Pack, false));
    let carried = world.carried.iter();
    wishes.extend(carried.map(|id| (id, wish(true, Layer::World, false, None))));
    wishes.extend(named(&world.policy.requested, true, Layer::World, false));
    wishes.extend(named(&world.policy.requires, true, Layer::World, true));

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
        if !installed {
            let absence = Absence::of(id, catalog, world);
            if wish.on || !excused.contains(id) {
                wish.report(id, &absence, findings);
            }
        }
        installed
    });
    wishes
}

impl Wish<'_> {
    fn report(&self, id: &PluginId, absence: &Absence, findings: &mut Findings) {
        let insists = self.rank.required || self.rank.layer == Layer::Player;
        match (self.on, absence) {
            (false, Absence::Unknown(_)) => {
                findings.fault_or(self.origin, absence.cause(id), absence.fix(id), None);
            }
            (false, _) => {}
            (true, Absence::Disabled) if !insists => {}
            (true, Absence::Unapproved) if !insists => findings.notice(absence.notice(id)),
            (true, _) => {
                let notice = Some(absence.notice(id));
                findings.fault_or(self.origin, absence.cause(id), absence.fix(id), notice);
            }
        }
    }
}
