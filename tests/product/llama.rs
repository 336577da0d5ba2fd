//! A story played against a real llama-server. `scripts/test` provides it and the model.

use std::env;
use std::process::Stdio;

use footlight_engine::{Event, Meter};
use footlight_tests::{Player, QUAY, Rig};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

/// Starts the server on a port of its own choosing, and returns its address once it can answer.
async fn llama_server() -> (Child, String) {
    let path = |name| env::var_os(name).unwrap_or_else(|| panic!("scripts/test sets {name}"));
    let mut server = Command::new(path("FOOTLIGHT_TEST_LLAMA_SERVER"))
        .arg("--model")
        .arg(path("FOOTLIGHT_TEST_MODEL"))
        .args([
            "--host",
            "127.0.0.1",
            "--port",
            "0",
            "--ctx-size",
            "2048",
            "--parallel",
            "1",
        ])
        // Left to itself, this model rambles to the token limit. Token 2 ends its turn.
        .args([
            "--threads",
            "1",
            "--repeat-penalty",
            "1.2",
            "--logit-bias",
            "2+3",
        ])
        .stderr(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
        .unwrap();
    let mut log = BufReader::new(server.stderr.take().unwrap()).lines();
    loop {
        let line = log.next_line().await.unwrap().expect("llama-server starts");
        if let Some((_, address)) = line.split_once("listening on ") {
            tokio::spawn(async move { while let Ok(Some(_)) = log.next_line().await {} });
            return (server, format!("{}/v1", address.trim()));
        }
    }
}

/// A model this small sometimes says nothing, and a player would then try again.
async fn play(player: &mut Player, line: &str) -> Meter {
    let mut failures = Vec::new();
    while failures.len() < 6 {
        let outcome = player.enter(line).await;
        let meter = outcome.0.iter().find_map(|event| match event {
            Event::Meter(meter) => Some(*meter),
            _ => None,
        });
        match outcome.failure() {
            None => return meter.unwrap(),
            Some(failure) => failures.push(failure.message.clone()),
        }
    }
    panic!("{line}: {failures:?}");
}

#[tokio::test]
#[ignore = "needs llama-server and a model; scripts/test runs it"]
async fn a_story_is_played_and_the_server_reuses_its_prefix() {
    let (mut server, address) = llama_server().await;
    let mut rig = Rig::new().await;
    (rig.environment.base_url, rig.environment.context) = (Some(address), None);
    (rig.environment.model, rig.environment.story_model) = (None, None);
    // The game master is not checked. Otherwise this model has most replies written three times.
    let setup = ["/set narrator.perspective=dm"];
    let id = rig.create(QUAY, &setup).await.unwrap();
    let mut player = Player::open(&rig.reopen().await, id).await;

    let first = play(&mut player, "I ask Odo for the ledger.").await;
    let second = play(&mut player, "I read the last page.").await;
    assert_eq!(first.context, 2048, "as the server reports it");
    assert!(
        second.cached.unwrap() > first.tokens / 2,
        "{first:?} {second:?}"
    );

    play(&mut player, "/retry").await;
    assert_eq!(player.story.navigation.attempts, 2);
    let texts = player.texts().await;
    assert!(
        texts.len() == 5 && texts.iter().all(|text| !text.trim().is_empty()),
        "{texts:?}"
    );
    player.enter("/undo").await;
    player.quit().await;

    let mut player = Player::open(&rig.reopen().await, id).await;
    assert_eq!(player.texts().await, texts[..3]);
    server.kill().await.unwrap();
    assert!(player.enter("I call out.").await.failure().is_some());
    assert_eq!(player.texts().await, texts[..3]);
}
