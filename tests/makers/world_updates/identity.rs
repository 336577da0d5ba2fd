//! Telling that a world, its folder or a character is still the same one.

use std::fs;
use std::path::Path;

use footlight_tests::{Player, QUAY, Rig};
use footlight_toolchain::copy_folder;

use super::{edit, next_notice, prompt};

#[tokio::test]
async fn worlds_named_in_other_scripts_do_not_replace_each_other() {
    let (author, player) = (Rig::new().await, Rig::new().await);
    for name in ["Тихий дом", "夜の町"] {
        let folder = author.library.add_world(name, None).await.unwrap();
        let zip = author.library.export_world(&folder, None).await.unwrap();
        fs::remove_dir_all(folder).unwrap();
        author.library.reload_catalog().await.unwrap();
        player
            .library
            .receive(&zip, &Default::default())
            .await
            .unwrap();
    }
    for (id, name) in [("тихий-дом", "Тихий дом"), ("夜の町", "夜の町")] {
        assert_eq!(player.library.find_world(id).unwrap().info.name, name);
    }
}

#[tokio::test]
async fn an_unrelated_world_with_the_same_id_is_no_update() {
    let rig = Rig::new().await;
    let folder = rig.home().join("worlds/quay");
    copy_folder(QUAY.as_ref(), &folder).unwrap();
    rig.library.reload_catalog().await.unwrap();
    let mut player = rig.play_in("quay", &[]).await;

    fs::remove_dir_all(folder).unwrap();
    rig.write("home/worlds/quay/world.yaml", "name: Mars\nsummary: Red.");
    rig.write("home/worlds/quay/WORLD.md", "Dust.");
    rig.library.reload_catalog().await.unwrap();
    let refused = player.enter("/update").await;
    let [refusal] = refused.notices()[..] else {
        panic!("{:?}", refused.notices());
    };
    assert!(refusal.contains("nothing in common"), "{refusal}");
    assert_eq!(player.play("I knock.").await.notices(), [""; 0]);
    assert!(!rig.server.last_request().text().contains("Dust."));
}

/// A version of the Quay beside the one that is followed.
fn version(rig: &Rig, name: &str) -> std::path::PathBuf {
    let folder = rig.home().with_file_name(name);
    copy_folder(QUAY.as_ref(), &folder).unwrap();
    let manifest = fs::read_to_string(folder.join("world.yaml")).unwrap();
    fs::write(
        folder.join("world.yaml"),
        format!("version: {name}\n{manifest}"),
    )
    .unwrap();
    folder
}

async fn until_following(player: &mut Player, version: &str) {
    let wanted = format!("The story now follows The Quay {version} ");
    while !next_notice(player).await.message.starts_with(&wanted) {}
}

#[tokio::test]
async fn a_folder_is_still_followed_after_it_is_replaced_or_deleted_and_put_back() {
    let rig = Rig::new().await;
    rig.library.watch().await.unwrap();
    let world = rig.copy_quay();
    let mut player = rig.play_in(&world, &[]).await;

    let swapped = version(&rig, "swapped");
    fs::rename(&world, Path::new(&world).with_file_name("old")).unwrap();
    fs::rename(swapped, &world).unwrap();
    until_following(&mut player, "swapped").await;
    edit(&rig, "world/world.yaml", "swapped", "edited");
    until_following(&mut player, "edited").await;

    fs::remove_dir_all(&world).unwrap();
    let said = player.enter("/update").await.notices().concat();
    assert!(said.contains("which is no longer there"), "{said}");
    copy_folder(&version(&rig, "copied"), world.as_ref()).unwrap();
    until_following(&mut player, "copied").await;
    edit(&rig, "world/world.yaml", "copied", "last");
    until_following(&mut player, "last").await;
}

#[tokio::test]
async fn a_character_who_is_only_renamed_stays_one_character() {
    let rig = Rig::new().await;
    let world = rig.copy_quay();
    let cast = "world/characters/characters.yaml";
    rig.write(
        cast,
        "- {name: Wren, description: Counts things., playable: true}\n\
         - {name: Odo Farrow, description: Stamps things.}",
    );
    let mut player = rig.play_in(&world, &[]).await;
    for file in [cast, "world/world.yaml"] {
        edit(&rig, file, "Odo Farrow", "Tace Orrin");
    }
    edit(&rig, cast, "Wren", "Juniper");
    player.enter("/update").await;
    edit(&rig, cast, "Counts things", "Counts twice");
    player.enter("/update").await;

    let state = player.state().await;
    let names = Vec::from_iter(state.characters().into_iter().map(|it| it.name));
    assert_eq!(names, ["Juniper", "Tace Orrin"]);
    let present = state.scene().present;
    assert!(
        present.iter().any(|it| it.name == "Tace Orrin"),
        "{present:?}"
    );
    let sent = prompt(&rig, &mut player).await;
    assert!(
        sent.contains("Counts twice") && !sent.contains("Odo"),
        "{sent}"
    );
}
