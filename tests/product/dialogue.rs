//! The dialogue narrator and the character actor, through their real components.

use footlight_engine::{Command, DraftChange, Event};
use footlight_tests::{Answer, Gate, Outcome, Player, Request, Rig};
use serde_json::json;

const ALONE: &str = "/with dialogue-narrator";

/// Odo and then Ilse act. The narrator follows them after speech, and leads after a deed.
async fn ensemble() -> (Rig, Player) {
    let rig = Rig::with_context(32_768).await;
    let setup = ["/with character-agent", "/set turn-policy.strategy=list"];
    let mut player = rig.play(&setup).await;
    player
        .enter("/edit last [present: Odo, Ilse]\\nFog lies on the quay.")
        .await;
    (rig, player)
}

fn acts(rig: &Rig, answer: serde_json::Value) {
    rig.server.answer_aside(Answer::text(&answer.to_string()));
}

fn says(rig: &Rig, words: &str) {
    acts(rig, json!({ "lines": [{ "kind": "says", "text": words }] }));
}

fn stays_quiet(rig: &Rig) {
    acts(rig, json!({ "lines": [] }));
}

fn broken() -> Answer {
    Answer::text("The rope").die()
}

fn actor_requests(rig: &Rig) -> Vec<Request> {
    let requests = rig.server.requests().into_iter();
    requests.filter(Request::is_aside).collect()
}

async fn reply(player: &Player) -> String {
    player.entries().await.pop().unwrap().source().to_owned()
}

fn rounds(outcome: &Outcome) -> usize {
    let committed = |event: &&Event| matches!(event, Event::Committed { .. });
    outcome.0.iter().filter(committed).count()
}

#[track_caller]
fn assert_has(text: &str, words: &str) {
    assert!(text.contains(words), "{words:?} is not in {text}");
}

#[tokio::test]
async fn it_plays_alone_with_the_look_up_the_person_check_and_the_scene_panel() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[ALONE]).await;
    player.enter("/scene The Loft").await;
    rig.server
        .answer(Answer::tool("look_up_character", json!({ "name": "odo" })));
    rig.server.reply("I wait.");
    rig.server.reply("[mood: grim]\nOdo: “Go.”\n\nYou stay.");
    assert!(player.play("I wait.").await.notices().is_empty());

    assert_eq!(
        reply(&player).await,
        "[mood: grim]\nOdo Farrow: “Go.”\n\nYou stay."
    );
    let requests = rig.server.requests();
    assert_eq!(requests.len(), 3);
    assert_has(requests[0].last(), "The Loft");
    assert_has(requests[1].last(), "He forged the manifest.");
    player.command(Command::ShowViews).await;
    let panels = player.views.iter().filter(|v| v.view.title == "World");
    let owners: Vec<_> = panels.map(|v| v.plugin.as_str()).collect();
    assert_eq!(owners, ["dialogue-narrator"; 2]);
}

#[tokio::test]
async fn settings_reach_the_instructions_and_the_ratio_keeps_to_its_range() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[ALONE]).await;
    for (setting, words) in [
        ("tense=present", "160 words, of which about 70%"),
        ("dialogueRatio=29", "about 70%"),
        ("dialogueRatio=91", "about 70%"),
        ("dialogueRatio=30", "about 30%"),
        ("length=short", "about 80 words"),
        ("length=long", "about 320 words"),
        ("tense=past", "Use the past tense"),
        ("perspective=dm", "as a game master"),
    ] {
        let line = format!("/set dialogue-narrator.{setting}");
        player.enter(&line).await;
        player.play("I wait.").await;
        assert_has(rig.server.last_request().system(), words);
    }
}

#[tokio::test]
async fn actors_go_in_order_hear_the_draft_and_are_shown_before_the_narrator_follows() {
    let (rig, mut player) = ensemble().await;
    let gate = Gate::default();
    says(&rig, "Go home.");
    let ilse = json!({ "lines": [{ "kind": "says", "text": "Stay." }] }).to_string();
    rig.server
        .answer_aside(Answer::text("").wait(&gate).then(&ilse));
    rig.server.reply("A gull lands.");
    player.session.send(Command::parse("/say Well?").unwrap());
    player
        .until(|event| matches!(event, Event::Draft(DraftChange::Begin(_))))
        .await;
    gate.open();
    assert!(player.until_ready().await.notices().is_empty());

    let lines = "Odo Farrow: “Go home.”\n\nIlse Marrin: “Stay.”";
    assert_eq!(reply(&player).await, format!("{lines}\n\nA gull lands."));
    assert_has(actor_requests(&rig)[1].last(), "Odo Farrow: “Go home.”");
    let request = rig.server.last_request();
    assert_has(request.last(), lines);
    assert_has(request.last(), "no more speech for Odo Farrow, Ilse Marrin");
}

#[tokio::test]
async fn the_narrator_leads_after_a_deed_and_whoever_it_sends_away_does_not_act() {
    let (rig, mut player) = ensemble().await;
    rig.server
        .reply("The door gives.\n\nOdo leaves.\n\n[present: Ilse]");
    says(&rig, "At last.");
    player.play("I push the door.").await;

    assert_eq!(
        reply(&player).await,
        "The door gives.\n\nOdo leaves.\n\n[present: Ilse Marrin]\nIlse Marrin: “At last.”"
    );
    let requests = rig.server.requests();
    assert_eq!(requests.len(), 2);
    assert_has(requests[0].last(), "only the opening");
    assert_has(requests[1].last(), "The door gives.");
}

#[tokio::test]
async fn whoever_has_left_is_not_said_to_be_silent() {
    let (rig, mut player) = ensemble().await;
    rig.server.reply("Odo leaves.\n\n[present: Ilse]");
    stays_quiet(&rig);
    rig.server.reply("Rain falls.");
    player.play("I push the door.").await;
    assert_has(rig.server.last_request().last(), "yet by Ilse Marrin.");
}

#[tokio::test]
async fn a_plan_can_leave_the_narrator_out() {
    let (rig, mut player) = ensemble().await;
    player.enter("/set turn-policy.strategy=director").await;
    let plan =
        json!({ "reason": "", "actors": ["Ilse Marrin"], "narrator": "none", "next": "user" });
    acts(&rig, plan);
    says(&rig, "Aye.");
    player.play("/say Ready?").await;
    assert_eq!(reply(&player).await, "Ilse Marrin: “Aye.”");
    assert_eq!(rig.server.requests().len(), 2);
}

#[tokio::test]
async fn the_narrator_neither_repeats_nor_speaks_for_an_actor() {
    let (rig, mut player) = ensemble().await;
    acts(
        &rig,
        json!({ "lines": [{ "kind": "does", "text": "shuts the book" }] }),
    );
    says(&rig, "It is far too late. Go.");
    rig.server.reply(
        "Odo Farrow: *shuts the book*\n\nIlse Marrin: “It is far too late. Run.”\n\n\
         [mood: grim]\nOdo: “I forged it.”\n\nRain falls.\n\nOld Carter: “Mind out.”",
    );
    player.play("/say Well?").await;
    assert_eq!(
        reply(&player).await,
        "Odo Farrow: *shuts the book*\n\nIlse Marrin: “It is far too late. Go.”\n\n\
         [mood: grim]\nRain falls.\n\nOld Carter: “Mind out.”"
    );
}

#[tokio::test]
async fn rewrites_and_withdrawn_reasoning_keep_the_actors_lines() {
    for (first, second, narration) in [
        ("I wait.", Answer::text("You wait."), "You wait."),
        ("I wait.", broken(), "I wait."),
        ("Be brief.</think>Rain.", broken(), "Rain."),
    ] {
        let (rig, mut player) = ensemble().await;
        says(&rig, "Go.");
        stays_quiet(&rig);
        rig.server.reply(first);
        rig.server.answer(second);
        player.play("/say Well?").await;
        assert_eq!(
            reply(&player).await,
            format!("Odo Farrow: “Go.”\n\n{narration}")
        );
        assert_eq!(actor_requests(&rig).len(), 2);
    }
}

#[tokio::test]
async fn a_malformed_answer_costs_only_that_actor_who_stays_in_the_scene() {
    let line = json!({ "kind": "says", "text": "No." });
    for malformed in [
        json!("Certainly."),
        json!({ "lines": vec![line; 9] }),
        json!({ "lines": [{ "kind": "thinks", "text": "No." }] }),
        json!({ "lines": [], "intent": "Burn it. ".repeat(40) }),
    ] {
        let (rig, mut player) = ensemble().await;
        acts(&rig, malformed.clone());
        acts(&rig, malformed);
        says(&rig, "Aye.");
        rig.server.reply("Rain.");
        let notices = player.play("/say Well?").await.notices().join("\n");

        assert_has(&notices, "not usable");
        assert!(!notices.contains("Burn it"));
        assert_eq!(reply(&player).await, "Ilse Marrin: “Aye.”\n\nRain.");
        assert_has(
            rig.server.last_request().last(),
            "by Odo Farrow. Silence is not departure",
        );
        assert_eq!(player.state().await.scene().present.len(), 2);
    }
}

#[tokio::test]
async fn the_plans_advice_is_returned() {
    let (rig, mut player) = ensemble().await;
    player.enter("/seat spectator").await;
    player.enter("/rounds 2").await;
    (0..6).for_each(|_| says(&rig, "Aye."));
    assert!(rounds(&player.play("/advance").await) > 1);
}

#[tokio::test]
async fn when_no_actor_adds_anything_the_narrator_writes_alone_and_yields() {
    for (line, written) in [
        ("/advance", "Rain."),
        ("/direct A storm.", "Rain.\n\nOdo Farrow: “Wet.”"),
    ] {
        let (rig, mut player) = ensemble().await;
        player.enter("/seat host").await;
        stays_quiet(&rig);
        rig.server.answer_aside(broken());
        rig.server.reply("Rain.");
        rig.server.reply("Odo: “Wet.”");
        assert_eq!(rounds(&player.play(line).await), 1);
        assert_eq!(reply(&player).await, written);
    }
}

#[tokio::test]
async fn with_an_empty_or_failed_plan_the_narrator_writes_alone_and_yields() {
    for (setting, calls) in [
        ("dialogue-narrator.maxActors=0", 0),
        ("turn-policy.strategy=director", 1),
    ] {
        let (rig, mut player) = ensemble().await;
        player.enter("/seat host").await;
        player.enter(&format!("/set {setting}")).await;
        rig.server.answer_aside(broken());
        rig.server.reply("Odo: “Wet.”");
        assert_eq!(rounds(&player.play("/advance").await), 1);
        assert_eq!(reply(&player).await, "Odo Farrow: “Wet.”");
        assert_eq!(actor_requests(&rig).len(), calls);
    }
}

#[tokio::test]
async fn when_only_the_narrator_fails_the_lines_are_kept_and_it_yields() {
    for (line, failure) in [
        ("/advance", broken()),
        ("/advance", Answer::text("Odo: “Go.”")),
        ("/direct A storm.", broken()),
    ] {
        let (rig, mut player) = ensemble().await;
        player.enter("/seat host").await;
        says(&rig, "Go.");
        stays_quiet(&rig);
        rig.server.answer(failure);
        let outcome = player.play(line).await;
        assert_eq!(rounds(&outcome), 1);
        assert_has(&outcome.notices().concat(), "without some of its narration");
        assert_eq!(reply(&player).await, "Odo Farrow: “Go.”");
    }
}

#[tokio::test]
async fn nothing_is_committed_when_nobody_writes_or_the_names_are_refused() {
    let (rig, mut player) = ensemble().await;
    stays_quiet(&rig);
    stays_quiet(&rig);
    rig.server.answer(broken());
    assert!(player.enter("/say Well?").await.failure().is_some());

    player.enter("/set turn-policy.actorOrder=Otto").await;
    let outcome = player.enter("/say Well?").await;
    assert_has(&outcome.failure().unwrap().message, "Otto");
    assert_eq!(rig.server.requests().len(), 3);
    assert_eq!(player.entries().await.len(), 1);
}

#[tokio::test]
async fn a_continuation_asks_no_actor() {
    let (rig, mut player) = ensemble().await;
    player.play("/continue").await;
    assert!(actor_requests(&rig).is_empty());
}

#[tokio::test]
async fn an_actor_gets_its_public_profile_and_the_action_once_with_no_cast_list_or_tools() {
    let (rig, mut player) = ensemble().await;
    player.enter("/set dialogue-narrator.maxActors=1").await;
    says(&rig, "Go.");
    player.play("/say Whose stamp?").await;

    let [request] = &actor_requests(&rig)[..] else {
        panic!("one actor makes one call");
    };
    assert_has(request.system(), "Odo Farrow (Clerk)");
    assert_has(request.system(), "Stamps things.");
    assert_has(request.system(), "do not invent past conversations");
    assert_has(request.last(), "seen and heard:\n\nFog lies on the quay.");
    assert_eq!(request.raw.matches("Whose stamp?").count(), 1);
    for hidden in ["forged", "gold", "Ilse", "Counts things"] {
        assert!(!request.raw.contains(hidden), "{hidden}");
    }
    assert!(request.body.get("tools").is_none());
}

#[tokio::test]
async fn omniscient_narration_reaches_no_actor_even_after_a_rewrite() {
    let (rig, mut player) = ensemble().await;
    player
        .enter("/set dialogue-narrator.perspective=omniscient")
        .await;
    rig.server.reply("You fear the tide.");
    rig.server.reply("Wren fears the tide.");
    (0..4).for_each(|_| says(&rig, "Aye."));
    player.play("I look out.").await;
    assert_has(&reply(&player).await, "fears the tide");
    player.play("/say Well?").await;
    let requests = actor_requests(&rig);
    assert_eq!(requests.len(), 4);
    assert!(requests.iter().all(|r| !r.raw.contains("the tide")));
}

#[tokio::test]
async fn history_is_bounded_and_says_when_it_is_cut_or_empty() {
    let rig = Rig::with_context(32_768).await;
    let mut player = rig.play(&[ALONE]).await;
    for turn in 1..=11 {
        player.play(&format!("I count {turn}.")).await;
    }
    rig.server.reply(&format!(
        "First {}last.\n\n[present: Odo, Ilse]",
        "long ".repeat(200)
    ));
    player.play("I stop.").await;
    player.enter("/with character-agent").await;
    player.enter("/set turn-policy.strategy=list").await;
    (0..4).for_each(|_| stays_quiet(&rig));
    player.play("/say Well?").await;
    player.enter("/set character-agent.historyLength=500").await;
    player.play("/retry").await;

    let requests = actor_requests(&rig);
    let [odo, ilse, short] = [0, 1, 2].map(|index| requests[index].last());
    assert!(
        odo.contains("I count 3.") && !odo.contains("Reply 2."),
        "{odo}"
    );
    assert_has(odo, "earlier events are left out");
    assert_has(
        ilse,
        "no record of what Ilse Marrin has seen or heard before now",
    );
    assert!(
        short.contains("long last.") && !short.contains("First"),
        "{short}"
    );
    assert_has(short, "earlier events are left out");
}

#[tokio::test]
async fn an_intent_returns_to_its_own_character_alone_and_follows_undo() {
    let (rig, mut player) = ensemble().await;
    acts(&rig, json!({ "lines": [], "intent": "Burn the ledger." }));
    (0..5).for_each(|_| says(&rig, "Aye."));
    let outcome = player.play("/say Well?").await;
    assert!(outcome.notices().is_empty());
    player.play("/say And?").await;
    assert!(!player.texts().await.concat().contains("Burn"));
    player.enter("/undo").await;
    player.enter("/undo").await;
    player.play("/say So?").await;

    let requests = rig.server.requests();
    let knows = |index: &usize| requests[*index].raw.contains("Burn the ledger.");
    assert_eq!((0..requests.len()).filter(knows).collect::<Vec<_>>(), [3]);
}

#[tokio::test]
async fn lines_lose_name_prefixes_and_doubled_marks() {
    let (rig, mut player) = ensemble().await;
    let lines = [
        ("says", "**Odo Farrow:** \"“Go.”\""),
        ("says", "odo: Odo knows\nbest."),
        ("says", "\"\""),
        ("does", "*Odo Farrow shrugs*"),
        ("does", "Odo: *spits*"),
    ];
    let lines = lines.map(|(kind, text)| json!({ "kind": kind, "text": text }));
    acts(&rig, json!({ "lines": lines, "intent": null }));
    stays_quiet(&rig);
    rig.server.reply("Rain.");
    player.play("/say Well?").await;
    assert_eq!(
        reply(&player).await,
        "Odo Farrow: “Go.”\n\nOdo Farrow: “Odo knows best.”\n\n\
         Odo Farrow: *shrugs*\n\nOdo Farrow: *spits*\n\nRain."
    );
}
