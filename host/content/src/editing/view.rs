//! What an editor shows of a draft.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Section, Target};

#[derive(Clone, Debug, Default)]
pub struct View {
    pub name: String,
    pub folder: PathBuf,
    pub tabs: Vec<Tab>,
    pub section: Section,
    /// Those of the section's rows that pass the filter.
    pub rows: Vec<Row>,
    pub filter: String,
    /// The `index` of the row that the form is for.
    pub chosen: usize,
    pub form: Form,
    /// Problems, then warnings.
    pub findings: Vec<Finding>,
    pub unsaved: bool,
    /// A file that was changed both here and on disk, and waits for the author's choice.
    pub conflict: Option<String>,
    pub can_undo: bool,
    /// What the last action deleted.
    pub deleted: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Tab {
    pub section: Section,
    pub count: usize,
    pub has_problem: bool,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub index: usize,
    pub title: String,
    /// A playable character, or a prompt or plugin that this world changes.
    pub marked: bool,
    pub has_problem: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Form {
    pub title: String,
    /// The file that it edits.
    pub file: Option<String>,
    pub fields: Vec<Field>,
    /// Why there are no fields.
    pub obstacle: Option<String>,
    /// What `Action::Delete` takes to remove all that the form shows.
    pub whole: Option<Target>,
    /// The part of a long file that is shown.
    pub lines: Option<Lines>,
    pub focus: Option<Focus>,
}

/// Counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lines {
    pub first: usize,
    pub last: usize,
    pub of: usize,
}

/// Where the caret belongs. A new `serial` is a new request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Focus {
    pub serial: u64,
    pub field: usize,
    /// The bytes of its value to select.
    pub selection: std::ops::Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub target: Target,
    /// The group that it starts.
    pub heading: &'static str,
    pub label: String,
    pub hint: String,
    pub input: Input,
    /// A toggle is "true" or "false", and a list has an item on each line.
    pub value: String,
    /// The first thing that is wrong with it.
    pub finding: Option<Finding>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Line,
    Prose,
    Page,
    Number,
    Toggle,
    List,
    One(Vec<Alternative>),
    /// Changed by `Action::Tick`.
    Several(Vec<Alternative>),
    /// A path, and the file there.
    Picture(Option<Arc<[u8]>>),
    /// A file's own text.
    Source,
    /// The value has a shape that only the file's text can show.
    Beyond,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alternative {
    pub value: String,
    pub label: String,
    pub chosen: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub is_warning: bool,
    pub cause: String,
    pub fix: String,
    /// Such as "Cast › Odo Farrow › Portrait".
    pub place: String,
    pub(super) file: String,
    pub(super) line: u32,
    /// `Files` where no field stands for it.
    pub(super) section: Section,
    pub(super) row: usize,
    pub(super) field: usize,
}
