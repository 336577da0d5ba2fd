//! Memory through retries, failures, edits and continuations.

use super::*;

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
