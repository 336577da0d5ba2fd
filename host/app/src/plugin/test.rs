//! `footlight plugin test`.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, bail};
use footlight_engine::Library;
use footlight_engine::content::Source;
use footlight_scenario::{Outcome, Runner};
use footlight_toolchain::Project;
use serde_json::json;

use crate::output;

#[derive(clap::Args)]
pub struct Options {
    /// The plugin's folder
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// Play only the scenarios whose file names have this in them
    filter: Option<String>,
    /// Print every prompt that is sent to a model
    #[arg(long)]
    prompts: bool,
    /// Let a plugin that asks for the network reach the hosts that it names
    #[arg(long)]
    allow_network: bool,
}

pub async fn run(library: &Library, options: Options, json: bool) -> anyhow::Result<ExitCode> {
    if !options.folder.exists() && options.filter.is_none() && Path::new("plugin.yaml").exists() {
        let word = options.folder.display();
        bail!(
            "There is no folder {word}. To pick scenarios of the plugin that is here, write \
             `footlight plugin test . {word}`."
        );
    }
    let project = Project::open(&options.folder, &footlight_bundled::KIT)?;
    let files = scenarios(&options.folder, options.filter.as_deref())?;
    let package = super::build::package(&project).await?;
    let plugin = library.inspect_plugin(&package).await?;
    let runner = Runner {
        bundled: Source::Embedded(&footlight_bundled::BUNDLE),
        cache: library.home().cache.clone(),
        allow_network: options.allow_network,
    };

    let mut outcomes = Vec::new();
    for file in &files {
        let file = file.strip_prefix(".").unwrap_or(file);
        let mut outcome = runner.run(&plugin, file).await;
        if !json {
            report(&outcome, options.prompts)?;
        }
        if !options.prompts {
            outcome.steps.clear();
        }
        outcomes.push(outcome);
    }

    let passed = outcomes.iter().filter(|outcome| outcome.passed()).count();
    let failed = outcomes.len() - passed;
    match json {
        true => output::json(&json!({
            "plugin": plugin.manifest.id,
            "passed": passed,
            "failed": failed,
            "scenarios": outcomes,
        }))?,
        false => output::line(output::STRONG, &format!("{passed} passed, {failed} failed"))?,
    }
    Ok(match failed {
        0 => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    })
}

fn scenarios(folder: &Path, filter: Option<&str>) -> anyhow::Result<Vec<PathBuf>> {
    let tests = folder.join("tests");
    let tests = tests.display();
    let all =
        footlight_scenario::find(folder).with_context(|| format!("{tests} cannot be read"))?;
    if all.is_empty() {
        bail!(
            "There are no scenarios in {tests}. Save one there, such as first.yaml:\n\n\
             steps:\n  - type: I look around.\n    expect:\n      \
             prompt: {{story: words that the plugin adds}}"
        );
    }
    let name = |file: &PathBuf| file.file_name().unwrap_or_default().display().to_string();
    let filter = filter.unwrap_or_default();
    let is_picked = |file: &PathBuf| name(file).to_lowercase().contains(&filter.to_lowercase());
    let (picked, others): (Vec<_>, Vec<_>) = all.into_iter().partition(is_picked);
    if picked.is_empty() {
        let names = Vec::from_iter(others.iter().map(name)).join(", ");
        bail!("No scenario's file name has {filter:?} in it. There are: {names}.");
    }
    Ok(picked)
}

fn report(outcome: &Outcome, with_prompts: bool) -> io::Result<()> {
    let (colour, verdict) = match outcome.passed() {
        true => (AnsiColor::Green, "ok     "),
        false => (AnsiColor::Red, "FAILED "),
    };
    let file = format!(" ({})", outcome.file);
    output::styled([
        (colour.on_default(), verdict),
        (Style::new(), &outcome.name),
        (output::QUIET, &file),
    ])?;
    for step in &outcome.steps {
        if with_prompts && !step.calls.is_empty() {
            output::plain(&step.to_string())?;
        }
    }
    match outcome.passed() {
        true => Ok(()),
        false => output::plain(&outcome.to_string()),
    }
}
