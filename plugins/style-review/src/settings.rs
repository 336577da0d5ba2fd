//! The settings. The player's two lists are among them, so that undo leaves them alone.

use footlight_sdk::{Result, settings};
use serde::{Deserialize, Deserializer};

/// Lines that are read of each list.
pub const LONGEST_LIST: usize = 200;

#[derive(Deserialize)]
pub struct Settings {
    pub steer: bool,
    pub replies: usize,
    pub review: bool,
    pub every: usize,
    #[serde(deserialize_with = "lines")]
    pub avoid: Vec<String>,
    #[serde(deserialize_with = "lines")]
    pub allow: Vec<String>,
}

impl Settings {
    pub fn load() -> Result<Self> {
        settings::load()
    }

    /// Of a longer list, the end, where the panel adds to it.
    pub fn read(list: &[String]) -> &[String] {
        &list[list.len().saturating_sub(LONGEST_LIST)..]
    }
}

fn lines<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    let text = String::deserialize(from)?;
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    Ok(lines.map(str::to_owned).collect())
}
