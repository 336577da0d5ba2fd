//! Undo and retry.

use footlight_tests::{Answer, Gate};

use super::*;

async fn retry(rig: &Rig, player: &mut Player, event: &str) {
    rig.server.reply(&prose(event, 12));
    quietly(player, "/retry").await;
}

/// Plays on and closes a chapter, which brings every summary into the prompt.
async fn assert_no_trace(rig: &Rig, player: &mut Player, since: usize, kept: &str) {
    turns(rig, player, ["later"]).await;
    quietly(player, "/chapters close").await;
    let block = next_block(rig, player).await;
    assert!(block.contains(kept), "{block}");
    for request in &rig.server.requests()[since..] {
        assert!(!request.raw.contains("#sinks"), "{}", request.text());
    }
}

#[tokio::test]
async fn retrying_the_newest_reply_keeps_the_chapter_that_it_made_due() {
    let rig = rig(8192).await;
    let mut player = rig.play(EAGER).await;
    turns(&rig, &mut player, 1..=3).await;
    retry(&rig, &mut player, "again").await;
    assert_eq!(calls(&rig).len(), 2);
    assert_eq!(summaries(&mut player).await, ["Told #2", "Told #1"]);
}

#[tokio::test]
async fn an_undone_turn_takes_its_chapter_and_its_part_with_it() {
    let rig = rig(8192).await;
    let mut player = rig.play(EAGER).await;
    turns(&rig, &mut player, 1..=5).await;
    turns(&rig, &mut player, ["sinks", "7", "8", "9", "10"]).await;
    let merge = calls(&rig).into_iter().find(is_merge).unwrap();
    assert!(merge.last().contains("#sinks"));
    for _ in 0..5 {
        quietly(&mut player, "/undo").await;
    }
    let since = rig.server.requests().len();
    assert_no_trace(&rig, &mut player, since, "#5").await;
}

#[tokio::test]
async fn a_retry_takes_back_a_chapter_that_was_closed_by_hand() {
    let rig = rig(8192).await;
    let mut player = rig.play(&[ON]).await;
    turns(&rig, &mut player, ["1", "sinks"]).await;
    press(&mut player, "Close a chapter here").await;
    player.enter("/wait").await;
    assert_eq!(summaries(&mut player).await, ["Told #1 #sinks"]);

    let since = rig.server.requests().len();
    retry(&rig, &mut player, "floats").await;
    assert!(summaries(&mut player).await.is_empty());
    assert_no_trace(&rig, &mut player, since, "#floats").await;
}

#[tokio::test]
async fn a_retry_does_not_keep_the_models_summary_because_the_title_was_edited() {
    let rig = rig(8192).await;
    let mut player = rig.play(&[ON]).await;
    turns(&rig, &mut player, ["sinks"]).await;
    quietly(&mut player, "/chapters close").await;
    player
        .press(PLUGIN, "edit", "0", &[("title", "Keys")])
        .await;

    let since = rig.server.requests().len();
    retry(&rig, &mut player, "floats").await;
    assert_eq!(summaries(&mut player).await, ["Told #floats"]);
    assert_no_trace(&rig, &mut player, since, "#floats").await;
}

#[tokio::test]
async fn a_summary_that_finishes_late_leaves_no_trace() {
    for line in ["/undo", "/retry"] {
        let (rig, gate) = (rig(8192).await, Gate::default());
        let mut player = rig.play(&[ON]).await;
        turns(&rig, &mut player, ["1", "sinks"]).await;
        let late = json!({
            "summary": "Told #sinks", "title": "Late",
            "characters": [], "places": [], "threads": [], "keywords": [],
        });
        let late = Answer::text(&late.to_string()).wait(&gate);
        rig.server.answer_aside(late);
        player.enter("/chapters close").await;
        gate.reached().await;

        let since = rig.server.requests().len();
        player.enter(line).await;
        gate.open();
        player.enter("/wait").await;
        assert_no_trace(&rig, &mut player, since, "#1").await;
    }
}

#[tokio::test]
async fn a_chapter_that_a_retry_lost_behind_an_edited_one_is_written_again() {
    let rig = rig(8192).await;
    let off = "/set history-compaction.automatic=false";
    let mut player = rig.play(&[EAGER, &[off]].concat()).await;
    turns(&rig, &mut player, 1..=1).await;
    quietly(&mut player, "/chapters close").await;
    turns(&rig, &mut player, 2..=4).await;
    assert_eq!(calls(&rig).len(), 1);
    // The chapters that follow this correction belong to it, and a retry does not copy them.
    quietly(&mut player, "/chapters edit 0 First.").await;
    quietly(&mut player, "/set history-compaction.automatic=true").await;
    quietly(&mut player, "/chapters edit last Third.").await;
    retry(&rig, &mut player, "again").await;
    assert_eq!(
        summaries(&mut player).await,
        ["Third.", "Told #2", "First."]
    );
}
