//! Making a prompt fit the `fast` model, however long the texts that it quotes.

use footlight_sdk::models::Message;
use footlight_sdk::prompt::count_tokens;
use footlight_sdk::{Error, Result, templates};
use serde::Serialize;

/// A text that is cut shorter than this tells the model nothing.
const SHORTEST: u32 = 24;
const OMISSION: &str = " […] ";

/// An entry or a summary, as the templates see it.
#[derive(Clone, Serialize)]
pub struct Line {
    /// "narration", an action's kind, or "summary".
    pub kind: &'static str,
    pub actor: Option<String>,
    pub text: String,
    #[serde(skip)]
    pub tokens: u32,
}

impl Line {
    /// Leaves out the middle, since a passage's end matters as much as its start.
    fn abridged(&self, tokens: u32) -> Self {
        if self.tokens <= tokens {
            return self.clone();
        }
        let length = self.text.len();
        let half = (length as u64 * u64::from(tokens) / u64::from(self.tokens) / 2) as usize;
        let start = &self.text[..self.text.floor_char_boundary(half)];
        let end = &self.text[self.text.ceil_char_boundary(length - half)..];
        Self {
            kind: self.kind,
            actor: self.actor.clone(),
            text: [start, OMISSION, end].concat(),
            tokens,
        }
    }
}

#[derive(Serialize)]
struct Variables<'a, T> {
    #[serde(flatten)]
    given: &'a T,
    lines: &'a [Line],
}

/// The templates `NAME-instructions` and `NAME`, with as much of `lines` as `room` allows.
pub fn messages(
    name: &str,
    given: &impl Serialize,
    lines: &[Line],
    room: u32,
) -> Result<[Message; 2]> {
    let mut allowance = room;
    loop {
        let lines = &within(lines, allowance);
        let variables = Variables { given, lines };
        let system = templates::render(&format!("{name}-instructions"), &variables)?;
        let user = templates::render(name, &variables)?;
        let size = count_tokens(&system) + count_tokens(&user);
        if size <= room {
            return Ok([Message::System(system), Message::User(user)]);
        }
        let quoted = allowance.min(lines.iter().map(|line| line.tokens).sum());
        // Dropping a line saves its frame too, so a large excess is taken off by halves.
        let excess = (size - room + room / 50).min(quoted.div_ceil(2));
        allowance = quoted - excess;
        if allowance < SHORTEST {
            return Err(Error::Model(
                "The fast model's context is too small for a summary. Choose a larger one.".into(),
            ));
        }
    }
}

/// Shortens the longest lines. If that is not enough, it keeps an even sample of them.
fn within(lines: &[Line], allowance: u32) -> Vec<Line> {
    let least: u32 = lines.iter().map(|line| line.tokens.min(SHORTEST)).sum();
    let stride = least.div_ceil(allowance.max(1)).max(1) as usize;
    let sample = || lines.iter().step_by(stride);

    let mut sizes: Vec<u32> = sample().map(|line| line.tokens).collect();
    sizes.sort_unstable();
    let (mut left, mut longest) = (allowance, u32::MAX);
    for (index, &size) in sizes.iter().enumerate() {
        let share = left / (sizes.len() - index) as u32;
        if size > share {
            longest = share;
            break;
        }
        left -= size;
    }
    sample().map(|line| line.abridged(longest)).collect()
}
