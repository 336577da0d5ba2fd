//! `plugin new` and `plugin build`.

mod compiling;
mod starting;

use std::env;
use std::path::{Path, PathBuf};

use footlight_engine::content::{Contents, Source};
use footlight_tests::Rig;
use serde_json::Value;
use tokio::process::Command;

use crate::{Finished, footlight};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// The command in a folder, with the compilers in reach. They work offline, in the target folder
/// where the bundled plugins were built, so that little is compiled twice.
fn developer(rig: &Rig, folder: &Path, arguments: &[&str]) -> Command {
    let guests = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("guests");
    let mut command = footlight(rig, arguments);
    command
        .current_dir(folder)
        .envs(env::vars_os().filter(|(name, _)| !name.to_string_lossy().starts_with("FOOTLIGHT_")))
        .env("CARGO_NET_OFFLINE", "true")
        .env("NO_COLOR", "1")
        .env("CARGO_TARGET_DIR", guests);
    command
}

async fn finish(command: &mut Command) -> Finished {
    let output = command.output().await.unwrap();
    Finished {
        status: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        error: String::from_utf8(output.stderr).unwrap(),
    }
}

async fn plugin(rig: &Rig, folder: &Path, arguments: &[&str]) -> Finished {
    finish(developer(rig, folder, &["plugin"]).args(arguments)).await
}

/// An empty folder outside the repository.
fn desk(rig: &Rig) -> PathBuf {
    rig.write("desk/.keep", "").with_file_name("")
}

/// The files in the zip that `plugin build --json` names.
fn zipped(built: &Value) -> Vec<String> {
    let source = Source::open(Path::new(built["zip"].as_str().unwrap())).unwrap();
    let files = Contents::of(&source).unwrap().files;
    let name = |file: &PathBuf| file.to_string_lossy().replace('\\', "/");
    files.iter().map(name).collect()
}

impl Finished {
    #[track_caller]
    fn succeeds(&self) {
        assert_eq!(self.status, 0, "{}{}", self.out, self.error);
    }

    #[track_caller]
    fn fails_with(&self, words: &[&str]) {
        let said = format!("{}{}", self.out, self.error);
        assert_eq!(self.status, 1, "{said}");
        for words in words {
            assert!(said.contains(words), "no {words:?} in:\n{said}");
        }
    }
}
