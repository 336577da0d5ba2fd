//! Seats, kinds of input, several player characters, and automatic rounds.

use footlight_engine::domain::RecordId;
use footlight_engine::{Command, Event};
use footlight_tests::{Answer, Gate, Player, Rig};

#[tokio::test]
async fn each_seat_may_do_its_own_things_and_no_others() {
    let lines = [
        "Plain.",
        "/do It.",
        "/say It.",
        "/think It.",
        "/direct It.",
        "/advance",
    ];
    for (seat, allowed) in [
        ("player", [true, true, true, true, false, false]),
        ("host", [true, false, false, false, true, true]),
        ("spectator", [false, false, false, false, false, true]),
    ] {
        let rig = Rig::new().await;
        let mut player = rig.play(&[]).await;
        player.enter(&format!("/seat {seat}")).await;
        for (line, allowed) in lines.into_iter().zip(allowed) {
            let outcome = player.enter(line).await;
            assert_eq!(outcome.committed(), allowed, "{seat}: {line}");
            assert!(
                outcome
                    .failure()
                    .is_none_or(|f| f.message.starts_with(&format!("A {seat} can")))
            );
        }
        for line in ["/edit 0 Rain.", "/scene The Roof"] {
            assert_eq!(
                player.enter(line).await.notices().is_empty(),
                seat != "spectator"
            );
        }
    }
}

#[tokio::test]
async fn the_model_is_told_what_kind_each_input_is_then_and_later() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    for line in [
        "/say Good day.",
        "/think He lies.",
        "/seat host",
        "Bring on a storm.",
        "/advance",
    ] {
        player.enter(line).await;
    }
    let text = rig.server.last_request().text();
    for told in [
        "Wren Calloway says: “Good day.”",
        "nobody else knows: He lies.",
        "never to mention: Bring on a storm.",
    ] {
        assert!(text.contains(told), "{text}");
    }
}

#[tokio::test]
async fn the_sheet_follows_the_current_character_and_the_others_are_tagged() {
    let rig = Rig::new().await;
    let world = rig.copy_quay();
    let cast = "- {name: Wren, playable: true}\n- {name: Juno, playable: true}\n- {name: Kit, playable: true}\n- {name: Odo Farrow}";
    rig.write("world/characters/characters.yaml", cast);
    let mut story = rig.new_story(&world, &[]).unwrap();
    story.companions = vec![RecordId::from_name("Juno")];
    let id = rig.library.create(&story).await.unwrap().0;

    let mut player = Player::open(&rig.library, id).await;
    player.play("I knock.").await;
    assert!(rig.server.last_request().system().contains("Juno [player]"));
    assert_eq!(
        player.enter("/as Odo Farrow").await.notices(),
        ["You can play as Wren or Juno."]
    );
    player.enter("/as juno").await;

    let mut player = Player::open(&rig.reopen().await, id).await;
    player.play("I wait.").await;
    let request = rig.server.last_request();
    assert!(
        request.system().contains("Wren [player]") && !request.system().contains("Juno [player]")
    );
    assert!(!request.system().contains("Kit"));
    assert!(
        request.text().contains("(As Wren) I knock.")
            && request.last().ends_with("(As Juno) I wait.")
    );
}

/// A narrator that always advises another round.
async fn tireless(rig: &Rig) -> Player {
    rig.install_probe(
        "bard",
        "provides: [narration]\npermissions: {models: [story]}",
    )
    .await;
    rig.play(&["/with bard", "/set bard.narrate=ask story; go-on"])
        .await
}

#[tokio::test]
async fn automatic_rounds_stop_at_the_limit_and_a_retry_starts_none() {
    let rig = Rig::new().await;
    let mut player = tireless(&rig).await;
    player.play("Go.").await;
    assert_eq!(
        player.texts().await[1..],
        ["Go.", "Reply 1.", "Reply 2.", "Reply 3.", "Reply 4."]
    );
    player.play("/retry").await;
    assert_eq!(player.texts().await[4..], ["Reply 3.", "Reply 5."]);

    player.enter("/rounds 0").await;
    player.play("Again.").await;
    assert_eq!(player.texts().await[6..], ["Again.", "Reply 6."]);
    assert_eq!(
        player.enter("/rounds 11").await.notices(),
        ["The limit on automatic rounds goes from 0 to 10."]
    );
}

#[tokio::test]
async fn stop_ends_the_running_round_and_keeps_the_finished_ones() {
    let rig = Rig::new().await;
    let mut player = tireless(&rig).await;
    let gate = Gate::default();
    rig.server.reply("One.");
    rig.server.reply("Two.");
    rig.server.answer(Answer::text("Three").wait(&gate));
    player.session.send(Command::Send("Go.".into()));
    gate.reached().await;
    player.session.send(Command::Stop);

    let outcome = player.until_ready().await;
    assert_eq!(
        outcome
            .0
            .iter()
            .filter(|event| matches!(event, Event::Committed { .. }))
            .count(),
        2
    );
    let failure = outcome.failure().unwrap();
    assert!(failure.stopped && failure.action.is_none());
    assert_eq!(player.texts().await[1..], ["Go.", "One.", "Two."]);
    assert_eq!(rig.server.requests().len(), 3);
}
