//! `footlight doctor`.

use std::env;
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use footlight_engine::Library;
use footlight_engine::models::{Finding, Level};
use serde_json::json;

use crate::{backup, output};

pub async fn run(library: &Library, json: bool) -> anyhow::Result<ExitCode> {
    output::note("Trying each model that is in use…");
    let mut found = library.models().diagnose().await;
    found.push(match backup::standing(&library.home().backups()) {
        Ok(standing) => Level::Note.finding("Backups", standing),
        Err(error) => Level::Fault.finding("Backups", error),
    });
    found.extend(display());
    found.push(match footlight_toolchain::compiler(&library.home().data) {
        Ok(_) => Level::Ok.finding("Building plugins", "Rust has its WebAssembly target."),
        Err(error) => Level::Note.finding(
            "Building plugins",
            format!("Only plugin developers need this. {error}"),
        ),
    });
    report(&found, json)
}

/// The report when the library, or a variable, could not even be read.
pub fn cannot_start(error: &anyhow::Error, json: bool) -> anyhow::Result<ExitCode> {
    report(&[Level::Fault.finding("Starting", error)], json)
}

/// macOS and Windows always have one.
fn display() -> Option<Finding> {
    let is_set = |name: &&str| env::var_os(name).is_some_and(|value| !value.is_empty());
    let finding = match ["WAYLAND_DISPLAY", "DISPLAY"].into_iter().find(is_set) {
        Some(name) => Level::Ok.finding("Window", format!("{name} names a display.")),
        None => Level::Note.finding(
            "Window",
            "It cannot open, since neither WAYLAND_DISPLAY nor DISPLAY is set. `footlight play` \
             needs no display.",
        ),
    };
    cfg!(all(unix, not(target_os = "macos"))).then_some(finding)
}

fn report(found: &[Finding], json: bool) -> anyhow::Result<ExitCode> {
    let faults = found.iter().filter(|f| f.level == Level::Fault).count();
    if json {
        output::json(&json!({ "faults": faults, "findings": found }))?;
    } else {
        for finding in found {
            let (style, label) = match finding.level {
                Level::Ok => (AnsiColor::Green.on_default(), "ok"),
                Level::Note => (output::QUIET, "note"),
                Level::Warning => (output::ACCENT, "warning"),
                Level::Fault => (output::ERROR, "fault"),
            };
            output::styled([
                (style, &*format!("{label:9}")),
                (output::STRONG, &format!("{}: ", finding.subject)),
                (Style::new(), &finding.message.replace('\n', "\n         ")),
            ])?;
        }
        let verdict = match faults {
            0 => "No faults.".to_owned(),
            1 => "1 fault.".to_owned(),
            _ => format!("{faults} faults."),
        };
        output::line(output::STRONG, &verdict)?;
    }
    Ok(match faults {
        0 => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    })
}
