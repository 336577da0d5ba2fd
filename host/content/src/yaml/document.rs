//! A parsed file, which can be read more than once.

use std::path::Path;

use super::Value;
use super::tree::{self, Node};
use crate::Problem;
use crate::problem::Report;
use crate::source::Folder;

/// Where the mistakes in a file go.
pub(crate) trait Sink {
    fn add(&self, problem: Problem);

    /// Something that can be read, though hardly as its author meant.
    fn doubt(&self, doubt: Problem) {
        self.add(doubt);
    }
}

impl Sink for Report {
    fn add(&self, problem: Problem) {
        Self::add(self, problem);
    }

    fn doubt(&self, doubt: Problem) {
        Self::doubt(self, doubt);
    }
}

pub(crate) struct Document {
    file: String,
    pub node: Node,
}

impl Document {
    pub fn open(folder: &Folder, path: &Path) -> Option<Self> {
        let document = Self::parse(folder.shown(path), &folder.text(path)?);
        document.map_err(|problem| folder.report.add(problem)).ok()
    }

    pub fn parse(file: String, text: &str) -> Result<Self, Problem> {
        let node = tree::parse(&file, text)?;
        Ok(Self { file, node })
    }

    pub fn top<'a>(&'a self, report: &'a dyn Sink) -> Value<'a> {
        Value {
            node: &self.node,
            key: None,
            file: &self.file,
            report,
        }
    }
}
