//! Creative Writing: the author's seat, and prose around tool calls, through real components.

use footlight_engine::domain::Seat;
use footlight_engine::views::Element;
use footlight_engine::{Command, Event};
use footlight_tests::{Answer, Player, Request, Rig};
use serde_json::json;

const PASSAGE: &str = "Odo dropped the brass key down the well.";

/// The pack with no background work but what `more` adds.
async fn author(rig: &Rig, more: &[&str]) -> Player {
    let catalog = rig.library.catalog();
    let manifests = catalog.plugins.values().map(|plugin| &plugin.manifest);
    let busy = manifests.filter(|manifest| manifest.calls_per_turn > 0 && !manifest.narrates());
    let off: Vec<String> = busy
        .map(|manifest| format!("/without {}", manifest.id))
        .collect();
    let mut setup = vec!["/pack creative-writing"];
    setup.extend(off.iter().map(String::as_str));
    rig.play(&[&setup, more].concat()).await
}

async fn reply(player: &Player) -> String {
    player.texts().await.pop().unwrap()
}

#[track_caller]
fn assert_has(text: &str, words: &str) {
    assert!(text.contains(words), "{words:?} is not in {text}");
}

fn aside_with(rig: &Rig, words: &str) -> String {
    let asides = rig.server.requests().into_iter().filter(Request::is_aside);
    let found = asides
        .map(|request| request.text())
        .rfind(|text| text.contains(words));
    found.unwrap_or_else(|| panic!("no background call has {words:?}"))
}

#[tokio::test]
async fn either_narrator_writes_for_an_author_in_the_third_person_and_the_past() {
    for narrator in ["/with narrator", "/with dialogue-narrator"] {
        let rig = Rig::new().await;
        let mut player = author(&rig, &[narrator]).await;
        assert_eq!(player.story.seat, Seat::Author);
        rig.server.reply("A bell rang.");
        player.play("Ring a bell.").await;

        let request = rig.server.last_request();
        for words in ["third person", "past tense", "are the author’s"] {
            assert_has(request.system(), words);
        }
        assert_has(request.last(), "never to mention: Ring a bell.");
        for words in ["reader", "An attempt may fail", "no words or choices"] {
            assert!(!request.text().contains(words), "{words}");
        }
        assert!(!player.enter("/say Hello.").await.committed());
    }
}

#[tokio::test]
async fn a_written_passage_is_story_and_is_not_told_again() {
    let rig = Rig::new().await;
    let mut player = author(&rig, &[]).await;
    rig.server
        .reply(&format!("{PASSAGE} It was a long time falling."));
    player.play(&format!("/write {PASSAGE}")).await;
    assert_eq!(
        player.texts().await[1..],
        [PASSAGE, "It was a long time falling."]
    );

    rig.server.reply(PASSAGE);
    assert!(player.enter("/retry").await.failure().is_some());
}

#[tokio::test]
async fn each_perspective_and_tense_is_asked_for_and_checked() {
    let rig = Rig::new().await;
    let mut player = author(&rig, &[]).await;
    for (perspective, asked, wrong, right) in [
        ("first", "first person", Some("You waited."), "I waited."),
        ("second", "second person", Some("I waited."), "You waited."),
        ("third", "third person", Some("We waited."), "Wren waited."),
        (
            "omniscient",
            "unseen teller",
            Some("You waited."),
            "Odo knew.",
        ),
        (
            "dm",
            "voice of a game master",
            None,
            "I tell you, he waited.",
        ),
    ] {
        for tense in ["past", "present"] {
            player
                .enter(&format!("/set narrator.perspective={perspective}"))
                .await;
            player.enter(&format!("/set narrator.tense={tense}")).await;
            let before = rig.server.requests().len();
            wrong
                .into_iter()
                .chain([right])
                .for_each(|text| rig.server.reply(text));
            // The author's own words are never held against the narrator.
            assert!(
                player
                    .play("/write I saw you, and we ran.")
                    .await
                    .notices()
                    .is_empty()
            );
            assert_eq!(reply(&player).await, right);
            let requests = rig.server.requests().split_off(before);
            assert_eq!(requests.len(), 1 + usize::from(wrong.is_some()));
            assert_has(requests[0].system(), asked);
            assert_has(requests[0].system(), &format!("Use the {tense} tense"));
        }
    }
}

#[tokio::test]
async fn the_guide_suggests_plot_directions() {
    let rig = Rig::new().await;
    let mut player = author(&rig, &["/with guide"]).await;
    let actions = ["Ilse finds the key.", "Odo confesses.", "The well is dry."];
    let answer = json!({ "recap": "A key fell.", "choice": "Who knows?", "actions": actions });
    rig.server.answer_aside(Answer::text(&answer.to_string()));
    rig.server.reply("Water closed over it.");
    player.play(&format!("/write {PASSAGE}")).await;
    player.enter("/wait").await;
    player.command(Command::ShowViews).await;

    let asked = aside_with(&rig, "plot directions");
    assert_has(&asked, "as its author");
    assert_has(&asked, &format!("\n{PASSAGE}\n"));
    let mut elements = player.views.iter().flat_map(|view| &view.view.elements);
    assert!(elements.any(|it| matches!(it, Element::Choices(choices) if *choices == actions)));
}

#[tokio::test]
async fn memory_and_chapters_take_a_passage_as_narration() {
    let rig = Rig::new().await;
    rig.server.answer_asides_with(|request| {
        let answer = match request.last().starts_with("The notes") {
            true => json!({ "blocks": {}, "facts": [] }),
            false => json!({ "summary": "A key fell.", "title": "The Well", "characters": [],
                             "places": [], "threads": [], "keywords": [] }),
        };
        Some(Answer::text(&answer.to_string()))
    });
    let setup = [
        "/with memory",
        "/with history-compaction",
        "/set history-compaction.threshold=64",
        "/set history-compaction.buffer=1",
    ];
    let mut player = author(&rig, &setup).await;
    for line in [&format!("/write {PASSAGE}"), "Go on.", "Go on."] {
        rig.server
            .reply(&"The water was black and still. ".repeat(20));
        player.play(line).await;
        player.enter("/wait").await;
    }
    let asides = rig.server.requests();
    for start in ["The notes", "The stretch"] {
        let has_it = |r: &Request| {
            r.last().starts_with(start) && r.last().contains(&format!("\n{PASSAGE}\n"))
        };
        assert!(asides.iter().any(has_it), "{start}");
    }
}

#[tokio::test]
async fn an_actor_reads_a_passage_as_narration() {
    let rig = Rig::new().await;
    let setup = [
        "/with dialogue-narrator",
        "/with character-agent",
        "/set turn-policy.strategy=list",
    ];
    let mut player = author(&rig, &setup).await;
    let lines = json!({ "lines": [{ "kind": "says", "text": "Gone." }] }).to_string();
    rig.server
        .answer_asides_with(move |_| Some(Answer::text(&lines)));
    for line in [&format!("/write {PASSAGE}"), "Odo explains."] {
        rig.server.reply("The rope swung.");
        let outcome = player.play(line).await;
        let rounds = outcome
            .0
            .iter()
            .filter(|event| matches!(event, Event::Committed { .. }));
        assert_eq!(rounds.count(), 1);
        let asides = rig
            .server
            .requests()
            .into_iter()
            .rfind(Request::is_aside)
            .unwrap();
        assert_has(asides.last(), &format!("\n{PASSAGE}\n"));
    }
}

#[tokio::test]
async fn a_passage_that_starts_again_after_a_tool_is_committed_once() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    let start = Answer::text("[mood: tense]\nYou push the door open.");
    rig.server
        .answer(start.then_tool("look_up_character", json!({ "name": "Odo" })));
    rig.server.reply("You push the door open. Odo looks up.");
    player.play("I go in.").await;
    assert_eq!(
        reply(&player).await,
        "You push the door open. Odo looks up."
    );
    assert_eq!(player.state().await.scene().mood.as_deref(), Some("tense"));
}

#[tokio::test]
async fn prose_before_a_refused_tool_is_withdrawn_and_written_afresh() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "permissions: {stage: [items]}")
        .await;
    let mut player = rig
        .play(&["/with probe", "/set probe.tool=gain Coin -99"])
        .await;
    rig.server
        .answer(Answer::text("[mood: grim]\nYou buy the boat.").then_tool("probe", json!({})));
    rig.server.reply("Your purse is too light.");
    player.play("I buy the boat.").await;
    assert_eq!(reply(&player).await, "Your purse is too light.");
    assert_eq!(player.state().await.scene().mood.as_deref(), Some("calm"));
    assert_has(
        rig.server.last_request().last(),
        "Write the whole reply again",
    );

    // With nothing to take back, the refusal speaks for itself.
    rig.server.answer(Answer::tool("probe", json!({})));
    player.play("I try again.").await;
    assert!(rig.server.last_request().last().starts_with("Refused:"));
}

#[tokio::test]
async fn the_scene_form_corrects_only_what_was_changed() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    rig.server.reply("[scene: The Loft]\nYou climb.");
    player.play("I climb.").await;
    let values = [("place", "The Loft"), ("time", "Noon")];
    player.press("narrator", "correct", "", &values).await;
    rig.server.reply("You stay below.");
    player.play("/retry").await;
    let scene = player.state().await.scene();
    assert_eq!(
        [scene.place.unwrap(), scene.time.unwrap()],
        ["The Quay", "Noon"]
    );
}

#[tokio::test]
async fn long_passages_fit_the_calls_of_the_director_actors_and_guide() {
    let rig = Rig::with_context(4096).await;
    rig.server.answer_asides_with(|request| {
        let answer = match request.system() {
            it if it.starts_with("You direct") => {
                json!({ "reason": "", "actors": ["Odo Farrow"], "narrator": "none", "next": "user" })
            }
            it if it.starts_with("You sit") => {
                json!({ "recap": "Fog.", "choice": "Go?", "actions": ["One.", "Two.", "Three."] })
            }
            _ => json!({ "lines": [{ "kind": "says", "text": "Gone." }] }),
        };
        Some(Answer::text(&answer.to_string()))
    });
    let setup = [
        "/with dialogue-narrator",
        "/with character-agent",
        "/with guide",
        "/set turn-policy.strategy=director",
    ];
    let mut player = author(&rig, &setup).await;
    for _ in 0..4 {
        let passage = format!("/write {}", "鸕鶿掠過霧靄。".repeat(600));
        assert_eq!(player.play(&passage).await.notices(), [""; 0]);
        assert_eq!(player.enter("/wait").await.notices(), [""; 0]);
    }
    let requests = rig.server.requests();
    assert_eq!(requests.len(), 12);
    for request in requests {
        let answer = request.body["max_tokens"].as_u64().unwrap() as u32;
        assert!(footlight_models::count_tokens(&request.text()) + answer <= 4096);
        assert_has(request.last(), "掠過霧靄");
    }
}
