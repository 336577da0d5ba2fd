//! Asking a model which moments of a reply to draw, and keeping what is sound in its answer.

use footlight_sdk::budget::Budget;
use footlight_sdk::models::{Conversation, Message};
use footlight_sdk::tags::Tag;
use footlight_sdk::{Error, Result, story, templates};
use serde_json::{Deserializer, Value, json};

/// Far more than the answer needs, because a reasoning model's thinking counts against it.
const MAX_TOKENS: u32 = 2_048;
const PASSAGE_TOKENS: u32 = 3_000;

/// A moment to draw.
pub struct Scene {
    pub prompt: String,
    pub anchor: String,
    /// Their names, however the model listed them.
    pub characters: String,
}

impl Scene {
    /// `None` if it describes nothing.
    fn new(prompt: &str, anchor: &str, characters: String) -> Option<Self> {
        prompt.contains(char::is_alphabetic).then(|| Self {
            prompt: prompt.to_owned(),
            anchor: anchor.to_owned(),
            characters,
        })
    }

    pub fn from_tag(tag: &Tag) -> Option<Self> {
        let attribute = |names: &[&str]| {
            let mut attributes = tag.attributes.iter();
            let found = attributes.find(|(name, _)| names.contains(&name.as_str()));
            found.map(|(_, value)| value.clone())
        };
        let prompt = attribute(&["prompt", "description", "alt"]);
        let characters = attribute(&["characters", "character"]).unwrap_or_default();
        Self::new(
            prompt.as_ref().unwrap_or(&tag.text),
            &tag.anchor,
            characters,
        )
    }

    fn from_json(scene: &Value) -> Option<Self> {
        let quote = scene["quote"].as_str().unwrap_or_default();
        let characters = match &scene["characters"] {
            Value::Array(names) => {
                Vec::from_iter(names.iter().filter_map(Value::as_str)).join(", ")
            }
            names => names.as_str().unwrap_or_default().to_owned(),
        };
        let anchor = quote.trim_matches(|c: char| !c.is_alphanumeric());
        Self::new(scene["prompt"].as_str()?, anchor, characters)
    }
}

/// It makes one call, whatever comes back.
pub fn find(passage: &str, most: usize) -> Result<Vec<Scene>> {
    let mut budget = Budget::of("plugin", MAX_TOKENS)?;
    let instructions = templates::render("scenes-instructions", &json!({ "most": most }))?;
    budget.prompt.spend(&instructions);
    let (player, place) = (
        story::get_seating()?.current.name,
        story::current_scene()?.place,
    );
    let request = |passage: &str| {
        let variables = json!({ "player": player, "place": place, "passage": passage });
        templates::render("scenes", &variables)
    };
    budget.prompt.spend(&request("")?);
    let request = request(
        budget
            .prompt
            .end(passage, PASSAGE_TOKENS)
            .unwrap_or_default(),
    )?;
    let messages = [Message::System(instructions), Message::User(request)];
    let (answer, _) = Conversation::from_messages("plugin", &messages, budget.answer)?.text()?;

    let scenes = salvage(&answer);
    let is_empty_list = String::from_iter(answer.split_whitespace()).contains("[]");
    match scenes.is_empty() && !is_empty_list {
        true => Err(Error::Model("its answer had no usable scene".to_owned())),
        false => Ok(scenes),
    }
}

/// Every object that is a scene, wherever it stands. So a bare list, a code fence, a broken
/// neighbour or a cut-off end loses none of the others.
fn salvage(answer: &str) -> Vec<Scene> {
    let scene = |(at, _): (usize, &str)| {
        let object = Deserializer::from_str(&answer[at..]).into_iter().next()?;
        Scene::from_json(&object.ok()?)
    };
    answer.match_indices('{').filter_map(scene).collect()
}
