//! Turning the names that the player wrote into actors, all of them or none.

use footlight_prose::markup::join_names;
use footlight_sdk::story::{self, Lookup};
use footlight_sdk::{Error, Person, Result};

pub const MAX_NAMES: usize = 32;
/// How much of a wrong name is quoted back.
const QUOTED: usize = 60;

/// What becomes of a known character who may not act.
#[derive(PartialEq)]
pub enum Absent {
    Skip,
    Refuse,
}

pub fn lines(text: &str) -> Vec<String> {
    let names = text.lines().map(str::trim).filter(|name| !name.is_empty());
    names.map(str::to_owned).collect()
}

pub fn join(people: &[Person]) -> String {
    join_names(&people.iter().map(|p| p.name.clone()).collect::<Vec<_>>())
}

/// Those named, once each and in the order written.
pub fn resolve(names: &[String], present: &[Person], absent: Absent) -> Result<Vec<Person>> {
    if names.len() > MAX_NAMES {
        let problem = format!(
            "There are {} names, and at most {MAX_NAMES} are allowed.",
            names.len()
        );
        return Err(refusal(&problem, present));
    }
    let (mut actors, mut problems) = (Vec::new(), Vec::new());
    for name in names {
        let quoted: String = name.chars().take(QUOTED).collect();
        // Someone may be in the scene without a character record.
        let lowercase = name.to_lowercase();
        let in_scene = present.iter().find(|p| p.name.to_lowercase() == lowercase);
        let found = match story::find_character(name)? {
            Lookup::Found(character) if in_scene.is_some_and(|p| p.id != character.id) => {
                Err(format!("“{quoted}” could be more than one person."))
            }
            Lookup::Found(character) => match present.iter().find(|p| p.id == character.id) {
                Some(person) => Ok(person),
                None if absent == Absent::Skip => continue,
                None if character.player => Err(format!("{} is your character.", character.name)),
                None => Err(format!("{} is not here.", character.name)),
            },
            Lookup::Ambiguous(several) => {
                Err(format!("“{quoted}” could be {}.", several.join(" or ")))
            }
            Lookup::Missing(_) => in_scene.ok_or_else(|| format!("Nobody is called “{quoted}”.")),
        };
        match found {
            Ok(person) if actors.contains(person) => {}
            Ok(person) => actors.push(person.clone()),
            Err(problem) => problems.push(problem),
        }
    }
    match problems.is_empty() {
        true => Ok(actors),
        false => Err(refusal(&problems.join(" "), present)),
    }
}

pub fn refusal(problem: &str, present: &[Person]) -> Error {
    let present = match present {
        [] => "nobody".to_owned(),
        people => join(people),
    };
    Error::Refused(format!(
        "{problem} Correct the names and try again. Present: {present}."
    ))
}
