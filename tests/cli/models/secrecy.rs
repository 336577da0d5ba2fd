//! A planted key is found in the key store, and nowhere else.

use std::fs;
use std::path::{Path, PathBuf};

use footlight_tests::{Answer, Rig};
use serde_json::json;

use super::{KEY, run, story};
use crate::{Finished, finish, unconfigured};

fn files_with_key(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        return Vec::from_iter(entries.flat_map(|entry| files_with_key(&entry.unwrap().path())));
    }
    let has_key = String::from_utf8_lossy(&fs::read(path).unwrap()).contains(KEY);
    Vec::from_iter(has_key.then(|| path.to_owned()))
}

/// Runs a line with these variables, and checks that the key is not in what it prints.
async fn quietly(rig: &Rig, variables: &[(&str, &str)], line: &str, input: &str) -> Finished {
    let mut command = unconfigured(rig, &Vec::from_iter(line.split(' ')));
    command.envs(variables.iter().copied());
    let done = finish(command, input).await;
    assert!(
        !done.out.contains(KEY) && !done.error.contains(KEY),
        "{line}"
    );
    done
}

#[tokio::test]
async fn a_key_is_in_no_trace_error_or_file_but_the_key_store() {
    let rig = Rig::new().await;
    // All but the compiler, which would trace every instruction of every plugin.
    let traced = [(
        "FOOTLIGHT_LOG",
        "trace,cranelift=off,wasmtime=off,regalloc2=off",
    )];
    let setup = format!("model setup {} --json", rig.server.url);
    let done = quietly(&rig, &traced, &setup, KEY).await;
    assert!(done.status == 0 && done.error.contains("TRACE"));

    let echo = json!({ "error": { "message": format!("The key {KEY} is no good.") } });
    let story = story(&rig).await;
    rig.server.reply("It opens.");
    for status in [500, 401, 400, 401, 401] {
        rig.server.answer(Answer::status(status, echo.clone()));
    }
    let input = "I knock.\nI go in.\nI call out.\n";
    let played = quietly(&rig, &traced, &format!("play {story} --json"), input).await;
    assert!(played.out.contains("committed") && played.out.contains("is no good"));
    let show = format!("show {story} --json");
    for line in [
        "model test",
        "doctor",
        "model",
        "model status --json",
        &show,
        "plugin log narrator",
    ] {
        quietly(&rig, &traced, line, "").await;
    }

    let bearer = Some(format!("Bearer {KEY}"));
    assert!(
        rig.server
            .requests()
            .iter()
            .all(|r| r.authorization == bearer)
    );
    assert_eq!(files_with_key(&rig.home()), [rig.home().join("keys.json")]);
}

#[tokio::test]
async fn a_key_in_an_address_is_neither_saved_nor_printed() {
    let rig = Rig::new().await;
    let url = &rig.server.url;
    let with_password = url.replace("://", &format!("://me:{KEY}@"));
    for address in [
        format!("{url}?key={KEY}"),
        format!("{url}#{KEY}"),
        with_password,
    ] {
        for verb in ["add", "setup"] {
            let refused = quietly(&rig, &[], &format!("model {verb} {address}"), "").await;
            assert!(
                refused.error.contains("key separately"),
                "{}",
                refused.error
            );
        }
        for line in ["model", "doctor"] {
            quietly(&rig, &[("FOOTLIGHT_BASE_URL", &address)], line, "").await;
        }
    }
    assert_eq!(files_with_key(&rig.home()), [] as [PathBuf; 0]);
    let versioned = format!("model add {url}?api-version=2025-01-01 --json");
    run(&rig, &versioned, "").await.json();
}

#[cfg(target_os = "linux")]
mod keyring {
    use std::process::Stdio;

    use tokio::io::{AsyncBufReadExt, BufReader};
    use tokio::process::Command;

    use super::*;

    async fn on_bus(rig: &Rig, bus: &str, line: &str, input: &str) -> Finished {
        let variables = [
            ("FOOTLIGHT_KEYS", "keyring"),
            ("DBUS_SESSION_BUS_ADDRESS", bus),
            ("FOOTLIGHT_LOG", "trace"),
        ];
        quietly(rig, &variables, line, input).await
    }

    #[tokio::test]
    async fn the_file_is_used_where_there_is_no_keyring_but_not_where_it_fails() {
        let rig = Rig::new().await;
        let add = format!("model add {}", rig.server.url);
        let dead = format!("unix:path={}", rig.write("dead-bus", "").display());
        let failed = on_bus(&rig, &dead, &add, KEY).await;
        assert_eq!(failed.status, 1);
        assert!(failed.error.contains("The system keyring failed"));
        assert_eq!(files_with_key(&rig.home()), [] as [PathBuf; 0]);

        let saved = on_bus(&rig, &format!("{dead}-that-is-not-there"), &add, KEY).await;
        assert!(saved.out.contains("keys.json"), "{}", saved.out);
        assert_eq!(files_with_key(&rig.home()), [rig.home().join("keys.json")]);
    }

    #[tokio::test]
    #[ignore = "needs dbus-run-session, dbus-send and gnome-keyring-daemon"]
    async fn a_real_keyring_keeps_libraries_apart_and_says_when_it_is_locked() {
        let (rig, other) = (Rig::new().await, Rig::new().await);
        let user = rig.write("user/.keep", "").parent().unwrap().to_owned();
        // A bus and a keyring of the test's own, which end with its input.
        let script = "printf password | gnome-keyring-daemon --unlock --components=secrets >&2
                      echo $DBUS_SESSION_BUS_ADDRESS; cat";
        let mut session = Command::new("dbus-run-session")
            .args(["--", "sh", "-c", script])
            .env_clear()
            .envs([("HOME", &user), ("XDG_RUNTIME_DIR", &user)])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(session.stdout.take().unwrap()).lines();
        let bus = lines.next_line().await.unwrap().unwrap();

        let setup = format!("model setup {} --name main", rig.server.url);
        let saved = on_bus(&rig, &bus, &setup, KEY).await;
        assert!(saved.out.contains("the system keyring"), "{}", saved.error);
        assert_eq!(on_bus(&other, &bus, &setup, "sk-other").await.status, 0);
        assert_eq!(
            on_bus(&other, &bus, "model key main --remove", "")
                .await
                .status,
            0
        );
        assert_eq!(on_bus(&rig, &bus, "model test", "").await.status, 0);
        let sent = rig.server.last_request().authorization;
        assert_eq!(sent, Some(format!("Bearer {KEY}")));

        let lock = Command::new("dbus-send")
            .env("DBUS_SESSION_BUS_ADDRESS", &bus)
            .args(["--print-reply", "--dest=org.freedesktop.secrets"])
            .args([
                "/org/freedesktop/secrets",
                "org.freedesktop.Secret.Service.Lock",
            ])
            .arg("array:objpath:/org/freedesktop/secrets/collection/login")
            .output();
        assert!(lock.await.unwrap().status.success());
        for line in ["model test", "model key main"] {
            let locked = on_bus(&rig, &bus, line, KEY).await;
            assert!(
                locked.error.contains("keyring is locked"),
                "{}",
                locked.error
            );
        }
        assert_eq!(files_with_key(&rig.home()), [] as [PathBuf; 0]);
        drop(session.stdin.take());
        session.wait().await.unwrap();
    }
}
