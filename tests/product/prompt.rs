//! The narrator's request: its order, its budget and its stable prefix.

use footlight_models::count_tokens;
use footlight_tests::{Answer, Player, Request, Rig};
use serde_json::json;

fn long_reply(turn: usize, sentences: usize) -> String {
    let mood = ["calm", "tense", "grim"][turn % 3];
    format!(
        "[scene: Pier {turn}]\n[mood: {mood}]\nReply {turn}. {}",
        "The tide drags at the piles. ".repeat(sentences)
    )
}

fn tokens<'a>(messages: impl IntoIterator<Item = &'a (&'a str, &'a str)>) -> u32 {
    messages
        .into_iter()
        .map(|(_, text)| count_tokens(text) + 4)
        .sum()
}

/// The bytes of a request before its last message, which holds that turn's blocks and action.
fn before_action(request: &Request) -> &str {
    &request.raw[..request.raw.rfind(r#"{"role":"user""#).unwrap()]
}

#[tokio::test]
async fn between_turns_a_request_differs_only_from_the_previous_action_except_at_a_cut() {
    const CONTEXT: u32 = 32_768;
    let rig = Rig::with_context(CONTEXT).await;
    rig.install_probe("probe", "permissions: {story: public}")
        .await;
    let blocks =
        "/set probe.context=roll; block never 9 1 STABLE; block chapter 9 1 Chapter-$action";
    let mut player = rig
        .play(&["/with probe", blocks, "/set probe.tool=say fine"])
        .await;
    player.enter("/note Keep it raining.").await;

    let mut requests = Vec::new();
    for turn in 0..70 {
        match turn % 10 {
            3 => rig.server.answer(Answer::tool("probe", json!({}))),
            5 => rig.server.reply("I tell it in the wrong person."),
            7 => player = Player::open(&rig.reopen().await, player.id).await,
            _ => {}
        }
        rig.server.reply(&long_reply(turn, 70));
        let first = rig.server.requests().len();
        assert!(
            player
                .play(&format!("Act{turn}."))
                .await
                .notices()
                .is_empty()
        );
        // A cut may come with a turn's second request, so both ends of each turn are compared.
        requests.push((
            rig.server.requests()[first].clone(),
            rig.server.last_request(),
        ));
    }

    let mut cuts = Vec::new();
    for (turn, pair) in requests.windows(2).enumerate() {
        let (before, (after, last)) = (&pair[0].0, &pair[1]);
        let messages = after.messages();
        if !after.raw.starts_with(before_action(before)) {
            assert_ne!(
                messages[1..3],
                before.messages()[1..3],
                "turn {turn} changed without a cut"
            );
            assert_ne!(
                after.system(),
                before.system(),
                "chapter blocks enter at a cut"
            );
            cuts.push(turn);
        }
        if !cuts.is_empty() {
            assert!(
                tokens(&messages[1..messages.len() - 1]) >= CONTEXT / 2,
                "history is too short at {turn}"
            );
        }
        assert!(!after.text().contains("wrong person") && !after.raw.contains("tool_call_id"));
        assert!(
            tokens(&last.messages()) + last.body["max_tokens"].as_u64().unwrap() as u32 <= CONTEXT
        );
    }
    assert!(
        !cuts.is_empty() && cuts.windows(2).all(|pair| pair[1] - pair[0] >= 4),
        "{cuts:?}"
    );
}

#[tokio::test]
async fn stable_blocks_come_first_then_history_then_this_turns_blocks_and_the_action() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "").await;
    let blocks =
        "/set probe.context=block turn 9 1 NOW; block chapter 9 1 CHAPTER; block never 9 1 STABLE";
    let mut player = rig.play(&["/with probe", blocks]).await;
    player.enter("/note NOTE").await;
    player.play("FIRST").await;
    player.play("SECOND").await;

    let request = rig.server.last_request();
    let roles: Vec<_> = request.messages().iter().map(|(role, _)| *role).collect();
    assert_eq!(
        roles,
        ["system", "user", "assistant", "user", "assistant", "user"]
    );
    let text = request.text();
    let places = [
        "STABLE", "CHAPTER", "Fog lies", "FIRST", "Reply 1.", "NOW", "NOTE", "SECOND",
    ]
    .map(|part| text.find(part).unwrap());
    assert!(places.is_sorted(), "{text}");
    assert_eq!(
        rig.server.requests().len(),
        2,
        "no call comes before the narrator's"
    );
}

#[tokio::test]
async fn whole_blocks_are_left_out_by_priority_and_the_player_is_told_once() {
    let rig = Rig::with_context(4096).await;
    rig.install_probe("probe", "").await;
    let blocks =
        "/set probe.context=block turn 1 300 low; block turn 9 300 high; block never 254 9000 huge";
    let mut player = rig.play(&["/with probe", blocks]).await;
    assert_eq!(
        player.play("One.").await.notices(),
        ["A context of 4096 tokens has no room for: huge, low."]
    );
    let text = rig.server.last_request().text();
    assert!(
        text.contains(&"high ".repeat(299))
            && !text.contains("low low")
            && !text.contains("huge huge")
    );
    assert!(player.play("Two.").await.notices().is_empty());
}

#[tokio::test]
async fn a_plugin_cannot_crowd_out_the_turn_with_a_block_that_it_calls_required() {
    let rig = Rig::with_context(4096).await;
    rig.install_probe("probe", "").await;
    let mut player = rig
        .play(&[
            "/with probe",
            "/set probe.context=block never 255 9000 huge",
        ])
        .await;
    assert_eq!(
        player.play("One.").await.notices(),
        ["A context of 4096 tokens has no room for: huge."]
    );
}

#[tokio::test]
async fn a_reply_too_long_for_the_history_keeps_its_end_and_can_be_continued() {
    let rig = Rig::with_context(2048).await;
    let mut player = rig.play(&[]).await;
    rig.server
        .reply(&format!("{}The bell rings", "You see rain. ".repeat(400)));
    player.play("I wait.").await;
    player.play("/continue").await;
    let request = rig.server.last_request();
    assert!(request.text().contains("You see rain. The bell rings"));
    assert!(tokens(&request.messages()) + 512 <= 2048);
}

async fn long_story(rig: &Rig) -> Player {
    let mut player = rig.play(&[]).await;
    for turn in 0..25 {
        rig.server.reply(&long_reply(turn, 18));
        player.play(&format!("Act{turn}.")).await;
    }
    player
}

#[tokio::test]
async fn history_comes_back_when_the_context_grows() {
    let mut rig = Rig::with_context(4096).await;
    let id = long_story(&rig).await.id;
    assert!(!rig.server.last_request().text().contains("Act0."));
    rig.environment.context = Some(32_768);
    Player::open(&rig.reopen().await, id)
        .await
        .play("Again.")
        .await;
    assert!(rig.server.last_request().text().contains("Act0."));
}

#[tokio::test]
async fn a_server_that_counts_more_tokens_gets_a_smaller_request_from_then_on() {
    let rig = Rig::with_context(8192).await;
    let mut player = long_story(&rig).await;
    let error = json!({ "type": "exceed_context_size_error", "message": "Too long.", "n_prompt_tokens": 9000, "n_ctx": 8192 });
    rig.server
        .answer(Answer::status(400, json!({ "error": error })));
    player.play("Again.").await;
    player.play("And again.").await;
    let sizes: Vec<usize> = rig.server.requests()[25..]
        .iter()
        .map(|request| request.raw.len())
        .collect();
    assert!(
        sizes[1] < sizes[0] * 4 / 5 && sizes[2] < sizes[0] * 4 / 5,
        "{sizes:?}"
    );
}
