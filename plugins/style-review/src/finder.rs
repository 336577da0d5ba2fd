//! Finding what a run of replies repeats. Nothing in here calls the host.

mod findings;
mod judging;
mod language;
mod names;
mod repeats;
mod text;
mod tokens;

pub use findings::{Finding, Kind, LONGEST_PHRASE, Remark, Severity, find};
pub use names::Known;
pub use text::{Text, Uses};
pub use tokens::has_words;
