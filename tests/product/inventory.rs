//! The Inventory plugin.

use footlight_engine::models::{Profile, ToolMode};
use footlight_engine::views::{Card, Element};
use footlight_engine::{Command, DraftChange, Event};
use footlight_tests::{Answer, Player, Rig};
use serde_json::{Value, json};

const ITEMS: &str = "\
- {name: Crowns, quantity: 10, tags: [currency]}
- {name: Auditor’s seal, description: Brass., equipped: true}
- {name: Torches, quantity: 3, tags: [light]}
";

async fn start(rig: &Rig, items: &str, narrator: &str) -> Player {
    let world = rig.copy_quay();
    rig.write("world/data/items.yaml", items);
    let narrator = format!("/with {narrator}");
    rig.play_in(&world, &["/with inventory", &narrator]).await
}

fn changes(changes: &[(&str, &str, Value)]) -> Value {
    let change = |(op, item, quantity): &_| json!({ "op": op, "item": item, "quantity": quantity });
    json!({ "changes": changes.iter().map(change).collect::<Vec<_>>() })
}

fn purchase(price: u32) -> Value {
    changes(&[
        ("add", "Night manifest", json!(1)),
        ("remove", "Crowns", json!(price)),
    ])
}

/// Enters a line that the model answers with these calls, and returns what it was told of each.
pub async fn call(
    rig: &Rig,
    player: &mut Player,
    line: &str,
    tool: &str,
    calls: &[Value],
) -> Vec<String> {
    let before = rig.server.requests().len();
    for arguments in calls {
        rig.server.answer(Answer::tool(tool, arguments.clone()));
    }
    rig.server.reply(&format!("The clock strikes {before}."));
    player.play(line).await;
    let requests = rig.server.requests();
    let told = requests[before + 1..].iter();
    told.map(|request| request.last().to_owned()).collect()
}

async fn trade(rig: &Rig, player: &mut Player, line: &str, calls: &[Value]) -> Vec<String> {
    call(rig, player, line, "change-inventory", calls).await
}

/// Those under the last entry.
pub async fn badges(player: &Player) -> Vec<String> {
    let badges = player.entries().await.pop().unwrap().badges;
    badges.into_iter().map(|badge| badge.text).collect()
}

pub async fn cards(player: &mut Player, plugin: &str) -> Vec<Card> {
    player.command(Command::ShowViews).await;
    let views = player.views.iter().filter(|v| v.plugin.as_str() == plugin);
    let elements = views.flat_map(|view| &view.view.elements);
    let cards = elements.filter_map(|element| match element {
        Element::Card(card) => Some(card.clone()),
        _ => None,
    });
    cards.collect()
}

/// The panel's lines.
async fn lines(player: &mut Player) -> Vec<String> {
    let cards = cards(player, "inventory").await.into_iter();
    cards.map(|c| format!("{} {}", c.title, c.tag)).collect()
}

#[tokio::test]
async fn buying_with_too_little_money_is_refused_before_any_prose() {
    for tools in [ToolMode::Native, ToolMode::Text] {
        for narrator in ["narrator", "dialogue-narrator"] {
            let rig = Rig::new().await;
            let profile = Profile {
                tools,
                ..Profile::default()
            };
            rig.save_model(&rig.server.url, profile, None).await;
            let mut player = start(&rig, ITEMS, narrator).await;
            let before = player.state().await.items();
            let written = json!({ "name": "change-inventory", "arguments": purchase(50) });
            rig.server.answer(match tools {
                ToolMode::Text => Answer::text(&format!("<tool_call>{written}</tool_call>")),
                _ => Answer::tool("change-inventory", purchase(50)),
            });
            rig.server.reply("The clerk keeps the book.");
            let outcome = player.play("I buy the manifest.").await;

            let requests = rig.server.requests();
            let is_native = requests[0].body.get("tools").is_some();
            assert_eq!(is_native, tools == ToolMode::Native);
            assert!(requests[0].raw.contains("check-bag"));
            assert!(requests[0].system().contains("before any prose"));
            let refusal = "Refused: this takes 50 of “Crowns”, and the player has 10. Carried: \
                           Crowns (10), Auditor’s seal (1), Torches (3). No part of this exchange \
                           happened, so do not write as if it had. Nothing changed.";
            assert!(requests[1].last().contains(refusal), "{}", requests[1].raw);
            let streamed = outcome.0.iter().filter_map(|event| match event {
                Event::Draft(DraftChange::Begin(segment)) => Some(segment.text.as_str()),
                Event::Draft(DraftChange::Text(text)) => Some(text.as_str()),
                _ => None,
            });
            assert_eq!(streamed.collect::<String>(), "The clerk keeps the book.");
            assert_eq!(player.state().await.items(), before);
            assert_eq!(badges(&player).await, ["Could not pay for: Night manifest"]);
        }
    }
}

#[tokio::test]
async fn prose_that_ran_ahead_of_a_refused_purchase_is_taken_back() {
    let rig = Rig::new().await;
    let mut player = start(&rig, ITEMS, "narrator").await;
    let eager = Answer::text("You pay, and pocket the manifest.");
    rig.server
        .answer(eager.then_tool("change-inventory", purchase(50)));
    rig.server.reply("The clerk keeps the book.");
    player.play("I buy the manifest.").await;
    assert_eq!(player.texts().await[2], "The clerk keeps the book.");
}

#[tokio::test]
async fn the_tools_are_absent_while_the_plugin_is_off() {
    let rig = Rig::new().await;
    let mut player = start(&rig, ITEMS, "narrator").await;
    player.enter("/without inventory").await;
    trade(&rig, &mut player, "I wait.", &[]).await;
    let request = rig.server.last_request().raw;
    assert!(!request.contains("change-inventory") && !request.contains("check-bag"));
}

#[tokio::test]
async fn an_exchange_is_paid_first_shown_and_follows_undo_and_retry() {
    let rig = Rig::new().await;
    let mut player = start(&rig, ITEMS, "narrator").await;
    let told = trade(&rig, &mut player, "I buy it.", &[purchase(2)]).await;
    assert!(told[0].starts_with("Staged: −2 Crowns; + Night manifest. It is saved when"));
    assert_eq!(badges(&player).await, ["−2 Crowns", "+ Night manifest"]);

    trade(&rig, &mut player, "/retry", &[purchase(2)]).await;
    assert_eq!(player.quantity("Crowns").await, 8);
    assert_eq!(player.quantity("Night manifest").await, 1);
    player.enter("/undo").await;
    assert_eq!(player.quantity("Crowns").await, 10);

    let on_credit = changes(&[("add", "Crowns", json!(5)), ("pay", "Crowns", json!(12))]);
    let told = trade(&rig, &mut player, "I bet.", &[on_credit]).await;
    assert!(told[0].starts_with("Refused: this takes 12"), "{told:?}");
}

#[tokio::test]
async fn a_repeat_is_free_within_a_reply_and_charged_in_the_next() {
    let rig = Rig::new().await;
    let mut player = start(&rig, ITEMS, "narrator").await;
    let respelt = changes(&[
        ("pay", "coins", json!("2")),
        ("buy", "the night_manifests", Value::Null),
    ]);
    let ale = changes(&[("remove", "Crowns", json!(2)), ("add", "Ale", json!(1))]);
    let unpaid = changes(&[("buy", "Pie", json!(1))]);
    let calls = [purchase(2), purchase(2), respelt.clone(), ale, unpaid];
    let told = trade(&rig, &mut player, "I buy it.", &calls).await;
    assert!(told[1].starts_with("Already staged") && told[1] == told[2]);
    assert!(told[4].contains("needs its price"), "{told:?}");
    trade(&rig, &mut player, "/continue", &[respelt]).await;
    assert_eq!(player.quantity("Crowns").await, 6);
    assert_eq!(badges(&player).await.len(), 4);

    let gift = changes(&[("give", "seal", json!(1))]);
    let calls = [purchase(2), gift.clone(), gift];
    let told = trade(&rig, &mut player, "I buy another.", &calls).await;
    assert!(told[2].starts_with("Already staged"), "{told:?}");
    let left = ["Crowns 4", "Ale 1", "Night manifest 2", "Torches 3"];
    assert_eq!(lines(&mut player).await, left);
}

#[tokio::test]
async fn slips_are_forgiven_where_their_meaning_is_sure() {
    let rig = Rig::new().await;
    let mut player = start(&rig, ITEMS, "narrator").await;
    let loose = changes(&[
        ("Equip", "knives", Value::Null),
        ("add", "money", json!(-2)),
        ("remove", "1 crown", Value::Null),
        ("remove", "a torch", json!("-1")),
        ("pick_up", "knife", json!(2.0)),
        ("add", "seal", json!(1)),
        ("take off", "auditor's seal", json!(0)),
    ]);
    trade(&rig, &mut player, "I rummage.", &[loose]).await;
    let expected = [
        "Unequipped: Auditor’s seal",
        "−3 Crowns",
        "− Torches",
        "+2 Knife",
        "+ Seal",
        "Equipped: Knife",
    ];
    assert_eq!(badges(&player).await, expected);
}

#[tokio::test]
async fn what_is_unclear_is_refused_whole() {
    let rig = Rig::new().await;
    let items = format!("{ITEMS}- {{name: Marks, tags: [currency]}}");
    let mut player = start(&rig, &items, "narrator").await;
    let before = player.state().await.items();
    for (change, why) in [
        (("pay", "coins", json!(1)), "could be Crowns or Marks"),
        (("take", "Torches", json!(1)), "each op must be"),
        (("buy", "Boat", json!(1)), "needs its price"),
        (("remove", "Boat", json!(1)), "has no “Boat”"),
        (("equip", "Boat", json!(1)), "has no “Boat”"),
        (("add", " ", json!(1)), "needs an item’s name"),
        (("add", "Boat", json!(0)), "a whole number"),
        (("add", "Boat", json!("some")), "a whole number"),
        (("add", "Crowns", json!(u32::MAX)), "too large"),
        (("remove", "3 crowns", json!(2)), "unclear"),
    ] {
        let calls = [changes(&[("add", "Rope", json!(1)), change])];
        let told = trade(&rig, &mut player, "I try.", &calls).await.concat();
        assert!(told.starts_with("Refused") && told.contains(why), "{told}");
    }
    assert_eq!(player.state().await.items(), before);
}

#[tokio::test]
async fn a_full_bag_is_paged_and_searched() {
    let rig = Rig::new().await;
    let apples: String = (10..70).map(|n| format!("- name: Apple {n}\n")).collect();
    let mut player = start(&rig, &(apples + ITEMS), "narrator").await;
    let calls = [
        json!({}),
        json!({ "offset": "50" }),
        json!({ "query": "SEAL" }),
        json!({ "query": "money", "offset": null }),
    ];
    let told = call(&rig, &mut player, "I look.", "check-bag", &calls).await;
    let first = "Carried items: 63 in total.\n- Auditor’s seal: 1, equipped\n- Crowns: 10, money\n";
    assert!(told[0].starts_with(first) && told[0].ends_with("offset 50."));
    let listed = told.iter().map(|told| told.matches("\n- ").count());
    assert_eq!(listed.collect::<Vec<_>>(), [50, 13, 1, 1]);
    assert!(told[2].ends_with("equipped. Brass."), "{}", told[2]);

    let answered = player.enter("/bag light").await.0;
    let is_torches = |event: &Event| matches!(event, Event::Answer(text) if text == "Torches: 3");
    assert!(answered.iter().any(is_torches));
    assert_eq!(lines(&mut player).await.len(), 20);
    player.press("inventory", "item-page", "9", &[]).await;
    let last = ["Apple 68 1", "Apple 69 1", "Torches 3"];
    assert_eq!(lines(&mut player).await, last);
}

#[tokio::test]
async fn corrections_survive_a_retry_without_what_the_model_wrote() {
    let rig = Rig::new().await;
    let mut player = start(&rig, ITEMS, "narrator").await;
    let found = json!({ "changes": [{ "op": "add", "item": "Rope", "description": "Tarred." }] });
    trade(&rig, &mut player, "I search.", &[found]).await;
    let form = [("quantity", "4"), ("description", "Tarred."), ("tags", "")];
    for (action, item, values) in [
        ("item-correct", "Rope", &form[..]),
        ("item-add", "", &[("name", "torch"), ("quantity", "2")]),
        ("item-equip", "Torches", &[]),
        ("item-drop", "Auditor’s seal", &[]),
    ] {
        let outcome = player.press("inventory", action, item, values).await;
        assert_eq!(outcome.notices(), [""; 0]);
    }
    let values = [("quantity", "-1")];
    let refused = player.press("inventory", "item-correct", "Rope", &values);
    assert!(refused.await.notices()[0].contains("a whole number from 0"));
    assert_eq!(cards(&mut player, "inventory").await[2].text, "Tarred.");

    trade(&rig, &mut player, "/retry", &[]).await;
    let left = ["Crowns 10", "Torches 5 · equipped", "Rope 4"];
    assert_eq!(lines(&mut player).await, left);
    assert_eq!(cards(&mut player, "inventory").await[2].text, "");
}

#[tokio::test]
async fn a_corrected_quantity_is_not_charged_again_by_a_retry() {
    let rig = Rig::new().await;
    let mut player = start(&rig, ITEMS, "narrator").await;
    trade(&rig, &mut player, "I buy it.", &[purchase(2)]).await;
    let values = [("quantity", "7")];
    player
        .press("inventory", "item-correct", "Crowns", &values)
        .await;
    for (calls, crowns) in [(&[purchase(2)][..], 7), (&[], 7), (&[purchase(3)], 6)] {
        trade(&rig, &mut player, "/retry", calls).await;
        assert_eq!(player.quantity("Crowns").await, crowns);
    }
    assert_eq!(player.quantity("Night manifest").await, 1);
    trade(&rig, &mut player, "I buy another.", &[purchase(2)]).await;
    assert_eq!(player.quantity("Crowns").await, 4);
}
