//! Keeping a character or a lore entry the same record while its name is changed.

use footlight_story::{RecordId, fold_name};
use serde_json::Value;

use super::Draft;
use crate::editing::document::{Document, Step};
use crate::editing::target::{Format, Spot};
use crate::editing::{Section, Target};

/// A name that is being typed over.
pub(super) struct Renaming {
    old: String,
    /// Where the id goes, if the record has only its name for one.
    id: Option<Vec<Step>>,
    /// The openings' values that name the character, each as it was before the typing.
    mentions: Vec<(Target, String)>,
    has_changed_mentions: bool,
}

/// What a record is called as it is added.
pub(super) fn unnamed(noun: &str) -> String {
    format!("New {noun}")
}

impl Draft {
    /// `None` unless the target is the name that a record's id would come from.
    pub(super) fn begin_renaming(&self, target: &Target, before: &Document) -> Option<Renaming> {
        let (last, record) = target.route().split_last()?;
        let (section, _) = [(Section::Cast, "name"), (Section::Lore, "title")]
            .into_iter()
            .find(|(section, key)| self.names[section] == target.file && *last == Step::key(key))?;
        let old = before.get(target.route())?.as_str()?.trim().to_owned();
        if record.len() != 1 || old.is_empty() {
            return None;
        }
        let id = [record, &[Step::key("id")]].concat();
        let written = before.get(&id).and_then(Value::as_str);
        // The next record to be added would have the same id.
        let is_unnamed = old.starts_with(&unnamed(section.list()?.noun));
        Some(Renaming {
            id: (written.is_none_or(str::is_empty) && !is_unnamed).then_some(id),
            mentions: match section {
                Section::Cast => self.mentions_of(&old),
                _ => Vec::new(),
            },
            has_changed_mentions: false,
            old,
        })
    }

    /// Takes the record's file with the new name in it, and returns it with the id too. What a
    /// form cannot change is left for `check` to explain.
    pub(super) fn rename(
        &mut self,
        renaming: &mut Renaming,
        file: Document,
        new: &str,
    ) -> Document {
        let new = Some(new.trim()).filter(|new| !new.is_empty());
        let new = new.unwrap_or(&renaming.old);
        for (target, text) in &renaming.mentions {
            let openings = self.document(&target.file);
            let changed = target.write(&openings, &relabelled(text, &renaming.old, new));
            if let Some(changed) = changed.ok().filter(|_| self.holds(target)) {
                if !std::mem::replace(&mut renaming.has_changed_mentions, true) {
                    self.files.remember(&target.file, (Section::Openings, 0));
                }
                self.files.set(&target.file, Some(changed));
            }
        }
        let id = RecordId::from_name(&renaming.old);
        let route = renaming.id.as_ref();
        let route = route.filter(|_| id != RecordId::from_name(new));
        let pinned = route.and_then(|route| file.with(route, Some(id.0.into())).ok());
        pinned.unwrap_or(file)
    }

    fn mentions_of(&self, name: &str) -> Vec<(Target, String)> {
        let document = self.document_of(Section::Openings);
        let openings = document.get(&[Step::key("openings")]);
        let count = openings.and_then(Value::as_array).map_or(0, Vec::len);
        let places: [(&[&str], _); 2] = [
            (&["scene", "present"], Format::List),
            (&["text"], Format::Text),
        ];
        let mut mentions = Vec::new();
        for index in 0..count {
            for (keys, format) in places {
                let mut route = vec![Step::key("openings"), Step::Index(index)];
                route.extend(keys.iter().copied().map(Step::key));
                let text = document.get(&route).and_then(|value| format.show(value));
                if let Some(text) = text.filter(|text| relabelled(text, name, "") != *text) {
                    let target = self.target(&document.file, Spot::Value(route, format));
                    mentions.push((target, text));
                }
            }
        }
        mentions
    }
}

/// The text with `new` wherever `old` is a whole line, or its speaker.
fn relabelled(text: &str, old: &str, new: &str) -> String {
    let relabel = |line: &str| {
        let (label, rest) = line.split_at(line.find([':', '：', '\n']).unwrap_or(line.len()));
        match fold_name(label) == fold_name(old) {
            true => [new, rest].concat(),
            false => line.to_owned(),
        }
    };
    text.split_inclusive('\n').map(relabel).collect()
}
