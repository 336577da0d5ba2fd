//! Asking the model what has changed.

use footlight_sdk::models::{Conversation, Message};
use footlight_sdk::stats::{Holders, Scale, Stat};
use footlight_sdk::{Error, Result, fit, prompt, story, templates, text};
use serde::Serialize;
use serde_json::{Value, json};

use crate::answer;
use crate::profile::{self, Profile, Standing, Stats};
use crate::reading::Reading;
use crate::secrets::Secrets;
use crate::world::{Record, Spotter, World};

const ROLE: &str = "plugin";
/// Far more than the answer needs, because a reasoning model's thinking counts against it.
const MOST_ANSWER_TOKENS: u32 = 4_096;
const MOST_PROMPT_TOKENS: u32 = 16_000;
const MOST_KNOWN_BYTES: usize = 6_000;
const MOST_RECORDS: usize = 120;
const MOST_BADGES: usize = 12;
/// What the host says before the schema, and around the messages.
const SCHEMA_FRAME_TOKENS: u32 = 30;

#[derive(Serialize)]
struct Definition<'a> {
    name: &'a str,
    description: &'a str,
    of_the_story: bool,
    min: Option<i64>,
    max: Option<i64>,
    options: &'a [String],
}

/// `own_badges` are those of changes that have been taken back.
pub fn ask(
    reading: &Reading,
    world: &World,
    secrets: &Secrets,
    own_badges: &[String],
) -> Result<Value> {
    let stats = Stats::load()?;
    let schema = answer::schema(!stats.0.is_empty(), !secrets.shown.is_empty());

    let context = prompt::context_size(ROLE)?;
    let answer_tokens = (context / 5).min(MOST_ANSWER_TOKENS);
    // An answer that is not JSON joins the prompt when it is asked for again.
    let reserved =
        answer_tokens * 3 / 2 + prompt::count_tokens(&schema.to_string()) + SCHEMA_FRAME_TOKENS;
    let room = context.saturating_sub(reserved).min(MOST_PROMPT_TOKENS);
    let known_bytes = (room as usize * 3 / 4).min(MOST_KNOWN_BYTES);

    let stat_bytes = known_bytes / 2;
    let definitions = definitions(&stats, stat_bytes);
    let instructions = json!({ "locale": story::get_world()?.locale, "stats": definitions });
    let instructions = templates::render("instructions", &instructions)?;
    let known = known(reading, world, &stats, known_bytes)?;
    let of_the_story = profile::take(stats.standings(None)?, stat_bytes / 2, Standing::bytes);
    let badges = badges(reading, own_badges)?;

    let lengths = reading.passages.iter().map(|p| p.quote.text.len());
    let lengths = lengths.chain(secrets.shown.iter().map(|secret| secret.text.len()));
    let lengths = lengths.chain(badges.iter().flatten().map(String::len));
    let room = room.saturating_sub(prompt::count_tokens(&instructions));
    let fitted = fit::within(room, lengths.collect(), |shorten| {
        let passages = reading
            .passages
            .iter()
            .zip(&badges)
            .map(|(passage, badges)| {
                json!({
                    "turn": passage.turn,
                    "kind": passage.quote.kind,
                    "actor": passage.quote.actor,
                    "text": shorten(&passage.quote.text),
                    "badges": Vec::from_iter(badges.iter().map(|badge| shorten(badge))),
                })
            });
        let variables = json!({
            "place": world.scene.place,
            "time": world.scene.time,
            "known": known,
            "stats": of_the_story,
            "passages": Vec::from_iter(passages),
            "secrets": Vec::from_iter(secrets.shown.iter().map(|secret| shorten(&secret.text))),
        });
        Ok([templates::render("update", &variables)?])
    })?;
    let [update] = fitted
        .ok_or_else(|| {
            Error::Limit(format!(
                "The {ROLE} model's context is too small to track the world. Give it at least 4,096 tokens."
            ))
        })?
        .parts;
    let messages = [Message::System(instructions), Message::User(update)];
    Conversation::from_messages(ROLE, &messages, answer_tokens)?.loosely(&schema)
}

/// Abilities rarely change, so they are the first to be left out.
fn definitions(stats: &Stats, bytes: usize) -> Vec<Definition<'_>> {
    let mut all: Vec<&Stat> = stats.0.iter().collect();
    all.sort_by_key(|stat| stat.ability);
    let characters = (bytes / all.len().max(1)).saturating_sub(40).min(200);
    let definitions = all.into_iter().map(|stat| {
        let (bounds, options) = match &stat.scale {
            Scale::Number(bounds) => (Some(bounds), &[][..]),
            Scale::Choice(options) => (None, options.as_slice()),
            Scale::Text => (None, &[][..]),
        };
        Definition {
            name: &stat.name,
            description: text::clip(&stat.description, characters),
            of_the_story: stat.holders == Holders::Story,
            min: bounds.map(|bounds| bounds.min),
            max: bounds.map(|bounds| bounds.max),
            options,
        }
    });
    profile::take(definitions, bytes, |stat| {
        let options: usize = stat.options.iter().map(|option| option.len() + 2).sum();
        stat.name.len() + stat.description.len() + options + 16
    })
}

/// The player's characters, then what the turns name, then the rest of the present. They are
/// listed in the world's order whatever their rank, so that a server can reuse the request's start.
fn known(
    reading: &Reading,
    world: &World,
    stats: &Stats,
    mut bytes: usize,
) -> Result<Vec<Profile>> {
    let spotter = Spotter::new(world);
    let rank = |record: Record, current: bool| {
        let is_named = || spotter.last_in(record, &reading.texts).is_some();
        match record {
            Record::Person(person) if person.player => Some(0),
            Record::Item(item) if item.is_money() => Some(1),
            _ if is_named() => Some(1),
            Record::Person(_) | Record::Place(_) if current => Some(2),
            Record::Thread(_) if current => Some(3),
            _ => current.then_some(4),
        }
    };
    let ranked = world
        .records()
        .enumerate()
        .filter_map(|(place, (r, current))| Some((rank(r, current)?, place, r, current)));
    let mut ranked: Vec<(u8, usize, Record, bool)> = ranked.collect();
    ranked.sort_by_key(|(rank, ..)| *rank);
    ranked.truncate(MOST_RECORDS);

    // Half is for detail, so that names are left out only in a crowd.
    let detailed = ranked.iter().filter(|(rank, ..)| *rank < 4).count();
    let characters = (bytes / 2 / detailed.max(1)).clamp(40, 140);
    let mut profiles = Vec::new();
    for (rank, place, record, current) in ranked {
        let mut profile = Profile::new(record, current, if rank < 4 { characters } else { 0 });
        match record {
            Record::Person(person) => {
                profile.stats =
                    profile::take(stats.standings(Some(person))?, bytes / 2, Standing::bytes)
            }
            Record::Item(_) => profile.description = None,
            _ => {}
        }
        if profile.bytes() > bytes {
            profile = Profile::new(record, current, 0);
        }
        let Some(left) = bytes.checked_sub(profile.bytes()) else {
            break;
        };
        bytes = left;
        profiles.push((place, profile));
    }
    profiles.sort_by_key(|(place, _)| *place);
    Ok(profiles.into_iter().map(|(_, profile)| profile).collect())
}

/// For each passage, what has been settled in it.
fn badges(reading: &Reading, own: &[String]) -> Result<Vec<Vec<String>>> {
    let (mut own, mut all) = (own.to_vec(), Vec::new());
    for passage in &reading.passages {
        let mut badges = Vec::new();
        for badge in story::badges(passage.position)? {
            match own.iter().position(|text| *text == badge.text) {
                Some(at) => drop(own.swap_remove(at)),
                None => badges.push(badge.text),
            }
        }
        badges.truncate(MOST_BADGES);
        all.push(badges);
    }
    Ok(all)
}
