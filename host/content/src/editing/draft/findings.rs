//! From a problem's file and line to the field that stands for it.

use std::path::Path;

use footlight_story::text::capitalised;

use super::Draft;
use super::rows::title_of;
use crate::Problem;
use crate::editing::disk::slashed;
use crate::editing::document::Step;
use crate::editing::{Field, Finding, Input, Section};
use crate::wording::quote;

/// Of warnings, which a large lorebook can have by the thousand.
const MOST_WARNINGS: usize = 100;

impl Draft {
    /// Takes what a check found in the files as they are now.
    pub fn report(&mut self, problems: &[Problem], warnings: &[Problem]) {
        let problems = problems.iter().map(|problem| self.locate(problem, false));
        let warnings = warnings
            .iter()
            .take(MOST_WARNINGS)
            .map(|warning| self.locate(warning, true));
        self.findings = problems.chain(warnings).collect();
    }

    fn locate(&self, problem: &Problem, is_warning: bool) -> Finding {
        let path = Path::new(&problem.file);
        let file = slashed(path.strip_prefix(self.folder()).unwrap_or(path));
        let mut finding = Finding {
            is_warning,
            cause: sentence(&problem.cause),
            fix: problem.fix.clone(),
            place: format!("{file}, line {}", problem.line),
            line: problem.line,
            section: Section::Files,
            row: 0,
            field: 0,
            file,
        };
        let sections = self.names.iter().filter(|(_, file)| **file == finding.file);
        let sections: Vec<_> = sections.map(|(section, _)| *section).collect();
        if sections.is_empty() || sections == [Section::Setting] {
            return finding;
        }
        let document = self.document(&finding.file);
        if document.value().is_err() {
            return finding;
        }
        let route = document.route_at(problem.line);
        let mut candidates = Vec::new();
        for section in sections {
            if let Some(row) = self.row_at(section, &route) {
                let fields = self.fields(section, row).into_iter().enumerate();
                candidates.extend(fields.map(|(index, field)| (section, row, index, field)));
            }
        }
        // A missing key has no line of its own, and one line may hold several keys.
        let rank = |field: &Field| {
            let own = field.target.route();
            let is_named = matches!(own.last(), Some(Step::Key(key)) if problem.cause.starts_with(&quote(key)));
            let shared = own
                .iter()
                .zip(&route)
                .take_while(|(own, other)| own == other)
                .count();
            let fits = field.input != Input::Beyond && (is_named || shared == own.len());
            fits.then_some((is_named, shared))
        };
        let ranked = candidates
            .into_iter()
            .filter_map(|found| Some((rank(&found.3)?, found)));
        if let Some(((is_named, _), (section, row, index, field))) =
            ranked.max_by_key(|(rank, _)| *rank)
        {
            let record = section.list().and_then(|list| {
                Some(title_of(document.get(&list.route(Some(row)))?, list.titles))
            });
            let place: Vec<_> = [
                Some(section.words().0),
                record.as_deref(),
                Some(&field.label),
            ]
            .into_iter()
            .flatten()
            .collect();
            finding.place = place.join(" › ");
            (finding.section, finding.row, finding.field) = (section, row, index);
            if is_named && field.value.trim().is_empty() {
                finding.cause = format!("{} is empty.", field.label);
                finding.fix = "Fill it in.".to_owned();
            }
        }
        finding
    }

    /// The row of a section that a route leads into.
    fn row_at(&self, section: Section, route: &[Step]) -> Option<usize> {
        match section.list() {
            Some(list) => match route.strip_prefix(&list.route(None)[..])? {
                [Step::Index(row), ..] => Some(*row),
                _ => None,
            },
            None if section == Section::PluginSettings => {
                self.adjustable_plugins().position(|plugin| {
                    route.starts_with(&self.settings_route(plugin.manifest.id.as_str(), None))
                })
            }
            None => Some(0),
        }
    }

    pub(super) fn go_to(&mut self, finding: &Finding) {
        if finding.section != Section::Files {
            self.show(finding.section);
            self.choose(finding.row);
            self.ask_focus(finding.field, 0..0);
        } else if finding.file.is_empty() || Path::new(&finding.file).is_absolute() {
            self.show(Section::Files);
        } else {
            self.show_text(&finding.file, finding.line);
        }
    }
}

fn sentence(cause: &str) -> String {
    capitalised(cause.trim_end_matches('.')) + "."
}
