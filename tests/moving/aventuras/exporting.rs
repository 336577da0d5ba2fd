//! Exports, as Aventuras reads them and as they come back.

use std::collections::BTreeSet;
use std::path::PathBuf;

use footlight_engine::domain::{Entry, StoryId};
use footlight_tests::{Answer, Player, Rig};
use serde_json::{Value, json};

use super::{changed, import, json_of};

async fn export(rig: &Rig, story: StoryId) -> (PathBuf, Value) {
    let path = rig.write(&format!("{story}.avt"), "");
    let exported = rig.library.export(story, &path).await.unwrap();
    assert_eq!(exported.warnings, [""; 0]);
    let file = json_of(&path);
    assert_is_whole(&file);
    (path, file)
}

fn rows<'a>(file: &'a Value, list: &str) -> &'a [Value] {
    file[list].as_array().expect(list)
}

/// Aventuras inserts each record under its id, follows these links, and maps over these lists.
fn assert_is_whole(file: &Value) {
    assert_eq!(file["version"], "1.8.0");
    let lists = "entries characters locations items storyBeats lorebookEntries branches chapters \
                 checkpoints embeddedImages";
    let records = Vec::from_iter(lists.split(' ').flat_map(|list| rows(file, list)));
    let ids = BTreeSet::from_iter(records.iter().map(|row| row["id"].as_str().unwrap()));
    assert_eq!(ids.len(), records.len());
    let links = "branchId parentBranchId forkEntryId checkpointId lastEntryId startEntryId \
                 endEntryId entryId currentBranchId";
    for row in records.into_iter().chain([&file["story"]]) {
        for id in links.split(' ').filter_map(|key| row[key].as_str()) {
            assert!(ids.contains(id), "{row}");
        }
    }
    for place in rows(file, "locations") {
        assert!(
            rows(place, "connections")
                .iter()
                .all(|id| ids.contains(id.as_str().unwrap()))
        );
    }
    for saved in rows(file, "checkpoints") {
        assert_eq!(saved["entryCount"], rows(saved, "entriesSnapshot").len());
        for list in ["characters", "locations", "items", "storyBeats", "chapters"] {
            assert!(saved[format!("{list}Snapshot")].is_array());
        }
    }
}

/// At the head, and at every branch and checkpoint.
async fn assert_same(rig: &Rig, stories: [StoryId; 2]) {
    let mut seen = Vec::new();
    for story in stories {
        let mut player = Player::open(&rig.library, story).await;
        let marks = player
            .story
            .marks
            .iter()
            .map(|listed| listed.mark.name.clone());
        let mut places = Vec::new();
        for name in BTreeSet::from_iter(marks.map(Some).chain([None])) {
            if let Some(name) = &name {
                player.enter(&format!("/goto {name}")).await;
            }
            let (state, entries) = (player.state().await, player.story.entries.iter().cloned());
            let without_badges = |entry| Entry {
                badges: Vec::new(),
                ..entry
            };
            let characters = state.characters();
            let stats = Vec::from_iter(characters.iter().map(|one| state.stats(Some(one))));
            places.push(format!(
                "{:#?}",
                (
                    (name, Vec::from_iter(entries.map(without_badges))),
                    (&characters, state.places(), state.items(), state.threads()),
                    (state.scene(), stats, state.stats(None)),
                    (
                        &player.story.setting,
                        &player.story.cover,
                        player.story.seat
                    ),
                )
            ));
        }
        seen.push(places.concat());
        player.quit().await;
    }
    for (first, second) in seen[0].lines().zip(seen[1].lines()) {
        assert_eq!(first, second, "{}", seen[0]);
    }
    assert_eq!(seen[0].len(), seen[1].len());
}

#[tokio::test]
async fn an_imported_story_goes_out_with_all_that_it_came_with() {
    let rig = Rig::new().await;
    let path = changed(&rig, |file| {
        let picture = file["embeddedImages"][0]["imageData"].clone();
        file["characters"][3]["portrait"] = picture.clone();
        file["characters"][3]["metadata"] =
            json!({"runtimeVars": {"v1": {"variableName": "trust", "v": 3}}});
        file["story"]["currentBgImage"] = picture;
        file["timeAnchors"] = json!([{"at": 1}]);
        file["story"]["shelf"] = json!("top");
        file["entries"][0]["translatedContent"] = json!("Le bateau…");
    });
    let (original, (story, _)) = (json_of(&path), import(&rig, &path).await);
    let (path, file) = export(&rig, story).await;

    for list in [
        "entries",
        "characters",
        "locations",
        "items",
        "lorebookEntries",
        "chapters",
    ] {
        assert_eq!(
            rows(&file, list).len(),
            rows(&original, list).len(),
            "{list}"
        );
    }
    for pointer in [
        "/timeAnchors",
        "/story/shelf",
        "/story/description",
        "/story/timeTracker",
        "/story/memoryConfig",
        "/story/settings/tone",
        "/entries/0/translatedContent",
        "/entries/4/reasoning",
        "/entries/4/suggestedActions",
        "/entries/4/createdAt",
        "/entries/4/metadata",
        "/characters/0/traits",
        "/characters/0/visualDescriptors",
        "/characters/0/relationship",
        "/characters/3/metadata",
        "/storyBeats/0/triggeredAt",
        "/lorebookEntries/1/hiddenInfo",
        "/branches/0/name",
        "/branches/0/createdAt",
        "/checkpoints/0/timeTrackerSnapshot",
        "/chapters/0/summary",
        "/chapters/0/endTime",
        "/chapters/0/emotionalTone",
        "/embeddedImages/0/imageData",
        "/embeddedImages/0/styleId",
    ] {
        assert_eq!(
            file.pointer(pointer),
            Some(original.pointer(pointer).unwrap()),
            "{pointer}"
        );
    }
    let portrait = file["characters"][3]["portrait"].as_str().unwrap();
    assert!(portrait.starts_with("data:image/png;base64,iVBOR"));

    let (again, _) = import(&rig, path).await;
    let (_, second) = export(&rig, again).await;
    assert_eq!(
        second["chapters"][0]["summary"],
        file["chapters"][0]["summary"]
    );
    assert_eq!(rows(&second, "lorebookEntries").len(), 4);
    assert_same(&rig, [story, again]).await;
}

#[tokio::test]
async fn a_story_that_was_played_here_comes_back_the_same() {
    let rig = Rig::new().await;
    let mut player = rig.play_in("salt-ledger", &["/pack low-cost"]).await;
    player.play("/say Who is there?").await;
    player.enter("/checkpoint Asked").await;
    player.play("/think It is late.").await;
    player.enter("/checkpoint Undone").await;
    player.enter("/undo").await;
    player.play("I <b>wait</b>.").await;
    player.enter("/branch Waiting").await;
    player.enter("/goto Asked").await;
    rig.server
        .answer(Answer::reasoning("Hm.").then("<p>Rain.</p> It <falls>."));
    player.play("I leave.").await;
    player.enter("/mood grim").await;
    let story = player.id;
    player.quit().await;

    let (path, file) = export(&rig, story).await;
    assert_eq!(file["entries"][1]["content"], "I say, \"Who is there?\"");
    let (again, warnings) = import(&rig, path).await;
    assert!(matches!(&warnings[..], [only] if only.contains("already a story")));
    assert_same(&rig, [story, again]).await;
}

#[tokio::test]
async fn what_an_actor_intends_is_not_in_the_file() {
    let rig = Rig::new().await;
    let mut player = rig.play(&["/with character-agent"]).await;
    let lines = json!({"lines": [{"kind": "says", "text": "Aye."}], "intent": "Burn the ledger."});
    rig.server
        .answer_aside(Answer::reasoning("I shall burn it.").then(&lines.to_string()));
    player.play("/say Well, Odo?").await;

    let text = export(&rig, player.id).await.1.to_string();
    assert!(text.contains("Aye."), "{text}");
    assert!(!text.to_lowercase().contains("burn"), "{text}");
}
