//! `footlight plugin show` and `log`.

use std::time::Duration;

use footlight_engine::domain::PluginId;
use footlight_engine::{Library, LogLevel, LogLine, abilities};
use serde_json::json;

use crate::output;

/// Stories in other processes write the log, and the database cannot say when.
pub const LOG_INTERVAL: Duration = Duration::from_millis(200);

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a plugin's permissions, settings, time and tokens
    Show { id: PluginId },
    /// Print what a plugin has logged, been denied and failed with
    Log {
        id: PluginId,
        /// Go on printing new lines
        #[arg(short, long)]
        follow: bool,
    },
}

pub async fn run(library: &Library, command: Command, json: bool) -> anyhow::Result<()> {
    match command {
        Command::Show { id } => show(library, &id, json).await,
        Command::Log { id, follow } => {
            library.listed_plugin(&id)?;
            let mut last = print_log(library, &id, 0, json).await?;
            if last == 0 {
                output::note(&format!("{id} has logged nothing yet."));
            }
            if follow {
                loop {
                    tokio::time::sleep(LOG_INTERVAL).await;
                    last = print_log(library, &id, last, json).await?;
                }
            }
            Ok(())
        }
    }
}

/// Prints the lines after one, and returns the id of the last.
pub async fn print_log(
    library: &Library,
    id: &PluginId,
    after: i64,
    json: bool,
) -> anyhow::Result<i64> {
    let lines = library.plugin_log(id, after).await?;
    for line in &lines {
        match json {
            true => output::json(line)?,
            false => print_line(line)?,
        }
    }
    Ok(lines.last().map_or(after, |line| line.id))
}

fn print_line(line: &LogLine) -> std::io::Result<()> {
    let style = match line.level {
        LogLevel::Debug => output::QUIET,
        LogLevel::Info => anstyle::Style::new(),
        LogLevel::Warning => output::ACCENT,
        LogLevel::Error => output::ERROR,
    };
    let head = format!("{} {:7} ", line.time, line.level.as_str());
    output::styled([(output::QUIET, &*head), (style, &line.message)])
}

async fn show(library: &Library, id: &PluginId, json: bool) -> anyhow::Result<()> {
    let listed = library.listed_plugin(id)?;
    let Some(plugin) = &listed.plugin else {
        anyhow::bail!("{id} cannot be used:\n{}", listed.error.unwrap_or_default());
    };
    let (manifest, usage) = (&plugin.manifest, library.plugin_usage(id).await?);
    if json {
        let settings = manifest
            .settings
            .iter()
            .map(|s| (s.key.clone(), json!(s.default)));
        return Ok(output::json(&json!({
            "id": id,
            "name": manifest.name,
            "version": manifest.version,
            "condition": listed.condition,
            "permissions": manifest.permissions,
            "settings": serde_json::Map::from_iter(settings),
            "usage": usage,
            "error": listed.error,
        }))?);
    }
    output::line(
        output::STRONG,
        &format!("{} {}", manifest.name, manifest.version),
    )?;
    output::plain(&format!(
        "{}\n{}",
        manifest.summary.trim(),
        listed.standing()
    ))?;
    if let Some(error) = &listed.error {
        output::line(output::ERROR, error)?;
    }
    let settings = manifest.settings.iter().map(|setting| {
        let (key, label, default) = (&setting.key, &setting.label, &setting.default);
        format!("{id}.{key} = {:?}  {label}", default.to_string())
    });
    let used = [
        format!(
            "{} calls, {:.1} ms of its own time",
            usage.calls,
            usage.microseconds as f64 / 1e3
        ),
        format!(
            "{} model calls, {} tokens sent, {} received",
            usage.models.calls, usage.models.sent, usage.models.received
        ),
    ];
    for (title, lines) in [
        ("It may", abilities(manifest)),
        ("Settings and their defaults", settings.collect()),
        ("In all stories", used.into()),
    ] {
        if !lines.is_empty() {
            output::line(output::STRONG, &format!("\n{title}"))?;
            output::plain(&format!("  {}", lines.join("\n  ")))?;
        }
    }
    Ok(())
}
