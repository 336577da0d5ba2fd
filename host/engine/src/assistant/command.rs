//! What a player asks of the assistant.

use crate::{Error, Result};

pub const HELP: &str = "\
/approve N… or all   Saves those changes, with what they build on
/reject N… or all    Drops them, with what builds on them
/pending             Shows the changes that wait
/idea TEXT           Proposes a scenario, its cast, a persona and a lorebook
/play [N]            Approves a new scenario with its new items, and starts a story
/world [N]           Approves the same, and writes it as a world's folder
/wiki NAME or off    Names the one wiki that it may read: a Fandom name or an address
/prompts SET         Uses a prompt set, or default
/inspect             Shows the requests and answers for your last message
/clear               Starts a new conversation. Pending changes stay";

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Say(String),
    /// Turns one line into a scenario and all that it needs.
    Idea(String),
    Approve(Which),
    Reject(Which),
    /// Approves a new scenario and the new items that it links to. Without a number it is the newest.
    Adopt(Option<u32>, Then),
    /// A Fandom name or an address.
    Wiki(Option<String>),
    Prompts(String),
    /// Answered with [`super::Event::Inspected`].
    Inspect,
    Clear,
    /// Catches up with what has changed elsewhere.
    Refresh,
    Stop,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Which {
    /// All that this client has been shown.
    All,
    These(Vec<u32>),
}

/// What becomes of a scenario once it is approved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Then {
    Play,
    WriteWorld,
}

impl Command {
    /// A typed line: a slash command, or else a message.
    pub fn parse(line: &str) -> Result<Self> {
        let line = line.trim();
        let Some(command) = line.strip_prefix('/') else {
            return Ok(Self::Say(line.to_owned()));
        };
        let (name, rest) = command
            .split_once(char::is_whitespace)
            .map_or((command, ""), |(name, rest)| (name, rest.trim()));
        let usage = |example: &str| Error::request(format!("Write it as in /{name} {example}."));
        let number = |word: &str| word.trim_start_matches('#').parse::<u32>().ok();
        let which = || {
            let words = rest.split([' ', ',']).filter(|word| !word.is_empty());
            match words.map(number).collect::<Option<Vec<_>>>() {
                _ if rest.eq_ignore_ascii_case("all") => Ok(Which::All),
                Some(numbers) if !numbers.is_empty() => Ok(Which::These(numbers)),
                _ => Err(usage(&format!("2 3, or /{name} all"))),
            }
        };
        let adopt = |then| match number(rest) {
            None if !rest.is_empty() => Err(usage("2")),
            number => Ok(Self::Adopt(number, then)),
        };
        match (name.to_lowercase().as_str(), rest) {
            ("approve", _) => which().map(Self::Approve),
            ("reject", _) => which().map(Self::Reject),
            ("pending", _) => Ok(Self::Refresh),
            ("idea", _) => Ok(Self::Idea(rest.to_owned())),
            ("play", _) => adopt(Then::Play),
            ("world", _) => adopt(Then::WriteWorld),
            ("wiki", "") => Err(usage("discworld, with an address, or with off")),
            ("wiki", "off") => Ok(Self::Wiki(None)),
            ("wiki", _) => Ok(Self::Wiki(Some(rest.to_owned()))),
            ("prompts", "") => Err(usage("default, or with a set's name")),
            ("prompts", _) => Ok(Self::Prompts(rest.to_owned())),
            ("inspect", _) => Ok(Self::Inspect),
            ("clear", _) => Ok(Self::Clear),
            _ => Err(Error::request(format!(
                "The assistant has no command /{name}. It has /approve, /reject, /pending, /idea, \
                 /play, /world, /wiki, /prompts, /inspect and /clear."
            ))),
        }
    }

    /// Whether it waits for a model or a wiki.
    pub fn can_be_stopped(&self) -> bool {
        matches!(self, Self::Say(_) | Self::Idea(_) | Self::Wiki(Some(_)))
    }
}
