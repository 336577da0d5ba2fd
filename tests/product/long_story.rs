//! The whole core together, over many turns.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use footlight_models::count_tokens;
use footlight_tests::{Answer, CORE, Player, Request, Rig};
use serde_json::{Value, json};

const THINGS: [&str; 6] = ["bell", "rope", "gull", "crate", "lamp", "net"];

/// Answers any bookkeeping call, with this text wherever its schema takes one.
fn fill(schema: &Value, text: &str) -> Value {
    match (schema["properties"].as_object(), schema["type"].as_str()) {
        (Some(properties), _) => {
            let filled = |(name, inner): (&String, &Value)| (name.clone(), fill(inner, text));
            Value::Object(properties.iter().map(filled).collect())
        }
        (None, Some("array")) => json!([text]),
        (None, _) => json!(text),
    }
}

fn schema(request: &Request) -> &Value {
    &request.body["response_format"]["json_schema"]["schema"]
}

fn is_summary(request: &Request) -> bool {
    schema(request)["properties"].get("summary").is_some()
}

fn tokens(messages: &[(&str, &str)]) -> u32 {
    messages
        .iter()
        .map(|(_, text)| count_tokens(text) + 4)
        .sum()
}

async fn start(rig: &Rig, lore: impl Iterator<Item = String>) -> Player {
    let world = rig.copy_quay();
    rig.write("world/data/lorebook.yaml", String::from_iter(lore));
    rig.play_in(&world, &CORE).await
}

/// The marks in a text, such as `Mark12x`, and the same in what lore says of them.
fn marks(text: &str) -> BTreeSet<u32> {
    let number = |after: &str| after.split_once('x')?.0.parse().ok();
    text.split("Mark").skip(1).filter_map(number).collect()
}

#[tokio::test]
async fn nothing_from_a_turn_that_was_left_behind_is_in_a_later_request() {
    const STEPS: u32 = 120;
    let rig = Rig::with_context(4_096).await;
    // The bookkeeper repeats the newest marks that it is shown, so any leak would spread.
    rig.server.answer_asides_with(|request| {
        let newest = marks(&request.text()).into_iter().rev().take(5);
        let text = String::from_iter(newest.map(|n| format!("Kept bell Mark{n}x. ")));
        Some(Answer::text(
            &fill(schema(request), &format!("{text}So.")).to_string(),
        ))
    });
    let lore =
        |n| format!("- {{id: l{n}, keys: [Mark{n}x], content: Lore of Mark{n}x., sticky: 8}}\n");
    let mut player = start(&rig, (0..STEPS).map(lore)).await;

    let mut chance = fastrand::Rng::with_seed(4);
    let (mut told, mut abandoned) = (String::new(), BTreeSet::<u32>::new());
    for step in 0..STEPS {
        let (before, first) = (
            marks(&player.texts().await.concat()),
            rig.server.requests().len(),
        );
        let thing = THINGS[chance.usize(..6)];
        let line = match chance.u32(..10) {
            _ if step < 12 => format!("I ask about the bell and the {thing}."),
            0 | 1 => "/retry".to_owned(),
            2 => "/undo".to_owned(),
            3 => "/chapters close".to_owned(),
            _ => format!("I ask about the bell and the {thing}."),
        };
        if line == "/retry" || !line.starts_with('/') {
            let filler = "The tide drags at the piles. ".repeat(15);
            rig.server.reply(&format!(
                "Mark{step}x rings the bell by the {thing}.\n\n{filler}"
            ));
        }
        player.enter(&line).await;
        let on_path = marks(&player.texts().await.concat());
        abandoned.extend(before.difference(&on_path));
        // Otherwise the next step finds the jobs still at work.
        if chance.bool() {
            player.enter("/wait").await;
        }

        for request in &rig.server.requests()[first..] {
            // A job may have begun just before this step took its turn away.
            let allowed = if request.is_aside() {
                &before | &on_path
            } else {
                on_path.clone()
            };
            let leaked = &marks(&request.text()) - &allowed;
            assert!(
                leaked.is_empty(),
                "{leaked:?} after {line}: {}",
                request.text()
            );
            told.extend((!request.is_aside()).then(|| request.text()));
        }
    }
    assert!(abandoned.len() > 15, "{abandoned:?}");
    for way in [
        "Notes on the story",
        "Facts from earlier",
        "What happened earlier",
        "Lore of",
        "- [Narration",
    ] {
        assert!(told.contains(way), "no request had {way:?}");
    }
}

/// Compaction works for 100 turns, fails for 300, and then works again.
async fn five_hundred_turns(context: u32) {
    let rig = Rig::with_context(context).await;
    let is_failing = Arc::new(AtomicBool::new(false));
    let fails = is_failing.clone();
    rig.server.answer_asides_with(move |request| {
        // Far longer than was asked for.
        let text = format!("Written at {}. ", request.raw.len()).repeat(150);
        let answer = Answer::whole(&fill(schema(request), &text).to_string());
        let is_cut_off = is_summary(request) && fails.load(Ordering::Relaxed);
        Some(if is_cut_off {
            answer.finish("length")
        } else {
            answer
        })
    });
    let about = "It has a long history. ".repeat(30);
    let lore = THINGS
        .iter()
        .map(|thing| format!("- {{id: {thing}, keys: [{thing}], content: {about}}}\n"));
    let mut player = start(&rig, lore).await;

    let mut reports = 0;
    for turn in 0..500 {
        is_failing.store((100..400).contains(&turn), Ordering::Relaxed);
        let (thing, sentences) = (THINGS[turn % 6], 10 + turn * 7 % 25);
        let reply = format!("The {thing} of turn {turn} sways. ").repeat(sentences);
        rig.server.answer(Answer::whole(&reply));
        player
            .play(&format!("I look at the {}.", THINGS[turn / 6 % 6]))
            .await;
        let waited = player.enter("/wait").await;
        reports += waited
            .notices()
            .concat()
            .matches("three times in a row")
            .count();
    }
    assert_eq!(reports, 1);

    let requests = rig.server.requests();
    for request in &requests {
        let size =
            tokens(&request.messages()) + request.body["max_tokens"].as_u64().unwrap() as u32;
        assert!(size <= context, "{size} tokens: {}", request.text());
    }
    let told: Vec<&Request> = requests
        .iter()
        .filter(|request| !request.is_aside())
        .collect();
    assert!(told[499].system().contains("What happened earlier"));
    if context == 32_768 {
        // The speed goals, as counts: the model rereads little, and is not sent less story for it.
        let reread = |pair: &[&Request]| {
            let (old, new) = (pair[0].raw.bytes(), pair[1].raw.bytes());
            pair[1].raw.len() - old.zip(new).take_while(|(a, b)| a == b).count()
        };
        let mut rereads: Vec<usize> = told[200..].windows(2).map(reread).collect();
        rereads.sort_unstable();
        assert!(rereads[150] < 9_000, "{}", rereads[150]);
        assert!(rereads.iter().sum::<usize>() / rereads.len() < 14_000);
        for request in &told[200..] {
            let messages = request.messages();
            assert!(tokens(&messages[1..messages.len() - 1]) >= context / 2);
        }
    }
}

#[tokio::test]
async fn five_hundred_turns_fit_a_4k_context() {
    five_hundred_turns(4_096).await;
}

#[tokio::test]
async fn five_hundred_turns_fit_an_8k_context() {
    five_hundred_turns(8_192).await;
}

#[tokio::test]
async fn five_hundred_turns_fit_a_32k_context_and_little_is_reread() {
    five_hundred_turns(32_768).await;
}
