//! The window's screens. `ui/api/` holds everything that Rust sets or answers.

#![allow(
    unused_qualifications,
    clippy::todo,
    clippy::unwrap_used,
    reason = "generated code"
)]

slint::include_modules!();
