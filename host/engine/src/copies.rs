//! Names for copies of stories and of the vault's items.

use footlight_story::limits;

/// Characters of a copy's name that are left for what marks it as one.
const ROOM: usize = 16;

/// Words the name of a copy, from the original's name and a number that starts at 1.
pub type CopyName = fn(&str, u32) -> String;

pub(crate) fn in_english(name: &str, number: u32) -> String {
    match number {
        1 => format!("{name} (copy)"),
        _ => format!("{name} (copy {number})"),
    }
}

/// The first name for a copy of `original` that is not taken.
pub(crate) fn free_name(original: &str, name: CopyName, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = String::from_iter(original.chars().take(limits::NAME - ROOM));
    let mut names = (1..).map(|number| name(&stem, number));
    names.find(|name| !is_taken(name)).unwrap_or(stem)
}
