//! Wording an order for the image model, in the style that is set now.

use footlight_sdk::painter::{self, Brief, Shape};
use footlight_sdk::pictures::{self, Order, Status, Subject};
use footlight_sdk::story::{self, Character, Lookup};
use footlight_sdk::text::clip;
use footlight_sdk::{Result, settings, templates};
use serde::Serialize;
use serde_json::json;

use crate::{Illustrator, Settings, cast};

/// Characters of a likeness, and of the player's words on style.
const LONGEST: usize = 900;

#[derive(Serialize)]
struct Person {
    likeness: String,
    looks: String,
}

impl Person {
    /// The words of their portrait, if one was drawn, so that every picture has the same.
    fn of(character: &Character) -> Result<Self> {
        let portrait = pictures::find(&Subject::Portrait(character.name.clone()))?.pop();
        // One from a file has no words.
        let likeness =
            match portrait.filter(|it| it.status != Status::Removed && !it.prompt.is_empty()) {
                Some(portrait) => portrait.prompt,
                None => cast::likeness(character)?,
            };
        let looks = clip(&character.looks, cast::DESCRIPTION);
        Ok(Self {
            looks: if likeness.contains(looks) { "" } else { looks }.to_owned(),
            likeness: clip(&likeness, LONGEST).to_owned(),
        })
    }
}

impl painter::Guest for Illustrator {
    fn describe(order: Order, takes_references: bool) -> Result<Brief> {
        let settings: Settings = settings::load()?;
        let (kind, shape) = match order.subject {
            Subject::Portrait(_) => ("portrait", Shape::Portrait),
            Subject::Backdrop(_) => ("backdrop", Shape::Landscape),
            Subject::Entry(_) | Subject::Own(_) => ("scene", Shape::Landscape),
        };
        let (mut people, mut references) = (Vec::new(), Vec::new());
        for name in &order.characters {
            if let Lookup::Found(character) = story::find_character(name)? {
                people.push(Person::of(&character)?);
                references.extend(character.portrait.filter(|_| takes_references));
            }
        }
        let variables = json!({
            "kind": kind,
            "prompt": order.prompt,
            "people": people,
            "references": !references.is_empty(),
            "style": settings.style,
            "words": clip(&settings.words, LONGEST),
        });
        Ok(Brief {
            prompt: templates::render("picture", &variables)?,
            negative: templates::render("negative", &json!({ "kind": kind }))?,
            shape,
            references,
        })
    }
}
