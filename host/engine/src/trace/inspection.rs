//! Finding a turn's record, with those of the jobs that followed it.

use std::io::Write;
use std::path::Path;

use footlight_store::{StoreError, TraceRow};
use footlight_story::StoryId;
use serde::Serialize;

use super::{Difference, ModelCall, Record};
use crate::export::Output;
use crate::{Error, Library, Meter, Result};

/// The most jobs that are read for one turn.
const JOBS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Which {
    /// The last turn of the current path, or a later one that failed or was stopped.
    Latest,
    /// The turn that wrote this entry of the current path.
    Position(u32),
    /// An [`Inspection`]'s `previous` or `next`.
    Record(i64),
}

#[derive(Clone, Debug, Serialize)]
pub struct Inspection {
    /// The assistant's work has none, and then no position either.
    pub story: Option<String>,
    /// Of the reply.
    pub position: u32,
    /// False if the turn failed, or was retried or undone.
    pub is_on_path: bool,
    pub turn: Option<Record>,
    /// Why there is no `turn`.
    pub absence: Option<Absence>,
    /// Between the narrator's first request and the last one of the turn recorded before.
    pub difference: Option<Difference>,
    pub jobs: Vec<Record>,
    /// The turns that were recorded before and after it, on any path.
    #[serde(skip)]
    pub previous: Option<Which>,
    #[serde(skip)]
    pub next: Option<Which>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Absence {
    Opening,
    Imported,
    /// Its record has been dropped, or no narrator in this library wrote it.
    NotKept,
}

impl Inspection {
    pub(crate) fn alone(record: Record) -> Self {
        Self {
            story: None,
            position: 0,
            is_on_path: false,
            turn: Some(record),
            absence: None,
            difference: None,
            jobs: Vec::new(),
            previous: None,
            next: None,
        }
    }

    /// The turn's record, then the jobs'.
    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.turn.iter().chain(&self.jobs)
    }

    pub fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self).map_err(StoreError::from)?)
    }
}

impl Library {
    pub async fn inspect(&self, story: StoryId, which: Which) -> Result<Inspection> {
        self.keeper().store_waiting().await;
        let store = self.store();
        let head = store.status(story).await?.head;
        let last = head.length.saturating_sub(1);
        let (jobs, turns): (Vec<_>, Vec<_>) = store
            .traces(story)
            .await?
            .into_iter()
            .partition(|row| row.is_job);
        let (found, position) = match which {
            Which::Position(position) if position > last => {
                return Err(Error::request(format!(
                    "There is no entry at position {position}. The last is at {last}."
                )));
            }
            Which::Position(position) => {
                let wrote = |row: &TraceRow| {
                    row.is_on_path && (row.first..=row.position).contains(&position)
                };
                (turns.iter().rposition(wrote), position)
            }
            Which::Latest => {
                let is_latest = |row: &TraceRow| match row.is_committed {
                    true => row.is_on_path && row.position == last,
                    false => row.position >= last && row.first <= head.length,
                };
                (turns.iter().rposition(is_latest), last)
            }
            Which::Record(id) => (turns.iter().position(|row| row.id == id), last),
        };
        let row = found.map(|index| turns[index]);
        let position = row.map_or(position, |row| row.position);
        let is_on_path = row.is_none_or(|row| row.is_on_path);
        let (previous, next) = match found {
            Some(index) => (turns[..index].last(), turns.get(index + 1)),
            None => (
                turns.iter().rfind(|row| row.position < position),
                turns.iter().find(|row| row.position >= position),
            ),
        };

        // A job may have followed an edit, which is a turn with no record of its own.
        let follows = |job: &&TraceRow| {
            let is_unclaimed = || !turns.iter().any(|turn| turn.turn == job.turn);
            row.is_some_and(|row| row.turn == job.turn)
                || is_on_path && job.is_on_path && job.position == position && is_unclaimed()
        };
        let mut followed = Vec::new();
        for job in Vec::from_iter(jobs.iter().rev().filter(follows).take(JOBS)) {
            followed.extend(self.record(Some(job)).await?);
        }
        followed.sort_by_key(|job| job.began);

        let turn = self.record(row.as_ref()).await?;
        let absence = match turn {
            Some(_) => None,
            None if position < store.imported_length(head).await? => Some(Absence::Imported),
            None if position == 0 => Some(Absence::Opening),
            None => Some(Absence::NotKept),
        };
        let earlier = self.record(previous.filter(|_| turn.is_some())).await?;
        let parts = |call: Option<&ModelCall>| Some(call?.attempts.last()?.parts());
        let earlier = earlier.and_then(|record| parts(record.story_calls().next_back()));
        let later = turn
            .as_ref()
            .and_then(|record| parts(record.story_calls().next()));
        Ok(Inspection {
            story: Some(story.to_string()),
            position,
            is_on_path,
            turn,
            absence,
            difference: earlier.zip(later).map(|(a, b)| Difference::between(&a, &b)),
            jobs: followed,
            previous: previous.map(|row| Which::Record(row.id)),
            next: next.map(|row| Which::Record(row.id)),
        })
    }

    /// The size of the narrator's last request on the current path, if its record has been kept.
    pub async fn last_meter(&self, story: StoryId) -> Result<Option<Meter>> {
        self.keeper().store_waiting().await;
        let rows = self.store().traces(story).await?;
        let last = rows.iter().rfind(|row| row.is_on_path && !row.is_job);
        Ok(self.record(last).await?.and_then(|turn| {
            let prompt = turn.prompt.as_ref()?;
            let counted = turn.story_calls().next_back()?.tokens;
            Some(Meter {
                tokens: counted.map_or(prompt.tokens(), |counted| counted.sent),
                context: prompt.context,
                cached: counted.map(|counted| counted.cached),
            })
        }))
    }

    /// Writes it as JSON, whole or not at all.
    pub async fn export_inspection(&self, inspection: &Inspection, path: &Path) -> Result<()> {
        let json = inspection.to_json()?;
        let mut output = Output::create(self, path)?;
        output.write_all(json.as_bytes()).map_err(output.failed())?;
        output.finish().await
    }

    async fn record(&self, row: Option<&TraceRow>) -> Result<Option<Record>> {
        let Some(row) = row else {
            return Ok(None);
        };
        let body = self.store().trace(row.id).await?;
        let record = body.map(|body| serde_json::from_slice(&body)).transpose();
        Ok(record.map_err(StoreError::from)?)
    }
}
