use footlight_screens::{BadgeTone, Look, PartKind, Pictures, Play};
use footlight_tests::{Answer, Gate, Rig};
use serde_json::json;
use slint::platform::Key;
use slint::{ComponentHandle, Model};

use crate::play::{played, playing};
use crate::window::Window;

#[tokio::test(flavor = "multi_thread")]
async fn plugins_share_a_tab_whose_cards_stay_open() {
    let rig = Rig::new().await;
    let world = rig.copy_quay();
    let items = "- {name: Coin, quantity: 10}\n- {name: Lamp, description: Dented brass.}\n";
    rig.write("world/data/items.yaml", items);
    let story = rig.create(&world, &["/with inventory"]).await.unwrap();
    let window = Window::open(&rig.library, Some(story));
    window.sees("Lamp").await;
    let tabs = window.with(|window| {
        let panels = window.global::<Play>().get_panels();
        Vec::from_iter(panels.iter().map(|view| view.title))
    });
    assert_eq!(tabs, ["World"]);
    assert!(!window.labels().contains(&"Dented brass.".to_owned()));

    window.press("Lamp").await;
    window.sees("Dented brass.").await;
    window.press("Correct the scene").await;
    window.fill("Place", "The Cellar").await;
    window.press("Submit").await;
    window.no_longer_sees("Submit").await;
    window.sees("The Cellar").await;

    // Once equipped, the lamp is listed first.
    window.press("Equip").await;
    window.sees("Unequip").await;
    window.sees("Dented brass.").await;
    window.press("Lamp").await;
    window.no_longer_sees("Dented brass.").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_world_tab_opens_with_the_scene_as_one_card() {
    let rig = Rig::new().await;
    let setup = ["/pack low-cost", "/with world-tracker"];
    let story = rig.create("salt-ledger", &setup).await.unwrap();
    let window = Window::open(&rig.library, Some(story));
    window.sees("Picture in World").await;
    let (kind, place, looks) = window.with(|window| {
        let parts = window
            .global::<Play>()
            .get_panels()
            .row_data(0)
            .unwrap()
            .parts;
        let first = parts.row_data(0).unwrap();
        let looks = Vec::from_iter(parts.iter().map(|part| part.card.look));
        (first.kind, first.card.title, looks)
    });
    assert_eq!(
        (kind, place.as_str()),
        (PartKind::Scene, "The Customs House")
    );
    for look in [Look::Person, Look::Line, Look::Open] {
        assert!(looks.contains(&look), "{look:?}");
    }
}

/// The opacity of a corner and of the middle of someone's avatar, once it has a face.
async fn face_of(window: &Window, name: &'static str) -> [u8; 2] {
    let opacities = window.until(move |window| {
        let pictures = window.global::<Pictures>();
        let id = pictures.invoke_portrait_of(name.into(), 0);
        let face = pictures.invoke_face(id, 0).to_rgba8()?;
        let middle = (face.height() / 2 * face.width() + face.width() / 2) as usize;
        Some([face.as_slice().last()?.a, face.as_slice()[middle].a])
    });
    opacities.await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_person_has_the_portrait_that_the_world_gives() {
    let rig = Rig::new().await;
    let setup = ["/pack low-cost", "/with world-tracker"];
    let story = rig.create("last-tram", &setup).await.unwrap();
    let window = Window::open(&rig.library, Some(story));
    window.press("Kit Amadi").await;
    window.sees("Portrait of Kit Amadi").await;
    assert_eq!(face_of(&window, "Kit Amadi").await, [0, 255]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_drawn_portrait_arrives_in_the_world_tab_and_follows_undo() {
    let rig = Rig::new().await;
    rig.bind_image().await;
    let (window, _) = playing(&rig, &["/with world-tracker", "/with illustrator"]).await;
    window.press("Odo Farrow").await;
    window.sees("Not here").await;
    window.send("/portrait Odo").await;
    window.sees("Portrait of Odo Farrow").await;
    assert_eq!(face_of(&window, "Odo Farrow").await, [0, 255]);
    window.until_idle().await;
    window.press("Undo").await;
    window.no_longer_sees("Portrait of Odo Farrow").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_file_becomes_a_portrait_from_a_persons_card() {
    let rig = Rig::new().await;
    let (window, _) = playing(&rig, &["/with world-tracker"]).await;
    let file = rig.write("face.svg", "Words.");
    window.press("Odo Farrow").await;
    window.press("Portrait…").await;
    window.holds("Character or place", "Odo Farrow").await;
    window.fill("Picture", file.to_str().unwrap()).await;
    window.press("Use this file").await;
    window.sees("face.svg is not").await;
    let face = r#"<svg xmlns="http://www.w3.org/2000/svg" width="3" height="4"/>"#;
    std::fs::write(file, face).unwrap();
    window.until_idle().await;
    window.press("Use this file").await;
    window.sees("Enlarge Portrait of Odo Farrow").await;
    window.press("Close the pictures").await;
    window.sees("Portrait of Odo Farrow").await;
    window.until_idle().await;
    window.press("Undo").await;
    window.no_longer_sees("Portrait of Odo Farrow").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn badges_show_under_their_reply_and_on_the_stage() {
    let rig = Rig::new().await;
    let (window, _) = playing(&rig, &["/with inventory", "/with scene-stage"]).await;
    let cost = json!({"changes": [{"op": "remove", "item": "Coin", "quantity": 2}]});
    rig.server.answer(Answer::tool("change-inventory", cost));
    window.send("I pay.").await;
    window.sees("−2 Coin").await;
    window.until_idle().await;
    rig.server.reply("Odo nods.");
    window.send("I wait.").await;
    window.sees("Odo nods.").await;
    window.no_longer_sees("−2 Coin").await;

    window.press("Show the transcript").await;
    window.sees("−2 Coin").await;
    let tone = window.with(|window| {
        let reply = window.global::<Play>().get_entries().row_data(2).unwrap();
        reply.badges.row_data(0).unwrap().tone
    });
    assert_eq!(tone, BadgeTone::Loss);
}

#[tokio::test(flavor = "multi_thread")]
async fn badges_that_come_later_move_nothing() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "permissions: {story: public, models: [utility]}")
        .await;
    let job = "/set probe.job=ask utility; times 12 badge Something-changed; badge Last";
    let gate = Gate::default();
    rig.server.answer_aside(Answer::text("Yes.").wait(&gate));
    let (window, _) = playing(&rig, &["/with probe", job]).await;
    let top = || window.top_of("Fog lies on the quay.");
    window.sees("Working: probe").await;
    let before = top().await;
    gate.open();
    window.sees("Something-changed").await;
    assert_eq!(top().await, before);

    window.press("Show all changes").await;
    window.sees("Last").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_numbered_card_is_picked_by_click_or_key_beside_the_suggestions() {
    let rig = Rig::new().await;
    let (window, story) = playing(&rig, &["/with reply-variants", "/with guide"]).await;
    rig.server.answer_asides_with(|request| {
        let guide =
            json!({"recap": "Fog.", "choice": "Well?", "actions": ["I go.", "I stay.", "I sit."]});
        Some(Answer::whole(&match request.raw.contains("recap") {
            true => guide.to_string(),
            false => "Version 1:\nA hinge groans.\n\nIt gives.\n\nVersion 2:\nLight spills out."
                .to_owned(),
        }))
    });
    rig.server.reply("The door opens.");
    window.send("I knock.").await;
    window.sees("A hinge groans. It gives.").await;
    window.press("More").await;
    window.sees("A hinge groans.\n").await;

    window.press("Use (number 3)").await;
    window.sees("2 / 2").await;
    window.sees("I stay.").await;
    window.sees("Use (number 2)").await;
    window.until_idle().await;
    window.chord(Key::Alt, "2");
    window.holds("Your action", "I stay.").await;
    window.chord(Key::Control, "2");
    window.sees("3 / 3").await;
    window.holds("Your action", "I stay.").await;
    assert!(played(&rig, story).await[1].starts_with("A hinge groans."));
}
