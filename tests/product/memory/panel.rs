//! What the player can do with facts.

use super::*;

#[tokio::test]
async fn facts_are_paged_filtered_pinned_and_removed() {
    let (rig, mut player) = start().await;
    for turn in 0..8 {
        let written = ["salt", "tar", "salt fish in barrels"]
            .map(|cargo| format!("Shed {turn} holds {cargo}."));
        noted(
            &rig,
            &mut player,
            "I count.",
            update(json!({}), &written.each_ref().map(String::as_str)),
        )
        .await;
    }
    for (filter, sizes) in [("/facts", &[10, 10, 4][..]), ("/facts SALT", &[10, 6])] {
        player.enter(filter).await;
        let mut pages = vec![facts(&mut player).await];
        for _ in 1..sizes.len() {
            press(&mut player, "", "Older").await;
            pages.push(facts(&mut player).await);
        }
        assert_eq!(Vec::from_iter(pages.iter().map(Vec::len)), sizes);
        assert!(
            pages
                .concat()
                .is_sorted_by_key(|fact| std::cmp::Reverse(fact[..6].to_owned()))
        );
        for page in pages.iter().rev().skip(1) {
            press(&mut player, "", "Newer").await;
            assert_eq!(&facts(&mut player).await, page);
        }
    }

    let answered = player.enter("/facts shed 7 tar").await.0;
    let lists_it =
        |event: &_| matches!(event, Event::Answer(text) if text == "- Shed 7 holds tar.");
    assert!(answered.iter().any(lists_it));
    press(&mut player, "tar", "Remove").await;
    noted(
        &rig,
        &mut player,
        "I count.",
        update(json!({}), &["Shed 7 holds tar."]),
    )
    .await;
    assert!(facts(&mut player).await.is_empty());

    for number in 0..10 {
        player
            .enter(&format!("/remember Rule {number} stands."))
            .await;
    }
    assert!(player.enter("/remember Another.").await.notices()[0].contains("Up to 10 facts"));
    assert!(player.enter("/remember").await.notices()[0].contains("Write /remember and a fact"));
    assert!(edit(&mut player, "scene", &"x".repeat(601)).await.notices()[0].contains("up to 600"));
    assert_eq!(
        told(&rig, &mut player, "I sit.")
            .await
            .matches(" stands.")
            .count(),
        10
    );
}

#[tokio::test]
async fn remembering_is_confirmed_or_refused_with_the_cause_and_can_be_undone() {
    let (_rig, mut player) = start().await;
    let outcome = player
        .enter(&format!("/remember {}", "é".repeat(201)))
        .await;
    assert!(outcome.notices()[0].contains("up to 200 characters, and this has 201"));
    let outcome = player.enter("/remember Odo lies.").await;
    assert_eq!(
        outcome.notices(),
        ["Story Memory: Remembered, and pinned. Undo takes it back."]
    );
    assert_eq!(facts(&mut player).await, ["Odo lies."; 2]);
    player.enter("/undo").await;
    assert!(facts(&mut player).await.is_empty());
}
