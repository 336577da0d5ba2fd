//! Importing SillyTavern's data whole, and plain folders of files.

mod as_played;

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use footlight_engine::vault::VaultKind;
use footlight_engine::{FolderReport, ImportOptions, Received};
use footlight_tests::Rig;
use serde_json::json;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::intake::{book, card, chat, next_prompt, texts, vault};

const ALL: &str = "3 lorebooks, 2 characters, 1 persona, 1 scenario and 3 chats";
const AVATAR: &[u8] = include_bytes!("../samples/imports/10_no_card.png");

fn user_files() -> Vec<(&'static str, Vec<u8>)> {
    let settings = json!({
        "user_avatar": "wren.png",
        "tags": [{ "id": "7", "name": "Marsh folk" }],
        "tag_map": { "orla_1.json": ["7"] },
        "power_user": {
            "personas": { "wren.png": "Wren" },
            "persona_descriptions": { "wren.png": { "description": "An auditor of tolls." } },
        },
        "world_info_settings": { "world_info": {
            "globalSelect": ["Weather"],
            "charLore": [{ "name": "orla_1", "extraBooks": ["Boats"] }],
        } },
    });
    let group = json!({
        "id": 17, "name": "The crew", "members": ["orla_1.json", "Tobbin.json"], "chats": ["17"],
    });
    let dated = |text: &str, date: &str| {
        json!({ "name": "Orla", "mes": text, "send_date": date }).to_string()
    };
    let crew = [("Orla", "Aboard."), ("Wren", "Aye."), ("Tobbin", "Oars.")];
    let files = [
        ("settings.json", settings.to_string()),
        ("secrets.json", card("Secret", "Never read.", "")),
        ("worlds/Marsh.json", book("The reeds whisper.")),
        ("worlds/Boats.json", book("Punts leak.")),
        ("worlds/Weather.json", book("It always rains.")),
        ("characters/orla_1.json", card("Orla", "She rows.", "Marsh")),
        ("characters/Tobbin.json", card("Tobbin", "He bails.", "")),
        ("characters/broken.png", "not a picture".to_owned()),
        ("groups/17.json", group.to_string()),
        (
            "group chats/17.jsonl",
            chat(json!({ "persona": "wren.png" }), &crew),
        ),
        (
            "chats/orla_1/dawn.jsonl",
            dated("Morning.", "2024-05-01T10:00:00Z"),
        ),
        (
            "chats/orla_1/dusk.jsonl",
            dated("Evening.", "2023-05-01T10:00:00Z"),
        ),
        ("content.log", "presets/textgen/Stock.json".to_owned()),
        ("TextGen Settings/Stock.json", "{}".to_owned()),
        ("themes/Dark.json", "{}".to_owned()),
    ];
    let files = files.map(|(name, text)| (name, text.into_bytes()));
    let avatar = ("User Avatars/wren.png", AVATAR.to_vec());
    files.into_iter().chain([avatar]).collect()
}

/// Returns the installation's folder.
fn install(rig: &Rig, user: &str) -> PathBuf {
    for (name, bytes) in user_files() {
        rig.write(&format!("tavern/{user}/{name}"), bytes);
    }
    rig.write("tavern/package.json", "{}").with_file_name("")
}

async fn receive(rig: &Rig, path: &Path, options: &ImportOptions) -> FolderReport {
    match rig.library.receive(path, options).await {
        Ok(Received::Folder(report)) => report,
        other => panic!("{other:?}"),
    }
}

async fn import(rig: &Rig, path: &Path) -> FolderReport {
    receive(rig, path, &ImportOptions::default()).await
}

#[tokio::test]
async fn everything_arrives_with_what_it_was_played_with() {
    let rig = Rig::new().await;
    let report = import(&rig, &install(&rig, "data/default-user")).await;
    assert_eq!(
        report.to_string(),
        format!("Imported {ALL}. 1 file could not be imported.")
    );
    assert!(report.failed[0].0.ends_with("characters/broken.png"));
    let omissions = report.omissions().unwrap();
    for part in ["keys", "themes", "presets"] {
        assert!(omissions.contains(part), "{omissions}");
    }

    let rows = vault(&rig).await;
    let row = |name: &str| rows.iter().find(|row| row.name == name).unwrap();
    assert_eq!(row("Orla").tags, ["Marsh folk"]);
    assert_eq!(
        row("Orla").links,
        ["Marsh", "Boats", "Weather"].map(|name| row(name).id)
    );
    assert_eq!(row("The crew").links, [row("Orla").id, row("Tobbin").id]);
    assert!(row("Wren").kind == VaultKind::Persona && row("Wren").picture.is_some());
    let usual = rig.library.vault().usual_persona().await.unwrap();
    assert_eq!(usual, Some(row("Wren").id));

    let stories = rig.library.stories().await.unwrap();
    assert_eq!(
        Vec::from_iter(stories.iter().map(|story| &story.title)),
        ["The crew - 17", "Orla - dawn", "Orla - dusk"]
    );
    let crew = stories[0].id;
    assert_eq!(texts(&rig, crew).await, ["Aboard.", "Aye.", "Oars."]);
    let cast = rig
        .library
        .transcript(crew)
        .await
        .unwrap()
        .state
        .characters();
    let mut described = Vec::from_iter(cast.iter().map(|one| &one.description));
    described.sort();
    assert_eq!(
        described,
        ["An auditor of tolls.", "He bails.", "She rows."]
    );
    let prompt = next_prompt(&rig, stories[1].id).await;
    for part in ["She rows.", "reeds whisper", "Punts leak", "always rains"] {
        assert_eq!(prompt.matches(part).count(), 1, "{part}: {prompt}");
    }
}

#[tokio::test]
async fn a_second_run_adds_only_what_is_new_and_undoes_no_deletion() {
    let rig = Rig::new().await;
    let folder = install(&rig, "public");
    import(&rig, &folder).await;
    let rows = vault(&rig).await;
    let boats = rows.iter().find(|row| row.name == "Boats").unwrap();
    rig.library.vault().delete(boats.id).await.unwrap();
    let rewritten = card("Tobbin", "He bails.", "").replacen('{', r#"{"chat": "another","#, 1);
    rig.write("tavern/public/characters/Tobbin.json", rewritten);
    rig.write("tavern/public/worlds/Tolls.json", book("One riddle."));

    assert_eq!(
        import(&rig, &folder.join("public")).await.to_string(),
        format!("Imported 1 lorebook. Already here: {ALL}. 1 file could not be imported.")
    );
    assert_eq!(vault(&rig).await.len(), rows.len());
    assert_eq!(rig.library.stories().await.unwrap().len(), 3);
}

#[tokio::test]
async fn the_zip_of_a_backup_is_the_same_as_its_folder() {
    let rig = Rig::new().await;
    let path = rig.write("default-user.zip", "");
    let mut zip = ZipWriter::new(File::create(&path).unwrap());
    let outside = ("../characters/x.json", card("Out", "", "").into_bytes());
    for (name, bytes) in user_files().into_iter().chain([outside]) {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap();
    let report = import(&rig, &path).await.to_string();
    assert!(report.starts_with(&format!("Imported {ALL}.")), "{report}");

    let data = install(&rig, "data/default-user").join("data");
    let report = import(&rig, &data).await.to_string();
    assert!(report.starts_with("Nothing new"), "{report}");
}

#[tokio::test]
async fn a_cancelled_import_keeps_whole_files_and_can_be_finished() {
    let rig = Rig::new().await;
    let (folder, options) = (install(&rig, "data/ann"), ImportOptions::default());
    let mut progress = options.control.progress();
    // Both are in one task, so this runs while the first file is still being read.
    let cancel = async {
        progress.changed().await.unwrap();
        options.control.cancel();
    };
    let (report, ()) = tokio::join!(receive(&rig, &folder, &options), cancel);
    assert!(report.not_reached > 0 && report.to_string().contains("Stopped"));
    assert_eq!(vault(&rig).await.len(), report.imported.len());

    import(&rig, &folder).await;
    assert_eq!(vault(&rig).await.len(), 7);
}

#[tokio::test]
async fn a_plain_folder_gives_its_cards_before_its_chats_and_follows_no_link() {
    let rig = Rig::new().await;
    rig.write("cards/a.jsonl", chat(json!({}), &[("Orla", "Evening.")]));
    rig.write("cards/marsh/z.json", card("Orla", "She rows.", ""));
    rig.write("cards/secrets.json", card("Secret", "", ""));
    let folder = rig.write("cards/notes.txt", "").with_file_name("");
    let outside = rig.write("outside/far.json", card("Far", "", ""));
    #[cfg(unix)]
    for (target, name) in [(&*outside, "far.json"), (outside.parent().unwrap(), "far")] {
        std::os::unix::fs::symlink(target, folder.join(name)).unwrap();
    }
    let report = import(&rig, &folder).await;
    assert_eq!(report.to_string(), "Imported 1 character and 1 chat.");
    let story = report.imported[1].1.story.unwrap();
    let cast = rig
        .library
        .transcript(story)
        .await
        .unwrap()
        .state
        .characters();
    assert!(cast.iter().any(|one| one.description == "She rows."));

    fs::remove_file(&outside).unwrap();
    let (empty, options) = (outside.with_file_name(""), ImportOptions::default());
    let refusal = rig.library.receive(&empty, &options).await.unwrap_err();
    assert!(refusal.to_string().contains("holds no"), "{refusal}");
}
