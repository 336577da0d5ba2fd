//! `new` and `play` with what is in the vault.

use footlight_engine::vault::{Material, Persona, VaultItem};
use footlight_tests::Rig;

use crate::{run, show, texts};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/samples/imports");

async fn import(rig: &Rig, sample: &str) -> String {
    let path = format!("{SAMPLES}/{sample}");
    let report = run(rig, &["import", &path, "--json"], "").await.json();
    report["name"].as_str().unwrap().to_owned()
}

#[tokio::test]
async fn a_card_is_a_world_by_its_name_and_others_can_join_it() {
    let rig = Rig::new().await;
    let ysolde = import(&rig, "05_v3_book.json").await;
    let other = import(&rig, "01_v1_flat.json").await;
    let book = import(&rig, "16_world_info_cjk_regex.json").await;
    let wren = VaultItem::new("Wren", Material::Persona(Persona::default()));
    let vault = rig.library.vault();
    vault.save(vec![wren.into()], &[]).await.unwrap();

    let arguments = ["new", &ysolde, "--persona", "wren", "--json"];
    let made = run(&rig, &arguments, "").await.json();
    let shown = show(&rig, made["story"].as_str().unwrap()).await;
    assert_eq!(
        texts(&shown),
        ["The barge is gone, Wren. The kettle is not."]
    );

    let arguments = ["new", &ysolde, "--cast", &other, "--json"];
    let made = run(&rig, &arguments, "").await.json();
    assert!(made["plugins"].to_string().contains("character-agent"));
    let shown = show(&rig, made["story"].as_str().unwrap()).await;
    assert_eq!(texts(&shown), ["One at a time, please."]);

    let arguments = [
        "play",
        "--world",
        &ysolde,
        "--lore",
        &book,
        "--opening",
        "3",
    ];
    run(&rig, &arguments, "Open the #ledger now.\n").await;
    let request = rig.server.requests().remove(0);
    assert!(request.text().contains("You are soaked."));
    assert!(request.last().contains("Lore: "), "{}", request.last());
}
