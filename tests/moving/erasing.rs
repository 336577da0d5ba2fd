//! Erasing for good: what goes, what stays, and what cannot bring it back.

use std::fs;

use footlight_tests::{Answer, Player, Rig};
use serde_json::json;

/// Whether a word is anywhere in the bytes of the database or of its log.
pub fn is_on_disk(rig: &Rig, word: &str) -> bool {
    ["library.db", "library.db-wal"].iter().any(|name| {
        let bytes = fs::read(rig.home().join(name)).unwrap();
        String::from_utf8_lossy(&bytes).contains(word)
    })
}

async fn say(rig: &Rig, player: &mut Player, line: &str, reply: &str) {
    rig.server.reply(reply);
    player.play(line).await;
    player.enter("/wait").await;
}

/// Enough for the index to merge, and for pages to be freed.
async fn play_on(rig: &Rig, player: &mut Player) {
    for number in 0..12 {
        let reply = format!("Wave {number} breaks. ").repeat(40);
        say(rig, player, "Wait.", reply.trim()).await;
    }
}

#[tokio::test]
async fn every_wording_of_an_entry_leaves_the_file_and_later_turns_stay() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    say(&rig, &mut player, "Dig.", "Only sand.").await;
    let reply = Answer::reasoning("Maybe a quokka.").then("A narwhal.");
    rig.server.answer(reply);
    player.play("/retry").await;
    player.enter("/edit 2 A grey axolotl.").await;
    player.enter("/branch Side").await;
    player.enter("/edit 2 One pangolin.").await;
    player.enter("/branch-at 0 Start").await;
    player.enter("/redo").await;
    player.enter("/redo").await;
    play_on(&rig, &mut player).await;
    let path = rig.home().join("library.db");
    let db = sqlx::SqlitePool::connect(path.to_str().unwrap())
        .await
        .unwrap();
    sqlx::raw_sql(
        r#"INSERT INTO embeddings SELECT story, 'model', id, 1, x'01' FROM entries;
           INSERT INTO rewrites SELECT id, 'key', '"A narwhal."' FROM stories;
           INSERT INTO translations (story, key, turn, of_view, text)
           SELECT story, id, turn, 0, 'Un pangolin.' FROM entries WHERE position = 2 AND depth > 1;
           INSERT INTO fields (story, owner, kind, record, name)
           SELECT id, '#illustrations', '', '0000000002/0000', '' FROM stories;
           INSERT INTO writes (field, depth, turn, phase, plugin, step, value)
           SELECT last_insert_rowid(), depth, turn, 1, '', 0, '{"prompt": "An axolotl"}'
           FROM path WHERE depth = 5"#,
    )
    .execute(&db)
    .await
    .unwrap();
    let words = player.story.head.words;
    // The index stores a term without the letters that it shares with the one before.
    let secrets = ["okka", "rwhal", "olotl", "ngolin"];
    assert!(secrets.iter().all(|word| is_on_disk(&rig, word)));

    let erased = player.enter("/erase 2").await;
    assert_eq!(erased.notices(), ["Erased that entry for good."]);
    assert_eq!(secrets.map(|word| is_on_disk(&rig, word)), [false; 4]);
    assert!(is_on_disk(&rig, "Only sand."));
    // These hold no words that could be searched for.
    let left = sqlx::query_as(
        "SELECT (SELECT count(*) FROM traces),
                (SELECT count(*) FROM embeddings JOIN entries ON id = entry WHERE position = 2)",
    );
    let left: (u32, u32) = left.fetch_one(&db).await.unwrap();
    assert_eq!(left, (0, 1), "only the other attempt keeps its embedding");
    let check = sqlx::query_scalar::<_, String>("PRAGMA integrity_check");
    assert_eq!(check.fetch_one(&db).await.unwrap(), "ok");
    let indexed = sqlx::raw_sql(
        "CREATE VIRTUAL TABLE temp.terms USING fts5vocab(main, passage_terms, row);
         SELECT 1 FROM terms WHERE term LIKE '%sand' OR (term LIKE '%wave' AND doc >= 12)",
    );
    assert_eq!(indexed.fetch_all(&db).await.unwrap().len(), 2);
    assert_eq!(player.story.head.words, words - 3);
    for (line, length) in [("/undo", 27), ("/redo", 27), ("/goto Side", 3)] {
        player.enter(line).await;
        assert_eq!(player.story.head.length, length, "{line}");
        let entries = rig.library.entries(player.story.head, 0..3).await.unwrap();
        assert!(entries[2].is_deleted() && entries[1].text() == "Dig.");
    }
    let refused = player.enter("/erase 3").await;
    assert_eq!(refused.notices(), ["There is no entry at position 3."]);
}

#[tokio::test]
async fn an_action_goes_from_every_attempt_and_an_older_export_does_not_restore_it() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    say(&rig, &mut player, "Call the narwhal.", "Nothing.").await;
    say(&rig, &mut player, "/retry", "A splash.").await;
    player.enter("/branch Doomed").await;
    say(&rig, &mut player, "Wait.", "A pangolin.").await;
    let file = rig.write("out/story.footlight", "");
    rig.library.export(player.id, &file).await.unwrap();

    player.enter("/branch-at 2 Kept").await;
    player.enter("/erase-branch Doomed").await;
    assert!(!is_on_disk(&rig, "ngolin"));
    player.enter("/erase 1").await;
    assert!(!is_on_disk(&rig, "rwhal"));
    say(&rig, &mut player, "Leave.", "Rain.").await;

    rig.library.import_archive(&file, None).await.unwrap();
    assert!(is_on_disk(&rig, "pangolin") && !is_on_disk(&rig, "rwhal"));
}

#[tokio::test]
async fn a_replys_tags_and_pictures_go_with_it() {
    let rig = Rig::new().await;
    rig.bind_image().await;
    let mut player = rig.play(&["/with illustrator"]).await;
    let reply = "A narwhal surfaces.\n\n<pic prompt=\"a pangolin on a rock\"/>";
    say(&rig, &mut player, "Look.", reply).await;
    say(&rig, &mut player, "Leave.", "Rain.").await;
    assert!(is_on_disk(&rig, "pangolin"));
    player.enter("/erase 2").await;
    assert!(!is_on_disk(&rig, "rwhal") && !is_on_disk(&rig, "ngolin"));
}

#[tokio::test]
async fn a_fact_and_a_summary_go_with_their_entry_and_the_summary_is_written_again() {
    let rig = Rig::with_context(8192).await;
    rig.server.answer_asides_with(|request| {
        let is_told = request.text().contains("A narwhal surfaces");
        let answer = match request.raw.contains("story_state") {
            true => {
                let facts = Vec::from_iter(is_told.then_some("The narwhal surfaces at dusk."));
                json!({"blocks": {}, "facts": facts})
            }
            false => json!({
                "summary": if is_told { "They met a narwhal." } else { "A quiet day." },
                "title": "At the Quay",
                "characters": [], "places": [], "threads": [], "keywords": [],
            }),
        };
        Some(Answer::text(&answer.to_string()))
    });
    let setup = [
        "/with memory",
        "/with history-compaction",
        "/set history-compaction.threshold=64",
        "/set history-compaction.buffer=1",
    ];
    let mut player = rig.play(&setup).await;
    let filler = " The tide turns.".repeat(30);
    for event in ["A narwhal surfaces.", "Gulls.", "Fog."] {
        say(&rig, &mut player, "Look.", &format!("{event}{filler}")).await;
    }
    assert!(is_on_disk(&rig, "met a narwhal") && is_on_disk(&rig, "surfaces at dusk"));

    let since = rig.server.requests().len();
    player.enter("/erase 2").await;
    player.enter("/wait").await;
    assert!(!is_on_disk(&rig, "rwhal"));
    let requests = rig.server.requests().split_off(since);
    assert!(requests.iter().any(|it| it.text().contains("Look.")));
    say(&rig, &mut player, "Is there a whale?", "No.").await;
    let requests = rig.server.requests().split_off(since);
    assert!(requests.iter().all(|it| !it.raw.contains("narwhal")));
}
