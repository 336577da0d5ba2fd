//! The host enforces composition when a story is created, opened or changed.

use footlight_engine::NewStory;
use footlight_tests::{Answer, Player, QUAY, Rig};

const NARRATES: &str = "provides: [narration]";

async fn with_two_bards() -> Rig {
    let mut rig = Rig::new().await;
    rig.install_probe("bard", NARRATES).await;
    rig.install_probe("skald", NARRATES).await;
    rig.write(
        "home/packs/duet.yaml",
        "name: Duet\nsummary: Two voices.\nplugins: [bard, skald]\n",
    );
    rig.library = rig.reopen().await;
    rig
}

#[tokio::test]
async fn a_pack_makes_the_calls_that_it_says_and_the_narrators_is_first() {
    for (pack, calls) in [
        ("traditional-story", 4),
        ("low-cost", 2),
        ("creative-writing", 4),
    ] {
        let rig = Rig::with_context(32_768).await;
        rig.server.answer_asides_with(|request| {
            let suggestions =
                r#"{"recap": "Fog.", "choice": "Stay?", "actions": ["Go.", "Stay.", "Call."]}"#;
            Some(Answer::text(match request.raw.contains("recap") {
                true => suggestions,
                false => r#"{"blocks": {}, "facts": []}"#,
            }))
        });
        let mut story = NewStory::new(rig.library.find_world("salt-ledger").unwrap());
        pack.clone_into(&mut story.pack);
        assert_eq!(rig.library.preview(&story).unwrap().calls_per_turn, calls);
        let id = rig.library.create(&story).await.unwrap().0;
        let mut player = Player::open(&rig.library, id).await;
        player.enter("/wait").await;
        for turn in 0..2 {
            player.play("The night book is opened.").await;
            assert_eq!(player.enter("/wait").await.notices(), [""; 0]);
            let asides = rig
                .server
                .requests()
                .into_iter()
                .map(|request| request.is_aside());
            let expected = Vec::from_iter((0..calls).map(|call| call > 0));
            assert_eq!(
                Vec::from_iter(asides.skip(turn * calls as usize)),
                expected,
                "{pack}"
            );
        }
    }
}

#[tokio::test]
async fn two_narrators_in_one_layer_are_refused_by_name() {
    let rig = with_two_bards().await;
    let world = rig.copy_quay();
    rig.write(
        "world/world.yaml",
        "name: Two\nsummary: Two.\npluginPolicy:\n  requested: [bard, skald]\n",
    );
    for (world, setup, place) in [
        (QUAY, &["/with bard", "/with skald"][..], ""),
        (QUAY, &["/pack duet"], "duet.yaml:3"),
        (&world, &[], "world.yaml:4"),
    ] {
        let error = rig.create(world, setup).await.unwrap_err().to_string();
        assert!(
            ["bard", "skald", place]
                .iter()
                .all(|part| error.contains(part)),
            "{error}"
        );
    }
    assert!(rig.library.stories().await.unwrap().is_empty());

    let mut player = rig.play(&[]).await;
    let outcome = player.enter("/pack duet").await;
    assert!(outcome.notices()[0].contains("bard") && outcome.notices()[0].contains("skald"));
    assert_eq!(player.story.pack_name, "Low Cost");
}

#[tokio::test]
async fn turning_on_another_narrator_displaces_the_first_and_says_so() {
    let rig = with_two_bards().await;
    let mut player = rig.play(&[]).await;
    let outcome = player.enter("/with bard").await;
    assert!(outcome.notices()[0].contains("bard") && outcome.notices()[0].contains("Narrator"));
    player.enter("/set bard.narrate=say A song.").await;
    player.play("I listen.").await;
    assert_eq!(player.texts().await[2], "A song.");
    assert!(rig.server.requests().is_empty());
}

#[tokio::test]
async fn a_story_whose_plugin_is_missing_opens_and_keeps_its_data() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "").await;
    let mut player = rig
        .play(&[
            "/with probe",
            "/set probe.prepare=count turns",
            "/set probe.view=scan",
        ])
        .await;
    player.play("One.").await;
    let id = player.id;
    player.quit().await;

    rig.library
        .remove_plugin(&"probe".parse().unwrap())
        .await
        .unwrap();
    let mut player = Player::open(&rig.library, id).await;
    assert!(player.opening.notices()[0].contains("probe"));
    player.play("Two.").await;
    player.quit().await;

    rig.install_probe("probe", "").await;
    assert_eq!(
        Player::open(&rig.library, id)
            .await
            .probe_view("probe")
            .await,
        ["turns=1"]
    );
}

#[tokio::test]
async fn a_story_needs_nothing_of_its_world_once_it_has_begun() {
    let rig = Rig::new().await;
    let world = rig.copy_quay();
    let id = rig.create(&world, &[]).await.unwrap();
    std::fs::remove_dir_all(world).unwrap();
    Player::open(&rig.reopen().await, id)
        .await
        .play("I knock.")
        .await;
    assert!(rig.server.last_request().system().contains("end of autumn"));
}

#[tokio::test]
async fn everything_that_ships_loads_and_plays_in_every_pack() {
    let rig = Rig::with_context(32_768).await;
    let catalog = rig.library.catalog();
    assert!(catalog.broken.is_empty() && !catalog.worlds().is_empty() && catalog.packs.len() >= 2);
    for (id, world) in &catalog.worlds() {
        for offer in rig.library.offers_of(world).unwrap() {
            rig.library.accept(&offer).await.unwrap();
        }
        let packs = catalog.packs.keys();
        for pack in packs.filter(|pack| world.info.allows_pack(pack)) {
            let mut player = rig.play_in(id, &[&format!("/pack {pack}")]).await;
            assert!(player.opening.notices().is_empty());
            // The server answers in prose even where JSON is asked for.
            let outcome = player.play("I look around.").await;
            let notices = outcome.notices();
            assert!(
                notices.iter().all(|notice| notice.contains("not usable")),
                "{notices:?}"
            );
        }
    }
}
