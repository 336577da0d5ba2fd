//! `/draw`, `/portrait` and `/backdrop`, which work whatever is switched off.

use footlight_sdk::actions::{self, Request};
use footlight_sdk::pictures::{self, Order, Subject};
use footlight_sdk::story::{self, Lookup};
use footlight_sdk::{Body, Error, Result, SegmentKind};

use crate::scenes::Scene;
use crate::{Illustrator, cast, orders};

impl actions::Guest for Illustrator {
    fn act(request: Request) -> Result<()> {
        let text = request.text.trim();
        pictures::place_order(&match request.name.as_str() {
            "portrait" => portrait(text)?,
            "backdrop" => backdrop(text)?,
            _ => draw(text)?,
        })
    }
}

fn draw(text: &str) -> Result<Order> {
    let last = story::last_entries(1)?.pop();
    let last = last.ok_or_else(|| Error::refused("There is nothing to illustrate yet."))?;
    let prompt = match &last.body {
        Body::Reply(segments) if text.is_empty() => {
            let shown = segments
                .iter()
                .filter(|it| it.kind == SegmentKind::Narration);
            let mut shown = shown.map(|it| it.text.clone());
            shown.rfind(|text| !text.is_empty())
        }
        _ => Some(text.to_owned()).filter(|text| !text.is_empty()),
    };
    let scene = Scene {
        prompt: prompt
            .ok_or_else(|| Error::refused("Say what to draw, as in /draw a ship at dawn."))?,
        anchor: String::new(),
        characters: String::new(),
    };
    let cast = story::all(story::characters)?;
    let mut order = orders::illustration(last.position, scene, &cast);
    // The player's own words are never cut short.
    if !text.is_empty() {
        text.clone_into(&mut order.prompt);
    }
    Ok(order)
}

fn portrait(text: &str) -> Result<Order> {
    let (name, looks) = text.split_once('=').unwrap_or((text, ""));
    let (name, looks) = (name.trim(), looks.trim());
    if name.is_empty() {
        return Err(Error::refused(
            "Write it as /portrait NAME, or /portrait NAME = HOW THEY LOOK.",
        ));
    }
    let cast = story::all(story::characters)?;
    let character = match (story::find_character(name)?, &*cast::listed_in(name, &cast)) {
        (Lookup::Found(character), _) => Some(character),
        (_, [only]) => cast.iter().find(|it| it.name == *only).cloned(),
        _ => None,
    };
    let unknown = || {
        Error::refused(format!(
            "No one character is called {name:?}. Give the full name."
        ))
    };
    let character = character.ok_or_else(unknown)?;
    let prompt = match looks {
        "" => cast::likeness(&character)?,
        looks => format!("{}: {looks}", character.name),
    };
    Ok(orders::of(Subject::Portrait(character.name), prompt))
}

fn backdrop(text: &str) -> Result<Order> {
    let place = story::current_scene()?.place;
    let place = place.ok_or_else(|| Error::refused("The story has not said where it is yet."))?;
    let prompt = match text {
        "" => orders::scenery(&place, story::last_entries(1)?.first())?,
        text => text.to_owned(),
    };
    Ok(orders::of(Subject::Backdrop(place), prompt))
}
