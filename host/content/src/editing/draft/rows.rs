//! The sections, the rows of each, and the whole view.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::Value;

use super::Draft;
use crate::Plugin;
use crate::editing::document::Step;
use crate::editing::{Row, Section, Tab, View};
use crate::setting::parse_toggle;

const LONGEST_TITLE: usize = 80;

/// Text, or the first of its translations.
pub(super) fn text_of(value: &Value) -> &str {
    let first = value.as_object().and_then(|texts| texts.values().next());
    first.unwrap_or(value).as_str().unwrap_or_default().trim()
}

pub(super) fn is_on(value: &Value) -> bool {
    parse_toggle(text_of(value)) == Ok(true)
}

pub(super) fn title_of(record: &Value, keys: &[&str]) -> String {
    let title = keys
        .iter()
        .find_map(|key| text_of(&record[key]).lines().next());
    title
        .unwrap_or("Untitled")
        .chars()
        .take(LONGEST_TITLE)
        .collect()
}

fn mentions(value: &Value, wanted: &str) -> bool {
    match value {
        Value::Array(items) => items.iter().any(|item| mentions(item, wanted)),
        Value::Object(entries) => entries.values().any(|item| mentions(item, wanted)),
        text => text_of(text).to_lowercase().contains(wanted),
    }
}

impl Draft {
    pub fn view(&mut self) -> View {
        let form = self.form();
        let is_problem = |section| {
            self.findings
                .iter()
                .any(|found| found.section == section && !found.is_warning)
        };
        let tab = |section: Section| Tab {
            section,
            count: match section {
                Section::Problems => self.findings.len(),
                Section::Prompts | Section::PluginSettings => self
                    .rows(section, "")
                    .iter()
                    .filter(|row| row.marked)
                    .count(),
                _ => self.records(section),
            },
            has_problem: match section {
                Section::Problems => self.findings.iter().any(|found| !found.is_warning),
                _ => is_problem(section),
            },
        };
        let about = self.document_of(Section::About);
        let name = about
            .get(&[Step::key("name")])
            .map(text_of)
            .filter(|name| !name.is_empty());
        View {
            name: name.map_or_else(|| self.files.disk.0.name(), str::to_owned),
            folder: self.folder().to_owned(),
            tabs: Section::ALL.map(tab).into(),
            section: self.section,
            rows: self.rows(self.section, &self.filter.trim().to_lowercase()),
            filter: self.filter.clone(),
            chosen: self.row(),
            form,
            findings: self.findings.clone(),
            unsaved: self.is_unsaved(),
            conflict: self.files.conflict().cloned(),
            can_undo: self.files.can_undo(),
            deleted: self.deleted.clone(),
        }
    }

    /// The row that the form is for.
    pub(super) fn row(&self) -> usize {
        let chosen = self.chosen.get(&self.section).copied().unwrap_or_default();
        match self.section {
            Section::Files => self
                .file_names()
                .iter()
                .position(|file| *file == self.text_file)
                .unwrap_or_default(),
            section if section.list().is_some() => {
                chosen.min(self.records(section).saturating_sub(1))
            }
            _ => chosen,
        }
    }

    pub(super) fn records(&self, section: Section) -> usize {
        let document = self.document_of(section);
        let records = section
            .list()
            .and_then(|list| document.get(&list.route(None)));
        records.and_then(Value::as_array).map_or(0, Vec::len)
    }

    /// As they will be once everything is saved, and the one that is shown in any case.
    pub(super) fn file_names(&self) -> Vec<String> {
        let mut names: BTreeSet<&String> = self.listing.iter().collect();
        for (name, exists) in self.files.unsaved() {
            match exists {
                true => names.insert(name),
                false => names.remove(name),
            };
        }
        names.insert(&self.text_file);
        let mut names: Vec<_> = names.into_iter().cloned().collect();
        names.sort_by_key(|name| (name.starts_with("media/"), name.contains('/')));
        names
    }

    pub(super) fn adjustable_plugins(&self) -> impl Iterator<Item = &Arc<Plugin>> {
        self.offers
            .plugins
            .iter()
            .filter(|plugin| !plugin.manifest.settings.is_empty())
    }

    pub(super) fn prompt_files(&self) -> impl Iterator<Item = (&String, String)> {
        self.offers
            .prompts
            .keys()
            .map(|name| (name, format!("prompts/{name}.liquid")))
    }

    fn rows(&self, section: Section, wanted: &str) -> Vec<Row> {
        let problems = self
            .findings
            .iter()
            .filter(|found| found.section == section && !found.is_warning);
        let (with_problems, broken_files): (BTreeSet<_>, BTreeSet<_>) =
            problems.map(|found| (found.row, &found.file)).unzip();
        let mut rows = Vec::new();
        let mut index = 0;
        let mut add = |title: String, marked: bool, record: &Value| {
            if wanted.is_empty()
                || title.to_lowercase().contains(wanted)
                || mentions(record, wanted)
            {
                let has_problem = match section {
                    Section::Files => broken_files.contains(&title),
                    _ => with_problems.contains(&index),
                };
                rows.push(Row {
                    index,
                    title,
                    marked,
                    has_problem,
                });
            }
            index += 1;
        };
        let document = self.document_of(section);
        match (section, section.list()) {
            (_, Some(list)) => {
                for record in document
                    .get(&list.route(None))
                    .and_then(Value::as_array)
                    .into_iter()
                    .flatten()
                {
                    add(
                        title_of(record, list.titles),
                        is_on(&record["playable"]),
                        record,
                    );
                }
            }
            (Section::PluginSettings, _) => {
                for manifest in self.adjustable_plugins().map(|plugin| &plugin.manifest) {
                    let route = self.settings_route(manifest.id.as_str(), None);
                    add(
                        manifest.name.clone(),
                        document.get(&route).is_some(),
                        &Value::Null,
                    );
                }
            }
            (Section::Prompts, _) => {
                let files = self.file_names();
                for (name, file) in self.prompt_files() {
                    add(name.clone(), files.contains(&file), &Value::Null);
                }
            }
            (Section::Files, _) => {
                for file in self.file_names() {
                    add(file, false, &Value::Null);
                }
            }
            _ => {}
        }
        rows
    }
}
