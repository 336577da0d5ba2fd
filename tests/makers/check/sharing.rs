//! The starter, packing, and importing worlds and packs.

use std::fs;
use std::path::{Path, PathBuf};

use footlight_engine::check::new_world;
use footlight_engine::content::{Contents, Source};
use footlight_engine::{ImportOptions, Installed, InstalledKind, Received};
use footlight_tests::Rig;

use super::world;

fn starter(rig: &Rig, name: &str) -> PathBuf {
    let folder = rig.home().with_file_name("ferry");
    new_world(&folder, name).unwrap();
    folder
}

async fn install(rig: &Rig, path: &Path) -> Installed {
    match rig
        .library
        .receive(path, &ImportOptions::default())
        .await
        .unwrap()
    {
        Received::Installed(installed) => installed,
        other => panic!("{other:?}"),
    }
}

async fn refusal(rig: &Rig, path: &Path) -> String {
    rig.library
        .receive(path, &ImportOptions::default())
        .await
        .unwrap_err()
        .to_string()
}

#[tokio::test(flavor = "multi_thread")]
async fn the_starter_passes_plays_and_overwrites_nothing() {
    let rig = Rig::new().await;
    let name = "off: \"Été\" #1";
    let folder = starter(&rig, name);
    let checked = rig.library.check(&folder).await;
    assert_eq!((checked.problems, checked.warnings), (vec![], vec![]));
    assert_eq!((&*checked.id, &*checked.name), ("ferry", name));

    let files = Contents::of(&Source::open(&folder).unwrap()).unwrap().files;
    for file in files.iter().filter(|file| !file.ends_with("WORLD.md")) {
        let text = fs::read_to_string(folder.join(file)).unwrap();
        let schema = text
            .lines()
            .next()
            .unwrap()
            .split_once("$schema=")
            .unwrap()
            .1;
        assert!(
            folder.join(file).with_file_name(schema).is_file(),
            "{schema}"
        );
    }

    let mut player = rig
        .play_in(folder.to_str().unwrap(), &["/with lorebook"])
        .await;
    rig.server.reply("She shrugs.");
    player.play("I ask about the bell.").await;
    assert!(rig.server.last_request().text().contains("rang by itself"));

    assert!(
        new_world(&folder, "Other")
            .unwrap_err()
            .to_string()
            .contains("already exists")
    );
    assert_eq!(rig.library.check(&folder).await.name, name);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_packed_world_reaches_another_library_whole() {
    let (author, player) = (Rig::new().await, Rig::new().await);
    let folder = starter(&author, "Ferry");
    let packed = author
        .library
        .pack_world(&folder, Some(&folder))
        .await
        .unwrap();
    assert_eq!(
        (packed.path.file_name().unwrap(), packed.files),
        ("ferry.zip".as_ref(), 8)
    );

    let download = player.write("download", fs::read(&packed.path).unwrap());
    let installed = install(&player, &download).await;
    assert_eq!(
        (installed.kind, &*installed.id),
        (InstalledKind::World, "ferry")
    );
    assert_eq!((installed.replaced, installed.warnings), (None, vec![]));
    let theirs = player.library.find_world("ferry").unwrap();
    let ours = author.library.open_world(&folder).unwrap();
    assert_eq!(
        (&theirs.lore, &theirs.characters),
        (&ours.lore, &ours.characters)
    );
    assert!(
        player
            .home()
            .join("worlds/ferry/.footlight/schemas/world.json")
            .is_file()
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn what_is_broken_or_unbuilt_is_not_packed() {
    let rig = Rig::new().await;
    let zip = rig.home().with_file_name("out.zip");
    let unbuilt = [
        ("world.yaml", "name: W\nsummary: S"),
        ("plugins/tide/Cargo.toml", ""),
        (
            "plugins/tide/plugin.yaml",
            "name: T\nversion: 1\nsummary: S",
        ),
    ];
    for (files, why) in [
        (&[("world.yaml", "name: W")][..], "summary"),
        (&unbuilt, "not built"),
    ] {
        let refused = rig
            .library
            .pack_world(&world(&rig, files), Some(&zip))
            .await;
        assert!(refused.unwrap_err().to_string().contains(why));
        assert!(!zip.exists());
    }
    let folder = starter(&rig, "Ferry");
    let onto_text = rig
        .library
        .pack_world(&folder, Some(&folder.join("WORLD.md")))
        .await;
    assert!(onto_text.unwrap_err().to_string().contains("is not a zip"));
}

#[tokio::test(flavor = "multi_thread")]
async fn an_import_keeps_the_world_that_it_replaces() {
    let rig = Rig::new().await;
    rig.write(
        "home/worlds/my copy/world.yaml",
        "id: w\nname: Mine\nsummary: S",
    );
    rig.write("home/worlds/my copy/WORLD.md", "My own words.");
    rig.write("home/worlds/my copy/.notes", "Mine too.");

    let broken = world(&rig, &[("prompts/host/note.liquid", "{% if %}")]);
    assert!(refusal(&rig, &broken).await.contains("note.liquid:1:"));
    assert!(rig.home().join("worlds/my copy").exists() && !rig.home().join("worlds/w").exists());

    let sound = world(&rig, &[("prompts/host/note.liquid", "{{ note }}")]);
    let first = install(&rig, &sound).await.replaced.unwrap();
    let second = install(&rig, &rig.home().join("worlds/w"))
        .await
        .replaced
        .unwrap();
    assert_eq!(
        fs::read_to_string(first.join("my copy/.notes")).unwrap(),
        "Mine too."
    );
    assert!(second.join("w/world.yaml").is_file());
    assert_eq!(rig.library.find_world("w").unwrap().info.name, "W");
}

#[tokio::test(flavor = "multi_thread")]
async fn another_world_in_the_way_leaves_everything_as_it_was() {
    let rig = Rig::new().await;
    let others = [("w", "id: other"), ("older", "id: w")]
        .map(|(folder, id)| rig.write(&format!("home/worlds/{folder}/world.yaml"), id));
    assert!(
        refusal(&rig, &world(&rig, &[]))
            .await
            .contains("is in the way")
    );
    assert_eq!(
        others.map(|path| fs::read_to_string(path).unwrap()),
        ["id: other", "id: w"]
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn packs_are_installed_and_plugins_wait_for_approval() {
    let rig = Rig::new().await;
    rig.write("home/packs/brisk.yml", "name: Mine\nsummary: S");
    let installed = install(
        &rig,
        &rig.write("Brisk.json", r#"{"name": "Brisk", "summary": "S"}"#),
    )
    .await;
    assert_eq!(installed.kind, InstalledKind::Pack);
    assert!(installed.replaced.unwrap().join("brisk.yml").is_file());
    assert_eq!(rig.library.catalog().pack("brisk").unwrap().name, "Brisk");
    let misspelt = rig.write("slow.yaml", "name: Slow\nsumary: S");
    assert!(
        refusal(&rig, &misspelt)
            .await
            .contains("Did you mean \"summary\"?")
    );

    let received = rig
        .library
        .receive(&rig.probe_package("tide", ""), &ImportOptions::default())
        .await;
    assert!(matches!(received, Ok(Received::Plugin)));
    assert!(!rig.home().join("plugins/tide").exists());

    let book = rig.write(
        "world.json",
        r#"{"entries": {"0": {"key": ["a"], "content": "A"}}}"#,
    );
    let received = rig.library.receive(&book, &ImportOptions::default()).await;
    assert!(matches!(received, Ok(Received::File(_))));
}
