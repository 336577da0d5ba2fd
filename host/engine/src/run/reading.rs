//! The story as one call may read and search it.

use std::collections::BTreeMap;
use std::ops::Range;

use footlight_sandbox::Clock;
use footlight_store::{Point, Store};
use footlight_story::text::{Fit, Literal, Passage, Query, fold};
use footlight_story::{Direction, Entry, PluginId, RecordId, Space, Stored};
use serde::de::DeserializeOwned;

use super::{Run, SharedStage};
use crate::Result;
use crate::rewrite::Destination;

/// Entries that are read at a time to see what an actor witnessed of them.
const CHUNK: usize = 256;

pub(super) struct Reading<'a> {
    pub run: &'a Run,
    pub clock: &'a Clock,
    pub at: Point,
    /// The character whose knowledge is all that the call gets.
    pub witness: Option<&'a RecordId>,
}

impl Reading<'_> {
    pub fn store(&self) -> &Store {
        self.run.services.library.store()
    }

    pub async fn entries(&self, positions: &[u32]) -> Result<Vec<Entry>> {
        let entries = self.run.entries_at(positions).await?;
        let rewritten = self.run.rewritten(Destination::Model, entries);
        let entries = self.clock.stopped_during(rewritten).await?.into_iter();
        let known = entries.filter_map(|entry| match self.witness {
            Some(character) => entry.witnessed_by(character),
            None => Some(entry),
        });
        Ok(known.collect())
    }

    pub async fn unseen_edits(&self, plugin: &PluginId, limit: u32) -> Result<Vec<u32>> {
        let mut positions = self.store().unseen_edits(self.at, plugin, limit).await?;
        positions.extend(
            self.uncommitted(0..self.at.length)
                .map(|entry| entry.position),
        );
        positions.truncate(limit as usize);
        Ok(positions)
    }

    /// The index only proposes. Scores come from the text as this call may read it.
    pub async fn rank(&self, query: Query, before: u32, limit: u32) -> Result<Vec<(Passage, Fit)>> {
        if query.terms().is_empty() || before == 0 {
            return Ok(Vec::new());
        }
        let likely = self
            .store()
            .likely_entries(self.at, query.terms(), before, limit);
        let mut likely = likely.await?;
        likely
            .found
            .extend(self.uncommitted(0..before).map(|entry| entry.position));
        likely.found.sort_unstable_by(|a, b| b.cmp(a));
        likely.found.dedup();
        let entries = self.entries(&likely.found).await?;
        // Of two that fit as well, the later is first.
        let passages = entries.iter().rev().flat_map(Entry::passages);
        Ok(query.best(&likely.rarity, passages, Passage::searchable, limit))
    }

    pub async fn rank_data(
        &self,
        space: &Space,
        query: Query,
        limit: u32,
    ) -> Result<Vec<((String, Stored), Fit)>> {
        if query.terms().is_empty() {
            return Ok(Vec::new());
        }
        let likely = self
            .store()
            .likely_data(self.at, space, query.terms(), limit * 2);
        let likely = likely.await?;
        Ok(query.best(
            &likely.rarity,
            likely.found,
            |(_, stored)| stored.searchable.as_str().into(),
            limit,
        ))
    }

    pub async fn similar(
        &self,
        text: &str,
        before: u32,
        limit: u32,
    ) -> Result<Vec<(Passage, Fit)>> {
        let services = &self.run.services;
        let nearest = services
            .embeddings
            .nearest(&services.library, self.at, text, before, limit);
        let nearest = nearest.await?;
        let positions: Vec<u32> = nearest.iter().map(|near| near.position).collect();
        let entries = self.entries(&positions).await?;
        let mut passages: BTreeMap<(u32, u32), Passage> = entries
            .iter()
            .flat_map(Entry::passages)
            .map(|passage| ((passage.position, passage.part), passage))
            .collect();
        let found = nearest.into_iter().filter_map(|near| {
            let fit = Fit {
                score: near.cosine,
                ..Fit::default()
            };
            Some((passages.remove(&(near.position, near.part))?, fit))
        });
        Ok(found.collect())
    }

    pub async fn find(&self, literal: &Literal, positions: Range<u32>) -> Result<Vec<(u32, u32)>> {
        let found = self
            .store()
            .find(self.at, literal, positions.clone(), false);
        let mut found = BTreeMap::from_iter(found.await?);
        // The index knows neither what is not committed, nor who witnessed what.
        let mut doubtful = Vec::from_iter(self.uncommitted(positions).map(|entry| entry.position));
        doubtful.extend(found.keys().filter(|_| self.witness.is_some()));
        for positions in doubtful.chunks(CHUNK) {
            positions
                .iter()
                .for_each(|position| _ = found.remove(position));
            for entry in self.entries(positions).await? {
                let count = literal.in_folded(&fold(&entry.text())).count() as u32;
                found.extend((count > 0).then_some((entry.position, count)));
            }
        }
        Ok(found.into_iter().collect())
    }

    fn uncommitted(&self, positions: Range<u32>) -> impl Iterator<Item = &Entry> {
        let entries = self.run.uncommitted.iter();
        entries.filter(move |entry| positions.contains(&entry.position))
    }
}

impl Run {
    /// Values in a space that stays on disk, with what has been staged on top.
    pub(super) async fn stored<T: DeserializeOwned>(
        &self,
        stage: &SharedStage,
        space: &Space,
        keys: Range<String>,
        direction: Direction,
        limit: u32,
    ) -> Result<Vec<(String, T)>> {
        let staged = stage.lock().stored(space, &keys);
        let mut found = BTreeMap::new();
        if let Some(at) = self.at {
            // Each staged change can hide one committed value.
            let most = limit + staged.len() as u32;
            let store = self.services.library.store();
            found.extend(store.stored(at, space, &keys, direction, most).await?);
        }
        found.extend(staged);
        let mut found = Vec::from_iter(found.into_iter().filter(|(_, value)| !value.is_null()));
        if direction == Direction::Backward {
            found.reverse();
        }
        let decode = |(key, value)| match serde_json::from_value(value) {
            Ok(value) => Ok((key, value)),
            Err(error) => Err(footlight_store::StoreError::from(error).into()),
        };
        found.into_iter().take(limit as usize).map(decode).collect()
    }
}
