//! Files as other apps really write them.

use footlight_engine::vault::Material;
use footlight_engine::{ImportOptions, Imported, Outcome, Received};
use footlight_tests::{Player, QUAY, Rig};
use serde_json::json;

use crate::intake::{book, card, chat, next_prompt, texts};
use crate::playing_cards::{has, lacks};

async fn import(rig: &Rig, name: &str, text: impl ToString) -> Imported {
    let file = rig.write(name, text.to_string());
    rig.library.import(&file, None).await.unwrap()
}

#[tokio::test]
async fn speakers_are_named_to_the_narrator_only_where_there_are_several() {
    let rig = Rig::new().await;
    let lines = [("Wren", "Who?"), ("Ada", "I took it."), ("Bea", "Hush.")];
    let group = import(&rig, "group.jsonl", chat(json!({}), &lines)).await;
    let prompt = next_prompt(&rig, group.story.unwrap()).await;
    has(
        &prompt,
        &[
            "Ada: I took it.",
            "Bea: Hush.",
            "Keep to the person and tense",
        ],
    );

    let rig = Rig::new().await;
    let pair = import(&rig, "pair.jsonl", chat(json!({}), &lines[..2])).await;
    next_prompt(&rig, pair.story.unwrap()).await;
    let requests = rig.server.requests();
    let narrated = requests
        .iter()
        .find(|it| it.system().contains("You are the narrator"));
    let prompt = narrated.unwrap().text();
    has(&prompt, &["I took it."]);
    lacks(&prompt, &["Ada: I took it."]);
}

#[tokio::test]
async fn plugins_and_actors_know_who_spoke_in_a_group() {
    let rig = Rig::new().await;
    let lines = [("Wren", "Who?"), ("Ada", "I took it."), ("Bea", "Hush.")];
    let group = import(&rig, "group.jsonl", chat(json!({}), &lines)).await;
    let mut player = Player::open(&rig.library, group.story.unwrap()).await;
    let asked = |words: &str| {
        let mut texts = rig.server.requests().into_iter().map(|it| it.text());
        texts.find(|text| text.contains(words)).unwrap()
    };
    let named = ["Ada: I took it.", "Bea: Hush."];
    for line in ["/with guide", "/suggest", "/wait"] {
        player.enter(line).await;
    }
    has(&asked("The latest of the story"), &named);

    player.enter("/pack ensemble").await;
    player.play("I look at Ada.").await;
    has(&asked("intent"), &named);
}

#[tokio::test]
async fn a_chat_keeps_its_overrides_and_variables_and_its_greeting_is_filled_in() {
    let rig = Rig::new().await;
    import(
        &rig,
        "orla.json",
        card("Orla", "She has {{getvar::gold}} coins.", ""),
    )
    .await;
    let metadata =
        json!({ "scenario": "A flood.", "system_prompt": "Rhyme.", "variables": { "gold": 250 } });
    let lines = [
        ("Orla", "{{char}} greets {{user}}.<!-- Wary. -->"),
        ("Wren", "{{user}}"),
        ("Orla", "<think>Stall.</think>\nLater."),
    ];
    let attached = json!({ "name": "Orla", "mes": "Look.", "extra": { "file": { "text": "x" } } });
    let imported = import(
        &rig,
        "a.jsonl",
        format!("{}{attached}", chat(metadata, &lines)),
    )
    .await;
    has(&imported.warnings.concat(), &["Attached files"]);
    let story = imported.story.unwrap();
    let entries = rig.library.transcript(story).await.unwrap().entries;
    let shown = Vec::from_iter(entries.iter().map(|entry| entry.text()));
    assert_eq!(shown, ["Orla greets Wren.", "{{user}}", "Later.", "Look."]);
    assert_eq!(entries[2].reply().unwrap().reasoning, "Stall.");
    let prompt = next_prompt(&rig, story).await;
    has(
        &prompt,
        &["The situation: A flood.", "Rhyme.", "250 coins", "Wary."],
    );
    lacks(&prompt, &["Speak as Orla", "Stall."]);
}

#[tokio::test]
async fn five_other_apps_chats_become_stories() {
    let rig = Rig::new().await;
    let said = |text: &str, is_human| json!({ "text": text, "src": { "is_human": is_human } });
    let chats = [
        json!({ "name": "Exported", "greeting": "Hi", "scenario": "", "messages": [
            { "msg": "Hi", "characterId": "x" }, { "msg": "Yo", "userId": "u" }] }),
        json!({ "data_visible": [["", "Hi"], ["Yo", ""]] }),
        json!({ "histories": { "histories": [{ "msgs": [said("Hi", false), said("Yo", true)] }] } }),
        json!({ "savedsettings": {}, "prompt": "Hi", "actions": ["\n{{[INPUT]}}\nYo\n{{[OUTPUT]}}"] }),
        json!({ "type": "risuChat", "data": { "message": [
            { "role": "char", "data": "Hi" }, { "role": "user", "data": "Yo" }] } }),
    ];
    for chat in chats {
        let story = import(&rig, "chat.json", &chat).await.story.unwrap();
        assert_eq!(texts(&rig, story).await, ["Hi", "Yo"], "{chat}");
        let entries = rig.library.transcript(story).await.unwrap().entries;
        assert!(entries[0].reply().is_some() && entries[1].reply().is_none());
    }
}

#[tokio::test]
async fn other_apps_characters_and_halves_of_emoji_are_read() {
    let rig = Rig::new().await;
    let agnai = json!({ "kind": "character", "name": "A", "description": "A note.", "greeting": "Hi",
        "persona": { "kind": "wpp", "attributes": { "mood": ["kind", "slow"] } } });
    for (name, text, description) in [
        ("a.json", &*agnai.to_string(), "mood: kind, slow"),
        (
            "b.yaml",
            "name: B\ngreeting: Hi\ncontext: An engineer.",
            "An engineer.",
        ),
        (
            "c.json",
            r#"{"name": "C", "first_mes": "Hi", "description": "\ud83d"}"#,
            "\u{FFFD}",
        ),
        (
            "d.json",
            r#"{"name": "D", "first_mes": "Hi", "description": "\ude00!"}"#,
            "\u{FFFD}!",
        ),
    ] {
        let id = import(&rig, name, text).await.item.unwrap();
        let material = rig.library.vault().get(id).await.unwrap().item.material;
        let Material::Character(card) = material else {
            panic!("{name}");
        };
        assert_eq!(
            (&*card.description, &*card.greetings[0]),
            (description, "Hi")
        );
    }
}

#[tokio::test]
async fn templates_and_pictures_are_named_and_are_no_failures_in_a_folder() {
    let rig = Rig::new().await;
    let file = rig.write("all/a.json", r#"{"name": "Plain", "content": "You are"}"#);
    let refusal = rig.library.import(&file, None).await.unwrap_err();
    has(&refusal.to_string(), &["a SillyTavern system prompt"]);
    rig.write("all/orla.json", card("Orla", "", ""));
    rig.write(
        "all/sprites/joy.png",
        include_bytes!("../samples/imports/10_no_card.png"),
    );
    let (folder, options) = (file.with_file_name(""), ImportOptions::default());
    let Ok(Received::Folder(report)) = rig.library.receive(&folder, &options).await else {
        panic!("it is a folder");
    };
    assert_eq!(report.to_string(), "Imported 1 character.");
    has(
        &report.omissions().unwrap(),
        &["system prompts", "pictures"],
    );
}

#[tokio::test]
async fn risuais_keys_ignore_spaces() {
    let rig = Rig::new().await;
    let keys = [
        ("iwait", "JOINED"),
        ("wa it", "PARTED"),
        ("wa xit", "OTHER"),
    ];
    let rows = keys.map(|(key, content)| json!({ "key": key, "content": content }));
    let file = rig.write(
        "risu.json",
        json!({ "type": "risu", "data": rows }).to_string(),
    );
    let story = rig.create(QUAY, &["/with lorebook"]).await.unwrap();
    rig.library.import(&file, Some(story)).await.unwrap();
    let prompt = next_prompt(&rig, story).await;
    has(&prompt, &["JOINED", "PARTED"]);
    lacks(&prompt, &["OTHER"]);
}

#[tokio::test]
async fn an_untouched_export_is_already_here() {
    let rig = Rig::new().await;
    let files = [
        include_str!("../samples/imports/05_v3_book.json").to_owned(),
        include_str!("../samples/imports/04_v2_bom_loose_types.json").to_owned(),
        book("Reeds."),
    ];
    for text in files {
        let id = import(&rig, "in.json", text).await.item.unwrap();
        let file = rig.write("out.json", "");
        rig.library.vault().export(id, &file, None).await.unwrap();
        let again = rig.library.import(&file, None).await.unwrap();
        assert_eq!(
            (again.outcome, again.item),
            (Outcome::Same, Some(id)),
            "{again}"
        );
    }
}
