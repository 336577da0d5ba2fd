//! Hiding and deleting entries.

use footlight_engine::domain::StoryId;
use footlight_tests::{Player, QUAY, Rig};

async fn two_turns(rig: &Rig) -> (Player, StoryId) {
    let story = rig.create(QUAY, &[]).await.unwrap();
    let mut player = Player::open(&rig.library, story).await;
    rig.server.reply("A zebra passes.");
    player.play("I whistle.").await;
    rig.server.reply("The bell rings.");
    player.play("I juggle.").await;
    (player, story)
}

async fn is_sent(rig: &Rig, player: &mut Player, line: &str, words: &str) -> bool {
    player.play(line).await;
    rig.server.last_request().text().contains(words)
}

#[tokio::test]
async fn a_hidden_entry_is_kept_from_the_model_until_it_is_shown_again() {
    let rig = Rig::new().await;
    let (mut player, _) = two_turns(&rig).await;
    player.enter("/hide 2").await;
    assert_eq!(player.texts().await[2], "A zebra passes.");
    assert!(!is_sent(&rig, &mut player, "/retry", "zebra").await);
    assert!(!is_sent(&rig, &mut player, "Onward.", "zebra").await);
    player.enter("/unhide 2").await;
    assert!(is_sent(&rig, &mut player, "Onward.", "zebra").await);
}

#[tokio::test]
async fn neither_a_retry_nor_a_continuation_sends_what_was_hidden() {
    let rig = Rig::new().await;
    let (mut player, _) = two_turns(&rig).await;
    player.enter("/hide 3").await;
    rig.server.reply("A kettle sings.");
    assert!(!is_sent(&rig, &mut player, "/retry", "juggle").await);
    player.enter("/hide last").await;
    assert!(!is_sent(&rig, &mut player, "/continue", "kettle").await);
    assert_eq!(player.texts().await[4], "A kettle sings.");
}

#[tokio::test]
async fn a_deleted_entry_is_passed_over_everywhere_until_undo() {
    let rig = Rig::new().await;
    let (mut player, story) = two_turns(&rig).await;
    let words = async || rig.library.stories().await.unwrap()[0].words;
    let (before, words_before) = (player.entries().await, words().await);
    player.enter("/delete 2").await;

    let positions = Vec::from_iter(player.entries().await.iter().map(|it| it.position));
    assert_eq!(positions, [0, 1, 3, 4]);
    assert_eq!(words().await, words_before - 3);
    let found = rig.library.search(story, "zebra", false, 5).await.unwrap();
    assert_eq!(found.total, 0);
    for (name, lines) in [("story.txt", None), ("story.jsonl", Some(5))] {
        let file = rig.home().join(name);
        rig.library.export(story, &file).await.unwrap();
        let text = std::fs::read_to_string(file).unwrap();
        assert!(text.contains("bell") && !text.contains("zebra"), "{text}");
        assert!(lines.is_none_or(|lines| text.lines().count() == lines));
    }
    for line in ["/delete 2", "/unhide 2", "/edit 2 Back."] {
        let outcome = player.enter(line).await;
        assert_eq!(outcome.notices(), ["There is no entry at position 2."]);
    }
    assert!(!is_sent(&rig, &mut player, "Onward.", "zebra").await);

    player.enter("/undo").await;
    player.enter("/undo").await;
    assert_eq!(player.entries().await, before);
}

#[tokio::test]
async fn last_means_the_last_entry_that_is_left() {
    let rig = Rig::new().await;
    let (mut player, _) = two_turns(&rig).await;
    player.enter("/delete last").await;
    player.enter("/delete last").await;
    assert_eq!(player.texts().await[1..], ["I whistle.", "A zebra passes."]);
}

#[tokio::test]
async fn a_spectator_can_neither_hide_nor_delete() {
    let rig = Rig::new().await;
    let (mut player, _) = two_turns(&rig).await;
    player.enter("/seat spectator").await;
    let before = player.entries().await;
    for line in ["/hide 2", "/delete 2"] {
        assert_eq!(player.enter(line).await.notices().len(), 1);
    }
    assert_eq!(player.entries().await, before);
}
