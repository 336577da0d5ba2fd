//! Failures that must neither lose a story nor leave a trace in its prompts.

use footlight_engine::{Command, Event};
use footlight_tests::{Answer, Gate, Player, Rig};
use serde_json::json;
use sqlx::{Connection, SqliteConnection};

async fn execute(rig: &Rig, statement: &'static str) {
    let address = format!("sqlite:{}", rig.home().join("library.db").display());
    let mut database = SqliteConnection::connect(&address).await.unwrap();
    sqlx::query(statement).execute(&mut database).await.unwrap();
    database.close().await.unwrap();
}

#[tokio::test]
async fn a_read_that_fails_is_an_error_and_never_an_empty_story() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    player.play("I knock.").await;
    let (id, texts) = (player.id, player.texts().await);
    player.quit().await;

    let unreadable = [
        [
            "UPDATE wordings SET body = '?' || body",
            "UPDATE wordings SET body = substr(body, 2)",
        ],
        [
            "UPDATE authored SET body = '?' || body",
            "UPDATE authored SET body = substr(body, 2)",
        ],
        [
            "ALTER TABLE writes RENAME TO away",
            "ALTER TABLE away RENAME TO writes",
        ],
    ];
    for [spoil, mend] in unreadable {
        execute(&rig, spoil).await;
        let library = rig.reopen().await;
        let Err(error) = library.transcript(id).await else {
            panic!("it was read after {spoil}");
        };
        assert!(error.to_string().contains(" read"), "{error}");
        if let Ok((session, mut events)) = library.play(id).await {
            session.send(Command::parse("I knock again.").unwrap());
            session.send(Command::Quit);
            while let Some(event) = events.recv().await {
                assert!(!matches!(event, Event::Story(_) | Event::Committed { .. }));
            }
        }
        library.close().await;

        execute(&rig, mend).await;
        let player = Player::open(&rig.reopen().await, id).await;
        assert_eq!(player.texts().await, texts, "{spoil}");
        player.quit().await;
    }
}

#[tokio::test]
async fn a_reply_is_sent_once_after_continuations_that_were_stopped_or_refused() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    rig.server.reply("The rope frays");
    player.play("I pull.").await;

    let gate = Gate::default();
    rig.server.answer(Answer::text(" and creaks").wait(&gate));
    player.session.send(Command::parse("/continue").unwrap());
    gate.reached().await;
    assert!(!player.command(Command::Stop).await.committed());
    // A busy server is tried again, and then its stream dies.
    let busy = json!({ "error": { "message": "Busy." } });
    rig.server.answer(Answer::status(503, busy));
    rig.server.answer(Answer::text(" and").die());
    assert!(player.enter("/continue").await.failure().is_some());
    rig.server.reply(" and parts.");
    player.play("/continue").await;

    assert_eq!(player.texts().await[2], "The rope frays and parts.");
    for request in &rig.server.requests()[1..] {
        let text = request.text();
        assert_eq!(text.matches("The rope frays").count(), 1, "{text}");
        assert!(!text.contains("creaks"), "{text}");
    }
}
