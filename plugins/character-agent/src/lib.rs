//! Plays one character, from what they have witnessed and nothing else.

mod answer;
mod history;

use footlight_prose::Sheet;
use footlight_sdk::actor::{self, Brief, Line};
use footlight_sdk::budget::Budget;
use footlight_sdk::models::{Conversation, Message};
use footlight_sdk::text::clip_to_tokens;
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
        let Budget {
            prompt: mut room,
            answer: max_tokens,
        } = Budget::of("plugin", MAX_TOKENS)?;
        let own = characters.into_iter().find(|c| c.id == brief.character.id);
        let character = own.map(|mut character| {
            for text in [&mut character.description, &mut character.voice] {
                *text = clip_to_tokens(text, room.0 / 6).to_owned();
            }
            character
        });
        let mut variables = Variables {
            world: world.name,
            locale: world.locale,
            name: &brief.character.name,
            character: character.as_ref().map(Sheet::lasting),
            player: story::get_seating()?.current.name,
            place: story::current_scene()?.place,
            history: None,
            truncated: false,
            intent: data::get(INTENT)?,
            now: None,
        };
        let instructions = templates::render("instructions", &variables)?;
        room.spend(&instructions);
        room.spend(&templates::render("brief", &variables)?);
        room.spend(SCHEMA);

        let mut history = History::read(history_length, brief.action.is_some())?;
        let mut now = Vec::from_iter(brief.action.map(Moment::from));
        let mut so_far = Vec::from_iter(brief.so_far.into_iter().map(Moment::from));
        for moments in [&mut now, &mut so_far] {
            room.part(room.0 / 2, |room| history::fit(moments, room));
        }
        now.append(&mut so_far);
        variables.now = history::render(now)?;
        variables.truncated = history::fit(&mut history.moments, &mut room) || history.truncated;
        variables.history = history::render(history.moments)?;
        let messages = [
            Message::System(instructions),
            Message::User(templates::render("brief", &variables)?),
        ];
        let answer: Answer =
            Conversation::from_messages("plugin", &messages, max_tokens)?.parse(SCHEMA)?;
        if let Some(intent) = answer.intent() {
            data::set(INTENT, &intent)?;
        }
        let aliases = character.iter().flat_map(|c| &c.aliases);
        let names: Vec<&String> = aliases.chain([&brief.character.name]).collect();
        Ok(answer.lines(&names))
    }
}
