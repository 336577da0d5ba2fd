//! What the player's character adds to a roll.

use footlight_sdk::stats::{self, Bounds, Holders, Scale, Stat, Value};
use footlight_sdk::text::clip;
use footlight_sdk::{Result, bag, story};
use serde::Serialize;

/// The most that a stat adds to a d20, or takes from it.
const LARGEST_MODIFIER: i64 = 10;
const LONGEST_DESCRIPTION: usize = 120;

pub struct Ability {
    pub name: String,
    pub description: String,
    pub value: i64,
    pub max: i64,
    pub modifier: i64,
    /// The bonuses of what is equipped.
    pub equipment: i64,
}

/// What stays true of an ability, for the prompt's prefix.
#[derive(Serialize)]
pub struct Described {
    name: String,
    description: String,
}

pub fn described() -> Result<Vec<Described>> {
    let describe = |stat: Stat| Described {
        description: clip(&stat.description, LONGEST_DESCRIPTION).to_owned(),
        name: stat.name,
    };
    let stats = stats::all()?.into_iter();
    Ok(stats.filter(is_rolled).map(describe).collect())
}

fn is_rolled(stat: &Stat) -> bool {
    stat.ability && matches!(stat.holders, Holders::Players | Holders::Everyone)
}

/// Those of the character that the story follows now.
pub fn of_player() -> Result<Vec<Ability>> {
    if !stats::all()?.iter().any(is_rolled) {
        return Ok(Vec::new());
    }
    let stats = stats::of(Some(&story::get_seating()?.current.name))?;
    let equipped = bag::carried()?.into_iter().filter(|item| item.equipped);
    let bonuses: Vec<_> = equipped.flat_map(|item| item.bonuses).collect();
    let ability = |(stat, value): (Stat, Value)| {
        let (true, Scale::Number(bounds), Value::Number(value)) =
            (is_rolled(&stat), stat.scale, value)
        else {
            return None;
        };
        let own = bonuses.iter().filter(|(name, _)| *name == stat.name);
        Some(Ability {
            equipment: own.map(|(_, bonus)| i64::from(*bonus)).sum(),
            modifier: modifier(value, bounds),
            max: bounds.max,
            value,
            name: stat.name,
            description: stat.description,
        })
    };
    Ok(stats.into_iter().filter_map(ability).collect())
}

/// A value on a wide scale would drown the die, so that scale is mapped onto 0 to 10.
fn modifier(value: i64, Bounds { min, max }: Bounds) -> i64 {
    if min >= -LARGEST_MODIFIER && max <= LARGEST_MODIFIER {
        return value;
    }
    let span = (max - min).max(1);
    ((value - min) * LARGEST_MODIFIER + span / 2) / span
}

/// The ability that these words start with, and the words after its name.
pub fn leading<'a, 'w>(
    abilities: &'a [Ability],
    words: &'w [&'w str],
) -> Option<(&'a Ability, &'w [&'w str])> {
    let named = |ability: &'a Ability| {
        let (name, rest) = words.split_at_checked(ability.name.split_whitespace().count())?;
        bag::same_name(&ability.name, &name.join(" ")).then_some((ability, rest))
    };
    let fitting = abilities.iter().filter_map(named);
    fitting.min_by_key(|(_, rest)| rest.len())
}

pub fn names(abilities: &[Ability]) -> String {
    let names: Vec<&str> = abilities.iter().map(|ability| &*ability.name).collect();
    names.join(", ")
}
