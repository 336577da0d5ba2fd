//! The ways in which a world's story can begin.

use std::collections::BTreeSet;

use footlight_story::{Lookup, Operation, RecordId, SceneChange, State, fold_name, limits};

use super::cast::FILE as CAST;
use super::seed::Seed;
use crate::wording::{quote, suggest};
use crate::yaml::{Fields, Value};

/// Each is compared with the whole cast.
const MOST_SPEAKERS: usize = 50;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Opening {
    /// Empty if the author gave none.
    pub title: String,
    pub text: String,
    pub scene: SceneChange,
    /// Whose greeting it is, and so who `{{char}}` is in it.
    pub character: Option<RecordId>,
}

pub(super) fn read_all(
    fields: &mut Fields,
    moods: &[String],
    seed: &Seed,
    is_cast_known: bool,
) -> Vec<Opening> {
    let state = is_cast_known.then(|| seed.state());
    fields.list("openings", |written| {
        let opening = written.record(|fields| {
            if let Some((text, state)) = fields.optional("text").zip(state) {
                doubt_speakers(text, state);
            }
            Some(Opening {
                title: name(fields, "title").unwrap_or_default(),
                text: fields.required_text("text"),
                scene: fields.record("scene", |fields| read_scene(fields, moods, state)),
                character: None,
            })
        })?;
        if opening.text.len() > limits::REPLY {
            let cause = format!(
                "this opening is longer than the limit of {} MiB",
                limits::REPLY >> 20
            );
            return written.refuse(cause, "Shorten its text.");
        }
        let scene = Operation::Scene(opening.scene.clone());
        (seed.admits(scene, written) && !opening.text.is_empty()).then_some(opening)
    })
}

fn read_scene(fields: &mut Fields, moods: &[String], state: Option<&State>) -> SceneChange {
    SceneChange {
        place: name(fields, "place"),
        mood: fields
            .optional("mood")
            .and_then(|mood| read_mood(mood, moods)),
        time: name(fields, "time"),
        present: Some(fields.list("present", |written| read_present(written, state)))
            .filter(|present| !present.is_empty()),
    }
}

/// Play would take a misspelt name for a stranger's, with nothing behind it.
fn read_present(written: Value, state: Option<&State>) -> Option<String> {
    let name = written.name()?;
    let Some(Lookup::Missing(nearest)) = state.map(|state| state.find_character(name)) else {
        return Some(name.to_owned());
    };
    let fix = match nearest.first() {
        Some(meant) => format!("Did you mean {}? If not, add them to {CAST}.", quote(meant)),
        None => format!("Add them to {CAST}."),
    };
    written.refuse(format!("{} is not in the cast", quote(name)), fix)
}

/// A stranger may speak, but one who is nearly of the cast is more likely a slip.
fn doubt_speakers(written: Value, state: &State) {
    let text = written.is_text().then(|| written.text()).flatten();
    let labels = text.unwrap_or_default().lines().filter_map(|line| {
        let label = line
            .split_once([':', '：'])?
            .0
            .trim_matches([' ', '*', '_']);
        (label.len() <= limits::NAME).then_some(label)
    });
    for label in BTreeSet::from_iter(labels).into_iter().take(MOST_SPEAKERS) {
        let Lookup::Missing(nearest) = state.find_character(label) else {
            continue;
        };
        let spoken = fold_name(label);
        let slips = (spoken.chars().count() / 4).min(2);
        let is_near = |name: &&String| {
            let name = fold_name(name);
            let mut spellings = name.split(' ').chain([name.as_str()]);
            spellings.any(|known| strsim::damerau_levenshtein(known, &spoken) <= slips)
        };
        if let Some(meant) = nearest.iter().find(is_near) {
            written.doubt(
                format!(
                    "{} speaks in this opening, and is not in the cast",
                    quote(label)
                ),
                format!("Did you mean {}? If not, add them to {CAST}.", quote(meant)),
            );
        }
    }
}

/// Spelt as the world's list spells it, where there is one.
fn read_mood(written: Value, moods: &[String]) -> Option<String> {
    let mood = written.name()?;
    if moods.is_empty() {
        return Some(mood.to_owned());
    }
    let wanted = fold_name(mood);
    moods
        .iter()
        .find(|known| fold_name(known) == wanted)
        .cloned()
        .or_else(|| {
            let cause = format!(
                "the mood {} is not among the world's \"moods\"",
                quote(mood)
            );
            written.refuse(cause, suggest(mood, moods.iter().map(String::as_str)))
        })
}

fn name(fields: &mut Fields, key: &'static str) -> Option<String> {
    fields
        .optional(key)
        .and_then(Value::name)
        .map(str::to_owned)
}
