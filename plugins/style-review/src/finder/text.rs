//! The replies as one run of tokens, in which all the forms of a word have one key.

use std::ops::Range;

use fnv::FnvHashMap;
use footlight_sdk::text::one_line;

use super::language::{Class, Language};
use super::tokens::{Gap, Script, cut, lower};

/// A run without punctuation is broken after this many tokens, which bounds the search.
const LONGEST_CLAUSE: usize = 60;
/// Tokens on each side of a phrase in its example.
const AROUND: usize = 12;
/// In characters.
const LONGEST_EXAMPLE: usize = 400;
/// The marks around a sentence that belong to its example.
const OPENERS: [char; 7] = ['"', '“', '‘', '„', '«', '「', '('];
const CLOSERS: [char; 13] = [
    '.', '!', '?', '…', '。', '！', '？', '"', '”', '’', '»', '」', ')',
];

pub struct Token {
    bytes: Range<usize>,
    /// An index into `Text::forms`.
    pub form: usize,
    pub key: usize,
    pub class: Class,
    pub script: Script,
    pub gap: Gap,
    pub is_capital: bool,
    /// Whether it is part of a name or of an allowed phrase, and so of no finding.
    pub is_exempt: bool,
    /// Counts the replies from 0.
    pub reply: usize,
}

/// Where a phrase is.
#[derive(Clone, Default)]
pub struct Uses {
    /// Indexes of tokens, in order.
    pub starts: Vec<usize>,
    pub length: usize,
}

impl Uses {
    pub fn ranges(&self) -> impl DoubleEndedIterator<Item = Range<usize>> {
        self.starts.iter().map(|&start| start..start + self.length)
    }
}

pub struct Text {
    replies: Vec<String>,
    pub(super) tokens: Vec<Token>,
    /// Each different word, in lower case.
    pub(super) forms: Vec<String>,
    keys: FnvHashMap<String, usize>,
    /// By key, the indexes of its tokens.
    pub(super) places: Vec<Vec<usize>>,
    /// By key, whether it names something that is there in the story.
    pub(super) things: Vec<bool>,
    /// By key, whether it is a thing or a topic.
    pub(super) subjects: Vec<bool>,
    pub(super) language: Language,
}

impl Text {
    pub fn new(replies: Vec<String>) -> Self {
        let (mut tokens, mut forms) = (Vec::new(), Vec::<(String, Script, u32)>::new());
        let (mut numbers, mut word) = (FnvHashMap::<String, usize>::default(), String::new());
        let mut clause = 0;
        for (reply, text) in replies.iter().enumerate() {
            for mut cut in cut(text) {
                let written = &text[cut.bytes.clone()];
                lower(written, &mut word);
                let form = numbers.get(&word).copied().unwrap_or_else(|| {
                    numbers.insert(word.clone(), forms.len());
                    forms.push((word.clone(), cut.script, 0));
                    forms.len() - 1
                });
                forms[form].2 += 1;
                if clause == LONGEST_CLAUSE {
                    cut.gap = cut.gap.max(Gap::Clause);
                }
                clause = if cut.gap < Gap::Clause { clause + 1 } else { 1 };
                tokens.push(Token {
                    is_capital: written.starts_with(char::is_uppercase),
                    bytes: cut.bytes,
                    form,
                    key: 0,
                    class: Class::Function,
                    script: cut.script,
                    gap: cut.gap,
                    is_exempt: false,
                    reply,
                });
            }
        }

        let spaced = forms.iter().filter(|form| form.1 == Script::Spaced);
        let language = Language::of(spaced.map(|form| (form.0.as_str(), form.2)).collect());
        let mut keys = FnvHashMap::default();
        let meanings = Vec::from_iter(forms.iter().map(|(word, script, _)| {
            let (stem, next) = (language.stem(word), keys.len());
            let class = language.class(word, &stem, *script);
            (*keys.entry(stem).or_insert(next), class)
        }));
        let mut places = vec![Vec::new(); keys.len()];
        for (index, token) in tokens.iter_mut().enumerate() {
            (token.key, token.class) = meanings[token.form];
            places[token.key].push(index);
        }
        Self {
            replies,
            tokens,
            forms: forms.into_iter().map(|form| form.0).collect(),
            things: vec![false; keys.len()],
            subjects: vec![false; keys.len()],
            keys,
            places,
            language,
        }
    }

    pub(super) fn reply_count(&self) -> usize {
        self.replies.len()
    }

    pub(super) fn word(&self, index: usize) -> &str {
        &self.forms[self.tokens[index].form]
    }

    /// Whether there is a token at this index, in one clause with the one before.
    pub(super) fn runs_on(&self, index: usize) -> bool {
        self.tokens
            .get(index)
            .is_some_and(|it| it.gap < Gap::Clause)
    }

    /// The key of each word of another text, if the replies have that word.
    pub(super) fn keys_of(&self, other: &str) -> impl Iterator<Item = Option<usize>> {
        let mut word = String::new();
        cut(other).map(move |cut| {
            lower(&other[cut.bytes], &mut word);
            self.keys.get(&self.language.stem(&word)).copied()
        })
    }

    /// The uses of a phrase, whatever their case, punctuation and inflections.
    pub fn uses_of(&self, phrase: &str) -> Uses {
        let keys: Vec<usize> = Option::from_iter(self.keys_of(phrase)).unwrap_or_default();
        let rarest = (0..keys.len()).min_by_key(|&at| self.places[keys[at]].len());
        let Some(rarest) = rarest else {
            return Uses::default();
        };
        let is_there = |&start: &usize| {
            self.tokens
                .get(start..start + keys.len())
                .is_some_and(|run| {
                    let mut pairs = run.iter().zip(&keys);
                    pairs.all(|(token, &key)| token.key == key && token.reply == run[0].reply)
                })
        };
        let places = self.places[keys[rarest]].iter();
        let starts = places.filter_map(|at| at.checked_sub(rarest));
        Uses {
            starts: starts.filter(is_there).collect(),
            length: keys.len(),
        }
    }

    /// Keeps a phrase, and every part of it where it stands, out of the findings.
    pub fn exempt(&mut self, phrase: &str) {
        for index in self.uses_of(phrase).ranges().flatten() {
            self.tokens[index].is_exempt = true;
        }
    }

    /// The different replies that these tokens are in, in order.
    pub fn replies_at(&self, indexes: &[usize]) -> Vec<usize> {
        let mut replies = Vec::from_iter(indexes.iter().map(|&at| self.tokens[at].reply));
        replies.dedup();
        replies
    }

    /// The commonest way in which a phrase is written, and of those the latest.
    pub(super) fn wording(&self, uses: &Uses, longest: usize) -> String {
        let mut counts = FnvHashMap::<Vec<usize>, (usize, bool, usize)>::default();
        for range in uses.ranges() {
            let run = &self.tokens[range.clone()];
            let seen = counts.entry(run.iter().map(|it| it.form).collect());
            let (count, is_lower, start) = seen.or_default();
            *count += 1;
            if !(*is_lower && run[0].is_capital) {
                (*is_lower, *start) = (!run[0].is_capital, range.start);
            }
        }
        let Some((_, _, start)) = counts.into_values().max() else {
            return String::new();
        };
        let mut shorter = (1..=uses.length)
            .rev()
            .map(|length| self.quote(start..start + length));
        let fitting = shorter.find(|quote| quote.chars().count() <= longest);
        fitting.unwrap_or_default()
    }

    /// The last use, in its sentence.
    pub fn example(&self, uses: &Uses) -> String {
        let Some(found) = uses.ranges().next_back() else {
            return String::new();
        };
        let is_break = |at: usize| self.tokens.get(at).is_none_or(|it| it.gap == Gap::Sentence);
        let (mut start, mut end) = (found.start, found.end);
        while !is_break(start) && (found.start - start < AROUND || self.is_joined(start)) {
            start -= 1;
        }
        while !is_break(end) && (end - found.end < AROUND || self.is_joined(end)) {
            end += 1;
        }
        let (first, last) = (&self.tokens[start], &self.tokens[end - 1]);
        let reply = &self.replies[first.reply];
        let from = reply[..first.bytes.start].trim_end_matches(OPENERS).len();
        let to = reply.len() - reply[last.bytes.end..].trim_start_matches(CLOSERS).len();
        let cut = |at| if is_break(at) { "" } else { "…" };
        let quote = plain(&reply[from..to]);
        format!("{}{quote:.LONGEST_EXAMPLE$}{}", cut(start), cut(end))
    }

    pub(super) fn is_joined(&self, index: usize) -> bool {
        self.tokens
            .get(index)
            .is_some_and(|it| it.gap == Gap::Joint)
    }

    fn quote(&self, run: Range<usize>) -> String {
        let (first, last) = (&self.tokens[run.start], &self.tokens[run.end - 1]);
        plain(&self.replies[first.reply][first.bytes.start..last.bytes.end])
    }
}

/// On one line, and without emphasis.
fn plain(written: &str) -> String {
    one_line(&written.replace('*', ""))
}
