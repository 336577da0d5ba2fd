//! An entry's two forms. Each is described once, both to show it and to read it back.

mod fields;

use footlight_sdk::actions::Request;
use footlight_sdk::lore::{self, KINDS, Kind, Logic, LoreEntry, Position, Source, Trigger};
use footlight_sdk::views::Form;
use footlight_sdk::{Error, Result};

use self::fields::Fields;

const LONGEST_TITLE: usize = 200;
const MOST_POSITIONS: u32 = 1_000_000;
const LOGICS: [(&str, Logic); 4] = [
    ("any", Logic::Any),
    ("all", Logic::All),
    ("not-any", Logic::NotAny),
    ("not-all", Logic::NotAll),
];
const POSITIONS: [(&str, Position); 8] = [
    ("before-characters", Position::BeforeCharacters),
    ("after-characters", Position::AfterCharacters),
    ("before-examples", Position::BeforeExamples),
    ("after-examples", Position::AfterExamples),
    ("before-note", Position::BeforeNote),
    ("after-note", Position::AfterNote),
    ("in-chat", Position::InChat),
    ("outlet", Position::Outlet),
];
const SOURCES: [(&str, &str, Source); 3] = [
    (
        "scanPlayer",
        "Also scan your character’s description",
        Source::Player,
    ),
    (
        "scanCast",
        "Also scan the cast’s descriptions",
        Source::Cast,
    ),
    ("scanSetting", "Also scan the setting", Source::Setting),
];
const INHERITED: [(&str, Option<bool>); 3] = [
    ("as in settings", None),
    ("yes", Some(true)),
    ("no", Some(false)),
];

#[derive(Clone, PartialEq)]
enum Mode {
    Keyed,
    Always,
    Off,
}

/// Empty where the author did not say.
pub fn kind_name(kind: Kind) -> &'static str {
    let named = KINDS[1..].iter().find(|(_, named)| *named == kind);
    named.map_or("", |(name, _)| name)
}

pub fn new_entry() -> Result<Form> {
    let fields = basics(&mut lore::blank(), Fields::new(None))?;
    Ok(Form::new("New entry", "new", "", fields.inputs))
}

pub fn editing(entry: &mut LoreEntry) -> Result<Vec<Form>> {
    let (basics, rules) = (
        basics(entry, Fields::new(None))?,
        rules(entry, Fields::new(None))?,
    );
    Ok(vec![
        Form::new("Edit", "edit", &entry.id, basics.inputs),
        Form::new("Rules", "rules", &entry.id, rules.inputs),
    ])
}

pub fn edited(mut entry: LoreEntry, request: &Request) -> Result<LoreEntry> {
    basics(&mut entry, Fields::new(Some(request)))?;
    let rules = &entry.activation;
    let problem = if entry.title.chars().count() > LONGEST_TITLE {
        format!("A title can have at most {LONGEST_TITLE} characters.")
    } else if entry.content.is_empty() && entry.hidden.is_empty() {
        "An entry needs some content.".to_owned()
    } else if rules.enabled && !rules.constant && rules.keys.is_empty() && entry.aliases.is_empty()
    {
        "A keyed entry needs a key or an alias. Give it one, or set its mode to “always”."
            .to_owned()
    } else {
        return Ok(entry);
    };
    Err(Error::Refused(problem))
}

pub fn ruled(mut entry: LoreEntry, request: &Request) -> Result<LoreEntry> {
    rules(&mut entry, Fields::new(Some(request)))?;
    Ok(entry)
}

fn basics<'a>(entry: &mut LoreEntry, mut fields: Fields<'a>) -> Result<Fields<'a>> {
    let rules = &mut entry.activation;
    fields.line("title", "Title", &mut entry.title);
    fields.choice("type", "Type", &mut entry.kind, &KINDS)?;
    fields.list("keys", "Keys, with commas between", &mut rules.keys);
    fields.list("aliases", "Aliases", &mut entry.aliases);
    fields.text("content", "Content", &mut entry.content);
    if entry.revealed {
        fields.text("hidden", "Secret part", &mut entry.hidden);
    }
    let mut mode = match (rules.enabled, rules.constant) {
        (false, _) => Mode::Off,
        (true, false) => Mode::Keyed,
        (true, true) => Mode::Always,
    };
    let modes = [
        ("keyed", Mode::Keyed),
        ("always", Mode::Always),
        ("off", Mode::Off),
    ];
    fields.choice("mode", "Mode", &mut mode, &modes)?;
    rules.enabled = mode != Mode::Off;
    if rules.enabled {
        rules.constant = mode == Mode::Always;
    }
    Ok(fields)
}

fn rules<'a>(entry: &mut LoreEntry, mut fields: Fields<'a>) -> Result<Fields<'a>> {
    let rules = &mut entry.activation;
    fields.list("secondaryKeys", "Secondary keys", &mut rules.secondary_keys);
    fields.choice("logic", "Secondary keys needed", &mut rules.logic, &LOGICS)?;
    fields.optional(
        "scanDepth",
        "Scan depth (blank: as in settings)",
        &mut rules.scan_depth,
        1_000,
    )?;
    fields.choice(
        "caseSensitive",
        "Match case",
        &mut rules.case_sensitive,
        &INHERITED,
    )?;
    fields.choice(
        "wholeWords",
        "Match whole words",
        &mut rules.whole_words,
        &INHERITED,
    )?;
    fields.toggle("plurals", "Match plurals", &mut rules.plurals)?;
    for (name, label, source) in SOURCES {
        let mut scanned = rules.sources.contains(&source);
        fields.toggle(name, label, &mut scanned)?;
        if scanned != rules.sources.contains(&source) {
            rules.sources.retain(|other| *other != source);
            rules.sources.extend(scanned.then_some(source));
        }
    }

    fields.number("order", "Order", &mut entry.order, i32::MIN..=i32::MAX)?;
    fields.choice("position", "Position", &mut entry.position, &POSITIONS)?;
    fields.number(
        "depth",
        "Depth in the chat",
        &mut entry.depth,
        0..=MOST_POSITIONS,
    )?;
    fields.toggle(
        "ignoreBudget",
        "Ignore the budget",
        &mut rules.ignore_budget,
    )?;

    fields.number(
        "probability",
        "Probability",
        &mut rules.probability,
        0..=100,
    )?;
    fields.optional(
        "sticky",
        "Sticky, in messages (blank: by type)",
        &mut rules.sticky,
        MOST_POSITIONS,
    )?;
    fields.number(
        "cooldown",
        "Cooldown, in messages",
        &mut rules.cooldown,
        0..=MOST_POSITIONS,
    )?;
    fields.number(
        "delay",
        "Delay, in messages",
        &mut rules.delay,
        0..=MOST_POSITIONS,
    )?;

    fields.list("group", "Groups", &mut rules.groups);
    fields.number(
        "groupWeight",
        "Weight in its groups",
        &mut rules.group_weight,
        0..=1_000_000,
    )?;
    fields.toggle(
        "groupOverride",
        "Wins its groups by order",
        &mut rules.group_override,
    )?;
    fields.choice(
        "groupScoring",
        "Group scoring",
        &mut rules.group_scoring,
        &INHERITED,
    )?;

    fields.toggle(
        "excludeRecursion",
        "Other entries cannot call it up",
        &mut rules.exclude_recursion,
    )?;
    fields.toggle(
        "preventRecursion",
        "Calls up no other entry",
        &mut rules.prevent_recursion,
    )?;
    fields.number(
        "recursionLevel",
        "Recursion level",
        &mut rules.recursion_level,
        0..=1_000,
    )?;

    let triggers = [
        ("all", None),
        ("replies", Some(vec![Trigger::Reply])),
        ("continuations", Some(vec![Trigger::Continuation])),
        ("none", Some(Vec::new())),
    ];
    fields.choice("triggers", "Kinds of turn", &mut rules.triggers, &triggers)?;
    fields.list(
        "onlyWith",
        "Only with these characters",
        &mut rules.only_with,
    );
    fields.list(
        "neverWith",
        "Never with these characters",
        &mut rules.never_with,
    );
    Ok(fields)
}
