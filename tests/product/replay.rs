//! Seeded property tests: whatever happens, state equals a replay of the current path.

mod session;
mod store;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Runs `check` on generated lists of steps, and shrinks any that fails.
fn for_any<S: Strategy>(cases: u32, steps: S, check: impl AsyncFn(Vec<S::Value>)) {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let mut runner = TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    });
    let outcome = runner.run(&prop::collection::vec(steps, 10..40), |steps| {
        runtime.block_on(check(steps));
        Ok(())
    });
    outcome.unwrap();
}
