//! Each kind of item, and a story's lore, as a file that imports again.

use footlight_engine::export::{LoreFormat, extensions};
use footlight_engine::vault::{Material, Persona, Scenario, VaultItem, VaultKind, read_picture};

use super::*;

async fn item_of(rig: &Rig, path: &std::path::Path) -> VaultItem {
    let id = rig.library.import(path, None).await.unwrap().item.unwrap();
    rig.library.vault().get(id).await.unwrap().item
}

#[tokio::test]
async fn every_kind_of_item_imports_again() {
    let (here, there) = (Rig::new().await, Rig::new().await);
    let vault = here.library.vault();
    let (picture, bytes) = read_picture(&sample("10_no_card.png")).await.unwrap();
    let persona = Persona {
        title: "Auditor".into(),
        description: "Counts.".into(),
    };
    let scenario = Scenario {
        openings: vec!["Fog.".into()],
        ..Scenario::default()
    };
    let own = [Material::Persona(persona), Material::Scenario(scenario)].map(|it| VaultItem {
        tags: vec!["quay".into()],
        picture: Some(picture.clone()),
        ..VaultItem::new("Wren", it)
    });
    vault
        .save(own.clone().map(Into::into).into(), &[bytes])
        .await
        .unwrap();
    let card = item_of(&here, &sample("13_assets.charx")).await;
    let book = item_of(&here, &sample("15_world_info_map.json")).await;

    for item in own.into_iter().chain([card, book]) {
        for extension in extensions(item.kind()) {
            let path = here.write(&format!("out.{}", extension.to_uppercase()), "");
            vault.export(item.id, &path, None).await.unwrap();
            let again = item_of(&there, &path).await;
            assert_eq!(
                (&again.name, &again.tags, again.texts()),
                (&item.name, &item.tags, item.texts())
            );
            if item.kind() != VaultKind::Character {
                assert_eq!(
                    (again.material, again.picture),
                    (item.material.clone(), item.picture.clone())
                );
            }
        }
        let error = vault.export(item.id, &here.write("out.md", ""), None).await;
        assert!(error.unwrap_err().to_string().contains(".json"));
    }
}

#[tokio::test]
async fn a_cards_book_and_a_storys_lore_export_as_lorebooks() {
    let rig = Rig::new().await;
    let (library, path) = (&rig.library, rig.write("lore.json", ""));
    let card = item_of(&rig, &sample("05_v3_book.json")).await;
    let format = Some(LoreFormat::SillyTavern);
    library
        .vault()
        .export(card.id, &path, format)
        .await
        .unwrap();
    let file: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    assert_eq!(file["entries"].as_object().unwrap().len(), 4);
    assert_eq!(file["entries"]["0"]["role"], 1);

    let story = rig.create(QUAY, &[]).await.unwrap();
    let error = library.export_lore(story, &path, None).await.unwrap_err();
    assert!(error.to_string().contains("no lore"), "{error}");
    library.import_lore(story, card.lore()).await.unwrap();
    library.export_lore(story, &path, None).await.unwrap();
    let again = item_of(&rig, &path).await;
    assert_eq!((&*again.name, again.lore()), ("The Quay", card.lore()));
}
