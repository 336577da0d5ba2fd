//! Cards whose authors had another app in mind.

use footlight_engine::vault::{DepthPrompt, MessageRole};

use super::*;

fn paragraph(what: &str, count: usize) -> String {
    let sentence = |number| format!("{what} {number} is about the weir and the eels in it. ");
    (0..count).map(sentence).collect()
}

#[tokio::test]
async fn a_changing_macro_takes_only_its_sentence_from_a_long_paragraph() {
    let rig = Rig::with_context(4096).await;
    let (before, after) = (paragraph("Fact", 30), paragraph("Tale", 300));
    let card = Card {
        description: format!("{before}She has {{{{roll:1000000000}}}} pike. {after}"),
        ..greeting("Well?")
    };
    let mut player = play(&rig, [character("Orla", card)]).await;
    let first = turn(&rig, &mut player, "I wait.").await;
    has(first.system(), &["Fact 0 ", "Fact 29 ", "Tale 0 "]);
    lacks(first.system(), &["pike", "Tale 299"]);
    has(first.last(), &["More about Orla. She has ", " pike."]);
    assert_eq!(
        turn(&rig, &mut player, "I sit.").await.system(),
        first.system()
    );
}

#[tokio::test]
async fn long_reminders_are_both_sent() {
    let rig = Rig::with_context(8192).await;
    let card = Card {
        post_history: paragraph("Rule", 70),
        depth_prompt: Some(DepthPrompt {
            text: paragraph("Fact", 70),
            depth: 4,
            role: MessageRole::System,
        }),
        ..greeting("Well?")
    };
    let mut player = play(&rig, [character("Orla", card)]).await;
    has(
        turn(&rig, &mut player, "I wait.").await.last(),
        &["Rule 69", "Fact 69"],
    );
}

#[tokio::test]
async fn a_greeting_keeps_its_heading_and_hides_its_comments() {
    let rig = Rig::new().await;
    let first = "[Scene: A tavern]\n![her](https://example.invalid/a.png)\n<!-- She lies. -->\n\
                 Rain.<img src=\"b.png\"> {{comment: Be kind.}}";
    let card = Card {
        greetings: vec![first.into(), "Sun.".into()],
        ..Card::default()
    };
    let mut player = play(&rig, [character("Orla", card)]).await;
    assert_eq!(player.texts().await, ["[Scene: A tavern]\nRain. Be kind."]);
    player.enter("/reply 2").await;
    assert_eq!(player.texts().await, ["Sun."]);
    player.enter("/reply 1").await;
    let prompt = turn(&rig, &mut player, "I wait.").await.text();
    has(&prompt, &["<!-- She lies. -->"]);
    lacks(&prompt, &["Be kind."]);
}
