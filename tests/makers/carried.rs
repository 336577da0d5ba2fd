//! Plugins that a world carries.

use std::path::PathBuf;

use footlight_engine::{Condition, NewStory, Provenance};
use footlight_tests::{Player, Rig};

use crate::install::{probe, rebuild};

/// The Quay with a probe of this id, and the probe's folder.
fn world_carrying(rig: &Rig, id: &str) -> (String, PathBuf) {
    let world = rig.copy_quay();
    let carried = PathBuf::from(&world).join("plugins").join(id);
    footlight_toolchain::copy_folder(&rig.probe_package(id, ""), &carried).unwrap();
    (world, carried)
}

fn is_on(player: &Player) -> bool {
    let mut active = player.story.composition.active();
    active.any(|choice| choice.plugin.manifest.id == probe())
}

#[tokio::test]
async fn it_runs_only_once_approved_and_only_in_its_world() {
    let rig = Rig::new().await;
    let (folder, _) = world_carrying(&rig, "probe");
    let mut player = rig.play_in(&folder, &[]).await;
    assert!(!is_on(&player) && player.opening.notices().concat().contains("approv"));

    let world = rig.library.find_world(&folder).unwrap();
    let [offer] = &rig.library.offers_of(&world).unwrap()[..] else {
        panic!("one plugin is carried");
    };
    assert!(!offer.is_approved && offer.provenance == Provenance::World(world.info.id.clone()));
    rig.library.accept(offer).await.unwrap();
    assert_eq!(
        player.play("I knock.").await.notices(),
        ["probe is now on."]
    );
    assert!(is_on(&player) && !is_on(&rig.play(&[]).await));
    assert!(rig.library.offers_of(&world).unwrap().is_empty());
}

#[tokio::test]
async fn another_component_in_the_world_is_asked_about_and_the_approved_one_stays() {
    let rig = Rig::new().await;
    let (folder, carried) = world_carrying(&rig, "probe");
    let offers = || {
        rig.library
            .offers_of(&rig.library.find_world(&folder).unwrap())
            .unwrap()
    };
    let approved = offers().remove(0);
    rig.library.accept(&approved).await.unwrap();
    rebuild(&carried);
    assert!(!offers()[0].is_approved);
    let story = NewStory::new(rig.library.find_world(&folder).unwrap());
    let composition = rig.library.preview(&story).unwrap();
    let running = composition
        .active()
        .find(|choice| choice.plugin.manifest.id == probe());
    assert!(running.unwrap().plugin.component == approved.plugin.component);
}

#[tokio::test]
async fn it_cannot_take_the_place_of_a_bundled_plugin() {
    let rig = Rig::new().await;
    let (folder, _) = world_carrying(&rig, "memory");
    let offers = rig
        .library
        .offers_of(&rig.library.find_world(&folder).unwrap());
    assert!(
        offers
            .err()
            .unwrap()
            .to_string()
            .contains("belongs to one of Footlight's own")
    );
}

#[tokio::test]
async fn a_shipped_worlds_plugin_waits_for_approval_like_any_other() {
    let rig = Rig::new().await;
    let listed = rig.library.plugins();
    let waiting = Vec::from_iter(
        listed
            .iter()
            .filter(|listed| listed.condition == Condition::Waiting),
    );
    assert!(!waiting.is_empty());
    for listed in waiting {
        assert!(matches!(listed.provenance, Some(Provenance::World(_))));
        assert!(
            !rig.library
                .catalog()
                .plugins
                .contains_key(&listed.id.parse().unwrap())
        );
    }
}
