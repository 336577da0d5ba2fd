//! Action suggestions, through the guide's component.

use footlight_engine::Command;
use footlight_engine::views::{Element, Placement, Tone};
use footlight_tests::{Answer, Gate, Outcome, Player, Request, Rig};
use serde_json::json;

fn answer(recap: &str, actions: &[&str]) -> Answer {
    Answer::text(&json!({ "recap": recap, "choice": "Go in?", "actions": actions }).to_string())
}

fn suggest(rig: &Rig, recap: &str) {
    rig.server
        .answer_aside(answer(recap, &["I enter.", "I listen.", "I leave."]));
}

fn asides(rig: &Rig) -> Vec<Request> {
    rig.server
        .requests()
        .into_iter()
        .filter(Request::is_aside)
        .collect()
}

async fn settle(player: &mut Player, line: &str) -> Outcome {
    let mut outcome = player.enter(line).await;
    outcome.0.extend(player.enter("/wait").await.0);
    outcome
}

/// Enters a line, to which the model's suggestions have this recap.
async fn guided(rig: &Rig, player: &mut Player, line: &str, recap: &str) {
    suggest(rig, recap);
    let outcome = settle(player, line).await;
    assert_eq!(
        shown(player).await.as_deref(),
        Some(recap),
        "{line}: {:?}",
        outcome.notices()
    );
}

/// The recap that is on show.
async fn shown(player: &mut Player) -> Option<String> {
    player.probe_view("guide").await.into_iter().next()
}

#[tokio::test]
async fn one_call_after_a_reply_gives_a_card_and_sees_no_secret() {
    let rig = Rig::new().await;
    let mut player = rig.play(&["/with guide"]).await;
    rig.server.answer_aside(answer(
        "A door.",
        &[" I\nenter. ", "I wait.", "I run.", "I sing."],
    ));
    settle(&mut player, "I knock.").await;
    player.command(Command::ShowViews).await;
    let view = &player
        .views
        .iter()
        .find(|v| v.plugin.as_str() == "guide")
        .unwrap()
        .view;
    assert_eq!(view.placement, Placement::Reply);
    let [
        Element::Text(recap),
        Element::Text(choice),
        Element::Choices(actions),
    ] = &view.elements[..]
    else {
        panic!("{view:?}");
    };
    assert_eq!(
        (recap.content.as_str(), recap.tone),
        ("A door.", Tone::Quiet)
    );
    assert_eq!(
        (choice.content.as_str(), choice.tone),
        ("Go in?", Tone::Strong)
    );
    assert_eq!(actions, &["I enter.", "I wait.", "I run.", "I sing."]);

    let requests = rig.server.requests();
    assert_eq!(
        requests.iter().map(Request::is_aside).collect::<Vec<_>>(),
        [false, true]
    );
    assert!(!requests[1].raw.contains("forged") && !requests[1].raw.contains("gold"));
}

#[tokio::test]
async fn there_is_no_call_for_the_opening_or_for_a_spectator() {
    let rig = Rig::new().await;
    let mut player = rig.play(&["/with guide"]).await;
    for line in [
        "/wait",
        "/edit last Rain falls.",
        "/mood grim",
        "/seat spectator",
    ] {
        settle(&mut player, line).await;
    }
    assert!(settle(&mut player, "/advance").await.committed());
    assert!(asides(&rig).is_empty());
    assert_eq!(shown(&mut player).await, None);
}

#[tokio::test]
async fn they_can_be_asked_for_at_the_opening_and_again_later() {
    let rig = Rig::new().await;
    let mut player = rig.play(&["/with guide"]).await;
    guided(&rig, &mut player, "/suggest", "Fog.").await;
    assert!(asides(&rig)[0].last().contains("Fog lies on the quay."));
    guided(&rig, &mut player, "I knock.", "One.").await;
    guided(&rig, &mut player, "/suggest", "Other.").await;
    guided(&rig, &mut player, "/edit last Silence.", "Edited.").await;
    guided(&rig, &mut player, "/suggest", "After the edit.").await;

    // Asking is no step of the story, so two undos reach the opening.
    for _ in 0..2 {
        settle(&mut player, "/undo").await;
    }
    assert_eq!(shown(&mut player).await.as_deref(), Some("Fog."));
    assert_eq!(asides(&rig).len(), 5);
}

#[tokio::test]
async fn they_survive_a_restart_and_follow_undo_and_retry() {
    let rig = Rig::new().await;
    let mut player = rig.play(&["/with guide"]).await;
    guided(&rig, &mut player, "I knock.", "One.").await;
    guided(&rig, &mut player, "I wait.", "Two.").await;
    guided(&rig, &mut player, "/retry", "Again.").await;
    let id = player.id;
    player.quit().await;

    let mut player = Player::open(&rig.reopen().await, id).await;
    for (line, recap) in [
        ("/wait", Some("Again.")),
        ("/reply 1", Some("Two.")),
        ("/undo", Some("One.")),
        ("/undo", None),
        ("/redo", Some("One.")),
    ] {
        settle(&mut player, line).await;
        assert_eq!(shown(&mut player).await.as_deref(), recap, "{line}");
    }
    assert_eq!(asides(&rig).len(), 3);
}

#[tokio::test]
async fn only_a_change_to_the_last_reply_asks_again() {
    let rig = Rig::new().await;
    let mut player = rig.play(&["/with guide"]).await;
    guided(&rig, &mut player, "I knock.", "Played.").await;
    guided(&rig, &mut player, "/continue", "Continued.").await;
    guided(&rig, &mut player, "/edit last The door is ajar.", "Edited.").await;
    assert!(asides(&rig)[2].last().contains("The door is ajar."));
    for line in ["/edit 1 I tap.", "/mood grim"] {
        settle(&mut player, line).await;
        assert_eq!(shown(&mut player).await.as_deref(), Some("Edited."));
    }
    assert_eq!(asides(&rig).len(), 3);
}

#[tokio::test]
async fn old_ones_are_hidden_while_the_next_are_pending_or_have_failed() {
    let rig = Rig::new().await;
    let mut player = rig.play(&["/with guide"]).await;
    for line in ["I wait.", "/continue", "/edit last Silence."] {
        guided(&rig, &mut player, "I knock.", "Old.").await;
        let gate = Gate::default();
        rig.server.answer_aside(Answer::text("{").wait(&gate).die());
        player.enter(line).await;
        gate.reached().await;
        assert_eq!(shown(&mut player).await, None, "{line}");
        gate.open();
        player.enter("/wait").await;
        assert_eq!(shown(&mut player).await, None, "{line}");
    }
}

#[tokio::test]
async fn malformed_output_is_reported_and_nothing_takes_its_place() {
    let rig = Rig::new().await;
    let mut player = rig.play(&["/with guide"]).await;
    let long = "I run. ".repeat(40);
    // What does not fit the schema is asked for twice.
    for (wrong, calls) in [
        (Answer::text("Try the door."), 2),
        (answer("A door.", &["I go.", "I stay."]), 2),
        (answer("A door.", &["A.", "B.", "C.", "D.", "E."]), 2),
        (answer("A door.", &["I go.", " ", "I stay."]), 1),
        (answer("A door.", &["I go.", "i go", "I stay."]), 1),
        (answer("A door.", &["I go.", "/undo", "I stay."]), 1),
        (answer("A door.", &["I go.", &long, "I stay."]), 1),
        (answer("…", &["I go.", "I hide.", "I stay."]), 1),
    ] {
        (0..calls).for_each(|_| rig.server.answer_aside(wrong.clone()));
        let outcome = settle(&mut player, "I knock.").await;
        let notices = outcome.notices();
        assert!(outcome.committed());
        assert!(
            notices[0].starts_with("Action Suggestions failed"),
            "{notices:?}"
        );
        assert!(notices[0].contains("not usable"), "{notices:?}");
        assert_eq!(shown(&mut player).await, None);
    }
    guided(&rig, &mut player, "I knock.", "It was never paused.").await;
}

#[tokio::test]
async fn the_model_sees_two_turns_and_samples_of_the_players_style() {
    let rig = Rig::new().await;
    let mut player = rig.play(&["/with guide"]).await;
    for word in ["ash", "birch", "cedar", "damson"] {
        rig.server.reply(&format!("The {word} creaks."));
        guided(
            &rig,
            &mut player,
            &format!("Wren climbed the {word}."),
            word,
        )
        .await;
    }
    let prompt = asides(&rig)[3].last().to_owned();
    let (samples, story) = prompt.split_once("The latest of the story").unwrap();
    assert!(samples.contains("climbed the birch") && !samples.contains("climbed the ash"));
    assert!(story.contains("climbed the cedar") && story.contains("The damson creaks."));
    assert!(!story.contains("birch") && story.contains("same person and tense"));
}

#[tokio::test]
async fn long_turns_are_cut_to_fit_a_small_context() {
    let rig = Rig::new().await;
    let mut player = rig.play(&["/with guide"]).await;
    for filler in ["The tide turns. ", "潮水转向了。", "Drip.\n\n"] {
        rig.server
            .reply(&format!("{}A bell rings.", filler.repeat(400)));
        guided(&rig, &mut player, &"I pace. ".repeat(100), filler.trim()).await;
        let prompt = asides(&rig).last().unwrap().text();
        assert!(prompt.contains("A bell rings."));
        assert!(prompt.len() < 6_000, "{} bytes", prompt.len());
    }
}

#[tokio::test]
async fn a_host_is_offered_directions_and_not_the_players_actions() {
    let rig = Rig::new().await;
    let mut player = rig.play(&["/with guide"]).await;
    guided(&rig, &mut player, "I knock.", "For Wren.").await;
    settle(&mut player, "/seat host").await;
    assert_eq!(shown(&mut player).await, None);
    guided(&rig, &mut player, "A storm breaks.", "For the host.").await;
    let request = asides(&rig).pop().unwrap();
    assert!(request.system().contains("directions to the narrator"));
    assert!(request.last().contains("- A storm breaks.") && !request.last().contains("- I knock."));
}

#[tokio::test]
async fn suggestions_are_made_again_when_the_action_is_taken_away() {
    for line in ["/hide 1", "/delete 1", "/erase 1"] {
        let rig = Rig::new().await;
        let mut player = rig.play(&["/with guide"]).await;
        guided(&rig, &mut player, "I say kumquat.", "You said kumquat.").await;
        guided(&rig, &mut player, line, "Nothing was said.").await;
        assert!(!asides(&rig)[1].raw.contains("kumquat"), "{line}");
    }
}
