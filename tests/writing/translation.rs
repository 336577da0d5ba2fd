//! What the host does around a plugin that translates. Its scenarios cover the rest.

use footlight_engine::domain::{Body, Entry, Illustration};
use footlight_engine::views::Element;
use footlight_engine::{Command, Event, OnScreen, Panels, Translations, panels};
use footlight_store::{Store, Translation};
use footlight_tests::{Answer, Gate, Outcome, Player, Rig};

const ON: [&str; 2] = ["/with translator", "/set translator.language=French"];
const NO_INPUT: [&str; 3] = [ON[0], ON[1], "/set translator.input=false"];

async fn translating(setup: &[&str]) -> (Rig, Player) {
    let rig = Rig::new().await;
    rig.server.translate();
    let mut player = rig.play(setup).await;
    player.enter("/wait").await;
    (rig, player)
}

fn last_sent(outcome: &Outcome) -> Translations {
    let sent = outcome.0.iter().rev().find_map(|event| match event {
        Event::Translated(translations) => Some(translations.clone()),
        _ => None,
    });
    sent.unwrap()
}

/// The path as it is stored in the player's language.
async fn stored(rig: &Rig, player: &Player) -> Vec<String> {
    let entries = rig.library.translated(player.id, player.entries().await);
    entries.await.unwrap().iter().map(Entry::text).collect()
}

#[tokio::test]
async fn only_what_is_on_screen_is_paid_for_and_only_once() {
    let rig = Rig::new().await;
    rig.server.translate();
    let messages = Vec::from_iter((1..=400).map(|at| (at % 2 == 1, format!("Line {at}."))));
    let story = rig.import_chat(&messages, &ON).await;
    let mut player = Player::open(&rig.library, story).await;
    player.enter("/wait").await;
    assert_eq!(rig.server.translated(), ["Line 398.", "Line 400."]);

    let earlier = OnScreen {
        entries: 100..103,
        ..OnScreen::default()
    };
    player.session.look(earlier.clone());
    player.enter("/wait").await;
    assert_eq!(rig.server.translated()[2..], ["Line 100.", "Line 102."]);

    player.quit().await;
    let mut player = Player::open(&rig.reopen().await, story).await;
    let last = player.story.entries.last().unwrap();
    let shown = player.story.translations.entry(last).unwrap();
    assert_eq!(shown.text(), "«Line 400.»");
    player.session.look(earlier);
    let known = last_sent(&player.enter("/wait").await);
    let shown = known.entry(&player.entries().await[100]).unwrap();
    assert_eq!(shown.text(), "«Line 100.»");
    assert_eq!(rig.server.translated().len(), 4);
}

#[tokio::test]
async fn a_turn_cancels_a_translation_on_a_local_server_and_it_is_made_afterwards() {
    let (rig, mut player) = translating(&NO_INPUT).await;
    let gate = Gate::default();
    rig.server.answer_aside(Answer::text("").wait(&gate));
    rig.server.reply("One.");
    player.play("I knock.").await;
    gate.reached().await;
    rig.server.reply("Two.");
    player.play("I wait.").await;
    assert!(player.enter("/wait").await.notices().is_empty());
    assert_eq!(
        stored(&rig, &player).await[1..],
        ["I knock.", "«One.»", "I wait.", "«Two.»"]
    );
}

#[tokio::test]
async fn on_a_local_server_a_reply_is_translated_before_other_work_on_it() {
    let setup = [&NO_INPUT[..], &["/with guide"]].concat();
    let (rig, mut player) = translating(&setup).await;
    let before = rig.server.requests().len();
    rig.server.reply("One.");
    player.play("I knock.").await;
    player.enter("/wait").await;
    let requests = &rig.server.requests()[before..];
    assert!(requests[1].last().contains("Translate into French"));
    assert!(requests[2].last().contains("recap"));
}

#[tokio::test]
async fn stop_cancels_the_translation_of_an_action_or_an_edit() {
    let (rig, mut player) = translating(&ON).await;
    player.play("Je frappe.").await;
    player.enter("/wait").await;
    let before = player.entries().await;
    for line in ["J'attends.", "/edit 1 Je sonne."] {
        let gate = Gate::default();
        rig.server.answer_aside(Answer::text("").wait(&gate));
        player.session.send(Command::parse(line).unwrap());
        gate.reached().await;
        let outcome = player.command(Command::Stop).await;
        match outcome.failure() {
            Some(failed) => assert!(failed.stopped && failed.action.as_deref() == Some(line)),
            None => assert_eq!(outcome.notices(), ["Stopped. The entry is as it was."]),
        }
        assert_eq!(player.entries().await, before);
    }
}

#[tokio::test]
async fn a_kept_draft_has_the_action_as_the_narrator_read_it() {
    let (rig, mut player) = translating(&ON).await;
    rig.server.answer(Answer::text("The door opens a").die());
    assert!(player.enter("Je frappe.").await.failure().unwrap().can_keep);
    player.play("/keep").await;
    let Body::Action(action) = &player.entries().await[1].body else {
        panic!("an action comes before the reply");
    };
    assert_eq!(action.text, "«Je frappe.»");
    assert_eq!(action.original.as_deref(), Some("Je frappe."));

    // With nothing to translate it, an edit is all that there is of the action.
    player.enter("/without translator").await;
    player.enter("/edit 1 I ring.").await;
    assert_eq!(stored(&rig, &player).await[1], "I ring.");
}

#[tokio::test]
async fn only_the_open_panel_is_translated_and_its_controls_send_what_they_did() {
    let setup = [&ON[..], &["/with inventory"]].concat();
    let (rig, mut player) = translating(&setup).await;
    assert_eq!(rig.server.translated(), ["Fog lies on the quay."]);
    player.session.look(OnScreen {
        panels: Panels::Open(Vec::new()),
        ..OnScreen::default()
    });
    player.enter("/wait").await;
    let has = |text: &str| rig.server.translated().iter().any(|it| it == text);
    assert!(has("World") && !has("Present"));

    player.session.look(OnScreen {
        panels: Panels::Open(vec!["World".to_owned()]),
        ..OnScreen::default()
    });
    let shown = last_sent(&player.enter("/wait").await).views(&player.views);
    let text = panels::describe(&shown, |_| true).unwrap();
    assert!(
        text.contains("«PRESENT»") && text.contains("- Odo Farrow"),
        "{text}"
    );
    assert!(
        text.contains("«The Quay»") && text.contains("place=The Quay"),
        "{text}"
    );
    let requests = |views: &[footlight_engine::PluginView]| {
        let elements = Vec::<&Element>::from_iter(views.iter().flat_map(|it| &it.view.elements));
        let controls = elements.into_iter().flat_map(panels::controls);
        Vec::from_iter(controls.map(|control| control.request([]).unwrap()))
    };
    assert_eq!(requests(&shown), requests(&player.views));
}

#[tokio::test]
async fn a_picture_stays_with_its_translated_segment() {
    let (rig, mut player) = translating(&NO_INPUT).await;
    rig.server.reply("A gull lands.\n\nIt leaves.");
    player.play("I wait.").await;
    let known = last_sent(&player.enter("/wait").await);
    let mut reply = player.entries().await.pop().unwrap();
    reply.illustrations.push(Illustration {
        anchor: "gull lands".to_owned(),
        ..Illustration::default()
    });
    let shown = known.entry(&reply).unwrap();
    assert_eq!(shown.illustrations[0].anchor, "«A gull lands.»");
}

#[tokio::test]
async fn an_erased_reply_takes_its_translation_with_it() {
    let (rig, mut player) = translating(&NO_INPUT).await;
    for (line, reply) in [("I knock.", "Kept."), ("/retry", "Regretted.")] {
        rig.server.reply(reply);
        player.play(line).await;
        player.enter("/wait").await;
    }
    let regretted = player.entries().await;
    player.enter("/discard").await;
    let left = rig.library.translated(player.id, regretted).await.unwrap();
    assert_eq!(left[2].text(), "Regretted.");
    assert_eq!(stored(&rig, &player).await[2], "«Kept.»");
}

#[tokio::test]
async fn only_the_latest_texts_of_views_are_kept() {
    let (rig, player) = translating(&ON).await;
    let store = Store::open(&rig.home().join("library.db")).await.unwrap();
    let keys = Vec::from_iter((0_u32..5_000).map(|n| blake3::hash(&n.to_le_bytes())));
    let made = Vec::from_iter(keys.iter().map(|key| Translation {
        key: *key,
        position: None,
        text: "Texte".to_owned(),
    }));
    store
        .add_translations(player.story.head, &made)
        .await
        .unwrap();
    let kept = store.translations(player.id, &keys).await.unwrap();
    assert_eq!((kept.len(), kept[0].0), (4_096, 904));
    assert_eq!(stored(&rig, &player).await, ["«Fog lies on the quay.»"]);
}

#[tokio::test]
async fn paused_background_calls_translate_only_on_request() {
    let (rig, mut player) = translating(&NO_INPUT).await;
    let pause = rig.library.models().change(|settings| {
        settings.background_paused = true;
        Ok(())
    });
    pause.await.unwrap();
    rig.server.reply("One.");
    player.play("I knock.").await;
    player.enter("/wait").await;
    assert_eq!(stored(&rig, &player).await[2], "One.");
    player.enter("/retranslate").await;
    assert_eq!(stored(&rig, &player).await[2], "«One.»");
}
