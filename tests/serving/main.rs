//! Which model serves a story, how it is reached, and what that costs.
#![allow(clippy::unwrap_used)]

mod built_in;
mod drawing;
mod keys;
mod live;
mod routing;
mod spending;
