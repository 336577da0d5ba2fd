//! Writes the player's next line for them, and answers their questions from outside the story.
//!
//! Nothing here is staged, so none of it reaches the story, memory or a later request.

mod excerpts;
mod line;
mod model;
mod question;

use footlight_sdk::actions::{self, Request};
use footlight_sdk::story::{self, Seat};
use footlight_sdk::views::{self, Button, Element, Form, Input, Placement, View};
use footlight_sdk::{Error, Result, player};

const WRITE_BUTTON: &str = "write";
const ASK_FORM: &str = "question";

struct Steering;
footlight_sdk::plugin!(Steering: views, actions);

impl views::Guest for Steering {
    fn render() -> Result<Vec<View>> {
        if story::get_seating()?.seat == Seat::Spectator {
            return Ok(Vec::new());
        }
        let question = Input::new(
            "question",
            "Your question, which stays out of the story",
            "",
        );
        let elements = vec![
            Element::Buttons(vec![Button::new("Write for me", WRITE_BUTTON, "")]),
            Element::Form(Form::new("Ask", ASK_FORM, "", vec![question])),
        ];
        Ok(vec![View::new("Steering", Placement::Composer, elements)])
    }
}

impl actions::Guest for Steering {
    fn act(request: Request) -> Result<()> {
        let text = request.text.trim();
        // A button leaves the composer alone and a form stays open, but a command's line is gone.
        let give_back = |error: &Error| {
            if !text.is_empty() && !matches!(error, Error::Refused(_)) {
                player::fill_composer(&format!("/{} {text}", request.name));
            }
        };
        match request.name.as_str() {
            WRITE_BUTTON => line::write(text),
            "write-for-me" => line::write(text).inspect_err(give_back),
            ASK_FORM => question::answer(request.value("question").unwrap_or_default()),
            "ask" | "ooc" => question::answer(text).inspect_err(give_back),
            other => Err(Error::Refused(format!(
                "There is no action called “{other}”."
            ))),
        }
    }
}
