//! Gives each parser seeded mutations of valid input. `scripts/fuzz` runs the same tests for longer.

mod findings;
mod imports;
mod mutation;
mod packages;
mod plugins;
mod seeds;
mod streams;
mod target;
mod texts;
