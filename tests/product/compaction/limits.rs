//! Failures, and staying within the contexts.

use footlight_engine::Environment;
use footlight_models::count_tokens;

use super::*;

const SMALL: u32 = 4096;

fn assert_calls_fit(rig: &Rig) {
    for call in calls(rig) {
        let answer = call.body["max_tokens"].as_u64().unwrap() as u32;
        assert!(count_tokens(&call.text()) + answer <= SMALL * 10 / 11);
    }
}

/// Each turn's notices.
async fn noisy_turns(rig: &Rig, player: &mut Player, events: &[u32]) -> Vec<String> {
    let mut notices = Vec::new();
    for event in events {
        rig.server.reply(&prose(event, 12));
        let outcome = settle(player, "Onward.").await;
        assert!(outcome.committed());
        notices.push(outcome.notices().join("\n"));
    }
    notices
}

#[tokio::test]
async fn a_cut_off_or_blank_summary_replaces_nothing() {
    let rig = rig(8192).await;
    let mut player = rig.play(&[ON]).await;
    turns(&rig, &mut player, [1]).await;
    quietly(&mut player, "/chapters close").await;
    turns(&rig, &mut player, [2]).await;
    for (summary, finish) in [("Half a", "length"), (" … ", "stop")] {
        rig.server
            .answer_asides_with(move |request| Some(answer(request, summary).finish(finish)));
        for line in ["/chapters redo 0", "/chapters close"] {
            assert!(!settle(&mut player, line).await.notices().is_empty());
            assert_eq!(summaries(&mut player).await, ["Told #1"]);
        }
    }
}

#[tokio::test]
async fn three_failures_in_a_row_are_reported_and_it_catches_up_afterwards() {
    let rig = rig(8192).await;
    let mut player = rig.play(EAGER).await;
    rig.server
        .answer_asides_with(|request| Some(summarise(request).finish("length")));
    let notices = noisy_turns(&rig, &mut player, &[1, 2, 3, 4, 5]).await;
    let is_report = |notice: &String| notice.contains("three times in a row");
    let reports: Vec<_> = notices.iter().map(is_report).collect();
    assert_eq!(reports, [false, false, false, true, false]);
    assert!(summaries(&mut player).await.is_empty());

    rig.server
        .answer_asides_with(|request| Some(summarise(request)));
    turns(&rig, &mut player, [6]).await;
    assert_eq!(
        summaries(&mut player).await,
        ["Told #5", "Told #4", "Told #3", "Told #2", "Told #1"]
    );
}

#[tokio::test]
async fn the_block_keeps_the_newest_within_its_budget_while_merging_fails() {
    let rig = rig(SMALL).await;
    let mut player = rig.play(EAGER).await;
    rig.server.answer_asides_with(|request| {
        let wordy = gist(request) + &" Much more was said.".repeat(100);
        Some(match is_merge(request) {
            true => summarise(request).die(),
            false => answer(request, &wordy),
        })
    });
    noisy_turns(&rig, &mut player, &Vec::from_iter(1..=12)).await;
    settle(&mut player, "/chapters close").await;
    noisy_turns(&rig, &mut player, &[13]).await;

    let block = block(&rig);
    assert!(count_tokens(&block) <= SMALL * 8 / 100, "{block}");
    assert!(block.contains("#9 ") && block.contains("#12 "), "{block}");
    assert!(!block.contains("#1 "), "{block}");
    assert!(calls(&rig).iter().any(is_merge));
    assert_calls_fit(&rig);
}

#[tokio::test]
async fn an_oversized_entry_is_abridged_and_holds_nothing_up() {
    let rig = rig(SMALL).await;
    let huge = prose("first", 10_000) + " At #last it ends.";
    let messages = [
        (true, "Go."),
        (false, &huge),
        (true, "Go."),
        (false, "A #bell rings."),
    ];
    let highest = "/set history-compaction.threshold=64000";
    let id = rig.import_chat(&messages, &[ON, highest]).await;
    let mut player = Player::open(&rig.library, id).await;
    player.enter("/chapters backlog").await;
    quietly(&mut player, "/chapters start").await;
    assert_eq!(
        summaries(&mut player).await,
        ["Told #bell", "Told #first #last"]
    );
    assert_calls_fit(&rig);
}

#[tokio::test]
async fn without_a_server_the_panel_renders_and_nothing_is_tried() {
    let mut rig = rig(SMALL).await;
    let id = rig.import_chat(&[(false, prose(1, 400))], EAGER).await;
    rig.environment = Environment::default();
    let mut player = Player::open(&rig.reopen().await, id).await;
    assert_eq!(player.enter("/wait").await.notices(), [""; 0]);
    assert!(player.probe_view(PLUGIN).await[0].starts_with("Connect a model"));
    let outcome = player.enter("/chapters backlog").await;
    assert!(outcome.notices()[0].contains("Connect one first"));
}

#[tokio::test]
async fn a_long_opening_costs_no_call_before_the_narrators_first() {
    let rig = rig(SMALL).await;
    let mut player = rig.play(&[ON]).await;
    quietly(&mut player, &format!("/edit 0 {}", prose("fog", 400))).await;
    assert!(rig.server.requests().is_empty());
    turns(&rig, &mut player, [1]).await;
    assert_eq!(summaries(&mut player).await, ["Told #fog"]);
}
