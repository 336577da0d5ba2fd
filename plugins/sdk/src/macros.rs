//! The macros of character cards and lorebooks, such as `{{user}}` and `{{roll:2d6}}`.
//!
//! Case and inner spaces make no difference, and a macro that is not known stays as written.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::dice::Dice;
use crate::story::{self, Page};
use crate::{Result, data, random};

/// Where the story's seed for `{{pick}}` is kept in the plugin's data.
const SEED: &str = "macros/seed";
const TAGS: [(&str, Macro); 3] = [
    ("<user>", Macro::User),
    ("<bot>", Macro::Char),
    ("<char>", Macro::Char),
];

/// Fills in macros, reading from the story only what they ask for.
#[derive(Default)]
pub struct Macros {
    user: Option<String>,
    character: Option<String>,
    seed: Option<u64>,
}

#[derive(Clone, Copy)]
enum Macro<'a> {
    User,
    Char,
    Newline,
    Note,
    Random(&'a str),
    Pick(&'a str),
    Roll(&'a str),
}

/// Whether a text reads differently from turn to turn, and so has no place in the prompt's prefix.
pub fn vary(text: &str) -> bool {
    let mut varies = false;
    let noted = replace(text, |found, _| {
        varies |= matches!(found, Macro::Random(_) | Macro::Roll(_));
        Ok(String::new())
    });
    noted.is_ok() && varies
}

impl Macros {
    /// `label` names the text, so that two texts draw differently. A retry draws the same.
    ///
    /// A story's first `{{pick}}` stages a seed in the plugin's data, so a view cannot call this.
    pub fn expand(&mut self, text: &str, label: &str) -> Result<String> {
        replace(text, |found, offset| {
            let roll = |die: u32| random::roll(&format!("macro/{label}/{offset}/{die}"));
            Ok(match found {
                Macro::User => kept(&mut self.user, || Ok(story::get_seating()?.current.name))?,
                Macro::Char => kept(&mut self.character, first_of_cast)?,
                Macro::Newline => "\n".to_owned(),
                Macro::Note => String::new(),
                Macro::Random(items) => one_of(items, roll(0)),
                Macro::Pick(items) => {
                    let mut draw = DefaultHasher::new();
                    (kept(&mut self.seed, seed)?, label, offset).hash(&mut draw);
                    one_of(items, draw.finish())
                }
                Macro::Roll(dice) => throw(dice, roll).map_or_else(String::new, |n| n.to_string()),
            })
        })
    }
}

fn kept<T: Clone>(slot: &mut Option<T>, read: impl FnOnce() -> Result<T>) -> Result<T> {
    match slot {
        Some(value) => Ok(value.clone()),
        None => Ok(slot.insert(read()?).clone()),
    }
}

/// In a story with no cast, the world stands in.
fn first_of_cast() -> Result<String> {
    let characters = story::characters(Page {
        offset: 0,
        limit: 64,
    })?;
    match characters.into_iter().find(|c| c.authored && !c.player) {
        Some(character) => Ok(character.name),
        None => Ok(story::get_world()?.name),
    }
}

/// A roll changes with every turn, so the first one is kept.
fn seed() -> Result<u64> {
    if let Some(seed) = data::get(SEED)? {
        return Ok(seed);
    }
    let seed = random::roll(SEED);
    data::set(SEED, &seed)?;
    Ok(seed)
}

/// Replaces each macro, innermost first, given where it ends. What replaces it is not read again.
fn replace(text: &str, mut value: impl FnMut(Macro, usize) -> Result<String>) -> Result<String> {
    let (mut done, mut rest) = (String::with_capacity(text.len()), text);
    let mut opened = Vec::new();
    while let Some(at) = rest.bytes().position(|byte| b"{}<".contains(&byte)) {
        done += &rest[..at];
        rest = &rest[at..];
        let offset = text.len() - rest.len();
        let is_next = |tag: &str| {
            rest.get(..tag.len())
                .is_some_and(|next| next.eq_ignore_ascii_case(tag))
        };
        let mut taken = 2;
        if let Some((tag, found)) = TAGS.iter().find(|(tag, _)| is_next(tag)) {
            done += &value(*found, offset)?;
            taken = tag.len();
        } else if is_next("{{") && !is_next("{{{") {
            opened.push(done.len());
            done += "{{";
        } else if let Some(start) = opened.pop_if(|_| is_next("}}")) {
            match read(&done[start + 2..]) {
                Some(found) => {
                    let value = value(found, offset)?;
                    done.replace_range(start.., &value);
                }
                None => done += "}}",
            }
        } else {
            done += &rest[..1];
            taken = 1;
        }
        rest = &rest[taken..];
    }
    Ok(done + rest)
}

fn read(inside: &str) -> Option<Macro<'_>> {
    let inside = inside.trim();
    if inside.starts_with("//") {
        return Some(Macro::Note);
    }
    let after = inside.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let name = inside[..inside.len() - after.len()].to_ascii_lowercase();
    let argument = after.trim_start().strip_prefix(':');
    match (name.as_str(), after, argument) {
        ("user", "", _) => Some(Macro::User),
        ("char", "", _) => Some(Macro::Char),
        ("newline", "", _) => Some(Macro::Newline),
        ("random", _, Some(items)) => Some(Macro::Random(items)),
        ("pick", _, Some(items)) => Some(Macro::Pick(items)),
        ("roll", _, Some(dice)) => Some(Macro::Roll(dice.trim_start_matches(':'))),
        ("roll", dice, _) if dice.starts_with(' ') => Some(Macro::Roll(dice)),
        _ => None,
    }
}

/// Items are written `a,b`, where `\,` is a comma, or `:a::b`.
fn one_of(items: &str, draw: u64) -> String {
    let mut items: Vec<String> = match items.strip_prefix(':') {
        Some(items) => items.split("::").map(str::to_owned).collect(),
        None => {
            let item = |item: &str| item.trim().replace('\0', ",");
            items.replace("\\,", "\0").split(',').map(item).collect()
        }
    };
    items.swap_remove((draw % items.len() as u64) as usize)
}

fn throw(dice: &str, roll: impl Fn(u32) -> u64) -> Option<i64> {
    let dice: Dice = dice.parse().ok()?;
    Some(dice.faces(roll).iter().sum::<i64>() + i64::from(dice.bonus))
}
