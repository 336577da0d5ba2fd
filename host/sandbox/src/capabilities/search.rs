//! Searching the story and the plugin's own data.

use footlight_story::{Entry, text};

use super::{Guest, PAGE};
use crate::bindings::footlight::plugin::data::Stored;
use crate::contract::Result;
use crate::contract::search::{Fit, Host, Literal, Origin, Passage, Query};

impl From<text::Passage> for Passage {
    fn from(passage: text::Passage) -> Self {
        Self {
            position: passage.position,
            part: passage.part,
            origin: match passage.is_action {
                true => Origin::Action,
                false => Origin::Narration,
            },
            speakers: passage.speakers,
            time: passage.time,
            text: passage.text,
            words: passage.words,
        }
    }
}

impl From<Passage> for text::Passage {
    fn from(passage: Passage) -> Self {
        Self {
            position: passage.position,
            part: passage.part,
            is_action: passage.origin == Origin::Action,
            speakers: passage.speakers,
            time: passage.time,
            sent: None,
            words: text::count_words(&passage.text),
            text: passage.text,
        }
    }
}

fn fitted<T, U: From<T>>(found: Vec<(T, text::Fit)>) -> Vec<(U, Fit)> {
    let convert = |(item, fit): (T, text::Fit)| {
        let fit = Fit {
            score: fit.score,
            coverage: fit.coverage,
            words: fit.terms,
        };
        (U::from(item), fit)
    };
    found.into_iter().map(convert).collect()
}

impl Query {
    fn read(&self) -> text::Query {
        text::Query::new(&self.texts, &self.ignore)
    }
}

impl Literal {
    fn read(&self) -> Option<text::Literal> {
        text::Literal::new(&self.text, self.whole_word)
    }
}

impl Host for Guest {
    async fn rank(&mut self, query: Query, before: u32) -> Result<Vec<(Passage, Fit)>> {
        self.require_story()?;
        let found = self.host.rank(query.read(), before, query.limit.min(PAGE));
        found.await.map(fitted)
    }

    async fn rank_data(&mut self, query: Query) -> Result<Vec<(Stored, Fit)>> {
        let found = self.host.rank_data(query.read(), query.limit.min(PAGE));
        found.await.map(fitted)
    }

    async fn similar(
        &mut self,
        text: String,
        before: u32,
        limit: u32,
    ) -> Result<Vec<(Passage, Fit)>> {
        self.require_story()?;
        self.require_role("embedding")?;
        let found = self.host.similar(text, before, limit.min(PAGE));
        self.clock.stopped_during(found).await.map(fitted)
    }

    async fn passages(&mut self, mut positions: Vec<u32>) -> Result<Vec<Passage>> {
        self.require_story()?;
        positions.sort_unstable();
        positions.dedup();
        positions.truncate(PAGE as usize);
        let entries = self.host.entries(&positions).await?;
        Ok(entries
            .iter()
            .flat_map(Entry::passages)
            .map(Into::into)
            .collect())
    }

    async fn find(&mut self, literal: Literal, start: u32, end: u32) -> Result<Vec<(u32, u32)>> {
        self.require_story()?;
        match literal.read() {
            Some(literal) => self.host.find(literal, start..end).await,
            None => Ok(Vec::new()),
        }
    }

    async fn locate(&mut self, literal: Literal, text: String) -> Vec<(u32, u32)> {
        let found = literal
            .read()
            .into_iter()
            .flat_map(|literal| literal.locate(&text));
        found
            .map(|range| (range.start as u32, range.end as u32))
            .collect()
    }
}
