//! Asking the model for as many texts at once as it has room to answer.

use footlight_sdk::budget::Budget;
use footlight_sdk::models::{Conversation, Message, object};
use footlight_sdk::translation::Piece;
use footlight_sdk::{Result, log, prompt, story, templates};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::answer;

/// Far more than most answers need, because a reasoning model's thinking counts against it.
const MAX_TOKENS: u32 = 6_144;
/// Some scripts take this many times the tokens of English to say the same.
const GROWTH: u32 = 3;
/// What a text's number and quotes cost.
const NUMBER_TOKENS: u32 = 6;
const MOST_NAMES: usize = 24;

#[derive(Serialize)]
pub struct Task<'a> {
    pub surface: &'static str,
    pub from: &'a str,
    pub to: &'a str,
    pub guidance: &'a str,
}

#[derive(Serialize)]
struct Texts<'a> {
    to: &'a str,
    names: Vec<&'a str>,
    speakers: Vec<Speaker<'a>>,
    texts: String,
}

#[derive(Serialize)]
struct Speaker<'a> {
    number: usize,
    name: &'a str,
}

impl Task<'_> {
    /// Once a call has given something, a later failure costs only the texts that remain.
    pub fn translate(&self, pieces: &[Piece]) -> Result<Vec<Option<String>>> {
        let role = format!("translate-{}", self.surface);
        let room = Budget::of(&role, MAX_TOKENS)?.answer;
        let cast = Cast::read()?;
        let mut translated = Vec::new();
        while translated.len() < pieces.len() {
            let rest = &pieces[translated.len()..];
            let batch = &rest[..fitting(rest, room / GROWTH).max(1)];
            if fitting(batch, room) == 0 {
                log::write(log::Level::Warning, "A text is too long for this model.");
                translated.push(None);
                continue;
            }
            match self.ask(&role, batch, &cast, room) {
                Ok(texts) => translated.extend(texts),
                Err(error) if translated.iter().all(Option::is_none) => return Err(error),
                Err(error) => {
                    log::write(log::Level::Warning, &error.into_cause());
                    translated.resize(pieces.len(), None);
                }
            }
        }
        Ok(translated)
    }

    fn ask(
        &self,
        role: &str,
        batch: &[Piece],
        cast: &Cast,
        max_tokens: u32,
    ) -> Result<Vec<Option<String>>> {
        let numbered = || (1_usize..).zip(batch);
        let by_number = |value: fn(&Piece) -> Value| {
            Map::from_iter(numbered().map(|(number, piece)| (format!("{number}"), value(piece))))
        };
        let speakers = numbered().filter_map(|(number, piece)| {
            let name = piece.speaker.as_deref()?;
            Some(Speaker { number, name })
        });
        let texts = Texts {
            to: self.to,
            names: cast.named_in(batch, self.surface == "input"),
            speakers: speakers.collect(),
            texts: serde_json::to_string_pretty(&by_number(|piece| piece.text.as_str().into()))?,
        };
        let messages = [
            Message::System(templates::render("instructions", self)?),
            Message::User(templates::render("texts", &texts)?),
        ];
        let schema = object(by_number(|_| json!({ "type": "string" })).into());
        let given = Conversation::from_messages(role, &messages, max_tokens)?.loosely(&schema)?;
        answer::read(&given, batch, self.surface == "narration")
    }
}

/// How many of the first pieces fit in these tokens.
fn fitting(pieces: &[Piece], tokens: u32) -> usize {
    let mut spent = 0;
    let fits = |piece: &&Piece| {
        spent += prompt::count_tokens(&piece.text) + NUMBER_TOKENS;
        spent <= tokens
    };
    pieces.iter().take_while(fits).count()
}

/// Each name, and whether its owner is in the scene.
struct Cast(Vec<(String, bool)>);

impl Cast {
    fn read() -> Result<Self> {
        let present = story::current_scene()?.present;
        let named = story::all(story::characters)?.into_iter().map(|character| {
            let is_here = character.player || present.iter().any(|it| it.id == character.id);
            (character.name, is_here)
        });
        Ok(Self(named.collect()))
    }

    /// The player may write a name in their own script, so `with_present` adds the likely ones.
    fn named_in(&self, batch: &[Piece], with_present: bool) -> Vec<&str> {
        let is_in = |word: &str| batch.iter().any(|piece| piece.text.contains(word));
        let named = self.0.iter().filter(|(name, is_here)| {
            (with_present && *is_here) || name.split_whitespace().any(is_in)
        });
        named.map(|(name, _)| &**name).take(MOST_NAMES).collect()
    }
}
