//! What the narrator is told, and the size of what the tracker asks.

use footlight_tests::Answer;
use serde_json::json;

use super::Game;

#[tokio::test]
async fn what_is_over_lingers_apart_from_the_present_and_returns_when_named() {
    let mut game = Game::new().await;
    let answer = json!({
        "people": [{ "name": "Odo", "present": false }],
        "items": [{ "name": "Lantern", "change": -1, "where": "in the harbour" }],
        "threads": [{ "name": "Find the ledger", "status": "completed" }],
    });
    game.turn("It is all over.", answer).await;
    let first = game.last_told();
    let present = "The reader’s character: Wren Calloway; Nerve 4/6.\nAs things stand: Tide low.";
    for line in [
        present,
        "Carried now: Coin × 10; Lantern, equipped.",
        "- Find the ledger; next: Ask the clerk",
    ] {
        assert!(first.contains(line), "{first}");
    }
    assert!(!first.contains("Ilse") && !first.contains("Mill"));

    let told = game.told("I wait.").await;
    let (now, relevant) = told.split_once("For reference only:").unwrap();
    assert!(
        now.contains("Carried now: Coin × 10.") && !now.contains("ledger"),
        "{told}"
    );
    for line in [
        "Not here: Odo",
        "Not carried: Lantern; last known: in the harbour",
        "Already completed: Find the ledger",
    ] {
        assert!(relevant.contains(line), "{told}");
    }
    let told = game.told("I wait.").await;
    assert!(told.contains("Not here: Odo") && !told.contains("Lantern"));
    assert!(!game.told("I wait.").await.contains("For reference"));
    let told = game
        .told("I think of Marrin's lanterns, and the old mill.")
        .await;
    for line in [
        "Not here: Ilse Marrin; Pilot",
        "Elsewhere: The Old Mill",
        "Not carried: Lantern",
    ] {
        assert!(told.contains(line), "{told}");
    }
}

#[tokio::test]
async fn the_absent_keep_their_status_when_there_is_no_room_for_details() {
    let mut game = Game::with(16_384, &[], &["/set world-tracker.relevantBytes=60"]).await;
    let answer = json!({ "people": [{ "name": "Odo", "present": false, "status": "dead" }] });
    game.turn("Odo drowns.", answer).await;
    let told = game.told("I call for Odo.").await;
    assert!(told.contains("Not here: Odo Farrow; dead"), "{told}");
}

#[tokio::test]
async fn settings_say_how_far_back_names_count_and_how_much_room_they_get() {
    for (setting, is_recalled) in [
        ("/set world-tracker.recentEntries=15", true),
        ("/set world-tracker.recentEntries=1", false),
        ("/set world-tracker.relevantBytes=0", false),
    ] {
        let reach = "/set world-tracker.recentEntries=15";
        let mut game = Game::with(16_384, &[], &[reach, setting]).await;
        game.told("I think of the old mill.").await;
        for _ in 0..6 {
            game.told("I wait.").await;
        }
        let told = game.told("I wait.").await;
        assert_eq!(
            told.contains("Elsewhere: The Old Mill"),
            is_recalled,
            "{setting}"
        );
    }
}

#[tokio::test]
async fn a_models_choice_keeps_its_order_and_its_failure_costs_only_the_choice() {
    let mut game = Game::with(16_384, &[], &["/set world-tracker.modelChoice=always"]).await;
    game.tracked("I wait.", json!({ "relevant": [2, "1", 2, 99] }))
        .await;
    let told = game.last_told();
    assert!(told.find("Elsewhere: The Old Mill").unwrap() < told.find("Not here: Ilse").unwrap());
    game.rig.server.answer_aside(Answer::status(
        400,
        json!({ "error": { "message": "No." } }),
    ));
    let outcome = game.player.play("I wait on.").await;
    assert!(outcome.notices()[0].contains("Only what was named"));
    assert!(game.last_told().contains("Carried now"));
}

#[tokio::test]
async fn a_large_world_and_a_long_reply_fit_a_small_context() {
    let list = |kind: &str| {
        let line = |n| {
            format!(
                "- {{name: {kind} {n}, description: {}}}\n",
                "Words and words. ".repeat(9)
            )
        };
        (10..340).map(line).collect::<String>()
    };
    let (items, places, quests) = (list("Jar"), list("Lane"), list("Errand"));
    let files = [
        ("items", &*items),
        ("places", &*places),
        ("quests", &*quests),
    ];
    let mut game = Game::with(4_096, &files, &[]).await;
    let reply: String = (0..900).map(|n| format!("Lane {n} is wet. ")).collect();
    let answer = json!({ "items": [{ "name": "Jar 339", "change": -1 }] });
    game.rig.server.reply(&format!("{reply}Jar 339 breaks."));
    game.rig
        .server
        .answer_aside(Answer::text(&answer.to_string()));
    game.player.play("I walk.").await;
    game.player.enter("/wait").await;
    assert!(game.last_told().contains("The reader’s character: Wren"));
    let asked = game.asides().pop().unwrap();
    assert!(
        asked.len() < 9_000 && asked.contains("Jar 339 breaks."),
        "{}",
        asked.len()
    );
    assert_eq!(game.player.quantity("Jar 339").await, 0);
    assert!(super::panel::cards(&mut game).await.len() < 50);
}

#[tokio::test]
async fn the_salt_ledger_costs_about_a_kilobyte_a_turn() {
    let rig = footlight_tests::Rig::with_context(32_768).await;
    rig.server.answer_asides_with(|_| Some(Answer::text("{}")));
    let mut told = Vec::new();
    for setup in ["/without world-tracker", "/with world-tracker"] {
        let mut player = rig.play_in("salt-ledger", &[setup]).await;
        player.play("I ask about the Old Stairs.").await;
        let requests = rig.server.requests();
        let last = requests.iter().rfind(|request| !request.is_aside());
        told.push(last.unwrap().last().to_owned());
    }
    let added = told[1].len() - told[0].len();
    assert!((300..1_400).contains(&added), "{}", told[1]);
}

#[tokio::test]
async fn time_and_what_is_named_leave_the_records_in_the_prefix_of_its_request() {
    let mut game = Game::new().await;
    game.turn("Fog lies on the water.", json!({})).await;
    game.enter("/time Day 1, 18:00").await;
    game.turn("Odo sees a gull.", json!({ "minutes": 5 })).await;
    game.turn("It stares.", json!({ "minutes": 5 })).await;
    let asides = game.asides();
    let [.., earlier, later] = &asides[..] else {
        panic!("{asides:?}")
    };
    let (prefix, _) = earlier.split_once("Time: Day 1, 18:00").unwrap();
    assert!(prefix.contains("Carried: Lantern"), "{prefix}");
    assert!(
        later.starts_with(&format!("{prefix}Time: Day 1, 18:05")),
        "{later}"
    );
}
