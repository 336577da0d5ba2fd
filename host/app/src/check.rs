//! `footlight check`.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use footlight_engine::Library;
use footlight_engine::content::Problem;

use crate::output;

#[derive(clap::Args)]
pub struct Options {
    /// A folder, a zip, a pack's or theme's file, or the id of something in the library
    #[arg(default_value = ".")]
    path: PathBuf,
}

pub async fn run(library: &Library, options: Options, json: bool) -> anyhow::Result<ExitCode> {
    let checked = library.check(&options.path).await;
    if json {
        output::json(&checked)?;
    } else {
        print("warning", output::ACCENT, &checked.warnings)?;
        print("error", AnsiColor::Red.on_default(), &checked.problems)?;
        output::line(output::STRONG, &checked.to_string())?;
    }
    Ok(match checked.problems.is_empty() {
        true => ExitCode::SUCCESS,
        false => ExitCode::FAILURE,
    })
}

/// As a compiler does, so that editors can jump to each line.
fn print(label: &str, style: Style, found: &[Problem]) -> io::Result<()> {
    found.iter().try_for_each(|problem| {
        output::styled([
            (
                output::STRONG,
                &*format!("{}:{}: ", problem.file, problem.line),
            ),
            (style, &format!("{label}: ")),
            (Style::new(), &problem.cause),
        ])?;
        output::plain(&format!("  Fix: {}", problem.fix))
    })
}
