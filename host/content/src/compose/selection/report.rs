//! Telling the player which plugins lost their place, and why.

use super::{Selection, Unmet, Want};
use crate::compose::absence::Absence;
use crate::compose::findings::Findings;
use crate::wording::{quote, series};
use crate::{Kind, Layer, Manifest};

impl Selection<'_> {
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
            let disabled = self.disabled().find(|manifest| manifest.narrates());
            let fix = match (narrators.is_empty(), disabled, broken.is_empty()) {
                (_, Some(Manifest { id, .. }), _) => {
                    let absence = Absence::Disabled;
                    format!("{}. {}", absence.cause(id), absence.fix(id))
                }
                (false, ..) => format!("Turn on {}.", series(narrators, "or")),
                (true, _, true) => "Install a plugin that provides narration.".to_owned(),
                (true, _, false) => format!(
                    "Install one, or correct the plugin that is broken.\n{}",
                    broken.join("\n")
                ),
            };
            findings.fault(None, "The story has no narrator".to_owned(), fix);
        }
    }

    fn disabled(&self) -> impl Iterator<Item = &Manifest> {
        self.catalog
            .disabled
            .values()
            .map(|plugin| &plugin.manifest)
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
        let disabled = self.disabled().find(|other| other.answers_to(requirement));
        let (state, fix) = match (self.providers(requirement).next(), disabled) {
            (Some(_), _) => ("off", format!("Turn on {needed}.")),
            (None, Some(provider)) => ("disabled", Absence::Disabled.fix(&provider.id)),
            (None, None) => (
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
        findings.replacement(format!(
            "{} replaces {}, because {why}.",
            won.name, lost.name
        ));
    }
}

/// The name for the window, with the id for files and the command line.
fn label(manifest: &Manifest) -> String {
    format!("{} ({})", manifest.name, manifest.id)
}
