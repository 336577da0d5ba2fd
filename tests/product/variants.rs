//! Other versions of a reply, through the reply-variants component.

use footlight_engine::views::{Card, Element, Placement};
use footlight_engine::{Command, Event};
use footlight_tests::{Answer, Gate, Outcome, Player, Request, Rig};
use serde_json::json;

const PLUGIN: &str = "reply-variants";
const WITH: &str = "/with reply-variants";
const SHOP: &str = "permissions: {story: public, stage: [items]}";
const ORIGINAL: &str = "The door opens.";
const SECOND: &str = "A hinge groans.";
const THIRD: &str = "Light spills out.";

fn versions(texts: &[&str]) -> Answer {
    let numbered = |(text, number)| format!("Version {number}:\n{text}\n\n");
    Answer::whole(&texts.iter().zip(1..).map(numbered).collect::<String>())
}

fn asides(rig: &Rig) -> Vec<Request> {
    let requests = rig.server.requests().into_iter();
    requests.filter(Request::is_aside).collect()
}

async fn settle(player: &mut Player, line: &str) -> Outcome {
    let mut outcome = player.enter(line).await;
    outcome.0.extend(player.enter("/wait").await.0);
    outcome
}

/// Plays a turn with this reply, which the fast model retells with this answer.
async fn turn(rig: &Rig, player: &mut Player, reply: &str, answer: Answer) -> Outcome {
    rig.server.answer(Answer::whole(reply));
    rig.server.answer_aside(answer);
    settle(player, "I knock.").await
}

async fn knock(rig: &Rig, player: &mut Player) {
    turn(rig, player, ORIGINAL, versions(&[SECOND, THIRD])).await;
}

async fn elements(player: &mut Player) -> Vec<Element> {
    player.command(Command::ShowViews).await;
    let own = player.views.iter().filter(|v| v.plugin.as_str() == PLUGIN);
    own.flat_map(|own| own.view.elements.clone()).collect()
}

async fn cards(player: &mut Player) -> Vec<Card> {
    let card = |element| match element {
        Element::Card(card) => Some(card),
        _ => None,
    };
    let elements = elements(player).await.into_iter();
    elements.filter_map(card).collect()
}

async fn shown(player: &mut Player) -> Vec<String> {
    let cards = cards(player).await.into_iter();
    cards.map(|card| card.text).collect()
}

async fn in_use(player: &mut Player) -> Option<u8> {
    let mut cards = cards(player).await.into_iter();
    cards.find(|card| card.tag == "In use")?.number
}

async fn last(player: &Player) -> String {
    player.texts().await.pop().unwrap()
}

fn attempt(player: &Player) -> (u32, u32) {
    let navigation = &player.story.navigation;
    (navigation.attempt, navigation.attempts)
}

#[tokio::test]
async fn one_call_after_the_narrators_gives_numbered_cards() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[WITH]).await;
    knock(&rig, &mut player).await;
    assert_eq!(shown(&mut player).await, [ORIGINAL, SECOND, THIRD]);
    assert_eq!(in_use(&mut player).await, Some(1));
    let card = cards(&mut player).await.remove(2);
    let labels: Vec<&str> = card.buttons.iter().map(|b| b.label.as_str()).collect();
    assert_eq!(
        (card.number, labels),
        (Some(3), vec!["Use", "Draft", "Send"])
    );
    let view = player.views.iter().find(|v| v.plugin.as_str() == PLUGIN);
    let view = &view.unwrap().view;
    assert_eq!(view.title, "Reply candidates");
    assert_eq!(view.placement, Placement::Reply);

    let requests = rig.server.requests();
    let roles: Vec<bool> = requests.iter().map(Request::is_aside).collect();
    assert_eq!(roles, [false, true]);
    for part in [
        "Fog lies on the quay.",
        "I knock.",
        ORIGINAL,
        "in 2 different",
    ] {
        assert!(requests[1].last().contains(part), "{part}");
    }
    assert!(!requests[1].raw.contains("forged") && !requests[1].raw.contains("gold"));

    let button = &card.buttons[0];
    player
        .press(PLUGIN, &button.action, &button.argument, &[])
        .await;
    assert_eq!(last(&player).await, THIRD);
}

#[tokio::test]
async fn a_reply_without_pronouns_keeps_the_person_of_those_before_it() {
    const YOU: &str = "You open the door.";
    for (earlier, kept) in [
        ("Odo waits.", &[ORIGINAL, SECOND][..]),
        ("You wait.", &[ORIGINAL, YOU, SECOND]),
    ] {
        let rig = Rig::new().await;
        let mut player = rig.play(&[WITH]).await;
        turn(&rig, &mut player, earlier, versions(&[THIRD])).await;
        turn(
            &rig,
            &mut player,
            ORIGINAL,
            versions(&["I push it.", YOU, SECOND]),
        )
        .await;
        assert_eq!(shown(&mut player).await, kept);
    }
}

#[tokio::test]
async fn a_pick_is_a_sibling_with_the_same_tool_results_and_follow_ups_of_its_own() {
    let rig = Rig::new().await;
    rig.install_probe("shop", SHOP).await;
    let mut player = rig
        .play(&[
            WITH,
            "/with shop",
            "/set shop.tool=gain Coin -2; badge Bought Lamp 1",
            "/set shop.view=scan seen/002",
        ])
        .await;
    settle(&mut player, "/set shop.job=gain Shell 1").await;
    let shells = player.quantity("Shell").await;
    rig.server.answer(Answer::tool("probe", json!({})));
    knock(&rig, &mut player).await;
    assert!(asides(&rig)[0].last().contains("- Bought"));
    assert_eq!(player.quantity("Shell").await, shells + 1);
    player.act("shop", "gain Rope 3").await;

    player.enter("/set shop.job=gain Pearl 1").await;
    settle(&mut player, "/variant 2").await;
    for restart in [false, true] {
        if restart {
            let id = player.id;
            player.quit().await;
            player = Player::open(&rig.reopen().await, id).await;
            player.enter("/wait").await;
        }
        assert_eq!(attempt(&player), (2, 2));
        assert_eq!(player.texts().await[1..], ["I knock.", SECOND]);
        let items = [("Coin", 8), ("Lamp", 1), ("Rope", 3), ("Pearl", 1)];
        for (item, quantity) in items.into_iter().chain([("Shell", shells)]) {
            assert_eq!(player.quantity(item).await, quantity, "{item}");
        }
        let badges = &player.story.entries.last().unwrap().badges;
        assert_eq!(Vec::from_iter(badges.iter().map(|b| &b.text)), ["Bought"]);
        let seen = player.probe_view("shop").await;
        assert_eq!(seen, [format!("seen/002={SECOND:?}")]);
        assert_eq!(shown(&mut player).await, [ORIGINAL, SECOND, THIRD]);
        assert_eq!(in_use(&mut player).await, Some(2));
    }
    assert_eq!(asides(&rig).len(), 1);

    settle(&mut player, "/variant 1").await;
    for (item, quantity) in [("Coin", 8), ("Lamp", 1), ("Rope", 3)] {
        assert_eq!(player.quantity(item).await, quantity, "{item}");
    }
}

#[tokio::test]
async fn picking_back_and_forth_adds_no_siblings_and_only_the_last_pick_is_reread() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[WITH]).await;
    knock(&rig, &mut player).await;
    for (number, attempts) in [
        (1, 1),
        (2, 2),
        (1, 2),
        (2, 2),
        (3, 3),
        (1, 3),
        (3, 3),
        (2, 3),
    ] {
        settle(&mut player, &format!("/variant {number}")).await;
        assert_eq!(attempt(&player), (u32::from(number), attempts));
        assert_eq!(in_use(&mut player).await, Some(number));
    }
    assert_eq!(asides(&rig).len(), 1);

    turn(&rig, &mut player, "Nobody comes.", versions(&["Silence."])).await;
    let request = rig.server.last_request().text();
    assert!(request.contains(SECOND) && !request.contains(ORIGINAL));
    let mut requests = rig.server.requests().into_iter();
    assert!(!requests.any(|request| request.raw.contains(THIRD)));
    settle(&mut player, "/undo").await;
    assert_eq!(in_use(&mut player).await, Some(2));
}

#[tokio::test]
async fn a_retry_a_continuation_or_an_edit_makes_the_batch_stale() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[WITH]).await;
    for line in ["/continue", "/edit last The door sticks."] {
        knock(&rig, &mut player).await;
        player.enter("/variant 2").await;
        settle(&mut player, line).await;
        assert!(shown(&mut player).await.is_empty(), "{line}");
        let refused = player.enter("/variant 3").await;
        assert!(refused.notices()[0].contains("no other versions yet"));
    }
    assert_eq!(asides(&rig).len(), 2);
    rig.server.answer_aside(versions(&["It will not budge."]));
    settle(&mut player, "/variants").await;
    assert_eq!(
        shown(&mut player).await,
        ["The door sticks.", "It will not budge."]
    );

    knock(&rig, &mut player).await;
    settle(&mut player, "/variant 2").await;
    let gate = Gate::default();
    rig.server.reply("A dog barks.");
    rig.server.answer_aside(versions(&["Barking."]).wait(&gate));
    player.enter("/retry").await;
    gate.reached().await;
    assert!(shown(&mut player).await.is_empty());
    // The batch that is on its way meets this request.
    player.enter("/variants").await;
    gate.open();
    player.enter("/wait").await;
    assert_eq!(shown(&mut player).await, ["A dog barks.", "Barking."]);
    assert_eq!(asides(&rig).len(), 5);
}

#[tokio::test]
async fn regenerating_keeps_the_original_and_the_one_in_use() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[WITH]).await;
    knock(&rig, &mut player).await;
    settle(&mut player, "/variant 3").await;
    let gate = Gate::default();
    let answer = versions(&[THIRD, "It swings in.", "A latch lifts.", "One too many."]);
    rig.server.answer_aside(answer.wait(&gate));
    player.enter("/variants").await;
    gate.reached().await;
    assert_eq!(player.probe_view(PLUGIN).await, ["Writing new versions…"]);
    gate.open();
    player.enter("/wait").await;
    let batch = [ORIGINAL, THIRD, "It swings in.", "A latch lifts."];
    assert_eq!(shown(&mut player).await, batch);
    assert_eq!(in_use(&mut player).await, Some(2));
    assert_eq!(attempt(&player), (2, 2));
    let asked = asides(&rig)[1].text();
    assert!(asked.contains(ORIGINAL) && !asked.contains(THIRD));

    rig.server
        .answer_aside(Answer::text("Version 1:\nHalf").die());
    let outcome = settle(&mut player, "/variants").await;
    assert!(outcome.notices()[0].starts_with("Reply Variants failed"));
    assert_eq!(shown(&mut player).await, batch);

    settle(&mut player, "/variant 4").await;
    assert_eq!(shown(&mut player).await, batch);
    assert_eq!(last(&player).await, "A latch lifts.");
}

#[tokio::test]
async fn draft_fills_the_composer_and_send_plays_it() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[WITH]).await;
    turn(&rig, &mut player, ORIGINAL, versions(&["/undo it", THIRD])).await;
    let drafted = player.press(PLUGIN, "draft", "2", &[]).await.0;
    let is_draft = |event: &Event| matches!(event, Event::FillComposer(t) if t == "//undo it");
    assert!(drafted.iter().any(is_draft));
    assert_eq!(last(&player).await, ORIGINAL);

    rig.server.reply("So it does.");
    assert!(player.press(PLUGIN, "send", "2", &[]).await.committed());
    assert_eq!(
        player.texts().await[2..],
        [ORIGINAL, "/undo it", "So it does."]
    );
}

#[tokio::test]
async fn nothing_is_asked_for_an_opening_an_import_or_a_spectator_or_when_turned_off() {
    let rig = Rig::new().await;
    let chat = [(true, "I knock."), (false, ORIGINAL)];
    let imported = Player::open(&rig.library, rig.import_chat(&chat, &[WITH]).await).await;
    for mut player in [imported, rig.play(&[WITH]).await] {
        let outcome = settle(&mut player, "/variants").await;
        assert!(outcome.notices()[0].contains("Play a turn first"));
        assert!(elements(&mut player).await.is_empty());
        player.enter("/seat spectator").await;
        assert!(settle(&mut player, "/advance").await.committed());
        assert!(elements(&mut player).await.is_empty());
    }
    let off = "/set reply-variants.automatic=false";
    let mut player = rig.play(&[WITH, off, "/set reply-variants.count=1"]).await;
    knock(&rig, &mut player).await;
    assert!(asides(&rig).is_empty());

    let [Element::Buttons(buttons)] = &elements(&mut player).await[..] else {
        panic!("there is only a button");
    };
    player.press(PLUGIN, &buttons[0].action, "", &[]).await;
    player.enter("/wait").await;
    assert_eq!(shown(&mut player).await, [ORIGINAL, SECOND]);
    for line in ["/variant", "/variant 0", "/variant 3", "/variant two"] {
        let outcome = player.enter(line).await;
        assert!(outcome.notices()[0].contains("from 1 to 2"), "{line}");
    }
}

#[tokio::test]
async fn the_valid_part_of_a_flawed_answer_is_kept() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[WITH]).await;
    let decorated = format!(
        "Here they are!\n\n## Version 1\n```\n{SECOND}\n```\n---\n**Version 2:** {THIRD}<|im_end|>"
    );
    for (answer, kept) in [
        (Answer::text(&decorated), &[SECOND, THIRD][..]),
        (
            versions(&["", "you wait", SECOND, "a hinge groans"]),
            &[SECOND],
        ),
        (versions(&["I wait.", THIRD]), &[THIRD]),
        (versions(&[SECOND, "Light sp"]).finish("length"), &[SECOND]),
    ] {
        turn(&rig, &mut player, "You wait.", answer).await;
        assert_eq!(shown(&mut player).await[1..], *kept);
    }
    assert_eq!(asides(&rig).len(), 4);
}

#[tokio::test]
async fn after_a_failure_the_original_stays_and_nothing_is_made_up() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[WITH]).await;
    let missing = json!({ "error": { "message": "The model aside does not exist." } });
    for (answer, cause) in [
        (Answer::status(404, missing), "aside"),
        (Answer::text("I would rather not."), "no numbered version"),
        (versions(&[ORIGINAL, "…"]), "a repeat"),
        (versions(&["A hin"]).finish("length"), "cut off"),
    ] {
        let outcome = turn(&rig, &mut player, ORIGINAL, answer).await;
        let notice = outcome.notices()[0];
        assert!(notice.starts_with("Reply Variants failed"), "{notice}");
        assert!(notice.contains(cause), "{notice}");
        assert!(shown(&mut player).await.is_empty());
        assert_eq!(last(&player).await, ORIGINAL);
    }
    knock(&rig, &mut player).await;
    assert_eq!(shown(&mut player).await.len(), 3);
}

#[tokio::test]
async fn speakers_are_kept_and_a_version_cannot_change_the_scene() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[WITH]).await;
    let leaving = "Odo Farrow: “Good night.”\n\n[present: nobody]\nHe is gone.";
    let faithful = "Odo Farrow: “Sleep well.”\n\n[present: nobody]\nThe quay empties.";
    let wandering = "[scene: The Moon]\nOdo Farrow: “Farewell.”\n\nHe goes.";
    turn(&rig, &mut player, leaving, versions(&[faithful, wandering])).await;
    assert!(asides(&rig)[0].last().contains(leaving));
    assert_eq!(
        shown(&mut player).await[1],
        "Odo Farrow: “Sleep well.”\n\nThe quay empties."
    );
    let scene = player.state().await.scene();
    assert!(scene.present.is_empty());
    for (number, source) in [(2, Some(faithful)), (3, None), (1, Some(leaving))] {
        settle(&mut player, &format!("/variant {number}")).await;
        assert_eq!(attempt(&player).0, number);
        assert_eq!(player.state().await.scene(), scene);
        let entry = player.entries().await.pop().unwrap();
        assert!(entry.reply().unwrap().segments[0].speaker.is_some());
        assert!(source.is_none_or(|source| entry.source() == source));
    }
}

#[tokio::test]
async fn a_rewrite_for_the_model_does_not_lose_the_batch() {
    let rig = Rig::new().await;
    rig.install_probe("echo", "permissions: {rewrite: true}")
        .await;
    let setup = [WITH, "/with echo", "/set echo.rewrite=say Hush."];
    let mut player = rig.play(&setup).await;
    knock(&rig, &mut player).await;
    assert!(asides(&rig)[0].last().contains("The door opens.Hush."));
    settle(&mut player, "/variant 2").await;
    assert_eq!(in_use(&mut player).await, Some(2));
    assert_eq!(asides(&rig).len(), 1);
    settle(&mut player, "/variant 1").await;
    assert_eq!(last(&player).await, ORIGINAL);
    assert_eq!(attempt(&player), (1, 2));
}

#[tokio::test]
async fn a_long_reply_gets_fewer_versions_or_none_in_a_small_context() {
    let rig = Rig::with_context(4096).await;
    let mut player = rig.play(&[WITH, "/set reply-variants.count=4"]).await;
    rig.server.answer_asides_with(|_| Some(versions(&[SECOND])));
    for (sentences, wanted) in [
        (50, "in 4 different"),
        (130, "in 2 different"),
        (250, "once"),
    ] {
        let reply = "The tide turns. ".repeat(sentences);
        rig.server.answer(Answer::whole(&reply));
        settle(&mut player, &"I pace. ".repeat(150)).await;
        let request = asides(&rig).pop().unwrap();
        assert!(request.last().contains(wanted), "{}", request.last());
        let answer = request.body["max_tokens"].as_u64().unwrap() as u32;
        assert!(footlight_models::count_tokens(&request.text()) + answer < 3_800);
        assert_eq!(shown(&mut player).await, [reply.trim(), SECOND]);
    }
    let reply = "The tide turns. ".repeat(400);
    rig.server.answer(Answer::whole(&reply));
    for line in ["I wait.", "/variants"] {
        let outcome = settle(&mut player, line).await;
        let is_reason = |notice: &&str| notice.contains("too long for the fast model");
        assert!(outcome.notices().iter().any(is_reason), "{line}");
    }
    assert_eq!(asides(&rig).len(), 3);
}
