//! What the `Diff` widget shows.

use footlight_engine::diff::{Span, by_word};
use footlight_screens::{DiffText, Diffs, MainWindow};
use slint::ComponentHandle;

use crate::prose;

pub fn connect(window: &MainWindow) {
    let diffs = window.global::<Diffs>();
    diffs.on_compare(|before, after, removed, added| {
        let spans = by_word(&before, &after);
        DiffText {
            styled: prose::changes(&spans, removed, added).styled,
            marked: spans.iter().map(Span::marked).collect::<String>().into(),
        }
    });
}
