//! Story Memory's blocks and facts, through its component.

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
async fn a_retry_keeps_the_players_own_words_and_nothing_else_of_the_turn() {
    let (rig, mut player) = start().await;
    noted(
        &rig,
        &mut player,
        "One.",
        state("Wren is ashore. Odo is calm.", &["The door is green."]),
    )
    .await;
    rig.server.reply("A kraken rises.");
    let answer = state(
        "Wren is ashore. A kraken has risen. Odo is calm.",
        &["The kraken is red.", "The kraken sings."],
    );
    noted(&rig, &mut player, "Two.", answer).await;
    press(&mut player, "is red", "Pin").await;
    press(&mut player, "sings", "Remove").await;
    press(&mut player, "door", "Pin").await;
    let edited = "Wren is ashore. Odo is lying.\nA kraken has risen.";
    edit(&mut player, "story_state", edited).await;
    assert_eq!(block(&mut player, "Story State").await, edited);

    let first = rig.server.requests().len();
    rig.server
        .answer_aside(update(json!({}), &["A seal barks.", "The rope is tarred."]));
    let outcome = settle(&mut player, "/retry").await;
    assert!(
        outcome.notices()[0].contains("A pinned fact has gone"),
        "{:?}",
        outcome.notices()
    );
    assert!(
        last_aside(&rig)
            .contains("corrected this, so keep what it says): Wren is ashore. Odo is lying.")
    );
    let_time_pass(&mut player).await;
    let told = told(&rig, &mut player, "What is red, and sings?").await;
    assert!(told.contains("Wren is ashore. Odo is lying.") && told.contains("The door is green."));
    assert!(!told.contains("seal") && !told.contains("rope"), "{told}");
    assert_eq!(facts(&mut player).await.len(), 4);
    assert_none_since(&rig, first, "kraken");
}

#[tokio::test]
async fn an_update_that_finishes_late_stays_with_its_own_turn() {
    for line in ["/retry", "/undo"] {
        let (rig, mut player) = start().await;
        noted(&rig, &mut player, "One.", state("Wren is ashore.", &[])).await;
        let gate = Gate::default();
        rig.server.reply("A kraken rises.");
        rig.server
            .answer_aside(state("A kraken has risen.", &["The kraken is red."]).wait(&gate));
        player.play("Two.").await;
        gate.reached().await;

        // Another process moves the head, so that nothing cancels the job.
        let (library, hold) = (rig.reopen().await, Gate::default());
        rig.server.answer_aside(state("Never.", &[]).wait(&hold));
        let mut other = Player::open(&library, player.id).await;
        hold.reached().await;
        let first = rig.server.requests().len();
        settle(&mut other, line).await;
        gate.open();
        player
            .until(|event| matches!(event, Event::Working(names) if names.is_empty()))
            .await;

        let_time_pass(&mut other).await;
        assert!(
            told(&rig, &mut other, "What is red?")
                .await
                .contains("Wren is ashore.")
        );
        assert_none_since(&rig, first, "kraken");
    }
}

#[tokio::test]
async fn an_edit_made_during_an_update_is_merged_and_a_retry_parts_them_again() {
    let (rig, mut player) = start().await;
    noted(
        &rig,
        &mut player,
        "One.",
        state("Wren is ashore. Odo is calm.", &[]),
    )
    .await;
    let gate = Gate::default();
    rig.server.answer_aside(
        state("Odo is calm. A kraken has risen.", &["The kraken is red."]).wait(&gate),
    );
    player.play("Two.").await;
    gate.reached().await;
    edit(&mut player, "story_state", "Wren is ashore. Odo is lying.").await;
    gate.open();
    player.enter("/wait").await;
    assert_eq!(
        block(&mut player, "Story State").await,
        "A kraken has risen. Odo is lying."
    );

    let first = rig.server.requests().len();
    settle(&mut player, "/retry").await;
    assert_eq!(
        block(&mut player, "Story State").await,
        "Wren is ashore. Odo is lying."
    );
    assert_none_since(&rig, first, "kraken");
}

#[tokio::test]
async fn failed_updates_are_caught_up_with_no_turn_skipped() {
    let (rig, mut player) = start().await;
    let things = ["anchor", "barrel", "capstan", "dinghy", "ensign", "fender"];
    for thing in &things[..5] {
        rig.server.answer_aside(Answer::text("{").die());
        let outcome = settle(&mut player, &format!("I take the {thing}.")).await;
        assert!(outcome.committed() && outcome.notices()[0].starts_with("Story Memory failed"));
        let promise = ". The turn is kept, and memory will catch up after the next one.";
        assert!(
            outcome.notices()[0].ends_with(promise),
            "{:?}",
            outcome.notices()
        );
    }
    let before = asides(&rig).len();
    rig.server.answer_aside(state(
        "Four.",
        &["Wren has the capstan.", "Wren stole an anchor."],
    ));
    noted(&rig, &mut player, "I take the fender.", state("Six.", &[])).await;

    let calls = asides(&rig).split_off(before);
    assert_eq!(calls.len(), 2);
    for (index, thing) in things.iter().enumerate() {
        let read = |call: &Request| call.last().contains(&format!("I take the {thing}."));
        assert_eq!(
            Vec::from_iter(calls.iter().map(read)),
            [index < 4, index >= 4],
            "{thing}"
        );
    }
    assert!(calls[0].last().contains("up to 12 new facts") && calls[1].last().contains("Four."));
    let outcome = press(&mut player, "capstan", "Go to source").await;
    assert!(
        outcome
            .0
            .iter()
            .any(|event| matches!(event, Event::ShowEntry(6)))
    );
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

#[tokio::test]
async fn an_edit_of_the_last_reply_takes_its_update_back_at_once() {
    let (rig, mut player) = start().await;
    noted(
        &rig,
        &mut player,
        "One.",
        state("Wren is ashore.", &["The door is green."]),
    )
    .await;
    rig.server.reply("A monster rises.");
    noted(
        &rig,
        &mut player,
        "Two.",
        state("A kraken is loose.", &["The kraken is red."]),
    )
    .await;
    press(&mut player, "kraken", "Pin").await;

    let first = rig.server.requests().len();
    rig.server.answer_aside(Answer::text("{").die());
    settle(&mut player, "/edit last A seal surfaces.").await;
    rig.server
        .answer_aside(state("A seal is about.", &["The seal is grey."]));
    settle(&mut player, "Three.").await;
    assert!(rig.server.last_request().last().contains("Wren is ashore."));
    assert!(last_aside(&rig).contains("A seal surfaces."));
    assert_eq!(
        facts(&mut player).await,
        ["The seal is grey.", "The door is green."]
    );
    assert_none_since(&rig, first, "kraken");
}

#[tokio::test]
async fn an_edit_of_an_old_entry_takes_out_what_it_removed_and_no_more() {
    let (rig, mut player) = start().await;
    noted(
        &rig,
        &mut player,
        "I feed the kraken.",
        state("Wren fed a kraken.", &["The kraken likes herring."]),
    )
    .await;
    let later = state(
        "The kraken was fed by Wren. Odo has fled.",
        &["Odo took the ferry."],
    );
    noted(&rig, &mut player, "I look for Odo.", later).await;
    let_time_pass(&mut player).await;

    let first = rig.server.requests().len();
    noted(
        &rig,
        &mut player,
        "/edit 1 I feed the cat.",
        update(json!({}), &["The cat likes herring."]),
    )
    .await;
    assert!(
        last_aside(&rig).contains("rewritten an earlier turn")
            && last_aside(&rig).contains("the cat")
    );
    assert_eq!(block(&mut player, "Story State").await, "Odo has fled.");
    assert_eq!(
        facts(&mut player).await,
        ["Odo took the ferry.", "The cat likes herring."]
    );
    assert!(
        told(&rig, &mut player, "I buy herring.")
            .await
            .contains("The cat likes herring.")
    );
    assert_none_since(&rig, first, "kraken");

    settle(&mut player, "/undo").await;
    assert_eq!(facts(&mut player).await[1], "The kraken likes herring.");
}

#[tokio::test]
async fn a_continuation_adds_facts_and_repeats_none() {
    let (rig, mut player) = start().await;
    noted(
        &rig,
        &mut player,
        "One.",
        state("Wren is ashore.", &["The door is green."]),
    )
    .await;
    press(&mut player, "door", "Pin").await;
    let answer = update(json!({}), &["The door is green.", "The bell is cracked."]);
    noted(&rig, &mut player, "/continue", answer).await;
    press(&mut player, "door", "Unpin").await;
    let mut facts = facts(&mut player).await;
    facts.sort();
    assert_eq!(facts, ["The bell is cracked.", "The door is green."]);
    assert_eq!(block(&mut player, "Story State").await, "Wren is ashore.");
}

#[tokio::test]
async fn facts_are_paged_filtered_pinned_and_removed() {
    let (rig, mut player) = start().await;
    for turn in 0..8 {
        let written = ["salt", "tar", "salt fish in barrels"]
            .map(|cargo| format!("Shed {turn} holds {cargo}."));
        noted(
            &rig,
            &mut player,
            "I count.",
            update(json!({}), &written.each_ref().map(String::as_str)),
        )
        .await;
    }
    for (filter, sizes) in [("/facts", &[10, 10, 4][..]), ("/facts SALT", &[10, 6])] {
        player.enter(filter).await;
        let mut pages = vec![facts(&mut player).await];
        for _ in 1..sizes.len() {
            press(&mut player, "", "Older").await;
            pages.push(facts(&mut player).await);
        }
        assert_eq!(Vec::from_iter(pages.iter().map(Vec::len)), sizes);
        assert!(
            pages
                .concat()
                .is_sorted_by_key(|fact| std::cmp::Reverse(fact[..6].to_owned()))
        );
        for page in pages.iter().rev().skip(1) {
            press(&mut player, "", "Newer").await;
            assert_eq!(&facts(&mut player).await, page);
        }
    }

    player.enter("/facts shed 7 tar").await;
    press(&mut player, "tar", "Remove").await;
    noted(
        &rig,
        &mut player,
        "I count.",
        update(json!({}), &["Shed 7 holds tar."]),
    )
    .await;
    assert!(facts(&mut player).await.is_empty());

    for number in 0..10 {
        player
            .enter(&format!("/remember Rule {number} stands."))
            .await;
    }
    assert!(player.enter("/remember Another.").await.notices()[0].contains("Up to 10 facts"));
    assert!(player.enter("/remember").await.notices()[0].contains("Write /remember and a fact"));
    assert!(edit(&mut player, "scene", &"x".repeat(601)).await.notices()[0].contains("up to 600"));
    assert_eq!(
        told(&rig, &mut player, "I sit.")
            .await
            .matches(" stands.")
            .count(),
        10
    );
}

#[tokio::test]
async fn remembering_is_confirmed_or_refused_with_the_cause_and_can_be_undone() {
    let (_rig, mut player) = start().await;
    let outcome = player
        .enter(&format!("/remember {}", "é".repeat(201)))
        .await;
    assert!(outcome.notices()[0].contains("up to 200 characters, and this has 201"));
    let outcome = player.enter("/remember Odo lies.").await;
    assert_eq!(
        outcome.notices(),
        ["Story Memory: Remembered, and pinned. Undo takes it back."]
    );
    assert_eq!(facts(&mut player).await, ["Odo lies."; 2]);
    player.enter("/undo").await;
    assert!(facts(&mut player).await.is_empty());
}

#[tokio::test]
async fn a_worlds_blocks_replace_the_usual_ones() {
    let file = json!({ "id": "world", "blocks": [
        { "label": "clues", "displayName": { "zh-CN": "线索", "en-US": "Clues" }, "extractionHint": "What was found.", "maxChars": "20" },
        { "label": "debts", "displayName": 1666, "extractionHint": { "fr": "Les dettes." }, "icon": "Coins" },
    ] });
    let (rig, mut player) = start_with_blocks(8192, file).await;
    let blocks = json!({ "clues": "A wet glove. A torn ticket.", "story_state": "Unwanted." });
    noted(&rig, &mut player, "I search.", update(blocks, &[])).await;
    let asked = last_aside(&rig);
    assert!(
        asked.contains("What was found.")
            && asked.contains("Les dettes.")
            && !asked.contains("story_state")
    );
    let shown = Vec::from_iter(
        cards(&mut player)
            .await
            .into_iter()
            .map(|card| card.title + ": " + &card.text),
    );
    assert_eq!(shown, ["Clues: A wet glove.", "1666: "]);
    assert!(
        told(&rig, &mut player, "I sit.")
            .await
            .contains("Clues: A wet glove.")
    );

    let mut player = rig
        .play_in("salt-ledger", &["/with memory", "/without guide"])
        .await;
    noted(
        &rig,
        &mut player,
        "I read.",
        update(json!({ "evidence": "Forty barrels." }), &[]),
    )
    .await;
    assert_eq!(block(&mut player, "Evidence").await, "Forty barrels.");
}

#[tokio::test]
async fn a_bad_file_is_reported_once_and_the_usual_blocks_are_used() {
    let file = json!({ "blocks": [{ "label": "clues", "displayName": "Clues" }] });
    let (rig, mut player) = start_with_blocks(8192, file).await;
    let mut outcome = std::mem::take(&mut player.opening);
    for line in ["/wait", "One.", "Two."] {
        outcome.0.extend(settle(&mut player, line).await.0);
    }
    let [notice] = outcome.notices()[..] else {
        panic!("{:?}", outcome.notices());
    };
    assert!(notice.ends_with("data/memory-blocks.json block 1 needs an \"extractionHint\"."));
    assert!(last_aside(&rig).contains("story_state"));
}

fn assert_all_fit(rig: &Rig, context: u64) {
    for request in asides(rig) {
        let answer = request.body["max_tokens"].as_u64().unwrap();
        let prompt = u64::from(footlight_models::count_tokens(&request.text()));
        assert!(prompt + answer <= context, "{prompt} + {answer}");
    }
}

#[tokio::test]
async fn a_huge_entry_and_its_neighbours_fit_a_small_context() {
    let rig = rig(4096).await;
    let mut player = rig.play(ON).await;
    let full = "海雾笼罩着码头，谁也看不清对岸。".repeat(60);
    let blocks = json!({ "story_state": full, "character_relationships": full, "scene": full, "player_profile": full });
    noted(&rig, &mut player, "I knock.", update(blocks, &[])).await;
    player.enter("/without memory").await;
    player.play("I ring the bell.").await;
    player.play("I read aloud.").await;
    let huge = format!(
        "I begin. {} I finish.",
        "The tide 涨了 again. ".repeat(10_000)
    );
    player.enter(&format!("/edit last {huge}")).await;
    assert_eq!(settle(&mut player, "/with memory").await.notices(), [""; 0]);

    assert!(asides(&rig)[1].last().contains("I ring the bell."));
    assert!(last_aside(&rig).contains("I begin.") && last_aside(&rig).contains("I finish."));
    assert!(
        told(&rig, &mut player, "I sit.")
            .await
            .contains("Current Scene: 海雾")
    );
    assert_all_fit(&rig, 4096);
}

#[tokio::test]
async fn many_large_blocks_take_turns_in_a_small_context() {
    let hint = "Note every last thing. ".repeat(200);
    let topic = |n| json!({ "label": format!("b{n}"), "displayName": format!("Block {n}"), "extractionHint": hint });
    let (rig, mut player) = start_with_blocks(
        4096,
        json!({ "blocks": Vec::from_iter((0..20).map(topic)) }),
    )
    .await;
    let text = "Something happened here. ".repeat(80);
    let all = Value::from_iter((0..20).map(|n| (format!("b{n}"), text.as_str())));
    for _ in 0..5 {
        noted(&rig, &mut player, "I wait.", update(all.clone(), &[])).await;
    }
    assert!(
        cards(&mut player)
            .await
            .iter()
            .all(|card| card.text == text.trim())
    );
    assert!(
        rig.server
            .last_request()
            .last()
            .contains("Block 0: Something")
    );
    assert_all_fit(&rig, 4096);
}
