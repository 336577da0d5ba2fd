//! Tells the story through what its characters say, alone or around the lines of actors.

mod round;

use footlight_prose::{Desk, Teller};
use footlight_sdk::{Advice, Occasion, Result, Segment, ensemble, narration, settings};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Settings {
    max_actors: u32,
}

struct DialogueNarrator;
footlight_sdk::plugin!(DialogueNarrator: narration);
footlight_sdk::plugin!(Desk: tools, views, actions);

impl narration::Guest for DialogueNarrator {
    fn narrate(occasion: Occasion) -> Result<Advice> {
        let plan = match occasion {
            Occasion::Continuation(_) => None,
            Occasion::Action(_) | Occasion::Advance => {
                ensemble::make_plan(settings::load::<Settings>()?.max_actors)?
            }
        };
        let teller = Teller::new(occasion)?;
        match plan.filter(|plan| !plan.actors.is_empty()) {
            Some(plan) => round::play(&teller, &plan),
            None => teller.tell().map(|()| Advice::User),
        }
    }

    fn format(segments: Vec<Segment>) -> String {
        footlight_prose::format(&segments)
    }

    fn parse(text: String) -> Vec<Segment> {
        footlight_prose::parse(&text)
    }
}
