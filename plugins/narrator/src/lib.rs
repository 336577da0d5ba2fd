//! Tells the story like a novel, one scene a turn.

mod panel;
mod prompt;

use footlight_prose::{Backdrop, Brief, Names, PersonCheck, look_up, markup, write_reply};
use footlight_sdk::models::Conversation;
use footlight_sdk::narration::{self, Advice};
use footlight_sdk::story::{self, Character};
use footlight_sdk::{Occasion, Result, Segment, settings, tools};

use crate::prompt::{Prompt, Style};

/// Far more than a reply needs, because a reasoning model's thinking counts against it.
const MAX_TOKENS: u32 = 4_096;

struct Narrator;
footlight_sdk::plugin!(Narrator: narration, tools, views, actions);

impl narration::Guest for Narrator {
    fn narrate(occasion: Occasion) -> Result<Advice> {
        let world = story::get_world()?;
        let characters = story::all(story::characters)?;
        let places = story::all(story::places)?;
        let scene = story::current_scene()?;
        let player = played(&characters, &occasion);
        let style = Style::new(settings::load()?, &world, player);
        let prompt = Prompt::new(&style, &world, &characters, player, &scene)?;
        let conversation = Conversation::from_story("story", &prompt.blocks, MAX_TOKENS)?;
        let backdrop = Backdrop {
            cast: Names::of(&characters),
            player: Names::of(player),
            places: Names::new(places.iter().map(|p| (&*p.name, &*p.aliases))),
            moods: world.moods.clone(),
            scene,
            earlier: match occasion {
                Occasion::Continuation(segments) => segments,
                Occasion::Action(_) | Occasion::Advance => Vec::new(),
            },
        };
        let brief = Brief {
            backdrop,
            check: PersonCheck::new(style.settings.perspective, &world.locale),
            told: prompt.instructions,
            variables: &style,
        };
        write_reply(&conversation, brief)?;
        Ok(Advice::User)
    }

    fn format(segments: Vec<Segment>) -> String {
        markup::format(&segments, &cast())
    }

    fn parse(text: String) -> Vec<Segment> {
        markup::parse(&text, &cast())
    }
}

impl tools::Guest for Narrator {
    fn list_tools() -> Result<Vec<tools::Tool>> {
        Ok(vec![look_up::tool()])
    }

    fn call(_name: String, arguments: String) -> Result<String> {
        look_up::call(&arguments)
    }
}

/// The character who acted or, where nobody did, the first that the player has.
fn played<'a>(characters: &'a [Character], occasion: &Occasion) -> Option<&'a Character> {
    let acted = |c: &&Character| matches!(occasion, Occasion::Action(a) if a.actor.id == c.id);
    let mut players = characters.iter().filter(|character| character.player);
    players.clone().find(acted).or(players.next())
}

/// `format` and `parse` cannot fail, and lose no text without the cast.
fn cast() -> Names {
    Names::of(&story::all(story::characters).unwrap_or_default())
}
