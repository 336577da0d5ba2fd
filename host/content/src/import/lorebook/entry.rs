//! What the fields of a lorebook's entry mean.

use footlight_story::{Activation, KeyLogic, LoreEntry, LorePosition, ScanSource, Trigger};
use serde_json::Value;

use super::{Dialect, Fields};
use crate::import::loose::{count, flag, integer, list, name, text};

/// SillyTavern's own limit.
pub(super) const DEEPEST_SCAN: u32 = 1_000;
/// How the key of one of RisuAI's folders starts.
const FOLDER: &str = "\u{F000}folder:";

/// `None` for a row that is not lore.
pub(super) fn read(
    fields: &mut Fields,
    dialect: Dialect,
    book_scan_depth: Option<u32>,
) -> Option<LoreEntry> {
    let usual = LoreEntry::default();
    // A character book's entry, unlike one of World Info, goes after the character by default.
    let usual_position = match fields.peek(&["key"], list) {
        None if dialect == Dialect::Tavern => LorePosition::AfterCharacters,
        _ => usual.position,
    };
    let mode = fields.peek(&["mode"], text).unwrap_or_default();
    let mut entry = LoreEntry {
        title: fields
            .take(&["comment"], title)
            .filter(|comment| !comment.is_empty())
            .or_else(|| fields.take(&["name", "displayname"], title))
            .unwrap_or_default(),
        content: fields
            .take(&["content", "text", "entry"], text)
            .unwrap_or_default(),
        order: fields
            .take(&["order", "insertionorder", "insertorder"], integer)
            .unwrap_or(usual.order),
        position: fields
            .take(&["position"], position)
            .unwrap_or(usual_position),
        depth: fields.take(&["depth"], count).unwrap_or(usual.depth),
        activation: activation(fields, book_scan_depth),
        ..usual
    };
    let rules = &mut entry.activation;
    if mode == "folder"
        || rules
            .keys
            .first()
            .is_some_and(|key| key.starts_with(FOLDER))
    {
        return None;
    }
    match dialect {
        Dialect::Tavern => {}
        Dialect::NovelAi => {
            let priority = |config: &Value| integer(&config["budgetPriority"]);
            entry.order = fields
                .peek(&["contextconfig"], priority)
                .unwrap_or(entry.order);
            rules.exclude_recursion = fields.take(&["nonstoryactivatable"], flag) == Some(false);
        }
        Dialect::Agnai => {
            entry.order = fields.take(&["weight"], integer).unwrap_or(entry.order);
            rules.keys = rules.keys.drain(..).map(wildcards_to_pattern).collect();
            (rules.whole_words, rules.case_sensitive) = (Some(true), Some(false));
        }
        Dialect::Risu => {
            rules.constant |= mode == "constant";
            rules.whole_words = Some(false);
        }
    }
    Some(entry)
}

fn activation(fields: &mut Fields, book_scan_depth: Option<u32>) -> Activation {
    let usual = Activation::default();
    let is_on = |fields: &mut Fields, names: &[&str]| fields.take(names, flag) == Some(true);
    // Secondary keys and a probability that are switched off stay among the foreign fields.
    let secondary_keys = is_on(fields, &["selective"])
        .then(|| fields.take(&["keysecondary", "secondarykeys", "secondkey"], list));
    let probability = (fields.take(&["useprobability"], flag) != Some(false))
        .then(|| fields.take(&["probability", "activationpercent"], count));
    let (only_with, never_with) = fields
        .peek(&["characterfilter"], character_filter)
        .unwrap_or_default();
    let is_disabled = is_on(fields, &["disable"]);
    Activation {
        enabled: fields.take(&["enabled"], flag) != Some(false) && !is_disabled,
        constant: is_on(fields, &["constant", "forceactivation", "alwaysactive"]),
        keys: fields
            .take(&["key", "keys", "keywords"], list)
            .unwrap_or_default(),
        secondary_keys: secondary_keys.flatten().unwrap_or_default(),
        logic: fields
            .take(&["selectivelogic", "keylogic"], logic)
            .unwrap_or(usual.logic),
        plurals: false,
        case_sensitive: fields.take(&["casesensitive"], flag),
        whole_words: fields.take(&["matchwholewords"], flag),
        scan_depth: fields
            .take(&["scandepth"], count)
            .or(book_scan_depth)
            .map(|depth| depth.min(DEEPEST_SCAN)),
        sources: sources(fields),
        triggers: fields.peek(&["triggers"], triggers),
        only_with,
        never_with,
        probability: probability
            .flatten()
            .map_or(usual.probability, |percent| percent.min(100) as u8),
        exclude_recursion: is_on(fields, &["excluderecursion"]),
        prevent_recursion: is_on(fields, &["preventrecursion"]),
        recursion_level: fields
            .take(&["delayuntilrecursion"], count)
            .unwrap_or_default(),
        groups: fields.take(&["group"], list).unwrap_or_default(),
        group_override: is_on(fields, &["groupoverride"]),
        group_weight: fields
            .take(&["groupweight"], count)
            .unwrap_or(usual.group_weight),
        group_scoring: fields.take(&["usegroupscoring"], flag),
        sticky: fields.take(&["sticky"], count),
        cooldown: fields.take(&["cooldown"], count).unwrap_or_default(),
        delay: fields.take(&["delay"], count).unwrap_or_default(),
        ignore_budget: is_on(fields, &["ignorebudget"]),
    }
}

fn title(value: &Value) -> Option<String> {
    name(value).or(value.is_string().then(String::new))
}

fn position(value: &Value) -> Option<LorePosition> {
    Some(match (integer(value), value.as_str()) {
        (Some(0), _) | (_, Some("before_char")) => LorePosition::BeforeCharacters,
        (Some(1), _) | (_, Some("after_char")) => LorePosition::AfterCharacters,
        (Some(2), _) => LorePosition::BeforeNote,
        (Some(3), _) => LorePosition::AfterNote,
        (Some(4), _) => LorePosition::InChat,
        (Some(5), _) => LorePosition::BeforeExamples,
        (Some(6), _) => LorePosition::AfterExamples,
        (Some(7), _) => LorePosition::Outlet,
        _ => return None,
    })
}

fn logic(value: &Value) -> Option<KeyLogic> {
    let word = value.as_str().unwrap_or_default().to_ascii_lowercase();
    Some(match (integer(value), word.as_str()) {
        (Some(0), _) | (_, "and_any") => KeyLogic::Any,
        (Some(1), _) | (_, "not_all") => KeyLogic::NotAll,
        (Some(2), _) | (_, "not_any") => KeyLogic::NotAny,
        (Some(3), _) | (_, "and_all") => KeyLogic::All,
        _ => return None,
    })
}

fn sources(fields: &Fields) -> Vec<ScanSource> {
    let mut sources: Vec<ScanSource> = [
        ("matchpersonadescription", ScanSource::Player),
        ("matchcharacterdescription", ScanSource::Cast),
        ("matchcharacterpersonality", ScanSource::Cast),
        ("matchscenario", ScanSource::Setting),
    ]
    .into_iter()
    .filter(|(name, _)| fields.peek(&[name], flag) == Some(true))
    .map(|(_, source)| source)
    .collect();
    sources.dedup();
    sources
}

fn triggers(value: &Value) -> Option<Vec<Trigger>> {
    let written = list(value).filter(|written| !written.is_empty())?;
    let kinds: [(&[&str], _); 2] = [
        (&["normal", "swipe", "regenerate"], Trigger::Reply),
        (&["continue"], Trigger::Continuation),
    ];
    let named = kinds
        .into_iter()
        .filter(|(names, _)| written.iter().any(|name| names.contains(&name.as_str())));
    Some(named.map(|(_, trigger)| trigger).collect())
}

/// The characters that an entry is only for, and those that it is never for.
fn character_filter(filter: &Value) -> Option<(Vec<String>, Vec<String>)> {
    let files = list(&filter["names"])?;
    let names = files
        .iter()
        .map(|file| file.trim_end_matches(".png").to_owned());
    Some(match flag(&filter["isExclude"]) {
        Some(true) => (Vec::new(), names.collect()),
        _ => (names.collect(), Vec::new()),
    })
}

/// In Agnai's keywords, `*` is any more of a word and `?` one character of it.
fn wildcards_to_pattern(keyword: String) -> String {
    if !keyword.contains(['*', '?']) {
        return keyword;
    }
    let mut pattern = String::new();
    for character in keyword.chars() {
        match character {
            '*' if pattern.ends_with(r"\w*") => {}
            '*' => pattern += r"\w*",
            '?' => pattern += r"\w",
            _ if r"\^$.|+()[]{}/".contains(character) => pattern.extend(['\\', character]),
            _ => pattern.push(character),
        }
    }
    format!(r"/(?<!\w){pattern}(?!\w)/i")
}
