//! Fields, copies and links.

use footlight_engine::content::editing::Input;
use footlight_engine::vault::{
    Material, Part, VaultFilter, VaultKind, add_entry, blank_item, find_entry,
};
use footlight_tests::Rig;

use super::{TWO_ENTRIES, character};

#[tokio::test]
async fn every_field_reads_back_what_it_is_given_and_changes_no_other() {
    let rig = Rig::new().await;
    let vault = rig.library.vault();
    let forms = VaultKind::ALL.map(|kind| (kind, Part::Itself));
    for (kind, part) in forms
        .into_iter()
        .chain([(VaultKind::Lorebook, Part::Entry(0))])
    {
        let mut blank = blank_item(kind, "Orla");
        if part != Part::Itself {
            add_entry(&mut blank).unwrap();
        }
        let before = vault.fields(&blank, part);
        for field in &before {
            let texts = match &field.input {
                Input::Toggle => vec![(field.value != "true").to_string()],
                Input::Number => vec!["7".to_owned()],
                Input::List => vec!["reed\nweir".to_owned()],
                Input::One(all) | Input::Several(all) => {
                    all.iter().map(|it| it.value.clone()).collect()
                }
                _ => vec!["{{user}} <b>rows</b>".to_owned()],
            };
            for text in texts {
                let mut item = blank.clone();
                vault.set(&mut item, part, &field.name, &text).unwrap();
                for old in &before {
                    let now = vault.field(&item, part, &old.name).unwrap().value;
                    let wanted = if old == field { &text } else { &old.value };
                    assert_eq!(&now, wanted, "{} after {}", old.name, field.name);
                }
            }
        }
    }
}

#[tokio::test]
async fn a_value_that_does_not_suit_is_refused_and_changes_nothing() {
    let rig = Rig::new().await;
    let vault = rig.library.vault();
    let mut item = character("Orla", "", &[]);
    let entry = Part::Entry(add_entry(&mut item).unwrap());
    let (before, long) = (item.clone(), "x".repeat(2 << 20));
    for (part, name, text, refusal) in [
        (Part::Itself, "name", " ", "Name cannot be blank."),
        (Part::Itself, "title", "a\nb", "must be one line"),
        (Part::Itself, "description", &long, "longer than 1 MiB"),
        (Part::Itself, "greeting.2", "Hello", "greeting.1, examples"),
        (Part::Itself, "greeting.0", "Hello", "There is no field"),
        (Part::Itself, "reminder-depth", "-1", "whole number from 0"),
        (entry, "probability", "101", "from 0 to 100"),
        (entry, "enabled", "maybe", "true or false"),
        (entry, "logic", "some", r#"one of "any", "all""#),
        (Part::Entry(1), "title", "Weir", "Orla has no entry 2."),
    ] {
        let error = vault.set(&mut item, part, name, text).unwrap_err();
        assert!(error.to_string().contains(refusal), "{error}");
    }
    assert_eq!(item, before);
}

#[tokio::test]
async fn keys_keep_their_commas_and_a_blank_greeting_goes_only_when_saved() {
    let rig = Rig::new().await;
    let vault = rig.library.vault();
    let mut item = character("Orla", "", &[]);
    let entry = Part::Entry(add_entry(&mut item).unwrap());
    let keys = "weir, Smith\\, J.\n/a{1,2}/i";
    vault.set(&mut item, entry, "keys", keys).unwrap();
    let written = vault.field(&item, entry, "keys").unwrap().value;
    vault.set(&mut item, entry, "keys", &written).unwrap();
    let keys = &item.lore()[0].activation.keys;
    assert_eq!(keys, &["weir", "Smith, J.", "/a{1,2}/i"]);
    assert_eq!(find_entry(&item, "WEIR").unwrap(), 0);

    for (name, text) in [
        ("greeting", "One"),
        ("greeting.2", "Two"),
        ("greeting.1", ""),
    ] {
        vault.set(&mut item, Part::Itself, name, text).unwrap();
    }
    let second = vault.field(&item, Part::Itself, "greeting.2").unwrap();
    assert_eq!(second.value, "Two");
    let saved = vault.save_one(item.into(), &[]).await.unwrap().item;
    assert!(matches!(saved.material, Material::Character(card) if card.greetings == ["Two"]));
}

#[tokio::test]
async fn copies_have_their_own_names_and_links_are_seen_from_both_ends() {
    let rig = Rig::new().await;
    let vault = rig.library.vault();
    let book = blank_item(VaultKind::Lorebook, "Marsh");
    let mut orla = character("Orla", "Rows.", &["ferry"]);
    orla.links.push(book.id);
    let both = vec![book.clone().into(), orla.clone().into()];
    vault.save(both, &[]).await.unwrap();
    let copy = vault.duplicate(orla.id).await.unwrap().item;
    assert_eq!((&copy.material, &copy.tags), (&orla.material, &orla.tags));
    vault.duplicate(orla.id).await.unwrap();
    let from = vault.links(&book).await.unwrap().from;
    let names = Vec::from_iter(from.iter().map(|row| &row.name));
    assert_eq!(names, ["Orla", "Orla (copy 2)", "Orla (copy)"]);
    assert!(vault.new_item(VaultKind::Character, "ORLA").await.is_err());

    vault.delete(book.id).await.unwrap();
    assert_eq!(vault.links(&orla).await.unwrap().to, []);
    vault.restore(book.id).await.unwrap();
    assert_eq!(vault.links(&orla).await.unwrap().to[0].id, book.id);
}

#[tokio::test]
async fn deleted_entries_come_back_once_when_their_book_is_imported_again() {
    let rig = Rig::new().await;
    let (vault, file) = (rig.library.vault(), rig.write("marsh.json", TWO_ENTRIES));
    let import = async || rig.library.import(&file, None).await.unwrap().item.unwrap();
    let entries_after_restart = async || {
        let (vault, mut count) = (rig.reopen().await.vault(), 0);
        for row in vault.list(&VaultFilter::default()).await.unwrap() {
            count += vault.get(row.id).await.unwrap().item.lore().len();
        }
        count
    };
    let mut book = vault.get(import().await).await.unwrap();
    book.item.lore_mut().unwrap().clear();
    vault.save_one(book, &[]).await.unwrap();
    assert_eq!(entries_after_restart().await, 0);
    let again = import().await;
    assert_eq!(entries_after_restart().await, 2);

    vault.delete(again).await.unwrap();
    import().await;
    import().await;
    assert_eq!(entries_after_restart().await, 2);
}
