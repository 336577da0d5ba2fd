//! What goes with a reply, and what another wording or attempt keeps of it.

use footlight_tests::{Answer, Player, Rig};
use serde_json::json;

const MAY: &str = "permissions: {story: public, stage: [items, replies, stats]}";

fn badges(player: &Player) -> Vec<Vec<&str>> {
    let entries = player.story.entries.iter();
    entries
        .map(|entry| entry.badges.iter().map(|badge| &*badge.text).collect())
        .collect()
}

#[tokio::test]
async fn another_wording_keeps_the_tools_work_and_a_retry_does_not() {
    let rig = Rig::new().await;
    rig.install_probe("probe", MAY).await;
    let setup = [
        "/with probe",
        "/set probe.tool=badge paid Coin -3",
        "/set probe.job=badge noticed",
    ];
    let mut player = rig.play(&setup).await;
    rig.server.answer(Answer::tool("probe", json!({})));
    rig.server.reply("[scene: The Roof]\nYou pay.");
    player.play("I pay.").await;
    player.enter("/wait").await;
    assert_eq!(badges(&player)[2], ["paid", "noticed"]);

    player.enter("/set probe.job=").await;
    player.act("probe", "replace Coins change hands.").await;
    assert_eq!(player.texts().await[2], "Coins change hands.");
    assert_eq!(
        (badges(&player)[2].clone(), player.quantity("Coin").await),
        (vec!["paid"], 7)
    );
    assert_eq!(player.state().await.scene().place.unwrap(), "The Roof");
    player.act("probe", "replace [scene: The Cellar]").await;
    assert_eq!(
        player.story.navigation.attempts, 2,
        "cues alone are no reply"
    );

    player.play("/retry").await;
    assert_eq!(
        (badges(&player)[2].len(), player.quantity("Coin").await),
        (0, 10)
    );
}

#[tokio::test]
async fn a_badge_falls_with_its_batch_and_replacing_a_reply_takes_a_permission() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "permissions: {stage: [items]}")
        .await;
    let mut player = rig.play(&["/with probe"]).await;
    player.play("I knock.").await;
    player
        .act("probe", "try badge dear Coin -99; badge cheap Coin -1")
        .await;
    assert_eq!(badges(&player), [vec![], vec![], vec!["cheap"]]);
    assert_eq!(player.state().await.items()[0].settled_at, Some(2));
    let outcome = player.act("probe", "replace Mine.").await;
    assert!(outcome.notices()[0].contains("stage: [replies]"));
}

#[tokio::test]
async fn an_instruction_steers_one_attempt_and_is_kept_nowhere() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    player.play("I knock.").await;
    rig.server.answer(Answer::text("Half").die());
    let failed = player.enter("/retry Make it GRIM.").await;
    assert_eq!(
        failed.failure().unwrap().action.as_deref(),
        Some("/retry Make it GRIM.")
    );
    player.play("/retry Make it GRIM.").await;
    let request = rig.server.last_request();
    assert!(request.last().contains("Make it GRIM.") && request.last().ends_with("I knock."));
    for line in ["/retry", "/reply 2", "I wait."] {
        player.enter(line).await;
        assert!(!rig.server.last_request().text().contains("GRIM"), "{line}");
    }
}

#[tokio::test]
async fn a_stat_stays_on_its_scale_and_with_its_holder() {
    let rig = Rig::new().await;
    rig.install_probe("probe", MAY).await;
    let world = rig.copy_quay();
    let stats = "- {name: Nerve, min: 0, max: 5, default: 3}\n- {name: Tide, of: story, options: [Low, High]}";
    rig.write("world/data/stats.yaml", stats);
    let mut player = rig
        .play_in(
            &world,
            &["/with probe", "/set probe.view=stats Wren; stats -"],
        )
        .await;
    for (change, why) in [
        ("Wren Nerve 6", "from 0 to 5"),
        ("Wren Nerve brave", "from 0 to 5"),
        ("Odo Nerve 1", "Odo has no stat"),
        ("Nobody Nerve 1", "nothing is called"),
        ("- Tide ebbing", "one of Low, High"),
    ] {
        let outcome = player.act("probe", &format!("stat {change}")).await;
        assert!(
            outcome.notices()[0].contains(why),
            "{:?}",
            outcome.notices()
        );
    }
    player
        .act("probe", "stat wren NERVE 5; stat - tide high")
        .await;
    let changed = ["Nerve=Value::Number(5)", "Tide=Value::Text(\"High\")"];
    assert_eq!(player.probe_view("probe").await, changed);
    player.enter("/undo").await;
    assert_eq!(
        player.probe_view("probe").await[0],
        "Nerve=Value::Number(3)"
    );
}
