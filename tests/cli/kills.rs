//! Killing the process loses no turn that it reported, and leaves no half turn.

use std::time::Duration;

use footlight_engine::domain::Body;
use footlight_tests::{QUAY, Rig};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};

use crate::footlight;

#[tokio::test]
async fn killed_at_random_points() {
    let kills = std::env::var("FOOTLIGHT_TEST_KILLS").map_or(25, |count| count.parse().unwrap());
    let rig = Rig::new().await;
    rig.install_probe("probe", "permissions: {stage: [items]}")
        .await;
    let setup = [
        "/with probe",
        "/set probe.prepare=gain Coin 1 Rope 2",
        "/set probe.job=gain Mark 1",
    ];
    let id = rig.create(QUAY, &setup).await.unwrap();
    let mut random = fastrand::Rng::with_seed(11);
    let mut played: Vec<String> = Vec::new();

    for round in 0..kills {
        let actions: Vec<String> = (0..40).map(|turn| format!("Act {round}.{turn}")).collect();
        let mut child = footlight(&rig, &["play", &id.to_string(), "--json"])
            .spawn()
            .unwrap();
        let mut input = child.stdin.take().unwrap();
        input
            .write_all((actions.join("\n") + "\n").as_bytes())
            .await
            .unwrap();

        // The process runs freely. The pause only spreads the kills between its events.
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut events = Vec::new();
        for _ in 0..random.usize(0..14) {
            events.extend(lines.next_line().await.unwrap());
        }
        std::thread::sleep(Duration::from_micros(random.u64(0..8_000)));
        child.kill().await.unwrap();
        while let Some(line) = lines.next_line().await.unwrap() {
            events.push(line);
        }
        let reported = events
            .iter()
            .filter(|line| line.contains(r#""committed""#))
            .count();

        let transcript = rig.reopen().await.transcript(id).await.unwrap();
        let turns = transcript.entries[1..].chunks(2);
        let stored: Vec<String> = turns
            .map(|turn| match turn {
                [action, reply]
                    if matches!(action.body, Body::Action(_))
                        && reply.text().starts_with("Reply ")
                        && reply.text().ends_with('.') =>
                {
                    action.text()
                }
                half => panic!("half a turn: {half:?}"),
            })
            .collect();
        // One more may have been committed in the instant before it could be reported.
        let kept = stored.len() - played.len();
        assert!(
            kept == reported || kept == reported + 1,
            "{reported} reported, {kept} kept"
        );
        played.extend_from_slice(&actions[..kept]);
        assert_eq!(stored, played);

        let items = transcript.state.items();
        let quantity = |name| {
            items
                .iter()
                .find(|item| item.name == name)
                .map_or(0, |item| item.quantity as usize)
        };
        assert_eq!(
            (quantity("Coin"), quantity("Rope")),
            (10 + played.len(), 2 * played.len())
        );
        assert!(quantity("Mark") <= played.len() + 1, "no job counts twice");
    }
    assert!(
        played.len() > kills / 2,
        "the kills came in the middle of play"
    );
    println!("{kills} kills, {} turns", played.len());
}
