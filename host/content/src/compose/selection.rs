//! Settling clashes and requirements among the plugins that the layers ask for.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use footlight_story::PluginId;

use super::Layer;
use super::findings::Findings;
use super::wishes::{Rank, Wishes};
use crate::wording::{quote, series};
use crate::{Catalog, Kind, Manifest, Origin};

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
            let lacking = selection
                .on
                .iter()
                .find_map(|want| Some((*want, selection.lacks(want.manifest).next()?)));
            let Some((want, requirement)) = lacking else {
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

    pub fn report(&self, findings: &mut Findings) {
        for (loser, winner) in &self.displaced {
            report_clash(loser, winner, findings);
        }
        for unmet in self.unmet.values() {
            self.report_unmet(unmet, findings);
        }
        if self.narrator().is_none() {
            let narrators: Vec<String> = self
                .installed()
                .filter(|manifest| manifest.narrates())
                .map(label)
                .collect();
            let broken = self
                .catalog
                .broken
                .iter()
                .filter(|broken| broken.kind == Kind::Plugin);
            let broken: Vec<String> = broken.map(|broken| broken.problems.to_string()).collect();
            let fix = match (narrators.is_empty(), broken.is_empty()) {
                (false, _) => format!("Turn on {}.", series(narrators, "or")),
                (true, true) => "Install a plugin that provides narration.".to_owned(),
                (true, false) => format!(
                    "Install one, or correct the plugin that is broken.\n{}",
                    broken.join("\n")
                ),
            };
            findings.fault(None, "The story has no narrator".to_owned(), fix);
        }
    }

    fn report_unmet(
        &self,
        Unmet {
            want,
            requirement,
            candidates,
        }: &Unmet,
        findings: &mut Findings,
    ) {
        let name = &want.manifest.name;
        if !candidates.is_empty() {
            return findings.fault(
                None,
                format!(
                    "{name} needs {}, which several plugins provide",
                    quote(requirement)
                ),
                format!(
                    "Turn on {}.",
                    series(candidates.iter().copied().map(label), "or")
                ),
            );
        }
        let needed = self.describe(requirement);
        let (state, fix) = match self.providers(requirement).next() {
            Some(_) => ("off", format!("Turn on {needed}.")),
            None => (
                "not installed",
                format!("Install a plugin that provides {needed}."),
            ),
        };
        if want.rank.required {
            findings.fault(
                want.origin,
                format!("The world requires {name}, but that needs {needed}, which is {state}"),
                fix,
            );
        } else {
            findings.notice(format!(
                "{name} is off: it needs {needed}, which is {state}."
            ));
        }
    }
}

fn report_clash(loser: &Want, winner: &Want, findings: &mut Findings) {
    let (lost, won) = (loser.manifest, winner.manifest);
    let asker = match winner.rank.layer {
        Layer::Default => "both are core plugins",
        Layer::Pack => "the pack asks for both",
        Layer::World => "the world asks for both",
        Layer::Player => "you asked for both",
    };
    if loser.rank.layer == winner.rank.layer {
        let clash = if lost.narrates() && won.narrates() {
            "each provide narration"
        } else {
            "conflict"
        };
        let cause = format!("{} and {} {clash}, and {asker}", label(won), label(lost));
        let notice = format!("{cause}. {} is off.", lost.name);
        findings.fault_or(
            loser.origin,
            cause,
            "Keep only one of them.".to_owned(),
            Some(notice),
        );
    } else if loser.rank.layer == Layer::Player {
        let cause = format!(
            "{} cannot replace {}, which the world requires",
            lost.name, won.name
        );
        findings.fault(None, cause, format!("Leave {} off.", lost.name));
    } else {
        let why = match (winner.needed_by, winner.rank.layer) {
            (Some(dependent), _) => format!("{} needs it", dependent.name),
            (None, Layer::Player) => "you turned it on".to_owned(),
            (None, Layer::World) => "the world asks for it".to_owned(),
            (None, _) => "the pack asks for it".to_owned(),
        };
        findings.notice(format!(
            "{} replaces {}, because {why}.",
            won.name, lost.name
        ));
    }
}

/// The name for the window, with the id for files and the command line.
fn label(manifest: &Manifest) -> String {
    format!("{} ({})", manifest.name, manifest.id)
}
