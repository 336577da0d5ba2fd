//! Aventuras stories, brought in, played on and taken out again.

mod exporting;

use std::path::{Path, PathBuf};

use footlight_engine::domain::{ActionKind, Body, MarkKind, Seat, StoryId, ThreadStatus};
use footlight_tests::{Player, Rig};
use serde_json::{Value, json};

const LIGHTHOUSE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/samples/imports/lighthouse.avt"
);

fn json_of(path: impl AsRef<Path>) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

fn changed(rig: &Rig, change: impl FnOnce(&mut Value)) -> PathBuf {
    let mut file = json_of(LIGHTHOUSE);
    change(&mut file);
    rig.write("changed.avt", file.to_string())
}

async fn import(rig: &Rig, path: impl AsRef<Path>) -> (StoryId, Vec<String>) {
    let imported = rig.library.import(path.as_ref(), None).await.unwrap();
    (imported.story.unwrap(), imported.warnings)
}

/// The place, the time, how many keys are carried, and how the beat stands.
async fn standing(player: &Player) -> (String, u32, ThreadStatus) {
    let state = player.state().await;
    let scene = format!(
        "{} at {}",
        state.scene().place.unwrap(),
        state.scene().time.unwrap()
    );
    (
        scene,
        player.quantity("Brass key").await,
        state.threads()[0].status,
    )
}

#[tokio::test]
async fn each_branch_and_checkpoint_has_its_own_entries_and_world() {
    let rig = Rig::new().await;
    let (story, warnings) = import(&rig, LIGHTHOUSE).await;
    assert_eq!(warnings, [""; 0]);
    let mut player = Player::open(&rig.library, story).await;
    assert_eq!(player.story.title, "The Light on Gannet Rock");
    assert_eq!(player.story.player.name, "Ysolde Marrick");

    let entries = player.entries().await;
    assert_eq!(entries.len(), 7);
    assert!(entries[6].text().starts_with("Forty steps down"));
    assert!(
        entries[4]
            .reply()
            .unwrap()
            .reasoning
            .starts_with("Give her")
    );
    assert_eq!(entries[0].sent.unwrap().to_string(), "2026-05-28T20:26:40");
    let expected = (
        "Cistern at Day 1, 19:50".to_owned(),
        0,
        ThreadStatus::Active,
    );
    assert_eq!(standing(&player).await, expected);
    assert_eq!(player.state().await.items()[0].whereabouts, "Cistern");

    player.enter("/goto Main").await;
    let expected = (
        "Lamp Room at Day 1, 20:00".to_owned(),
        1,
        ThreadStatus::Completed,
    );
    assert_eq!(standing(&player).await, expected);
    let picture = player.story.entries.last().unwrap().illustrations[0].clone();
    assert_eq!(picture.anchor, "a ship with weed for sails");
    let bytes = rig.library.picture(&picture.picture).await.unwrap();
    assert!(bytes.unwrap().starts_with(b"\x89PNG"));

    let mut marks = player.story.marks.iter().map(|listed| &listed.mark);
    let saved = marks
        .find(|mark| mark.kind == MarkKind::Checkpoint)
        .unwrap();
    player.enter(&format!("/goto {}", saved.name)).await;
    assert_eq!(player.entries().await.len(), 5);
    let expected = (
        "Watch Room at Day 1, 19:35".to_owned(),
        1,
        ThreadStatus::Active,
    );
    assert_eq!(standing(&player).await, expected);
    assert!(rig.server.requests().is_empty());
}

#[tokio::test]
async fn the_story_plays_on_with_its_world_lore_and_chapters() {
    let rig = Rig::new().await;
    let path = changed(&rig, |file| {
        file["story"]["settings"]["customSystemPrompt"] = json!("Obey {{ 6 | times: 7 }}.");
        file["story"]["settings"]["tense"] = json!("past");
    });
    let (story, warnings) = import(&rig, path).await;
    assert!(warnings[0].contains("system prompt"), "{warnings:?}");
    let mut player = Player::open(&rig.library, story).await;
    player.play("I ask about the wreck.").await;

    let prompt = rig.server.last_request().text();
    for words in [
        "Tone: quiet, eerie",
        "Ysolde Marrick. The relief keeper.",
        "Oren hands over a key",
        "A tide missing from every table",
        "Oren was asleep on watch",
        "Forty steps down",
        "Cistern",
        "Day 1, 19:50",
        "wary colleague",
        "Decide about the light",
        "past tense",
    ] {
        assert!(prompt.contains(words), "{words}: {prompt}");
    }
    for words in ["Obey", "The wick takes", "Give her a warning"] {
        assert!(!prompt.contains(words), "{words}: {prompt}");
    }
}

#[tokio::test]
async fn a_story_of_creative_writing_seats_its_author() {
    let rig = Rig::new().await;
    let path = changed(&rig, |file| {
        file["story"]["mode"] = json!("creative-writing");
        file["story"]["memoryConfig"]["tokenThreshold"] = json!(900_000);
    });
    let (story, warnings) = import(&rig, path).await;
    assert!(warnings[0].contains("cannot be \"900000\""), "{warnings:?}");
    let transcript = rig.library.transcript(story).await.unwrap();
    assert_eq!(transcript.seat, Seat::Author);
    let body = &transcript.entries[1].body;
    assert!(matches!(body, Body::Action(action) if action.kind == ActionKind::Direct));
}

#[tokio::test]
async fn a_file_that_is_cut_short_leaves_nothing_behind() {
    let rig = Rig::new().await;
    let whole = std::fs::read(LIGHTHOUSE).unwrap();
    let path = rig.write("cut.avt", &whole[..whole.len() - 40]);
    let refusal = rig.library.import(&path, None).await.unwrap_err();
    assert!(refusal.to_string().contains("cut short"), "{refusal}");
    assert!(rig.library.stories().await.unwrap().is_empty());
    let files = std::fs::read_dir(rig.home()).unwrap();
    let mut names = files.map(|file| file.unwrap().file_name());
    assert!(!names.any(|name| name.to_string_lossy().starts_with("import-")));
}
