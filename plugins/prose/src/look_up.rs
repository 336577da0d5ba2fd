//! The tool with which a narrating model reads a character's sheet.

use footlight_sdk::story::{self, Lookup};
use footlight_sdk::tools::{self, Tool};
use footlight_sdk::{Result, templates};
use serde::{Deserialize, Serialize};

use crate::{Desk, Sheet};

const PARAMETERS: &str =
    r#"{"type":"object","properties":{"name":{"type":"string"}},"required":["name"]}"#;

#[derive(Deserialize)]
struct Arguments {
    name: String,
}

#[derive(Serialize)]
struct Answer<'a> {
    asked: &'a str,
    character: Option<Sheet<'a>>,
    ambiguous: bool,
    /// Those who answer to the name or, if nobody does, whose names come closest.
    names: &'a [String],
}

impl tools::Guest for Desk {
    fn list_tools() -> Result<Vec<Tool>> {
        Ok(vec![tool()])
    }

    fn call(_name: String, arguments: String) -> Result<String> {
        look_up(&arguments)
    }
}

fn tool() -> Tool {
    Tool {
        name: "look_up_character".to_owned(),
        description: "Gives what is known of a character. Use it only for a fact that you need \
                      and have not been given."
            .to_owned(),
        parameters: PARAMETERS.to_owned(),
    }
}

fn look_up(arguments: &str) -> Result<String> {
    let Arguments { name } = serde_json::from_str(arguments)?;
    let found = story::find_character(&name)?;
    let (character, names) = match &found {
        Lookup::Found(character) => (Some(Sheet::current(character)), &[][..]),
        Lookup::Ambiguous(names) | Lookup::Missing(names) => (None, names.as_slice()),
    };
    let answer = Answer {
        asked: &name,
        character,
        ambiguous: matches!(found, Lookup::Ambiguous(_)),
        names,
    };
    Ok(templates::render("look-up", &answer)?.trim().to_owned())
}
