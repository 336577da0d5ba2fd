//! What the fields of a lorebook's entry mean.

use footlight_story::{
    Activation, KeyLogic, LoreEntry, LoreKind, LorePosition, ScanSource, Trigger,
};
use serde_json::Value;

use super::{Dialect, Fields, Reader, keys};
use crate::import::loose::{self, count, integer, list, name, text};
use crate::setting::parse_toggle;
use crate::world::lore::{KINDS, LOGICS, POSITIONS};

/// These two are in the order of SillyTavern's numbers.
pub(crate) const NUMBERED_POSITIONS: [LorePosition; 8] = [
    LorePosition::BeforeCharacters,
    LorePosition::AfterCharacters,
    LorePosition::BeforeNote,
    LorePosition::AfterNote,
    LorePosition::InChat,
    LorePosition::BeforeExamples,
    LorePosition::AfterExamples,
    LorePosition::Outlet,
];
pub(crate) const NUMBERED_LOGICS: [KeyLogic; 4] = [
    KeyLogic::Any,
    KeyLogic::NotAll,
    KeyLogic::NotAny,
    KeyLogic::All,
];
pub(crate) const SOURCES: [(&str, ScanSource); 4] = [
    ("matchPersonaDescription", ScanSource::Player),
    ("matchCharacterDescription", ScanSource::Cast),
    ("matchCharacterPersonality", ScanSource::Cast),
    ("matchScenario", ScanSource::Setting),
];
pub(crate) const TRIGGERS: [(&[&str], Trigger); 2] = [
    (&["normal", "swipe", "regenerate"], Trigger::Reply),
    (&["continue"], Trigger::Continuation),
];
pub(crate) const SECONDARY_KEYS: [&str; 3] = ["keysecondary", "secondarykeys", "secondkey"];
pub(crate) const PROBABILITY: [&str; 2] = ["probability", "activationpercent"];

/// SillyTavern's own limit.
pub(crate) const DEEPEST_SCAN: u32 = 1_000;
/// How the key of one of RisuAI's folders starts.
const FOLDER: &str = "\u{F000}folder:";

/// `None` for a row that is not lore.
pub(super) fn read(fields: &mut Fields, book: &Reader) -> Option<LoreEntry> {
    let (usual, dialect) = (LoreEntry::default(), book.dialect);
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
            .or_else(|| fields.take(&["name", "displayname", "title"], title))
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
        activation: activation(fields, book),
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
        Dialect::Tavern | Dialect::Aventuras => {}
        Dialect::AventurasWorldInfo => {
            let group = rules.groups.pop().unwrap_or_default();
            entry.kind = kind(&group.into()).unwrap_or(entry.kind);
        }
        Dialect::Footlight => read_own(fields, &mut entry),
        Dialect::NovelAi => {
            let priority = |config: &Value| integer(&config["budgetPriority"]);
            entry.order = fields
                .peek(&["contextconfig"], priority)
                .unwrap_or(entry.order);
            rules.exclude_recursion = fields.take(&["nonstoryactivatable"], flag) == Some(false);
            let category = fields.peek(&["category"], name);
            rules.enabled &= !category.is_some_and(|id| book.categories_off.contains(&id));
            keys::read_conjunctions(rules);
            let around = |side| fields.peek(&["contextconfig"], |config| text(&config[side]));
            let [prefix, suffix] = ["prefix", "suffix"].map(|it| around(it).unwrap_or_default());
            if !entry.content.trim().is_empty() {
                entry.content = [prefix.trim_start(), &entry.content, suffix.trim_end()].concat();
            }
        }
        Dialect::Agnai => {
            entry.order = fields.take(&["weight"], integer).unwrap_or(entry.order);
            rules.keys = Vec::from_iter(rules.keys.drain(..).map(keys::wildcards_to_pattern));
            (rules.whole_words, rules.case_sensitive) = (Some(true), Some(false));
        }
        Dialect::Risu => {
            rules.constant |= mode == "constant";
            rules.whole_words = Some(false);
            entry.ignores_spaces = true;
        }
    }
    Some(entry)
}

/// The keys that only a world's entries have.
fn read_own(fields: &mut Fields, entry: &mut LoreEntry) {
    entry.kind = fields.take(&["type"], kind).unwrap_or(entry.kind);
    entry.aliases = fields.take(&["aliases"], list).unwrap_or_default();
    entry.hidden = fields.take(&["hidden"], text).unwrap_or_default();
    entry.secret = fields.take(&["secret"], flag) == Some(true);
    entry.shielded = fields.take(&["shielded"], flag) == Some(true);
    let rules = &mut entry.activation;
    let strategies = [
        ("constant", true),
        ("selective", false),
        ("triggered", false),
    ];
    let strategy = fields.take(&["strategy", "kind"], |it| word(it, &strategies));
    rules.constant |= strategy.unwrap_or(rules.keys.is_empty() && entry.aliases.is_empty());
    rules.plurals = true;
    // Covel's depth counts the messages before the action.
    let earlier = fields.peek(&["extra"], |extra| count(&extra["scanDepth"]));
    let earlier = earlier.map(|earlier| earlier.saturating_add(1).min(DEEPEST_SCAN));
    rules.scan_depth = rules.scan_depth.or(earlier);
}

fn activation(fields: &mut Fields, book: &Reader) -> Activation {
    let usual = Activation::default();
    let is_on = |fields: &mut Fields, names: &[&str]| fields.take(names, flag) == Some(true);
    // Secondary keys and a probability that are switched off stay among the foreign fields.
    let secondary_keys = (is_on(fields, &["selective"]) || book.dialect == Dialect::Footlight)
        .then(|| fields.take(&SECONDARY_KEYS, list));
    let probability = (fields.take(&["useprobability"], flag) != Some(false))
        .then(|| fields.take(&PROBABILITY, count));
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
            .take(&["selectivelogic", "keylogic", "logic"], logic)
            .unwrap_or(usual.logic),
        plurals: false,
        case_sensitive: fields.take(&["casesensitive"], flag),
        whole_words: fields.take(&["matchwholewords", "wholewords"], flag),
        scan_depth: fields
            .take(&["scandepth"], count)
            .or(book.scan_depth)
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
            .take(&["delayuntilrecursion", "recursionlevel"], count)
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

fn flag(value: &Value) -> Option<bool> {
    loose::flag(value).or_else(|| parse_toggle(value.as_str()?).ok())
}

fn word<T: Copy>(value: &Value, choices: &[(&str, T)]) -> Option<T> {
    let written = value.as_str()?.trim();
    let mut choices = choices.iter();
    let chosen = choices.find(|(word, _)| word.eq_ignore_ascii_case(written));
    chosen.map(|(_, meaning)| *meaning)
}

fn numbered<T: Copy>(value: &Value, choices: &[T]) -> Option<T> {
    choices.get(usize::try_from(integer(value)?).ok()?).copied()
}

pub(super) fn kind(value: &Value) -> Option<LoreKind> {
    word(value, &KINDS)
}

fn position(value: &Value) -> Option<LorePosition> {
    let in_cards = [
        ("before_char", LorePosition::BeforeCharacters),
        ("after_char", LorePosition::AfterCharacters),
    ];
    let named = || word(value, &in_cards).or(word(value, &POSITIONS));
    numbered(value, &NUMBERED_POSITIONS).or_else(named)
}

fn logic(value: &Value) -> Option<KeyLogic> {
    let in_cards = [
        ("and_any", KeyLogic::Any),
        ("not_all", KeyLogic::NotAll),
        ("not_any", KeyLogic::NotAny),
        ("and_all", KeyLogic::All),
    ];
    let named = || word(value, &in_cards).or(word(value, &LOGICS));
    numbered(value, &NUMBERED_LOGICS).or_else(named)
}

pub(crate) fn sources(fields: &Fields) -> Vec<ScanSource> {
    let is_on = |name: &str| fields.peek(&[&name.to_ascii_lowercase()], flag) == Some(true);
    let scanned = SOURCES.into_iter().filter(|(name, _)| is_on(name));
    let mut sources = Vec::from_iter(scanned.map(|(_, source)| source));
    sources.dedup();
    sources
}

pub(crate) fn triggers(value: &Value) -> Option<Vec<Trigger>> {
    let written = list(value).filter(|written| !written.is_empty())?;
    let named = TRIGGERS
        .into_iter()
        .filter(|(names, _)| written.iter().any(|name| names.contains(&name.as_str())));
    Some(named.map(|(_, trigger)| trigger).collect())
}

/// The characters that an entry is only for, and those that it is never for.
pub(crate) fn character_filter(filter: &Value) -> Option<(Vec<String>, Vec<String>)> {
    let files = list(&filter["names"])?;
    let names = files
        .iter()
        .map(|file| file.trim_end_matches(".png").to_owned());
    Some(match flag(&filter["isExclude"]) {
        Some(true) => (Vec::new(), names.collect()),
        _ => (names.collect(), Vec::new()),
    })
}
