//! Story Memory's blocks and facts, through its component.

mod layout;
mod panel;
mod rewinding;

use footlight_engine::domain::RecordId;
use footlight_engine::views::{Card, Element};
use footlight_engine::{Command, Event, NewStory};
use footlight_tests::{Answer, Gate, Outcome, Player, Request, Rig};
use serde_json::{Value, json};

const ON: &[&str] = &["/with memory", "/set memory.recallWords=0"];

fn update(blocks: Value, facts: &[&str]) -> Answer {
    Answer::text(&json!({ "blocks": blocks, "facts": facts }).to_string())
}

fn state(text: &str, facts: &[&str]) -> Answer {
    update(json!({ "story_state": text }), facts)
}

/// Its model finds that nothing has changed, unless it is scripted.
async fn rig(context: u32) -> Rig {
    let rig = Rig::with_context(context).await;
    rig.server
        .answer_asides_with(|_| Some(update(json!({}), &[])));
    rig
}

async fn start() -> (Rig, Player) {
    let rig = rig(8192).await;
    let mut player = rig.play(ON).await;
    player.enter("/wait").await;
    (rig, player)
}

async fn start_with_blocks(context: u32, file: Value) -> (Rig, Player) {
    let rig = rig(context).await;
    let world = rig.copy_quay();
    rig.write("world/data/memory-blocks.json", file.to_string());
    let player = rig.play_in(&world, ON).await;
    (rig, player)
}

async fn settle(player: &mut Player, line: &str) -> Outcome {
    let mut outcome = player.enter(line).await;
    outcome.0.extend(player.enter("/wait").await.0);
    outcome
}

/// Enters a line, after which the memory's model gives this answer.
async fn noted(rig: &Rig, player: &mut Player, line: &str, answer: Answer) {
    rig.server.answer_aside(answer);
    assert_eq!(settle(player, line).await.notices(), [""; 0], "{line}");
}

/// Enough turns for what came before to be no longer recent.
async fn let_time_pass(player: &mut Player) {
    for _ in 0..3 {
        settle(player, "I wait.").await;
    }
}

/// What the narrator is told with an action, which is then undone.
async fn told(rig: &Rig, player: &mut Player, action: &str) -> String {
    player.play(action).await;
    let text = rig.server.last_request().last().to_owned();
    settle(player, "/undo").await;
    text
}

fn asides(rig: &Rig) -> Vec<Request> {
    rig.server
        .requests()
        .into_iter()
        .filter(Request::is_aside)
        .collect()
}

fn last_aside(rig: &Rig) -> String {
    asides(rig).last().unwrap().text()
}

fn assert_none_since(rig: &Rig, first: usize, word: &str) {
    let requests = rig.server.requests().split_off(first);
    assert!(requests.iter().any(Request::is_aside) && !requests.iter().all(Request::is_aside));
    for request in requests {
        assert!(!request.raw.contains(word), "{}", request.text());
    }
}

async fn panel(player: &mut Player) -> Vec<Element> {
    player.command(Command::ShowViews).await;
    let view = player
        .views
        .iter()
        .find(|view| view.plugin.as_str() == "memory");
    view.unwrap().view.elements.clone()
}

async fn cards(player: &mut Player) -> Vec<Card> {
    let cards = panel(player)
        .await
        .into_iter()
        .filter_map(|element| match element {
            Element::Card(card) => Some(card),
            _ => None,
        });
    cards.collect()
}

async fn block(player: &mut Player, title: &str) -> String {
    cards(player)
        .await
        .into_iter()
        .find(|card| card.title == title)
        .unwrap()
        .text
}

/// As they are listed, with pinned ones also at the top.
async fn facts(player: &mut Player) -> Vec<String> {
    let cards = cards(player).await.into_iter();
    cards
        .filter(|card| card.title.is_empty())
        .map(|card| card.text)
        .collect()
}

/// Presses a button of the fact that has these words, or with none, one under the list.
async fn press(player: &mut Player, words: &str, label: &str) -> Outcome {
    let buttons = panel(player)
        .await
        .into_iter()
        .flat_map(|element| match element {
            Element::Card(card) if card.text.contains(words) => card.buttons,
            Element::Buttons(buttons) => buttons,
            _ => Vec::new(),
        });
    let button = buttons
        .into_iter()
        .find(|button| button.label == label)
        .unwrap();
    player
        .press("memory", &button.action, &button.argument, &[])
        .await
}

async fn edit(player: &mut Player, label: &str, text: &str) -> Outcome {
    player
        .press("memory", "edit", label, &[("text", text)])
        .await
}

#[tokio::test]
async fn one_call_after_each_turn_fills_the_panel_and_the_prompt() {
    let (rig, mut player) = start().await;
    settle(&mut player, "/edit 0 Sleet lies on the quay.").await;
    assert!(rig.server.requests().is_empty());
    assert!(player.probe_view("memory").await[0].starts_with("Nothing is remembered yet."));

    let blocks = json!({ "story_state": "Wren seeks the ledger.", "player_profile": "Soaked." });
    noted(
        &rig,
        &mut player,
        "I knock.",
        update(blocks, &["The door is green."]),
    )
    .await;
    let requests = rig.server.requests();
    assert_eq!(
        Vec::from_iter(requests.iter().map(Request::is_aside)),
        [false, true]
    );
    assert_eq!(requests[1].body["response_format"]["type"], "json_schema");
    let schema = &requests[1].body["response_format"]["json_schema"]["schema"];
    assert_eq!(
        schema["properties"]["blocks"]["properties"]["scene"]["type"],
        "string"
    );
    let asked = requests[1].text();
    assert!(
        asked.contains("Sleet lies") && asked.contains("I knock.") && !asked.contains("forged")
    );
    assert_eq!(
        block(&mut player, "Player Profile").await,
        "Wren Calloway, Auditor\nSoaked."
    );
    assert_eq!(facts(&mut player).await, ["The door is green."]);
    let card = cards(&mut player).await.remove(0);
    assert_ne!(card.forms[0].inputs[0].label, card.title);

    settle(&mut player, "I enter.").await;
    let narrated = rig.server.last_request();
    assert!(
        narrated
            .last()
            .contains("Story State: Wren seeks the ledger.")
    );
    assert!(narrated.last().contains("Wren Calloway, Auditor. Soaked."));
    assert_eq!(narrated.system(), requests[0].system());
    assert_eq!(asides(&rig)[1].system(), requests[1].system());
}

#[tokio::test]
async fn a_sloppy_answer_is_mended() {
    let (rig, mut player) = start().await;
    let first = json!({ "story_state": "Wren seeks the ledger.", "scene": "Fog." });
    noted(
        &rig,
        &mut player,
        "One.",
        update(first, &["Odo hid the brass key under the third stair."]),
    )
    .await;
    let blocks = json!({
        "story_state": " ",
        "scene": "Unchanged.",
        "Character Relationships": "Odo fears the auditor a little. ".repeat(40),
        "weather": ["Rain."],
    });
    let long = "The gulls have gone inland. ".repeat(10);
    let written = [
        "Odo hid a brass key under the third stair",
        "…",
        "Ilse hid the brass key under the third stair.",
        &long,
        "The tide\nturns.",
        "One too many.",
    ];
    noted(&rig, &mut player, "Two.", update(blocks, &written)).await;

    assert_eq!(
        block(&mut player, "Story State").await,
        "Wren seeks the ledger."
    );
    assert_eq!(block(&mut player, "Current Scene").await, "Fog.");
    let cut = block(&mut player, "Character Relationships").await;
    assert!(
        (500..=600).contains(&cut.len()) && cut.ends_with("little."),
        "{cut}"
    );
    let mut facts = facts(&mut player).await;
    facts.sort();
    let gulls = "The gulls have gone inland. ".repeat(7);
    let odo = "Odo hid the brass key under the third stair.";
    assert_eq!(facts, [written[2], odo, gulls.trim(), "The tide turns."]);
}

#[tokio::test]
async fn old_facts_come_back_when_an_action_refers_to_them() {
    let (rig, mut player) = start().await;
    let known = [
        "The brass key is under the stair.",
        "Ilse Marrin owns a parrot.",
        "Wren Calloway hates figs.",
    ];
    noted(&rig, &mut player, "One.", update(json!({}), &known)).await;
    assert!(
        !told(&rig, &mut player, "I fetch the brass key.")
            .await
            .contains("stair")
    );
    settle(&mut player, "Two.").await;
    settle(&mut player, "Three.").await;
    assert!(
        !told(&rig, &mut player, "I fetch the brass key.")
            .await
            .contains("stair")
    );
    rig.server
        .reply(&Vec::from_iter((0..200).map(|n| format!("word{n}"))).join(" "));
    settle(&mut player, "Four.").await;

    let ramble = "I stroll north past sheds, nets, crates, gulls, carts, ropes and lamps";
    for (action, expected) in [
        ("I fetch the keys.".to_owned(), [true, false, false]),
        (format!("{ramble}, humming in a minor key."), [false; 3]),
        (format!("{ramble}, looking for Ilse."), [false, true, false]),
        ("Wren Calloway sits.".to_owned(), [false; 3]),
    ] {
        let told = told(&rig, &mut player, &action).await;
        assert_eq!(known.map(|fact| told.contains(fact)), expected, "{action}");
    }

    player.enter("/set memory.recallFacts=1").await;
    let told = told(&rig, &mut player, "I show the parrot the brass key.").await;
    assert!(
        told.contains("(Dawn) The brass key") && !told.contains("owns"),
        "{told}"
    );
}

#[tokio::test]
async fn chinese_facts_are_recalled_filtered_and_not_repeated() {
    let (rig, mut player) = start().await;
    let known = ["奥多把铜钥匙藏在灯塔的楼梯下面。", "伊尔莎养了一只鹦鹉。"];
    noted(
        &rig,
        &mut player,
        "我敲门。",
        state("奥多很紧张。雾很大。", &known),
    )
    .await;
    noted(
        &rig,
        &mut player,
        "我等着。",
        update(json!({}), &["奥多把铜钥匙藏在灯塔的楼梯下。"]),
    )
    .await;
    assert_eq!(facts(&mut player).await.len(), 2);
    let_time_pass(&mut player).await;
    let told = told(&rig, &mut player, "我去找铜钥匙。").await;
    assert_eq!(known.map(|fact| told.contains(fact)), [true, false]);
    player.enter("/facts 鹦鹉").await;
    assert_eq!(facts(&mut player).await, known[1..]);
}

#[tokio::test]
async fn each_player_character_has_a_profile_that_follows_who_acted() {
    let rig = rig(8192).await;
    let world = rig.copy_quay();
    let cast = "- {name: Wren, playable: true}\n- {name: Juno, title: Diver, playable: true}\n- {name: Odo Farrow}";
    rig.write("world/characters/characters.yaml", cast);
    let mut story = NewStory::new(rig.library.find_world(&world).unwrap());
    story.companions = vec![RecordId::from_name("Juno")];
    let id = rig.library.create(&story).await.unwrap().0;
    let mut player = Player::open(&rig.library, id).await;

    rig.server.answer_aside(Answer::text("{").die());
    settle(&mut player, "I knock.").await;
    player.enter("/as Juno").await;
    let both = json!({ "player_profile": "Bruised.", "player_profile-2": "Dripping." });
    noted(
        &rig,
        &mut player,
        "I dive.",
        update(both, &["Wren fears eels.", "Juno owns a harpoon."]),
    )
    .await;
    assert!(last_aside(&rig).contains("\"player_profile-2\" (Player Profile, about Juno alone"));
    assert_eq!(
        block(&mut player, "Player Profile").await,
        "Juno, Diver\nDripping."
    );

    let_time_pass(&mut player).await;
    let told = told(&rig, &mut player, "Juno waves to Wren.").await;
    assert!(
        told.contains("Dripping.") && told.contains("eels"),
        "{told}"
    );
    assert!(
        !told.contains("Bruised.") && !told.contains("harpoon"),
        "{told}"
    );
    player.enter("/as Wren").await;
    assert_eq!(block(&mut player, "Player Profile").await, "Wren\nBruised.");
}
