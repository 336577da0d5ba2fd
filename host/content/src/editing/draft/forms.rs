//! The form that is showing: fields, the setting's passages, or a file's own text.

use serde_json::Value;

use super::Draft;
use super::rows::title_of;
use crate::editing::patch::is_blank;
use crate::editing::target::{Format, Spot};
use crate::editing::{Field, Form, Input, Lines, Section, Target, passages};

/// Of a long file's text, so that typing in it stays quick.
const LINES_AT_ONCE: usize = 300;
/// Bytes, beyond which a few very long lines would hold up a window.
const MOST_AT_ONCE: usize = 512 << 10;

impl Draft {
    pub(super) fn form(&mut self) -> Form {
        let (section, row) = (self.section, self.row());
        let file = match section {
            Section::Files => Some(self.text_file.clone()),
            Section::Prompts => self.prompt_files().nth(row).map(|(_, file)| file),
            _ => self.names.get(&section).cloned(),
        };
        let mut form = Form {
            file: file.clone(),
            focus: self.focus.clone(),
            ..Form::default()
        };
        let Some(file) = file else { return form };
        form.obstacle = self.files.open(&file).unreadable.clone();
        match section {
            _ if form.obstacle.is_some() => {}
            Section::Files | Section::Prompts => self.fill_with_text(&mut form, &file),
            Section::Setting => form.fields = self.passages(&file),
            _ => self.fill_with_fields(&mut form, section, row),
        }
        for (index, field) in form.fields.iter_mut().enumerate() {
            let mut findings = self.findings.iter();
            let found = findings.find(|found| match field.input {
                Input::Source => found.file == file,
                _ => (found.section, found.row, found.field) == (section, row, index),
            });
            field.finding = found.cloned();
            if let Input::Picture(picture) = &mut field.input {
                let path = field.value.trim().replace('\\', "/");
                if self
                    .picture
                    .as_ref()
                    .is_none_or(|(shown, _)| *shown != path)
                {
                    let bytes = self.files.disk.read(&path).ok().flatten();
                    self.picture = bytes.map(|bytes| (path, bytes.into()));
                }
                *picture = self.picture.as_ref().map(|(_, bytes)| bytes.clone());
            }
        }
        form
    }

    fn fill_with_fields(&self, form: &mut Form, section: Section, row: usize) {
        let document = self.document_of(section);
        if let Err(problems) = document.value() {
            form.obstacle = Some(problems.to_string());
            return;
        }
        if let Some(list) = section.list() {
            let route = list.route(Some(row));
            let Some(record) = document.get(&route) else {
                let has_other = document
                    .get(&list.route(None))
                    .is_some_and(|other| !is_blank(other));
                form.obstacle =
                    has_other.then(|| format!("{} is not written as a list.", document.file));
                return;
            };
            form.title = title_of(record, list.titles);
            form.whole = Some(self.target(&document.file, Spot::Value(route, Format::Text)));
            if matches!(record, Value::String(text) if !text.is_empty()) || record.is_array() {
                form.obstacle = Some(format!(
                    "This {} is not written as keys with values.",
                    list.noun
                ));
                return;
            }
        } else if section == Section::PluginSettings {
            form.title.extend(
                self.adjustable_plugins()
                    .nth(row)
                    .map(|plugin| plugin.manifest.name.as_str()),
            );
        }
        form.fields = self.fields(section, row);
    }

    fn passages(&self, file: &str) -> Vec<Field> {
        let text = &self.document(file).text;
        let field = |(index, passage): (usize, passages::Passage)| {
            let (label, hint) = match passage.secret {
                true => (
                    "For the narrator only",
                    "Secrets, twists and advice on telling the story.",
                ),
                false => (
                    "What the player reads",
                    "The place, the time and the player's part in it. Markdown works here.",
                ),
            };
            let label = if index < 2 {
                label.to_owned()
            } else {
                format!("{label}, part {}", index / 2 + 1)
            };
            let target = self.target(file, Spot::Passage(index));
            let hint = if index < 2 { hint } else { "" };
            let input = if index < 2 { Input::Page } else { Input::Prose };
            text_field(target, label, hint, input, passage.text(text))
        };
        passages::split(text)
            .into_iter()
            .enumerate()
            .map(field)
            .collect()
    }

    fn fill_with_text(&mut self, form: &mut Form, file: &str) {
        let text = &self.document(file).text;
        let (head, tail) = self
            .stretch_of(file)
            .unwrap_or_else(|| self.start_at(file, 0));
        let target = self.target(file, Spot::Stretch { head, tail });
        let shown = &text[head..text.len() - tail];
        let first = text[..head].matches('\n').count() + 1;
        form.title = file.to_owned();
        form.lines = (head + tail > 0).then(|| Lines {
            first,
            last: first + shown.matches('\n').count(),
            of: text.split('\n').count(),
        });
        let exists = self
            .files
            .get(file)
            .is_some_and(|file| file.document.is_some());
        form.whole = exists.then(|| target.clone());
        if shown.len() > MOST_AT_ONCE {
            form.obstacle = Some(format!(
                "The lines of {file} are too long. Use a text editor."
            ));
            return;
        }
        form.fields = vec![text_field(
            target,
            format!("Text of {file}"),
            "",
            Input::Source,
            shown,
        )];
    }

    fn stretch_of(&self, file: &str) -> Option<(usize, usize)> {
        let stretch = self
            .stretch
            .as_ref()
            .filter(|stretch| stretch.file == file && self.holds(stretch))?;
        let Spot::Stretch { head, tail } = stretch.spot else {
            return None;
        };
        let text = &self.document(file).text;
        text.get(head..text.len().checked_sub(tail)?)
            .map(|_| (head, tail))
    }

    /// Shows a file from the line with this index on.
    fn start_at(&mut self, file: &str, line: usize) -> (usize, usize) {
        let text = &self.document(file).text;
        let mut breaks = text.match_indices('\n').map(|(at, _)| at);
        let head = breaks.by_ref().take(line).last().map_or(0, |at| at + 1);
        let tail = breaks
            .nth(LINES_AT_ONCE - 1)
            .map_or(0, |at| text.len() - at);
        self.stretch = Some(self.target(file, Spot::Stretch { head, tail }));
        (head, tail)
    }

    pub(super) fn turn(&mut self, forward: bool) {
        let Form {
            file: Some(file),
            lines: Some(lines),
            ..
        } = self.form()
        else {
            return;
        };
        let line = if forward {
            lines.last
        } else {
            (lines.first - 1).saturating_sub(LINES_AT_ONCE)
        };
        self.start_at(&file, line.min(lines.of - 1));
    }

    /// Shows a file's text with one line selected.
    pub(super) fn show_text(&mut self, file: &str, line: u32) {
        self.show(Section::Files);
        file.clone_into(&mut self.text_file);
        self.files.open(file);
        let index = line.saturating_sub(1) as usize;
        let (head, _) = self.start_at(file, index - index % LINES_AT_ONCE);
        let text = &self.document(file).text;
        let mut lines = text[head..].split('\n');
        let start: usize = lines
            .by_ref()
            .take(index % LINES_AT_ONCE)
            .map(|line| line.len() + 1)
            .sum();
        self.ask_focus(0, start..start + lines.next().map_or(0, str::len));
    }

    pub(super) fn show_as_text(&mut self) {
        let form = self.form();
        let Some(file) = form.file else { return };
        let document = self.document(&file);
        let place = form
            .whole
            .as_ref()
            .or(form.fields.first().map(|field| &field.target));
        let line = match (self.section, document.value()) {
            (Section::Setting, _) => 1,
            (_, Err(problems)) => problems.0.first().map_or(1, |problem| problem.line),
            _ => document.line_of(place.map_or(&[], Target::route)),
        };
        self.show_text(&file, line);
    }
}

fn text_field(target: Target, label: String, hint: &str, input: Input, value: &str) -> Field {
    let (hint, value) = (hint.to_owned(), value.to_owned());
    Field {
        target,
        heading: "",
        label,
        hint,
        input,
        value,
        finding: None,
    }
}
