//! Settling clashes and requirements among the plugins that the layers ask for.

mod report;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use footlight_story::PluginId;

use super::Layer;
use super::wishes::{Rank, Wishes};
use crate::wording::{quote, series};
use crate::{Catalog, Manifest, Origin};

/// A claim that a plugin should be on.
#[derive(Clone, Copy)]
pub(super) struct Want<'a> {
    pub manifest: &'a Manifest,
    pub rank: Rank,
    origin: Option<&'a Origin>,
    /// The plugin that pulled it in, whose rank it has.
    pub needed_by: Option<&'a Manifest>,
}

/// A plugin that is off for lack of something that it requires.
struct Unmet<'a> {
    want: Want<'a>,
    requirement: &'a str,
    /// None, or several for the player to choose from.
    candidates: Vec<&'a Manifest>,
}

pub(super) struct Selection<'a> {
    catalog: &'a Catalog,
    pub wishes: &'a Wishes<'a>,
    pulled: BTreeMap<&'a PluginId, Want<'a>>,
    unmet: BTreeMap<&'a PluginId, Unmet<'a>>,
    /// Strongest first.
    on: Vec<Want<'a>>,
    /// Each with the plugin that took its place.
    displaced: Vec<(Want<'a>, Want<'a>)>,
}

impl<'a> Selection<'a> {
    /// Each round either turns a plugin off for good or raises a provider's rank, so it ends.
    pub fn settle(catalog: &'a Catalog, wishes: &'a Wishes<'a>) -> Self {
        let mut selection = Self {
            catalog,
            wishes,
            pulled: BTreeMap::new(),
            unmet: BTreeMap::new(),
            on: Vec::new(),
            displaced: Vec::new(),
        };
        loop {
            selection.settle_clashes();
            let Some((want, requirement)) = selection.next_lack() else {
                return selection;
            };
            let candidates: Vec<&Manifest> = selection
                .providers(requirement)
                .filter(|provider| selection.can_pull(provider, &want))
                .collect();
            // Whatever was pulled in for a plugin that this round may turn off is decided afresh.
            if let [manifest] = candidates[..] {
                selection
                    .pulled
                    .retain(|_, earlier| earlier.rank >= want.rank);
                selection.pulled.insert(
                    &manifest.id,
                    Want {
                        manifest,
                        needed_by: Some(want.manifest),
                        ..want
                    },
                );
            } else {
                selection.pulled.clear();
                selection.unmet.insert(
                    &want.manifest.id,
                    Unmet {
                        want,
                        requirement,
                        candidates,
                    },
                );
            }
        }
    }

    pub fn installed(&self) -> impl Iterator<Item = &'a Manifest> + use<'a> {
        self.catalog.plugins.values().map(|plugin| &plugin.manifest)
    }

    pub fn active(&self) -> impl Iterator<Item = &'a Manifest> {
        self.on.iter().map(|want| want.manifest)
    }

    pub fn narrator(&self) -> Option<&'a Manifest> {
        self.active().find(|manifest| manifest.narrates())
    }

    /// Why a plugin is on, if it is.
    pub fn want(&self, manifest: &Manifest) -> Option<&Want<'a>> {
        self.on.iter().find(|want| want.manifest.id == manifest.id)
    }

    /// Those that are on and cannot run beside it, strongest first.
    pub fn rivals(&self, manifest: &Manifest) -> impl Iterator<Item = &Want<'a>> {
        self.on
            .iter()
            .filter(|want| want.manifest.clashes_with(manifest))
    }

    /// What it requires and nothing that is on provides.
    pub fn lacks(&self, manifest: &'a Manifest) -> impl Iterator<Item = &'a str> {
        let met = |name: &str| {
            manifest.answers_to(name) || self.active().any(|other| other.answers_to(name))
        };
        manifest
            .requires
            .iter()
            .map(String::as_str)
            .filter(move |name| !met(name))
    }

    pub fn is_unmet(&self, manifest: &Manifest) -> bool {
        self.unmet.contains_key(&manifest.id)
    }

    /// A requirement as the player knows it: by the names of the plugins that meet it.
    pub fn describe(&self, requirement: &str) -> String {
        let names: Vec<&str> = self
            .providers(requirement)
            .map(|provider| provider.name.as_str())
            .collect();
        if names.is_empty() {
            quote(requirement)
        } else {
            series(names, "or")
        }
    }

    fn providers(&self, name: &str) -> impl Iterator<Item = &'a Manifest> {
        self.installed()
            .filter(move |manifest| manifest.answers_to(name))
    }

    /// Hopeless requirements go first, so that a plugin which cannot run costs no other its
    /// place. Then the strongest plugin's.
    fn next_lack(&self) -> Option<(Want<'a>, &'a str)> {
        let refused = |provider: &Manifest| {
            let wish = self.wishes.get(&provider.id);
            self.is_unmet(provider)
                || wish.is_some_and(|wish| !wish.on && wish.rank.layer == Layer::Player)
        };
        let lacks = self
            .on
            .iter()
            .flat_map(|want| self.lacks(want.manifest).map(|name| (*want, name)));
        lacks.min_by_key(|(_, name)| !self.providers(name).all(refused))
    }

    /// A provider is out of reach once a layer at least as strong has had its say about it:
    /// by turning it off, or by asking for it in vain.
    fn can_pull(&self, provider: &Manifest, dependent: &Want) -> bool {
        let spoken_for = self
            .wishes
            .get(&provider.id)
            .is_some_and(|wish| match wish.on {
                true => wish.rank >= dependent.rank,
                false => wish.rank.layer >= dependent.rank.layer,
            });
        let tried = self
            .pulled
            .get(&provider.id)
            .is_some_and(|want| want.rank >= dependent.rank);
        !spoken_for && !tried && !self.is_unmet(provider)
    }

    fn settle_clashes(&mut self) {
        let want = |manifest: &'a Manifest| {
            self.pulled.get(&manifest.id).copied().or_else(|| {
                let wish = self.wishes.get(&manifest.id).filter(|wish| wish.on)?;
                Some(Want {
                    manifest,
                    rank: wish.rank,
                    origin: wish.origin,
                    needed_by: None,
                })
            })
        };
        let mut wants: Vec<Want> = self
            .installed()
            .filter(|manifest| !self.is_unmet(manifest))
            .filter_map(want)
            .collect();
        wants.sort_by_key(|want| {
            (
                Reverse(want.rank),
                want.needed_by.is_some(),
                want.origin.map(|origin| origin.line),
            )
        });
        self.on.clear();
        self.displaced.clear();
        for want in wants {
            let rival = self.rivals(want.manifest).next().copied();
            match rival {
                Some(winner) => self.displaced.push((want, winner)),
                None => self.on.push(want),
            }
        }
    }
}
