//! The scene in the World tab, and the player's corrections to it.

use footlight_sdk::actions::{self, Request};
use footlight_sdk::stage::{self, Operation, SceneChange};
use footlight_sdk::story::{self, Character, Seat};
use footlight_sdk::views::{self, Element, Form, Input, Placement, Row, Tone, View};
use footlight_sdk::{Error, Result, Scene};

use crate::markup::{join_names, split_names};
use crate::{Desk, Names, allowed_mood};

const TAB: &str = "World";
const CORRECT: &str = "correct";

impl views::Guest for Desk {
    fn render() -> Result<Vec<View>> {
        let world = story::get_world()?;
        let scene = story::current_scene()?;
        let characters = story::all(story::characters)?;
        let seat = story::get_seating()?.seat;
        let mut elements = Vec::from_iter(world.cover.map(Element::Picture));
        let title = scene.place.clone().unwrap_or(world.name);
        elements.push(Element::text(Tone::Strong, title));
        let when = dotted([&scene.time, &scene.mood].map(|t| t.as_deref().unwrap_or_default()));
        elements.extend((!when.is_empty()).then(|| Element::text(Tone::Quiet, when)));
        let people = vec![
            Element::Heading("Present".to_owned()),
            Element::List(present(&scene, &characters, seat)),
        ];
        elements.push(Element::Form(form(scene)));
        Ok(vec![
            View::new(TAB, Placement::Panel, elements).section("scene", 0, 0),
            View::new(TAB, Placement::Panel, people).section("present", 10, 0),
        ])
    }
}

fn present(scene: &Scene, characters: &[Character], seat: Seat) -> Vec<Row> {
    let row = |name: &str, detail| Row {
        title: name.to_owned(),
        detail,
        person: true,
    };
    let you = if seat == Seat::Player { "You" } else { "" };
    let players = characters.iter().filter(|character| character.player);
    let players = players.map(|player| row(&player.name, dotted([you, &player.title])));
    let others = scene.present.iter().filter_map(|person| {
        let detail = match characters.iter().find(|c| c.id == person.id) {
            Some(c) if c.player => return None,
            Some(c) => dotted([&c.title, &c.disposition]),
            None => String::new(),
        };
        Some(row(&person.name, detail))
    });
    players.chain(others).collect()
}

fn dotted(parts: [&str; 2]) -> String {
    let parts: Vec<&str> = parts.into_iter().filter(|p| !p.is_empty()).collect();
    parts.join(" · ")
}

fn form(scene: Scene) -> Form {
    let names: Vec<String> = scene.present.into_iter().map(|p| p.name).collect();
    let inputs = vec![
        Input::new("place", "Place", scene.place.unwrap_or_default()),
        Input::new("time", "Time", scene.time.unwrap_or_default()),
        Input::new("mood", "Mood", scene.mood.unwrap_or_default()),
        Input::new("present", "Who else is here", join_names(&names)),
    ];
    Form::new("Correct the scene", CORRECT, "", inputs)
}

impl actions::Guest for Desk {
    fn act(request: Request) -> Result<()> {
        let Request { name, text, values } = request;
        let values = match (name.as_str(), text.trim()) {
            (CORRECT, _) => changed(values)?,
            ("scene", "") => return refuse("Say where the story is: /scene PLACE."),
            ("scene", _) => vec![("place".to_owned(), text)],
            ("mood", "") => return refuse("Say what the mood is: /mood MOOD."),
            ("mood", _) => vec![("mood".to_owned(), text)],
            _ => return refuse(&format!("The narrator has no action called “{name}”.")),
        };
        if values.is_empty() {
            return Ok(());
        }
        let value = |name: &str| {
            let (_, value) = values.iter().find(|(key, _)| key == name)?;
            Some(value.trim().to_owned())
        };
        stage::propose(&[Operation::Scene(SceneChange {
            place: value("place"),
            time: value("time"),
            mood: value("mood").map(mood).transpose()?,
            present: value("present").map(others).transpose()?,
        })])
    }
}

/// A retry copies corrections, so what the form only showed of the last reply must not be one.
fn changed(mut values: Vec<(String, String)>) -> Result<Vec<(String, String)>> {
    let shown = form(story::current_scene()?).inputs;
    values.retain(|(name, value)| {
        !shown
            .iter()
            .any(|it| it.name == *name && it.value == value.trim())
    });
    Ok(values)
}

/// Empty text makes the mood unknown again.
fn mood(written: String) -> Result<String> {
    let moods = story::get_world()?.moods;
    match allowed_mood(&moods, &written) {
        Some(mood) => Ok(mood),
        None if written.is_empty() => Ok(written),
        None => refuse(&format!(
            "“{written}” is not a mood in this world. Choose from {}.",
            moods.join(", ")
        )),
    }
}

fn others(list: String) -> Result<Vec<String>> {
    let characters = story::all(story::characters)?;
    let players = Names::of(characters.iter().filter(|character| character.player));
    let mut names = split_names(&list);
    names.retain(|name| !players.contains(name));
    Ok(names)
}

fn refuse<T>(reason: &str) -> Result<T> {
    Err(Error::refused(reason))
}
