//! Noting what a run does, as it does it. Nothing here waits, or copies a request.

use std::sync::{Arc, OnceLock, Weak};
use std::time::Instant;

use footlight_models::{Attempts, Secrets};
use footlight_store::{NewTrace, Point};
use footlight_story::{Batch, Refusal, Stage, TurnId};
use jiff::Timestamp;
use parking_lot::Mutex;

use super::operations::{clip, describe};
use super::{Ending, Fate, Keeper, Prompt, Record, Span, Step, Work};
use crate::plugins::Active;
use crate::run::Run;

/// The most steps in a record, notes in a step, and operations.
const STEPS: usize = 256;
const NOTES: usize = 16;
const OPERATIONS: usize = 1_200;
/// The end of a span that is still open.
pub(super) const OPEN: u64 = u64::MAX;

/// A record in the making.
pub(super) struct Notes {
    pub record: Record,
    clock: Instant,
    /// For each model call.
    pub attempts: Vec<Attempts>,
    pub secrets: Secrets,
    /// For each operation.
    batches: Vec<Weak<Batch>>,
}

pub(super) type SharedNotes = Arc<Mutex<Notes>>;

impl Notes {
    fn start(work: Work, label: &str) -> SharedNotes {
        let record = Record {
            work,
            label: clip(label),
            began: Timestamp::now(),
            microseconds: 0,
            ending: Ending::Stopped,
            error: None,
            steps: Vec::new(),
            model_calls: Vec::new(),
            prompt: None,
            operations: Vec::new(),
            omitted: 0,
        };
        Arc::new(Mutex::new(Self {
            record,
            clock: Instant::now(),
            attempts: Vec::new(),
            secrets: Secrets::default(),
            batches: Vec::new(),
        }))
    }

    pub fn now(&self) -> u64 {
        self.clock.elapsed().as_micros() as u64
    }

    fn fail(&mut self, error: &str) {
        (self.record.ending, self.record.error) = (Ending::Failed, Some(clip(error)));
    }

    fn add(&mut self, batch: &Arc<Batch>, by: &str, is_private: bool, refusal: Option<&Refusal>) {
        let room = OPERATIONS - self.batches.len();
        self.record.omitted += batch.operations.len().saturating_sub(room) as u32;
        for operation in batch.operations.iter().take(room) {
            let mut change = describe(operation, batch.plugin.clone(), by);
            if is_private {
                change.detail.clear();
            }
            if let Some(refusal) = refusal {
                (change.fate, change.reason) = (Fate::Refused, Some(clip(&refusal.to_string())));
            }
            self.record.operations.push(change);
            self.batches.push(Arc::downgrade(batch));
        }
    }

    /// A batch that no plugin's call has staged is the host's, and is added now.
    fn decide(&mut self, batch: &Arc<Batch>, fate: Fate, refusal: Option<&Refusal>) {
        let is_it = |own: &Weak<Batch>| own.as_ptr() == Arc::as_ptr(batch);
        if !self.batches.iter().any(is_it) && self.batches.len() < OPERATIONS {
            let by = batch.plugin.as_ref().map_or("", |plugin| plugin.as_str());
            self.add(batch, by, false, None);
        }
        let changes = self.batches.iter().zip(&mut self.record.operations);
        for (_, change) in changes.filter(|(own, _)| is_it(own)) {
            (change.fate, change.reason) = (fate, refusal.map(|it| clip(&it.to_string())));
        }
    }

    /// The record as it is stored. Whatever was still under way ended with it.
    pub fn finish(&mut self) -> &Record {
        let record = &mut self.record;
        for (call, attempts) in record.model_calls.iter_mut().zip(&self.attempts) {
            call.attempts = attempts.take();
        }
        let steps = record.steps.iter_mut().map(|step| &mut step.span);
        for span in steps.chain(record.model_calls.iter_mut().map(|call| &mut call.span)) {
            span.end = span.end.min(record.microseconds);
        }
        record.hide(&self.secrets);
        record
    }
}

/// Hands its record in when it is dropped, as stopped unless it was ended otherwise.
pub(crate) struct Recording {
    notes: SharedNotes,
    keeper: Arc<Keeper>,
    /// All but its body.
    place: Option<NewTrace>,
}

impl Recording {
    /// `positions` are those of the action and the reply.
    pub fn of_turn(
        run: &Run,
        head: Point,
        turn: TurnId,
        positions: (u32, u32),
        label: &str,
    ) -> Self {
        Self::start(run, Point { turn, ..head }, positions, Work::Turn, label)
    }

    pub fn of_job(run: &Run, after: Point, work: Work, label: &str) -> Self {
        let position = after.length.saturating_sub(1);
        Self::start(run, after, (position, position), work, label)
    }

    fn start(run: &Run, at: Point, (first, position): (u32, u32), work: Work, label: &str) -> Self {
        let notes = Notes::start(work, label);
        let began = notes.lock().record.began;
        let recording = Self {
            notes,
            keeper: run.services.library.keeper().clone(),
            place: Some(NewTrace {
                story: at.story,
                turn: at.turn,
                is_job: work != Work::Turn,
                first,
                position,
                began: began.as_millisecond(),
                body: Vec::new(),
            }),
        };
        recording.follow(run);
        recording
    }

    /// Takes in what another run does too.
    pub fn follow(&self, run: &Run) {
        run.trace.0.get_or_init(|| self.notes.clone());
    }

    pub fn fail(&self, error: &str) {
        self.notes.lock().fail(error);
    }

    /// Whether a model has read or written anything for it, which may have cost money.
    pub fn was_answered(&self) -> bool {
        let notes = self.notes.lock();
        let mut calls = notes.record.model_calls.iter();
        calls.any(|call| call.first_word.is_some())
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        let mut notes = self.notes.lock();
        notes.record.microseconds = notes.now();
        // Most buttons only change a view, and what the player corrects is in the story.
        let is_idle = notes.record.work == Work::Action && notes.record.model_calls.is_empty();
        drop(notes);
        if let Some(place) = self.place.take().filter(|_| !is_idle) {
            self.keeper.keep(place, self.notes.clone());
        }
    }
}

/// Where a run notes what it does. It does nothing until a [`Recording`] follows the run.
#[derive(Default)]
pub(crate) struct Trace(pub(super) OnceLock<SharedNotes>);

/// A step that has begun.
#[derive(Clone, Copy)]
pub(crate) struct StepId(Option<usize>);

impl Trace {
    /// For the assistant's work on one message, which belongs to no story and is not stored.
    pub fn of_assistant(message: &str) -> Self {
        Self(Notes::start(Work::Assistant, message).into())
    }

    /// The record of such work, which was stopped if it has no outcome.
    pub fn conclude(self, outcome: Option<&crate::Result<()>>) -> Option<Record> {
        self.with(|notes| {
            match outcome {
                Some(Ok(())) => notes.record.ending = Ending::Answered,
                Some(Err(error)) => notes.fail(&error.to_string()),
                None => {}
            }
            notes.record.microseconds = notes.now();
            notes.finish().clone()
        })
    }

    fn with<T>(&self, note: impl FnOnce(&mut Notes) -> T) -> Option<T> {
        self.0.get().map(|notes| note(&mut notes.lock()))
    }

    pub fn begin(&self, plugin: Option<&Active>, what: &str) -> StepId {
        let index = self.with(|notes| {
            let (start, record) = (notes.now(), &mut notes.record);
            if record.steps.len() == STEPS {
                record.omitted += 1;
                return None;
            }
            record.steps.push(Step {
                plugin: plugin.map(|plugin| plugin.id().clone()),
                by: plugin.map_or("", |plugin| plugin.name()).to_owned(),
                what: what.to_owned(),
                span: Span { start, end: OPEN },
                error: None,
                notes: Vec::new(),
            });
            Some(record.steps.len() - 1)
        });
        StepId(index.flatten())
    }

    pub fn note(&self, step: StepId, text: &str) {
        self.with(|Notes { record, .. }| {
            match step.0.map(|index| &mut record.steps[index].notes) {
                Some(notes) if notes.len() < NOTES => notes.push(clip(text)),
                _ => record.omitted += 1,
            }
        });
    }

    pub fn end(&self, step: StepId, error: Option<&impl ToString>) {
        let Some(index) = step.0 else { return };
        self.with(|notes| {
            let (end, step) = (notes.now(), &mut notes.record.steps[index]);
            (step.span.end, step.error) = (end, error.map(|error| clip(&error.to_string())));
        });
    }

    pub fn prompt(&self, prompt: impl FnOnce() -> Prompt) {
        self.with(|notes| notes.record.prompt = Some(prompt()));
    }

    /// What an actor stages may be its private intent, so that is noted without its values.
    pub fn staged(
        &self,
        batch: &Arc<Batch>,
        by: &str,
        is_private: bool,
        refusal: Option<&Refusal>,
    ) {
        self.with(|notes| notes.add(batch, by, is_private, refusal));
    }

    pub fn rejected(&self, batch: &Arc<Batch>, refusal: &Refusal) {
        self.with(|notes| notes.decide(batch, Fate::Rejected, Some(refusal)));
    }

    pub fn fail(&self, error: &str) {
        self.with(|notes| notes.fail(error));
    }

    /// The work is on disk, with what its stage holds.
    pub fn committed(&self, stage: Option<&Stage>) {
        self.with(|notes| {
            notes.record.ending = Ending::Committed;
            for batch in stage.into_iter().flat_map(Stage::batches) {
                notes.decide(batch, Fate::Committed, None);
            }
        });
    }
}
