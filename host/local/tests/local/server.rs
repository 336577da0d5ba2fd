//! A server's life, with a script in llama-server's place.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use footlight_local::{Launch, LocalError, Options, ServerState, Servers};
use futures::FutureExt;
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;

/// Notes its process id, arguments and environment beside itself, and names the port of a server
/// that is still loading when it is first asked.
async fn stand_in(folder: &Path) -> Options {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(async move {
        for status in ["503 Loading"]
            .into_iter()
            .chain(std::iter::repeat("200 OK"))
        {
            let (mut stream, _) = listener.accept().await.unwrap();
            let answer = format!("HTTP/1.1 {status}\r\nconnection: close\r\n\r\n");
            _ = stream.read(&mut [0; 1024]).await;
            _ = stream.write_all(answer.as_bytes()).await;
        }
    });
    let script = format!(
        r#"echo $$ >> "$0.ids"; echo "$@" > "$0.arguments"; env | grep ^LLAMA_ > "$0.environment"
        echo "main: server is listening on http://{address} - starting" >&2; exec sleep 600"#
    );
    program(folder, &script)
}

fn program(folder: &Path, script: &str) -> Options {
    let path = folder.join("server");
    // A file that this process has open for writing cannot be run while another test is forking.
    let write = r#"printf '#!/bin/sh\n%s\n' "$1" > "$0"; chmod +x "$0""#;
    let mut shell = Command::new("sh");
    shell.args(["-c", write]).arg(&path).arg(script);
    assert!(shell.status().unwrap().success());
    Options {
        llama_server: Some(path),
        ..Options::default()
    }
}

fn launch(context: u32) -> Launch {
    Launch {
        file: "bard.gguf".to_owned(),
        weights: "/models/bard.gguf".into(),
        context,
        reasoning: false,
        small_cache: false,
    }
}

fn noted(folder: &TempDir, what: &str) -> Vec<String> {
    let text = fs::read_to_string(folder.path().join(format!("server.{what}")));
    text.unwrap().lines().map(str::to_owned).collect()
}

fn signal(name: &str, id: &str) -> bool {
    let mut kill = Command::new("sh");
    kill.args(["-c", r#"kill -s "$0" "$1""#, name, id]);
    kill.stderr(Stdio::null()).status().unwrap().success()
}

/// One that nobody has reaped counts as gone.
async fn until_gone(id: &str) {
    let is_there = || {
        let stat = fs::read_to_string(format!("/proc/{id}/stat"));
        signal("0", id) && !stat.is_ok_and(|stat| stat.contains(") Z "))
    };
    for _ in 0..6000 {
        if !is_there() {
            return;
        }
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    panic!("process {id} is still running");
}

#[tokio::test]
async fn callers_share_one_server_even_if_the_first_gives_up() {
    let (folder, servers) = (TempDir::new().unwrap(), Servers::default());
    let (options, launch) = (stand_in(folder.path()).await, launch(4096));
    assert!(servers.reach(&launch, &options).now_or_never().is_none());
    let mut states = servers.states();
    assert_eq!(states.borrow()["bard.gguf"], ServerState::Starting);
    let running = states.wait_for(|states| states["bard.gguf"] == ServerState::Running);
    running.await.map(drop).unwrap();

    let reach = || servers.reach(&launch, &options);
    let (one, other) = tokio::try_join!(reach(), reach()).unwrap();
    assert_eq!(one, other);
    let (ids, arguments) = (noted(&folder, "ids"), &noted(&folder, "arguments")[0]);
    assert_eq!(ids.len(), 1);
    assert!(arguments.contains("--ctx-size 4096 --host 127.0.0.1"));
    assert!(!arguments.contains(&one.key) && !format!("{one:?}").contains(&one.key));
    assert!(noted(&folder, "environment").contains(&format!("LLAMA_API_KEY={}", one.key)));

    servers.stop().await;
    assert!(!signal("0", &ids[0]) && states.borrow().is_empty());
}

#[tokio::test]
async fn a_server_is_replaced_when_it_dies_or_no_longer_suits() {
    let (folder, servers) = (TempDir::new().unwrap(), Servers::default());
    let options = stand_in(folder.path()).await;
    let first = servers.reach(&launch(4096), &options).await.unwrap();
    assert!(signal("KILL", &noted(&folder, "ids")[0]));
    let mut states = servers.states();
    states.wait_for(|states| states.is_empty()).await.unwrap();
    let second = servers.reach(&launch(4096), &options).await.unwrap();
    assert_ne!(first.key, second.key);

    servers.reach(&launch(8192), &options).await.unwrap();
    let ids = noted(&folder, "ids");
    until_gone(&ids[1]).await;
    assert!(signal("0", &ids[2]));
    drop(servers);
    until_gone(&ids[2]).await;
}

#[tokio::test]
async fn a_failure_to_start_gives_the_servers_reason_without_its_key() {
    let (folder, servers) = (TempDir::new().unwrap(), Servers::default());
    let script = r#"printf 'loading\n\377 error: unknown model architecture, %s\n' "$LLAMA_API_KEY" >&2; exit 1"#;
    let mut options = program(folder.path(), script);
    let error = servers.reach(&launch(4096), &options).await.unwrap_err();
    assert_eq!(
        error.to_string(),
        "llama-server could not run bard.gguf. This llama.cpp may be too old for it: install a \
         newer one. It ended (exit status: 1).\n  \u{fffd} error: unknown model architecture, (key)"
    );

    options.llama_server = Some(folder.path().join("nothing"));
    let missing = servers.reach(&launch(4096), &options).await;
    assert!(matches!(missing, Err(LocalError::NotAProgram(_))));
}

/// It runs itself again, to have a process that can be killed.
#[tokio::test]
async fn a_server_ignores_the_players_variables_and_ends_with_a_killed_parent() {
    if let Some(folder) = std::env::var_os("FOOTLIGHT_TEST_PARENT") {
        let (options, servers) = (stand_in(folder.as_ref()).await, Servers::default());
        servers.reach(&launch(4096), &options).await.unwrap();
        println!("\nready");
        return std::future::pending().await;
    }
    let folder = TempDir::new().unwrap();
    let mut parent = tokio::process::Command::new(std::env::current_exe().unwrap())
        .args(["ends_with_a_killed_parent", "--nocapture"])
        .env("FOOTLIGHT_TEST_PARENT", folder.path())
        .envs([("LLAMA_ARG_TOOLS", "all"), ("LLAMA_ARG_THREADS", "1")])
        .stdout(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(parent.stdout.take().unwrap()).lines();
    while lines.next_line().await.unwrap().unwrap() != "ready" {}
    let environment = noted(&folder, "environment").join(" ");
    assert!(environment.contains("THREADS=1") && !environment.contains("TOOLS"));

    let id = &noted(&folder, "ids")[0];
    assert!(signal("0", id));
    parent.kill().await.unwrap();
    until_gone(id).await;
}
