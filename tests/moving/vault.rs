//! Keeping and finding things in the vault.

mod editing;
mod saving;

use footlight_engine::vault::{Card, Material, Persona, Vault, VaultFilter, VaultItem, VaultKind};
use footlight_tests::Rig;

const TWO_ENTRIES: &str = r#"{"entries": {
    "0": {"uid": 0, "comment": "Weir", "key": ["weir"], "content": "It leaks."},
    "1": {"uid": 1, "comment": "Ferry", "key": ["ferry"], "content": "It is late."}}}"#;

fn character(name: &str, description: &str, tags: &[&str]) -> VaultItem {
    let card = Card {
        description: description.to_owned(),
        secret: "She sank the dredger.".to_owned(),
        ..Card::default()
    };
    VaultItem {
        tags: tags.iter().map(|tag| tag.to_string()).collect(),
        ..VaultItem::new(name, Material::Character(card.into()))
    }
}

async fn names(vault: &Vault, change: impl FnOnce(&mut VaultFilter)) -> Vec<String> {
    let mut filter = VaultFilter::default();
    change(&mut filter);
    let rows = vault.list(&filter).await.unwrap();
    rows.into_iter().map(|row| row.name).collect()
}

#[tokio::test]
async fn items_are_found_by_kind_tag_words_and_links() {
    let rig = Rig::new().await;
    let vault = rig.library.vault();
    let orla = character(" Orla ", "Rows the 100% marsh ferry.", &["Été", "été", " "]);
    let mut wick = character("wick", "{{char}} keeps the weir’s lamp.", &["ÉTÉ", "weir"]);
    wick.links = vec![orla.id, wick.id, orla.id];
    let me = VaultItem::new("Traveller", Material::Persona(Persona::default()));
    let items = [&wick, &orla, &me].map(|item| item.clone().into());
    let saved = vault.save(items.into(), &[]).await.unwrap();
    assert_eq!(vault.get(wick.id).await.unwrap(), saved[0]);
    assert_eq!(saved[0].item.links, [orla.id]);

    assert_eq!(names(&vault, |_| {}).await, ["Orla", "Traveller", "wick"]);
    let row = vault.find("wick", &VaultFilter::default()).await.unwrap();
    assert_eq!(row.summary, "wick keeps the weir’s lamp.");
    let personas = names(&vault, |f| f.kind = Some(VaultKind::Persona));
    assert_eq!(personas.await, ["Traveller"]);
    let tagged = names(&vault, |f| f.tags = vec!["été".into()]);
    assert_eq!(tagged.await, ["Orla", "wick"]);
    assert_eq!(
        names(&vault, |f| f.links_to = Some(orla.id)).await,
        ["wick"]
    );
    for (words, found) in [
        ("LAMP weir's", vec!["wick"]),
        ("w", vec!["wick", "Orla"]),
        ("%", vec!["Orla"]),
        ("lamp ferry", vec![]),
        ("dredger", vec![]),
    ] {
        assert_eq!(names(&vault, |f| f.words = words.into()).await, found);
    }
    let tags = vault.tags().await.unwrap();
    assert_eq!(tags, [("weir".to_owned(), 1), ("Été".to_owned(), 2)]);

    let all = VaultFilter::default();
    let by_id = vault.find(&orla.id.to_string()[..8], &all).await.unwrap();
    assert_eq!(by_id, vault.find("ORLA", &all).await.unwrap());
}

#[tokio::test]
async fn a_stale_edit_saves_nothing_and_a_deletion_can_be_undone() {
    let rig = Rig::new().await;
    let vault = rig.library.vault();
    let orla = character("Orla", "", &[]);
    let read = vault.save(vec![orla.clone().into()], &[]).await.unwrap();
    vault.save(read.clone(), &[]).await.unwrap();

    let both = vec![character("Wick", "", &[]).into(), read[0].clone()];
    let refusal = vault.save(both, &[]).await.unwrap_err().to_string();
    assert!(refusal.starts_with("Orla has been changed"), "{refusal}");

    vault.delete(orla.id).await.unwrap();
    assert_eq!(names(&vault, |_| {}).await, [""; 0]);
    assert_eq!(names(&vault, |f| f.deleted = true).await, ["Orla"]);
    vault.restore(orla.id).await.unwrap();
    assert_eq!(vault.get(orla.id).await.unwrap().item, orla);
}
