//! Where a request first differs from the one before, which is as far as a server can reuse its work.

use footlight_models::Part;
use serde::Serialize;

/// Characters that are quoted before that point, and after it.
const BEFORE: usize = 60;
const AFTER: usize = 160;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    /// The share of this request's characters that come before it, from 0 to 1.
    pub shared: f64,
    /// The message that it is in, counting from 1. `None` if this request has nothing new.
    pub message: Option<usize>,
    pub role: String,
    /// The last words that both have, and how each goes on.
    pub common: String,
    pub was: String,
    pub now: String,
}

impl Difference {
    pub(super) fn between(earlier: &[Part], later: &[Part]) -> Self {
        let whole = earlier
            .iter()
            .zip(later)
            .take_while(|(a, b)| a == b)
            .count();
        let role = later.get(whole).map_or("", |part| &part.role);
        let now = later.get(whole).map_or("", |part| &part.text);
        let (was, same) = match earlier.get(whole) {
            Some(part) if part.role == role => {
                let pairs = part
                    .text
                    .chars()
                    .zip(now.chars())
                    .take_while(|(a, b)| a == b);
                (part.text.as_str(), pairs.map(|(a, _)| a.len_utf8()).sum())
            }
            other => (other.map_or("", |part| &part.text), 0),
        };
        let size =
            |parts: &[Part]| -> usize { parts.iter().map(|it| it.text.chars().count()).sum() };
        let within = now[..same].chars().count();
        Self {
            shared: (size(&later[..whole]) + within) as f64 / size(later).max(1) as f64,
            message: (whole < later.len()).then_some(whole + 1),
            role: role.to_owned(),
            common: now[..same]
                .chars()
                .skip(within.saturating_sub(BEFORE))
                .collect(),
            was: beginning(&was[same..]),
            now: beginning(&now[same..]),
        }
    }
}

fn beginning(text: &str) -> String {
    match text.char_indices().nth(AFTER) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
