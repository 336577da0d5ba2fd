//! Tells the story like a novel, one scene a turn.

use footlight_prose::{Desk, Teller};
use footlight_sdk::{Advice, Occasion, Result, Segment, narration};

struct Narrator;
footlight_sdk::plugin!(Narrator: narration);
footlight_sdk::plugin!(Desk: tools, views, actions);

impl narration::Guest for Narrator {
    fn narrate(occasion: Occasion) -> Result<Advice> {
        Teller::new(occasion)?.tell()?;
        Ok(Advice::User)
    }

    fn format(segments: Vec<Segment>) -> String {
        footlight_prose::format(&segments)
    }

    fn parse(text: String) -> Vec<Segment> {
        footlight_prose::parse(&text)
    }
}
