//! A story taking another version of its world.

mod identity;

use std::fs;

use footlight_engine::domain::Item;
use footlight_engine::{Command, Event};
use footlight_tests::{Player, QUAY, Rig};

const LORE: &str = "
- {id: bell, title: Bell, content: The bell is brass.}
- {id: tide, title: Tide, content: The tide is low.}
- {id: gull, title: Gull, content: The gull is grey.}";

fn edit(rig: &Rig, path: &str, from: &str, to: &str) {
    let old = fs::read_to_string(rig.home().with_file_name(".").join(path)).unwrap();
    assert!(old.contains(from));
    rig.write(path, old.replace(from, to));
}

async fn next_notice(player: &mut Player) -> footlight_engine::Notice {
    match player
        .until(|event| matches!(event, Event::Notice(_)))
        .await
        .0
        .pop()
    {
        Some(Event::Notice(notice)) => notice,
        _ => unreachable!(),
    }
}

async fn prompt(rig: &Rig, player: &mut Player) -> String {
    player.play("I look.").await;
    rig.server.last_request().text()
}

async fn items(player: &Player) -> Vec<String> {
    let describe = |item: Item| format!("{} {} {}", item.quantity, item.name, item.description);
    let items = player.state().await.items().into_iter();
    items.map(|item| describe(item).trim().to_owned()).collect()
}

#[tokio::test]
async fn a_story_follows_the_folder_that_it_was_started_from() {
    let rig = Rig::new().await;
    rig.library.watch().await.unwrap();
    let mut player = rig.play_in(&rig.copy_quay(), &[]).await;
    player.play("I knock.").await;

    rig.write("world/WORLD.md", "The quay is made of glass.");
    assert!(
        next_notice(&mut player)
            .await
            .message
            .starts_with("The story now follows The Quay")
    );
    assert!(prompt(&rig, &mut player).await.contains("made of glass"));

    rig.write("world/data/items.yaml", "- {name: Coin, quantty: 3}");
    let problem = next_notice(&mut player).await.message;
    assert!(
        problem.contains("goes on as it was") && problem.contains("items.yaml:1"),
        "{problem}"
    );
    assert_eq!(player.quantity("Coin").await, 10);
    assert_eq!(player.entries().await.len(), 5);
}

#[tokio::test]
async fn a_world_called_target_is_not_taken_for_a_build_folder() {
    let rig = Rig::new().await;
    footlight_toolchain::copy_folder(QUAY.as_ref(), &rig.home().join("worlds/target")).unwrap();
    rig.library.watch().await.unwrap();
    let mut changes = rig.library.changes();
    rig.write("home/worlds/target/WORLD.md", "The quay is made of glass.");
    footlight_tests::eventually(changes.next()).await;
}

#[tokio::test]
async fn a_story_is_offered_a_new_version_from_the_library_and_takes_it_when_asked() {
    let rig = Rig::new().await;
    footlight_toolchain::copy_folder(QUAY.as_ref(), &rig.home().join("worlds/quay")).unwrap();
    rig.library.reload_catalog().await.unwrap();
    let mut player = rig.play_in("quay", &[]).await;
    assert_eq!(
        player.enter("/update").await.notices(),
        ["This story has the latest version of The Quay."]
    );

    rig.write("home/worlds/quay/WORLD.md", "The quay is made of glass.");
    rig.library.reload_catalog().await.unwrap();
    assert_eq!(
        next_notice(&mut player).await.suggests,
        Some(Command::UpdateWorld)
    );
    assert!(!prompt(&rig, &mut player).await.contains("made of glass"));
    player.enter("/update").await;
    assert!(prompt(&rig, &mut player).await.contains("made of glass"));
}

#[tokio::test]
async fn progress_is_kept_and_undo_does_not_take_the_update_back() {
    let rig = Rig::new().await;
    let world = rig.copy_quay();
    let before = "[{name: Coin, quantity: 10}, {name: Key, quantity: 1}, {name: Map, quantity: 1}, {name: Rope, quantity: 1, description: Tarred.}]";
    rig.write("world/data/items.yaml", before);
    rig.install_probe("probe", "permissions: {stage: [items]}")
        .await;
    let mut player = rig.play_in(&world, &["/with probe"]).await;
    player.act("probe", "gain Coin -3 Rope 1").await;

    let after = "[{name: Coin, quantity: 50, description: Clipped.}, {name: Key, quantity: 2}, {name: Lamp, quantity: 1}]";
    rig.write("world/data/items.yaml", after);
    player.enter("/update").await;
    assert_eq!(
        items(&player).await,
        ["7 Coin Clipped.", "2 Key", "1 Lamp", "2 Rope Tarred."]
    );
    player.enter("/undo").await;
    assert_eq!(
        items(&player).await,
        ["50 Coin Clipped.", "2 Key", "1 Lamp", "1 Rope Tarred."]
    );
}

#[tokio::test]
async fn the_players_character_and_those_in_play_are_kept() {
    let rig = Rig::new().await;
    let mut player = rig.play_in(&rig.copy_quay(), &[]).await;
    player.enter("/character name Juniper").await;
    let cast = "
- {id: wren, name: Wren Calloway, description: Counts twice., playable: true}
- {id: bryn, name: Bryn Oake, playable: true}
- {id: cook, name: Juniper}
- {id: mate, name: Tace Orrin}";
    rig.write("world/characters/characters.yaml", cast);
    edit(&rig, "world/world.yaml", "Odo Farrow", "Tace Orrin");
    let said = player.enter("/update").await.notices().concat();
    assert!(
        said.contains("One character or lore entry that you changed stays"),
        "{said}"
    );
    let names = Vec::from_iter(
        player
            .state()
            .await
            .characters()
            .into_iter()
            .map(|c| c.name),
    );
    assert_eq!(names, ["Juniper", "Odo Farrow", "Tace Orrin"]);
}

#[tokio::test]
async fn lore_takes_the_authors_changes_except_where_the_player_made_their_own() {
    let rig = Rig::new().await;
    let world = rig.copy_quay();
    rig.write("world/data/lorebook.yaml", LORE);
    let mut player = rig.play_in(&world, &["/with lorebook"]).await;
    player.command(Command::ShowViews).await;
    let cards = player.views.iter().flat_map(|view| &view.view.elements);
    let mut forms = cards.filter_map(|element| match element {
        footlight_engine::views::Element::Card(card) if card.title == "Bell" => card.forms.first(),
        _ => None,
    });
    let form = forms.next().unwrap().clone();
    let values = Vec::from_iter(form.inputs.iter().map(|input| match &*input.name {
        "content" => ("content", "The bell is mine."),
        name => (name, &*input.value),
    }));
    player
        .press("lorebook", &form.action, &form.argument, &values)
        .await;

    for version in ["iron", "gold"] {
        let lore = format!(
            "- {{id: bell, title: Bell, content: The bell is {version}.}}\n\
             - {{id: tide, title: Tide, content: The tide is {version}.}}\n\
             - {{id: mast, title: Mast, content: The mast is tall.}}"
        );
        rig.write("world/data/lorebook.yaml", lore);
        player.enter("/update").await;
        let sent = prompt(&rig, &mut player).await;
        for kept in [
            "bell is mine",
            &format!("tide is {version}"),
            "mast is tall",
        ] {
            assert!(sent.contains(kept), "{kept} in {sent}");
        }
        assert!(!sent.contains("gull is grey"));
    }
}

#[tokio::test]
async fn a_story_outlives_its_folder() {
    let rig = Rig::new().await;
    rig.library.watch().await.unwrap();
    let world = rig.copy_quay();
    let id = rig.create(&world, &[]).await.unwrap();
    fs::remove_dir_all(world).unwrap();
    let mut player = Player::open(&rig.library, id).await;
    assert_eq!(player.play("I knock.").await.notices(), [""; 0]);
    assert_eq!(player.quantity("Coin").await, 10);
}
