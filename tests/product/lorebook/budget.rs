//! Who gets the budget first, and entries that are larger than it.

use footlight_tests::Rig;

use super::Game;

const TOO_LARGE: &str = "Too large. Shorten it, use a larger context, or raise";

/// An entry of about this many tokens, called up by its title.
fn entry(title: &str, tokens: usize, rules: &str) -> String {
    let words = "word ".repeat(tokens);
    format!("- {{title: {title}, keys: [{title}], content: '[{title}] {words}', {rules}}}\n")
}

#[tokio::test]
async fn what_the_first_action_names_is_sent_however_much_the_opening_calls_up() {
    let rig = Rig::new().await;
    let setup = ["/pack low-cost", "/with lorebook"];
    let mut player = rig.play_in("salt-ledger", &setup).await;
    player.play("I ask Ilse about the Holm.").await;
    let request = rig.server.last_request();
    assert!(
        request.last().contains("Life on the Holm"),
        "{}",
        request.last()
    );
}

#[tokio::test]
async fn order_decides_and_then_the_newer_text() {
    let lore = [("older", ""), ("high", "order: 500"), ("newer", "")];
    let lore = lore.map(|(title, rules)| entry(title, 160, rules)).concat();
    let mut game = Game::new(&lore, &[]).await;
    game.rig.server.reply("The older one is high.");
    game.lore("I wait.").await;
    assert_eq!(game.lore("The newer.").await, "high newer");
    game.assert_reason("older: The budget was spent").await;
}

#[tokio::test]
async fn what_the_action_names_beats_a_higher_order_that_lingers_or_is_called_up() {
    let lore = entry("faded", 250, "order: 500, type: concept")
        + &entry("called", 250, "order: 500")
        + &entry("named", 250, "order: 1")
        + "- {title: caller, keys: [named], content: '[caller] called'}";
    let mut game = Game::new(&lore, &[]).await;
    assert_eq!(game.lore("It faded.").await, "faded");
    assert_eq!(game.lore("It is named.").await, "caller named");
}

#[tokio::test]
async fn the_first_entry_may_pass_the_turns_budget_and_a_larger_one_stops_nothing() {
    let lore = entry("vast", 3_000, "order: 9")
        + &entry("huge", 1_000, "order: 8")
        + &entry("tiny", 5, "order: 7")
        + &entry("long", 650, "order: 6")
        + &entry("small", 5, "order: 5");
    let mut game = Game::new(&lore, &[]).await;
    assert_eq!(game.lore("long small").await, "long");
    game.assert_reason("small: The budget was spent").await;

    assert_eq!(game.lore("vast huge tiny long small").await, "small tiny");
    let turn = format!("{TOO_LARGE} “Budget for keyed lore” (turnBudget)");
    assert_eq!(
        game.reasons().await[2..],
        [
            format!("vast: {turn} and “Budget” (budget)"),
            format!("huge: {turn}"),
            format!("long: {turn}"),
        ]
    );
    game.player.enter("/set lorebook.turnBudget=15").await;
    assert_eq!(game.lore("huge").await, "huge");
}

#[tokio::test]
async fn an_always_on_entry_that_is_too_large_names_the_whole_budget() {
    let words = "word ".repeat(2_000);
    let lore = format!(
        "- {{title: Vast, order: 9, content: '[vast] {words}'}}\n- {{title: Tiny, order: 1, content: '[tiny]'}}"
    );
    let mut game = Game::new(&lore, &[]).await;
    assert_eq!(game.lore("I wait.").await, "tiny");
    game.assert_reason(&format!("Vast: {TOO_LARGE} “Budget” (budget)"))
        .await;
}
