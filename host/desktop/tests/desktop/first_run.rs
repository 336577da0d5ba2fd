use std::io::{BufRead, BufReader, Write};

use footlight_engine::Environment;
use footlight_engine::models::{Connection, STORY_ROLE};
use footlight_tests::{Answer, QUAY, Rig};

use crate::window::Window;

#[derive(Default, serde::Serialize, serde::Deserialize)]
struct FirstRun {
    declined: bool,
}

impl footlight_engine::Habit for FirstRun {
    const NAME: &'static str = "first-run";
}

#[tokio::test(flavor = "multi_thread")]
async fn a_story_without_a_model_leads_to_connecting_one() {
    let mut rig = Rig::new().await;
    let story = rig.create(QUAY, &[]).await.unwrap();
    rig.environment = Environment::default();
    let library = rig.reopen().await;
    let window = Window::open(&library, Some(story));
    window.sees("No model is connected").await;
    window.send("I look up.").await;
    window.until_idle().await;
    window.holds("Your action", "I look up.").await;
    assert!(!window.labels().concat().contains("footlight model setup"));
    window.press("Connect a model").await;
    window.press("An API key").await;
    window.holds("API key", "").await;
    window.fill("Address", &rig.server.url).await;
    window.fill("API key", "open-sesame").await;
    window.press("List models").await;
    window.press("scripted").await;

    let refusal = serde_json::json!({"error": {"message": "No such lodger"}});
    rig.server.answer(Answer::status(400, refusal));
    window.press("Test and use").await;
    window.sees("No such lodger").await;
    assert!(library.models().settings().connections.is_empty());
    window.press("Test and use").await;
    window.press("Back to the story").await;
    window.no_longer_sees("No model is connected").await;

    rig.server.reply("The gulls lift off the mast.");
    window.send("I look up.").await;
    window.sees("The gulls lift off the mast.").await;
    let sent = rig.server.last_request().authorization;
    assert_eq!(sent.as_deref(), Some("Bearer open-sesame"));
}

#[tokio::test(flavor = "multi_thread")]
async fn it_can_be_skipped_and_finds_a_server_on_this_computer() {
    let mut rig = Rig::new().await;
    rig.environment = Environment {
        local_servers: Some(vec![Connection::at(&rig.server.url)]),
        ..Environment::default()
    };
    let library = rig.reopen().await;
    let window = Window::open(&library, None);
    window.press("Not now").await;
    let remembered = async { while !library.habit::<FirstRun>().await.unwrap().declined {} };
    footlight_tests::eventually(remembered).await;
    window.press("Connect").await;
    window.press("A server on this computer").await;
    window.press("scripted").await;
    window.press("An API key").await;
    window.no_longer_sees("scripted").await;
    window.press("A server on this computer").await;
    window.holds("Model", "scripted").await;
    window.press("scripted").await;
    window.press("Test and use").await;
    window.press("Pick a world").await;
    window.sees("Narrated by").await;
    assert_eq!(library.models().settings().roles[STORY_ROLE], "scripted");
}

#[tokio::test(flavor = "multi_thread")]
async fn one_of_several_models_is_picked_before_the_test() {
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/v1", server.local_addr().unwrap());
    std::thread::spawn(move || {
        let list = r#"{"data": [{"id": "bard"}, {"id": "skald"}]}"#;
        for mut stream in server.incoming().flatten() {
            let mut request = BufReader::new(&stream).lines().map_while(Result::ok);
            _ = request.any(|line| line.is_empty());
            _ = write!(stream, "HTTP/1.1 200 OK\r\nconnection: close\r\n\r\n{list}");
        }
    });
    let mut rig = Rig::new().await;
    rig.environment = Environment {
        local_servers: Some(vec![Connection::at(&address)]),
        ..Environment::default()
    };
    let window = Window::open(&rig.reopen().await, None);
    window.press("A server on this computer").await;
    window.sees("skald").await;
    assert!(!window.can_press("Test and use"));
    window.press("skald").await;
    window.holds("Model", "skald").await;
    assert!(window.can_press("Test and use"));
}

#[cfg(unix)]
#[tokio::test(flavor = "multi_thread")]
async fn a_file_of_the_players_becomes_the_built_in_model() {
    let mut rig = Rig::new().await;
    let address = rig.server.url.trim_end_matches("/v1");
    let script = format!("#!/bin/sh\necho 'listening on {address}' >&2\nexec sleep 600\n");
    // A file that this process has open for writing cannot be run while another test is forking.
    let program = rig.home().join("llama-server");
    let mut install = std::process::Command::new("install");
    install.arg(rig.write("script", script)).arg(&program);
    assert!(install.status().unwrap().success());
    rig.environment = Environment::default();
    rig.environment.built_in.llama_server = Some(program);
    let library = rig.reopen().await;
    let window = Window::open(&library, None);
    window.sees("Suits this computer").await;
    let add = async |name, contents| {
        let path = rig.write(name, contents).display().to_string();
        window.fill("Or a GGUF file of your own", &path).await;
        window.press("Use the file").await;
    };
    add("letter.gguf", "Dear Tam,").await;
    window.sees("That did not work").await;
    add("bard.gguf", "GGUF\u{3}\0\0\0").await;
    window.press("Pick a world").await;
    window.sees("bard is only for trying things out").await;

    window.press("Settings").await;
    window.press("Built-in model").await;
    window.press("Delete bard").await;
    window.press("Delete it").await;
    window.no_longer_sees("bard").await;
    assert_eq!(library.models().route(STORY_ROLE, None), None);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_download_can_be_cancelled_and_a_missing_server_is_named() {
    let mut rig = Rig::new().await;
    // It takes connections, and never answers.
    let hub = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    rig.environment = Environment::default();
    rig.environment.built_in.hub = Some(format!("http://{}", hub.local_addr().unwrap()));
    rig.environment.built_in.llama_server = Some(rig.home().join("absent"));
    let window = Window::open(&rig.reopen().await, None);
    window.sees("needs llama-server").await;
    window.press("Download SmolLM2 135M").await;
    window.press("Cancel SmolLM2 135M").await;
    window.sees("Download SmolLM2 135M").await;
    assert!(!window.labels().concat().contains("did not work"));
}
