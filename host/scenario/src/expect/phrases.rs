//! Expectations of a text.

use footlight_engine::content::yaml::Value;

use crate::Failure;
use crate::scenario::{Written, one_or_more, record};

pub(super) struct Phrases(Vec<Written<Phrase>>);

enum Phrase {
    Has(String),
    Lacks(String),
    Is(String),
    Nothing,
}

impl Phrases {
    /// A text or a list is short for `has`, and an empty list expects no text.
    pub fn read(value: Value) -> Option<Self> {
        let each = |listed: Vec<Value>, phrase: fn(String) -> Phrase| {
            let read = |item: Value| Some(Written::at(item, phrase(item.text()?.to_owned())));
            Vec::from_iter(listed.into_iter().filter_map(read))
        };
        if !value.is_map() {
            return Some(Self(match one_or_more(value) {
                none if none.is_empty() => vec![Written::at(value, Phrase::Nothing)],
                listed => each(listed, Phrase::Has),
            }));
        }
        let phrases = record(value, |fields| {
            let mut listed = |key| fields.optional(key).map(one_or_more).unwrap_or_default();
            let mut phrases = each(listed("has"), Phrase::Has);
            phrases.extend(each(listed("lacks"), Phrase::Lacks));
            phrases.extend(each(Vec::from_iter(fields.optional("is")), Phrase::Is));
            Some(phrases)
        })?;
        let is_void = |(_, text): &(Value, Value)| one_or_more(*text).is_empty();
        match phrases.is_empty() && value.entries()?.iter().all(is_void) {
            false => Some(Self(phrases)),
            true => value.refuse(
                "this expects nothing",
                "Give \"has\", \"lacks\" or \"is\" some text.",
            ),
        }
    }

    pub fn expect_nothing(&self) -> bool {
        self.0.iter().any(|p| matches!(p.value, Phrase::Nothing))
    }

    /// Whether this part of the text is something that was asked for.
    pub fn account_for(&self, part: &str) -> bool {
        self.0.iter().any(|phrase| match &phrase.value {
            Phrase::Has(words) => contains(part, words),
            Phrase::Is(whole) => contains(whole, part),
            Phrase::Lacks(_) | Phrase::Nothing => false,
        })
    }

    pub fn check(&self, subject: &str, text: &str) -> Vec<Failure> {
        let flat = flatten(text);
        let check = |phrase: &Written<Phrase>| {
            let (holds, wanted) = match &phrase.value {
                Phrase::Has(words) => (flat.contains(&flatten(words)), format!("have {words:?}")),
                Phrase::Lacks(words) => {
                    (!flat.contains(&flatten(words)), format!("lack {words:?}"))
                }
                Phrase::Is(whole) => (flat == flatten(whole), format!("be {whole:?}")),
                Phrase::Nothing => (flat.is_empty(), "be empty".to_owned()),
            };
            let cause = format!("expected {subject} to {wanted}");
            (!holds).then(|| Failure::new(phrase.line, cause).found(text))
        };
        self.0.iter().filter_map(check).collect()
    }
}

/// Spacing and line breaks do not count, so that either side can be wrapped.
pub(crate) fn contains(text: &str, words: &str) -> bool {
    flatten(text).contains(&flatten(words))
}

fn flatten(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}
