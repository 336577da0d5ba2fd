//! Undo, retry, continuations and edits.

use footlight_engine::domain::StatValue;
use serde_json::json;

use super::{EVENTFUL, Game, eventful};

async fn with_a_clock() -> Game {
    let mut game = Game::new().await;
    game.enter("/time Day 1, 18:00").await;
    game.turn("The tide turns.", json!({})).await;
    game
}

#[tokio::test]
async fn undo_and_retry_restore_everything_even_after_a_restart() {
    let mut game = with_a_clock().await;
    let before = game.facts().await;
    game.turn(EVENTFUL, eventful()).await;
    let after = game.facts().await;
    assert_eq!(game.time().await, "Day 1, 18:30");
    let mut game = game.restart().await;
    game.enter("/undo").await;
    assert_eq!(game.facts().await, before);
    game.enter("/redo").await;
    assert_eq!(game.facts().await, after);
    game.replied("/retry", "Nothing stirs.", json!({})).await;
    assert_eq!(game.restart().await.facts().await, before);
}

#[tokio::test]
async fn corrections_survive_a_retry_and_bring_none_of_the_models_words() {
    let mut game = with_a_clock().await;
    let answer = json!({
        "people": [{ "name": "Odo", "status": "singed", "looks": "sooty" }],
        "threads": [{ "name": "Find the ledger", "next": ["Douse the fire"] }],
    });
    game.turn("Fire!", answer).await;
    game.press(
        "correct-person",
        "Odo Farrow",
        &[("status", "calm"), ("looks", "sooty")],
    )
    .await;
    let steps = "[ ] Ask the clerk\n[x] Search the loft\n[ ] Douse the fire\nBribe the guard";
    game.press(
        "correct-thread",
        "Find the ledger",
        &[("status", "active"), ("milestones", steps)],
    )
    .await;
    game.press("item-correct", "Coin", &[("quantity", "50")])
        .await;
    game.enter("/stat Nerve = 6").await;
    game.enter("/time Day 2, 07:00").await;

    let mut answer = eventful();
    answer["people"] = json!([{ "name": "Odo", "status": "asleep" }]);
    answer["threads"] = json!([]);
    game.replied("/retry", EVENTFUL, answer).await;
    assert!(!game.last_told().contains("Douse"));
    let odo = game.person("Odo").await;
    assert_eq!((odo.status.as_str(), odo.looks.as_str()), ("calm", ""));
    assert_eq!(game.player.quantity("Coin").await, 50);
    assert_eq!(game.nerve().await, StatValue::Number(6));
    assert_eq!(game.time().await, "Day 2, 07:00");
    let steps = game.thread().await.milestones;
    let steps = Vec::from_iter(steps.iter().map(|step| (step.text.as_str(), step.done)));
    assert_eq!(
        steps,
        [
            ("Ask the clerk", false),
            ("Search the loft", true),
            ("Bribe the guard", false)
        ]
    );
}

#[tokio::test]
async fn a_continuation_counts_nothing_twice() {
    let mut game = with_a_clock().await;
    game.turn(EVENTFUL, eventful()).await;
    let (facts, badges) = (game.facts().await, game.badges().await);
    game.replied("/continue", " She nods.", eventful()).await;
    game.replied("/continue", " Then she sits.", json!({}))
        .await;
    assert_eq!((game.facts().await, game.badges().await), (facts, badges));
    let more = json!({ "items": [{ "name": "Coin", "change": -3 }], "minutes": 40 });
    game.replied("/continue", " You tip a coin.", more).await;
    assert_eq!(game.player.quantity("Coin").await, 7);
    assert_eq!(game.time().await, "Day 1, 18:40");
    assert_eq!(game.badges().await.last().unwrap(), "−1 Coin");
}

#[tokio::test]
async fn state_follows_an_edit_of_the_last_reply_and_ignores_an_older_one() {
    let mut game = with_a_clock().await;
    game.turn(EVENTFUL, eventful()).await;
    let facts = game.facts().await;
    game.tracked("/edit last You keep your money.", json!({ "minutes": 5 }))
        .await;
    assert!(!game.asides().pop().unwrap().contains("Already counted:"));
    assert_eq!(game.player.quantity("Coin").await, 10);
    assert_eq!(game.player.state().await.items().len(), 2);
    assert_eq!(game.present().await, ["Odo Farrow"]);
    assert_eq!(game.nerve().await, StatValue::Number(4));
    assert_eq!(game.time().await, "Day 1, 18:05");
    game.tracked(&format!("/edit last {EVENTFUL}"), eventful())
        .await;
    let calls = game.asides().len();
    game.enter("/edit 2 The tide stands.").await;
    assert_eq!((game.facts().await, game.asides().len()), (facts, calls));
}

#[tokio::test]
async fn a_newcomers_picture_outlasts_reading_their_reply_again() {
    let mut game = with_a_clock().await;
    let found = json!({
        "people": [{ "name": "Zed Quill", "present": true, "title": "Pilot" }],
        "place": { "name": "The Lantern" },
    });
    game.turn("Zed Quill waits in the Lantern.", found.clone())
        .await;
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="3" height="4"/>"#;
    let file = game.rig.write("face.svg", svg);
    for name in ["Zed Quill", "The Lantern"] {
        game.enter(&format!("/pictures add {name} = {}", file.display()))
            .await;
    }
    game.replied("/continue", "He coughs.", json!({})).await;
    game.tracked("/edit last Zed Quill sits in the Lantern.", found)
        .await;
    let zed = game.person("Zed Quill").await;
    assert!(zed.portrait.is_some() && zed.title == "Pilot", "{zed:?}");
    let place = game.player.state().await.find_place("The Lantern");
    assert!(place.unwrap().picture.is_some());
}
