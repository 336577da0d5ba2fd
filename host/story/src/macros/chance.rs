//! The macros that draw or roll.

use std::hash::Hasher;

use siphasher::sip::SipHasher13;

const MOST_DICE: u32 = 100;

/// A number that is fixed by a seed, a macro's place in its text, and which die it is for.
///
/// Saved stories draw their picks again, so neither the algorithm nor these bytes may change.
pub(super) fn draw(seed: u64, (label, at): (&str, usize), die: u32) -> u64 {
    let mut hasher = SipHasher13::new();
    hasher.write(&seed.to_le_bytes());
    hasher.write(label.as_bytes());
    hasher.write(&[0xff]);
    hasher.write(&(at as u64).to_le_bytes());
    hasher.write(&die.to_le_bytes());
    hasher.finish()
}

/// Items are written `a,b`, where `\,` is a comma, or `:a::b`.
pub(super) fn one_of(items: &str, draw: u64) -> String {
    let mut items: Vec<String> = match items.strip_prefix(':') {
        Some(items) => items.split("::").map(str::to_owned).collect(),
        None => {
            let item = |item: &str| item.trim().replace('\0', ",");
            items.replace("\\,", "\0").split(',').map(item).collect()
        }
    };
    items.swap_remove((draw % items.len() as u64) as usize)
}

/// The total of `6`, `d6` or `2d6+3`.
pub(super) fn throw(dice: &str, draw: impl Fn(u32) -> u64) -> Option<i64> {
    let dice = dice.replace(' ', "").to_ascii_lowercase();
    let (dice, bonus) = dice.split_at(dice.find(['+', '-']).unwrap_or(dice.len()));
    let (count, sides) = dice.split_once('d').unwrap_or(("", dice));
    let count: u32 = if count.is_empty() {
        1
    } else {
        count.parse().ok()?
    };
    let bonus: i32 = if bonus.is_empty() {
        0
    } else {
        bonus.parse().ok()?
    };
    let sides: u32 = sides.parse().ok()?;
    let faces = (0..count).map(|die| 1 + (draw(die) % u64::from(sides)) as i64);
    ((1..=MOST_DICE).contains(&count) && sides > 0).then(|| faces.sum::<i64>() + i64::from(bonus))
}
