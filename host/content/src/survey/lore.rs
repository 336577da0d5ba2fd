//! Lore that can never activate, by the rules of `wit/lore.wit`.

use std::collections::{BTreeMap, HashSet};

use footlight_story::{KeyLogic, LoreEntry, Lorebook, Matching, RecordId, StageKind, is_pattern};

use super::{Survey, WorldDraft};
use crate::wording::quote;
use crate::{Composition, SettingValue};

/// Why an entry never activates, and the fix.
type Death = (String, &'static str);

/// What entries fall back on: the settings of the plugin that keeps the lore.
struct Usual {
    scans: bool,
    recursion: bool,
    matching: Matching,
}

impl Usual {
    fn of(composition: Option<&Composition>) -> Self {
        let active = composition.into_iter().flat_map(Composition::active);
        let keepers = active.filter(|choice| {
            let stage = &choice.plugin.manifest.permissions.stage;
            stage.contains(&StageKind::Lore)
        });
        let settings = keepers.flat_map(|choice| &choice.settings);
        let settings: Vec<_> = settings.map(|s| (&*s.setting.key, &s.value)).collect();
        let is = |key, value| settings.contains(&(key, &value));
        Self {
            scans: !is("scanDepth", SettingValue::Integer(0)),
            recursion: !is("recursion", SettingValue::Toggle(false)),
            matching: Matching {
                case_sensitive: is("caseSensitive", SettingValue::Toggle(true)),
                whole_words: !is("wholeWords", SettingValue::Toggle(false)),
            },
        }
    }
}

impl Survey {
    pub(super) fn find_dead_lore(&mut self, draft: &WorldDraft, composition: Option<&Composition>) {
        let (lore, usual) = (&draft.world.lore, Usual::of(composition));
        let (mentioned, rulers) = (mentioned(lore, usual.matching), rulers(lore));
        for entry in lore {
            let origin = draft.origin_of(entry);
            let death = by_itself(entry, &usual)
                .or_else(|| by_its_keys(entry, usual.matching))
                .or_else(|| by_recursion(entry, &usual, &mentioned))
                .or_else(|| by_its_group(entry, &rulers));
            let name = entry_name(entry);
            if let Some((why, fix)) = death {
                let cause = format!("{name} can never activate: {why}");
                self.warnings.push(origin.clone().problem(cause, fix));
            }
            let keys = keys(entry).chain(&entry.activation.secondary_keys);
            for (key, fix) in keys.filter_map(|key| Some((key, misread(key)?))) {
                let cause = format!(
                    "{name} has the key {}, which matches only that very text",
                    quote(key)
                );
                self.warnings.push(origin.clone().problem(cause, fix));
            }
        }
    }
}

/// How a message begins that is about an entry.
pub fn entry_name(entry: &LoreEntry) -> String {
    let title = Some(&entry.title).filter(|title| !title.is_empty());
    format!("the lore entry {}", quote(title.unwrap_or(&entry.id.0)))
}

fn keys(entry: &LoreEntry) -> impl Iterator<Item = &String> {
    entry.activation.keys.iter().chain(&entry.aliases)
}

fn by_itself(entry: &LoreEntry, usual: &Usual) -> Option<Death> {
    let rules = &entry.activation;
    let scans = rules.scan_depth.map_or(usual.scans, |depth| depth > 0);
    let (why, fix) = if !rules.enabled {
        (
            "it is turned off",
            "Remove \"enabled\", or remove the entry.",
        )
    } else if rules.probability == 0 {
        (
            "its probability is 0",
            "Give it a \"probability\" from 1 to 100.",
        )
    } else if !rules.constant && !scans {
        (
            "at a scan depth of 0 no key matches",
            "Raise \"scanDepth\", or make the entry constant.",
        )
    } else {
        return None;
    };
    Some((why.to_owned(), fix))
}

/// Whether each key, by being there, brings the secondary keys that forbid the entry.
fn by_its_keys(entry: &LoreEntry, matching: Matching) -> Option<Death> {
    let rules = &entry.activation;
    let forbids = matches!(rules.logic, KeyLogic::NotAny | KeyLogic::NotAll);
    if rules.constant || !forbids || rules.secondary_keys.is_empty() {
        return None;
    }
    let book = Lorebook::new(vec![entry.clone()], "", "");
    let is_forbidden = |key: &String| {
        let present: Vec<bool> = if is_pattern(key) {
            rules.secondary_keys.iter().map(|own| own == key).collect()
        } else {
            let found = book.scan(std::slice::from_ref(key), matching).pop();
            let seconds = found.into_iter().flat_map(|(_, hits)| hits.secondary_keys);
            seconds.map(|texts| !texts.is_empty()).collect()
        };
        present.contains(&true) && (rules.logic == KeyLogic::NotAny || !present.contains(&false))
    };
    keys(entry).all(is_forbidden).then(|| {
        let why = "its secondary keys forbid every one of its keys".to_owned();
        (why, "Change \"secondaryKeys\" or \"logic\".")
    })
}

fn by_recursion(entry: &LoreEntry, usual: &Usual, mentioned: &HashSet<RecordId>) -> Option<Death> {
    let rules = &entry.activation;
    let (why, fix) = if rules.recursion_level == 0 {
        return None;
    } else if rules.exclude_recursion {
        (
            "\"excludeRecursion\" keeps it out of that",
            "Remove \"recursionLevel\" or \"excludeRecursion\".",
        )
    } else if !usual.recursion {
        (
            "recursion is turned off",
            "Remove \"recursionLevel\", or turn the setting \"recursion\" on.",
        )
    } else if !rules.constant && !mentioned.contains(&entry.id) {
        (
            "no other entry's text has one of its keys",
            "Remove \"recursionLevel\", or mention a key in another entry.",
        )
    } else {
        return None;
    };
    Some((format!("it waits for recursion, and {why}"), fix))
}

/// The entries that wait for recursion and that some other entry's text calls up.
fn mentioned(lore: &[LoreEntry], matching: Matching) -> HashSet<RecordId> {
    let waiting = lore.iter().filter(|e| e.activation.recursion_level > 0);
    let book = Lorebook::new(waiting.cloned().collect(), "{{user}}", "{{char}}");
    let mut mentioned = HashSet::new();
    for caller in lore {
        if caller.activation.enabled && !caller.activation.prevent_recursion {
            let texts = [caller.content.clone(), caller.hidden.clone()];
            let called = book.scan(&texts, matching).into_iter();
            let called = called.map(|(entry, _)| entry.id.clone());
            mentioned.extend(called.filter(|id| *id != caller.id));
        }
    }
    mentioned
}

/// For each group, the strongest of the members that contend in every turn.
fn rulers(lore: &[LoreEntry]) -> BTreeMap<&str, &LoreEntry> {
    let mut rulers = BTreeMap::new();
    for entry in lore {
        let rules = &entry.activation;
        let rests = rules.delay > 0 || rules.cooldown > 0 || rules.recursion_level > 0;
        if rules.enabled && rules.constant && !rests && rules.groups.len() == 1 {
            let ruler = rulers.entry(rules.groups[0].as_str()).or_insert(entry);
            if strength(entry) > strength(ruler) {
                *ruler = entry;
            }
        }
    }
    rulers
}

/// A member loses its group to any that is stronger. Equals draw for it.
fn strength(entry: &LoreEntry) -> (Option<i32>, bool) {
    let rules = &entry.activation;
    let order = rules.group_override.then_some(entry.order);
    (order, order.is_none() && rules.group_weight > 0)
}

fn by_its_group(entry: &LoreEntry, rulers: &BTreeMap<&str, &LoreEntry>) -> Option<Death> {
    entry.activation.groups.iter().find_map(|group| {
        let ruler = rulers.get(group.as_str())?;
        (strength(ruler) > strength(entry)).then(|| {
            let why = format!(
                "{} always wins the group {}",
                entry_name(ruler),
                quote(group)
            );
            (
                why,
                "Give that entry keys, or change \"groupOverride\" or \"groupWeight\".",
            )
        })
    })
}

/// The fix for a key that was meant as more than plain text.
fn misread(key: &str) -> Option<&'static str> {
    if is_pattern(key) {
        None
    } else if key.strip_prefix('/').is_some_and(|rest| rest.contains('/')) {
        Some("It is not a valid /pattern/flags. Correct it, or remove the slashes.")
    } else if key.ends_with('*') && !key.starts_with('*') {
        Some("Keys have no wildcards. Write a pattern, such as /drag\\w*/i.")
    } else if key.starts_with(['“', '‘', '„']) || key.ends_with('”') {
        Some("Curly quotes are part of a key. Remove them, or type straight ones.")
    } else if key.contains(", ") || key.contains(['，', '、']) {
        Some("Make each word a key of its own. For a key with a comma, write a /pattern/.")
    } else {
        None
    }
}
