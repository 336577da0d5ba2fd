//! What came of each file, and the next steps that it offers.

use std::path::PathBuf;
use std::rc::Rc;

use footlight_engine::domain::StoryId;
use footlight_engine::{FolderReport, Imported, ImportedKind, Outcome, Received};
use footlight_screens::{Arrived, Import, ImportAction, ImportResult, ImportStep, MainWindow};
use slint::ComponentHandle;
use tr::tr;

use super::{name_of, running};
use crate::app::App;
use crate::rows::list;
use crate::{approval, play, vault};

/// How many results are shown, and how many notes under each. The report has them all.
const RESULTS: usize = 50;
const NOTES: usize = 12;

pub struct Finished {
    pub path: PathBuf,
    pub received: footlight_engine::Result<Received>,
}

impl Finished {
    pub fn concerns(&self, story: StoryId) -> bool {
        let is_in = |imported: &Imported| imported.story == Some(story);
        match &self.received {
            Ok(Received::File(imported)) => is_in(imported),
            Ok(Received::Folder(report)) => report.imported.iter().any(|(_, one)| is_in(one)),
            _ => false,
        }
    }

    /// The row without its notes, and all of those.
    fn describe(&self) -> (ImportResult, Vec<String>) {
        let row = |arrived, text: String| ImportResult {
            arrived,
            text: text.into(),
            ..ImportResult::default()
        };
        match &self.received {
            Ok(Received::File(imported)) => (of_file(imported), imported.warnings.clone()),
            Ok(Received::Folder(report)) => {
                let notes = report.failures().chain(report.omissions());
                (of_folder(report), notes.chain(report.warnings()).collect())
            }
            Ok(Received::Installed(installed)) => (
                row(Arrived::Fresh, installed.to_string()),
                installed.warnings.clone(),
            ),
            Ok(Received::Plugin) => {
                let name = name_of(&self.path);
                let text = tr!("{} is a plugin, which needs your approval.", name);
                let mut row = row(Arrived::Known, text);
                row.can_review = true;
                (row, Vec::new())
            }
            Err(error) => (row(Arrived::Failed, error.to_string()), Vec::new()),
        }
    }
}

fn of_file(imported: &Imported) -> ImportResult {
    let is_apart = imported.outcome != Outcome::Joined;
    let is_playable = matches!(
        imported.kind,
        ImportedKind::Card { .. } | ImportedKind::Scenario
    );
    ImportResult {
        arrived: match imported.outcome {
            Outcome::Same => Arrived::Known,
            _ => Arrived::Fresh,
        },
        text: crate::language::fixed(&imported.to_string()),
        subject: imported.name.as_str().into(),
        can_play: is_apart && is_playable,
        can_open: is_apart && imported.story.is_some(),
        in_vault: is_apart && imported.item.is_some(),
        can_copy: imported.can_be_copied(),
        ..ImportResult::default()
    }
}

fn of_folder(report: &FolderReport) -> ImportResult {
    let imported = || report.imported.iter().map(|(_, imported)| imported);
    ImportResult {
        arrived: match imported().any(|one| one.outcome != Outcome::Same) {
            true => Arrived::Fresh,
            false if report.imported.is_empty() && !report.failed.is_empty() => Arrived::Failed,
            false => Arrived::Known,
        },
        text: report.to_string().into(),
        in_vault: imported().any(|one| one.item.is_some()),
        ..ImportResult::default()
    }
}

/// Failures come first, so that none is among those that are not shown.
pub fn show(results: &mut [Finished], dialog: &Import) {
    results.sort_by_key(|finished| finished.received.is_ok());
    let (mut rows, mut report) = (Vec::new(), Vec::new());
    for (mut row, mut notes) in results.iter().map(Finished::describe) {
        report.push(row.text.to_string());
        report.extend(notes.iter().map(|note| format!("  {note}")));
        if notes.len() > NOTES {
            let more = notes.drain(NOTES..).count();
            notes.push(tr!("The report has {} more.", more));
        }
        row.notes = notes.join("\n").into();
        rows.push(row);
    }
    dialog.set_unshown(rows.len().saturating_sub(RESULTS) as i32);
    dialog.set_results(list(rows.into_iter().take(RESULTS)));
    let is_long = report.len() > 2;
    dialog.set_report(
        if is_long {
            report.join("\n")
        } else {
            String::new()
        }
        .into(),
    );
}

pub fn act(app: &Rc<App>, window: &MainWindow, index: usize, action: ImportAction) {
    let (path, story, item) = match app.importing.borrow().results.get(index) {
        Some(Finished {
            path,
            received: Ok(Received::File(imported)),
        }) => (path.clone(), imported.story, imported.item),
        Some(finished) => (finished.path.clone(), None, None),
        None => return,
    };
    if action != ImportAction::Copy {
        window.global::<Import>().set_step(ImportStep::Closed);
    }
    match (action, story, item) {
        (ImportAction::Open, Some(story), _) => play::open(app, window, story, Vec::new()),
        (ImportAction::Copy, ..) => running::run(app, window, vec![path], Some(index)),
        (ImportAction::Review, ..) => approval::install(app, window, path),
        (ImportAction::Play, _, Some(item)) => vault::play(app, window, item),
        (ImportAction::Vault, _, item) => vault::reveal(app, window, item),
        (ImportAction::Play | ImportAction::Open, ..) => {}
    }
}
