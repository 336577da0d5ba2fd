//! Checking a text a sentence at a time, and only the sentences that have changed.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::Arc;

use harper_core::Document;

use crate::rules::Rules;
use crate::sentence::{Sentence, paragraphs};
use crate::spelling::{Speller, Tally};
use crate::{Dialect, Fault, Finding, Request, Vocabulary};

/// How many bytes are checked on each side of a caret.
const REACH: usize = 4 << 10;

/// What is known of one sentence, wherever it stands.
#[derive(Default)]
struct Reading {
    tally: Tally,
    /// In order.
    faults: Vec<Fault>,
}

#[derive(Default)]
pub(crate) struct Reader {
    rules: Option<(Dialect, Rules)>,
    vocabulary: Arc<Vocabulary>,
    /// The sentences of the last text that was finished, and any that have been read since.
    readings: HashMap<String, Rc<Reading>>,
}

impl Reader {
    /// `None` once the answer is no longer wanted.
    pub fn read(
        &mut self,
        request: &Request,
        abandoned: impl Fn() -> bool,
    ) -> Option<Vec<Finding>> {
        let (dialect, caret) = (request.dialect, request.caret);
        self.rules.take_if(|(loaded, _)| *loaded != dialect);
        if self.rules.is_none() || self.vocabulary != request.vocabulary {
            self.vocabulary = request.vocabulary.clone();
            self.readings.clear();
        }
        let near = caret.map_or(0..usize::MAX, |caret| {
            caret.at.saturating_sub(REACH)..caret.at.saturating_add(REACH)
        });
        let (mut findings, mut used) = (Vec::new(), HashMap::new());
        for paragraph in paragraphs(&request.text, caret) {
            let mut read = Vec::new();
            for sentence in paragraph.iter().filter(|it| it.overlaps(&near)) {
                if abandoned() {
                    return None;
                }
                let text = sentence.text();
                let reading = self.reading(&text, dialect);
                used.insert(text, reading.clone());
                read.push((sentence, reading));
            }
            let tallies = read.iter().map(|(_, reading)| reading.tally);
            if tallies.sum::<Tally>().is_english() {
                for (sentence, reading) in read {
                    report(sentence, &reading, request.spoken, &mut findings);
                }
            }
        }
        self.readings = used;
        Some(findings)
    }

    fn reading(&mut self, text: &str, dialect: Dialect) -> Rc<Reading> {
        if let Some(reading) = self.readings.get(text) {
            return reading.clone();
        }
        let (_, rules) = (self.rules).get_or_insert_with(|| (dialect, Rules::new(dialect)));
        let speller = Speller::new(dialect, &self.vocabulary);
        // The rules keep nothing but caches, so a panic costs only this sentence's findings.
        let reading = catch_unwind(AssertUnwindSafe(|| read_afresh(text, rules, &speller)));
        let reading = Rc::new(reading.unwrap_or_default());
        self.readings.insert(text.to_owned(), reading.clone());
        reading
    }
}

fn read_afresh(text: &str, rules: &mut Rules, speller: &Speller) -> Reading {
    let sentence = Document::new_plain_english_curated(text);
    let (tally, unknown) = speller.unknown(&sentence);
    let mut faults = Vec::new();
    if tally.is_english() {
        faults = rules.faults(&sentence);
        // Grammar is a guess where a word is not known.
        faults.retain(|fault| {
            let range = &fault.finding.range;
            (unknown.iter()).all(|word| word.end <= range.start || range.end <= word.start)
        });
        let misspelt = unknown.into_iter();
        faults.extend(misspelt.filter_map(|word| speller.fault(sentence.get_source(), word)));
        faults.sort_by_key(|fault| (fault.finding.range.start, fault.finding.range.end));
    }
    Reading { tally, faults }
}

fn report(sentence: &Sentence, reading: &Reading, spoken: bool, findings: &mut Vec<Finding>) {
    for Fault { finding, in_speech } in &reading.faults {
        let is_speech = spoken || sentence.is_quoted(finding.range.start);
        let taken = findings.last().map_or(0, |last| last.range.end);
        if let Some(range) = sentence.place(finding.range.clone())
            && range.start >= taken
            && (*in_speech || !is_speech)
        {
            findings.push(Finding {
                range,
                ..finding.clone()
            });
        }
    }
}
