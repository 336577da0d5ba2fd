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

/// The reply `#sinks` closes a chapter, and every field of that tells of it.
async fn closed_on_sinks(rig: &Rig) -> Player {
    let mut player = rig.play(&[ON]).await;
    turns(rig, &mut player, ["sinks"]).await;
    let list = ["#sinks"];
    let chapter = json!({
        "summary": "Told #sinks", "title": "It #sinks",
        "characters": list, "places": list, "threads": list, "keywords": list,
    });
    rig.server.answer_aside(Answer::text(&chapter.to_string()));
    quietly(&mut player, "/chapters close").await;
    player
}

#[tokio::test]
async fn a_retry_keeps_the_players_summary_and_none_of_the_models_fields() {
    let rig = rig(8192).await;
    let mut player = closed_on_sinks(&rig).await;
    quietly(&mut player, "/chapters edit last My #own.").await;
    assert_eq!(cards(&mut player).await[0].title, "It #sinks");

    let since = rig.server.requests().len();
    for _ in 0..2 {
        retry(&rig, &mut player, "floats").await;
        let card = cards(&mut player).await.remove(0);
        assert_eq!(
            [card.title, card.text, card.note],
            ["Untitled", "My #own.", "Length: 3 messages\nWhen: Dawn"]
        );
    }
    assert_eq!(calls(&rig).len(), 1);
    assert!(next_block(&rig, &mut player).await.contains("My #own."));
    assert_no_trace(&rig, &mut player, since, "My #own.").await;
}

#[tokio::test]
async fn a_retry_keeps_the_players_details_and_has_the_rest_written_again() {
    let rig = rig(8192).await;
    let mut player = closed_on_sinks(&rig).await;
    for change in [("title", "Keys"), ("places", "Pier")] {
        // The window submits every input, with the model's words in the others.
        let form = cards(&mut player).await.remove(0).forms.remove(0);
        let values = form
            .inputs
            .iter()
            .map(|input| match input.name == change.0 {
                true => change,
                false => (&*input.name, &*input.value),
            });
        player
            .press(PLUGIN, "edit", "0", &Vec::from_iter(values))
            .await;
    }

    let since = rig.server.requests().len();
    retry(&rig, &mut player, "floats").await;
    let card = cards(&mut player).await.remove(0);
    assert!(
        card.note.contains("Who: Odo Farrow\nWhere: Pier\n"),
        "{}",
        card.note
    );
    assert_eq!([card.title, card.text], ["Keys", "Told #floats"]);
    assert_no_trace(&rig, &mut player, since, "Keys: Told #floats").await;
}

#[tokio::test]
async fn an_edit_of_an_older_chapter_is_in_the_retrys_own_request() {
    let rig = rig(8192).await;
    let mut player = rig.play(EAGER).await;
    turns(&rig, &mut player, 1..=3).await;
    quietly(&mut player, "/chapters edit 0 Mine.").await;
    retry(&rig, &mut player, "again").await;
    assert!(
        block(&rig).contains("At the Quay: Mine."),
        "{}",
        block(&rig)
    );
    assert_eq!(calls(&rig).len(), 2);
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
