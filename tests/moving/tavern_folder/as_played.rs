//! What a folder says of how its cards and chats were played.

use serde_json::Value;

use super::*;
use crate::playing_cards::{has, lacks};

fn write(rig: &Rig, name: &str, content: impl ToString) {
    rig.write(&format!("tavern/public/{name}"), content.to_string());
}

fn story_of(report: &FolderReport, chat: &str) -> footlight_engine::domain::StoryId {
    let found = report.imported.iter().find(|it| it.0.ends_with(chat));
    found.unwrap().1.story.unwrap()
}

#[tokio::test]
async fn lore_is_the_files_and_follows_the_filters_and_settings() {
    let rig = Rig::new().await;
    let folder = install(&rig, "public");
    let mut orla: Value = serde_json::from_str(&card("Orla", "She rows.", "Marsh")).unwrap();
    let stale = json!([{ "constant": true, "content": "STALE" }]);
    orla["data"]["character_book"] = json!({ "name": "Marsh", "entries": stale });
    write(&rig, "characters/orla_1.json", orla);
    write(&rig, "characters/Orla.json", card("Orla", "Another.", ""));
    let filtered = |content: &str, names: &[&str], tags: &[&str], is_exclude: bool| {
        let filter = json!({ "names": names, "tags": tags, "isExclude": is_exclude });
        json!({ "key": [], "constant": true, "content": content, "characterFilter": filter })
    };
    let entries = [
        filtered("BY-FILE", &["orla_1"], &[], false),
        filtered("BY-TAG", &[], &["7"], false),
        filtered("NAMESAKE", &["Orla"], &[], false),
        filtered("EXCLUDED", &["orla_1"], &[], true),
        filtered("UNTAGGED", &[], &["8"], false),
        json!({ "key": ["ait"], "content": "IN-A-WORD" }),
    ];
    write(&rig, "worlds/Weather.json", json!({ "entries": entries }));
    let note = json!({ "name": "orla_1", "prompt": "HER-NOTE", "useChara": true });
    let settings = json!({
        "tag_map": { "orla_1.json": ["7"] },
        "extension_settings": { "note": { "chara": [note] } },
        "world_info_settings": {
            "world_info": { "globalSelect": ["Weather"] },
            "world_info_match_whole_words": false,
            "world_info_budget": 40,
        },
    });
    write(&rig, "settings.json", settings);

    let report = import(&rig, &folder).await;
    has(
        &report.warnings().collect::<String>(),
        &["its own was left out"],
    );
    has(&report.omissions().unwrap(), &["World Info's budget"]);
    let prompt = next_prompt(&rig, story_of(&report, "dawn.jsonl")).await;
    has(
        &prompt,
        &[
            "reeds whisper",
            "BY-FILE",
            "BY-TAG",
            "IN-A-WORD",
            "HER-NOTE",
        ],
    );
    lacks(&prompt, &["STALE", "NAMESAKE", "EXCLUDED", "UNTAGGED"]);
}

#[tokio::test]
async fn a_group_gives_its_chat_a_note_a_scenario_and_who_is_muted() {
    let rig = Rig::new().await;
    let folder = install(&rig, "public");
    let group = json!({
        "name": "The crew", "members": ["orla_1.json", "Tobbin.json"], "chat_id": "17",
        "disabled_members": ["Tobbin.json"],
        "chat_metadata": { "note_prompt": "Be brief.", "scenario": "A flood." },
    });
    write(&rig, "groups/17.json", group);
    let story = story_of(&import(&rig, &folder).await, "17.jsonl");
    let present = rig
        .library
        .transcript(story)
        .await
        .unwrap()
        .state
        .scene()
        .present;
    assert!(present.iter().all(|one| one.name != "Tobbin") && !present.is_empty());
    let prompt = next_prompt(&rig, story).await;
    has(
        &prompt,
        &[
            "Be brief.",
            "A flood.",
            "Tobbin: Oars.",
            "Keep to the person and tense",
        ],
    );
}

#[tokio::test]
async fn a_character_follows_a_changed_lorebook_unless_it_was_edited_here() {
    let rig = Rig::new().await;
    let folder = install(&rig, "public");
    import(&rig, &folder).await;
    let (rows, shelf) = (vault(&rig).await, rig.library.vault());
    let id = |name: &str| rows.iter().find(|row| row.name == name).unwrap().id;
    let edited = shelf.get(id("Marsh")).await.unwrap();
    shelf.save(vec![edited], &[]).await.unwrap();
    write(&rig, "worlds/Boats.json", book("Punts float."));
    write(&rig, "worlds/Marsh.json", book("The reeds are cut."));

    let warnings: String = import(&rig, &folder).await.warnings().collect();
    has(
        &warnings,
        &["newer lorebook \"Boats\"", "\"Marsh\" that you edited"],
    );
    let story = shelf.new_story(&[id("Orla")]).await.unwrap();
    let lore = String::from_iter(story.world.lore.iter().map(|entry| &*entry.content));
    has(&lore, &["Punts float.", "reeds whisper"]);
    lacks(&lore, &["Punts leak.", "are cut"]);
}
