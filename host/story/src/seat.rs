//! The player's place in a story, and what it lets them do.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::ActionKind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seat {
    #[default]
    Player,
    Host,
    Spectator,
    Author,
}

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a seat: use player, host, author or spectator")]
pub struct UnknownSeat(String);

impl Seat {
    pub const ALL: [Self; 4] = [Self::Player, Self::Host, Self::Author, Self::Spectator];

    /// What may be typed from this seat. The first is what a plain line means.
    pub fn inputs(self) -> &'static [ActionKind] {
        match self {
            Self::Player => &[ActionKind::Do, ActionKind::Say, ActionKind::Think],
            Self::Host => &[ActionKind::Direct],
            Self::Author => &[ActionKind::Direct, ActionKind::Write],
            Self::Spectator => &[],
        }
    }

    /// Whether it may ask for a round without an action.
    pub fn may_advance(self) -> bool {
        self != Self::Player
    }

    /// Whether it may edit entries and use plugins' buttons and commands.
    pub fn may_intervene(self) -> bool {
        self != Self::Spectator
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Player => "player",
            Self::Host => "host",
            Self::Author => "author",
            Self::Spectator => "spectator",
        })
    }
}

impl FromStr for Seat {
    type Err = UnknownSeat;

    fn from_str(text: &str) -> Result<Self, UnknownSeat> {
        let named = |seat: &Self| seat.to_string().eq_ignore_ascii_case(text.trim());
        Self::ALL
            .into_iter()
            .find(named)
            .ok_or_else(|| UnknownSeat(text.to_owned()))
    }
}
