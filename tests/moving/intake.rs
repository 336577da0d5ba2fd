//! The one import: where each kind of file goes, and what a second import of it does.

use std::path::{Path, PathBuf};

use footlight_engine::domain::StoryId;
use footlight_engine::vault::{VaultFilter, VaultRow};
use footlight_engine::{ImportOptions, Imported, Outcome, Received};
use footlight_tests::{Player, QUAY, Rig};
use serde_json::{Value, json};

pub fn card(name: &str, description: &str, book: &str) -> String {
    let data = json!({
        "name": name, "description": description, "first_mes": "Evening.",
        "system_prompt": format!("Speak as {name} would."), "extensions": { "world": book },
    });
    format!("{:#}", json!({ "spec": "chara_card_v2", "data": data }))
}

pub fn book(content: &str) -> String {
    json!({ "entries": { "0": { "uid": 0, "constant": true, "content": content } } }).to_string()
}

/// Each line is a speaker and a text. Wren is the player.
pub fn chat(metadata: Value, lines: &[(&str, &str)]) -> String {
    let line = |(name, text): &(&str, &str)| json!({ "name": name, "is_user": *name == "Wren", "mes": text });
    let header = json!({ "chat_metadata": metadata });
    let lines = [header].into_iter().chain(lines.iter().map(line));
    lines.map(|line| format!("{line}\n")).collect()
}

pub async fn vault(rig: &Rig) -> Vec<VaultRow> {
    let all = VaultFilter::default();
    rig.library.vault().list(&all).await.unwrap()
}

pub async fn texts(rig: &Rig, story: StoryId) -> Vec<String> {
    let entries = rig.library.transcript(story).await.unwrap().entries;
    entries.iter().map(|e| e.source().to_owned()).collect()
}

/// What the narrator is sent when the story is played on.
pub async fn next_prompt(rig: &Rig, story: StoryId) -> String {
    let mut player = Player::open(&rig.library, story).await;
    let before = rig.server.requests().len();
    player.play("I wait.").await;
    let requests = rig.server.requests();
    let narrated = requests[before..].iter().map(|request| request.text());
    narrated.collect()
}

async fn import(rig: &Rig, file: &Path) -> Imported {
    rig.library.import(file, None).await.unwrap()
}

fn sample(name: &str) -> PathBuf {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/imports");
    samples.join(name)
}

const TALK: [(&str, &str); 4] = [
    ("Orla", "Evening."),
    ("Wren", "Can we cross?"),
    ("Orla", "For two coins."),
    ("Wren", "Here."),
];

#[tokio::test]
async fn a_second_import_changes_nothing_unless_a_copy_is_asked_for() {
    let rig = Rig::new().await;
    let again = ImportOptions {
        again: true,
        ..ImportOptions::default()
    };
    for name in [
        "05_v3_book.json",
        "15_world_info_map.json",
        "21_chat_swipes.jsonl",
        "lighthouse.avt",
    ] {
        let first = import(&rig, &sample(name)).await;
        let text = std::fs::read_to_string(sample(name)).unwrap();
        let resaved = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        let second = import(&rig, &rig.write("another name", resaved)).await;
        assert_eq!(
            (second.outcome, second.story, second.item),
            (Outcome::Same, first.story, first.item)
        );
        assert!(second.warnings[0].contains(&first.name), "{second:?}");

        let copy = rig.library.receive(&sample(name), &again).await;
        let Ok(Received::File(copy)) = copy else {
            panic!("{copy:?}")
        };
        assert_ne!((copy.story, copy.item), (first.story, first.item));
    }
    assert_eq!(vault(&rig).await.len(), 4);
    assert_eq!(rig.library.stories().await.unwrap().len(), 4);
}

#[tokio::test]
async fn an_imported_chat_travels_in_a_story_file() {
    let (rig, other) = (Rig::new().await, Rig::new().await);
    let chat = import(&rig, &sample("21_chat_swipes.jsonl")).await;
    let file = rig.home().with_file_name("ferry.footlight");
    let exported = rig.library.export(chat.story.unwrap(), &file).await;
    exported.unwrap();
    for outcome in [Outcome::New, Outcome::Same] {
        let received = other.library.receive(&file, &Default::default()).await;
        let Ok(Received::File(imported)) = received else {
            panic!("{received:?}")
        };
        assert_eq!((imported.outcome, imported.story), (outcome, chat.story));
    }
}

#[tokio::test]
async fn two_processes_that_import_one_file_at_once_keep_it_once() {
    let rig = Rig::new().await;
    let other = rig.reopen().await;
    for file in ["07_both_chunks.png", "21_chat_swipes.jsonl"].map(sample) {
        let (ours, theirs) = tokio::join!(import(&rig, &file), other.import(&file, None));
        let outcomes = [ours.outcome, theirs.unwrap().outcome];
        assert!(outcomes.contains(&Outcome::New) && outcomes.contains(&Outcome::Same));
    }
    assert_eq!(vault(&rig).await.len(), 1);
    assert_eq!(rig.library.stories().await.unwrap().len(), 1);
}

#[tokio::test]
async fn a_namesake_is_kept_beside_the_first_and_a_deleted_card_comes_back() {
    let rig = Rig::new().await;
    let file = rig.write("a.json", card("Orla", "Rows.", ""));
    let first = import(&rig, &file).await;
    let second = import(&rig, &rig.write("b.json", card("Orla", "Sails.", ""))).await;
    assert!(second.warnings[0].contains("Both are kept"), "{second:?}");

    let id = first.item.unwrap();
    rig.library.vault().delete(id).await.unwrap();
    assert_eq!(import(&rig, &file).await.outcome, Outcome::New);
    assert_eq!(vault(&rig).await.len(), 2);
}

#[tokio::test]
async fn a_card_is_linked_to_its_lorebook_whichever_comes_first() {
    for order in [[0, 1], [1, 0]] {
        let rig = Rig::new().await;
        let files = [
            rig.write("orla.json", card("Orla", "Rows.", "Marsh")),
            rig.write("Marsh.json", book("Reeds.")),
        ];
        for index in order {
            import(&rig, &files[index]).await;
        }
        let rows = vault(&rig).await;
        assert_eq!(rows[1].links, [rows[0].id]);
        assert_eq!(import(&rig, &files[0]).await.outcome, Outcome::Same);
    }
}

#[tokio::test]
async fn a_chat_is_played_on_with_its_card_and_is_not_greeted_twice() {
    let rig = Rig::new().await;
    import(&rig, &rig.write("Marsh.json", book("The reeds whisper."))).await;
    let orla = card("Orla", "She rows {{user}} across.", "Marsh");
    import(&rig, &rig.write("orla.json", orla)).await;
    let lines = [TALK[0], TALK[1], ("Tobbin", "Not tonight.")];
    let file = rig.write("chat.jsonl", chat(json!({}), &lines));
    let story = import(&rig, &file).await.story.unwrap();
    assert_eq!(texts(&rig, story).await, lines.map(|line| line.1));

    let state = rig.library.transcript(story).await.unwrap().state;
    let present = state.scene().present.into_iter().map(|person| person.name);
    assert_eq!(
        Vec::from_iter(present.filter(|name| name != "Wren")),
        ["Orla", "Tobbin"]
    );
    let prompt = next_prompt(&rig, story).await;
    for part in ["She rows Wren across.", "reeds whisper", "Speak as Orla"] {
        assert!(prompt.contains(part), "{part}: {prompt}");
    }
}

#[tokio::test]
async fn a_chat_that_has_grown_adds_only_what_is_new() {
    let rig = Rig::new().await;
    let write = |name, count| rig.write(name, chat(json!({}), &TALK[..count]));
    let story = import(&rig, &write("chat.jsonl", 2)).await.story;
    let grown = import(&rig, &write("chat.jsonl", 3)).await;
    assert_eq!((grown.outcome, grown.story), (Outcome::Grown, story));
    assert_eq!(
        texts(&rig, story.unwrap()).await[1..],
        [TALK[1].1, TALK[2].1]
    );

    let mut player = Player::open(&rig.library, story.unwrap()).await;
    player.enter("/undo").await;
    let parted = import(&rig, &write("chat.jsonl", 4)).await;
    assert_eq!(texts(&rig, parted.story.unwrap()).await.len(), 4);
    assert!(parted.story != story && parted.warnings[0].contains("different ways"));
}

#[tokio::test]
async fn a_chat_or_a_card_joins_one_story_once() {
    let rig = Rig::new().await;
    let story = rig.create(QUAY, &[]).await.unwrap();
    let files = [
        rig.write("orla.json", card("Orla", "Rows.", "")),
        rig.write("chat.jsonl", chat(json!({}), &TALK)),
    ];
    for file in &files {
        let joined = rig.library.import(file, Some(story)).await.unwrap();
        assert_eq!(joined.outcome, Outcome::Joined);
        let again = rig.library.import(file, Some(story)).await.unwrap();
        assert_eq!(again.outcome, Outcome::Same);
    }
    let story = rig.library.transcript(story).await.unwrap();
    let cast = story.state.characters();
    assert_eq!(
        cast.iter().filter(|one| one.name.contains("Orla")).count(),
        1
    );
    assert_eq!(story.entries.len(), 1 + TALK.len());
}

#[tokio::test]
async fn a_prompt_set_that_is_cut_short_or_too_large_is_still_known_for_one() {
    let rig = Rig::new().await;
    let start = "{\n  \"format\": \"footlight-prompts\",\n  \"name\": \"";
    let large = format!("{start}{}\"}}", "n".repeat(16 << 20));
    for (text, words) in [(start, "not a whole prompt set"), (&large, "16 MiB")] {
        let (file, options) = (rig.write("a.json", text), Default::default());
        let refusal = rig.library.receive(&file, &options).await.err().unwrap();
        assert!(refusal.to_string().contains(words), "{refusal}");
    }
}
