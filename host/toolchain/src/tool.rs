//! Finding and running compilers.

use std::env;
use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::BuildError;

/// Where a compiler's messages go.
#[derive(Clone, Copy)]
pub(crate) enum Messages {
    /// Into the error, if there is one.
    Kept,
    /// To standard error, as they come.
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
    command.stderr(match messages {
        Messages::Kept => Stdio::piped(),
        Messages::Shown => Stdio::inherit(),
    });
    let output = command.output().map_err(|error| match error.kind() {
        ErrorKind::NotFound => missing,
        _ => BuildError::Io(command.get_program().into(), error),
    })?;
    match output.status.success() {
        true => Ok(output.stdout),
        false => Err(BuildError::Compile(
            String::from_utf8_lossy(&output.stderr).into_owned(),
        )),
    }
}
