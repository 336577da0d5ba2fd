//! Text that the player writes in an editor of their own.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::{env, process};

use anyhow::{Context, ensure};
use footlight_engine::domain::limits;

pub fn command() -> Option<String> {
    let mut named = ["VISUAL", "EDITOR"].into_iter().flat_map(env::var);
    named.find(|editor| !editor.trim().is_empty())
}

/// A program and its arguments. Its path may have spaces if it stands alone or is in quotes.
fn split(command: &str) -> (&str, &str) {
    if Path::new(command).is_file() {
        return (command, "");
    }
    let within = |quote: char| command.strip_prefix(quote)?.split_once(quote);
    let quoted = within('"').or(within('\''));
    quoted
        .or(command.split_once(char::is_whitespace))
        .unwrap_or((command, ""))
}

/// Has `text` edited in a file, which `save` then reads. After a failure the file stays, and the
/// error says that `option` takes it.
pub async fn edit<T>(
    command: &str,
    draft: &Path,
    text: &str,
    option: &str,
    save: impl AsyncFnOnce(&Path) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    fs::write(draft, text)?;
    let kept = || {
        let draft = draft.display();
        format!("Nothing was saved. Your text is in {draft}, which {option} takes")
    };
    run(command, draft).with_context(kept)?;
    let saved = save(draft).await.with_context(kept)?;
    fs::remove_file(draft)?;
    Ok(saved)
}

fn run(command: &str, file: &Path) -> anyhow::Result<()> {
    let (program, arguments) = split(command.trim());
    // Windows would look only for an `.exe`, and `code` is a `.cmd`.
    let program = which::which(program).unwrap_or_else(|_| program.into());
    let status = process::Command::new(program)
        .args(arguments.split_whitespace())
        .arg(file)
        .status()
        .with_context(|| format!("the editor {command:?} did not start"))?;
    ensure!(status.success(), "the editor ended with {status}");
    Ok(())
}

/// A file past the limit is cut short, though not so short that the engine would take it.
pub fn read_text(path: &Path) -> anyhow::Result<String> {
    let mut text = String::new();
    File::open(path)
        .and_then(|file| {
            file.take(2 * limits::AUTHORED_TEXT as u64)
                .read_to_string(&mut text)
        })
        .with_context(|| format!("{} could not be read as UTF-8 text", path.display()))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}
