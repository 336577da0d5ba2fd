//! The ids of worlds, packs and prompt sets, which come from names in any script.

use std::iter;

use footlight_story::fold_name;
use unicode_normalization::char::is_combining_mark;

use crate::is_folder_name;

/// Of an id that an author writes.
const LONGEST: usize = 64;
/// Of one that is made from a name. It leaves room for a number, and fits any file system.
const LONGEST_MADE: usize = 48;

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || is_combining_mark(c)
}

/// A name's letters and digits in lower case, with hyphens between its words. A folder may be
/// called "The Salt Ledger", and people may type an id in any case.
pub(crate) fn id_from(name: &str) -> String {
    let folded = fold_name(name);
    let words: Vec<String> = match folded.contains(char::is_alphanumeric) {
        true => {
            let words = folded.split(|c| !is_letter(c));
            let words = words.filter(|word| word.contains(char::is_alphanumeric));
            words.map(str::to_owned).collect()
        }
        // Two names that are all emoji must still differ.
        false => {
            let symbols = folded.chars().filter(|c| !c.is_ascii());
            symbols.map(|c| format!("{:x}", u32::from(c))).collect()
        }
    };
    words.join("-")
}

/// An id as an author wrote it, or else the fix.
pub(crate) fn parse_id(text: &str) -> Result<String, String> {
    let is_plain = text.chars().all(|c| is_letter(c) || c == '-');
    match is_plain && text.contains(char::is_alphanumeric) && text.chars().count() <= LONGEST {
        true => Ok(id_from(text)),
        false => Err(format!("Use up to {LONGEST} letters, digits and hyphens.")),
    }
}

/// `night-ferry`, `night-ferry-2` and so on without end, each fit to be a file's name. `kind`
/// stands in for a name that has nothing an id can hold.
pub fn ids_for(name: &str, kind: &str) -> impl Iterator<Item = String> + use<> {
    let id: String = id_from(name).chars().take(LONGEST_MADE).collect();
    let id = match id.trim_end_matches('-') {
        "" => kind.to_owned(),
        id => id.to_owned(),
    };
    let ids = iter::once(id.clone()).chain((2..).map(move |number| format!("{id}-{number}")));
    ids.filter(|id| is_folder_name(id))
}
