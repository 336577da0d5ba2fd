//! A world's own blocks, and fitting a small context.

use super::*;

#[tokio::test]
async fn a_worlds_blocks_replace_the_usual_ones() {
    let file = json!({ "id": "world", "blocks": [
        { "label": "clues", "displayName": { "zh-CN": "线索", "en-US": "Clues" }, "extractionHint": "What was found.", "maxChars": "20" },
        { "label": "debts", "displayName": 1666, "extractionHint": { "fr": "Les dettes." }, "icon": "Coins" },
    ] });
    let (rig, mut player) = start_with_blocks(8192, file).await;
    player.enter("/wait").await;
    let blocks = json!({ "clues": "A wet glove. A torn ticket.", "story_state": "Unwanted." });
    noted(&rig, &mut player, "I search.", update(blocks, &[])).await;
    let asked = last_aside(&rig);
    assert!(
        asked.contains("What was found.")
            && asked.contains("Les dettes.")
            && !asked.contains("story_state")
    );
    let shown = Vec::from_iter(
        cards(&mut player)
            .await
            .into_iter()
            .map(|card| format!("[{}] {}: {}", card.icon, card.title, card.text)),
    );
    assert_eq!(shown, ["[] Clues: A wet glove.", "[Coins] 1666: "]);
    assert!(
        told(&rig, &mut player, "I sit.")
            .await
            .contains("Clues: A wet glove.")
    );
}

#[tokio::test]
async fn a_shipped_world_has_blocks_of_its_own() {
    let rig = rig(8192).await;
    // Memory must be the only one to call, or another could take its answer.
    let alone = ["/with memory", "/without guide", "/without world-tracker"];
    let mut player = rig.play_in("salt-ledger", &alone).await;
    player.enter("/wait").await;
    noted(
        &rig,
        &mut player,
        "I read.",
        update(json!({ "evidence": "Forty barrels." }), &[]),
    )
    .await;
    assert_eq!(block(&mut player, "Evidence").await, "Forty barrels.");
}

#[tokio::test]
async fn a_bad_file_is_reported_once_and_the_usual_blocks_are_used() {
    let file = json!({ "blocks": [{ "label": "clues", "displayName": "Clues" }] });
    let (rig, mut player) = start_with_blocks(8192, file).await;
    let mut outcome = std::mem::take(&mut player.opening);
    for line in ["/wait", "One.", "Two."] {
        outcome.0.extend(settle(&mut player, line).await.0);
    }
    let [notice] = outcome.notices()[..] else {
        panic!("{:?}", outcome.notices());
    };
    assert!(notice.ends_with("data/memory-blocks.json block 1 needs an \"extractionHint\"."));
    assert!(last_aside(&rig).contains("story_state"));
}

fn assert_all_fit(rig: &Rig, context: u64) {
    for request in asides(rig) {
        let answer = request.body["max_tokens"].as_u64().unwrap();
        let prompt = u64::from(footlight_models::count_tokens(&request.text()));
        assert!(prompt + answer <= context, "{prompt} + {answer}");
    }
}

#[tokio::test]
async fn a_huge_entry_and_its_neighbours_fit_a_small_context() {
    let rig = rig(4096).await;
    let mut player = rig.play(ON).await;
    let full = "海雾笼罩着码头，谁也看不清对岸。".repeat(60);
    let blocks = json!({ "story_state": full, "character_relationships": full, "scene": full, "player_profile": full });
    noted(&rig, &mut player, "I knock.", update(blocks, &[])).await;
    player.enter("/without memory").await;
    player.play("I ring the bell.").await;
    player.play("I read aloud.").await;
    let huge = format!(
        "I begin. {} I finish.",
        "The tide 涨了 again. ".repeat(10_000)
    );
    player.enter(&format!("/edit last {huge}")).await;
    assert_eq!(settle(&mut player, "/with memory").await.notices(), [""; 0]);

    assert!(asides(&rig)[1].last().contains("I ring the bell."));
    assert!(last_aside(&rig).contains("I begin.") && last_aside(&rig).contains("I finish."));
    assert!(
        told(&rig, &mut player, "I sit.")
            .await
            .contains("Current Scene: 海雾")
    );
    assert_all_fit(&rig, 4096);
}

#[tokio::test]
async fn many_large_blocks_take_turns_in_a_small_context() {
    let hint = "Note every last thing. ".repeat(200);
    let topic = |n| json!({ "label": format!("b{n}"), "displayName": format!("Block {n}"), "extractionHint": hint });
    let (rig, mut player) = start_with_blocks(
        4096,
        json!({ "blocks": Vec::from_iter((0..20).map(topic)) }),
    )
    .await;
    let text = "Something happened here. ".repeat(80);
    let all = Value::from_iter((0..20).map(|n| (format!("b{n}"), text.as_str())));
    for _ in 0..5 {
        noted(&rig, &mut player, "I wait.", update(all.clone(), &[])).await;
    }
    assert!(
        cards(&mut player)
            .await
            .iter()
            .all(|card| card.text == text.trim())
    );
    assert!(
        rig.server
            .last_request()
            .last()
            .contains("Block 0: Something")
    );
    assert_all_fit(&rig, 4096);
}
