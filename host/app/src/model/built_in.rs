//! The models that Footlight runs itself.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use footlight_engine::models::{Fit, LocalModel, Models, Presence, Progress};
use footlight_engine::size_in_words;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::asking;
use crate::output;
use crate::report::{Report, table};

const BAR: &str = "{wide_bar} {decimal_bytes} of {decimal_total_bytes} · {eta} left {msg}";

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the built-in models, with their sizes and licences
    Catalogue,
    /// Download a built-in model, or go on with a download that was stopped
    Download { id: String },
    /// Add a GGUF file of your own to the built-in models. It is not copied
    AddFile { file: PathBuf },
    /// Delete a downloaded model, or forget a file of your own
    Delete { id: String },
}

pub async fn run(models: Models<'_>, command: Command) -> anyhow::Result<Report> {
    let model = match command {
        Command::Catalogue => return Ok(catalogue(models)),
        Command::Download { id } => download(models, &id).await?,
        Command::AddFile { file } => models.add_local_file(&file).await?,
        Command::Delete { id } => {
            models.delete_local(&id).await?;
            let words = format!("Removed {id} from the library.");
            return Ok(Report::new(words, json!({ "deleted": id })));
        }
    };
    let words = format!(
        "{} is ready. `footlight model setup built-in --model {:?}` makes it the story's model.",
        model.name, model.id
    );
    Ok(Report::new(words, json!(model)))
}

pub fn catalogue(models: Models<'_>) -> Report {
    let all = models.local_models();
    let rows = all.iter().flat_map(|model| {
        let about = [String::new(), model.about.clone()];
        let about = Some(about).filter(|_| !model.about.is_empty());
        std::iter::once([model.id.clone(), remark(model)]).chain(about)
    });
    Report::new(table("", rows), json!(all))
}

fn remark(model: &LocalModel) -> String {
    let presence = match model.presence {
        Presence::Absent => None,
        Presence::Partial(done) => Some(format!("{} downloaded", size_in_words(done))),
        Presence::Present => Some("here".to_owned()),
    };
    let fit = match model.fit {
        Fit::Suggested => Some("suggested for this computer".to_owned()),
        Fit::Fits => None,
        Fit::TooLarge => Some(format!("needs {} of memory", size_in_words(model.memory))),
    };
    let parts = [
        Some(size_in_words(model.size)),
        model.licence.clone(),
        model.for_trying.then(|| "for trying things out".to_owned()),
        fit,
        presence,
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" · ")
}

/// The model that an id or a file names, or that the player picks, ready to run.
pub async fn choose(models: Models<'_>, named: Option<&str>) -> anyhow::Result<LocalModel> {
    // Better to hear of this before a download than after it.
    models.llama_server()?;
    let id = match named {
        Some(named) if models.local_model(named).is_err() && Path::new(named).is_file() => {
            return Ok(models.add_local_file(Path::new(named)).await?);
        }
        Some(id) => id.to_owned(),
        None => {
            let mut all = models.local_models();
            let choices = Vec::from_iter(all.iter().map(|model| (model.id.clone(), remark(model))));
            let usual = all.iter().position(|model| model.fit == Fit::Suggested);
            output::note(
                "For a GGUF file of your own: footlight model setup built-in --model FILE",
            );
            let otherwise = "Add --model and a GGUF file, or one of";
            all.swap_remove(asking::pick("Which model?", &choices, usual, otherwise)?)
                .id
        }
    };
    download(models, &id).await
}

async fn download(models: Models<'_>, id: &str) -> anyhow::Result<LocalModel> {
    let model = models.local_model(id)?;
    if model.presence == Presence::Present {
        return Ok(model);
    }
    output::note(&format!(
        "Downloading {}: {}.\nIf you stop it with Ctrl-C, the same command goes on from there.",
        model.name,
        remark(&model)
    ));
    let bar = ProgressBar::new(model.size).with_style(ProgressStyle::with_template(BAR)?);
    let (shown, last_tenth) = (bar.clone(), AtomicU64::new(u64::MAX));
    let show = move |progress: Progress| {
        let tenth = progress.done * 10 / progress.total.max(1);
        let before = last_tenth.swap(tenth, Ordering::Relaxed);
        shown.set_message(if progress.checking { "· checking" } else { "" });
        shown.set_position(progress.done);
        // What was already there says nothing about the speed.
        if before == u64::MAX {
            shown.reset_eta();
        }
        // A log gets a few lines in place of the bar.
        if before != tenth && !progress.checking && !io::stderr().is_terminal() {
            output::note(&format!("{}%", tenth * 10));
        }
    };
    let downloaded = models.download(id, show).await;
    bar.finish_and_clear();
    Ok(downloaded?)
}
