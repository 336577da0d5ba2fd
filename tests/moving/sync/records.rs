//! What players write: the later version is taken, and where both sides changed one, both are kept.

use std::fs;

use footlight_engine::domain::vault::Book;
use footlight_engine::domain::{LoreEntry, StoryId, VaultId};
use footlight_engine::sync::{Choice, Conflict, Difference, Subject};
use footlight_engine::vault::{Material, Persona, VaultFilter, VaultItem};
use footlight_scenario::server::png;
use footlight_store::{AuthoredRecord, Pictures};
use footlight_tests::{Player, Rig};

use super::{Pair, say};
use crate::wandering::store;

async fn conflicts(rig: &Rig) -> Vec<Conflict> {
    rig.library.peers().conflicts().await.unwrap()
}

fn shown(conflict: &Conflict) -> Vec<String> {
    let line = |it: &Difference| {
        let entry = it.entry.iter().map(|entry| format!("{entry}, "));
        let entry = String::from_iter(entry);
        format!("{entry}{}: {} | {}", it.field, it.mine, it.theirs)
    };
    conflict.differences.iter().map(line).collect()
}

async fn settle(rig: &Rig, choice: Choice) {
    let (peers, conflict) = (rig.library.peers(), conflicts(rig).await.remove(0));
    peers.settle(&conflict, choice).await.unwrap();
}

async fn lore(rig: &Rig, id: StoryId) -> Vec<LoreEntry> {
    store(rig).await.authored(id).await.unwrap()
}

async fn write(rig: &Rig, id: StoryId, record: AuthoredRecord) {
    let store = store(rig).await;
    let revision = store.status(id).await.unwrap().authored_revision;
    store.set_authored(id, revision, &[record]).await.unwrap();
}

async fn write_lore(rig: &Rig, id: StoryId, content: &str) {
    let entry = LoreEntry {
        id: LoreEntry::added_id("Bell"),
        title: "Bell".to_owned(),
        content: content.to_owned(),
        ..LoreEntry::default()
    };
    write(rig, id, AuthoredRecord::new(&entry).unwrap()).await;
}

async fn bells(rig: &Rig, id: StoryId) -> Vec<String> {
    let all = lore(rig, id).await.into_iter();
    let bells = all.filter(|entry| entry.title.starts_with("Bell"));
    bells.map(|entry| entry.content).collect()
}

#[tokio::test]
async fn changes_to_different_records_cross_without_a_conflict() {
    let pair = Pair::new().await;
    let (mut desk, mut laptop) = pair.shared_story().await;
    let id = desk.id;
    assert_eq!(lore(&pair.laptop, id).await, lore(&pair.desk, id).await);
    for round in ["first", "second"] {
        desk.enter("/title Not yet").await;
        desk.enter(&format!("/title The {round} tide")).await;
        laptop.enter(&format!("/note Mind the {round} step.")).await;
        write_lore(&pair.desk, id, "The same on both.").await;
        write_lore(&pair.laptop, id, "The same on both.").await;
        pair.sync().await;
        let title = pair.laptop.library.story_title(id).await.unwrap();
        assert_eq!(title, format!("The {round} tide"));
        say(&pair.desk, &mut desk, "Look.", "Steps.").await;
        assert!(
            pair.desk
                .server
                .last_request()
                .raw
                .contains(&format!("{round} step"))
        );
    }
    assert_eq!(
        [conflicts(&pair.desk).await, conflicts(&pair.laptop).await],
        [[], []]
    );
}

#[tokio::test]
async fn both_versions_are_kept_until_one_side_chooses_for_both() {
    let pair = Pair::new().await;
    let id = pair.desk.play(&[]).await.id;
    write_lore(&pair.desk, id, "Bronze.").await;
    pair.sync().await;
    for (round, choice, expected) in [
        (1, Choice::Mine, vec!["Tin 1"]),
        (2, Choice::Theirs, vec!["Iron 2"]),
        (3, Choice::Both, vec!["Tin 3", "Iron 3"]),
    ] {
        let (iron, tin) = (format!("Iron {round}"), format!("Tin {round}"));
        write_lore(&pair.desk, id, &iron).await;
        write_lore(&pair.laptop, id, &tin).await;
        assert_eq!(pair.pull().await[0].conflicts, 1);
        pair.sync().await;
        assert_eq!(bells(&pair.desk, id).await, [iron.as_str()]);
        let [conflict] = &conflicts(&pair.laptop).await[..] else {
            panic!("there is one conflict");
        };
        assert_eq!(conflict.subject, Subject::Lore("Bell".to_owned()));
        assert_eq!(shown(conflict), [format!("Content: {tin} | {iron}")]);
        let opened = Player::open(&pair.desk.library, id).await.opening;
        assert!(opened.notices().concat().contains("sync conflicts"));

        settle(&pair.laptop, choice).await;
        pair.sync().await;
        for rig in [&pair.desk, &pair.laptop] {
            assert_eq!(bells(rig, id).await, expected);
            assert_eq!(conflicts(rig).await, []);
        }
    }
}

#[tokio::test]
async fn a_removal_stays_local_until_the_record_changes_elsewhere() {
    let pair = Pair::new().await;
    let id = pair.desk.play(&[]).await.id;
    write_lore(&pair.desk, id, "Bronze.").await;
    pair.sync().await;
    let removal = AuthoredRecord::removal::<LoreEntry>(&LoreEntry::added_id("Bell").0);
    write(&pair.laptop, id, removal).await;
    pair.sync().await;
    assert!(bells(&pair.laptop, id).await.is_empty());
    assert_eq!(bells(&pair.desk, id).await, ["Bronze."]);
    write_lore(&pair.desk, id, "Cracked.").await;
    pair.sync().await;
    assert_eq!(bells(&pair.laptop, id).await, ["Cracked."]);
}

#[tokio::test]
async fn a_worlds_folder_is_neither_sent_nor_forgotten() {
    let pair = Pair::new().await;
    let world = pair.desk.copy_quay();
    let id = pair.desk.create(&world, &[]).await.unwrap();
    pair.sync().await;
    let has = async |rig, text: &str| {
        let records = store(rig).await.all_authored(id).await.unwrap();
        records.iter().any(|record| record.body.contains(text))
    };
    assert!(!has(&pair.laptop, &world).await);
    let rename =
        "UPDATE authored SET body = json_set(body, '$.name', 'Wharf') WHERE kind = 'world';
                  UPDATE stories SET authored_revision = authored_revision + 1";
    super::run_sql(&pair.laptop, rename).await;
    pair.sync().await;
    assert!(has(&pair.desk, "Wharf").await);
    let source = serde_json::json!(fs::canonicalize(world).unwrap());
    assert!(has(&pair.desk, &format!(r#""source":{source}"#)).await);
}

async fn portray(rig: &Rig, id: VaultId, look: &str) {
    let mut persona = rig.library.vault().get(id).await.unwrap();
    persona.item.picture = Some(Pictures::id(&png(look)));
    let (vault, pictures) = (rig.library.vault(), [png(look)]);
    vault.save(vec![persona], &pictures).await.unwrap();
}

async fn portrait(rig: &Rig, id: VaultId) -> Vec<u8> {
    let picture = rig.library.vault().get(id).await.unwrap().item.picture;
    rig.library
        .picture(&picture.unwrap())
        .await
        .unwrap()
        .unwrap()
}

#[tokio::test]
async fn the_vault_syncs_with_its_pictures() {
    let pair = Pair::new().await;
    let item = VaultItem::new("The ferryman", Material::Persona(Persona::default()));
    let (id, vault) = (item.id, pair.laptop.library.vault());
    let items = vec![item.into()];
    pair.desk.library.vault().save(items, &[]).await.unwrap();
    portray(&pair.desk, id, "young").await;
    let moved = &pair.pull().await[0];
    assert_eq!((moved.records, moved.pictures), (1, 1));
    assert_eq!(portrait(&pair.laptop, id).await, png("young"));

    portray(&pair.desk, id, "old").await;
    portray(&pair.laptop, id, "hooded").await;
    pair.sync().await;
    assert_eq!(portrait(&pair.laptop, id).await, png("hooded"));
    settle(&pair.laptop, Choice::Theirs).await;
    assert_eq!(portrait(&pair.laptop, id).await, png("old"));

    pair.sync().await;
    vault.delete(id).await.unwrap();
    vault.purge(id).await.unwrap();
    pair.sync().await;
    assert_eq!(vault.list(&VaultFilter::default()).await.unwrap(), []);
    assert_eq!(portrait(&pair.desk, id).await, png("old"));
}

#[tokio::test]
async fn a_lorebooks_conflict_shows_only_the_entries_and_fields_that_differ() {
    let pair = Pair::new().await;
    let book = |entries: &[(&str, &str)]| {
        let entry = |&(title, content): &(&str, &str)| LoreEntry {
            id: LoreEntry::added_id(title),
            title: title.to_owned(),
            content: content.to_owned(),
            ..LoreEntry::default()
        };
        Material::Lorebook(Book {
            entries: entries.iter().map(entry).collect(),
            ..Book::default()
        })
    };
    let item = VaultItem::new("Harbour", book(&[("Bell", "Bronze."), ("Gate", "Shut.")]));
    let (id, vault) = (item.id, pair.desk.library.vault());
    vault.save(vec![item.into()], &[]).await.unwrap();
    pair.sync().await;
    let mine = book(&[("Bell", "Tin."), ("Gate", "Shut.")]);
    let theirs = book(&[("Well", "Dry."), ("Bell", "Bronze."), ("Gate", "Shut.")]);
    for (rig, material) in [(&pair.laptop, mine), (&pair.desk, theirs)] {
        let mut saved = rig.library.vault().get(id).await.unwrap();
        saved.item.material = material;
        rig.library.vault().save(vec![saved], &[]).await.unwrap();
    }
    pair.sync().await;
    assert_eq!(
        shown(&conflicts(&pair.laptop).await[0]),
        [
            "Bell, Content: Tin. | Bronze.",
            "Well, Title:  | Well",
            "Well, Content:  | Dry."
        ]
    );
}
