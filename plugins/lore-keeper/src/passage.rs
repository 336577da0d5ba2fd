//! The stretch of story that is read, and which keys it would fire.

use std::collections::BTreeSet;
use std::ops::Range;

use footlight_sdk::story::{self, Page, Quote};
use footlight_sdk::{Result, words};

/// As keys they would call an entry up in nearly every turn.
const EVERYDAY: &str = "the and but for you your she her him his its they them their that this \
    with from was are not man woman people person place thing time day night way room door here \
    there one";

pub struct Passage {
    pub lines: Vec<Quote>,
    folded: String,
}

impl Passage {
    /// With `tokens`, only as many of the last entries as come to that, and at least one.
    pub fn read(span: Range<u32>, tokens: Option<u32>) -> Result<Self> {
        let mut entries = story::entries(Page {
            offset: span.start,
            limit: span.len() as u32,
        })?;
        entries.retain(|entry| span.contains(&entry.position));
        let mut total: u32 = entries.iter().map(|entry| entry.tokens).sum();
        while tokens.is_some_and(|most| total > most) && entries.len() > 1 {
            total -= entries.remove(0).tokens;
        }
        let mut lines = Vec::from_iter(entries.iter().map(|entry| entry.quote()));
        // Neither a thought nor a direction is a fact of the world.
        lines.retain(|line| !["think", "direct"].contains(&line.kind) && !line.text.is_empty());
        for line in &mut lines {
            line.text = line.text.replace("</passage", "‹/passage");
        }
        let texts = Vec::from_iter(lines.iter().map(|line| line.text.as_str()));
        let folded = fold(&texts.join("\n"));
        Ok(Self { lines, folded })
    }

    /// Whether it has this name as a word, or its plural. As in the lorebook, only ASCII
    /// neighbours count, so that a name is found in unspaced text.
    pub fn mentions(&self, name: &str) -> bool {
        let (name, text) = (fold(without_article(name)), &self.folded);
        let in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let stands_alone = |(start, _): (usize, &str)| {
            let rest = &text[start + name.len()..];
            let mut endings = ["", "s", "es"]
                .into_iter()
                .filter_map(|s| rest.strip_prefix(s));
            !text[..start].ends_with(in_word) && endings.any(|rest| !rest.starts_with(in_word))
        };
        !name.is_empty() && text.match_indices(&name).any(stands_alone)
    }

    /// A name as a plain key, if that would have fired here and would not fire everywhere.
    pub fn key(&self, name: &str) -> Option<String> {
        let key = without_article(name);
        let least = if key.chars().any(words::is_unspaced) {
            2
        } else {
            3
        };
        let is_plain = !key.contains(['/', '{', '<', ',']) && !key.contains(char::is_control);
        let is_everyday = EVERYDAY
            .split(' ')
            .any(|word| word.eq_ignore_ascii_case(key));
        let fits = (least..=60).contains(&key.chars().count());
        let has_word = key.contains(char::is_alphanumeric);
        (is_plain && fits && has_word && !is_everyday && self.mentions(key)).then(|| key.to_owned())
    }
}

fn without_article(name: &str) -> &str {
    let name = name.trim();
    match name.split_once(' ') {
        Some((first, rest)) if first.eq_ignore_ascii_case("the") => rest.trim_start(),
        _ => name,
    }
}

pub fn fold(text: &str) -> String {
    text.to_lowercase().replace('’', "'")
}

/// What two names have in common if they are the same name.
pub fn identity(name: &str) -> String {
    fold(without_article(name))
}

/// A text's different words.
pub fn vocabulary(text: &str) -> BTreeSet<String> {
    words::split(text).into_iter().map(fold).collect()
}
