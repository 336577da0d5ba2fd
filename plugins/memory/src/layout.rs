//! Which blocks a story has: the usual four, or those of its world.

use std::collections::BTreeSet;

use footlight_sdk::{Person, Result, data, player, story, text};
use serde_json::Value;

/// A block with this label is kept for each of the player's characters.
const PROFILE: &str = "player_profile";
const TOLD_OF_PROBLEM: &str = "told";
/// Blocks are reread every turn, so the usual ones are brief.
const USUAL_CHARACTERS: usize = 600;
const WORLD_CHARACTERS: usize = 2_000;
const LONGEST_LABEL: usize = 64;
const LONGEST_NAME: usize = 100;
const USUAL: [(&str, &str, &str, &str); 4] = [
    (
        "story_state",
        "Story State",
        "book-open",
        "Where the plot stands: aims, promises, dangers and open questions.",
    ),
    (
        "character_relationships",
        "Character Relationships",
        "users",
        "Who trusts, owes, fears or wants what of whom, by name.",
    ),
    (
        "scene",
        "Current Scene",
        "map-pin",
        "Where and when the story stops, who is there and what is under way.",
    ),
    (
        PROFILE,
        "Player Profile",
        "user",
        "Their condition, what they carry, and what they have shown of themselves.",
    ),
];

pub struct Layout {
    pub topics: Vec<Topic>,
    /// Why the world's file is not used.
    pub problem: Option<String>,
}

/// What one block is for.
pub struct Topic {
    pub label: String,
    pub name: String,
    pub icon: String,
    pub hint: String,
    pub characters: usize,
}

impl Topic {
    pub fn is_profile(&self) -> bool {
        self.label == PROFILE
    }

    /// Names the block's text while the story follows this character.
    pub fn key(&self, character: &Person) -> String {
        match self.is_profile() {
            true => format!("{}/{}", self.label, character.id),
            false => self.label.clone(),
        }
    }

    /// A profile's first line, which is the sheet's and not the model's.
    pub fn first_line(&self, character: &Person) -> Result<Option<String>> {
        if !self.is_profile() {
            return Ok(None);
        }
        Ok(Some(match story::find_character(&character.name)? {
            story::Lookup::Found(sheet) if !sheet.title.is_empty() => {
                format!("{}, {}", sheet.name, text::clip(&sheet.title, LONGEST_NAME))
            }
            _ => character.name.clone(),
        }))
    }
}

impl Layout {
    pub fn load() -> Result<Self> {
        let Some(file) = story::world_data("blocks")? else {
            return Ok(Self::usual(None));
        };
        let (file, locale) = (serde_json::from_str(&file)?, story::get_world()?.locale);
        Ok(match read_topics(&file, &locale) {
            Ok(topics) => Self {
                topics,
                problem: None,
            },
            Err(cause) => Self::usual(Some(format!(
                "The usual blocks are used, because in the world's data/memory-blocks.json {cause}."
            ))),
        })
    }

    pub fn report_problem_once(&self) -> Result<()> {
        if let Some(problem) = &self.problem
            && data::get::<bool>(TOLD_OF_PROBLEM)?.is_none()
        {
            player::notify(problem);
            data::set(TOLD_OF_PROBLEM, &true)?;
        }
        Ok(())
    }

    fn usual(problem: Option<String>) -> Self {
        let topic = |(label, name, icon, hint): (&str, &str, &str, &str)| Topic {
            label: label.to_owned(),
            name: name.to_owned(),
            icon: icon.to_owned(),
            hint: hint.to_owned(),
            characters: USUAL_CHARACTERS,
        };
        Self {
            topics: USUAL.map(topic).into(),
            problem,
        }
    }
}

fn read_topics(file: &Value, locale: &str) -> Result<Vec<Topic>, String> {
    let blocks = match &file["blocks"] {
        Value::Array(blocks) if !blocks.is_empty() => blocks.as_slice(),
        block @ Value::Object(_) => std::slice::from_ref(block),
        _ => return Err("there is no \"blocks\" list with at least one block".to_owned()),
    };
    let mut labels = BTreeSet::new();
    let read = |(block, number): (&Value, u32)| match read_topic(block, locale) {
        Ok(topic) if labels.insert(topic.label.clone()) => Ok(topic),
        Ok(topic) => Err(format!(
            "block {number} repeats the label \"{}\"",
            topic.label
        )),
        Err(need) => Err(format!("block {number} needs {need}")),
    };
    blocks.iter().zip(1..).map(read).collect()
}

fn read_topic(block: &Value, locale: &str) -> Result<Topic, &'static str> {
    let is_label = |label: &String| {
        label.len() <= LONGEST_LABEL
            && label.starts_with(|c: char| c.is_ascii_lowercase())
            && label.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    let label = plain(&block["label"])
        .map(|label| label.to_lowercase())
        .filter(is_label);
    let label = label
        .ok_or("a \"label\" of up to 64 letters, digits and underscores, starting with a letter")?;
    let name = localised(&block["displayName"], locale).ok_or("a \"displayName\"")?;
    let hint = localised(&block["extractionHint"], locale).ok_or("an \"extractionHint\"")?;
    let characters = match &block["maxChars"] {
        Value::Null => WORLD_CHARACTERS,
        given => {
            let number = plain(given).and_then(|number| number.parse::<f64>().ok());
            let whole = number.filter(|number| *number >= 1.0 && number.fract() == 0.0);
            whole.ok_or("a whole number above 0 for \"maxChars\"")? as usize
        }
    };
    let name = text::clip(&name, LONGEST_NAME).to_owned();
    let icon = plain(&block["icon"]).unwrap_or_default();
    Ok(Topic {
        label,
        name,
        icon: text::clip(&icon, LONGEST_NAME).to_owned(),
        hint,
        characters,
    })
}

fn plain(value: &Value) -> Option<String> {
    let text = match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        _ => return None,
    };
    (!text.is_empty()).then_some(text)
}

/// From a map, the text for the world's tag, else its language, else English, else the first.
fn localised(value: &Value, locale: &str) -> Option<String> {
    let Value::Object(by_tag) = value else {
        return plain(value);
    };
    let spell = |tag: &str| tag.to_lowercase().replace('_', "-");
    let language = |tag: &str| spell(tag.split(['-', '_']).next().unwrap_or_default());
    let distance = |tag: &str| {
        (
            spell(tag) != spell(locale),
            language(tag) != language(locale),
            language(tag) != "en",
        )
    };
    let texts = by_tag
        .iter()
        .filter_map(|(tag, text)| Some((distance(tag), plain(text)?)));
    texts
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, text)| text)
}
