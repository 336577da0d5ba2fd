//! The account of what came of a folder.

use std::fmt;
use std::path::PathBuf;

use footlight_story::text::counted;

use super::imported::listed;
use super::{Imported, Outcome};

/// It displays as a few sentences, without the failures and warnings. Paths start from the folder.
#[derive(Debug)]
pub struct FolderReport {
    pub name: String,
    /// What came, and what was already here.
    pub imported: Vec<(PathBuf, Imported)>,
    /// With the cause.
    pub failed: Vec<(PathBuf, String)>,
    /// The kinds of thing that the folder has and that are not imported.
    pub left_out: Vec<&'static str>,
    /// How many files were still to come when it was cancelled.
    pub not_reached: usize,
}

impl FolderReport {
    pub fn failures(&self) -> impl Iterator<Item = String> {
        let failed = self.failed.iter();
        failed.map(|(file, cause)| format!("{} was not imported: {cause}", file.display()))
    }

    /// A file that was already here has none for that, which is its first.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.imported.iter().flat_map(|(file, imported)| {
            let is_same = imported.outcome == Outcome::Same;
            let warnings = imported.warnings.iter().skip(is_same.into());
            warnings.map(move |warning| format!("{}: {warning}", file.display()))
        })
    }

    pub fn omissions(&self) -> Option<String> {
        (!self.left_out.is_empty()).then(|| format!("Left out: {}.", self.left_out.join("; ")))
    }

    /// Such as "2 lorebooks and 1 chat".
    fn tally(&self, outcomes: &[Outcome]) -> Option<String> {
        let mut counts: Vec<(_, usize)> = Vec::new();
        let imported = self.imported.iter().map(|(_, imported)| imported);
        for imported in imported.filter(|imported| outcomes.contains(&imported.outcome)) {
            let nouns = imported.kind.nouns();
            match counts.iter_mut().find(|(own, _)| *own == nouns) {
                Some((_, count)) => *count += 1,
                None => counts.push((nouns, 1)),
            }
        }
        let part = |((one, several), count)| counted(count, one, several);
        let parts = Vec::from_iter(counts.into_iter().map(part));
        (!parts.is_empty()).then(|| listed(&parts))
    }
}

impl fmt::Display for FolderReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let files = |count| (count > 0).then(|| counted(count, "file", "files"));
        let new = self.tally(&[Outcome::New, Outcome::Joined]);
        let grown = self.tally(&[Outcome::Grown]);
        let sentences = [
            (new.is_none() && grown.is_none()).then(|| "Nothing new was imported.".to_owned()),
            new.map(|new| format!("Imported {new}.")),
            grown.map(|grown| format!("Brought {grown} up to date.")),
            self.tally(&[Outcome::Same])
                .map(|same| format!("Already here: {same}.")),
            files(self.failed.len()).map(|failed| format!("{failed} could not be imported.")),
            files(self.not_reached)
                .map(|left| format!("Stopped with {left} to go. Import it again to go on.")),
        ];
        f.write_str(&Vec::from_iter(sentences.into_iter().flatten()).join(" "))
    }
}
