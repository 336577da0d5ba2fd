//! `footlight model` and `doctor`, with saved settings and no variables above them.

mod doctor;
mod pictures;
mod secrecy;

use footlight_tests::{Answer, QUAY, Rig, Server};
use serde_json::{Value, json};

use crate::{Finished, finish, unconfigured};

pub const KEY: &str = "sk-planted-7c1e90b2";

/// Runs a line of arguments, with `input` on standard input.
pub async fn run(rig: &Rig, line: &str, input: &str) -> Finished {
    finish(unconfigured(rig, &Vec::from_iter(line.split(' '))), input).await
}

pub async fn model(rig: &Rig, line: &str) -> Value {
    run(rig, &format!("model {line} --json"), "").await.json()
}

/// A library whose story model is the rig's server, as the connection and profile `main`.
pub async fn set_up(key: &str) -> Rig {
    let rig = Rig::new().await;
    let line = format!("model setup {} --name main --json", rig.server.url);
    run(&rig, &line, key).await.json();
    rig
}

pub async fn story(rig: &Rig) -> String {
    rig.create(QUAY, &[]).await.unwrap().to_string()
}

#[tokio::test]
async fn a_profile_on_another_connection_is_made_changed_used_and_removed() {
    let (rig, other) = (set_up(KEY).await, Server::start().await);
    let line = format!("model add {} --name other --json", other.url);
    let added = run(&rig, &line, "sk-other\n").await.json();
    assert_eq!(added, json!({ "connection": "other", "key": true }));
    assert_eq!(model(&rig, "list other").await[0]["id"], "scripted");

    model(
        &rig,
        "profile warm connection=other model=big temperature=1.2 top_k=40",
    )
    .await;
    let shown = model(&rig, "profile WARM top_k=").await;
    assert_eq!(
        shown["settings"],
        json!({ "model": "big", "temperature": "1.2" })
    );
    model(&rig, "use warm").await;
    model(&rig, "use main --plugin guide").await;
    let status = model(&rig, "status").await;
    assert_eq!(
        status["roles"]["story"],
        json!({ "model": "big", "server": other.url })
    );
    assert_eq!(status["roles"]["embedding"], Value::Null);
    assert_eq!(status["plugins"], json!({ "guide": "main" }));

    let played = run(&rig, &format!("play {}", story(&rig).await), "I knock.\n").await;
    assert_eq!(played.status, 0, "{}", played.error);
    let request = other.last_request();
    assert_eq!(request.authorization.as_deref(), Some("Bearer sk-other"));
    assert_eq!(request.body["temperature"], 1.2);

    let refused = run(&rig, "model remove other", "").await;
    assert!(refused.error.contains("These profiles use it: warm"));
    model(&rig, "remove other --with-profiles").await;
    assert_eq!(model(&rig, "status").await["roles"]["story"], Value::Null);
    let keys = std::fs::read_to_string(rig.home().join("keys.json")).unwrap();
    assert!(keys.contains(KEY) && !keys.contains("sk-other"));
}

#[tokio::test]
async fn a_key_is_replaced_and_forgotten() {
    let rig = set_up(KEY).await;
    run(&rig, "model key main --json", "sk-second\n")
        .await
        .json();
    model(&rig, "test").await;
    model(&rig, "key main --remove").await;
    model(&rig, "test main").await;
    let sent = Vec::from_iter(rig.server.requests().into_iter().map(|r| r.authorization));
    let bearer = |key| Some(format!("Bearer {key}"));
    assert_eq!(sent, [bearer(KEY), bearer("sk-second"), None]);
}

#[tokio::test]
async fn mistakes_name_their_fix_and_change_nothing() {
    let rig = set_up("").await;
    let before = model(&rig, "status").await;
    let again = format!("add {} --name other", rig.server.url);
    let set_up_again = format!("setup {} --name other", rig.server.url);
    for (line, status, words) in [
        ("add opnerouter", 1, "footlight model providers"),
        ("profile new model=x", 1, "add connection=NAME"),
        ("profile main connection=gone", 1, "There are: main"),
        ("profile main model=x temperature=hot", 1, "temperature"),
        ("profile main temperature", 2, "KEY=VALUE"),
        ("use main --role fsat", 1, "There are: story"),
        ("use main --plugin nobody", 1, "nobody"),
        ("key main", 1, "--remove"),
        ("cap lots", 2, "dollars"),
        ("cap NaN", 1, "dollars"),
        (again.as_str(), 1, "already saved, as \"main\""),
        (set_up_again.as_str(), 1, "already saved, as \"main\""),
    ] {
        let refused = run(&rig, &format!("model {line}"), "").await;
        assert_eq!(refused.status, status, "{line}");
        assert!(refused.error.contains(words), "{line}: {}", refused.error);
    }
    assert_eq!(model(&rig, "status").await, before);
}

#[tokio::test]
async fn usage_is_shown_in_play_and_afterwards_and_the_cap_stops_a_turn() {
    let rig = set_up("").await;
    model(&rig, "profile main input_price=100 output_price=1000").await;
    assert_eq!(model(&rig, "cap $0.20").await["cap"], 0.2);
    rig.server
        .answer(Answer::text("It opens.").usage(2000, 1500, 50));
    let story = story(&rig).await;
    let input = "I knock.\n/usage\nI go in.\n";
    let events = run(&rig, &format!("play {story} --json"), input)
        .await
        .events();
    let event = |name| events.iter().find(|e| e["event"] == name).unwrap();
    assert_eq!(event("usage")["total"]["cached_share"], 0.75);
    assert_eq!(event("usage")["plugins"][0]["plugin"], "narrator");
    assert_eq!(
        event("usage")["turns"][0]["position"],
        event("committed")["position"]
    );
    assert!(event("failed")["message"].as_str().unwrap().contains("cap"));

    let shown = run(&rig, &format!("model usage {story}"), "").await.out;
    let last = shown.lines().last().unwrap();
    assert!(last.starts_with("In all"), "{shown}");
    assert!(
        last.ends_with("1 call  2,000 tokens in, 50 out  75% cached  $0.25"),
        "{shown}"
    );
    let overview = model(&rig, "usage").await;
    let (story, month) = (&overview["stories"][0]["total"], &overview["month"]);
    // The month has the call that tested the model too.
    assert_eq!([&story["calls"], &month["calls"]], [1, 2]);
    assert_eq!(story["cost"], month["cost"]);
    assert_eq!(model(&rig, "cap off").await["cap"], Value::Null);
}

#[tokio::test]
async fn the_wait_for_a_rate_limit_is_shown() {
    let rig = set_up("").await;
    let story = story(&rig).await;
    for flag in ["", " --json"] {
        let limited = json!({ "error": { "message": "Slow down." } });
        rig.server.answer(Answer::status(429, limited));
        let played = run(&rig, &format!("play {story}{flag}"), "I knock.\n").await;
        assert_eq!(played.status, 0, "{}", played.error);
        let shown = if flag.is_empty() {
            played.error
        } else {
            played.out
        };
        assert!(shown.contains("Trying again in"), "{shown}");
    }
}

/// Windows takes no command line that is this long.
#[cfg(unix)]
#[tokio::test]
async fn a_table_takes_a_cell_of_any_width() {
    let (rig, name) = (set_up("").await, "m".repeat(70_000));
    let shown = run(&rig, &format!("model profile main model={name}"), "").await;
    assert_eq!(shown.status, 0, "{}", shown.error);
    assert!(shown.out.contains(&name));
}
