//! Translations of labels, looked up by the English that was handed over to be shown.

mod po;

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::OnceLock;

pub use self::po::{PoEntry, PoFault, read_po};
use crate::source::{Folder, format_of};

const LARGEST_FILE: usize = 1 << 20;
/// Labels are short. This keeps the cost of patterns from growing with a story's texts.
const LONGEST_LABEL: usize = 2000;
/// What joins labels that are each looked up alone.
const JOINTS: [&str; 2] = ["\n", " · "];
/// The context of titles of cards and rows. Most are a story's words, so they are listed apart.
const TITLE: &str = "title";

/// The `translations/` folder of a plugin, or of a folder of packs.
#[derive(Clone, Debug, Default)]
pub struct Phrasebooks(BTreeMap<String, File>);

#[derive(Clone, Debug)]
struct File {
    bytes: Cow<'static, [u8]>,
    labels: OnceLock<Phrasebook>,
    titles: OnceLock<Phrasebook>,
}

/// The labels of one language.
#[derive(Clone, Debug, Default)]
pub struct Phrasebook {
    whole: HashMap<String, String>,
    /// Those with gaps, the most specific first.
    patterns: Vec<(String, String)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Gap {
    /// `{}`
    Text,
    /// `{n}`
    Figure,
    /// `{0}`, which only a translation has.
    Numbered(usize),
}

impl Phrasebooks {
    pub const FOLDER: &str = "translations";

    pub(crate) fn read(folder: &Folder) -> Self {
        let mut files = BTreeMap::new();
        let paths = folder.list(Self::FOLDER);
        for path in paths.iter().filter(|path| format_of(path) == "po") {
            let Some(bytes) = folder.bytes(path, LARGEST_FILE) else {
                continue;
            };
            // The app's own are sound, and are read only if their language is chosen.
            if let Cow::Owned(bytes) = &bytes
                && let Err(fault) =
                    Phrasebook::read(bytes, None).and(Phrasebook::read(bytes, Some(TITLE)))
            {
                folder.problem(path, fault.line, fault.cause, fault.fix);
            }
            let language = path.file_stem().unwrap_or_default().to_string_lossy();
            let (labels, titles) = Default::default();
            files.insert(
                language.into_owned(),
                File {
                    bytes,
                    labels,
                    titles,
                },
            );
        }
        Self(files)
    }

    pub fn labels(&self, language: &str) -> Option<&Phrasebook> {
        let file = self.0.get(language)?;
        let read = || Phrasebook::read(&file.bytes, None).unwrap_or_default();
        Some(file.labels.get_or_init(read))
    }

    pub fn titles(&self, language: &str) -> Option<&Phrasebook> {
        let file = self.0.get(language)?;
        let read = || Phrasebook::read(&file.bytes, Some(TITLE)).unwrap_or_default();
        Some(file.titles.get_or_init(read))
    }

    /// Each language, and its file as it was read.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        (self.0.iter()).map(|(language, file)| (language.as_str(), &*file.bytes))
    }
}

impl PartialEq for Phrasebooks {
    fn eq(&self, other: &Self) -> bool {
        self.files().eq(other.files())
    }
}

impl Phrasebook {
    /// The finished entries of a gettext catalogue that have this context.
    pub fn read(file: &[u8], context: Option<&str>) -> Result<Self, PoFault> {
        let mut book = Self::default();
        for entry in read_po(file)? {
            let is_finished = !entry.is_fuzzy && !entry.translation.is_empty();
            if !is_finished || entry.english.is_empty() || entry.context.as_deref() != context {
                continue;
            }
            let fits = |english: &str| {
                let gaps = gaps_in(english).count();
                gaps_in(&entry.translation).count() <= gaps
                    && fill(&entry.translation, &vec![""; gaps]).is_some()
            };
            if !fits(entry.plural.as_ref().unwrap_or(&entry.english)) {
                return Err(PoFault {
                    line: entry.line,
                    cause: "the translation has a gap that the English lacks",
                    fix: "Give it the same {} and {n}, or number them from {0}.",
                });
            }
            // A singular may spell its number out, and then has nothing to fill that gap with.
            let forms = [&entry.english].into_iter().chain(&entry.plural);
            for english in forms.filter(|form| fits(form)) {
                let (english, translation) = (english.clone(), entry.translation.clone());
                match split_at_gap(&english) {
                    Some(_) => book.patterns.push((english, translation)),
                    None => book.whole.extend([(english, translation)]),
                }
            }
        }
        book.patterns
            .sort_by_key(|(english, _)| Reverse(english.len()));
        Ok(book)
    }

    /// What fills a gap is left as it is.
    pub fn look_up(&self, label: &str) -> Option<String> {
        self.look_up_with(label, &|_| None)
    }

    /// `inner` may translate what fills a gap.
    pub fn look_up_with(
        &self,
        label: &str,
        inner: &dyn Fn(&str) -> Option<String>,
    ) -> Option<String> {
        let label = Some(label.trim()).filter(|label| label.len() <= LONGEST_LABEL)?;
        if let Some(whole) = self.whole.get(label) {
            return Some(whole.clone());
        }
        if let Some(joint) = JOINTS.into_iter().find(|joint| label.contains(joint)) {
            let part = |part: &str| self.look_up_with(part, inner).unwrap_or(part.to_owned());
            let joined = Vec::from_iter(label.split(joint).map(part)).join(joint);
            return (joined != label).then_some(joined);
        }
        self.patterns.iter().find_map(|(english, translation)| {
            let fillings = fillings(english, label)?.into_iter();
            let fillings = fillings.map(|text| inner(text).unwrap_or(text.to_owned()));
            fill(translation, &Vec::from_iter(fillings))
        })
    }
}

/// The text before the first gap, that gap, and the rest.
fn split_at_gap(text: &str) -> Option<(&str, Gap, &str)> {
    text.match_indices('{').find_map(|(at, _)| {
        let (gap, length) = match text.as_bytes()[at + 1..] {
            [b'}', ..] => (Gap::Text, 2),
            [b'n', b'}', ..] => (Gap::Figure, 3),
            [digit @ b'0'..=b'9', b'}', ..] => (Gap::Numbered(usize::from(digit - b'0')), 3),
            _ => return None,
        };
        Some((&text[..at], gap, &text[at + length..]))
    })
}

/// Each gap, and the text from it to the next.
fn gaps_in(text: &str) -> impl Iterator<Item = (Gap, &str)> {
    let splits = std::iter::successors(split_at_gap(text), |(.., rest)| split_at_gap(rest));
    splits.map(|(_, gap, rest)| (gap, before_gaps(rest)))
}

fn before_gaps(text: &str) -> &str {
    split_at_gap(text).map_or(text, |(before, ..)| before)
}

/// What `label` has in the gaps of `pattern`, if it fits.
fn fillings<'a>(pattern: &str, label: &'a str) -> Option<Vec<&'a str>> {
    let mut rest = label.strip_prefix(before_gaps(pattern))?;
    let (mut gaps, mut fillings) = (gaps_in(pattern).peekable(), Vec::new());
    while let Some((gap, after)) = gaps.next() {
        let filling;
        (filling, rest) = match gaps.peek() {
            Some(_) => rest.split_once(after)?,
            None => (rest.strip_suffix(after)?, ""),
        };
        let is_figure = || {
            filling
                .chars()
                .all(|c| c.is_ascii_digit() || ",.+-−".contains(c))
        };
        if filling.is_empty() || (gap == Gap::Figure && !is_figure()) {
            return None;
        }
        fillings.push(filling);
    }
    Some(fillings)
}

fn fill(translation: &str, fillings: &[impl AsRef<str>]) -> Option<String> {
    let (mut filled, mut in_order) = (before_gaps(translation).to_owned(), fillings.iter());
    for (gap, after) in gaps_in(translation) {
        let filling = match gap {
            Gap::Numbered(place) => fillings.get(place),
            Gap::Text | Gap::Figure => in_order.next(),
        };
        filled.extend([filling?.as_ref(), after]);
    }
    Some(filled)
}
