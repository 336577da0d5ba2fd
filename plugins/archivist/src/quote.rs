//! Story text for a prompt, marked with who wrote it and when it happened.

use footlight_sdk::story::Quote;
use footlight_sdk::text::clip;
use footlight_sdk::{Entry, Result, templates};

/// The characters of a name, title or time.
pub const LONGEST_LABEL: usize = 60;
/// In tokens: a label's fixed words, and the line breaks after the text.
const LABEL: u32 = 12;
/// No token is longer than this in ordinary text, so what lies beyond need not be counted.
pub const TOKEN_CHARACTERS: usize = 12;

pub fn of(entry: &Entry) -> Quote {
    let quote = entry.quote();
    let short = |label: String| clip(&label, LONGEST_LABEL).to_owned();
    Quote {
        actor: quote.actor.map(short),
        time: quote.time.map(short),
        ..quote
    }
}

/// At least as many tokens as the label takes.
pub fn label_tokens(quote: &Quote) -> u32 {
    let labels = [&quote.actor, &quote.time].into_iter().flatten();
    LABEL + labels.map(|label| label.len() as u32 / 2).sum::<u32>()
}

pub fn render(quotes: &[Quote]) -> Result<String> {
    templates::render("quotes", &serde_json::json!({ "quotes": quotes }))
}
