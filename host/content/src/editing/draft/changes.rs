//! What the author's edits do to the files.

use std::path::{Component, Path};

use footlight_story::fold_name;
use serde_json::{Value, json};

use super::Draft;
use super::renaming::unnamed;
use super::rows::title_of;
use crate::Source;
use crate::editing::disk::{Disk, slashed};
use crate::editing::document::{Document, Step};
use crate::editing::target::{Format, Spot};
use crate::editing::{EditError, Section, Target, passages};

impl Draft {
    /// One step of undo.
    fn change(&mut self, file: &str, document: Option<Document>) {
        self.files.remember(file, (self.section, self.row()));
        self.files.set(file, document);
    }

    fn refill_forms_of(&mut self, file: &str) {
        self.files.open(file).edition += 1;
    }

    pub(super) fn set(&mut self, target: Target, text: &str) -> Result<(), EditError> {
        if !self.holds(&target) {
            return Err(EditError::Overtaken(target.file));
        }
        let begun = self.typing.take().filter(|(field, _)| *field == target);
        let is_first = begun.is_none();
        let before = begun.map_or_else(|| self.document(&target.file), |(_, before)| before);
        let mut after = target.write(&before, text)?;
        if is_first {
            self.renaming = self.begin_renaming(&target, &before);
        }
        if let Some(mut renaming) = self.renaming.take() {
            after = self.rename(&mut renaming, after, text);
            self.renaming = Some(renaming);
        }
        // A marker that is typed into a passage cuts it in two.
        let is_recut = matches!(target.spot, Spot::Passage(_))
            && passages::split(&before.text).len() != passages::split(&after.text).len();
        match is_first {
            true => self.change(&target.file, Some(after)),
            false => drop(self.files.set(&target.file, Some(after))),
        }
        if is_recut {
            self.refill_forms_of(&target.file);
        }
        // A form's edit moves the text under the part of the file that was last shown.
        if !matches!(target.spot, Spot::Stretch { .. }) {
            self.stretch = None;
        }
        self.typing = Some((target, before));
        Ok(())
    }

    pub(super) fn tick(&mut self, target: Target, value: &str, on: bool) -> Result<(), EditError> {
        let document = self.document(&target.file);
        let listed = document
            .get(target.route())
            .and_then(|list| Format::List.show(list));
        let listed = listed.unwrap_or_default();
        let others = listed
            .lines()
            .filter(|other| !other.trim().eq_ignore_ascii_case(value));
        let lines: Vec<_> = others.chain(on.then_some(value)).collect();
        self.set(target, &lines.join("\n"))
    }

    pub(super) fn import(&mut self, target: Target, path: &Path) -> Result<(), EditError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // The author chose this very file, so a link to it may lead anywhere.
        let read = path.canonicalize().and_then(|real| {
            let beside = Disk(Source::Disk(real.with_file_name("")));
            beside.read(&real.file_name().unwrap_or_default().to_string_lossy())
        });
        let bytes = read.map_err(|error| EditError::unreadable(&name, &error))?;
        let added = self
            .files
            .disk
            .add_picture(&name, &bytes.unwrap_or_default());
        let file = added.map_err(|cause| EditError::Unwritable {
            file: name.into_owned(),
            cause,
        })?;
        let changed = target.file.clone();
        self.set(target, &file)?;
        self.refill_forms_of(&changed);
        Ok(())
    }

    pub(super) fn add(&mut self, section: Section) -> Result<(), EditError> {
        let Some(list) = section.list() else {
            return Ok(());
        };
        let document = self.document_of(section);
        if self.files.open(&document.file).unreadable.is_some() {
            return Err(EditError::Beyond(document.file.clone()));
        }
        let records = document.get(&list.route(None)).and_then(Value::as_array);
        let records = records.map_or(&[][..], Vec::as_slice);
        let taken: Vec<_> = records
            .iter()
            .map(|record| fold_name(&title_of(record, list.titles)))
            .collect();
        let numbered = (2..).map(|number| format!("{} {number}", unnamed(list.noun)));
        let mut titles = [unnamed(list.noun)].into_iter().chain(numbered);
        let title = titles
            .find(|title| !taken.contains(&fold_name(title)))
            .unwrap_or_default();
        let mut record = json!({list.titles[0]: title});
        if section == Section::Memory {
            let mut labels = (1..).map(|number| format!("block_{number}"));
            let label = labels.find(|label| records.iter().all(|block| block["label"] != *label));
            record["label"] = label.into();
            // Only its plugin would notice that this is missing, and only in play.
            record["extractionHint"] = "What matters most to the story so far.".into();
        }
        let added = document.with(&list.route(Some(records.len())), Some(record))?;
        self.change(&document.file, Some(added));
        self.stretch = None;
        self.show(section);
        self.choose(records.len());
        self.ask_focus(0, 0..title.len());
        Ok(())
    }

    pub(super) fn add_file(&mut self, written: &str) -> Result<(), EditError> {
        let path = written.trim().replace('\\', "/");
        let is_plain = |part| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b"."));
        if path.is_empty() || !Path::new(&path).components().all(is_plain) {
            return Err(EditError::Path(written.to_owned()));
        }
        let file = slashed(Path::new(&path));
        let open = self.files.open(&file);
        if open.document.is_none() && open.unreadable.is_none() {
            let text = self.document(&file).text.clone();
            self.change(&file, Some(Document::new(&file, text)));
        }
        self.show_text(&file, 1);
        Ok(())
    }

    pub(super) fn delete(&mut self, target: &Target) -> Result<(), EditError> {
        // A second press, before the form has caught up, must not take the next record too.
        if !self.holds(target) {
            return Ok(());
        }
        let document = self.document(&target.file);
        let (left, title) = match target.route() {
            [] => (None, target.file.clone()),
            route => {
                let titles = self.section.list().map_or(&[][..], |list| list.titles);
                let title = document.get(route).map(|record| title_of(record, titles));
                (Some(document.with(route, None)?), title.unwrap_or_default())
            }
        };
        // With no blocks of its own, a world has the usual ones only if it has no such file.
        let is_spent = |left: &Document| {
            target.file == self.names[&Section::Memory]
                && left.get(&[Step::key("blocks"), Step::Index(0)]).is_none()
        };
        self.change(&target.file, left.filter(|left| !is_spent(left)));
        self.refill_forms_of(&target.file);
        if target.file == self.text_file && target.route().is_empty() {
            self.text_file.clone_from(&self.names[&Section::About]);
        }
        self.deleted = Some(title);
        Ok(())
    }

    /// Shows the place that it changes, so that nothing is undone unseen.
    pub(super) fn undo(&mut self) {
        if let Some((file, (section, row))) = self.files.undo() {
            self.show(section);
            self.chosen.insert(section, row);
            if section == Section::Files {
                self.text_file = file;
            }
        }
    }
}
