//! The window's screens. `ui/api/` holds everything that Rust sets or answers.

// Lints that are allowed here, at the root, are not even run on its 38 MB.
#![allow(
    unused,
    unused_qualifications,
    nonstandard_style,
    clippy::all,
    clippy::dbg_macro,
    clippy::todo,
    clippy::unwrap_used,
    reason = "generated code"
)]

slint::include_modules!();
