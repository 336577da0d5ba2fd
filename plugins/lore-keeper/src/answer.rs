//! Making proposals of the sound parts of an answer. The log says why each other part was left out.

use std::collections::BTreeSet;

use footlight_sdk::lore::{self, Activation, Kind, LoreEntry};
use footlight_sdk::story::{self, Lookup};
use footlight_sdk::text::one_line;
use footlight_sdk::{Error, Result};
use serde_json::Value;

use crate::passage::{Passage, identity};
use crate::proposal::Proposal;
use crate::shelf::{LONGEST_TEXT, Shelf, Subject, has_other_macros};
use crate::{rejections, review};

pub const MOST_CHANGES: usize = 8;
/// Of each list, sound or not.
const MOST_READ: usize = 24;
const MOST_KEYS: usize = 5;
const LONGEST_TITLE: usize = 80;

pub struct Draft {
    pub proposal: Proposal,
    /// The numbers of the waiting proposals that it takes the place of.
    pub replaces: Vec<u32>,
}

struct Judge<'a> {
    passage: &'a Passage,
    shelf: &'a Shelf,
    drafts: Vec<Draft>,
    /// The places on the shelf that the drafts are about.
    used: BTreeSet<usize>,
}

pub fn proposals(answer: &Value, passage: &Passage, shelf: &Shelf) -> Result<Vec<Draft>> {
    // Merges come first, since an entry takes one change and a merge's text has the others' news.
    let lists = ["merges", "updates", "additions"];
    if !lists.iter().any(|list| answer[list].is_array()) {
        let why = "The model's answer had no list of changes.";
        return Err(Error::Model(why.to_owned()));
    }
    let mut judge = Judge {
        passage,
        shelf,
        drafts: Vec::new(),
        used: BTreeSet::new(),
    };
    for list in lists {
        for (number, item) in (1..).zip(items(&answer[list]).take(MOST_READ)) {
            let judged = match list {
                _ if judge.drafts.len() == MOST_CHANGES => unsound("there were too many changes"),
                "merges" => judge.merge(item),
                "updates" => judge.update(item),
                _ => judge.addition(item),
            };
            match judged {
                Err(Error::Refused(why)) => review::left_out(&format!("{list} {number}"), &why),
                other => other?,
            }
        }
    }
    Ok(judge.drafts)
}

impl<'a> Judge<'a> {
    fn update(&mut self, item: &Value) -> Result<()> {
        let (place, subject) = self.subject(&item["entry"])?;
        let mut proposal = subject.proposal.clone();
        proposal.content = content(item)?;
        let mut keys = self.keys(texts(&item["keys"]))?;
        keys.retain(|key| {
            !subject
                .keys
                .iter()
                .any(|own| identity(own) == identity(key))
        });
        if keys.is_empty() && one_line(&proposal.content) == one_line(&subject.proposal.content) {
            return unsound("it changes nothing");
        }
        proposal.keys.append(&mut keys);
        self.take(proposal, &subject.entries, &[place])
    }

    fn merge(&mut self, item: &Value) -> Result<()> {
        let mut subjects: Vec<(usize, &Subject)> = Vec::new();
        for number in items(&item["entries"]) {
            let (place, subject) = self.subject(number)?;
            if subjects.iter().all(|(other, _)| *other != place) {
                subjects.push((place, subject));
            }
        }
        // Secrets stay in their entry, and an entry that exists outlasts one that is only proposed.
        subjects.sort_by_key(|(_, it)| {
            (
                !it.entries.iter().any(LoreEntry::has_secrets),
                it.entries.is_empty(),
            )
        });
        let [(_, first), _, ..] = subjects.as_slice() else {
            return unsound("it does not name two entries");
        };
        let (mut proposal, mut entries) = (first.proposal.clone(), first.entries.clone());
        for (_, other) in &subjects[1..] {
            proposal.bases.extend(other.proposal.bases.clone());
            proposal.keys.extend(other.proposal.keys.clone());
            entries.extend(other.entries.clone());
        }
        if let [first, others @ ..] = entries.as_slice() {
            if others.iter().any(LoreEntry::has_secrets) || first.secret {
                return unsound("it would move a secret");
            }
            for other in others {
                let keepers = (lore::keepers(&first.id)?, lore::keepers(&other.id)?);
                if !fires_alike(&first.activation, &other.activation) || keepers.0 != keepers.1 {
                    return unsound("the entries have different rules or owners");
                }
            }
        }
        proposal.content = content(item)?;
        let places = Vec::from_iter(subjects.iter().map(|(place, _)| *place));
        self.take(proposal, &entries, &places)
    }

    fn addition(&mut self, item: &Value) -> Result<()> {
        let title = one_line(item["title"].as_str().unwrap_or_default());
        let is_unfit = title.chars().count() > LONGEST_TITLE
            || title.contains(|c: char| c.is_control() || c == '{');
        if is_unfit || !title.contains(char::is_alphanumeric) {
            return unsound("it has no usable title");
        }
        let given = Vec::from_iter([title.as_str()].into_iter().chain(texts(&item["keys"])));
        let proposal = Proposal {
            kind: item["type"].as_str().unwrap_or_default().to_lowercase(),
            content: content(item)?,
            keys: self.keys(given.iter().copied())?,
            title: title.clone(),
            ..Proposal::default()
        };
        if self.is_taken(&title)? || has_entry(&proposal, &given[1..])? {
            return unsound("its subject has an entry or a sheet");
        } else if proposal.keys.is_empty() {
            return unsound("none of its keys is in the passage");
        }
        self.take(proposal, &[], &[])
    }

    fn take(&mut self, proposal: Proposal, entries: &[LoreEntry], places: &[usize]) -> Result<()> {
        if rejections::has(&proposal, entries)? {
            return unsound("the player rejected it before");
        }
        self.used.extend(places);
        // Those that it was built on, and stale ones about the same entries.
        let is_replaced = |old: &&Proposal| {
            let mut shown = places.iter().map(|at| &self.shelf.subjects[*at].proposal);
            let is_shared = |id: &String| entries.iter().any(|entry| entry.id == *id);
            shown.any(|it| it.number == old.number) || old.bases.iter().any(|it| is_shared(&it.id))
        };
        let replaced = self.shelf.waiting.iter().filter(is_replaced);
        let replaces = replaced.map(|old| old.number).collect();
        self.drafts.push(Draft { proposal, replaces });
        Ok(())
    }

    fn subject(&self, number: &Value) -> Result<(usize, &'a Subject)> {
        let written = || number.as_str()?.trim().parse().ok();
        let place = number
            .as_u64()
            .or_else(written)
            .and_then(|it| it.checked_sub(1));
        let place = place.and_then(|place| usize::try_from(place).ok());
        match place.and_then(|place| Some((place, self.shelf.subjects.get(place)?))) {
            Some((place, _)) if self.used.contains(&place) => unsound("its entry has a change"),
            Some(found) => Ok(found),
            None => unsound("it names no entry that was shown"),
        }
    }

    /// Those that would fire, and that nothing else answers to.
    fn keys<'n>(&self, names: impl Iterator<Item = &'n str>) -> Result<Vec<String>> {
        let mut keys: Vec<String> = Vec::new();
        for key in names.take(MOST_READ).filter_map(|it| self.passage.key(it)) {
            let is_repeat = keys.iter().any(|other| identity(other) == identity(&key));
            if keys.len() < MOST_KEYS && !is_repeat && !self.is_taken(&key)? {
                keys.push(key);
            }
        }
        Ok(keys)
    }

    /// Whether an entry, a character sheet or a proposal answers to a name.
    fn is_taken(&self, name: &str) -> Result<bool> {
        let drafts = self.drafts.iter().map(|draft| &draft.proposal);
        let proposals = drafts.chain(&self.shelf.waiting);
        let mut proposed = proposals.flat_map(|it| it.keys.iter().chain([&it.title]));
        Ok(proposed.any(|other| identity(other) == identity(name))
            || !lore::named(name)?.is_empty()
            || matches!(story::find_character(name)?, Lookup::Found(it) if it.authored))
    }
}

/// Whether a part of its title that it gives as a key is the name of an entry of its kind, as with
/// "Odo the Ferryman" and "Odo".
fn has_entry(proposal: &Proposal, keys: &[&str]) -> Result<bool> {
    let (title, kind) = (identity(&proposal.title), proposal.words(&[]).kind);
    let parts = keys.iter().map(|key| identity(key)).take(MOST_READ);
    for part in parts.filter(|part| title.contains(part.as_str())) {
        let is_it = |entry: &LoreEntry| {
            let mut own = entry.aliases.iter().chain([&entry.title]);
            [kind, Kind::Other].contains(&entry.kind) && own.any(|name| identity(name) == part)
        };
        if lore::named(&part)?.iter().any(is_it) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether one entry's keys would call up the merged entry just when they called up its own.
fn fires_alike(a: &Activation, b: &Activation) -> bool {
    let conditions = |it: &Activation| {
        let secondary = (!it.secondary_keys.is_empty()).then_some(it.logic);
        (
            it.constant,
            it.probability,
            it.delay,
            it.recursion_level,
            secondary,
        )
    };
    let lists = |it: &Activation| {
        let names = (it.only_with.clone(), it.never_with.clone());
        (
            names,
            it.secondary_keys.clone(),
            it.groups.clone(),
            it.triggers.clone(),
        )
    };
    conditions(a) == conditions(b) && lists(a) == lists(b)
}

fn content(item: &Value) -> Result<String> {
    let text = item["text"].as_str().unwrap_or_default().trim();
    if !text.contains(char::is_alphanumeric) {
        unsound("it has no text")
    } else if text.chars().count() > LONGEST_TEXT {
        unsound("its text is too long")
    } else if has_other_macros(text) {
        unsound("its text has a macro")
    } else {
        Ok(text.to_owned())
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn texts(list: &Value) -> impl Iterator<Item = &str> {
    items(list).filter_map(Value::as_str)
}

fn unsound<T>(why: &str) -> Result<T> {
    Err(Error::refused(why))
}
