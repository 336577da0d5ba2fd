//! `data/stats.yaml`, and the characters and items that refer to it.

use std::collections::BTreeMap;

use footlight_story::{Character, Holders, Scale, Stat, StatValue, fold_name};

use super::lists::Lists;
use super::names::Names;
use crate::wording::{quote, suggest};
use crate::yaml::{Fields, Value};

/// Stats are in every prompt and in the side panel.
const MOST_STATS: usize = 64;
pub(super) const LARGEST: i64 = 1_000_000_000;
const LARGEST_BONUS: i32 = 20;
const HOLDERS: [(&str, Holders); 4] = [
    ("players", Holders::Players),
    ("cast", Holders::Cast),
    ("everyone", Holders::Everyone),
    ("story", Holders::Story),
];

pub(super) struct Stats {
    /// Every stat that has a name. One with a mistake has no definition, and references to it are let be.
    all: Vec<(String, Option<Stat>)>,
    /// Where those that Covel knows by an id are among them.
    ids: BTreeMap<String, usize>,
}

impl Stats {
    pub fn read(lists: &impl Lists) -> Self {
        let mut names = Names::default();
        let mut stats = Self {
            all: Vec::new(),
            ids: BTreeMap::new(),
        };
        lists.collect("data/stats.yaml", |fields| {
            let written = fields.required("name");
            let name = written.and_then(|name| names.claim(name));
            let stat = read_stat(fields, name.clone().unwrap_or_default());
            stats.push(name?, stat, written?)
        });
        stats
    }

    /// Adds one that another format defines. Its name comes back, unless it is refused.
    pub fn add(&mut self, stat: Stat, id: Option<&str>, written: Value) -> Option<String> {
        let name = stat.name.clone();
        if self.position(&name).is_some() {
            let cause = format!("there is already a stat called {}", quote(&name));
            return written.refuse(cause, "Give one of them another name.");
        }
        self.push(name.clone(), Some(stat), written)?;
        self.ids
            .extend(id.map(|id| (id.to_owned(), self.all.len() - 1)));
        Some(name)
    }

    pub fn with_id(&self, id: &str) -> Option<&Stat> {
        self.all[*self.ids.get(id)?].1.as_ref()
    }

    pub fn defined(&self) -> Vec<Stat> {
        self.all
            .iter()
            .filter_map(|(_, stat)| stat.clone())
            .collect()
    }

    /// Only the first that is too many is reported.
    fn push(&mut self, name: String, stat: Option<Stat>, written: Value) -> Option<()> {
        match self.all.len() {
            ..MOST_STATS => {
                self.all.push((name, stat));
                return Some(());
            }
            MOST_STATS => {
                let cause = format!("a world can have at most {MOST_STATS} stats");
                written.problem(cause, "Remove some of them.");
                self.all.push((name, None));
            }
            _ => {}
        }
        None
    }

    fn position(&self, name: &str) -> Option<usize> {
        let wanted = fold_name(name);
        self.all
            .iter()
            .position(|(own, _)| fold_name(own) == wanted)
    }

    /// A character's `stats`.
    pub fn values(&self, fields: &mut Fields, playable: bool) -> BTreeMap<String, StatValue> {
        let character = Character {
            player: playable,
            ..Character::default()
        };
        let mut names = Names::default();
        let read = |(name, value): (Value, Value)| {
            names.claim(name)?;
            let stat = self.find(name)?;
            if !stat.is_held_by(Some(&character)) {
                let cause = format!("this character does not have {}", quote(&stat.name));
                let fix = match stat.holders {
                    Holders::Story => {
                        "It is the story's. Give it a \"default\" in data/stats.yaml."
                    }
                    _ => "Remove it here, or give it \"of: everyone\" in data/stats.yaml.",
                };
                return name.refuse(cause, fix);
            }
            Some((stat.name.clone(), read_value(&stat.scale, value)?))
        };
        let written = entries(fields, "stats");
        written.into_iter().filter_map(read).collect()
    }

    /// An item's `bonuses`, and Covel's `effects.check`.
    pub fn bonuses(&self, fields: &mut Fields) -> Vec<(String, i32)> {
        let mut written = entries(fields, "bonuses");
        written.extend(fields.record("effects", |effects| {
            effects.record("check", |check| {
                check.required("attribute").zip(check.required("modifier"))
            })
        }));
        let mut names = Names::default();
        let read = |(name, bonus): (Value, Value)| {
            names.claim(name)?;
            let bonus = bonus.integer(-LARGEST_BONUS..=LARGEST_BONUS);
            let stat = self.find(name)?;
            if !stat.ability {
                return name.refuse(
                    format!("{} is never rolled", quote(&stat.name)),
                    "Give it \"ability: true\" in data/stats.yaml, or remove this bonus.",
                );
            }
            Some((stat.name.clone(), bonus?))
        };
        written.into_iter().filter_map(read).collect()
    }

    fn find(&self, written: Value) -> Option<&Stat> {
        let name = written.text()?;
        if let Some(at) = self.ids.get(name).copied().or_else(|| self.position(name)) {
            return self.all[at].1.as_ref();
        }
        let fix = match self.all.is_empty() {
            true => "Add it to data/stats.yaml.".to_owned(),
            false => suggest(name, self.all.iter().map(|(name, _)| name.as_str())),
        };
        written.refuse(format!("there is no stat called {}", quote(name)), fix)
    }
}

/// A mapping from stats, less those with no value.
fn entries<'a>(fields: &mut Fields<'a>, key: &'static str) -> Vec<(Value<'a>, Value<'a>)> {
    let written = fields.optional(key).and_then(Value::entries);
    let mut entries = written.unwrap_or_default();
    entries.retain(|(_, value)| !value.is_blank());
    entries
}

fn read_stat(fields: &mut Fields, name: String) -> Option<Stat> {
    let description = fields.text("description");
    let holders = fields.optional("of").map(|of| of.choice(&HOLDERS));
    let ability = fields.optional("ability");
    let ability = ability.filter(|written| written.toggle() == Some(true));
    let default = fields.optional("default");
    let scale = read_scale(fields)?;
    let holders = holders.unwrap_or(Some(Holders::Players))?;
    if let Some(written) = ability
        && (holders == Holders::Story || !matches!(scale, Scale::Number { .. }))
    {
        return written.refuse(
            "an ability must be a number that characters have",
            "Give it a \"max\" and an \"of\" other than story, or remove \"ability\".",
        );
    }
    let default = match default {
        Some(written) => read_value(&scale, written)?,
        None => usual_value(&scale),
    };
    Some(Stat {
        name,
        description,
        holders,
        scale,
        ability: ability.is_some(),
        default,
    })
}

/// The default of a stat that gives none.
pub(super) fn usual_value(scale: &Scale) -> StatValue {
    match scale {
        Scale::Number { min, max } => StatValue::Number(0.clamp(*min, *max)),
        Scale::Choice(options) => StatValue::Text(options.first().cloned().unwrap_or_default()),
        Scale::Text => StatValue::Text(String::new()),
    }
}

fn read_scale(fields: &mut Fields) -> Option<Scale> {
    let (min, max) = (fields.optional("min"), fields.optional("max"));
    match (min, max, fields.optional("options")) {
        (None, None, None) => Some(Scale::Text),
        (None, None, Some(written)) => {
            let (items, mut names) = (written.items(), Names::default());
            if items.is_empty() && !written.is_text() {
                return written.refuse("\"options\" is empty", "List some, or remove it.");
            }
            let options = items.into_iter().filter_map(|option| names.claim(option));
            Some(Scale::Choice(options.collect()))
        }
        (_, _, Some(options)) => options.refuse(
            "a stat cannot have both a range and \"options\"",
            "Keep \"min\" and \"max\" for a number, or \"options\" for a choice.",
        ),
        (Some(min), None, None) => min.refuse("\"max\" is missing", "Add \"max:\" and its value."),
        (min, Some(max), None) => {
            let min = min.map_or(Some(0), |min| min.integer(-LARGEST..=LARGEST - 1))?;
            let max = max.integer(min + 1..=LARGEST)?;
            Some(Scale::Number { min, max })
        }
    }
}

fn read_value(scale: &Scale, written: Value) -> Option<StatValue> {
    let text = match scale {
        Scale::Number { min, max } => return written.integer(*min..=*max).map(StatValue::Number),
        Scale::Choice(options) => written.parsed(|text| {
            let (options, wanted) = (options.iter().map(String::as_str), fold_name(text));
            let chosen = options.clone().find(|option| fold_name(option) == wanted);
            chosen.ok_or_else(|| suggest(text, options))
        })?,
        Scale::Text => written.name()?,
    };
    Some(StatValue::Text(text.to_owned()))
}
