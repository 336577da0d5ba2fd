//! Edits of entries and of chapters.

use footlight_engine::Event;

use super::*;

#[tokio::test]
async fn an_edit_or_a_redo_reaches_the_narrator_at_once() {
    let rig = rig(8192).await;
    let mut player = rig.play(EAGER).await;
    turns(&rig, &mut player, 1..=3).await;
    assert_eq!(block(&rig), "");

    let values = [
        ("title", "Keys"),
        ("summary", "It {{ sank }}."),
        ("places", "Pier; Inn;"),
    ];
    player.press(PLUGIN, "edit", "0", &values).await;
    let card = cards(&mut player).await.pop().unwrap();
    assert_eq!(card.tag, "Edited");
    assert!(card.note.contains("Where: Pier; Inn\n"), "{}", card.note);
    let edited = next_block(&rig, &mut player).await;
    assert!(edited.contains("(Dawn) Keys: It {{ sank }}."), "{edited}");
    assert_eq!(next_block(&rig, &mut player).await, edited);

    quietly(&mut player, "/chapters redo 1").await;
    let redone = next_block(&rig, &mut player).await;
    assert!(redone.contains("Told #1") && !redone.contains("sank"));
    assert_eq!(cards(&mut player).await.pop().unwrap().tag, "");
}

#[tokio::test]
async fn an_edited_entry_has_its_chapter_and_only_the_parts_above_it_redone() {
    let rig = rig(4096).await;
    let mut player = rig.play(EAGER).await;
    turns(&rig, &mut player, ["sinks"]).await;
    turns(&rig, &mut player, 2..=16).await;
    let before = calls(&rig).len();
    quietly(&mut player, "/edit 2 The key #floats away.").await;
    let redone: Vec<_> = calls(&rig)[before..].iter().map(gist).collect();
    assert_eq!(
        redone,
        [
            "Told #floats",
            "Merged #2 #5 #floats",
            "Merged #2 #12 #floats"
        ]
    );
    let block = next_block(&rig, &mut player).await;
    assert!(block.contains("#floats") && !block.contains("#sinks"));

    let before = calls(&rig).len();
    quietly(&mut player, "/chapters edit 12 A #bell rang.").await;
    assert_eq!(calls(&rig).len(), before + 2);
    assert!(next_block(&rig, &mut player).await.contains("#bell"));
}

#[tokio::test]
async fn the_players_title_outlasts_an_edit_of_an_entry_but_not_a_redo() {
    let rig = rig(8192).await;
    let mut player = rig.play(&[ON]).await;
    turns(&rig, &mut player, ["sinks"]).await;
    quietly(&mut player, "/chapters close").await;
    player
        .press(PLUGIN, "edit", "0", &[("title", "Keys")])
        .await;
    for (line, title) in [
        ("/edit 2 It #floats away.", "Keys"),
        ("/chapters redo 0", "At the Quay"),
    ] {
        quietly(&mut player, line).await;
        let card = cards(&mut player).await.remove(0);
        assert_eq!([card.title, card.text], [title, "Told #floats"]);
    }
}

#[tokio::test]
async fn stale_text_is_withheld_while_it_cannot_be_redone() {
    let rig = rig(8192).await;
    let mut player = rig.play(&[ON]).await;
    for event in ["sinks", "bell"] {
        turns(&rig, &mut player, [event]).await;
        quietly(&mut player, "/chapters close").await;
    }
    assert!(next_block(&rig, &mut player).await.contains("#sinks"));

    rig.server
        .answer_asides_with(|request| Some(summarise(request).die()));
    settle(&mut player, "/edit 2 The key #floats away.").await;
    assert_eq!(cards(&mut player).await[1].tag, "Out of date");
    settle(&mut player, "Onward.").await;
    assert!(block(&rig).contains("#bell"));
    assert!(!rig.server.last_request().raw.contains("#sinks"));
}

#[tokio::test]
async fn a_continuation_redoes_a_closed_chapter_unless_the_player_wrote_it() {
    let rig = rig(8192).await;
    let mut player = rig.play(&[ON]).await;
    turns(&rig, &mut player, [1]).await;
    quietly(&mut player, "/chapters close").await;
    rig.server.reply(" A #bell rings.");
    quietly(&mut player, "/continue").await;
    assert_eq!(summaries(&mut player).await, ["Told #1 #bell"]);

    quietly(&mut player, "/chapters edit last Mine.").await;
    quietly(&mut player, "/edit 1 I #run off.").await;
    assert_eq!(calls(&rig).len(), 2);
    assert!(next_block(&rig, &mut player).await.contains("Mine."));
}

#[tokio::test]
async fn bad_commands_are_refused_with_the_reason() {
    let rig = rig(8192).await;
    let mut player = rig.play(&[ON]).await;
    turns(&rig, &mut player, [1]).await;
    quietly(&mut player, "/chapters close").await;
    for (line, reason) in [
        ("/chapters close", "Nothing has been played"),
        ("/chapters redo 3", "No chapter holds entry 3"),
        ("/chapters redo -1", "/chapters takes"),
        ("/chapters edit 0", "needs a summary"),
        ("/chapters start", "No imported entry"),
        ("/chapters burn", "/chapters takes"),
    ] {
        let outcome = settle(&mut player, line).await;
        assert!(outcome.notices()[0].contains(reason), "{line}");
    }
    let outcome = player.press(PLUGIN, "edit", "0", &[("title", " ")]).await;
    assert!(outcome.notices()[0].contains("A title needs"));
    assert_eq!(calls(&rig).len(), 1);
}

#[tokio::test]
async fn an_edit_that_a_retry_copies_has_its_chapter_redone_there_too() {
    let rig = rig(8192).await;
    let mut player = rig.play(EAGER).await;
    turns(&rig, &mut player, ["sinks", "2"]).await;
    quietly(&mut player, "/edit 2 The key #floats away.").await;
    quietly(&mut player, "/retry").await;
    assert!(!rig.server.last_request().text().contains("#sinks"));
    let block = next_block(&rig, &mut player).await;
    assert!(block.contains("#floats") && !block.contains("#sinks"));
}

#[tokio::test]
async fn hiding_or_deleting_an_entry_has_its_chapter_redone() {
    for line in ["/hide 2", "/delete 2"] {
        let rig = rig(8192).await;
        let mut player = rig.play(EAGER).await;
        turns(&rig, &mut player, ["sinks", "2"]).await;
        assert_eq!(summaries(&mut player).await, ["Told #sinks"]);
        quietly(&mut player, line).await;
        assert_eq!(summaries(&mut player).await, ["Told"]);
        quietly(&mut player, "/undo").await;
        assert_eq!(summaries(&mut player).await, ["Told #sinks"]);
    }
}

#[tokio::test]
async fn the_contents_list_the_chapters_and_lead_to_them() {
    let rig = rig(8192).await;
    let mut player = rig.play(EAGER).await;
    let listed = player.enter("/contents").await;
    assert_eq!(listed.notices(), ["The story has no chapters yet."]);
    turns(&rig, &mut player, 1..=2).await;
    assert_eq!(
        player.enter("/contents").await.notices(),
        ["Chapter 1 · At the Quay · Dawn · from entry 0\nChapter 2 · from entry 3"]
    );
    let shown = player.enter("/contents 2").await;
    assert!(shown.0.iter().any(|it| matches!(it, Event::ShowEntry(3))));
    assert_eq!(
        player.enter("/contents 3").await.notices(),
        ["There is no chapter 3. /contents lists them."]
    );
}
