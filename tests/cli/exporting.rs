//! `footlight export`.

use std::fs;

use footlight_tests::{QUAY, Rig};

use crate::run;

#[tokio::test]
async fn a_story_and_its_lore_are_exported_by_extension() {
    let rig = Rig::new().await;
    let story = rig.create(QUAY, &[]).await.unwrap();
    let lore = rig.write("marsh.yaml", "- title: Bell\n  content: Brass.\n");
    let lore = lore.to_str().unwrap();
    let imported = run(&rig, &["import", lore, "--into", "The Quay", "--json"], "").await;
    assert_eq!(imported.json()["lore_entries"], 1);

    let text = rig.write("out.TXT", "");
    let arguments = ["export", "The Quay", "-o", text.to_str().unwrap(), "--json"];
    let report = run(&rig, &arguments, "").await.json();
    assert_eq!(report["story"], story.to_string());
    assert!(
        fs::read_to_string(text)
            .unwrap()
            .ends_with("Fog lies on the quay.\n")
    );

    let file = rig.write("out.json", "");
    let file = file.to_str().unwrap();
    let export = async |more: &[&str]| {
        run(
            &rig,
            &[&["export", "The Quay", "-o", file], more].concat(),
            "",
        )
        .await
    };
    let wrong = export(&[]).await;
    assert!(
        wrong.status == 2 && wrong.error.contains("--lore"),
        "{}",
        wrong.error
    );
    assert_eq!(export(&["--lore", "--format", "yaml"]).await.status, 2);
    let done = export(&["--lore", "--format", "SillyTavern"]).await;
    assert_eq!((done.status, done.out.trim()), (0, file));
    assert!(
        fs::read_to_string(file)
            .unwrap()
            .contains(r#""comment": "Bell""#)
    );
    let absent = run(&rig, &["export", "Nowhere", "-o", file, "--lore"], "").await;
    assert_eq!(absent.status, 1);
}
