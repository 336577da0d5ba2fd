//! Scoring texts against a query, by BM25.

use std::borrow::Cow;
use std::collections::HashSet;

use foldhash::HashMap;

use super::Terms;

/// The most terms of a query that count. The weightiest are kept, and then the earliest.
const TERMS: usize = 256;
/// BM25's k1 and b: how soon repeats stop counting, and how much length counts against a text.
const SATURATION: f32 = 0.9;
const LENGTH_EFFECT: f32 = 0.6;
/// In terms.
const USUAL_LENGTH: f32 = 20.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fit {
    pub score: f32,
    /// The share of the query's weight that is matched.
    pub coverage: f32,
    /// The weighted rarity of each term that is matched, by its index in the query.
    pub terms: Vec<(u32, f32)>,
}

/// How much a term's rarity singles a text out. A word that is used once in a story says more of
/// what is meant than several that are merely uncommon, though they add up to more.
pub fn distinction(rarity: f32) -> f32 {
    rarity.powi(3)
}

pub struct Query {
    weighted: Vec<(String, f32)>,
    reader: Terms,
}

impl Query {
    /// The words of `ignore` are left out.
    pub fn new(texts: &[(String, f32)], ignore: &[String]) -> Self {
        let mut reader = Terms::default();
        let mut seen = HashSet::new();
        for name in ignore {
            reader.each(name, |term| _ = seen.insert(term.to_owned()));
        }
        let counts = |(_, weight): &&(String, f32)| weight.is_normal() && *weight > 0.0;
        let mut texts: Vec<_> = texts.iter().filter(counts).collect();
        texts.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut weighted = Vec::new();
        for (text, weight) in texts {
            reader.each(text, |term| {
                if weighted.len() < TERMS && seen.insert(term.to_owned()) {
                    weighted.push((term.to_owned(), *weight));
                }
            });
        }
        Self { weighted, reader }
    }

    /// Its terms, with their weights.
    pub fn terms(&self) -> &[(String, f32)] {
        &self.weighted
    }

    /// The best of the items that match at all, best first, given the rarity of each term.
    pub fn best<T>(
        mut self,
        rarity: &[f32],
        items: impl IntoIterator<Item = T>,
        text: impl Fn(&T) -> Cow<'_, str>,
        limit: u32,
    ) -> Vec<(T, Fit)> {
        let terms = self.weighted.iter().map(|(term, _)| term.as_str());
        let numbers: HashMap<&str, usize> = terms.zip(0..).collect();
        let whole: f32 = self.weighted.iter().map(|(_, weight)| weight).sum();
        let mut fitted = Vec::new();
        for item in items {
            let (mut uses, mut length) = (Vec::new(), 0.0);
            self.reader.each(&text(&item), |term| {
                uses.extend(numbers.get(term).copied());
                length += 1.0;
            });
            uses.sort_unstable();
            let damping = SATURATION * (1.0 + LENGTH_EFFECT * (length / USUAL_LENGTH - 1.0));
            let mut fit = Fit::default();
            for same in uses.chunk_by(|a, b| a == b) {
                let (count, weight) = (same.len() as f32, self.weighted[same[0]].1);
                let score =
                    weight * rarity[same[0]] * count * (SATURATION + 1.0) / (count + damping);
                fit.score += score;
                fit.terms.push((same[0] as u32, weight * rarity[same[0]]));
                fit.coverage += weight / whole;
            }
            fitted.extend((!uses.is_empty()).then_some((item, fit)));
        }
        let best_first = |a: &(T, Fit), b: &(T, Fit)| b.1.score.total_cmp(&a.1.score);
        let distinct = |fit: &Fit| {
            fit.terms
                .iter()
                .map(|term| distinction(term.1))
                .sum::<f32>()
        };
        fitted.sort_by(best_first);
        if let Some(rest) = fitted.get_mut((limit - limit / 4) as usize..) {
            rest.sort_by(|a, b| distinct(&b.1).total_cmp(&distinct(&a.1)));
        }
        fitted.truncate(limit as usize);
        fitted.sort_by(best_first);
        fitted
    }
}
