//! What an answer changes, and what a flawed one does not.

use footlight_engine::domain::{RecordId, StatValue, ThreadKind};
use footlight_tests::Answer;
use serde_json::json;

use super::{EVENTFUL, Game, eventful};

#[tokio::test]
async fn one_call_after_the_narrator_updates_the_world_and_leaves_badges() {
    let mut game = Game::new().await;
    game.enter("/edit 0 Sleet lies on the quay.").await;
    assert!(game.rig.server.requests().is_empty());
    game.turn(EVENTFUL, eventful()).await;
    let requests = game.rig.server.requests();
    assert_eq!(
        Vec::from_iter(requests.iter().map(|r| r.is_aside())),
        [false, true]
    );
    assert!(game.asides()[0].contains("Sleet lies"));
    assert_eq!(game.present().await, ["Odo Farrow", "Ilse Marrin"]);
    assert_eq!(game.player.quantity("Coin").await, 8);
    let badges = [
        "−2 Coin",
        "+ Night manifest",
        "Milestone: Ask the clerk",
        "Thread completed: Find the ledger",
        "Nerve −1",
    ];
    assert_eq!(game.badges().await, badges);
}

#[tokio::test]
async fn a_revelation_arrives_completed_and_only_the_player_changes_a_kind() {
    let mut game = Game::new().await;
    let threads = json!({ "threads": [
        { "name": "The forged seal", "kind": "Revelation", "status": "completed" },
        { "name": "The fleet sails", "kind": "plot_point" },
        { "name": "Find the ledger", "kind": "revelation" },
    ] });
    game.turn("The seal is forged.", threads).await;
    let badges = ["Revelation: The forged seal", "New thread: The fleet sails"];
    assert_eq!(game.badges().await, badges);
    let kinds = async |game: &Game| {
        let threads = game.player.state().await.threads();
        Vec::from_iter(threads.iter().map(|thread| thread.kind))
    };
    let [quest, news, turn] = [
        ThreadKind::Quest,
        ThreadKind::Revelation,
        ThreadKind::PlotPoint,
    ];
    assert_eq!(kinds(&game).await, [quest, turn, news]);

    game.press(
        "correct-thread",
        "Find the ledger",
        &[("kind", "revelation")],
    )
    .await;
    assert_eq!(kinds(&game).await, [news, turn, news]);
    game.enter("/undo").await;
    assert_eq!(kinds(&game).await, [quest, turn, news]);
}

#[tokio::test]
async fn the_valid_part_of_a_flawed_answer_applies() {
    let mut game = Game::new().await;
    let before = game.facts().await;
    let flawed = json!({
        "people": [7, null, [], { "status": "nameless" }, { "name": "Zed", "status": "here", "present": true },
            { "name": "Odo", "status": 4, "looks": "unchanged", "title": "King" }, { "name": "Wren", "present": false }],
        "place": { "name": "Atlantis" },
        "items": [{ "name": "Coin", "change": -11 }, { "name": "Coin", "change": 1.5 }, { "name": "Coin", "change": 9e12 },
            { "name": "Sword", "change": 1 }, { "name": "Gull", "change": -1 }],
        "threads": [{ "name": "Slay the eel", "status": "completed" }, { "name": "Find the ledger", "status": 3 }],
        "stats": [{ "who": "Wren", "stat": "Nerve", "value": 7 }, { "who": "Wren", "stat": "Luck", "value": 1 },
            { "who": "Zed", "stat": "Trust", "value": 1 }, { "who": "Odo", "stat": "Nerve", "value": 1 },
            { "stat": "Tide", "value": "sideways" }],
        "minutes": -5, "time": {}, "secrets": [1, -1],
    });
    game.turn("A gull lands.", flawed).await;
    game.turn(
        "It flies off.",
        json!({ "people": 5, "items": "none", "threads": true }),
    )
    .await;
    assert_eq!(game.facts().await, before);

    let mixed = json!({
        "people": { "name": "odo", "status": "soaked" },
        "items": [false, { "name": "Lantern", "change": -2 }, { "name": "Coin", "change": "-3" }, { "name": "Coin", "change": "-3" }],
        "stats": [{ "who": "you", "stat": "nerve", "value": "2" }, { "stat": "Tide", "value": "HIGH" }, { "who": "Odo", "stat": "Trust", "value": 9 }],
    });
    game.turn("Rain falls.", mixed).await;
    assert_eq!(game.person("Odo").await.status, "soaked");
    assert_eq!(game.badges().await, ["−3 Coin", "Nerve −2", "Tide: high"]);
    assert_eq!(game.nerve().await, StatValue::Number(2));
}

#[tokio::test]
async fn turns_wait_after_an_answer_that_is_no_json_and_a_correction_among_them_stands() {
    let mut game = Game::new().await;
    for _ in 0..2 {
        game.rig
            .server
            .answer_aside(Answer::text("I would rather not."));
    }
    game.rig.server.reply(EVENTFUL);
    game.player.play("I pay.").await;
    game.player.enter("/wait").await;
    assert_eq!(game.player.quantity("Coin").await, 10);
    game.tracked("/stat Nerve = 6", eventful()).await;
    game.turn("The wind drops.", json!({})).await;
    assert_eq!(game.player.quantity("Coin").await, 8);
    assert_eq!(game.nerve().await, StatValue::Number(6));
}

#[tokio::test]
async fn known_names_are_not_duplicated() {
    let mut game = Game::new().await;
    let answer = json!({
        "people": [{ "name": "Farrow", "status": "pale" }, { "name": "Captain Marrin", "looks": "wet" },
            { "name": "Tam Marrin", "title": "Cooper" }, { "name": "Tam", "status": "lame" },
            { "name": "Marrin", "status": "which?" }, { "name": "someone" }],
        "place": "Mill",
        "items": [{ "name": "lanterns", "change": 2 }],
        "threads": [{ "name": "Finding the ledger", "next": ["Search loft"] }],
    });
    let reply = "At the Mill, someone brings Farrow, Captain Marrin and Tam Marrin two lanterns.";
    game.turn(reply, answer).await;
    let state = game.player.state().await;
    let people = Vec::from_iter(state.characters().into_iter().map(|c| c.status + &c.looks));
    assert_eq!(people, ["", "pale", "wet", "lame"]);
    assert_eq!(state.scene().place.unwrap(), "The Old Mill");
    assert_eq!(
        (
            state.places().len(),
            state.items().len(),
            state.threads().len()
        ),
        (2, 2, 1)
    );
    assert_eq!(game.thread().await.milestones.len(), 2);
    assert_eq!(game.player.quantity("Lantern").await, 3);
}

#[tokio::test]
async fn a_place_keeps_its_description_and_the_narrator_hears_what_became_of_it() {
    let mut game = Game::new().await;
    let place =
        |status| json!({ "place": { "name": "The Quay", "description": "Ash", "status": status } });
    game.turn(
        "Gulls wheel.",
        json!({ "place": { "name": "The Quay", "description": "Wet granite" } }),
    )
    .await;
    game.turn("Fire takes the sheds.", place("burnt out")).await;
    game.turn("Smoke drifts.", place("unchanged")).await;
    let told = game.rig.server.last_request().text();
    assert!(told.contains("Wet granite; now burnt out."), "{told}");
    game.enter("/undo").await;
    game.enter("/undo").await;
    let places = game.player.state().await.places();
    assert!(places.iter().all(|place| place.status.is_empty()));
}

#[tokio::test]
async fn cues_stand_and_each_arrival_is_one_visit() {
    let mut game = Game::new().await;
    let contrary = json!({ "place": "The Quay", "people": [{ "name": "Odo", "present": true }] });
    let reply = "[scene: The Old Mill]\n[present: Ilse]\nYou leave Odo on the quay.";
    game.turn(reply, contrary).await;
    assert_eq!(game.present().await, ["Ilse Marrin"]);
    game.turn("Dust settles.", json!({ "place": "The Old Mill" }))
        .await;
    game.turn("You walk back.", json!({ "place": "The Quay" }))
        .await;
    game.turn("Gulls wheel.", json!({})).await;
    let places = game.player.state().await.places();
    let visits = Vec::from_iter(places.iter().map(|p| (p.name.as_str(), p.visits)));
    assert_eq!(visits, [("The Old Mill", 1), ("The Quay", 2)]);
}

#[tokio::test]
async fn what_a_tool_settled_is_not_redone() {
    let mut game = Game::with(16_384, &[], &["/with inventory"]).await;
    let purchase = json!({
        "changes": [
            { "op": "remove", "item": "Coin", "quantity": 2 },
            { "op": "add", "item": "Night manifest", "quantity": 1 },
        ],
    });
    game.rig
        .server
        .answer(Answer::tool("change-inventory", purchase));
    let mut answer = eventful();
    answer["items"] =
        json!([{ "name": "Coin", "change": -2, "turn": 1 }, { "name": "manifest", "change": 1 }]);
    game.turn(EVENTFUL, answer).await;
    assert!(
        game.asides()[0].contains("(Already counted: −2 Coin"),
        "{}",
        game.asides()[0]
    );
    assert_eq!(game.player.quantity("Coin").await, 8);
    assert_eq!(game.player.state().await.items().len(), 3);
    assert_eq!(game.player.quantity("Night manifest").await, 1);
    game.turn(
        "A coin rolls away.",
        json!({ "items": [{ "name": "Coin", "change": -1 }] }),
    )
    .await;
    assert_eq!(game.player.quantity("Coin").await, 7);
}

fn rope_for(price: u32) -> (Answer, serde_json::Value) {
    let changes = json!([
        { "op": "remove", "item": "Coin", "quantity": price },
        { "op": "add", "item": "rope" },
    ]);
    let items = json!([
        { "name": "Coin", "change": -i64::from(price) },
        { "name": "Rope", "change": 1 },
    ]);
    let call = Answer::tool("change-inventory", json!({ "changes": changes }));
    (call, json!({ "items": items }))
}

#[tokio::test]
async fn what_a_tool_refused_is_not_handed_over() {
    let mut game = Game::with(16_384, &[], &["/with inventory"]).await;
    let (call, answer) = rope_for(50);
    game.rig.server.answer(call);
    game.turn("The rope is too dear.", answer).await;
    assert!(game.asides()[0].contains("Could not pay for: Rope"));
    assert_eq!(game.player.state().await.items().len(), 2);

    let found = json!({ "items": [{ "name": "Rope", "change": 1 }] });
    game.turn("You find a rope.", found).await;
    assert_eq!(game.player.quantity("Rope").await, 1);
}

#[tokio::test]
async fn a_continuations_tool_does_not_redo_what_the_tracker_counted() {
    let mut game = Game::with(16_384, &[], &["/with inventory"]).await;
    let (call, answer) = rope_for(2);
    game.turn("You pay two coins for a rope.", answer.clone())
        .await;
    game.rig.server.answer(call);
    game.replied("/continue", " Odo nods.", answer).await;
    assert_eq!(game.player.quantity("Coin").await, 8);
    assert_eq!(game.player.quantity("Rope").await, 1);
    assert_eq!(game.badges().await, ["−2 Coin", "+ Rope"]);
}

#[tokio::test]
async fn the_opening_tells_no_secret() {
    let lore = "- {title: Weather, secret: true, content: Fog lies wherever witches walk.}";
    let mut game = Game::with(16_384, &[("lorebook", lore)], &[]).await;
    game.turn("Odo coughs.", json!({ "secrets": [1] })).await;
    assert!(game.asides()[0].contains("Fog lies") && !game.asides()[0].contains("witches"));
    assert_eq!(game.badges().await, [""; 0]);
}

#[tokio::test]
async fn time_only_moves_forwards_and_unknown_time_stays_unknown() {
    let mut game = Game::new().await;
    let cases = [
        ("Day 3, Sunday, 23:40", "", 30, "Day 4, Monday, 00:10"),
        ("Day 3, 18:40", "Day 3, 09:00", 5, "Day 3, 18:45"),
        ("Day 3, 18:40", "Day 2, 19:00", 0, "Day 3, 18:40"),
        ("Day 3, 18:40", "Day 3, 18:40, all well", 5, "Day 3, 18:45"),
        ("Day 3, 18:40", "19:00", 0, "Day 3, 19:00"),
        ("第3天 23:50", "", 20, "第4天 00:10"),
        (
            "第 2 年第 9 日 18:40",
            "第 1 年第 12 日 19:00",
            5,
            "第 2 年第 9 日 18:45",
        ),
        ("第3天 18:40", "19:00", 0, "第3天 19:00"),
        ("11:50 am", "", 20, "12:10 pm"),
        ("Day 1, 11:50 p.m.", "", 20, "Day 2, 12:10 am"),
        ("Market day 12pm", "", 60, "Market day 1:00 pm"),
        ("Day 0000000005pm", "", 60, "Day 6:00 pm"),
        ("Knight's Fair, night", "", 600, "Knight's Fair, dawn"),
        ("Day 1, dusk", "Day 1, morning", 10, "Day 1, dusk"),
        ("Day 1, dusk", "dawn", 700, "Day 2, dawn"),
        ("Year 3, Day 40, dusk", "dawn", 700, "Year 3, Day 41, dawn"),
        ("Year 3, Day 40, dusk", "Day 42", 0, "Year 3, Day 42"),
        ("Year 3, Day 360, 09:00", "", 14_400, "Year 4, Day 5, 09:00"),
        (
            "Year 3, Day 400, 09:00",
            "",
            1_440,
            "Year 3, Day 401, 09:00",
        ),
        ("Day 1, Friday, dusk", "", 600, "Day 1, Friday, night"),
        ("Day 1, Friday, dusk", "", 960, "Day 2, Saturday, morning"),
        ("First bell", "Second bell", 0, "Second bell"),
        ("", "Day 1, 08:00", 10, ""),
        ("", "Noon", 0, "Noon"),
    ];
    for (index, (from, time, minutes, to)) in cases.into_iter().enumerate() {
        game.player
            .press("narrator", "correct", "", &[("time", from)])
            .await;
        let answer = json!({ "time": time, "minutes": minutes });
        game.turn(
            &format!("The noon gun fires for ship {}.", index + 20),
            answer,
        )
        .await;
        assert_eq!(game.time().await, to, "{from} then {time}");
    }
}

#[tokio::test]
async fn a_secret_is_revealed_only_when_the_prose_tells_it_and_never_leaks() {
    let lore = "- {id: bell, title: Bell, keys: [bell], content: It hangs in the tower., hidden: Smugglers melted stolen sovereigns to cast it in Velmouth.}
- {id: eel, title: Eel, keys: [eel], secret: true, content: The eel is a drowned admiral.}";
    let mut game = Game::with(16_384, &[("lorebook", lore)], &[]).await;
    let is_out = async |game: &Game| {
        game.player
            .state()
            .await
            .is_revealed(&RecordId("bell".into()))
    };
    let guess = json!({ "secrets": [1], "people": [{ "name": "Odo", "status": "hides that he forged the manifest" }] });
    game.replied(
        "I guess smugglers melted stolen sovereigns.",
        "The bell rings.",
        guess,
    )
    .await;
    assert!(!is_out(&game).await && !game.asides()[0].contains("Velmouth"));

    let reply = "Odo admits that smugglers melted sovereigns for it.";
    let leaky = json!({
        "people": [{ "name": "Odo", "status": "thinking of Velmouth", "looks": "grey" }],
        "threads": [{ "name": "Sail to Velmouth" }],
    });
    game.turn(reply, leaky).await;
    assert!(!is_out(&game).await && game.asides()[1].contains("1. Smugglers melted"));
    assert!(!game.facts().await.contains("Velmouth"));
    let odo = game.person("Odo").await;
    assert_eq!((odo.status.as_str(), odo.looks.as_str()), ("", "grey"));
    game.replied("/retry", reply, json!({ "secrets": ["1", 2] }))
        .await;
    assert!(is_out(&game).await);
    assert!(
        game.asides()
            .iter()
            .all(|text| !text.contains("admiral") && !text.contains("forged"))
    );
    game.enter("/undo").await;
    assert!(!is_out(&game).await);
}
