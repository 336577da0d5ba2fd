//! Sets the stage: the scene's backdrop and caption, and who stands on it.

use std::collections::HashSet;

use footlight_sdk::story::{self, Character, Seat};
use footlight_sdk::views::{self, Element, Figure, Placement, Stage, View};
use footlight_sdk::{Body, Person, Result, Scene, settings};
use serde::Deserialize;

struct SceneStage;
footlight_sdk::plugin!(SceneStage: views);

#[derive(Deserialize)]
struct Settings {
    figures: usize,
}

impl views::Guest for SceneStage {
    fn render() -> Result<Vec<View>> {
        let scene = story::current_scene()?;
        let stage = Stage {
            backdrop: backdrop(&scene)?,
            caption: caption(&scene),
            figures: figures(scene.present, settings::load::<Settings>()?.figures)?,
        };
        let elements = vec![Element::Stage(stage)];
        Ok(vec![View::new("Stage", Placement::Stage, elements)])
    }
}

fn backdrop(scene: &Scene) -> Result<Option<String>> {
    let place = scene.place.as_deref().map(story::find_place).transpose()?;
    match place.flatten().and_then(|place| place.picture) {
        Some(picture) => Ok(Some(picture)),
        None => Ok(story::get_world()?.cover),
    }
}

fn caption(scene: &Scene) -> String {
    let known = [&scene.place, &scene.time, &scene.mood].map(Option::as_deref);
    known.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn figures(present: Vec<Person>, limit: usize) -> Result<Vec<Figure>> {
    let cast = story::all(story::characters)?;
    let seating = story::get_seating()?;
    // A player looks out through the current character's eyes.
    let viewer = (seating.seat == Seat::Player).then_some(seating.current.id);
    let party = cast.iter().filter(|it| it.player).map(|it| Person {
        id: it.id.clone(),
        name: it.name.clone(),
    });

    let mut placed: HashSet<_> = viewer.into_iter().collect();
    let mut figures: Vec<_> = speakers(&present)?
        .into_iter()
        .chain(present)
        .chain(party)
        .filter(|person| placed.insert(person.id.clone()))
        .take(limit)
        .map(|person| figure(person, &cast))
        .collect();
    // In the cast's order, so that nobody changes places by speaking.
    figures.sort_by_cached_key(|figure| {
        let billing = cast.iter().position(|it| it.id == figure.id);
        (billing.unwrap_or(cast.len()), figure.id.clone())
    });
    Ok(figures)
}

/// Those who speak or act in the last reply.
fn speakers(present: &[Person]) -> Result<Vec<Person>> {
    let last = story::last_entries(1)?;
    let segments = last.into_iter().flat_map(|entry| match entry.body {
        Body::Reply(segments) => segments,
        Body::Action(_) => Vec::new(),
    });
    segments
        .filter_map(|segment| segment.speaker)
        .map(|name| {
            Ok(match story::find_character(&name)? {
                story::Lookup::Found(Character { id, name, .. }) => Person { id, name },
                // Someone without a record has an id only where the scene lists them.
                _ => {
                    let listed = present
                        .iter()
                        .find(|it| it.name.to_lowercase() == name.to_lowercase());
                    Person {
                        id: listed.map_or(&name, |it| &it.id).clone(),
                        name,
                    }
                }
            })
        })
        .collect()
}

fn figure(person: Person, cast: &[Character]) -> Figure {
    let character = cast.iter().find(|it| it.id == person.id);
    Figure {
        name: character.map_or(person.name, |it| it.name.clone()),
        portrait: character.and_then(|it| it.portrait.clone()),
        id: person.id,
    }
}
