//! Naming, deleting and sharing sets.

use std::fs;

use footlight_tests::Rig;
use serde_json::json;

use super::{ACTION, terse};

fn names(rig: &Rig) -> Vec<String> {
    let sets = rig.library.prompts().sets().unwrap();
    sets.into_iter().map(|set| set.name).collect()
}

#[tokio::test]
async fn a_name_is_text_and_never_a_path() {
    let rig = Rig::new().await;
    let prompts = rig.library.prompts();
    for name in [
        "../../out",
        "/out",
        "C:\\out",
        ".deleted",
        "off",
        "a: #b",
        "夜 «é»",
        "007",
    ] {
        let set = prompts.create(name, None).await.unwrap();
        assert_eq!(set.folder.parent(), Some(&*rig.home().join("prompts")));
        assert_eq!(prompts.set(name).unwrap().name, name);
    }
    for name in ["", "..", "a\nb", "Default", "OFF", &"x".repeat(81)] {
        assert!(prompts.create(name, None).await.is_err(), "{name}");
        assert!(prompts.rename("007", name).is_err(), "{name}");
    }
    assert_eq!(names(&rig).len(), 8);
}

#[tokio::test]
async fn a_copy_is_its_own_and_a_deleted_set_comes_back() {
    let rig = Rig::new().await;
    terse(&rig, &[(ACTION, "One")]).await;
    let prompts = rig.library.prompts();
    let text = |set: &str| prompts.set(set).unwrap().edits.pop_first().unwrap().1.text;
    prompts.create("Copy", Some("Terse")).await.unwrap();
    prompts.save("Terse", ACTION, "Two").await.unwrap();
    assert_eq!(text("Copy"), "One");

    prompts.delete("Terse").await.unwrap();
    assert_eq!(names(&rig), ["Copy"]);
    assert_eq!(prompts.restore("Terse").await.unwrap().id, "terse");

    prompts.delete("Terse").await.unwrap();
    terse(&rig, &[(ACTION, "Three")]).await;
    prompts.restore("Terse").await.unwrap();
    assert_eq!([text("Terse"), text("Terse (2)")], ["Three", "Two"]);
    assert!(prompts.deleted().unwrap().is_empty());
}

#[tokio::test]
async fn a_shared_set_arrives_whole_and_replaces_nothing() {
    let rig = Rig::new().await;
    terse(&rig, &[(ACTION, "  “{{ text }}”\t\n\n")]).await;
    let (prompts, file) = (rig.library.prompts(), rig.write("shared.txt", "Mine."));
    let error = prompts.export("Terse", &file, false).unwrap_err();
    assert!(error.to_string().contains("already exists"));
    assert_eq!(fs::read_to_string(&file).unwrap(), "Mine.");

    // The old file is never written to, so a write that fails cannot cut it short.
    let old = file.with_extension("old");
    fs::hard_link(&file, &old).unwrap();
    let sent = prompts.export("Terse", &file, true).unwrap();
    assert_eq!(fs::read_to_string(&old).unwrap(), "Mine.");
    let imported = prompts.import(&file).await.unwrap();
    assert_eq!(imported.set.edits, sent.edits);
    assert!(imported.warnings[0].contains("“Terse (2)”"));
    assert_eq!(names(&rig), ["Terse", "Terse (2)"]);
}

#[tokio::test]
async fn an_import_says_what_will_not_work() {
    let rig = Rig::new().await;
    let shared = json!({ "format": "footlight-prompts", "name": "../Gift", "templates": {
        "absent/thing": { "text": "Kept." },
        "host/action": { "text": "\n{% if %}" },
        "host/note": { "text": "{{ note }}", "default": "An older default." },
    }});
    let file = rig.write("gift.json", format!("\u{feff}{shared}"));
    let imported = rig.library.prompts().import(&file).await.unwrap();
    assert_eq!((&*imported.set.id, imported.set.edits.len()), ("gift", 2));
    let warnings = imported.warnings.join("\n");
    for words in [
        "host/action is left out. On line 2",
        "absent/thing has no effect",
        "host/note was made from another default",
    ] {
        assert!(warnings.contains(words), "{warnings}");
    }
}

#[tokio::test]
async fn nothing_is_written_outside_a_set() {
    let rig = Rig::new().await;
    let prompts = rig.library.prompts();
    for key in [
        "../out",
        "host/../../out",
        "host/..\\out",
        "/tmp",
        "host/.reset",
        "out",
    ] {
        let templates = json!({ key: { "text": "Out." } });
        let shared = json!({ "format": "footlight-prompts", "name": "A", "templates": templates });
        let refused = prompts
            .import(&rig.write("a.json", shared.to_string()))
            .await;
        assert!(refused.err().unwrap().to_string().contains("OWNER/NAME"));
    }
    assert!(prompts.import(&rig.write("a.json", "{}")).await.is_err());
    assert!(names(&rig).is_empty());

    #[cfg(unix)]
    {
        terse(&rig, &[]).await;
        let outside = rig.write("outside/action.liquid", "Private.");
        let link = rig.home().join("prompts/terse/host");
        std::os::unix::fs::symlink(outside.parent().unwrap(), link).unwrap();
        assert!(prompts.save("Terse", ACTION, "Out.").await.is_err());
        assert!(prompts.set("Terse").unwrap().edits.is_empty());
        assert_eq!(fs::read_to_string(outside).unwrap(), "Private.");
    }
}
