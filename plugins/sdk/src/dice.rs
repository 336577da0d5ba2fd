//! Dice as people write them: `6`, `d6` or `2d6+3`.

use std::fmt;
use std::str::FromStr;

const MOST_DICE: u32 = 100;

/// Some dice of one kind, and a number that is added to their total.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dice {
    count: u32,
    sides: u32,
    pub bonus: i32,
}

impl Dice {
    pub const D20: Self = Self {
        count: 1,
        sides: 20,
        bonus: 0,
    };

    /// What each die shows. `roll` gives a random number for a die's index.
    pub fn faces(self, roll: impl Fn(u32) -> u64) -> Vec<i64> {
        let face = |die| 1 + (roll(die) % u64::from(self.sides)) as i64;
        (0..self.count).map(face).collect()
    }

    /// Whether it is one twenty-sided die, with or without a bonus.
    pub fn is_d20(self) -> bool {
        (self.count, self.sides) == (1, 20)
    }
}

impl FromStr for Dice {
    /// The rule that was broken, in words for the player.
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let written = written.replace(' ', "").replace('−', "-");
        let written = written.to_ascii_lowercase();
        let (dice, bonus) = written.split_at(written.find(['+', '-']).unwrap_or(written.len()));
        let (count, sides) = dice.split_once('d').unwrap_or(("", dice));
        let number = |text: &str, most: u32, what: &str| {
            let number = text.parse().ok().filter(|n| (1..=most).contains(n));
            number.ok_or_else(|| format!("the number of {what} must be from 1 to {most}"))
        };
        Ok(Self {
            count: match count {
                "" => 1,
                count => number(count, MOST_DICE, "dice")?,
            },
            sides: number(sides, u32::MAX, "sides")?,
            bonus: match bonus {
                "" => 0,
                bonus => bonus
                    .parse()
                    .map_err(|_| "only one whole number can be added or taken away")?,
            },
        })
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count > 1 {
            write!(f, "{}", self.count)?;
        }
        write!(f, "d{}", self.sides)?;
        match self.bonus {
            0 => Ok(()),
            bonus => write!(f, "{bonus:+}"),
        }
    }
}
