//! Starting from anything in the vault, and adding it to a story.

use footlight_engine::vault::Scenario;
use footlight_tests::QUAY;

use super::*;

const PORTRAIT: &[u8] = br#"<svg xmlns="http://www.w3.org/2000/svg" width="3" height="4"/>"#;

fn scenario(name: &str, pack: &str) -> VaultItem {
    let scenario = Scenario {
        summary: "SUMMARY-TEXT".into(),
        setting: "{{user}} and {{char}} are snowed in.".into(),
        openings: vec!["Snow, {{user}}.".into()],
        pack: Some(pack.to_owned()),
    };
    VaultItem::new(name, Material::Scenario(scenario))
}

#[tokio::test]
async fn the_other_greetings_are_attempts_at_the_first_reply() {
    let rig = Rig::new().await;
    let card = Card {
        greetings: vec!["Early, {{user}}.".into(), "Late.".into(), "Soaked.".into()],
        group_greetings: vec!["One at a time.".into()],
        ..Card::default()
    };
    let ids = save(&rig, [character("Orla", card)]).await;
    let mut story = rig.library.vault().new_story(&ids).await.unwrap();
    assert_eq!(story.world.openings.len(), 3);
    story.opening = 1;
    let (id, _) = rig.library.create(&story).await.unwrap();
    let mut player = Player::open(&rig.library, id).await;
    assert_eq!(player.texts().await, ["Late."]);
    player.enter("/reply 1").await;
    assert_eq!(player.texts().await, ["Early, Traveller."]);
    player.enter("/wait").await;
    assert_eq!(rig.server.requests().len(), 0);
    lacks(&format!("{:?}", player.views), &["import"]);
    has(
        &player.enter("/update").await.notices().concat(),
        &["from the vault"],
    );

    let mut player = begin(&rig, story).await;
    player.enter("/reply 3").await;
    let request = turn(&rig, &mut player, "I drip.").await;
    has(&request.text(), &["Soaked.", "Here with Traveller: Orla"]);
    lacks(&request.text(), &["Late.", "Early"]);
}

#[tokio::test]
async fn a_scenarios_opening_that_changes_the_scene_is_the_only_one_with_a_notice() {
    let rig = Rig::new().await;
    let mut inn = scenario("The Inn", "low-cost");
    if let Material::Scenario(inn) = &mut inn.material {
        inn.openings = vec!["[scene: The Weir]\nRain.".into(), "Sun.".into()];
    }
    let ids = save(&rig, [inn]).await;
    let story = rig.library.vault().new_story(&ids).await.unwrap();
    let (id, notices) = rig.library.create(&story).await.unwrap();
    has(&format!("{notices:?}"), &["cannot be flipped to"]);
    let player = Player::open(&rig.library, id).await;
    assert_eq!(player.texts().await, ["Rain."]);
    assert_eq!(player.state().await.scene().place.unwrap(), "The Weir");
}

#[tokio::test]
async fn a_scenario_brings_what_it_links_to_and_says_what_is_missing() {
    let rig = Rig::new().await;
    let vault = rig.library.vault();
    let card = Card {
        scenario: "CARD-SCENARIO".into(),
        linked_book: "marsh notes".into(),
        book: Some(book(&[("", "It is autumn.")])),
        ..greeting("Well?")
    };
    let (mut orla, wren) = (character("Orla", card), persona("Wren", ""));
    let (gone, mut inn) = (lorebook("Gone", &[]), scenario("The Inn", "no-such-pack"));
    let picture = blake3::hash(PORTRAIT).to_string();
    orla.picture = Some(picture.clone());
    orla.links = vec![inn.id];
    inn.links = vec![orla.id, wren.id, gone.id];
    vault
        .save(vec![orla.into()], &[PORTRAIT.to_vec()])
        .await
        .unwrap();
    let notes = lorebook("Marsh Notes", &[("", "It is autumn."), ("eel", "EELS.")]);
    let [inn, gone, ..] = save(&rig, [inn, gone, wren, notes]).await;
    vault.delete(gone).await.unwrap();

    let story = vault.new_story(&[inn]).await.unwrap();
    let (_, notices) = rig.library.create(&story).await.unwrap();
    let notices = String::from_iter(notices.into_iter().map(|it| it.message));
    has(
        &notices,
        &["The Inn links to something", "\"no-such-pack\""],
    );
    let listed = rig.library.stories().await.unwrap().remove(0);
    assert_eq!(
        (&*listed.title, listed.cover.as_ref()),
        ("The Inn", Some(&picture))
    );

    let mut player = begin(&rig, story).await;
    assert_eq!(player.texts().await, ["Snow, Wren."]);
    assert_eq!(player.state().await.characters()[1].portrait, Some(picture));
    let text = turn(&rig, &mut player, "I catch an eel.").await.text();
    has(&text, &["Wren and Orla are snowed in.", "EELS."]);
    lacks(&text, &["CARD-SCENARIO", "SUMMARY-TEXT"]);
    assert_eq!(text.matches("It is autumn.").count(), 1);
}

#[tokio::test]
async fn what_cannot_make_a_story_is_refused() {
    let rig = Rig::new().await;
    let vault = rig.library.vault();
    let items = [
        persona("Wren", ""),
        persona("Tam", ""),
        scenario("Inn", "low-cost"),
    ];
    let [wren, tam, inn] = save(&rig, items).await;
    let refusal = async |ids: &[VaultId]| vault.new_story(ids).await.err().unwrap().to_string();
    has(
        &refusal(&[wren, tam]).await,
        &["one persona. Choose Wren or Tam."],
    );
    has(&refusal(&[]).await, &["Choose something"]);
    has(
        &refusal(&[VaultId::generate()]).await,
        &["no longer in the vault"],
    );
    let story = rig.create(QUAY, &[]).await.unwrap();
    let refusal = vault.add_to_story(inn, story).await.unwrap_err();
    has(&refusal.to_string(), &["Inn is a scenario"]);

    vault.set_usual_persona(Some(tam)).await.unwrap();
    let story = vault.new_story(&[inn]).await.unwrap();
    assert_eq!(
        (&*story.pack, &*story.opening_text(0)),
        ("low-cost", "Snow, Tam.")
    );
}

#[tokio::test]
async fn a_world_comes_before_a_card_of_its_name_and_the_last_changed_card_wins() {
    let rig = Rig::new().await;
    save(&rig, [character("Orla", greeting("Old."))]).await;
    let later = [
        character("Orla", greeting("New.")),
        character("salt-ledger", greeting("A card.")),
    ];
    let [orla, _] = save(&rig, later).await;
    let start = async |name: &str| rig.library.start_from(name, &[]).await;
    let story = start("orla").await.unwrap();
    assert_eq!(story.opening_text(0), "New.");
    has(
        &story.notices.concat(),
        &["could mean 2 items", "changed last"],
    );
    assert!(start(&orla.to_string()).await.unwrap().notices.is_empty());
    assert_eq!(
        start("salt-ledger").await.unwrap().world.info.id,
        "salt-ledger"
    );
    assert!(start("Nobody").await.is_err());
}

#[tokio::test]
async fn guests_in_a_world_are_present_and_stay_when_the_world_is_updated() {
    let rig = Rig::new().await;
    let card = Card {
        book: Some(book(&[("", "{{char}} came by boat.")])),
        ..greeting("UNUSED")
    };
    let items = [
        character("Orla", card),
        persona("Tam", ""),
        persona("Bo", "Tall."),
    ];
    let [orla, tam, bo] = save(&rig, items).await;
    let world = rig.copy_quay();
    let mut story = rig.library.start_from(&world, &[orla, tam]).await.unwrap();
    rig.library.vault().bring(&mut story, &[bo]).await.unwrap();
    "low-cost".clone_into(&mut story.pack);
    let mut player = begin(&rig, story).await;
    has(
        &player.enter("/update").await.notices().concat(),
        &["the latest version"],
    );

    rig.write("world/WORLD.md", "The quay has flooded.");
    player.enter("/update").await;
    let text = turn(&rig, &mut player, "I wait.").await.text();
    let expected = [
        "The quay has flooded.",
        "The reader plays Bo. Tall.",
        "Here with Bo: Odo Farrow, Orla",
        "Orla came by boat.",
    ];
    has(&text, &expected);
    lacks(&text, &["UNUSED", "Tam"]);
}

#[tokio::test]
async fn adding_to_a_story_twice_makes_no_duplicates_and_replaces_nobodys_lore() {
    let rig = Rig::new().await;
    let vault = rig.library.vault();
    let keeper = |name, toll| {
        let card = Card {
            book: Some(book(&[("toll", toll)])),
            ..greeting("Well?")
        };
        character(name, card)
    };
    let mut player = play(&rig, [keeper("Orla", "{{char}} wants a riddle.")]).await;
    let items = [
        keeper("Tobbin", "{{char}} wants eels."),
        lorebook("River", &[("toll", "Tolls are old.")]),
        persona("Wren", "Tall."),
        persona("Orla", ""),
    ];
    let [tobbin, river, wren, namesake] = save(&rig, items).await;
    for _ in 0..2 {
        for (id, message) in [
            (tobbin, "Tobbin is in the cast of Orla, with 1 lore entry."),
            (river, "Orla has 1 lore entry from that lorebook."),
            (wren, "You now play Wren."),
        ] {
            let joined = vault.add_to_story(id, player.id).await.unwrap();
            assert_eq!((&*joined.message, joined.notices.len()), (message, 0));
        }
    }
    let refusal = vault.add_to_story(namesake, player.id).await.unwrap_err();
    has(&refusal.to_string(), &["Someone else in this story"]);

    let request = turn(&rig, &mut player, "What toll?").await;
    for lore in [
        "Orla wants a riddle.",
        "Tobbin wants eels.",
        "Tolls are old.",
    ] {
        assert_eq!(request.text().matches(lore).count(), 1, "{lore}");
    }
    has(request.system(), &["The reader plays Wren. Tall."]);
    assert_eq!(player.state().await.characters().len(), 3);
}
