//! Branches, checkpoints and erasing.

use footlight_tests::{Answer, Player, Rig};

async fn say(rig: &Rig, player: &mut Player, line: &str, reply: &str) {
    rig.server.reply(reply);
    player.play(line).await;
}

async fn last(player: &mut Player, line: &str) -> String {
    player.enter(line).await;
    player.texts().await.pop().unwrap()
}

fn marks(player: &Player) -> Vec<(&str, u32)> {
    let marks = player.story.marks.iter();
    marks.map(|it| (&*it.mark.name, it.length)).collect()
}

#[tokio::test]
async fn playing_on_from_a_checkpoint_keeps_the_line_that_was_left() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    player.enter("/checkpoint Door").await;
    say(&rig, &mut player, "Knock.", "It opens.").await;
    say(&rig, &mut player, "Enter.", "Dark.").await;
    say(&rig, &mut player, "/retry", "Light.").await;
    player.enter("/goto door").await;
    assert_eq!(last(&mut player, "/redo").await, "It opens.");
    assert_eq!(last(&mut player, "/redo").await, "Light.");

    player.enter("/goto Door").await;
    player.enter("/branch Away").await;
    say(&rig, &mut player, "Leave.", "Rain.").await;
    player.enter("/rename-mark Unnamed line = Inside").await;
    assert_eq!(marks(&player), [("Door", 1), ("Away", 3), ("Inside", 5)]);
    assert_eq!(last(&mut player, "/goto Inside").await, "Light.");
    assert_eq!(last(&mut player, "/reply 1").await, "Dark.");
    assert_eq!(last(&mut player, "/goto Away").await, "Rain.");
    assert_eq!(last(&mut player, "/goto Inside").await, "Dark.");

    // Undoing to a checkpoint is going back to it too.
    player.enter("/remove-mark Inside").await;
    player.enter("/undo").await;
    player.enter("/undo").await;
    say(&rig, &mut player, "Wait.", "Dusk.").await;
    assert_eq!(last(&mut player, "/goto Unnamed line").await, "Dark.");
    let refused = player.enter("/checkpoint DOOR").await;
    assert!(refused.notices()[0].contains("already has"));
}

#[tokio::test]
async fn an_attempt_keeps_its_own_reasoning_when_another_is_discarded() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    for (line, thought, reply) in [("Look.", "tide", "Gulls."), ("/retry", "wind", "Fog.")] {
        rig.server.answer(Answer::reasoning(thought).then(reply));
        player.play(line).await;
    }
    player.enter("/reply 1").await;
    assert_eq!(last(&mut player, "/discard").await, "Fog.");
    assert_eq!(player.entries().await[2].reply().unwrap().reasoning, "wind");
    assert!(player.enter("/discard").await.notices()[0].contains("no other attempt"));
    say(&rig, &mut player, "/retry", "Sleet.").await;
    assert_eq!(player.story.navigation.attempts, 2);
}

#[tokio::test]
async fn an_erased_branch_leaves_nothing_in_the_tree_or_the_index() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    player.enter("/checkpoint Start").await;
    player.enter("/branch Doomed").await;
    say(&rig, &mut player, "Dig.", "A narwhal.").await;
    say(&rig, &mut player, "/retry", "A narwhal again.").await;
    player.enter("/checkpoint Along").await;
    say(&rig, &mut player, "Dig on.", "One more narwhal.").await;
    let refused = player.enter("/erase-branch Doomed").await;
    assert!(refused.notices()[0].contains("no turns of its own"));

    let path = rig.home().join("library.db");
    let db = sqlx::SqlitePool::connect(path.to_str().unwrap())
        .await
        .unwrap();
    sqlx::raw_sql(
        "CREATE VIRTUAL TABLE vocabulary USING fts5vocab(passage_terms, row);
         INSERT INTO embeddings SELECT story, 'model', id, 1, x'01' FROM entries",
    )
    .execute(&db)
    .await
    .unwrap();
    let counts = async || -> (u32, u32, u32, u32) {
        let query = sqlx::query_as(
            "SELECT (SELECT count(*) FROM vocabulary WHERE instr(term, 'narwhal')),
                    (SELECT count(*) FROM folded_pages WHERE instr(text, 'narwhal')),
                    (SELECT count(*) FROM embeddings), (SELECT count(*) FROM turns)",
        );
        query.fetch_one(&db).await.unwrap()
    };
    assert_eq!(counts().await, (1, 1, 7, 4));
    player.enter("/goto Start").await;
    player.enter("/erase-branch Doomed").await;
    assert_eq!(counts().await, (0, 0, 1, 1));
    assert_eq!(marks(&player), [("Start", 1)]);
    assert!(!player.story.navigation.can_redo);
}
