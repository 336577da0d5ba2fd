//! `footlight import`.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use footlight_engine::{
    FolderReport, ImportControl, ImportOptions, Imported, ImportedKind, Installed, Library,
    Outcome, Received,
};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use serde_json::json;

use crate::arguments::Import;
use crate::{output, plugin};

const BAR: &str = "{bar:30} {pos} of {len} {wide_msg}";
/// The exit status that a shell gives a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    kind: ImportedKind,
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    story: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    outcome: Outcome,
    warnings: &'a [String],
}

impl<'a> Report<'a> {
    fn of(imported: &'a Imported, file: Option<&Path>) -> Self {
        Self {
            kind: imported.kind,
            name: &imported.name,
            story: imported.story.map(|story| story.to_string()),
            id: imported.item.map(|item| item.to_string()),
            file: file.map(|file| file.display().to_string()),
            outcome: imported.outcome,
            warnings: &imported.warnings,
        }
    }
}

pub async fn run(library: &Library, arguments: Import, json: bool) -> anyhow::Result<()> {
    let into = match &arguments.into {
        Some(story) => Some(library.find_story(story).await?),
        None => None,
    };
    let options = ImportOptions {
        into,
        again: arguments.again,
        copy_name: None,
        control: ImportControl::default(),
    };
    let in_folder = Arc::new(AtomicBool::new(false));
    answer_ctrl_c(options.control.clone(), in_folder.clone());
    let (total, mut failed) = (arguments.files.len(), 0);
    for file in &arguments.files {
        let printed = match receive(library, file, &options, &in_folder).await {
            Ok(Received::File(imported)) => print_file(&imported, json),
            Ok(Received::Folder(report)) => print_folder(&report, json),
            Ok(Received::Installed(installed)) => print_installed(&installed, json),
            Ok(Received::Plugin) => install_plugin(library, file, arguments.yes, json).await,
            Err(error) => Err(error),
        };
        match printed {
            Err(error) if total > 1 => {
                output::error(&format!("{error:#}"));
                failed += 1;
            }
            printed => printed?,
        }
        anyhow::ensure!(!options.control.is_cancelled(), "The import was stopped.");
    }
    anyhow::ensure!(
        failed == 0,
        "{failed} of the {total} could not be imported."
    );
    Ok(())
}

/// Has Ctrl-C stop a folder between two files, and end the process at any other time.
fn answer_ctrl_c(control: ImportControl, in_folder: Arc<AtomicBool>) {
    let mut begun = control.progress();
    tokio::spawn(async move {
        // Only a folder reports progress. Once Ctrl-C is listened for, its usual effect is gone.
        begun.changed().await.ok();
        while tokio::signal::ctrl_c().await.is_ok() {
            match in_folder.load(Ordering::Relaxed) {
                true => control.cancel(),
                false => std::process::exit(INTERRUPTED),
            }
        }
    });
}

/// Shows how far a folder has got, and says in `in_folder` that one is under way.
async fn receive(
    library: &Library,
    file: &Path,
    options: &ImportOptions,
    in_folder: &AtomicBool,
) -> anyhow::Result<Received> {
    let bar = ProgressBar::no_length().with_style(ProgressStyle::with_template(BAR)?);
    let mut progress = options.control.progress();
    let showing = async {
        while progress.changed().await.is_ok() {
            in_folder.store(true, Ordering::Relaxed);
            let now = progress.borrow_and_update().clone();
            bar.set_length(now.total as u64);
            bar.set_position(now.done as u64);
            bar.set_message(output::harmless(&now.file));
        }
        std::future::pending().await
    };
    let received = tokio::select! {
        received = library.receive(file, options) => received,
        never = showing => never,
    };
    in_folder.store(false, Ordering::Relaxed);
    bar.finish_and_clear();
    Ok(received?)
}

fn print_file(imported: &Imported, json: bool) -> anyhow::Result<()> {
    let report = Report::of(imported, None);
    if !json {
        output::note(&imported.to_string());
    }
    let warnings = &imported.warnings;
    warnings.iter().for_each(|warning| output::note(warning));
    if imported.can_be_copied() {
        output::note("To make a copy, add --again.");
    }
    Ok(match json {
        true => output::json(&report),
        false => output::plain(&report.story.or(report.id).unwrap_or(imported.name.clone())),
    }?)
}

fn print_folder(report: &FolderReport, json: bool) -> anyhow::Result<()> {
    let warnings = Vec::from_iter(report.warnings());
    warnings.iter().for_each(|warning| output::note(warning));
    report.failures().for_each(|failure| output::warn(&failure));
    report.omissions().inspect(|what| output::note(what));
    if json {
        let imported = report.imported.iter();
        let failed = report.failed.iter();
        let failed =
            failed.map(|(file, cause)| json!({ "file": file.to_string_lossy(), "cause": cause }));
        output::json(&json!({
            "kind": "folder",
            "name": report.name,
            "imported": Vec::from_iter(imported.map(|(file, one)| Report::of(one, Some(file)))),
            "failed": Vec::from_iter(failed),
            "left_out": report.left_out,
            "not_reached": report.not_reached,
            "warnings": Vec::from_iter(report.failures().chain(warnings)),
        }))?;
    } else {
        output::plain(&report.to_string())?;
    }
    let has_failed = report.imported.is_empty() && !report.failed.is_empty();
    anyhow::ensure!(!has_failed, "Nothing in {} was imported.", report.name);
    Ok(())
}

fn print_installed(installed: &Installed, json: bool) -> anyhow::Result<()> {
    let warnings = &installed.warnings;
    warnings.iter().for_each(|warning| output::note(warning));
    if json {
        output::json(installed)?;
    } else {
        output::note(&installed.to_string());
        output::plain(&installed.id)?;
    }
    Ok(())
}

async fn install_plugin(
    library: &Library,
    path: &Path,
    yes: bool,
    json: bool,
) -> anyhow::Result<()> {
    let plugin = plugin::install(library, path, yes).await?;
    let (id, name) = (&plugin.manifest.id, &plugin.manifest.name);
    Ok(match json {
        true => output::json(&json!({ "kind": "plugin", "id": id, "name": name, "warnings": [] })),
        false => output::plain(id.as_str()),
    }?)
}
