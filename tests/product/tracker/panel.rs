//! The World tab.

use footlight_engine::Command;
use footlight_engine::views::{Card, Element};
use serde_json::json;

use super::{Game, ID};

pub async fn cards(game: &mut Game) -> Vec<Card> {
    game.player.command(Command::ShowViews).await;
    let views = game
        .player
        .views
        .iter()
        .filter(|view| view.plugin.as_str() == ID);
    let cards = views
        .flat_map(|view| &view.view.elements)
        .filter_map(|element| match element {
            Element::Card(card) => Some(card.clone()),
            _ => None,
        });
    cards.collect()
}

#[tokio::test]
async fn cards_can_be_added_corrected_and_removed() {
    let mut game = Game::new().await;
    game.turn("[present: Odo, Sprat]\nA lad slips in.", json!({}))
        .await;
    let shown = cards(&mut game).await;
    let titles = Vec::from_iter(shown.iter().map(|card| card.title.as_str())).join(", ");
    assert_eq!(
        titles,
        "Wren Calloway, Odo Farrow, Sprat, Coin, Lantern, Find the ledger, Ilse Marrin, The Quay, The Old Mill"
    );
    assert!(!format!("{shown:?}").contains("forged"));
    let before = game.facts().await;
    for form in shown
        .iter()
        .filter(|card| card.title != "Sprat")
        .flat_map(|card| &card.forms)
    {
        let values = Vec::from_iter(form.inputs.iter().map(|i| (&*i.name, &*i.value)));
        game.press(&form.action, &form.argument, &values).await;
    }
    assert_eq!(game.facts().await, before);

    game.press("correct-person", "Sprat", &[("title", "Runner")])
        .await;
    assert_eq!(game.person("Sprat").await.title, "Runner");
    game.press("add-person", "", &[("name", "Amory"), ("title", "Doctor")])
        .await;
    game.press("remove-person", "Sprat", &[]).await;
    game.press("send-away", "Odo Farrow", &[]).await;
    assert_eq!(game.present().await, ["Amory"]);
    game.enter("/thread Catch the coach").await;
    game.press("remove-thread", "Find the ledger", &[]).await;
    assert_eq!(game.thread().await.name, "Catch the coach");

    for (action, argument, input, value, cause) in [
        ("add-person", "", "name", "odo", "already has “Odo Farrow”"),
        (
            "correct-stats",
            "Wren Calloway",
            "Nerve",
            "9",
            "from 0 to 6",
        ),
        (
            "correct-place",
            "The Quay",
            "visits",
            "many",
            "whole number",
        ),
        (
            "correct-thread",
            "Find the ledger",
            "status",
            "failed",
            "no longer",
        ),
    ] {
        let outcome = game
            .player
            .press(ID, action, argument, &[(input, value)])
            .await;
        assert!(
            outcome.notices()[0].contains(cause),
            "{:?}",
            outcome.notices()
        );
    }
}
