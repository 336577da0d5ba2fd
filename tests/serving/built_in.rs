//! The built-in model in a library, with a script and a scripted server in llama-server's place.
#![cfg(unix)]

mod real;

use std::fs;
use std::process::Command;

use footlight_engine::models::{
    BUILT_IN, ModelSettings, NamedProfile, Presence, Profile, STORY_ROLE, User,
};
use footlight_engine::{Environment, Error};
use footlight_tests::Rig;

/// Nothing is configured. Each start adds a line of arguments to `llama-server.starts`.
async fn newcomer() -> Rig {
    let mut rig = Rig::new().await;
    let program = rig.home().join("llama-server");
    let address = rig.server.url.trim_end_matches("/v1");
    let script =
        format!(r#"echo "$@" >> "$0.starts"; echo "listening on {address}" >&2; exec sleep 600"#);
    // A file that this process has open for writing cannot be run while another test is forking.
    let write = r#"printf '#!/bin/sh\n%s\n' "$1" > "$0"; chmod +x "$0""#;
    let mut shell = Command::new("sh");
    shell.args(["-c", write]).arg(&program).arg(script);
    assert!(shell.status().unwrap().success());
    rig.environment = Environment::default();
    rig.environment.built_in.llama_server = Some(program);
    rig.library = rig.reopen().await;
    rig
}

/// The context that each server was started with.
fn starts(rig: &Rig) -> Vec<u32> {
    let text = fs::read_to_string(rig.home().join("llama-server.starts")).unwrap();
    let context = |line: &str| {
        let mut words = line.split(' ').skip_while(|word| *word != "--ctx-size");
        words.nth(1).unwrap().parse().unwrap()
    };
    text.lines().map(context).collect()
}

fn running(rig: &Rig) -> Vec<String> {
    let servers = rig.library.models().built_in_servers();
    servers.borrow().keys().cloned().collect()
}

#[tokio::test]
async fn with_nothing_configured_a_model_in_the_folder_narrates() {
    let rig = newcomer().await;
    let models = rig.library.models();
    rig.write("home/models/bard.gguf.part", "GGUF");
    assert!(matches!(
        models.story_model().await,
        Err(Error::NotConnected)
    ));

    rig.write("home/models/bard.gguf", "GGUF");
    let mut player = rig.play(&[]).await;
    player.play("I wait.").await;
    player.play("I wait longer.").await;
    let request = rig.server.last_request();
    assert_eq!(request.body["model"], "bard.gguf");
    assert!(request.authorization.unwrap().len() > 32);
    assert_eq!(starts(&rig), [3072], "a tiny model gets short prompts");

    player.quit().await;
    rig.library.close().await;
    assert!(running(&rig).is_empty());
}

#[tokio::test]
async fn one_server_suits_every_profile_on_its_model_within_the_limit() {
    let rig = newcomer().await;
    let models = rig.library.models();
    rig.write("home/models/bard.gguf", "GGUF");
    let serve = async |role: &'static str, context, prompt_limit| {
        let named = NamedProfile {
            connection: BUILT_IN.to_owned(),
            profile: Profile {
                model: Some("bard.gguf".to_owned()),
                context,
                prompt_limit,
                ..Profile::default()
            },
        };
        let bind = move |settings: &mut ModelSettings| {
            settings.profiles.insert(role.to_owned(), named);
            settings.bind(User::Role(role.to_owned()), Some(role));
            Ok(())
        };
        models.change(bind).await.unwrap();
        let route = models.route(role, None).unwrap();
        models.test(&route, None).await.unwrap();
    };
    serve(STORY_ROLE, Some(6000), None).await;
    serve("fast", Some(2000), None).await;
    assert_eq!(starts(&rig), [6000]);
    serve("fast", Some(100_000), None).await;
    serve("fast", None, Some(50_000)).await;
    assert_eq!(starts(&rig), [6000, 32_768, 50_000]);
    assert_eq!(running(&rig), ["bard.gguf"]);
}

#[tokio::test]
async fn a_server_stops_when_its_model_is_no_longer_used() {
    let rig = newcomer().await;
    let models = rig.library.models();
    let refusal = models.narrate_with_local("qwen3-4b").await.unwrap_err();
    assert!(refusal.to_string().contains("has not been downloaded"));

    let [bard, skald] = ["bard.gguf", "skald.gguf"].map(|name| rig.write(name, "GGUF"));
    for path in [&bard, &skald] {
        let model = models.add_local_file(path).await.unwrap();
        assert_eq!(model.presence, Presence::Present);
        models.narrate_with_local(&model.id).await.unwrap();
        assert!(running(&rig).is_empty());
        assert_eq!(models.story_model().await.unwrap().model, model.file);
        assert_eq!(running(&rig), [model.file]);
    }

    models.delete_local("skald.gguf").await.unwrap();
    assert!(running(&rig).is_empty() && skald.exists());
    assert_eq!(Vec::from_iter(models.settings().profiles.keys()), ["bard"]);
    assert_eq!(models.story_model().await.unwrap().model, "bard.gguf");
}

#[tokio::test]
async fn a_turn_without_llama_server_says_what_is_missing() {
    let rig = newcomer().await;
    rig.write("home/models/bard.gguf", "GGUF");
    fs::remove_file(rig.home().join("llama-server")).unwrap();
    let outcome = rig.play(&[]).await.enter("I wait.").await;
    let said = &outcome.failure().unwrap().message;
    assert!(
        said.contains("Set it to the path of llama-server"),
        "{said}"
    );
}
