//! Summarising an imported story.

use footlight_engine::domain::{Entry, ImportedTurn};
use footlight_engine::{ChatTarget, Event};
use footlight_tests::{Gate, QUAY};

use super::*;

async fn imported(rig: &Rig, turns: u32, setup: &[&str]) -> Player {
    let turn = |turn| [(true, "Onward.".to_owned()), (false, prose(turn, 12))];
    let messages: Vec<_> = (1..=turns).flat_map(turn).collect();
    Player::open(&rig.library, rig.import_chat(&messages, setup).await).await
}

/// The calls that the panel says are left: in all, and for chapters.
async fn quoted(player: &mut Player) -> (usize, usize) {
    let quote = player.probe_view(PLUGIN).await.remove(0);
    let figures = quote.split_once("at most ").unwrap().1.split([' ', '(']);
    let figures: Vec<usize> = figures.filter_map(|word| word.parse().ok()).collect();
    (figures[0], figures[1])
}

async fn start(player: &mut Player) -> Outcome {
    press(player, "Summarise the import…").await;
    press(player, "Make these calls").await
}

/// The numbered events that a block tells of, in its order.
fn events(block: &str) -> Vec<u32> {
    let words = block.split_whitespace();
    let numbers = words.filter_map(|word| word.strip_prefix('#')?.parse().ok());
    numbers.collect()
}

#[tokio::test]
async fn it_waits_for_a_confirmed_request_and_costs_no_more_than_it_said() {
    let rig = rig(4096).await;
    let mut player = imported(&rig, 120, &[ON]).await;
    let (most, chapters) = quoted(&mut player).await;
    let outcome = settle(&mut player, "/chapters start").await;
    assert!(outcome.notices()[0].contains(&format!("at most {most} ")));
    assert!(calls(&rig).is_empty());

    let outcome = settle(&mut player, "/chapters start").await;
    let labels = outcome.0.iter().filter_map(|event| match event {
        Event::Progress(label) => Some(&label[label.find("Chapter ")?..]),
        _ => None,
    });
    let expected = (1..=chapters).map(|n| format!("Chapter {n} of {chapters}"));
    assert_eq!(Vec::from_iter(labels), Vec::from_iter(expected));
    let made = calls(&rig).len();
    assert!(chapters < made && made <= most, "{made} of {most}");
    assert!(player.probe_view(PLUGIN).await.is_empty());
    let told = events(&next_block(&rig, &mut player).await);
    assert_eq!((told[0], told[told.len() - 1]), (1, 120));
}

#[tokio::test]
async fn a_double_click_starts_nothing() {
    let rig = rig(8192).await;
    let mut player = imported(&rig, 6, &[ON]).await;
    let quote = player.probe_view(PLUGIN).await.remove(0);
    assert!(
        quote.starts_with("The import has 13 messages in no"),
        "{quote}"
    );
    for label in ["Summarise the import…", "Not now"] {
        let Element::Buttons(buttons) = panel(&mut player).await.remove(1) else {
            panic!("buttons follow the quote");
        };
        assert_eq!(buttons[0].label, label);
        press(&mut player, label).await;
    }
    player.enter("/wait").await;
    assert!(calls(&rig).is_empty());
}

#[tokio::test]
async fn it_shows_progress_and_can_be_cancelled_and_resumed() {
    let (rig, gate) = (rig(8192).await, Gate::default());
    let mut player = imported(&rig, 6, EAGER).await;
    let (held, mut count) = (gate.clone(), 0);
    rig.server.answer_asides_with(move |request| {
        count += 1;
        Some(match count {
            3 => summarise(request).wait(&held),
            _ => summarise(request),
        })
    });
    start(&mut player).await;
    gate.reached().await;
    let Element::Meter(meter) = panel(&mut player).await.remove(0) else {
        panic!("a meter comes first");
    };
    assert!(2 <= meter.value && meter.value < meter.max, "{meter:?}");
    let outcome = player.enter("/chapters redo 0").await;
    assert!(outcome.notices()[0].contains("still at work"));

    press(&mut player, "Cancel").await;
    gate.open();
    player.enter("/wait").await;
    assert_eq!(summaries(&mut player).await, ["Told #2", "Told #1"]);
    assert_eq!(events(&next_block(&rig, &mut player).await), [1, 2]);
    assert_eq!(calls(&rig).len(), 3);

    let (most, _) = quoted(&mut player).await;
    start(&mut player).await;
    player.enter("/wait").await;
    assert!(calls(&rig).len() - 3 <= most);
    let block = next_block(&rig, &mut player).await;
    assert_eq!(events(&block), [1, 2, 3, 4, 5, 6]);
}

#[tokio::test]
async fn play_gets_chapters_meanwhile_and_parts_stay_in_story_order() {
    let rig = rig(4096).await;
    let mut player = imported(&rig, 12, EAGER).await;
    turns(&rig, &mut player, 13..=24).await;
    let before = calls(&rig);
    assert_eq!(gist(&before[0]), "Told #13");
    assert!(before.iter().any(is_merge));

    let (most, _) = quoted(&mut player).await;
    start(&mut player).await;
    player.enter("/wait").await;
    assert!(calls(&rig).len() - before.len() <= most);
    let block = next_block(&rig, &mut player).await;
    let told = events(&block);
    assert_eq!((told[0], told[told.len() - 1]), (1, 23), "{block}");
    assert!(
        told.is_sorted() && block.split("\n\n").count() <= 6,
        "{block}"
    );
}

#[tokio::test]
async fn merging_is_balanced_and_keeps_the_whole_story_in_eight_summaries() {
    let rig = rig(8192).await;
    let mut player = imported(&rig, 90, EAGER).await;
    start(&mut player).await;
    player.enter("/wait").await;
    let merges = Vec::from_iter(calls(&rig).into_iter().filter(is_merge));
    let of_beginning = merges.iter().filter(|m| events(m.last())[0] == 1).count();
    assert!(
        merges.len() <= 90 / 3 && of_beginning <= 3,
        "{of_beginning}"
    );

    let block = next_block(&rig, &mut player).await;
    assert!(block.split("\n\n").count() <= 1 + 8, "{block}");
    let mut covered = 0;
    for summary in block.split("\n\n").skip(1).map(events) {
        assert_eq!(summary[0], covered + 1, "{block}");
        covered = summary[summary.len() - 1];
    }
    assert_eq!(covered, 90);
}

#[tokio::test]
async fn hidden_entries_are_passed_over_without_a_call() {
    let rig = rig(8192).await;
    let entries = imported(&rig, 14, &[]).await.entries().await;
    let turn = |pair: &[Entry]| {
        let hidden = (3..27).contains(&pair[0].position);
        let entries = pair.iter().cloned().map(|entry| Entry { hidden, ..entry });
        ImportedTurn {
            attempts: vec![entries.collect()],
            shown: 0,
        }
    };
    let turns = entries[1..].chunks(2).map(turn).collect();
    let target = ChatTarget::New(Box::new(rig.new_story(QUAY, EAGER).unwrap()));
    let id = rig
        .library
        .add_turns(target, turns, Vec::new())
        .await
        .unwrap();
    let mut player = Player::open(&rig.library, id).await;
    start(&mut player).await;
    assert_eq!(player.enter("/wait").await.notices(), [""; 0]);
    assert_eq!(calls(&rig).len(), 2);
    assert_eq!(events(&next_block(&rig, &mut player).await), [1, 14]);
}
