//! A record as templates see it.

use footlight_sdk::stats::{self, Holders, Scale, Stat};
use footlight_sdk::story::Character;
use footlight_sdk::{Result, text};
use serde::Serialize;

use crate::slot::{STATUSES, name_in};
use crate::world::{Kind, Record};

/// About what a template puts around a record and around each of its details.
const FRAME_BYTES: usize = 16;
const LEAST_STATUS: usize = 40;
const MOST_ALIASES: usize = 4;
const MOST_MILESTONES: usize = 4;

/// Whatever is unknown or does not apply is nil or empty.
#[derive(Default, Serialize)]
pub struct Profile {
    pub kind: Option<Kind>,
    pub name: String,
    /// Whether it is here, carried or active.
    pub current: bool,
    pub player: bool,
    pub aliases: Vec<String>,
    pub title: Option<String>,
    pub description: Option<String>,
    pub status: Option<String>,
    pub disposition: Option<String>,
    pub relationship: Option<String>,
    pub looks: Option<String>,
    pub stats: Vec<Standing>,
    pub visits: u32,
    pub quantity: u32,
    pub equipped: bool,
    pub whereabouts: Option<String>,
    pub outcome: Option<&'static str>,
    /// The first that are still to be reached.
    pub milestones: Vec<String>,
}

/// A stat's value.
#[derive(Serialize)]
pub struct Standing {
    pub name: String,
    pub value: String,
    pub max: Option<i64>,
}

impl Standing {
    /// About its size in a prompt.
    pub fn bytes(&self) -> usize {
        self.name.len() + self.value.len() + FRAME_BYTES / 2
    }
}

impl Profile {
    /// With each text cut to this many characters. A sheet's description is the narrator's to give.
    pub fn new(record: Record, current: bool, characters: usize) -> Self {
        let clip_to = |whole: &str, characters| {
            let text = text::clip(whole, characters).trim_end_matches('.');
            (!text.is_empty()).then(|| text.replace('\n', " "))
        };
        let clip = |whole: &str| clip_to(whole, characters);
        // A bare name would bring the dead back.
        let status = |whole: &str| match current {
            true => clip(whole),
            false => clip_to(whole, characters.max(LEAST_STATUS)),
        };
        let aliases = |all: &[String]| {
            all.iter()
                .take(MOST_ALIASES)
                .filter_map(|a| clip(a))
                .collect()
        };
        let bare = Self {
            kind: Some(record.kind()),
            name: record.name().to_owned(),
            current,
            ..Self::default()
        };
        match record {
            Record::Person(person) => Self {
                player: person.player,
                aliases: aliases(&person.aliases),
                title: clip(&person.title),
                description: clip(&person.description).filter(|_| !person.authored),
                status: status(&person.status),
                disposition: clip(&person.disposition),
                relationship: clip(&person.relationship),
                looks: clip(&person.looks),
                ..bare
            },
            Record::Place(place) => Self {
                aliases: aliases(&place.aliases),
                description: clip(&place.description),
                status: status(&place.status),
                visits: place.visits,
                ..bare
            },
            Record::Item(item) => Self {
                description: clip(&item.description),
                quantity: item.quantity,
                equipped: item.equipped,
                whereabouts: clip(&item.whereabouts).filter(|_| !current),
                ..bare
            },
            Record::Thread(thread) => {
                let open = thread
                    .milestones
                    .iter()
                    .filter(|step| current && !step.done);
                Self {
                    description: clip(&thread.description),
                    outcome: Some(name_in(STATUSES, thread.status)),
                    milestones: open
                        .take(MOST_MILESTONES)
                        .filter_map(|s| clip(&s.text))
                        .collect(),
                    ..bare
                }
            }
        }
    }

    /// About its size in a prompt.
    pub fn bytes(&self) -> usize {
        let texts = [
            &self.title,
            &self.description,
            &self.status,
            &self.disposition,
            &self.relationship,
            &self.looks,
            &self.whereabouts,
        ];
        let texts = texts.into_iter().flatten().chain(&self.milestones);
        let texts = texts
            .chain([&self.name])
            .map(|text| text.len() + FRAME_BYTES);
        let stats = self.stats.iter().map(Standing::bytes);
        texts
            .chain(stats)
            .chain(self.aliases.iter().map(String::len))
            .sum()
    }
}

/// The world's stats.
pub struct Stats(pub Vec<Stat>);

impl Stats {
    pub fn load() -> Result<Self> {
        Ok(Self(stats::all()?))
    }

    /// Those of a character, or of the story. Someone whom only a cue has named has none yet.
    pub fn of(&self, holder: Option<&Character>) -> Result<Vec<(Stat, stats::Value)>> {
        let holds = |stat: &Stat| match (stat.holders, holder) {
            (Holders::Story, None) | (Holders::Everyone, Some(_)) => true,
            (Holders::Players, Some(character)) => character.player,
            (Holders::Cast, Some(character)) => !character.player,
            _ => false,
        };
        if !self.0.iter().any(holds) {
            return Ok(Vec::new());
        }
        match stats::of(holder.map(|character| character.name.as_str())) {
            Err(footlight_sdk::Error::Refused(_)) => Ok(Vec::new()),
            held => held,
        }
    }

    pub fn standings(&self, holder: Option<&Character>) -> Result<Vec<Standing>> {
        let standing = |(stat, value): (Stat, stats::Value)| Standing {
            value: written(&value),
            max: match stat.scale {
                Scale::Number(bounds) if !stat.ability => Some(bounds.max),
                _ => None,
            },
            name: stat.name,
        };
        let standings = self.of(holder)?.into_iter().map(standing);
        Ok(standings.filter(|stat| !stat.value.is_empty()).collect())
    }
}

pub fn written(value: &stats::Value) -> String {
    match value {
        stats::Value::Number(number) => number.to_string(),
        stats::Value::Text(text) => text.clone(),
    }
}

/// The first of these that fit in so many bytes.
pub fn take<T>(
    all: impl IntoIterator<Item = T>,
    mut bytes: usize,
    size: impl Fn(&T) -> usize,
) -> Vec<T> {
    let mut fits = |one: &T| {
        bytes
            .checked_sub(size(one))
            .map(|left| bytes = left)
            .is_some()
    };
    all.into_iter().take_while(|one| fits(one)).collect()
}

/// Everything in the most detail that fits in so many bytes, or else in the least.
pub fn in_detail(bytes: usize, make: impl Fn(usize) -> Vec<Profile>) -> Vec<Profile> {
    let fits = |all: &Vec<Profile>| all.iter().map(Profile::bytes).sum::<usize>() <= bytes;
    let mut attempts = [160, 80, 40].into_iter().map(&make);
    attempts.find(fits).unwrap_or_else(|| make(0))
}
