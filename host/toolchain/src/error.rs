//! Why a plugin could not be built.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    #[error(
        "{0} has no plugin.yaml. Name a plugin's folder, or make one with `footlight plugin new NAME`."
    )]
    NoManifest(PathBuf),
    #[error(
        "{0} has nothing to build. Add a Cargo.toml for Rust, an app.py for Python, or a ready plugin.wasm."
    )]
    NoSource(PathBuf),
    #[error("Cargo was not found. Install Rust from https://rustup.rs, then open a new terminal.")]
    NoCargo,
    #[error(
        "This Rust cannot build WebAssembly. Run `rustup target add wasm32-unknown-unknown`, \
         or `scripts/setup` in Footlight's source."
    )]
    NoTarget,
    #[error("componentize-py was not found. Run `pip install componentize-py==0.25.1`.")]
    NoComponentize,
    /// `output` is all that the compiler wrote, which is not repeated once it has been shown.
    #[error("{}The plugin did not compile.", if *.shown { "" } else { .output.as_str() })]
    Compile { output: String, shown: bool },
    #[error("{0} builds no WebAssembly. Add `crate-type = [\"cdylib\"]` under `[lib]`.")]
    NoModule(PathBuf),
    #[error("{0} cannot be made a component: {1}")]
    Encode(PathBuf, String),
    #[error("{0}: {1}")]
    Invalid(PathBuf, String),
    #[error("{0}: {1}")]
    Io(PathBuf, io::Error),
}

impl BuildError {
    /// With the compiler's words, for a reader who did not see the build. They may be wrapped and
    /// in any font, so the lines that point at a column are left out, though not what they say.
    pub fn in_words(&self) -> String {
        let Self::Compile { output, .. } = self else {
            return self.to_string();
        };
        let lines = output.lines().filter_map(|line| match line.trim() {
            progress if progress.starts_with("Compiling ") => None,
            pointer if pointer.chars().all(|c| "^~".contains(c)) => None,
            label if label.starts_with('|') => {
                let label = label.trim_start_matches(['|', ' ', '^', '-', '_', '~', '+']);
                (!label.is_empty()).then(|| format!("\n  {label}"))
            }
            _ => Some(format!("\n{line}")),
        });
        format!("It did not compile.{}", String::from_iter(lines))
    }

    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::Io(path.to_owned(), error)
    }
}
