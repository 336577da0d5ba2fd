//! Imported chats and lorebooks, as stories that can be played on.

use std::path::{Path, PathBuf};

use footlight_engine::ImportedKind;
use footlight_engine::domain::Body;
use footlight_tests::{Player, QUAY, Rig};
use serde_json::json;

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("samples/imports")
        .join(name)
}

#[tokio::test]
async fn a_chat_becomes_a_story_that_goes_on() {
    let rig = Rig::new().await;
    let imported = rig
        .library
        .import(&sample("21_chat_swipes.jsonl"), None)
        .await
        .unwrap();
    assert_eq!(
        imported.to_string(),
        "Imported 6 messages and 4 alternatives of the chat with Orla Quillfen into a new story."
    );
    let mut player = Player::open(&rig.library, imported.story.unwrap()).await;
    assert_eq!(
        (&*player.story.title, &*player.story.player.name),
        ("Orla Quillfen", "Traveller")
    );
    assert_eq!(
        player.texts().await,
        [
            "Evening.",
            "Can we cross?",
            "For two coins.",
            "A line I later hid.",
            "Rain begins.",
            "Sit low."
        ]
    );
    let entries = player.entries().await;
    let author = entries[0].reply().unwrap().author.clone().unwrap();
    assert!(player.state().await.scene().present.contains(&author));
    assert!(
        matches!(&entries[1].body, Body::Action(action) if action.actor.id == player.story.player.id)
    );

    player.enter("/reply 1").await;
    assert_eq!(player.texts().await[5], "Hold on.");
    rig.server.reply("The boat rocks.");
    player.play("I hold on.").await;
    let prompt = rig.server.last_request().text();
    for sent in [
        "For two coins.",
        "Rain begins.",
        "Hold on.",
        "Keep the fog close.",
    ] {
        assert!(prompt.contains(sent), "{sent}: {prompt}");
    }
    for kept_back in ["later hid", "Maybe.", "Sit low.", "water is rough"] {
        assert!(!prompt.contains(kept_back), "{kept_back}: {prompt}");
    }
}

#[tokio::test]
async fn a_chat_joins_a_story_and_its_cast() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    player.enter("/note Mine.").await;
    let lines = [
        json!({ "chat_metadata": { "note_prompt": "Theirs." } }),
        json!({ "name": "Sam", "is_user": true, "mes": "Hello." }),
        json!({ "name": "odo farrow", "mes": "Well?" }),
    ];
    let file = rig.write("chat", lines.map(|line| line.to_string()).join("\n"));
    let imported = rig.library.import(&file, Some(player.id)).await.unwrap();
    assert_eq!(imported.warnings.len(), 1);

    let story = rig.library.transcript(player.id).await.unwrap();
    let [_, action, reply] = &story.entries[..] else {
        panic!("{:?}", story.entries)
    };
    assert!(
        matches!(&action.body, Body::Action(action) if action.actor.id == player.story.player.id)
    );
    let author = reply.reply().unwrap().author.as_ref().unwrap();
    assert!(
        story
            .state
            .characters()
            .iter()
            .any(|known| known.id == author.id)
    );
    assert_eq!((reply.position, &*story.note), (2, "Mine."));
}

#[tokio::test]
async fn odd_speakers_do_not_stop_an_import() {
    let rig = Rig::new().await;
    let names = [
        "You", "\"\"", "A\nB", "orla", "Orla", "The Orla", "a b", "a-b",
    ]
    .map(str::to_owned);
    let names = names
        .into_iter()
        .chain((0..100).map(|n| format!("Extra {n}")));
    let lines: String = names
        .map(|name| format!("{}\n", json!({ "name": name, "mes": "Hm." })))
        .collect();
    let file = rig.write("crowd", lines + r#"{"is_user": true, "mes": "Quiet!"}"#);
    let imported = rig.library.import(&file, None).await.unwrap();
    let mut player = Player::open(&rig.library, imported.story.unwrap()).await;
    assert_eq!(player.entries().await.len(), 109);
    player.play("I leave.").await;
}

#[tokio::test]
async fn importing_a_lorebook_again_replaces_its_entries() {
    let rig = Rig::new().await;
    let story = rig.create(QUAY, &["/with lorebook"]).await.unwrap();
    for colour in ["green", "amber"] {
        let entry = |thing| json!({ "uid": 1, "key": ["bell"], "content": format!("The {thing} is {colour}.") });
        let file = rig.write(
            "bells.json",
            json!({ "entries": [entry("bell"), entry("rope")] }).to_string(),
        );
        let imported = rig.library.import(&file, Some(story)).await.unwrap();
        assert_eq!(imported.kind, ImportedKind::Lorebook { lore_entries: 2 });
    }
    Player::open(&rig.library, story)
        .await
        .play("I ring the bell.")
        .await;
    let prompt = rig.server.last_request().text();
    assert_eq!(
        ["is amber.", "is green."].map(|text| prompt.matches(text).count()),
        [2, 0],
        "{prompt}"
    );
}

#[tokio::test]
async fn a_lorebook_alone_goes_to_the_vault_and_can_be_played() {
    let rig = Rig::new().await;
    let imported = rig.library.import(&sample("19_agnai.json"), None).await;
    let book = [imported.unwrap().item.unwrap()];
    assert!(rig.library.stories().await.unwrap().is_empty());
    let new = rig.library.vault().new_story(&book).await.unwrap();
    let story = rig.library.create(&new).await.unwrap().0;
    let mut player = Player::open(&rig.library, story).await;
    player.play("I ask the miller about the weir.").await;
    let requests = rig.server.requests();
    let prompt = requests.iter().find(|it| !it.is_aside()).unwrap().text();
    assert!(
        prompt.contains("cannot swim") && !prompt.contains("hums"),
        "{prompt}"
    );
}

#[tokio::test]
async fn an_empty_lorebook_is_still_a_lorebook() {
    let rig = Rig::new().await;
    let file = rig.write("empty.json", r#"{"name":"Customs","entries":{}}"#);
    let imported = rig.library.import(&file, None).await.unwrap();
    assert!(
        imported
            .to_string()
            .contains("0 entries of the lorebook Customs")
    );
}
