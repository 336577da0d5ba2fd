//! Saving a story's characters and lore in the vault.

use footlight_engine::domain::{StoryId, VaultId};
use footlight_engine::vault::{
    Effect, Material, Namesake, Part, Piece, SavedBack, Vault, add_entry,
};
use footlight_tests::{Player, QUAY, Rig};

use super::{TWO_ENTRIES, character, names};

async fn save(vault: &Vault, story: StoryId, piece: &Piece) -> Vec<(VaultId, Effect)> {
    match vault.save_back(story, piece, Namesake::Ask).await.unwrap() {
        SavedBack::Saved(items) => items.iter().map(|it| (it.id, it.effect)).collect(),
        clash => panic!("{clash}"),
    }
}

async fn start(rig: &Rig, ids: &[VaultId]) -> StoryId {
    let new = rig.library.vault().new_story(ids).await.unwrap();
    rig.library.create(&new).await.unwrap().0
}

async fn lore_titles(vault: &Vault, story: StoryId) -> Vec<String> {
    let pieces = vault.pieces_of(story).await.unwrap().into_iter();
    let entries = pieces.filter(|it| matches!(it.piece, Piece::Entry(_)));
    entries.map(|it| it.name).collect()
}

#[tokio::test]
async fn a_card_takes_its_lore_back_and_loses_nothing() {
    let rig = Rig::new().await;
    let vault = rig.library.vault();
    let mut orla = character("Orla", "Rows {{user}} across.", &["ferry"]);
    let entry = Part::Entry(add_entry(&mut orla).unwrap());
    vault.set(&mut orla, entry, "content", "It leaks.").unwrap();
    for (field, text) in [
        ("greeting", "Hop in."),
        ("nickname", "Or"),
        ("creator", "A"),
    ] {
        vault.set(&mut orla, Part::Itself, field, text).unwrap();
    }
    let Material::Character(card) = &mut orla.material else {
        unreachable!()
    };
    card.foreign.insert("mood".into(), 3.into());
    let mut read = vault.save_one(orla.into(), &[]).await.unwrap();
    let (id, story) = (read.item.id, start(&rig, &[read.item.id]).await);
    let piece = vault.character_in(story, "orla").await.unwrap();
    assert_eq!(save(&vault, story, &piece).await, [(id, Effect::Unchanged)]);

    (vault.set(&mut read.item, Part::Itself, "description", "Retired.")).unwrap();
    let mut wanted = vault.save_one(read, &[]).await.unwrap().item;
    let mut edited = wanted.lore()[0].clone();
    (edited.content, edited.origin) = ("It is mended.".to_owned(), Some(id));
    rig.library.import_lore(story, &[edited]).await.unwrap();
    assert_eq!(save(&vault, story, &piece).await, [(id, Effect::Updated)]);
    vault
        .set(&mut wanted, entry, "content", "It is mended.")
        .unwrap();
    assert_eq!(vault.get(id).await.unwrap().item, wanted);
}

#[tokio::test]
async fn a_character_of_a_world_is_saved_once_and_a_namesake_is_asked_about() {
    let rig = Rig::new().await;
    let vault = rig.library.vault();
    let first = rig.create("last-tram", &[]).await.unwrap();
    let second = rig.create("last-tram", &[]).await.unwrap();
    let someone = vault.pieces_of(first).await.unwrap().remove(1);
    let [(id, Effect::Added)] = save(&vault, first, &someone.piece).await[..] else {
        panic!("not added");
    };
    let item = vault.get(id).await.unwrap().item;
    assert_eq!(item.name, someone.name);
    let portrait = rig.library.picture(&item.picture.unwrap()).await;
    assert!(portrait.unwrap().is_some());
    let again = save(&vault, first, &someone.piece).await;
    assert_eq!(again, [(id, Effect::Unchanged)]);

    for (namesake, count) in [
        (Namesake::Ask, 1),
        (Namesake::Update, 1),
        (Namesake::KeepBoth, 2),
        (Namesake::KeepBoth, 2),
    ] {
        let saved = vault.save_back(second, &someone.piece, namesake).await;
        let is_clash = matches!(saved.unwrap(), SavedBack::Clash(..));
        assert_eq!(is_clash, namesake == Namesake::Ask);
        assert_eq!(names(&vault, |_| {}).await.len(), count);
    }
}

#[tokio::test]
async fn one_entry_is_saved_alone_and_a_deleted_book_does_not_come_back_with_it() {
    let rig = Rig::new().await;
    let vault = rig.library.vault();
    let story = rig.create(QUAY, &[]).await.unwrap();
    let file = rig.write("marsh.json", TWO_ENTRIES);
    rig.library.import(&file, Some(story)).await.unwrap();
    let book = save(&vault, story, &Piece::AllLore).await[0].0;
    assert_eq!(vault.get(book).await.unwrap().item.lore().len(), 2);

    vault.delete(book).await.unwrap();
    let weir = vault.lore_in(story, "weir").await.unwrap();
    let (new, effect) = save(&vault, story, &weir).await[0];
    assert_eq!(effect, Effect::Added);
    assert_eq!(vault.get(new).await.unwrap().item.lore().len(), 1);
    let all = save(&vault, story, &Piece::AllLore).await;
    assert_eq!(all, [(new, Effect::Updated)]);
    assert_eq!(vault.get(new).await.unwrap().item.lore().len(), 2);
}

#[tokio::test]
async fn slash_commands_add_a_persona_and_save_it_back() {
    let rig = Rig::new().await;
    let vault = rig.library.vault();
    let me = vault.new_item(footlight_engine::vault::VaultKind::Persona, "Tam");
    let me = vault
        .save_one(me.await.unwrap().into(), &[])
        .await
        .unwrap()
        .item;
    let mut player = rig.play(&[]).await;
    player.enter("/vault add tam").await;
    player.enter("/character title Eel catcher").await;
    let saved = player.enter("/vault save Tam").await;
    assert_eq!(saved.notices(), ["Updated the persona Tam in the vault."]);
    let item = vault.get(me.id).await.unwrap().item;
    let title = vault.field(&item, Part::Itself, "title").unwrap();
    assert_eq!(title.value, "Eel catcher");
}

#[tokio::test]
async fn entries_deleted_in_a_story_come_back_once_when_imported_again() {
    let rig = Rig::new().await;
    let file = rig.write("marsh.json", TWO_ENTRIES);
    let story = rig.create(QUAY, &["/with lorebook"]).await.unwrap();
    let vault = rig.library.vault();
    rig.library.import(&file, Some(story)).await.unwrap();
    let mut player = Player::open(&rig.library, story).await;
    for piece in vault.pieces_of(story).await.unwrap() {
        if let Piece::Entry(id) = piece.piece {
            player.press("lorebook", "ask-remove", &id.0, &[]).await;
            player.press("lorebook", "remove", &id.0, &[]).await;
        }
    }
    player.quit().await;
    assert_eq!(lore_titles(&vault, story).await, [""; 0]);
    for _ in 0..2 {
        rig.library.import(&file, Some(story)).await.unwrap();
        let restarted = rig.reopen().await.vault();
        assert_eq!(lore_titles(&restarted, story).await, ["Weir", "Ferry"]);
    }
}

#[tokio::test]
async fn a_storys_old_copy_undoes_no_edit_made_in_the_vault() {
    let rig = Rig::new().await;
    let vault = rig.library.vault();
    let file = rig.write("book.json", TWO_ENTRIES);
    let id = rig.library.import(&file, None).await.unwrap().item.unwrap();
    let story = start(&rig, &[id]).await;

    let mut read = vault.get(id).await.unwrap();
    let lore = read.item.lore_mut().unwrap();
    lore.pop();
    lore[0].content = "Written later.".to_owned();
    let wanted = vault.save_one(read, &[]).await.unwrap();
    let saved = save(&vault, story, &Piece::AllLore).await;
    assert_eq!(saved, [(id, Effect::Unchanged)]);
    assert_eq!(vault.get(id).await.unwrap(), wanted);
}

#[tokio::test]
async fn unrelated_books_with_one_name_both_join_a_story_however_often() {
    let rig = Rig::new().await;
    let (library, vault) = (&rig.library, rig.library.vault());
    let by_file = rig.create("last-tram", &[]).await.unwrap();
    let by_vault = rig.create("last-tram", &[]).await.unwrap();
    let before = lore_titles(&vault, by_file).await;
    for word in ["Dragons", "Ships", "Dragons", "Ships"] {
        let entry =
            serde_json::json!({ "uid": 0, "comment": word, "key": [word], "content": word });
        let book = serde_json::json!({ "entries": { "0": entry } });
        let file = rig.write(&format!("{word}/lorebook.json"), book.to_string());
        library.import(&file, Some(by_file)).await.unwrap();
        let id = library.import(&file, None).await.unwrap().item.unwrap();
        vault.add_to_story(id, by_vault).await.unwrap();
    }
    for story in [by_file, by_vault] {
        let mut titles = lore_titles(&vault, story).await;
        titles.retain(|title| !before.contains(title));
        assert_eq!(titles, ["Dragons", "Ships"]);
    }
}
