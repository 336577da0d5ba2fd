//! The `story` role's model, and how much can be put to it.

use footlight_sdk::budget::Budget;
use footlight_sdk::models::{Conversation, Finish, Message};
use footlight_sdk::prompt::count_tokens;
use footlight_sdk::room::Room;
use footlight_sdk::{Error, Result, templates};
use serde::Serialize;

const ROLE: &str = "story";
/// Far more than an answer needs, because a reasoning model's thinking counts against it.
const ANSWER: u32 = 2_048;
/// What a chat template adds around two messages, and headings that an empty prompt leaves out.
const FRAME: u32 = 120;

/// One request, whose system and user messages are the templates `NAME-instructions` and `NAME`.
pub struct Model {
    name: &'static str,
    /// The most tokens in the prompt.
    prompt: u32,
    answer: u32,
}

impl Model {
    pub fn new(name: &'static str, most: u32) -> Result<Self> {
        let Budget { prompt, answer } = Budget::of(ROLE, ANSWER)?;
        Ok(Self {
            name,
            prompt: most.min(prompt.0),
            answer,
        })
    }

    /// A share of the prompt, in tokens.
    pub fn share(&self, percent: u32) -> u32 {
        self.prompt * percent / 100
    }

    /// Refuses what the player typed rather than cut it, since its point may be at the end.
    pub fn check_length(&self, what: &str, typed: &str) -> Result<()> {
        let (size, most) = (count_tokens(typed), self.share(20));
        match size <= most {
            true => Ok(()),
            false => Err(Error::Refused(format!(
                "The {what} is too long: it has about {size} tokens, and there is room for {most}."
            ))),
        }
    }

    /// What is left once the templates have these variables.
    pub fn room_after(&self, variables: &impl Serialize) -> Result<Room> {
        let mut room = Room(self.prompt.saturating_sub(FRAME));
        for message in self.render(variables)? {
            room.spend(&message);
        }
        Ok(room)
    }

    pub fn ask(&self, variables: &impl Serialize) -> Result<(String, Finish)> {
        let [system, user] = self.render(variables)?;
        let messages = [Message::System(system), Message::User(user)];
        Conversation::from_messages(ROLE, &messages, self.answer)?.text()
    }

    fn render(&self, variables: &impl Serialize) -> Result<[String; 2]> {
        Ok([
            templates::render(&format!("{}-instructions", self.name), variables)?,
            templates::render(self.name, variables)?,
        ])
    }
}
