//! Two libraries open on one folder never overwrite each other.

use footlight_engine::Command;
use footlight_tests::{Answer, Gate, Player, Rig};

#[tokio::test]
async fn each_plays_on_from_the_others_turn() {
    let rig = Rig::new().await;
    let mut first = rig.play(&[]).await;
    let mut second = Player::open(&rig.reopen().await, first.id).await;
    first.play("One.").await;
    second.play("Two.").await;
    second.enter("/note Snow.").await;
    first.enter("/character title Spy").await;
    first.play("Three.").await;

    assert_eq!(
        first.texts().await[1..],
        ["One.", "Reply 1.", "Two.", "Reply 2.", "Three.", "Reply 3."]
    );
    let request = rig.server.last_request().text();
    assert!(
        ["Reply 2.", "Snow.", "Spy"]
            .iter()
            .all(|part| request.contains(part))
    );
}

#[tokio::test]
async fn a_turn_that_was_overtaken_is_not_committed_and_can_still_be_kept() {
    let rig = Rig::new().await;
    let mut slow = rig.play(&[]).await;
    let mut quick = Player::open(&rig.reopen().await, slow.id).await;
    let gate = Gate::default();
    rig.server.answer(Answer::text("Slow reply.").wait(&gate));
    slow.session.send(Command::Send("Slow.".into()));
    gate.reached().await;
    quick.play("Quick.").await;
    gate.open();

    let outcome = slow.until_ready().await;
    let failure = outcome.failure().unwrap();
    assert!(
        failure
            .message
            .contains("moved on in another window or terminal")
    );
    assert_eq!(failure.action.as_deref(), Some("Slow."));
    assert_eq!(slow.story.entries, quick.story.entries);

    slow.play("/keep").await;
    assert_eq!(
        slow.texts().await[1..],
        ["Quick.", "Reply 2.", "Slow.", "Slow reply."]
    );
}
