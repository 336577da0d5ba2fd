//! Plays one character, from what they have witnessed and nothing else.

mod answer;
mod history;

use footlight_prose::Sheet;
use footlight_sdk::actor::{self, Brief, Line};
use footlight_sdk::models::{Conversation, Message};
use footlight_sdk::{Result, data, settings, story, templates};
use serde::{Deserialize, Serialize};

use crate::answer::{Answer, SCHEMA};
use crate::history::{History, Moment};

/// Far more than eight lines need, because a reasoning model's thinking counts against it.
const MAX_TOKENS: u32 = 2_048;

/// The host keeps each character's data apart, so one key serves them all.
const INTENT: &str = "intent";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Settings {
    history_length: usize,
}

#[derive(Serialize)]
struct Variables<'a> {
    world: String,
    locale: String,
    name: &'a str,
    character: Option<Sheet<'a>>,
    /// Whom the narration may call "you" or "I".
    player: String,
    place: Option<String>,
    history: Option<String>,
    truncated: bool,
    intent: Option<String>,
    now: Option<String>,
}

struct Actor;
footlight_sdk::plugin!(Actor: actor);

impl actor::Guest for Actor {
    fn perform(brief: Brief) -> Result<Vec<Line>> {
        let Settings { history_length } = settings::load()?;
        let world = story::get_world()?;
        let characters = story::all(story::characters)?;
        let character = characters.iter().find(|c| c.id == brief.character.id);
        let history = History::read(history_length, brief.action.is_some())?;
        let action = brief.action.map(Moment::from);
        let so_far = brief.so_far.into_iter().map(Moment::from);
        let variables = Variables {
            world: world.name,
            locale: world.locale,
            name: &brief.character.name,
            character: character.map(Sheet::lasting),
            player: story::get_seating()?.current.name,
            place: story::current_scene()?.place,
            history: history::render(history.moments)?,
            truncated: history.truncated,
            intent: data::get(INTENT)?,
            now: history::render(action.into_iter().chain(so_far).collect())?,
        };
        let messages = [
            Message::System(templates::render("instructions", &variables)?),
            Message::User(templates::render("brief", &variables)?),
        ];
        let answer: Answer =
            Conversation::from_messages("plugin", &messages, MAX_TOKENS)?.parse(SCHEMA)?;
        if let Some(intent) = answer.intent() {
            data::set(INTENT, &intent)?;
        }
        let aliases = character.into_iter().flat_map(|c| &c.aliases);
        let names: Vec<&String> = aliases.chain([&brief.character.name]).collect();
        Ok(answer.lines(&names))
    }
}
