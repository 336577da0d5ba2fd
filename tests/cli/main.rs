//! The `footlight` command, run as a process.
#![allow(clippy::unwrap_used)]

mod assisting;
mod backups;
mod building;
mod commands;
mod developing;
mod displaying;
mod exporting;
mod first_run;
mod importing;
mod inspecting;
mod kills;
mod launching;
mod library;
mod models;
#[cfg(target_os = "linux")]
mod packaging;
mod pictures;
mod playing;
mod playing_cards;
mod prompts;
mod proof;
mod scenarios;
mod searching;
mod settings;
mod sync;
mod translating;
mod vault;
mod worlds;

use std::process::Stdio;

use footlight_tests::Rig;
use serde_json::Value;
use tokio::io::AsyncWriteExt;
use tokio::process::Command;

/// The command with the rig's server named in its variables.
fn footlight(rig: &Rig, arguments: &[&str]) -> Command {
    let mut command = unconfigured(rig, arguments);
    command
        .env("FOOTLIGHT_BASE_URL", &rig.server.url)
        .env("FOOTLIGHT_MODEL", "aside")
        .env("FOOTLIGHT_STORY_MODEL", "scripted")
        .env("FOOTLIGHT_CONTEXT", "8192");
    command
}

/// The command with only its saved settings. It reaches no keyring, and no server but the rig's.
fn unconfigured(rig: &Rig, arguments: &[&str]) -> Command {
    share_compiled_plugins(rig);
    let mut command = Command::new(env!("CARGO_BIN_EXE_footlight"));
    command
        .args(arguments)
        .env_clear()
        .env("FOOTLIGHT_HOME", rig.home())
        .env("FOOTLIGHT_KEYS", "file")
        .env("FOOTLIGHT_LOCAL_SERVERS", &rig.server.url)
        .env("HF_ENDPOINT", &rig.server.url)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .kill_on_drop(true);
    command
}

/// Or each test would spend most of its time compiling them.
fn share_compiled_plugins(rig: &Rig) {
    #[cfg(unix)]
    use std::os::unix::fs::symlink;
    #[cfg(windows)]
    use std::os::windows::fs::symlink_dir as symlink;

    let (own, shared) = (rig.home().join("cache"), Rig::cache().join("components"));
    std::fs::create_dir_all(&shared).unwrap();
    // The link is there after a test's first command.
    let linking = std::fs::create_dir_all(&own);
    linking
        .and_then(|()| symlink(shared, own.join("components")))
        .ok();
}

struct Finished {
    status: i32,
    out: String,
    error: String,
}

impl Finished {
    fn json(&self) -> Value {
        assert_eq!(self.status, 0, "{}", self.error);
        serde_json::from_str(&self.out).unwrap()
    }

    fn events(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

async fn run(rig: &Rig, arguments: &[&str], input: &str) -> Finished {
    finish(footlight(rig, arguments), input).await
}

async fn finish(mut command: Command, input: &str) -> Finished {
    let mut child = command.spawn().unwrap();
    // A command that reads nothing may have gone before this is written.
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .await
        .ok();
    let output = child.wait_with_output().await.unwrap();
    Finished {
        status: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        error: String::from_utf8(output.stderr).unwrap(),
    }
}

async fn show(rig: &Rig, story: &str) -> Value {
    run(rig, &["show", story, "--json"], "").await.json()
}

fn texts(shown: &Value) -> Vec<&str> {
    let entries = shown["entries"].as_array().unwrap();
    entries
        .iter()
        .map(|entry| entry["text"].as_str().unwrap())
        .collect()
}
