//! Faults that mutated input has shown, each in its simplest form.

use std::fs;
use std::io::Cursor;

use footlight_engine::content::export::{CardFormat, write_card};
use footlight_engine::domain::TagLifter;
use footlight_engine::domain::text::runs;
use footlight_engine::domain::vault::{Material, VaultItem};
use footlight_tests::Rig;
use serde_json::Value;

use super::seeds;

#[tokio::test]
async fn a_file_too_deep_to_read_back_from_the_library_is_refused() {
    let rig = Rig::new().await;
    let story = fs::read(seeds::path("tests/samples/imports/lighthouse.avt")).unwrap();
    let mut story: Value = serde_json::from_slice(&story).unwrap();
    story["lorebookEntries"][0]["x"] = "DEEP".into();
    for file in [
        r#"{"name": "Odo", "first_mes": "Rain.", "x": "DEEP"}"#,
        r#"{"entries": [{"keys": ["a"], "content": "b", "x": "DEEP"}]}"#,
        "- title: A\n  content: b\n  x: \"DEEP\"",
        &story.to_string(),
    ] {
        let import = async |levels| {
            let deep = "[".repeat(levels) + &"]".repeat(levels);
            let file = rig.write("in/file", file.replace("\"DEEP\"", &deep));
            rig.library.import(&file, None).await
        };
        let refusal = import(124).await.unwrap_err().to_string();
        assert!(refusal.contains("nested more than 64 levels"), "{refusal}");
        import(60).await.unwrap();
    }
}

#[tokio::test]
async fn a_portrait_with_a_broken_chunk_does_not_spoil_a_png_card() {
    let mut portrait = footlight_scenario::server::png("Odo");
    let pixels = portrait.windows(4).position(|it| it == b"IDAT").unwrap();
    // Its length, which now reaches past the end of the picture and of any card.
    portrait[pixels - 4] = 1;
    let item = VaultItem {
        picture: Some("portrait".to_owned()),
        ..VaultItem::new("Odo", Material::Character(Box::default()))
    };
    let (mut picture, mut card) = (
        |_: &str| Ok(Some(portrait.clone())),
        Cursor::new(Vec::new()),
    );
    let warnings = write_card(&item, CardFormat::Png, &mut picture, &mut card).unwrap();
    assert!(warnings.concat().contains("blank picture"), "{warnings:?}");

    let rig = Rig::new().await;
    let file = rig.write("in/card.png", card.into_inner());
    assert_eq!(rig.library.import(&file, None).await.unwrap().name, "Odo");
}

#[test]
fn a_stray_carriage_return_hides_no_words() {
    let runs = runs("\rRain\rand *fog*");
    let shown = Vec::from_iter(runs.iter().map(|run| (&*run.text, run.italic)));
    assert_eq!(shown, [(" Rain and ", false), ("fog", true)]);
}

#[test]
fn a_tag_is_not_read_again_for_ever_more_brackets() {
    let mut lifter = TagLifter::new(vec!["pic".to_owned()]);
    let shown = lifter.push(&format!("<pic a='b {} Rain.", "-->".repeat(200)));
    assert!(shown.ends_with("Rain."), "{shown}");
}
