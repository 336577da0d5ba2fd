//! Finding which entries' keys are in a text, in one pass however many entries there are.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use fancy_regex::{Regex, RegexBuilder};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::LoreEntry;

/// Steps that one pattern may backtrack in one text before it counts as not matching.
const BACKTRACKING: usize = 200_000;

/// How plain keys match where an entry does not say.
#[derive(Clone, Copy)]
pub struct Matching {
    pub case_sensitive: bool,
    pub whole_words: bool,
}

/// For each key of an entry, the indexes of the texts that it is in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeyHits {
    /// Its keys, then its aliases.
    pub keys: Vec<Vec<u32>>,
    pub secondary_keys: Vec<Vec<u32>>,
}

enum Key {
    Plain(String),
    Pattern(Regex),
}

/// The keys of one enabled entry that needs one.
struct Keyed {
    keys: Vec<Key>,
    secondary_keys: Vec<Key>,
    plurals: bool,
    ignores_spaces: bool,
    case_sensitive: Option<bool>,
    whole_words: Option<bool>,
}

pub struct KeyIndex {
    /// By the entry's index.
    entries: BTreeMap<usize, Keyed>,
    /// Every plain key in lower case, and the entries that have each.
    plain: AhoCorasick,
    owners: Vec<Vec<usize>>,
    /// The entries with a pattern for a key, which have to be tried one by one.
    patterned: Vec<usize>,
    /// Whether any entry ignores spaces.
    squeezes: bool,
}

struct Text<'a> {
    written: &'a str,
    straight: String,
    lower: String,
    /// In lower case without spaces, if any entry needs that.
    squeezed: String,
}

impl KeyIndex {
    /// `expand` fills in a key's macros.
    pub fn new(lore: &[LoreEntry], mut expand: impl FnMut(&LoreEntry, &str) -> String) -> Self {
        let (mut entries, mut patterned) = (BTreeMap::new(), Vec::new());
        let mut owners: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, entry) in lore.iter().enumerate() {
            let rules = &entry.activation;
            if !rules.enabled || rules.constant {
                continue;
            }
            let mut read = |key: &String| match Key::read(expand(entry, key).trim()) {
                Key::Plain(key) if entry.ignores_spaces => Key::Plain(squeezed(&key)),
                key => key,
            };
            let keyed = Keyed {
                keys: rules
                    .keys
                    .iter()
                    .chain(&entry.aliases)
                    .map(&mut read)
                    .collect(),
                secondary_keys: rules.secondary_keys.iter().map(read).collect(),
                plurals: rules.plurals,
                ignores_spaces: entry.ignores_spaces,
                case_sensitive: rules.case_sensitive,
                whole_words: rules.whole_words,
            };
            for key in &keyed.keys {
                match key {
                    Key::Plain(key) if key.is_empty() => {}
                    Key::Plain(key) => owners.entry(lower(key)).or_default().push(index),
                    Key::Pattern(_) => patterned.push(index),
                }
            }
            entries.insert(index, keyed);
        }
        let (keys, owners): (Vec<_>, _) = owners.into_iter().unzip();
        let plain = AhoCorasick::builder()
            .kind(Some(AhoCorasickKind::NoncontiguousNFA))
            .build(keys)
            .expect("keys come to far less than 2 GiB");
        Self {
            squeezes: entries.values().any(|keyed| keyed.ignores_spaces),
            entries,
            plain,
            owners,
            patterned,
        }
    }

    /// The entries with a key or alias in any of the texts, by index.
    pub fn scan(&self, texts: &[String], usual: Matching) -> Vec<(usize, KeyHits)> {
        let texts: Vec<Text> = texts
            .iter()
            .map(|written| Text {
                written,
                straight: straight(written),
                lower: lower(written),
                squeezed: match self.squeezes {
                    true => squeezed(&lower(written)),
                    false => String::new(),
                },
            })
            .collect();
        let mut seen = vec![false; self.owners.len()];
        let mut likely = self.patterned.clone();
        for text in texts.iter().flat_map(|text| [&text.lower, &text.squeezed]) {
            for found in self.plain.find_overlapping_iter(text) {
                if !std::mem::replace(&mut seen[found.pattern()], true) {
                    likely.extend(&self.owners[found.pattern()]);
                }
            }
        }
        likely.sort_unstable();
        likely.dedup();

        let hits = |index: usize| {
            let entry = &self.entries[&index];
            let find = |keys: &[Key]| -> Vec<Vec<u32>> {
                let holders = |key| {
                    let numbered = (0..).zip(&texts);
                    let holding = numbered.filter(|(_, text)| entry.is_in(key, text, usual));
                    holding.map(|(number, _)| number).collect()
                };
                keys.iter().map(holders).collect()
            };
            let keys = find(&entry.keys);
            let hits = keys.iter().any(|found| !found.is_empty()).then(|| KeyHits {
                secondary_keys: find(&entry.secondary_keys),
                keys,
            });
            Some((index, hits?))
        };
        likely.into_iter().filter_map(hits).collect()
    }
}

impl Keyed {
    fn is_in(&self, key: &Key, text: &Text, usual: Matching) -> bool {
        let key = match key {
            Key::Pattern(pattern) => return pattern.is_match(text.written).unwrap_or(false),
            Key::Plain(key) if key.is_empty() => return false,
            Key::Plain(key) if self.ignores_spaces => return text.squeezed.contains(&lower(key)),
            Key::Plain(key) => key,
        };
        let (key, text) = match self.case_sensitive.unwrap_or(usual.case_sensitive) {
            true => (straight(key), text.straight.as_str()),
            false => (lower(key), text.lower.as_str()),
        };
        if !self.whole_words.unwrap_or(usual.whole_words) || key.contains(char::is_whitespace) {
            return text.contains(&key);
        }
        let endings: &[&str] = if self.plurals {
            &["", "s", "es"]
        } else {
            &[""]
        };
        text.match_indices(&key).any(|(start, _)| {
            let end = start + key.len();
            endings.iter().any(|ending| {
                text[end..].starts_with(ending) && stands_alone(text, start..end + ending.len())
            })
        })
    }
}

/// Only ASCII neighbours count, so that a Chinese or Japanese key matches in unspaced text.
fn stands_alone(text: &str, word: Range<usize>) -> bool {
    let in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    !text[..word.start].ends_with(in_word) && !text[word.end..].starts_with(in_word)
}

/// Models write curly apostrophes where authors type straight ones, and some editors save an
/// accent apart from its letter.
fn straight(text: &str) -> String {
    let straight = text.replace('’', "'");
    match is_nfc(&straight) {
        true => straight,
        false => straight.nfc().collect(),
    }
}

fn lower(text: &str) -> String {
    straight(&text.to_lowercase())
}

fn squeezed(text: &str) -> String {
    text.replace(' ', "")
}

impl Key {
    /// A pattern that does not compile is plain text.
    fn read(key: &str) -> Self {
        pattern(key).map_or_else(|| Self::Plain(key.to_owned()), Self::Pattern)
    }
}

/// Whether a key is a `/pattern/flags` that compiles.
pub fn is_pattern(key: &str) -> bool {
    pattern(key).is_some()
}

/// Reads JavaScript's `/pattern/flags`.
fn pattern(key: &str) -> Option<Regex> {
    let (source, flags) = key.strip_prefix('/')?.rsplit_once('/')?;
    if source.is_empty() || !flags.chars().all(|flag| "gimsuy".contains(flag)) {
        return None;
    }
    let inline: String = flags.chars().filter(|flag| "ims".contains(*flag)).collect();
    let mut translated = match inline.is_empty() {
        true => String::new(),
        false => format!("(?{inline})"),
    };
    // JavaScript's word characters and digits are ASCII, where Rust's are all of Unicode.
    const EDGE: &str = "(?:(?<![0-9A-Za-z_])(?=[0-9A-Za-z_])|(?<=[0-9A-Za-z_])(?![0-9A-Za-z_]))";
    let (mut characters, mut in_class) = (source.chars(), false);
    while let Some(character) = characters.next() {
        match character {
            '\\' => match characters.next()? {
                'b' if !in_class => translated += EDGE,
                'B' if !in_class => translated += &format!("(?!{EDGE})"),
                'w' => translated += "[0-9A-Za-z_]",
                'W' => translated += "[^0-9A-Za-z_]",
                'd' => translated += "[0-9]",
                'D' => translated += "[^0-9]",
                literal @ ('/' | '<' | '>') => translated.push(literal),
                other => translated.extend(['\\', other]),
            },
            '/' => return None,
            '[' if !in_class && characters.as_str().starts_with("^]") => {
                translated += "(?s:.)";
                characters.nth(1);
            }
            '[' | '&' | '~' if in_class => translated.extend(['\\', character]),
            other => {
                in_class = other == '[' || in_class && other != ']';
                translated.push(other);
            }
        }
    }
    if flags.contains('y') {
        translated = format!(r"\A(?:{translated})");
    }
    RegexBuilder::new(&translated)
        // Without this, each position that is tried counts as a step, so long texts never match.
        .seek(true)
        .backtrack_limit(BACKTRACKING)
        .build()
        .ok()
}
