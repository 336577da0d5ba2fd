//! The optional files that list records of one kind.

use crate::source::Folder;
use crate::yaml::{self, Fields};

pub(super) trait Lists {
    /// Reads each record of the file that usually lies at `path`.
    fn each(&self, path: &str, read: &mut dyn FnMut(&mut Fields));

    fn collect<T>(&self, path: &str, mut read: impl FnMut(&mut Fields) -> Option<T>) -> Vec<T> {
        let mut records = Vec::new();
        self.each(path, &mut |fields| records.extend(read(fields)));
        records
    }
}

impl Lists for Folder<'_> {
    fn each(&self, path: &str, read: &mut dyn FnMut(&mut Fields)) {
        if let Some(document) = self
            .find(path)
            .and_then(|path| yaml::Document::open(self, &path))
        {
            document.top(self.report).records(read);
        }
    }
}
