//! What is ordered after a turn: the reply's pictures, then portraits, then the backdrop.

use std::collections::BTreeMap;

use footlight_sdk::follow_up::{self, Turn, TurnKind};
use footlight_sdk::pictures::{self, Order, Subject};
use footlight_sdk::story::{self, Character};
use footlight_sdk::tasks::{self, Task};
use footlight_sdk::text::clip;
use footlight_sdk::{Body, Entry, Error, Result, data, player, settings, tags, templates};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::scenes::{self, Scene};
use crate::{Illustrator, Settings, cast};

const SEEN: &str = "seen";
/// Characters of what a model says that a picture shows.
const PROMPT: usize = 1_200;

/// How much of the last reply has been looked at, so that continuing it repeats no picture.
#[derive(Default, Serialize, Deserialize)]
struct Seen {
    position: u32,
    tags: usize,
    characters: usize,
    /// How many more pictures its turn may have.
    #[serde(default)]
    room: usize,
}

impl follow_up::Guest for Illustrator {
    fn follow_up(turns: Vec<Turn>) -> Result<()> {
        // Nothing is spent on an opening or an edit.
        let is_told = |turn: &Turn| matches!(turn.kind, TurnKind::Played | TurnKind::Continued);
        let entries = turns
            .into_iter()
            .filter(is_told)
            .flat_map(|turn| turn.entries);
        let replies = entries.filter(|entry| entry.is_reply());
        let replies = BTreeMap::from_iter(replies.map(|reply| (reply.position, reply)));
        let Some(last) = replies.values().last() else {
            return Ok(());
        };
        let (earlier, settings) = (data::get::<Seen>(SEEN)?, settings::load::<Settings>()?);
        let seen_of = |position| earlier.as_ref().filter(|seen| seen.position == position);
        let (text, tagged) = (last.text(), tags::in_reply(last.position)?.len());
        let mut seen = Seen {
            position: last.position,
            tags: tagged,
            characters: text.chars().count(),
            room: 0,
        };
        if !pictures::can_draw() {
            return data::set(SEEN, &seen);
        }

        let mut found = Vec::new();
        for &position in replies.keys().filter(|_| settings.tags) {
            let tags = tags::in_reply(position)?;
            let new = tags
                .iter()
                .skip(seen_of(position).map_or(0, |seen| seen.tags));
            found.extend(
                new.filter_map(Scene::from_tag)
                    .map(|scene| (position, scene)),
            );
        }
        if settings.scenes && found.is_empty() {
            let read = seen_of(last.position).map_or(0, |seen| seen.characters);
            let passage = String::from_iter(text.chars().skip(read));
            let scenes = detect(&passage, settings.limit)?;
            found.extend(scenes.into_iter().map(|scene| (last.position, scene)));
        }

        let cast = story::all(story::characters)?;
        let mut orders: Vec<Order> = Vec::new();
        for (position, scene) in found {
            let order = illustration(position, scene, &cast);
            if orders.len() < settings.limit && !orders.iter().any(|it| it.prompt == order.prompt) {
                orders.push(order);
            }
        }
        orders.extend(for_the_scene(&orders, &cast, Some(last), &settings)?);
        orders.truncate(settings.limit);
        seen.room = settings.limit - orders.len();
        data::set(SEEN, &seen)?;
        orders.iter().try_for_each(pictures::place_order)
    }
}

/// With a narrator that gives no cues, another plugin says only later where a reply went and who
/// came. This orders what is then missing.
impl tasks::Guest for Illustrator {
    fn next_task(_: Option<String>) -> Result<Option<Task>> {
        let end = story::length()?;
        let seen = data::get::<Seen>(SEEN)?.filter(|seen| seen.position + 1 == end);
        let is_due = seen.map_or(Ok(false), |seen| late(&seen).map(|it| !it.is_empty()))?;
        Ok(is_due.then(|| Task {
            name: "scene".to_owned(),
            start: end - 1,
            end,
            label: String::new(),
            meets_request: true,
        }))
    }

    fn run_task(_: Task) -> Result<()> {
        let mut seen = data::get::<Seen>(SEEN)?.unwrap_or_default();
        let orders = late(&seen)?;
        // What the player changed after the reply is not seen here, and must not be tried for ever.
        seen.room -= if orders.is_empty() {
            seen.room
        } else {
            orders.len()
        };
        data::set(SEEN, &seen)?;
        orders.iter().try_for_each(pictures::place_order)
    }
}

fn late(seen: &Seen) -> Result<Vec<Order>> {
    let settings = settings::load::<Settings>()?;
    if seen.room == 0 || !(settings.portraits || settings.backdrops) || !pictures::can_draw() {
        return Ok(Vec::new());
    }
    let mut orders = for_the_scene(&[], &story::all(story::characters)?, None, &settings)?;
    orders.truncate(seen.room);
    Ok(orders)
}

fn for_the_scene(
    pictures: &[Order],
    cast: &[Character],
    reply: Option<&Entry>,
    settings: &Settings,
) -> Result<Vec<Order>> {
    let mut orders = Vec::new();
    if settings.portraits {
        orders = portraits(pictures, cast)?;
    }
    if settings.backdrops {
        orders.extend(first_backdrop(reply)?);
    }
    Ok(orders)
}

/// A failure costs this reply's scenes alone, and is not paid for again.
fn detect(passage: &str, most: usize) -> Result<Vec<Scene>> {
    if passage.trim().is_empty() {
        return Ok(Vec::new());
    }
    match scenes::find(passage, most) {
        Err(Error::Model(cause)) => {
            let cause = cause.trim_end_matches('.');
            player::notify(&format!(
                "The model found no scene to draw: {cause}. /draw draws this reply."
            ));
            Ok(Vec::new())
        }
        found => found,
    }
}

pub fn illustration(position: u32, scene: Scene, cast: &[Character]) -> Order {
    let characters = match scene.characters.trim() {
        "" => cast::named_in(&scene.prompt, cast),
        names => cast::listed_in(names, cast),
    };
    Order {
        subject: Subject::Entry(position),
        characters,
        prompt: clip(&scene.prompt, PROMPT).to_owned(),
        anchor: scene.anchor,
    }
}

pub fn of(subject: Subject, prompt: String) -> Order {
    Order {
        subject,
        prompt,
        anchor: String::new(),
        characters: Vec::new(),
    }
}

/// For those in these pictures or in the scene who have never had one. Someone who has not been
/// described yet waits, since a portrait fixes their looks.
fn portraits(pictures: &[Order], cast: &[Character]) -> Result<Vec<Order>> {
    let present = story::current_scene()?.present;
    let is_pictured = |it: &Character| pictures.iter().any(|p| p.characters.contains(&it.name));
    let mut due = Vec::from_iter(cast.iter().filter(|it| {
        let is_seen = is_pictured(it) || present.iter().any(|person| person.id == it.id);
        is_seen && it.portrait.is_none() && !(it.description.is_empty() && it.looks.is_empty())
    }));
    due.sort_by_key(|it| !is_pictured(it));
    let mut orders = Vec::new();
    for character in due {
        let subject = Subject::Portrait(character.name.clone());
        if is_new(&subject)? {
            orders.push(of(subject, cast::likeness(character)?));
        }
    }
    Ok(orders)
}

fn first_backdrop(reply: Option<&Entry>) -> Result<Option<Order>> {
    let Some(name) = story::current_scene()?.place else {
        return Ok(None);
    };
    let has_one = story::find_place(&name)?.is_some_and(|place| place.picture.is_some());
    let subject = Subject::Backdrop(name.clone());
    match !has_one && is_new(&subject)? {
        true => Ok(Some(of(subject, scenery(&name, reply)?))),
        false => Ok(None),
    }
}

/// A name that two characters share is refused, and gets no picture.
fn is_new(subject: &Subject) -> Result<bool> {
    match pictures::find(subject) {
        Err(Error::Refused(_)) => Ok(false),
        found => Ok(found?.is_empty()),
    }
}

pub fn scenery(name: &str, reply: Option<&Entry>) -> Result<String> {
    let place = story::find_place(name)?;
    let (described, status) = place.map(|it| (it.description, it.status)).unzip();
    let arrival = reply.and_then(|reply| match &reply.body {
        Body::Reply(segments) => segments.iter().rfind(|it| it.cues.place.is_some()),
        Body::Action(_) => None,
    });
    let arrival = arrival
        .filter(|it| it.speaker.is_none())
        .map(|it| it.text.clone());
    let description = described.filter(|text| !text.is_empty()).or(arrival);
    let description = description.unwrap_or_default();
    let variables = json!({ "name": name, "description": clip(&description, PROMPT), "status": status.unwrap_or_default() });
    templates::render("scenery", &variables)
}
