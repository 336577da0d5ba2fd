//! Keeping the plugins, packs and settings that have a counterpart, and listing the rest.

use std::collections::BTreeSet;

use footlight_story::PluginId;

use super::Foreign;
use super::notes::{NO_FIX, Notes};
use crate::presets::{Mention, Preset};
use crate::wording::{quote, series};
use crate::world::WorldInfo;
use crate::world::aliases::Aliases;
use crate::world::policy::{Policy, USUAL_PACK};
use crate::yaml::Sink;
use crate::{Catalog, Origin, Pack, Problem};

/// Covel's plugins for what any character sheet has here.
const BUILT_IN: [&str; 2] = ["character-blueprint", "character-presence"];

impl Foreign {
    /// By now every name that has a counterpart is ours.
    pub(in crate::world) fn settle(
        mut self,
        info: &mut WorldInfo,
        catalog: &Catalog,
    ) -> Vec<Problem> {
        let notes = Notes::default();
        let names = Aliases {
            catalog,
            carried: &info.carried,
        };
        let policy = &mut info.policy;
        keep_packs(policy, catalog, &notes);
        self.keep_plugins(policy, &names, &notes);
        keep_settings(&mut info.settings, &names, &notes);

        if let (None, Some(first)) = (&policy.preset, self.own_pack.first()) {
            policy.preset = self.nearest_pack(policy, &names).map(|id| Mention {
                id,
                origin: first.origin.clone(),
            });
        }
        let pack = catalog.packs.get(info.recommended_pack());
        let in_pack = pack.map(|pack| ids(&pack.plugins)).unwrap_or_default();
        let policy = &mut info.policy;
        // What the world asks for outranks any pack, so it asks for no more than it must.
        self.own_pack.retain(|plugin| !in_pack.contains(&plugin.id));
        policy.requested.append(&mut self.own_pack);
        policy.requested.append(&mut self.implied);
        let is_on_anyway = |id: &PluginId| {
            let mut rivals = in_pack.iter().filter_map(|other| names.manifest(other));
            let core = names.manifest(id).filter(|manifest| manifest.core);
            core.is_some_and(|core| !rivals.any(|rival| rival.clashes_with(core)))
        };
        policy.requested.retain(|plugin| !is_on_anyway(&plugin.id));

        let asked = &ids(&policy.requested) | &ids(&policy.requires);
        let is_on = |id: &PluginId| in_pack.contains(id) || asked.contains(id) || is_on_anyway(id);
        self.recommended.retain(|plugin| !is_on(&plugin.id));
        self.excluded.retain(|plugin| is_on(&plugin.id));
        let fix = "Turn them on as you start a story, if you like.";
        list(
            &notes,
            mentioned(&self.recommended),
            "the world also recommends",
            "and",
            fix,
        );
        let fix = "Turn them off as you start a story, if you like.";
        list(
            &notes,
            mentioned(&self.excluded),
            "the world would leave out",
            "and",
            fix,
        );
        notes.finish()
    }

    fn keep_plugins(&mut self, policy: &mut Policy, names: &Aliases, notes: &Notes) {
        let mut unknown = Vec::new();
        let Self {
            own_pack,
            recommended,
            ..
        } = self;
        for plugins in [
            own_pack,
            &mut policy.requested,
            &mut policy.requires,
            recommended,
        ] {
            unknown.extend(plugins.extract_if(.., |plugin| !names.is_known(&plugin.id)));
        }
        self.implied.retain(|plugin| names.is_known(&plugin.id));
        self.excluded.retain(|plugin| names.is_known(&plugin.id));
        // A name that several plugins claim is a contract, and the pack picks among them.
        unknown.retain(|plugin| {
            !BUILT_IN.contains(&plugin.id.as_str()) && names.claimants(&plugin.id).is_empty()
        });
        list(
            notes,
            mentioned(&unknown),
            "Footlight has no plugin like",
            "or",
            NO_FIX,
        );
    }

    /// The pack with most of the plugins of the world's own, and fewest others.
    fn nearest_pack(&self, policy: &Policy, names: &Aliases) -> Option<String> {
        let (wanted, allowed) = (ids(&self.own_pack), ids(&policy.packs));
        let clashes = |id: &PluginId| {
            let mut others = wanted.iter().filter_map(|other| names.manifest(other));
            names
                .manifest(id)
                .is_some_and(|own| others.any(|other| own.clashes_with(other)))
        };
        let score = |pack: &Pack| {
            let worth = |plugin: &Mention| if wanted.contains(&plugin.id) { 2 } else { -1 };
            (
                pack.plugins.iter().map(worth).sum::<i32>(),
                pack.id == USUAL_PACK,
            )
        };
        let packs = names.catalog.packs.values();
        packs
            .filter(|pack| pack.seat.is_none() && !pack.plugins.iter().any(|p| clashes(&p.id)))
            .map(|pack| (score(pack), pack.id.clone()))
            .filter(|(_, id)| allowed.is_empty() || allowed.contains(id))
            .max()
            .map(|(_, id)| id)
    }
}

fn keep_packs(policy: &mut Policy, catalog: &Catalog, notes: &Notes) {
    let is_unknown = |pack: &mut Mention<String>| !catalog.packs.contains_key(pack.id.as_str());
    let mut unknown = Vec::from_iter(policy.preset.take_if(is_unknown));
    unknown.extend(policy.packs.extract_if(.., is_unknown));
    list(
        notes,
        mentioned(&unknown),
        "Footlight has no pack like",
        "or",
        NO_FIX,
    );
    if !policy.packs.is_empty() {
        policy.packs.splice(..0, policy.preset.clone());
        let mut seen = BTreeSet::new();
        policy.packs.retain(|pack| seen.insert(pack.id.clone()));
    }
}

fn keep_settings(settings: &mut Vec<Preset>, names: &Aliases, notes: &Notes) {
    let mut unknown = Vec::new();
    settings.retain(|preset| {
        let Preset {
            plugin,
            key,
            value,
            origin,
        } = preset;
        match names
            .setting(preset)
            .map(|setting| setting.kind.parse(value))
        {
            Some(Ok(_)) => return true,
            None if names.carried.contains(plugin) => return true,
            None => unknown.push((format!("{plugin}.{key}"), origin.clone())),
            Some(Err(fix)) => {
                let cause = format!(
                    "{plugin}.{key} cannot be {}, so that is ignored",
                    quote(value)
                );
                notes.add(origin.clone().problem(cause, fix));
            }
        }
        false
    });
    list(
        notes,
        unknown,
        "Footlight has no setting like",
        "or",
        NO_FIX,
    );
}

fn ids<Id: Clone + Ord>(mentions: &[Mention<Id>]) -> BTreeSet<Id> {
    mentions.iter().map(|mention| mention.id.clone()).collect()
}

fn mentioned<Id: ToString>(mentions: &[Mention<Id>]) -> Vec<(String, Origin)> {
    mentions
        .iter()
        .map(|m| (m.id.to_string(), m.origin.clone()))
        .collect()
}

/// One note for several names, at the first of them.
fn list(notes: &Notes, named: Vec<(String, Origin)>, lead: &str, last_word: &str, fix: &str) {
    let first = named
        .iter()
        .map(|(_, origin)| origin)
        .min_by_key(|origin| origin.line);
    if let Some(origin) = first {
        let names: BTreeSet<String> = named.iter().map(|(name, _)| quote(name)).collect();
        let cause = format!("{lead} {}", series(names, last_word));
        notes.add(origin.clone().problem(cause, fix));
    }
}
