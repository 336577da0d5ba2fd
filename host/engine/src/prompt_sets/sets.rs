//! Finding, making, naming, deleting and sharing whole sets.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;

use footlight_content::prompt_set::{Shared, did_you_mean};

use super::edits::{checked, parse};
use super::{Original, PromptSet, Prompts};
use crate::{Error, Result};

/// What a player says to have no set.
pub(super) const DEFAULT: &str = "default";
const LONGEST_NAME: usize = 80;

pub struct ImportedSet {
    pub set: PromptSet,
    pub warnings: Vec<String>,
}

impl Prompts<'_> {
    pub fn sets(self) -> Result<Vec<PromptSet>> {
        let shelf = self.shelf();
        let mut sets = shelf.sets().map_err(Error::io(&shelf.0))?;
        sets.iter_mut().for_each(|set| self.record_bases(set));
        sets.sort_by_key(|set| set.name.to_lowercase());
        Ok(sets)
    }

    /// By its id or its name.
    pub fn set(self, name: &str) -> Result<PromptSet> {
        pick(self.sets()?, name, "prompt set")
    }

    /// The sets that can be restored, the most recently deleted first.
    pub fn deleted(self) -> Result<Vec<PromptSet>> {
        let shelf = self.shelf();
        shelf.deleted().map_err(Error::io(&shelf.0))
    }

    /// What in a set has no effect, and why.
    pub fn problems(self, set: &PromptSet) -> Vec<String> {
        let originals = self.originals();
        let of_edits = set.edits.iter().filter_map(|(key, edit)| {
            match originals.iter().any(|original| original.key == *key) {
                true => parse(key, &edit.text).err().map(|it| it.to_string()),
                false => Some(format!(
                    "{key} has no effect, since no plugin that you have has such a template."
                )),
            }
        });
        let of_files = set.problems.iter().map(ToString::to_string);
        of_files.chain(of_edits).collect()
    }

    /// A set with no edits, or with those of another.
    pub async fn create(self, name: &str, from: Option<&str>) -> Result<PromptSet> {
        let edits = from.map(|from| self.set(from)).transpose()?;
        let edits = edits.map(|set| set.edits).unwrap_or_default();
        let (name, shelf) = (self.check_name(name, None)?, self.shelf());
        let set = shelf.create(name, &edits).map_err(Error::io(&shelf.0))?;
        self.0.reload_catalog().await?;
        Ok(set)
    }

    /// Stories that have picked it keep it.
    pub fn rename(self, set: &str, name: &str) -> Result<PromptSet> {
        let set = self.set(set)?;
        let name = self.check_name(name, Some(&set.id))?;
        set.rename(name).map_err(Error::io(&set.folder))?;
        self.set(&set.id)
    }

    /// Stories that have picked it do without, until it is restored.
    pub async fn delete(self, set: &str) -> Result<PromptSet> {
        let set = self.set(set)?;
        self.shelf().delete(&set).map_err(Error::io(&set.folder))?;
        self.0.reload_catalog().await?;
        Ok(set)
    }

    pub async fn restore(self, set: &str) -> Result<PromptSet> {
        let deleted = pick(self.deleted()?, set, "deleted prompt set")?;
        let name = self.free_name(&deleted.name)?;
        let restored = self.shelf().restore(&deleted);
        let mut set = restored.map_err(Error::io(&deleted.folder))?;
        if name != set.name {
            set.rename(&name).map_err(Error::io(&set.folder))?;
            set.name = name;
        }
        self.0.reload_catalog().await?;
        Ok(set)
    }

    pub fn export(self, set: &str, file: &Path, replace: bool) -> Result<PromptSet> {
        let set = self.set(set)?;
        match Shared::of(&set).write(file, replace) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(Error::request(format!(
                "{} already exists. Choose another name, or remove that file.",
                file.display()
            ))),
            written => written.map(|()| set).map_err(Error::io(file)),
        }
    }

    /// Always makes a new set.
    pub async fn import(self, file: &Path) -> Result<ImportedSet> {
        let shared = Shared::load(file)?;
        let (mut edits, mut warnings) = (BTreeMap::new(), Vec::new());
        for (key, mut edit) in shared.templates {
            match checked(&key, &edit.text) {
                Ok(text) => edit.text = text,
                Err(problem) => {
                    let (line, cause) = (problem.line, problem.cause);
                    warnings.push(format!("{key} is left out. On line {line}: {cause}."));
                    continue;
                }
            }
            edits.insert(key, edit);
        }
        let name = self.free_name(&shared.name)?;
        if name != shared.name {
            let taken = "Its own name is taken or cannot be used";
            warnings.push(format!("{taken}, so it is called “{name}”."));
        }
        let shelf = self.shelf();
        let set = shelf.create(&name, &edits).map_err(Error::io(&shelf.0))?;
        self.0.reload_catalog().await?;
        warnings.extend(self.problems(&set));
        for original in self.originals() {
            if original.earlier_in(Some(&set)).is_some() {
                let key = original.key;
                warnings.push(format!("{key} was made from another default than yours."));
            }
        }
        Ok(ImportedSet { set, warnings })
    }

    /// The name nearest to this one that a new set can have.
    pub fn free_name(self, wanted: &str) -> Result<String> {
        let sets = self.sets()?;
        let plain = wanted.replace(char::is_control, " ");
        let mut name = plain.trim().to_owned();
        let stem: String = name.chars().take(LONGEST_NAME - 10).collect();
        let mut number = 1;
        while !is_fit(&name) || sets.iter().any(|set| answers_to(set, &name)) {
            number += 1;
            name = format!("{stem} ({number})").trim().to_owned();
        }
        Ok(name)
    }

    fn check_name<'a>(self, name: &'a str, own_id: Option<&str>) -> Result<&'a str> {
        let name = name.trim();
        if !is_fit(name) {
            return Err(Error::request(format!(
                "Give the set a name of up to {LONGEST_NAME} characters on one line, with a \
                 letter or digit in it, other than “{DEFAULT}”."
            )));
        }
        let is_rival = |set: &PromptSet| Some(&*set.id) != own_id && answers_to(set, name);
        match self.sets()?.into_iter().find(is_rival) {
            None => Ok(name),
            Some(rival) => Err(Error::request(format!(
                "The set “{}” already answers to that name. Choose another.",
                rival.name
            ))),
        }
    }

    /// An edit that was written by hand is taken to stand on the default of the day it is first
    /// seen, so that a later change can be shown.
    pub(super) fn record_bases(self, set: &mut PromptSet) {
        if set.edits.values().all(|edit| edit.base.is_some()) {
            return;
        }
        for Original { key, text, .. } in self.originals() {
            if set.edits.get(&key).is_some_and(|edit| edit.base.is_none()) {
                if let Err(error) = set.write_base(&key, &text) {
                    tracing::warn!(%error, %key, "the default of an edit could not be recorded");
                }
                set.edits.entry(key).and_modify(|it| it.base = Some(text));
            }
        }
    }
}

fn is_fit(name: &str) -> bool {
    name.contains(char::is_alphanumeric)
        && name.chars().count() <= LONGEST_NAME
        && !name.contains(char::is_control)
        && !name.eq_ignore_ascii_case(DEFAULT)
}

fn answers_to(set: &PromptSet, name: &str) -> bool {
    let name = name.trim().to_lowercase();
    set.id.to_lowercase() == name || set.name.to_lowercase() == name
}

fn pick(mut sets: Vec<PromptSet>, name: &str, what: &str) -> Result<PromptSet> {
    let by_id = sets.iter().position(|set| set.id == name);
    if let Some(index) = by_id.or_else(|| sets.iter().position(|set| answers_to(set, name))) {
        return Ok(sets.swap_remove(index));
    }
    Err(Error::request(format!(
        "There is no {what} {name:?}.{} `footlight prompt sets` shows those that you have.",
        did_you_mean(name, sets.iter().map(|set| set.name.as_str()))
    )))
}
