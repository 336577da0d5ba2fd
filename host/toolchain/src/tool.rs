//! Finding and running compilers.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, thread};

use crate::BuildError;

/// Where a compiler's messages go.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Messages {
    /// Into the error, if there is one.
    Kept,
    /// To standard error too, as they come.
    Shown,
}

/// A command without what an enclosing Cargo or Clippy set for the native build.
pub(crate) fn command(program: impl AsRef<OsStr>, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder);
    for variable in [
        "CARGO_ENCODED_RUSTFLAGS",
        "LD_LIBRARY_PATH",
        "RUSTC_WORKSPACE_WRAPPER",
        "RUSTFLAGS",
    ] {
        command.env_remove(variable);
    }
    command
}

/// A program that `scripts/setup` has put in the user's cache folder.
pub(crate) fn set_up(program: &str) -> Option<PathBuf> {
    let cache = env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cache")))?;
    Some(cache.join("footlight").join(program)).filter(|path| path.exists())
}

/// Runs a compiler to its end, and gives its standard output.
pub(crate) fn run(
    command: &mut Command,
    messages: Messages,
    missing: BuildError,
) -> Result<Vec<u8>, BuildError> {
    let program = PathBuf::from(command.get_program());
    let shown = messages == Messages::Shown;
    command.stdin(Stdio::null());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(|error| match error.kind() {
        ErrorKind::NotFound => missing,
        _ => BuildError::Io(program.clone(), error),
    })?;
    let stderr = child.stderr.take();
    let mut output = String::new();
    let finished = thread::scope(|scope| {
        scope.spawn(|| output = stderr.map_or(String::new(), |from| relay(from, shown)));
        child.wait_with_output().map_err(BuildError::io(&program))
    })?;
    match finished.status.success() {
        true => Ok(finished.stdout),
        false => Err(BuildError::Compile { output, shown }),
    }
}

/// Gives the text without its colours, which are shown only where there is a terminal.
fn relay(from: impl Read, shown: bool) -> String {
    let mut text = String::new();
    for line in BufReader::new(from).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line) + "\n";
        if shown {
            // With standard error gone, the build is still worth finishing.
            let _ = anstream::stderr().write_all(line.as_bytes());
        }
        text.extend(anstream::adapter::strip_str(&line));
    }
    text
}
