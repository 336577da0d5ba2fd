//! What the narrator is told: how things stand and, apart from that, what may be relevant.
//!
//! The narrator's own scene block has the place, the time, and who is present and how they are.

use footlight_sdk::story::{self, Character, ThreadStatus};
use footlight_sdk::{Block, Cadence, Result, prompt, settings, templates};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::names::Text;
use crate::profile::{self, Profile, Standing, Stats};
use crate::world::{Record, Spotter, World};
use crate::{choice, relevance};

const PLAYER: u8 = 238;
const SCENE: u8 = 225;
const CARRIED: u8 = 215;
const THREADS: u8 = 200;
/// Of each entry, names are looked for in so many bytes at the end.
const SEARCHED_BYTES: usize = 16 << 10;
/// Details give way beyond this. Names give way only when the host would drop the whole block.
const DETAIL_BYTES: usize = 600;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    recent_entries: u32,
    relevant_bytes: usize,
    pub model_choice: choice::When,
}

struct Briefing<'a> {
    world: &'a World,
    stats: Stats,
    spotter: Spotter,
    texts: Vec<Text>,
    /// The most bytes in one block.
    room: usize,
}

pub fn blocks() -> Result<Vec<Block>> {
    let (settings, world): (Settings, _) = (settings::load()?, World::load()?);
    let entries = story::last_entries(settings.recent_entries + 1)?;
    let text = |whole: String| {
        Text::new(&whole[whole.ceil_char_boundary(whole.len().saturating_sub(SEARCHED_BYTES))..])
    };
    let briefing = Briefing {
        world: &world,
        stats: Stats::load()?,
        spotter: Spotter::new(&world),
        texts: entries.iter().map(|entry| text(entry.text())).collect(),
        room: prompt::context_size("story")? as usize / 8,
    };
    let position = entries.last().map_or(0, |entry| entry.position);
    let relevant = relevance::relevant(
        &world,
        &briefing.spotter,
        &briefing.texts,
        position,
        &settings,
    )?;
    let blocks = [
        briefing.players()?,
        briefing.scene()?,
        briefing.carried()?,
        briefing.threads()?,
        briefing.relevant(&relevant, settings.relevant_bytes)?,
    ];
    let ordered = blocks.into_iter().flatten().zip(-10..);
    Ok(ordered.map(|(block, order)| block.order(order)).collect())
}

fn block(name: &str, template: &str, priority: u8, variables: Value) -> Result<Option<Block>> {
    let text = templates::render(template, &variables)?;
    Ok((!text.is_empty()).then(|| Block::new(name, Cadence::Turn, text).priority(priority)))
}

impl Briefing<'_> {
    fn detail(&self) -> usize {
        self.room.min(DETAIL_BYTES)
    }

    fn is_named(&self, record: Record) -> bool {
        self.spotter.last_in(record, &self.texts).is_some()
    }

    /// With as many stats as fit in an equal share of the room.
    fn person(&self, person: &Character, among: usize, characters: usize) -> Result<Profile> {
        let whole = Profile::new(Record::Person(person), true, characters);
        let stats = self.stats.standings(Some(person))?;
        Ok(Profile {
            name: whole.name,
            relationship: whole.relationship,
            title: whole.title.filter(|_| !person.authored),
            description: whole.description,
            stats: profile::take(stats, self.room / among, Standing::bytes),
            ..Profile::default()
        })
    }

    fn players(&self) -> Result<Option<Block>> {
        let count = self.world.players().count();
        let players = self
            .world
            .players()
            .map(|player| self.person(player, count, 0));
        let mut players = players.collect::<Result<Vec<_>>>()?;
        if players.is_empty() {
            let name = story::get_seating()?.current.name;
            players.extend((!name.is_empty()).then(|| Profile {
                name,
                ..Profile::default()
            }));
        }
        let stats = profile::take(self.stats.standings(None)?, self.room, Standing::bytes);
        let name = match self.stats.0.is_empty() {
            true => "who the player is",
            false => "who the player is, and their stats",
        };
        block(
            name,
            "player",
            PLAYER,
            json!({ "players": players, "stats": stats }),
        )
    }

    /// In a crowd each has fewer words, and nobody is left out.
    fn scene(&self) -> Result<Option<Block>> {
        let count = self.world.company().count();
        let characters = (self.detail() / 2 / count.max(1)).clamp(24, 160);
        let people = self
            .world
            .company()
            .map(|person| self.person(person, count, characters));
        let mut people = people.collect::<Result<Vec<_>>>()?;
        if people.iter().map(Profile::bytes).sum::<usize>() > self.room {
            people
                .iter_mut()
                .for_each(|person| person.description = None);
        }
        people.retain(|p| {
            let texts = [&p.relationship, &p.title, &p.description];
            texts.iter().any(|text| text.is_some()) || !p.stats.is_empty()
        });
        let place = self
            .world
            .here()
            .map(|place| Profile::new(Record::Place(place), true, 200));
        let place = place.filter(|p| p.description.is_some() || p.status.is_some() || p.visits > 1);
        let name = match (&place, people.is_empty()) {
            (None, true) => return Ok(None),
            (None, false) => "notes on those present",
            (Some(_), true) => "notes on this place",
            (Some(_), false) => "notes on this place and those present",
        };
        block(
            name,
            "scene",
            SCENE,
            json!({ "place": place, "people": people }),
        )
    }

    /// Only what has just been named is described.
    fn carried(&self) -> Result<Option<Block>> {
        if self.world.items.is_empty() {
            return Ok(None);
        }
        let carried = self.world.items.iter().filter(|item| item.is_carried());
        let mut carried: Vec<_> = carried
            .map(|i| (i, self.is_named(Record::Item(i))))
            .collect();
        carried.sort_by_key(|(item, is_named)| (!item.is_money(), !is_named, !item.equipped));
        let mut described = self.detail() / 3;
        let profiles = carried.iter().map(|&(item, is_named)| {
            let characters = if is_named && !item.is_money() {
                described.min(100)
            } else {
                0
            };
            let profile = Profile::new(
                Record::Item(item),
                true,
                if characters < 40 { 0 } else { characters },
            );
            described =
                described.saturating_sub(profile.description.as_ref().map_or(0, String::len));
            profile
        });
        let size =
            |item: &Profile| item.name.len() + item.description.as_ref().map_or(0, String::len) + 6;
        let items = profile::take(profiles, self.room, size);
        let more = carried.len() - items.len();
        let name = if more == 0 {
            "what is carried"
        } else {
            "part of what is carried"
        };
        block(
            name,
            "carried",
            CARRIED,
            json!({ "items": items, "more": more }),
        )
    }

    fn threads(&self) -> Result<Option<Block>> {
        let active = self
            .world
            .threads
            .iter()
            .filter(|t| t.status == ThreadStatus::Active);
        let mut active: Vec<Record> = active.map(Record::Thread).collect();
        if active.is_empty() {
            return Ok(None);
        }
        active.sort_by_cached_key(|thread| !self.is_named(*thread));
        // Descriptions give way before next milestones do.
        let has_room = active.len() * 160 <= self.detail();
        let threads = profile::in_detail(self.room, |characters| {
            let profile = |thread: &Record| {
                let mut profile = Profile::new(*thread, true, characters.min(100));
                profile.milestones.truncate(1);
                profile.description.take_if(|_| !has_room);
                profile
            };
            active.iter().map(profile).collect()
        });
        let threads = profile::take(threads, self.room, Profile::bytes);
        let more = active.len() - threads.len();
        let name = if more == 0 {
            "the active threads"
        } else {
            "some of the active threads"
        };
        block(
            name,
            "threads",
            THREADS,
            json!({ "threads": threads, "more": more }),
        )
    }

    /// It is named after exactly those that it has.
    fn relevant(&self, relevant: &[(Record, u8)], bytes: usize) -> Result<Option<Block>> {
        let bytes = bytes.min(self.room);
        let records = profile::in_detail(bytes, |characters| {
            let profile = |(record, _): &(Record, u8)| Profile {
                aliases: Vec::new(),
                ..Profile::new(*record, false, characters)
            };
            relevant.iter().map(profile).collect()
        });
        let records = profile::take(records, bytes, Profile::bytes);
        let Some((_, priority)) = relevant.first().filter(|_| !records.is_empty()) else {
            return Ok(None);
        };
        let names: Vec<&str> = records.iter().map(|record| record.name.as_str()).collect();
        let name = format!("notes on {}", names.join(", "));
        block(&name, "relevant", *priority, json!({ "records": records }))
    }
}
