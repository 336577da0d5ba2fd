//! The panel's forms and buttons, and what it keeps from the player.

use footlight_engine::views::{Card, Element};
use footlight_tests::Rig;

use super::Game;

const SECRETS: &str = "
- {title: Bell, keys: [bell], content: '[bell] Brass.', hidden: It was stolen from the tower.}
- {title: Murder, keys: [bell, poison], secret: true, content: '[murder] In the cellar.'}
- {title: Cellar, keys: [cellar], content: '[cellar]'}
- {title: Tower, keys: [tower], content: '[tower]'}";

impl Game {
    async fn cards(&mut self) -> Vec<Card> {
        let cards = self
            .view()
            .await
            .elements
            .into_iter()
            .filter_map(|element| match element {
                Element::Card(card) => Some(card),
                _ => None,
            });
        cards.collect()
    }

    /// Submits the first card's form as the window does, with every input.
    async fn submit(&mut self, form: usize, changes: &[(&str, &str)]) {
        let form = self.cards().await[0].forms[form].clone();
        let values = form.inputs.iter().map(|input| {
            let changed = changes.iter().find(|(name, _)| *name == input.name);
            changed.copied().unwrap_or((&input.name, &input.value))
        });
        let outcome = self
            .press(&form.action, &form.argument, &values.collect::<Vec<_>>())
            .await;
        assert_eq!(outcome.notices(), [""; 0]);
    }

    async fn assert_discreet(&mut self) {
        let told = self.player.enter("/lore").await.notices().concat();
        let shown = format!("{:?} {told}", self.view().await).to_lowercase();
        for word in ["murder", "poison", "stolen", "in the cellar"] {
            assert!(!shown.contains(word), "{word} in {shown}");
        }
    }
}

#[tokio::test]
async fn secrets_reach_the_narrator_and_not_the_player_until_revealed() {
    const MARK: &str = "not known to the player’s character";
    let mut game = Game::new(SECRETS, &[]).await;
    game.submit(0, &[("content", "[bell] Bronze.")]).await;
    game.submit(1, &[("order", "7")]).await;
    assert_eq!(game.lore("A bell.").await, "bell cellar murder tower");
    let sent = game.rig.server.last_request().text();
    assert!(
        sent.contains(&format!("Bronze.\nSecret, {MARK}: It was stolen")),
        "{sent}"
    );
    assert!(sent.contains(&format!("{MARK}: [murder]")));
    assert_eq!(
        game.reasons().await,
        [
            "Bell: “bell” in the action",
            "3 secrets: For the narrator only"
        ]
    );
    game.assert_discreet().await;
    for action in ["edit", "rules", "ask-remove", "reveal"] {
        let outcome = game.press(action, "murder", &[]).await;
        assert_eq!(
            outcome.notices(),
            ["Lorebook: That entry is no longer in the lorebook."]
        );
    }
    game.press("filter", "", &[("text", "stolen")]).await;
    assert!(game.cards().await.is_empty());
    game.press("filter", "", &[]).await;

    assert_eq!(
        game.player.enter("/lore reveal Poison").await.notices(),
        ["Lorebook: Revealed: 1 secret."]
    );
    game.assert_reason("Cellar: Called up by “cellar” in Murder")
        .await;
    game.player.enter("/undo").await;
    game.assert_discreet().await;

    assert_eq!(
        game.press("reveal-last", "", &[]).await.notices(),
        ["Lorebook: Revealed: 2 secrets."]
    );
    assert!(game.cards().await[0].text.contains("stolen"));
    game.lore("A bell.").await;
    let sent = game.rig.server.last_request().text();
    assert!(sent.contains("stolen") && sent.contains("[murder]") && !sent.contains(MARK));
    game.player.enter("/lore hide all").await;
    game.assert_discreet().await;
}

#[tokio::test]
async fn a_block_that_the_host_leaves_out_names_no_secret() {
    let long = "word ".repeat(2_000);
    let entry = |title, secret| {
        format!(
            "- {{title: {title}, keys: [bell], secret: {secret}, ignoreBudget: true, content: {long}}}\n"
        )
    };
    let lore = entry("Murder", true) + &entry("Bell", false);
    let mut game = Game::on(Rig::with_context(4_096).await, &lore, &[]).await;
    let notices = game.player.play("A bell.").await.notices().concat();
    assert!(notices.contains("Lore: a secret, Lore: Bell"), "{notices}");
}

#[tokio::test]
async fn an_entry_is_made_edited_and_removed_outside_the_timeline() {
    let mut game = Game::new("[]", &[]).await;
    game.lore("I wait.").await;
    let keys = r"/no{2,4}n/i, salt\, fine, bell";
    game.press(
        "new",
        "",
        &[("title", "Noon"), ("keys", keys), ("content", "[noon]")],
    )
    .await;
    game.player.enter("/undo").await;
    assert_eq!(game.cards().await[0].note, format!("Keys: {keys}"));
    assert_eq!(game.lore("At NOOON.").await, "noon");
    assert_eq!(game.lore("Salt.").await, "");
    assert_eq!(game.lore("Salt, fine.").await, "noon");
    game.submit(0, &[("mode", "always")]).await;
    assert_eq!(game.lore("I wait.").await, "noon");
    game.submit(0, &[("mode", "off")]).await;
    assert_eq!(game.lore("A bell.").await, "");

    let id = game.cards().await[0].forms[0].argument.clone();
    game.press("ask-remove", &id, &[]).await;
    game.press("keep", "", &[]).await;
    game.press("remove", &id, &[]).await;
    assert!(
        game.cards().await[0]
            .note
            .contains("Undo will not bring it back")
    );
    game.press("remove", &id, &[]).await;
    assert!(game.cards().await.is_empty());
}

#[tokio::test]
async fn bad_input_is_refused_with_its_cause() {
    let mut game = Game::new(SECRETS, &[]).await;
    let (before, long) = (game.view().await, "x".repeat(201));
    for (action, value, cause) in [
        ("new", ("title", "Empty"), "needs some content"),
        ("edit", ("keys", " , "), "needs a key or an alias"),
        ("edit", ("title", &long), "at most 200 characters"),
        ("edit", ("type", "dragon"), "one of: other, character"),
        ("rules", ("probability", "101"), "from 0 to 100"),
        ("rules", ("sticky", "-1"), "cannot be “-1”"),
        ("page", ("", ""), "not a page number"),
        ("lore", ("", ""), "Use /lore"),
    ] {
        let notices = game
            .press(action, "bell", &[value])
            .await
            .notices()
            .concat();
        assert!(notices.contains(cause), "{cause} in {notices}");
    }
    assert_eq!(game.view().await, before);
}

#[tokio::test]
async fn entries_are_paged_and_filtered() {
    let entry = |n| format!("- {{title: E{n}, keys: [k{n}], content: Text}}\n");
    let mut game = Game::new(&(1..=23).map(entry).collect::<String>(), &[]).await;
    assert_eq!(game.cards().await.len(), 10);
    for (page, first) in [("1", "E11"), ("4000000000", "E21")] {
        game.press("page", page, &[]).await;
        assert_eq!(game.cards().await[0].title, first);
    }
    game.press("filter", "", &[("text", "K2")]).await;
    let titles: Vec<_> = game
        .cards()
        .await
        .into_iter()
        .map(|card| card.title)
        .collect();
    assert_eq!(titles, ["E2", "E20", "E21", "E22", "E23"]);
}
