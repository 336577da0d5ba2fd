//! The time and memory that one call may use.

use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use wasmtime::{Engine, ResourceLimiter};

pub(crate) const TIME: Duration = Duration::from_secs(2);
pub(crate) const MEMORY: usize = 128 << 20;
/// How often a running guest gives way to other tasks.
const TICK: Duration = Duration::from_millis(10);
/// While a model takes every core, passing on each piece of its answer means a wait for one.
const PER_PIECE: Duration = Duration::from_millis(10);

/// The time that a call has taken, less what it spent waiting for models, servers and other plugins.
///
/// This is elapsed time rather than CPU time, so that sleeping through WASI counts too.
pub struct Clock(Mutex<Reading>);

struct Reading {
    banked: Duration,
    /// The part of `banked` that does not count towards the limit.
    forgiven: Duration,
    running_since: Option<Instant>,
}

impl Clock {
    pub fn start() -> Self {
        Self(Mutex::new(Reading {
            banked: Duration::ZERO,
            forgiven: Duration::ZERO,
            running_since: Some(Instant::now()),
        }))
    }

    pub fn used(&self) -> Duration {
        let reading = self.0.lock();
        let running = reading.running_since.map(|since| since.elapsed());
        reading.banked + running.unwrap_or_default()
    }

    pub(crate) fn left(&self) -> Duration {
        let forgiven = self.0.lock().forgiven;
        (TIME + forgiven).saturating_sub(self.used())
    }

    /// Gives back the time for one piece of a streamed answer, so that a long one is no fault.
    pub(crate) fn forgive_piece(&self) {
        let mut reading = self.0.lock();
        reading.forgiven = reading.banked.min(reading.forgiven + PER_PIECE);
    }

    pub async fn stopped_during<T>(&self, wait: impl Future<Output = T>) -> T {
        {
            let mut reading = self.0.lock();
            let running = reading.running_since.take().map(|since| since.elapsed());
            reading.banked += running.unwrap_or_default();
        }
        let outcome = wait.await;
        self.0.lock().running_since = Some(Instant::now());
        outcome
    }

    pub(crate) async fn run_out(&self) {
        while !self.left().is_zero() {
            tokio::time::sleep(self.left().max(TICK)).await;
        }
    }
}

/// Advances the engine's epoch, but only while a call is running, so an idle app uses no CPU.
pub(crate) struct Ticker {
    engine: Engine,
    ticking: Mutex<Weak<()>>,
}

impl Ticker {
    pub fn new(engine: Engine) -> Self {
        Self {
            engine,
            ticking: Mutex::default(),
        }
    }

    /// Ticks for as long as the returned value, or another like it, is held.
    pub fn hold(&self) -> Arc<()> {
        let mut ticking = self.ticking.lock();
        if let Some(held) = ticking.upgrade() {
            return held;
        }
        let held = Arc::new(());
        *ticking = Arc::downgrade(&held);
        let (engine, own) = (self.engine.clone(), held.clone());
        thread::spawn(move || {
            let mut own = own;
            // The thread's own share keeps it going between calls that follow closely.
            loop {
                thread::sleep(TICK);
                engine.increment_epoch();
                match Arc::try_unwrap(own) {
                    Ok(()) => return,
                    Err(shared) => own = shared,
                }
            }
        });
        held
    }
}

/// Counts every memory and table of an instance against one allowance.
#[derive(Default)]
pub(crate) struct Memory {
    used: usize,
    pub exhausted: bool,
}

impl Memory {
    fn take(&mut self, bytes: usize) -> wasmtime::Result<bool> {
        self.used = self.used.saturating_add(bytes);
        self.exhausted = self.used > MEMORY;
        wasmtime::ensure!(!self.exhausted, "out of memory");
        Ok(true)
    }
}

impl ResourceLimiter for Memory {
    fn memory_growing(
        &mut self,
        from: usize,
        to: usize,
        _: Option<usize>,
    ) -> wasmtime::Result<bool> {
        self.take(to - from)
    }

    fn table_growing(
        &mut self,
        from: usize,
        to: usize,
        _: Option<usize>,
    ) -> wasmtime::Result<bool> {
        self.take((to - from).saturating_mul(size_of::<usize>()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_give_back_time_but_never_more_than_was_used() {
        let clock = Clock(Mutex::new(Reading {
            banked: TIME / 2,
            forgiven: Duration::ZERO,
            running_since: None,
        }));
        clock.forgive_piece();
        assert_eq!(clock.left(), TIME / 2 + PER_PIECE);
        (0..1000).for_each(|_| clock.forgive_piece());
        assert_eq!((clock.left(), clock.used()), (TIME, TIME / 2));
    }
}
