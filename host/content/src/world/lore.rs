//! `data/lorebook.yaml`, in Footlight's spellings and Covel's.

use footlight_story::{Activation, KeyLogic, LoreEntry, LoreKind, LorePosition, RecordId};

use super::lists::Lists;
use super::names::Names;
use crate::Origin;
use crate::source::Folder;
use crate::yaml::{Fields, Value};

pub(crate) const MOST_POSITIONS: u32 = 1_000_000;
pub(crate) const KINDS: [(&str, LoreKind); 8] = [
    ("character", LoreKind::Character),
    ("place", LoreKind::Place),
    ("location", LoreKind::Place),
    ("item", LoreKind::Item),
    ("faction", LoreKind::Faction),
    ("concept", LoreKind::Concept),
    ("event", LoreKind::Event),
    ("other", LoreKind::Other),
];
pub(crate) const POSITIONS: [(&str, LorePosition); 8] = [
    ("before-characters", LorePosition::BeforeCharacters),
    ("after-characters", LorePosition::AfterCharacters),
    ("before-examples", LorePosition::BeforeExamples),
    ("after-examples", LorePosition::AfterExamples),
    ("before-note", LorePosition::BeforeNote),
    ("after-note", LorePosition::AfterNote),
    ("in-chat", LorePosition::InChat),
    ("after_plugin", LorePosition::AfterCharacters),
];
pub(crate) const LOGICS: [(&str, KeyLogic); 4] = [
    ("any", KeyLogic::Any),
    ("all", KeyLogic::All),
    ("not-any", KeyLogic::NotAny),
    ("not-all", KeyLogic::NotAll),
];

pub(super) fn read(folder: &Folder) -> Vec<(LoreEntry, Origin)> {
    let mut ids = Names::default();
    folder.collect("data/lorebook.yaml", |fields| {
        Some((entry(fields, &mut ids)?, fields.origin()))
    })
}

pub(super) fn entry(fields: &mut Fields, ids: &mut Names) -> Option<LoreEntry> {
    let written_id = fields.optional("id");
    // Either will do, since a title gives an id.
    let written_title = match written_id {
        Some(_) => fields.optional("title"),
        None => fields.required("title"),
    };
    let id = written_id.or(written_title).and_then(|id| ids.claim(id));
    let title = written_title.and_then(Value::name).unwrap_or_default();
    let aliases = fields.names("aliases");
    let order = either(fields, "order", "insertionOrder");
    let order = order.and_then(|order| order.integer(i32::MIN..=i32::MAX));
    let usual = LoreEntry::default();
    let entry = LoreEntry {
        title: title.to_owned(),
        content: fields.required_text("content"),
        kind: choice(fields, "type", &KINDS).unwrap_or(usual.kind),
        hidden: fields.text("hidden"),
        secret: fields.flag("secret"),
        shielded: fields.flag("shielded"),
        order: order.unwrap_or(usual.order),
        position: choice(fields, "position", &POSITIONS).unwrap_or(usual.position),
        depth: number(fields, "depth", MOST_POSITIONS).unwrap_or(usual.depth),
        activation: activation(fields, !aliases.is_empty()),
        aliases,
        ..usual
    };
    let id = RecordId::from_name(&id?);
    Some(LoreEntry { id, ..entry })
}

fn activation(fields: &mut Fields, has_aliases: bool) -> Activation {
    let usual = Activation::default();
    let keys = fields.names("keys");
    let probability = fields.optional("probability");
    let probability = probability.and_then(|chance| chance.integer(0..=100));
    Activation {
        enabled: toggle(fields, "enabled").unwrap_or(usual.enabled),
        constant: is_constant(fields, has_aliases || !keys.is_empty()),
        keys,
        secondary_keys: fields.names("secondaryKeys"),
        logic: choice(fields, "logic", &LOGICS).unwrap_or(usual.logic),
        plurals: true,
        case_sensitive: toggle(fields, "caseSensitive"),
        whole_words: toggle(fields, "wholeWords"),
        scan_depth: scan_depth(fields),
        probability: probability.unwrap_or(usual.probability),
        exclude_recursion: fields.flag("excludeRecursion"),
        prevent_recursion: fields.flag("preventRecursion"),
        recursion_level: number(fields, "recursionLevel", 1_000).unwrap_or(0),
        groups: fields.names("group"),
        group_override: fields.flag("groupOverride"),
        group_weight: number(fields, "groupWeight", 1_000_000).unwrap_or(usual.group_weight),
        sticky: number(fields, "sticky", MOST_POSITIONS),
        cooldown: number(fields, "cooldown", MOST_POSITIONS).unwrap_or(0),
        delay: number(fields, "delay", MOST_POSITIONS).unwrap_or(0),
        ignore_budget: fields.flag("ignoreBudget"),
        ..usual
    }
}

fn is_constant(fields: &mut Fields, has_keys: bool) -> bool {
    let choices = [
        ("constant", true),
        ("selective", false),
        ("triggered", false),
    ];
    let mut constant = None;
    for written in [fields.optional("strategy"), fields.optional("kind")]
        .into_iter()
        .flatten()
    {
        let is_type = |word: &str| {
            KINDS
                .iter()
                .any(|(kind, _)| kind.eq_ignore_ascii_case(word))
        };
        if let Some(word) = written
            .is_text()
            .then(|| written.text())
            .flatten()
            .filter(|word| is_type(word))
        {
            return written
                .unfit(word, format!("Write \"type: {word}\"."))
                .unwrap_or(false);
        }
        match written.choice(&choices) {
            Some(false) if !has_keys => written.problem(
                "nothing can call this entry up",
                "Give it \"keys\", or make it constant.",
            ),
            // Either key can make it need its keys.
            Some(chosen) => constant = Some(chosen && constant.unwrap_or(true)),
            None => {}
        }
    }
    constant.unwrap_or(!has_keys)
}

/// Covel's `extra` is free-form, and its depth is read as the messages before the action.
fn scan_depth(fields: &mut Fields) -> Option<u32> {
    let extra = fields
        .optional("extra")
        .and_then(Value::entries)
        .unwrap_or_default();
    let earlier = extra
        .into_iter()
        .find(|(key, depth)| key.text() == Some("scanDepth") && !depth.is_blank());
    let earlier = earlier.and_then(|(_, depth)| depth.integer(0..=20_u32));
    number(fields, "scanDepth", 1_000).or(earlier.map(|earlier| earlier + 1))
}

/// A value that has two spellings.
fn either<'a>(
    fields: &mut Fields<'a>,
    key: &'static str,
    other: &'static str,
) -> Option<Value<'a>> {
    match (fields.optional(key), fields.optional(other)) {
        (Some(_), Some(second)) => second.refuse(
            format!("\"{other}\" means the same as \"{key}\""),
            "Remove one of them.",
        ),
        (first, second) => first.or(second),
    }
}

fn choice<T: Copy>(fields: &mut Fields, key: &'static str, choices: &[(&str, T)]) -> Option<T> {
    fields.optional(key)?.choice(choices)
}

fn toggle(fields: &mut Fields, key: &'static str) -> Option<bool> {
    fields.optional(key)?.toggle()
}

fn number(fields: &mut Fields, key: &'static str, most: u32) -> Option<u32> {
    fields.optional(key)?.integer(0..=most)
}
