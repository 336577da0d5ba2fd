use footlight_engine::vault::{Part, Revised, VaultFilter, VaultKind, blank_item};
use footlight_screens::Vault;
use footlight_tests::{QUAY, Rig};
use slint::ComponentHandle;

use crate::window::Window;

async fn add(rig: &Rig, kind: VaultKind, name: &str, fields: &[(&str, &str)]) -> Revised {
    let (vault, mut item) = (rig.library.vault(), blank_item(kind, name));
    for (field, text) in fields {
        vault.set(&mut item, Part::Itself, field, text).unwrap();
    }
    vault.save_one(item.into(), &[]).await.unwrap()
}

async fn stored(rig: &Rig, name: &str, part: Part, field: &str) -> String {
    let vault = rig.library.vault();
    let row = vault.find(name, &VaultFilter::default()).await.unwrap();
    let item = vault.get(row.id).await.unwrap().item;
    vault.field(&item, part, field).unwrap().value
}

async fn open(rig: &Rig) -> Window {
    let window = Window::open(&rig.library, None);
    window.press("Vault").await;
    window
}

#[tokio::test(flavor = "multi_thread")]
async fn a_character_is_written_saved_on_leaving_deleted_and_brought_back() {
    let rig = Rig::new().await;
    let window = open(&rig).await;
    window.sees("The vault is empty").await;
    window.press("New").await;
    window.fill("Its name", "Orla").await;
    window.press("Create").await;
    window.fill("Example dialogue", "<START>").await;
    window.fill("Greeting 1", "Hop in.").await;
    window.holds("Greeting 2", "").await;
    window.holds("Example dialogue", "<START>").await;
    window.fill("Name", "").await;
    window.sees("Name cannot be blank.").await;
    window.press("Lore").await;
    window.press("Add entry").await;
    window.fill("Keys", "weir").await;
    window.press("Delete this entry").await;
    window.press("Undo").await;
    window.holds("Keys", "weir").await;
    window.press("Back to the vault").await;
    window.press("Open Orla").await;
    window.sees("Hop in.").await;
    assert_eq!(stored(&rig, "Orla", Part::Entry(0), "keys").await, "weir");

    window.press("Delete").await;
    window.sees("The vault is empty").await;
    window.press("Undo").await;
    window.sees("Open Orla").await;
}

/// Orla's page, with an edit that could not be saved.
async fn conflicting(rig: &Rig) -> Window {
    let orla = add(rig, VaultKind::Character, "Orla", &[]).await;
    let window = open(rig).await;
    window.press("Open Orla").await;
    window.press("Edit").await;
    rig.library.vault().save_one(orla, &[]).await.unwrap();
    window.fill("Title or role", "Pilot").await;
    window.press("Back to the vault").await;
    window.sees("Your edits are not saved").await;
    window
}

#[tokio::test(flavor = "multi_thread")]
async fn an_edit_that_meets_another_is_kept_until_the_player_decides() {
    let rig = Rig::new().await;
    let window = conflicting(&rig).await;
    window.holds("Title or role", "Pilot").await;
    window.press("Save mine anyway").await;
    window.sees("Character · Saved").await;
    assert_eq!(stored(&rig, "Orla", Part::Itself, "title").await, "Pilot");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_decision_holds_though_a_save_is_being_tried_again() {
    for (keep_mine, title) in [(true, "Pilot"), (false, "")] {
        let rig = Rig::new().await;
        let window = conflicting(&rig).await;
        window.with(move |window| {
            window.global::<Vault>().invoke_leave();
            window.global::<Vault>().invoke_resolve(keep_mine);
        });
        window.no_longer_sees("Your edits are not saved").await;
        assert_eq!(stored(&rig, "Orla", Part::Itself, "title").await, title);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn only_the_cards_in_view_exist_and_a_search_finds_the_rest() {
    let rig = Rig::new().await;
    let items = (0..300).map(|n| blank_item(VaultKind::Character, &format!("Extra {n:03}")).into());
    rig.library
        .vault()
        .save(items.collect(), &[])
        .await
        .unwrap();
    add(&rig, VaultKind::Lorebook, "Marsh", &[("tags", "Wet")]).await;
    let window = open(&rig).await;
    window.sees("Open Extra 000").await;
    assert!(!window.can_press("Open Extra 299"));
    window.fill("Search the vault", "299").await;
    window.sees("Open Extra 299").await;
    window.fill("Search the vault", "absent").await;
    window.press("Clear the search").await;
    window.press("#Wet").await;
    window.sees("Open Marsh").await;
    window.no_longer_sees("Open Extra").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_picture_is_taken_by_its_path() {
    let rig = Rig::new().await;
    add(&rig, VaultKind::Persona, "Tam", &[]).await;
    let window = open(&rig).await;
    window.press("Open Tam").await;
    window.press("Edit").await;
    let file = rig.write("tam.png", "words");
    window.fill("Picture", &file.to_string_lossy()).await;
    window.press("Use this file").await;
    window.sees("is not an SVG, PNG").await;
    image::RgbaImage::new(900, 1500).save(&file).unwrap();
    window.press("Use this file").await;
    let size = window.until(|window| {
        let screen = window.global::<Vault>();
        let size = screen.invoke_thumbnail(screen.get_item().picture, 0).size();
        (size.width > 0).then_some((size.width, size.height))
    });
    assert_eq!(size.await, (240, 280));
}

#[tokio::test(flavor = "multi_thread")]
async fn one_click_plays_a_card_as_the_usual_persona() {
    let rig = Rig::new().await;
    let greeting = [("greeting", "Hop in, {{user}}.")];
    add(&rig, VaultKind::Character, "Orla", &greeting).await;
    add(&rig, VaultKind::Persona, "Tam", &[]).await;
    let window = open(&rig).await;
    window.press("Open Tam").await;
    window.press("My usual persona").await;
    window
        .until(|window| window.global::<Vault>().get_item().usual.then_some(()))
        .await;
    window.press("Back to the vault").await;
    window.press("Play Orla").await;
    window.sees("Hop in, Tam.").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn an_ensemble_is_set_up_with_another_persona() {
    let rig = Rig::new().await;
    let greeting = [("greeting", "Hop in, {{user}}.")];
    add(&rig, VaultKind::Character, "Orla", &greeting).await;
    let greeting = [("greeting", "Mind the step, {{user}}.")];
    add(&rig, VaultKind::Character, "Wick", &greeting).await;
    add(&rig, VaultKind::Persona, "Ivy", &[]).await;
    let usual = add(&rig, VaultKind::Persona, "Tam", &[]).await.item.id;
    rig.library
        .vault()
        .set_usual_persona(Some(usual))
        .await
        .unwrap();
    let window = open(&rig).await;
    window.press("Select Orla").await;
    window.press("Select Wick").await;
    window.press("Set up first").await;
    window.sees("Mind the step, Tam.").await;
    window.press("Someone of your own").await;
    window.fill("Name", "Odo").await;
    window.sees("Mind the step, Odo.").await;
    window.press("As Ivy").await;
    window.sees("Mind the step, Ivy.").await;
    assert!(!window.can_press("Also play Tam"));
    window.press("Begin").await;
    window.no_longer_sees("As Ivy").await;
    window.sees("Hop in, Ivy.").await;
    assert_eq!(
        rig.library.stories().await.unwrap()[0].title,
        "Orla and Wick"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_story_takes_a_character_and_gives_one_back() {
    let rig = Rig::new().await;
    add(&rig, VaultKind::Character, "Wick", &[]).await;
    let story = rig.create(QUAY, &[]).await.unwrap();
    let window = Window::open(&rig.library, Some(story));
    window.press_in_menu("Add from or save to the vault").await;
    window.press("Add to the story").await;
    window.sees("Wick is in the cast").await;
    window.press("Save to the vault").await;
    window.press("Save to vault").await;
    window.sees("Added the persona").await;
    let all = rig.library.vault().list(&VaultFilter::default()).await;
    assert_eq!(all.unwrap().len(), 2);
}
