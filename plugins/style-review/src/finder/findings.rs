//! Choosing what to list, so that nothing is listed twice in whole or in part.

use serde::{Deserialize, Serialize};

use super::judging::Judge;
use super::language::{Class, MANNER_WORDS};
use super::repeats;
use super::text::{Text, Uses};
use super::tokens::Gap;

/// In characters. A longer run is told by its start.
pub const LONGEST_PHRASE: usize = 200;
const MOST: usize = 12;
/// Of those, so that phrases are not crowded out.
const MOST_OF_A_LESSER_KIND: usize = 4;
/// In tokens.
const LONGEST_OPENING: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Phrase,
    Word,
    /// The start of a sentence.
    Opening,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Low,
    Medium,
    High,
}

/// What a model said of a phrase.
#[derive(Serialize, Deserialize)]
pub struct Remark {
    pub phrase: String,
    pub severity: Option<Severity>,
    pub alternatives: Vec<String>,
}

pub struct Finding {
    pub phrase: String,
    pub kind: Kind,
    pub severity: Severity,
    pub uses: Uses,
    pub alternatives: Vec<String>,
}

struct Candidate<'a> {
    kind: Kind,
    uses: Uses,
    score: f32,
    remark: Option<&'a Remark>,
}

/// The worst first. What is `listed` elsewhere is left out.
pub fn find(text: &Text, remarks: &[Remark], listed: &[String]) -> Vec<Finding> {
    let judge = Judge::new(text);
    let mut candidates = counted(text, &judge);
    let remarked = remarks.iter().filter_map(|it| remarked(text, &judge, it));
    let remarked = Vec::from_iter(remarked.map(|it| it.at_full_length(&candidates)));
    candidates.extend(remarked);
    candidates.sort_by(|a, b| {
        let rank = |it: &Candidate| (it.remark.is_some(), it.score.to_bits(), it.uses.length);
        rank(b).cmp(&rank(a))
    });

    let mut taken = Taken {
        tokens: vec![false; text.tokens.len()],
        phrases: Vec::new(),
    };
    for phrase in listed {
        taken.add(text, &text.uses_of(phrase));
    }
    let mut findings = Vec::<(f32, Finding)>::new();
    for candidate in candidates {
        let Candidate { kind, score, .. } = candidate;
        let alike = findings.iter().filter(|it| it.1.kind == kind).count();
        let has_room =
            kind == Kind::Phrase || candidate.remark.is_some() || alike < MOST_OF_A_LESSER_KIND;
        if findings.len() < MOST && has_room && !taken.covers(text, &candidate.uses) {
            taken.add(text, &candidate.uses);
            findings.push((score, candidate.into_finding(text)));
        }
    }
    findings.sort_by(|a, b| (b.1.severity.cmp(&a.1.severity)).then(b.0.total_cmp(&a.0)));
    findings.into_iter().map(|(_, finding)| finding).collect()
}

fn counted<'a>(text: &Text, judge: &Judge) -> Vec<Candidate<'a>> {
    let mut candidates = Vec::new();
    let mut consider = |kind, starts: &[usize], length| {
        candidates.extend(judge.noticed(kind, starts, length).map(|score| Candidate {
            kind,
            uses: Uses {
                starts: starts.to_vec(),
                length,
            },
            score,
            remark: None,
        }));
    };
    repeats::each(text, &mut |starts, length| {
        if length > 1 {
            consider(Kind::Phrase, starts, length);
        }
    });
    let words = text.places.iter().map(|starts| Uses {
        starts: starts.clone(),
        length: 1,
    });
    for mut uses in words.chain(MANNER_WORDS.split_whitespace().map(|it| text.uses_of(it))) {
        drop_exempt(text, &mut uses);
        if uses.starts.len() > 1 {
            consider(Kind::Word, &uses.starts, uses.length);
        }
    }
    for uses in repeats::openings(text, LONGEST_OPENING) {
        consider(Kind::Opening, &uses.starts, uses.length);
    }
    candidates
}

/// A model's phrase counts only as far as the replies have it now.
fn remarked<'a>(text: &Text, judge: &Judge, remark: &'a Remark) -> Option<Candidate<'a>> {
    let mut uses = text.uses_of(&remark.phrase);
    // It may have quoted a name along with the habit.
    let quoted = uses.ranges().next()?;
    let is_own = |&at: &usize| !text.tokens[at].is_exempt;
    let first = quoted
        .clone()
        .find(|at| is_own(at) && !text.is_joined(*at))?;
    let last = quoted.clone().rfind(is_own)?;
    uses.length = last + 1 - first;
    for start in &mut uses.starts {
        *start += first - quoted.start;
    }
    drop_exempt(text, &mut uses);

    let has_substance = (first..=last).any(|at| text.tokens[at].class != Class::Function)
        || MANNER_WORDS
            .split_whitespace()
            .any(|it| it == remark.phrase);
    if !has_substance || text.replies_at(&uses.starts).len() < 2 {
        return None;
    }
    let opens = |&at: &usize| text.tokens[at].gap == Gap::Sentence;
    let kind = match uses.length {
        ..=LONGEST_OPENING if uses.starts.iter().all(opens) => Kind::Opening,
        1 => Kind::Word,
        _ => Kind::Phrase,
    };
    Some(Candidate {
        score: judge.score(kind, &uses.starts, uses.length),
        kind,
        uses,
        remark: Some(remark),
    })
}

fn drop_exempt(text: &Text, uses: &mut Uses) {
    let run = |at: usize| &text.tokens[at..at + uses.length];
    uses.starts
        .retain(|&at| run(at).iter().all(|it| !it.is_exempt));
}

impl Candidate<'_> {
    /// A model may quote only a part of a phrase that is repeated whole.
    fn at_full_length(self, counted: &[Self]) -> Self {
        let holds_it = |whole: &&Self| {
            let mut pairs = whole.uses.ranges().zip(self.uses.ranges());
            whole.kind == Kind::Phrase
                && whole.uses.starts.len() == self.uses.starts.len()
                && pairs.all(|(whole, part)| whole.start <= part.start && part.end <= whole.end)
        };
        match counted
            .iter()
            .filter(holds_it)
            .max_by_key(|it| it.uses.length)
        {
            Some(whole) => Self {
                uses: Uses {
                    starts: whole.uses.starts.clone(),
                    length: whole.uses.length,
                },
                remark: self.remark,
                ..*whole
            },
            None => self,
        }
    }

    fn into_finding(self, text: &Text) -> Finding {
        let counted = match self.score {
            3.0.. => Severity::High,
            1.6.. => Severity::Medium,
            _ => Severity::Low,
        };
        let (remark, uses) = (self.remark, self.uses);
        Finding {
            phrase: text.wording(&uses, LONGEST_PHRASE),
            kind: self.kind,
            severity: remark.and_then(|it| it.severity).unwrap_or(counted),
            alternatives: remark.map_or_else(Vec::new, |it| it.alternatives.clone()),
            uses,
        }
    }
}

struct Taken {
    /// By index, whether a listed phrase has that token.
    tokens: Vec<bool>,
    /// The keys of each.
    phrases: Vec<Vec<usize>>,
}

impl Taken {
    fn add(&mut self, text: &Text, uses: &Uses) {
        uses.ranges()
            .flatten()
            .for_each(|at| self.tokens[at] = true);
        self.phrases.extend(keys(text, uses));
    }

    /// Whether it holds a listed phrase, is part of one, or often runs into them.
    fn covers(&self, text: &Text, uses: &Uses) -> bool {
        let own = keys(text, uses).unwrap_or_default();
        let holds =
            |whole: &[usize], part: &[usize]| whole.windows(part.len()).any(|it| it == part);
        let touching = uses
            .ranges()
            .filter(|run| self.tokens[run.clone()].contains(&true));
        touching.count() * 3 >= uses.starts.len()
            || self
                .phrases
                .iter()
                .any(|it| holds(it, &own) || holds(&own, it))
    }
}

fn keys(text: &Text, uses: &Uses) -> Option<Vec<usize>> {
    let run = &text.tokens[uses.ranges().next()?];
    Some(run.iter().map(|token| token.key).collect())
}
