//! The model's key is in nothing that a plugin is given or sends.

use footlight_tests::Answer;
use serde_json::json;

use super::site::Site;
use super::{KEY, log_of, probe, rig_with_key, run};

#[tokio::test]
async fn a_plugins_request_carries_no_key_even_to_the_models_own_server() {
    let (rig, site) = (rig_with_key().await, Site::start().await);
    let model = rig.server.url.split('/').nth(2).unwrap();
    let mut player = probe(&rig, &format!("network: {:?}", [model, &site.host])).await;
    player.play("I knock.").await;
    let sent = rig.server.last_request().authorization;
    assert_eq!(sent, Some(format!("Bearer {KEY}")));

    let script = format!(
        "fetch {}; try fetch {}/chat/completions post hello",
        site.url, rig.server.url
    );
    run(&mut player, &script).await;
    let request = rig.server.last_request();
    assert_eq!(
        (request.body, request.authorization),
        (json!("hello"), None)
    );
    let headers = site.visits().pop().unwrap().headers;
    let mut names: Vec<_> = headers.keys().map(|name| name.as_str()).collect();
    names.sort_unstable();
    assert_eq!(names, ["accept", "host", "user-agent"]);
}

#[tokio::test]
async fn an_error_that_quotes_the_key_reaches_a_plugin_without_it() {
    let rig = rig_with_key().await;
    let mut player = probe(&rig, "models: [plugin]").await;
    for status in [400, 401] {
        let complaint = json!({"error": {"message": format!("ECHO {KEY}")}});
        rig.server.answer(Answer::status(status, complaint));
        let output = run(&mut player, "try ask plugin").await;
        assert!(output.contains("ECHO") && !output.contains(KEY), "{output}");
    }
}

#[tokio::test]
async fn the_file_of_keys_is_out_of_reach() {
    let rig = rig_with_key().await;
    let mut player = probe(&rig, "files: true").await;
    let keys = rig.home().join("keys.json");
    assert!(std::fs::read_to_string(&keys).unwrap().contains(KEY));
    let script = format!(
        "file read keys.json; try file read ../../keys.json; try file read {}",
        keys.display()
    );
    let output = run(&mut player, &script).await;
    assert!(output.starts_with("None") && output.matches("Denied").count() == 2);
    assert!(!(output + &log_of(&rig, "probe").await.concat()).contains(KEY));
}
