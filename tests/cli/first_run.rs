//! `footlight model setup`, from a library with nothing in it.

use footlight_tests::{Answer, Rig};
use serde_json::{Value, json};

use crate::models::{KEY, model, run, story};
use crate::{finish, unconfigured};

async fn assert_narrates(rig: &Rig) {
    rig.server.reply("The door opens.");
    let played = run(rig, &format!("play {}", story(rig).await), "I knock.\n").await;
    assert!(played.out.contains("The door opens."), "{}", played.error);
}

#[tokio::test]
async fn one_command_sets_up_a_provider_with_its_key() {
    let rig = Rig::new().await;
    let url = &rig.server.url;
    let line = format!("model setup groq --address {url} --model chosen --json");
    let done = run(&rig, &line, &format!("{KEY}\n")).await.json();
    assert_eq!([&done["profile"], &done["model"]], ["groq", "chosen"]);
    assert_narrates(&rig).await;
    let request = rig.server.last_request();
    assert_eq!(request.authorization, Some(format!("Bearer {KEY}")));
    assert_eq!(request.body["model"], "chosen");

    // Another model on the same connection needs neither its address nor its key again.
    assert_eq!(
        model(&rig, "setup groq --model next").await["model"],
        "next"
    );
    assert_eq!(
        rig.server.last_request().authorization,
        request.authorization
    );
}

#[tokio::test]
async fn nothing_is_saved_unless_the_model_answers() {
    let rig = Rig::new().await;
    let refusal = json!({ "error": { "message": "Invalid API key." } });
    rig.server.answer(Answer::status(401, refusal));
    let refused = run(&rig, &format!("model setup {}", rig.server.url), KEY).await;
    assert_eq!(refused.status, 1);
    assert!(refused.error.contains("refused the API key"));
    assert_eq!(model(&rig, "status").await["connections"], json!([]));
    assert!(!rig.home().join("keys.json").exists());
}

#[tokio::test]
async fn a_server_on_this_computer_is_found_when_that_is_chosen() {
    let rig = Rig::new().await;
    let mut elsewhere = unconfigured(&rig, &["model", "setup", "local"]);
    elsewhere.env(
        "FOOTLIGHT_LOCAL_SERVERS",
        format!("{}/none", rig.server.url),
    );
    assert!(
        finish(elsewhere, "")
            .await
            .error
            .contains("No server answered")
    );

    assert_eq!(model(&rig, "setup local").await["model"], "scripted");
    assert_narrates(&rig).await;
}

#[tokio::test]
async fn with_nobody_to_ask_setup_and_play_say_what_to_type() {
    let rig = Rig::new().await;
    let asked = run(&rig, "model setup", "").await;
    assert!(asked.error.contains("footlight model setup built-in"));
    let played = run(&rig, &format!("play {}", story(&rig).await), "I knock.\n").await;
    assert!(played.error.contains("footlight model setup"));
    assert_eq!((asked.status, played.status), (1, 1));
    assert!(rig.server.requests().is_empty());
}

#[cfg(unix)]
#[tokio::test]
async fn a_file_of_the_players_own_becomes_the_built_in_model_and_is_not_deleted_with_it() {
    use std::os::unix::fs::PermissionsExt;
    let rig = Rig::new().await;
    let origin = rig.server.url.trim_end_matches("/v1");
    let script = format!("#!/bin/sh\necho 'listening on {origin}' >&2\nexec /bin/sleep 600\n");
    let program = rig.write("llama-server", script);
    std::fs::set_permissions(&program, PermissionsExt::from_mode(0o755)).unwrap();
    let file = rig.write(
        "mine.gguf",
        b"GGUF\x03\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0",
    );
    let with_program = async |arguments: &[&str], input| {
        let mut command = unconfigured(&rig, arguments);
        command.env("FOOTLIGHT_LLAMA_SERVER", &program);
        finish(command, input).await
    };

    let setup = [
        "model",
        "setup",
        "built-in",
        "--json",
        "--model",
        file.to_str().unwrap(),
    ];
    with_program(&setup, "").await.json();
    let played = with_program(&["play", &story(&rig).await, "--json"], "I knock.\n").await;
    assert!(played.out.contains("committed"), "{}", played.out);

    let catalogue = model(&rig, "catalogue").await;
    let mine = catalogue.as_array().unwrap().last().unwrap();
    assert_eq!(mine["file"], "mine.gguf");
    model(&rig, &format!("delete {}", mine["id"].as_str().unwrap())).await;
    assert_eq!(model(&rig, "status").await["roles"]["story"], Value::Null);
    assert!(file.exists());
}
