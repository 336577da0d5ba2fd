//! What one card puts in the narrator's prompt.

use footlight_engine::vault::{DepthPrompt, MessageRole};

use super::*;

const OWN_INSTRUCTIONS: &str = "You are the narrator of a story";
const MARKUP: &str = "[present: everyone now there";

#[tokio::test]
async fn each_field_has_its_place_and_the_prefix_stays_the_same() {
    let rig = Rig::new().await;
    let card = Card {
        nickname: "Ys".into(),
        description:
            "{{char}} distrusts clocks. {% raw %}{{ player }}\nShe has {{roll:1000000000}} pike."
                .into(),
        personality: "dry, patient".into(),
        scenario: "<USER> has missed the barge.".into(),
        examples: "<START>\n{{user}}: Deep?\n{{char}}: Two herons.\n<start>\n{{char}}: Hush."
            .into(),
        post_history: "End on {{char}}’s silence.{{original}}".into(),
        depth_prompt: Some(DepthPrompt {
            text: "Fog thickens.".into(),
            depth: 4,
            role: MessageRole::System,
        }),
        creator_notes: "CREATOR-NOTE".into(),
        ..greeting("The barge is gone, {{user}}.")
    };
    let mut ysolde = character("Ysolde Varrowmere", card);
    ysolde.tags = vec!["SOME-TAG".into()];
    let mut player = play(&rig, [ysolde, persona("Wren", "{{user}} owes {{char}}.")]).await;
    assert_eq!(player.texts().await, ["The barge is gone, Wren."]);
    let cast = player.state().await.characters();
    assert_eq!(cast[0].description, "Wren owes Ys.");
    has(&cast[1].description, &["Ys distrusts clocks."]);

    rig.server.reply("I put the kettle on.\n\nYs: “Sit.”");
    let first = turn(&rig, &mut player, "I knock.").await;
    assert_eq!(rig.server.requests().len(), 1, "any person will do");
    has(&player.texts().await[2], &["Ysolde Varrowmere: “Sit.”"]);
    let stable = [
        OWN_INSTRUCTIONS,
        "Wren owes Ys.",
        "Ys distrusts clocks. {% raw %}{{ player }}",
        "personality: dry, patient",
        "The situation: Wren has missed the barge.",
        "in this story:\nWren: Deep?\nYs: Two herons.\n\nAn example",
        "Ys: Hush.",
    ];
    has(first.system(), &stable);
    lacks(first.system(), &["pike", "Fog thickens", "silence"]);
    has(first.last(), &["pike", "Here with Wren: Ysolde Varrowmere"]);
    let end = "Fog thickens.\n\nI knock.\n\nEnd on Ys’s silence.";
    assert!(first.last().ends_with(end), "{}", first.last());
    let unsent = ["CREATOR-NOTE", "SOME-TAG", "<START>", "{{char", "{{user"];
    lacks(&first.text(), &unsent);

    let second = turn(&rig, &mut player, "I sit.").await;
    assert_eq!(first.messages()[..3], second.messages()[..3]);
    let pike = |request: &Request| {
        let line = request.last().lines().find(|line| line.contains("pike"));
        line.unwrap().to_owned()
    };
    assert_ne!(pike(&first), pike(&second));
    assert_eq!(
        pike(&turn(&rig, &mut player, "/retry").await),
        pike(&second)
    );
}

#[tokio::test]
async fn a_system_prompt_replaces_the_style_of_either_narrator_and_not_the_markup() {
    let rig = Rig::new().await;
    for (prompt, is_back) in [("Be {{char}}.", false), ("{{original}} Be {{char}}.", true)] {
        let card = Card {
            system_prompt: prompt.into(),
            ..greeting("Well?")
        };
        let mut player = play(&rig, [character("Orla", card)]).await;
        for own in [OWN_INSTRUCTIONS, "as a play is told"] {
            let request = turn(&rig, &mut player, "I wait.").await;
            has(request.system(), &["Be Orla.", MARKUP]);
            assert_eq!(request.system().contains(own), is_back);
            player.enter("/with dialogue-narrator").await;
        }
    }
}

#[tokio::test]
async fn examples_go_first_and_a_long_description_keeps_its_start() {
    let rig = Rig::with_context(4096).await;
    let lines = |what: &str, count| {
        let line = |number| format!("{what} {number} is about the weir and the eels in it.\n");
        String::from_iter((0..count).map(line))
    };
    let card = |facts| Card {
        description: lines("Fact", facts),
        personality: "Curt.".into(),
        examples: format!("<START>\nSHORT-EXAMPLE\n<START>\n{}", lines("Saying", 40)),
        book: Some(book(&[("", "It is always autumn.")])),
        ..greeting("Well?")
    };
    let mut player = play(&rig, [character("Orla", card(40))]).await;
    let outcome = player.play("I wait.").await;
    has(
        &outcome.notices().concat(),
        &["no room for: Orla (example)."],
    );
    let request = rig.server.last_request();
    has(request.system(), &["Fact 39", "autumn", "SHORT-EXAMPLE"]);
    lacks(request.system(), &["Saying"]);

    let mut player = play(&rig, [character("Orla", card(400))]).await;
    let request = turn(&rig, &mut player, "I wait.").await;
    has(request.system(), &["Fact 0 ", "Curt."]);
    lacks(request.system(), &["Fact 200", "Saying"]);
}

#[tokio::test]
async fn embedded_lore_that_the_greeting_never_mentions_is_there_when_it_is_called_up() {
    let rig = Rig::new().await;
    let sample = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/samples/imports/05_v3_book.json"
    );
    rig.library.import(sample.as_ref(), None).await.unwrap();
    let story = rig.library.start_from("ysolde varrowmere", &[]).await;
    let story = story.unwrap();
    assert_eq!((&*story.pack, story.notices.len()), ("character-chat", 0));
    let mut player = begin(&rig, story).await;
    let request = turn(&rig, &mut player, "I sit down.").await;
    has(request.system(), &["Lore: It is always autumn here."]);
    lacks(&request.text(), &["clapper", "Invented sample"]);
    let request = turn(&rig, &mut player, "I ring the bell for the mayor.").await;
    has(request.last(), &["Lore: The bell has no clapper."]);
    lacks(&request.text(), &["There is no mayor", "@@"]);
}

#[tokio::test]
async fn keys_match_whole_words_unspaced_text_and_after_punctuation() {
    let rig = Rig::new().await;
    let entries = [("ore", "ORE."), ("灯塔", "TOWER."), ("#ledger", "LEDGER.")];
    let mut player = play(&rig, [lorebook("Keys", &entries)]).await;
    let request = turn(&rig, &mut player, "One more step ashore.").await;
    lacks(request.last(), &["ORE."]);
    for (line, lore) in [
        ("我们走向灯塔的门口。", "TOWER."),
        ("Open the #ledger now.", "LEDGER."),
        ("The ore is wet.", "ORE."),
    ] {
        has(turn(&rig, &mut player, line).await.last(), &[lore]);
    }
}

#[tokio::test]
async fn a_worlds_characters_have_a_personality_examples_and_a_reminder() {
    let rig = Rig::new().await;
    let world = rig.copy_quay();
    let file = format!("{world}/characters/characters.yaml");
    let mut cast = std::fs::read_to_string(&file).unwrap();
    for name in ["Odo Farrow", "Ilse Marrin"] {
        let line = format!("name: {name},");
        let more = " personality: <BOT> frets., examples: '<BOT>: Hm.', reminder: <BOT> limps.,";
        cast = cast.replace(&line, &format!("{line}{more}"));
    }
    std::fs::write(file, cast).unwrap();
    let mut player = rig.play_in(&world, &[]).await;
    let request = turn(&rig, &mut player, "I wait.").await;
    has(request.system(), &["Ilse Marrin frets.", "Odo Farrow: Hm."]);
    has(
        request.last(),
        &["When writing Odo Farrow: Odo Farrow limps."],
    );
    lacks(&request.text(), &["Ilse Marrin limps."]);
}
