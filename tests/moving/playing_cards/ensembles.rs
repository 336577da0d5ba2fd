//! Several cards in one story.

use footlight_tests::Answer;

use super::*;

fn keeper(name: &str, toll: &str) -> VaultItem {
    let mut book = book(&[
        ("toll", &format!("{{{{char}}}} charges {toll}.")),
        ("ferry", "FERRY-SECRET"),
    ]);
    book.entries[1].secret = true;
    book.entries[0].hidden = "TOLL-SECRET".into();
    let card = Card {
        description: "{{char}} keeps a bridge.".into(),
        personality: "{{char}} is curt to {{persona}}".into(),
        examples: "<START>\n{{char}}: Pay.".into(),
        system_prompt: "Write {{char}} in rhyme.".into(),
        post_history: "{{char}} heard <{{lastMessage}}>.".into(),
        group_greetings: vec!["{{char}} waves to {{group}}.".into()],
        book: Some(book),
        ..greeting("{{char}} is alone.")
    };
    character(name, card)
}

async fn bridge(rig: &Rig) -> Player {
    rig.server.answer_asides_with(|_| {
        let answer = r#"{"lines": [{"kind": "says", "text": "Pay."}]}"#;
        Some(Answer::text(answer))
    });
    let items = [
        keeper("Orla", "a riddle"),
        keeper("Tobbin", "two eels"),
        lorebook("River", &[("", "The river runs north.")]),
        persona("Wren", "PERSONA-TEXT"),
    ];
    play(rig, items).await
}

fn request_of(rig: &Rig, name: &str) -> Request {
    let own = format!("What does {name} say or do?");
    let mut requests = rig.server.requests().into_iter();
    requests.rfind(|it| it.last().contains(&own)).unwrap()
}

#[tokio::test]
async fn whoever_answers_has_their_own_card_and_book() {
    let rig = Rig::with_context(32_768).await;
    let mut player = bridge(&rig).await;
    assert_eq!(player.texts().await, ["Orla waves to Orla, Tobbin."]);
    player.enter("/rounds 0").await;
    player
        .play("/say Tobbin, what is the toll for the ferry?")
        .await;

    let request = request_of(&rig, "Tobbin");
    let lasting = [
        "Tobbin keeps a bridge.",
        "Tobbin is curt",
        "Tobbin: Pay.",
        "Write Tobbin in rhyme.",
        "The river runs north.",
        "Answer with JSON alone",
    ];
    has(request.system(), &lasting);
    let passing = [
        "Lore: Tobbin charges two eels.",
        "Tobbin heard <Tobbin, what",
    ];
    has(request.last(), &passing);
    let unknown = [
        "riddle",
        "Orla keeps",
        "Write Orla",
        "SECRET",
        "PERSONA-TEXT",
    ];
    lacks(&request.text(), &unknown);
    lacks(
        request.system(),
        &["Answer the moment as this person would"],
    );

    player.enter("/set turn-policy.strategy=list").await;
    player.play("/think What a THOUGHT of a toll.").await;
    lacks(&request_of(&rig, "Orla").text(), &["THOUGHT", "two eels"]);
}

#[tokio::test]
async fn a_narrator_of_several_keeps_its_instructions_and_is_told_whose_each_is() {
    let rig = Rig::with_context(32_768).await;
    let mut player = bridge(&rig).await;
    player.enter("/without character-agent").await;
    rig.server.reply("[present: Tobbin]\nOrla leaves.");
    let request = turn(&rig, &mut player, "I ask the toll.").await;
    let lasting = [
        "as a play is told",
        "When writing Orla: Write Orla in rhyme.",
        "When writing Tobbin: Write Tobbin in rhyme.",
    ];
    has(request.system(), &lasting);
    let passing = [
        "as Orla knows it: Orla charges a riddle.",
        "as Tobbin knows it: Tobbin charges two eels.",
        "When writing Orla: Orla heard",
    ];
    has(request.last(), &passing);

    let next = turn(&rig, &mut player, "I ask about the ferry.").await;
    assert_eq!(next.system(), request.system());
    has(next.last(), &["Tobbin heard"]);
    lacks(next.last(), &["Orla heard"]);
    assert_eq!(next.last().matches("FERRY-SECRET").count(), 1);
}

#[tokio::test]
async fn namesakes_are_numbered_and_keep_their_own_text() {
    let rig = Rig::new().await;
    let items = [
        keeper("Traveller", "a riddle"),
        keeper("traveller", "two eels"),
    ];
    let ids = save(&rig, items).await;
    let story = rig.library.vault().new_story(&ids).await.unwrap();
    assert_eq!(story.pack, "ensemble");
    has(&story.notices.concat(), &["the newcomer is traveller 2."]);
    let openings = story.world.openings.iter().map(|it| it.title.as_str());
    let titles = [
        "Traveller: group greeting 1",
        "traveller 2: group greeting 1",
        "Traveller: greeting 1",
        "traveller 2: greeting 1",
    ];
    assert_eq!(Vec::from_iter(openings), titles);
    assert_eq!(story.opening_text(3), "traveller 2 is alone.");

    let state = begin(&rig, story).await.state().await;
    let names = Vec::from_iter(state.characters().into_iter().map(|it| it.name));
    assert_eq!(names, ["Traveller 3", "Traveller", "traveller 2"]);
    assert_eq!(state.scene().present.len(), 2);
}
