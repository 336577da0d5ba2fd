//! Changes that have been checked but not committed.

use std::ops::Range;
use std::sync::Arc;

use imbl::{OrdMap, Vector};
use serde_json::Value;

use crate::{Batch, Key, Refusal, Space, State, Write, limits};

/// A discardable patch over committed state. Clones are cheap, so each plugin call works on a
/// fork, which is absorbed if the call succeeds and dropped if it fails.
#[derive(Clone, Debug)]
pub struct Stage {
    state: State,
    /// Values that come before any operation: the corrections that a retry carries over.
    base: OrdMap<Key, Value>,
    writes: OrdMap<Key, Value>,
    batches: Vector<Arc<Batch>>,
    /// How many of the batches were already there when this fork was made.
    inherited: usize,
    operations: usize,
    bytes: usize,
}

impl Stage {
    pub fn new(mut state: State, corrections: &[Write]) -> Self {
        let mut base = OrdMap::new();
        for write in corrections {
            state.apply(write);
            base.insert(write.key.clone(), write.value.clone());
        }
        Self {
            state,
            base,
            writes: OrdMap::new(),
            batches: Vector::new(),
            inherited: 0,
            operations: 0,
            bytes: 0,
        }
    }

    /// Shared state as it will be if everything staged is committed.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Checks a batch against the state plus what is staged. A refusal changes nothing.
    pub fn stage(&mut self, batch: impl Into<Arc<Batch>>) -> Result<(), Refusal> {
        let batch = batch.into();
        let mut next = self.clone();
        next.operations += batch.operations.len();
        if next.operations > limits::STAGED_OPERATIONS {
            return Err(Refusal::OverLimit);
        }
        for operation in &batch.operations {
            for write in operation.resolve(&next.state)? {
                next.bytes += write.key.record.len() + write.value.to_string().len();
                if next.bytes > limits::STAGED_BYTES {
                    return Err(Refusal::OverLimit);
                }
                next.state.apply(&write);
                next.writes.insert(write.key, write.value);
            }
        }
        if !batch.operations.is_empty() {
            next.batches.push_back(batch);
        }
        *self = next;
        Ok(())
    }

    pub fn fork(&self) -> Self {
        Self {
            inherited: self.batches.len(),
            ..self.clone()
        }
    }

    /// Checks again what `other` staged, since this state may have changed under it, and
    /// returns the batches that no longer hold.
    pub fn absorb(&mut self, other: &Self) -> Vec<(Arc<Batch>, Refusal)> {
        let own = other.batches.iter().skip(other.inherited);
        own.filter_map(|batch| Some((batch.clone(), self.stage(batch.clone()).err()?)))
            .collect()
    }

    /// What has been staged, in order.
    pub fn batches(&self) -> impl Iterator<Item = &Arc<Batch>> {
        self.batches.iter()
    }

    /// The resulting value of every field that the operations changed.
    pub fn writes(&self) -> Vec<Write> {
        let write = |(key, value): (&Key, &Value)| Write {
            key: key.clone(),
            value: value.clone(),
        };
        self.writes.iter().map(write).collect()
    }

    /// Uncommitted changes in a space that stays on disk, weakest first. Null is a deletion.
    pub fn stored(&self, space: &Space, keys: &Range<String>) -> Vec<(String, Value)> {
        let end = Key::stored(space, &keys.end);
        [&self.base, &self.writes]
            .into_iter()
            .flat_map(|values| {
                values
                    .range(Key::stored(space, &keys.start)..)
                    .take_while(|(key, _)| **key < end)
            })
            .map(|(key, value)| (key.record.clone(), value.clone()))
            .collect()
    }
}
