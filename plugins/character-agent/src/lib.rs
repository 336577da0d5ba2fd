//! Plays one character, from what they have witnessed and nothing else.

mod answer;
mod history;
mod notes;

use footlight_prose::{Portrayal, Sheet};
use footlight_sdk::actor::{self, Brief, Line};
use footlight_sdk::budget::Budget;
use footlight_sdk::models::{Conversation, Message};
use footlight_sdk::text::clip_to_tokens;
use footlight_sdk::{Result, data, settings, story, templates};
use serde::{Deserialize, Serialize};

use crate::answer::{Answer, SCHEMA};
use crate::history::{History, Moment};
use crate::notes::Notes;

/// Far more than eight lines need, because a reasoning model's thinking counts against it.
const MAX_TOKENS: u32 = 2_048;

/// The tokens that instructions on how to play may take, however small the context.
const MANNER: u32 = 200;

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
    manner: &'a str,
    card: Option<String>,
    notes: Option<String>,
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
        let mut own = characters.into_iter().find(|c| c.id == brief.character.id);
        let name = &brief.character.name;
        let mut manner = templates::render("manner", &serde_json::json!({ "name": name }))?;
        let portrayal = match &mut own {
            Some(character) => Portrayal::take(character, true, manner.trim())?,
            None => None,
        };
        if let Some(portrayal) = &portrayal {
            manner = portrayal.instructions()?.map_or(manner, |block| block.text);
        }
        let notes = Notes::gather(portrayal.as_ref(), room.0 / 4)?;
        let character = own.map(|mut character| {
            for text in [&mut character.description, &mut character.voice] {
                *text = clip_to_tokens(text, room.0 / 6).to_owned();
            }
            character
        });
        let mut variables = Variables {
            world: world.name,
            locale: world.locale,
            name,
            manner: clip_to_tokens(manner.trim(), (room.0 / 6).max(MANNER)),
            card: notes.lasting,
            notes: notes.passing,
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
