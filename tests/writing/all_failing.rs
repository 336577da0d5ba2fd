//! Every writing tool at once, while all that they call fails.

use footlight_engine::Event;
use footlight_tests::{Answer, Rig};
use serde_json::json;

const EVERYTHING: [&str; 10] = [
    "/with lorebook",
    "/with lore-keeper",
    "/with style-review",
    "/set style-review.review=true",
    "/set style-review.every=2",
    "/with illustrator",
    "/set illustrator.scenes=true",
    "/with translator",
    "/set translator.language=French",
    "/set lore-keeper.autoApply=true",
];
const TURNS: usize = 6;

/// A refusal, an answer that is nothing of what was asked, and a stream that dies.
fn failure(number: usize) -> Answer {
    match number % 3 {
        0 => Answer::status(400, json!({ "error": { "message": "No." } })),
        1 => Answer::text(""),
        _ => Answer::text("{\"sce").die(),
    }
}

#[tokio::test]
async fn a_story_still_plays() {
    let rig = Rig::new().await;
    rig.bind_image().await;
    let mut calls = 0;
    rig.server.answer_asides_with(move |_| {
        calls += 1;
        Some(failure(calls))
    });
    for number in 0..TURNS * 8 {
        rig.server.answer_picture(failure(number % 2));
    }
    let mut player = rig.play(&EVERYTHING).await;
    let (mut wanted, mut complaining) = (player.texts().await, Vec::new());
    let mut events = std::mem::take(&mut player.opening.0);
    for turn in 0..TURNS {
        let (action, reply) = (
            format!("I wait {turn}."),
            format!("The tide drags at the piles {turn}."),
        );
        let tag = "<pic prompt=\"A knight's lamp on the wet quay at night\"></pic>";
        let tag = if turn % 2 == 0 { tag } else { "" };
        rig.server.reply(&format!("{reply} {tag}"));
        events.extend(player.play(&action).await.0);
        events.extend(player.enter("/keeper review").await.0);
        events.extend(player.enter("/wait").await.0);
        wanted.extend([action, reply]);
    }
    assert_eq!(player.texts().await, wanted);
    let entries = player.entries().await;
    assert!(entries.iter().all(|entry| {
        let mut illustrations = entry.illustrations.iter();
        illustrations.all(|it| it.picture.is_empty())
    }));

    for event in events {
        if let Event::Notice(notice) = event {
            complaining.extend(notice.plugin.map(|id| id.to_string()));
        }
    }
    for plugin in ["illustrator", "lore-keeper", "style-review", "translator"] {
        assert!(complaining.iter().any(|id| id == plugin), "{plugin}");
    }
    assert!(!rig.server.picture_requests().is_empty());

    player.play("/retry").await;
    player.enter("/undo").await;
    assert_eq!(player.texts().await, wanted[..wanted.len() - 2]);
}
