//! The fields of each kind of item, and of a lore entry.

use footlight_story::LoreEntry;
use footlight_story::vault::{Book, Card, Persona, Scenario, VaultItem};

use self::Kind::*;
use super::value::{self, Read, Value};

/// Values and their labels.
type Options = &'static [(&'static str, &'static str)];

#[derive(Clone, Copy)]
pub enum Kind {
    /// A line that cannot be blank.
    Name,
    Line,
    Prose,
    /// Any number of passages.
    Series,
    Number,
    Toggle,
    List,
    Keys,
    One(Options),
    Several(Options),
    /// One of the library's packs, or none.
    Pack,
}

pub struct Spec<T> {
    pub name: &'static str,
    pub label: &'static str,
    pub kind: Kind,
    pub help: &'static str,
    /// It starts a group with this name. Fields from the first group on are advanced.
    pub heading: &'static str,
    /// One text, unless it is a series.
    pub get: fn(&T) -> Vec<String>,
    /// Takes a place in what `get` gives.
    pub set: fn(&mut T, usize, &str) -> Read<()>,
}

macro_rules! field {
    ($name:literal, $label:literal, Series, $member:ident, $help:literal $(, under $heading:literal)?) => {
        field!($name, $label, Series, $help $(, under $heading)?;
            |it| value::write_series(&it.$member);
            |it, index, text| {
                value::set_in_series(&mut it.$member, index, text);
                Ok(())
            })
    };
    ($name:literal, $label:literal, Keys, $($member:ident).+, $help:literal $(, under $heading:literal)?) => {
        field!($name, $label, Keys, $help $(, under $heading)?;
            |it| vec![value::write_keys(&it.$($member).+)];
            |it, _, text| {
                it.$($member).+ = value::read_keys(text);
                Ok(())
            })
    };
    ($name:literal, $label:literal, $kind:expr, depth_prompt.$member:ident, $help:literal $(, under $heading:literal)?) => {
        field!($name, $label, $kind, $help $(, under $heading)?;
            |card| vec![value::reminder(card).$member.write()];
            |card, _, text| {
                let mut reminder = value::reminder(card);
                reminder.$member = Value::read(text)?;
                value::set_reminder(card, reminder);
                Ok(())
            })
    };
    ($name:literal, $label:literal, $kind:expr, $($member:ident).+, $help:literal $(, under $heading:literal)?) => {
        field!($name, $label, $kind, $help $(, under $heading)?;
            |it| vec![it.$($member).+.write()];
            |it, _, text| {
                it.$($member).+ = Value::read(text)?;
                Ok(())
            })
    };
    ($name:literal, $label:literal, $kind:expr, $help:literal $(, under $heading:literal)?; $get:expr; $set:expr) => {
        Spec { name: $name, label: $label, kind: $kind, help: $help, heading: concat!($($heading)?), get: $get, set: $set }
    };
}

const ON_OR_OFF: Kind = One(&[("", "Not set"), ("true", "On"), ("false", "Off")]);

#[rustfmt::skip]
pub const ITEM: &[Spec<VaultItem>] = &[
    field!("name", "Name", Name, name, ""),
    field!("tags", "Tags", List, tags, "One on each line."),
];

#[rustfmt::skip]
pub const CARD: &[Spec<Card>] = &[
    field!("title", "Title or role", Line, title, "A few words, such as Ship's purser."),
    field!("description", "Description", Prose, description, "Here and below, {{char}} stands for them and {{user}} for the player."),
    field!("personality", "Personality", Prose, personality, ""),
    field!("scenario", "Scenario", Prose, scenario, "The situation that a story with them starts in."),
    field!("greeting", "Greeting", Series, greetings, "How a story opens. The first is the usual one."),
    field!("examples", "Example dialogue", Prose, examples, "Start each conversation with <START>."),
    field!("voice", "Voice", Prose, voice, "How they speak.", under "In a story"),
    field!("secret", "Secret", Prose, secret, "For the narrator only."),
    field!("nickname", "Nickname", Line, nickname, "What {{char}} stands for, if not the name."),
    field!("aliases", "Other names", List, aliases, "One on each line."),
    field!("group-greeting", "Group greeting", Series, group_greetings, "Offered only in a story with several characters."),
    field!("system-prompt", "System prompt", Prose, system_prompt, "Replaces the narrator's instructions, which {{original}} brings back.", under "In the prompt"),
    field!("post-history", "After the history", Prose, post_history, "Instructions that follow the story so far."),
    field!("reminder", "Reminder", Prose, depth_prompt.text, "A note that stays near the end of the prompt."),
    field!("reminder-depth", "Reminder's depth", Number, depth_prompt.depth, "Lower is nearer the action."),
    field!("reminder-role", "Reminder's role", One(&[("system", "System"), ("user", "User"), ("assistant", "Assistant")]), depth_prompt.role, "Kept for other apps. It has no effect here."),
    field!("creator", "Creator", Line, creator, "", under "For sharing"),
    field!("version", "Version", Line, version, ""),
    field!("creator-notes", "Creator's notes", Prose, creator_notes, "For players. No model reads them."),
];

#[rustfmt::skip]
pub const PERSONA: &[Spec<Persona>] = &[
    field!("title", "Title or role", Line, title, "A trade, a rank or a reputation."),
    field!("description", "Description", Prose, description, "Looks, manner, history, wants."),
];

#[rustfmt::skip]
pub const BOOK: &[Spec<Book>] = &[
    field!("description", "Description", Prose, description, "For players. No model reads it."),
];

#[rustfmt::skip]
pub const SCENARIO: &[Spec<Scenario>] = &[
    field!("summary", "Summary", Prose, summary, "For players. No model reads it."),
    field!("setting", "Setting", Prose, setting, "What the narrator needs to know of the place and the situation."),
    field!("opening", "Opening", Series, openings, "End where the player has something to do."),
    field!("pack", "Pack", Pack, pack, ""),
];

#[rustfmt::skip]
pub const ENTRY: &[Spec<LoreEntry>] = &[
    field!("title", "Title", Line, title, ""),
    field!("keys", "Keys", Keys, activation.keys, "Words that call it up, with commas between or one on each line. Give a /pattern/ its own line."),
    field!("content", "Content", Prose, content, ""),
    field!("enabled", "Enabled", Toggle, activation.enabled, ""),
    field!("constant", "Always on", Toggle, activation.constant, "It needs no key."),
    field!("order", "Order", Number, order, "Higher gets the budget first and is placed later."),
    field!("type", "Type", One(&[("other", "Other"), ("character", "Character"), ("place", "Place"), ("item", "Item"), ("faction", "Faction"), ("concept", "Concept"), ("event", "Event")]), kind, "", under "What it is"),
    field!("aliases", "Other names", List, aliases, "One on each line."),
    field!("hidden", "Hidden part", Prose, hidden, "Further text, for the narrator only."),
    field!("secret", "Secret", Toggle, secret, "The whole entry is for the narrator only."),
    field!("shielded", "Shielded", Toggle, shielded, "Plugins cannot change it in play."),
    field!("secondary-keys", "Secondary keys", Keys, activation.secondary_keys, "Looked for once a key has matched.", under "Matching"),
    field!("logic", "Secondary keys needed", One(&[("any", "Any"), ("all", "All"), ("not_any", "None"), ("not_all", "Not all")]), activation.logic, ""),
    field!("case-sensitive", "Match letter case", ON_OR_OFF, activation.case_sensitive, ""),
    field!("whole-words", "Match whole words", ON_OR_OFF, activation.whole_words, ""),
    field!("plurals", "Match plurals", Toggle, activation.plurals, ""),
    field!("scan-depth", "Messages scanned", Number, activation.scan_depth, "The player's setting unless you say."),
    field!("sources", "Also scanned", Several(&[("player", "The player's description"), ("cast", "The cast's descriptions"), ("setting", "The setting")]), activation.sources, ""),
    field!("triggers", "Only for", Several(&[("reply", "Replies"), ("continuation", "Continuations")]), activation.triggers, "With none chosen, every turn."),
    field!("only-with", "Only with these characters", List, activation.only_with, "One name on each line."),
    field!("never-with", "Never with these characters", List, activation.never_with, "One name on each line."),
    field!("probability", "Chance", Number, activation.probability, "In percent."),
    field!("sticky", "Stays for", Number, activation.sticky, "In messages. It depends on the type unless you say.", under "Timing"),
    field!("cooldown", "Rests for", Number, activation.cooldown, "Messages before it can come again."),
    field!("delay", "Waits for", Number, activation.delay, "Messages before it can first come."),
    field!("position", "Position", One(&[("before_characters", "Before characters"), ("after_characters", "After characters"), ("before_examples", "Before examples"), ("after_examples", "After examples"), ("before_note", "Before the note"), ("after_note", "After the note"), ("in_chat", "In the story"), ("outlet", "Only where a prompt asks")]), position, "", under "In the prompt"),
    field!("depth", "Depth", Number, depth, "In the story, lower is nearer the action."),
    field!("ignore-budget", "Ignore the budget", Toggle, activation.ignore_budget, ""),
    field!("groups", "Groups", List, activation.groups, "Each group admits one entry. One on each line.", under "Other entries"),
    field!("group-weight", "Weight in its group", Number, activation.group_weight, ""),
    field!("group-override", "Wins its group", Toggle, activation.group_override, ""),
    field!("group-scoring", "Most matches win the group", ON_OR_OFF, activation.group_scoring, ""),
    field!("exclude-recursion", "Other entries cannot call it up", Toggle, activation.exclude_recursion, ""),
    field!("prevent-recursion", "It calls up no other entry", Toggle, activation.prevent_recursion, ""),
    field!("recursion-level", "Recursion level", Number, activation.recursion_level, "It waits until entries have called up others this many times."),
];
