//! Delay, stickiness and cooldown. The first action makes the story two messages long.

use super::Game;

const ASH: &str = "- {title: Ash, keys: [ash], sticky: 3, cooldown: 4, content: '[ash]'}";

#[tokio::test]
async fn an_entry_waits_stays_and_cools_down_and_a_match_extends_nothing() {
    let mut game = Game::new(&ASH.replace("sticky", "delay: 4, sticky"), &[]).await;
    for (line, lore, reason) in [
        ("Ash.", "", "It waits until the story has 4 messages"),
        ("Ash.", "ash", "“ash” in the action"),
        ("Ash.", "ash", "“ash” in the action"),
        ("Ash.", "", "Cooling down for 1 more turn"),
        ("Ash.", "", "Cooling down until the next turn"),
        ("Ash.", "ash", "“ash” in the action"),
        ("I wait.", "ash", "Sticky until the next turn"),
    ] {
        assert_eq!(game.lore(line).await, lore, "{reason}");
        assert_eq!(game.reasons().await, [format!("Ash: {reason}")]);
    }
}

#[tokio::test]
async fn a_type_sets_how_long_an_entry_lingers_and_lingering_calls_up_nothing() {
    let entry =
        |kind| format!("- {{id: {kind}, type: {kind}, keys: [all], content: '[{kind}]'}}\n");
    let kinds = [
        "character",
        "concept",
        "event",
        "faction",
        "item",
        "other",
        "place",
    ];
    let lore = kinds.map(entry).concat()
        + "- {id: brief, type: concept, sticky: 0, keys: [all], content: '[brief]'}
- {id: x, type: concept, keys: [ping], content: '[x] pong'}
- {id: y, type: faction, keys: [pong], content: '[y] ping'}";
    let mut game = Game::new(&lore, &[]).await;
    game.lore("All, and ping.").await;
    assert_eq!(
        game.lore("I wait.").await,
        "character concept event faction item place x"
    );
    assert_eq!(game.lore("I wait.").await, "concept faction x");
    assert_eq!(game.lore("I wait.").await, "");
}

#[tokio::test]
async fn the_budget_takes_sticky_then_fresh_then_lingering_entries() {
    let long = "word ".repeat(160);
    let lore = format!(
        "
- {{id: a, keys: [old], sticky: 9, order: 1, content: '[sticky] {long}'}}
- {{id: b, keys: [old], type: concept, order: 9, content: '[lingering] {long}'}}
- {{id: c, keys: [new], order: 6, content: '[fresh] {long}'}}
- {{id: d, keys: [new], order: 5, content: '[lesser] {long}'}}"
    );
    let mut game = Game::new(&lore, &[]).await;
    assert_eq!(game.lore("Old.").await, "lingering sticky");
    assert_eq!(game.lore("New.").await, "fresh sticky");
}

#[tokio::test]
async fn an_undone_or_retried_turn_leaves_no_timer() {
    let mut game = Game::new(ASH, &[]).await;
    assert_eq!(game.lore("Ash.").await, "ash");
    game.player.enter("/undo").await;
    assert!(game.reasons().await.is_empty());
    assert_eq!(game.lore("I wait.").await, "");

    // The continuation starts a timer, which goes with the reply that called it up.
    game.rig.server.reply("Ash barks.");
    assert_eq!(game.lore("I wait.").await, "");
    assert_eq!(game.lore("/continue").await, "ash");
    game.player.enter("/undo").await;
    assert_eq!(game.lore("/retry").await, "");
    assert_eq!(game.lore("I wait.").await, "");

    assert_eq!(game.lore("Ash.").await, "ash");
    assert_eq!(game.lore("/retry").await, "ash");
    assert_eq!(game.lore("I wait.").await, "ash");
    assert_eq!(game.lore("Ash.").await, "");
    game.player.enter("/undo").await;
    assert_eq!(game.lore("/retry").await, "ash");
}

#[tokio::test]
async fn an_edit_cancels_the_timer() {
    let mut game = Game::new(ASH, &[]).await;
    game.lore("Ash.").await;
    game.press("edit", "ash", &[("content", "[dog]")]).await;
    assert_eq!(game.lore("I wait.").await, "");
    assert_eq!(game.lore("Ash.").await, "dog");
}
