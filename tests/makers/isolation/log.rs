//! What a plugin's log tells its developer.

use footlight_tests::Rig;

use super::{log_of, probe};

#[tokio::test]
async fn each_different_denial_is_logged_once_with_its_fix() {
    let rig = Rig::new().await;
    let mut player = probe(&rig, "").await;
    let script = "/set probe.prepare=times 3 try length; try ask fast; try request more";
    player.enter(script).await;
    player.play("I knock.").await;
    assert_eq!(
        log_of(&rig, "probe").await,
        [
            "it needs `story: public` under `permissions` in its plugin.yaml",
            "it needs `models: [fast]` under `permissions` in its plugin.yaml",
            "only `act` can do that",
        ]
        .map(|reason| format!("A call was denied: {reason}"))
    );
}

#[tokio::test]
async fn a_flood_is_cut_short_and_a_panic_still_shows_its_message_file_and_line() {
    let rig = Rig::new().await;
    let mut player = probe(&rig, "").await;
    player.act("probe", "times 500 log again; panic").await;
    let log = log_of(&rig, "probe").await;
    assert_eq!(log.len(), 102);
    assert!(log[100].starts_with("One call can log 100 lines."));

    let source = include_str!("../../plugins/probe/src/script.rs");
    let line = source.lines().position(|line| line.contains("panic!"));
    let place = format!("probe/src/script.rs:{}:", line.unwrap() + 1);
    let panic = log[101].replace('\\', "/");
    assert!(
        panic.contains("the probe was told to") && panic.contains(&place),
        "{panic}"
    );
}
