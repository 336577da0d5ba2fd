//! The inspector in the terminal.

use footlight_tests::{Answer, QUAY, Rig};

use crate::run;

#[tokio::test(flavor = "multi_thread")]
async fn a_turn_is_inspected_in_play_and_afterwards() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "").await;
    let setup = ["/with probe", "/set probe.job=fail"];
    let story = rig.create(QUAY, &setup).await.unwrap().to_string();
    rig.server
        .answer(Answer::text("It opens.").usage(900, 700, 5));
    let played = run(
        &rig,
        &["play", &story],
        "/wait\nI knock.\n/wait\n/inspect\n/jobs\n",
    )
    .await;
    for part in [
        "Entry 2: committed after",
        "Narrator asks scripted (story): 900 tokens sent, 700 of them cached",
        "History: 1 entry from position 0",
        "Afterwards, probe: failed",
        "probe (probe) has failed 2 times, and goes again after the next turn.",
    ] {
        assert!(played.out.contains(part), "{part} in {}", played.out);
    }

    let exported = run(&rig, &["inspect", &story, "1", "--json"], "")
        .await
        .json();
    let sent = &exported["turn"]["model_calls"][0]["attempts"][0];
    assert_eq!(sent["body"], rig.server.last_request().body);
    let printed = run(&rig, &["inspect", &story, "--requests"], "").await;
    assert!(
        printed.out.contains("── answer ──\nIt opens."),
        "{}",
        printed.out
    );
    let opening = run(&rig, &["inspect", &story, "0"], "").await;
    assert!(opening.out.starts_with("Entry 0 is the opening"));
}
