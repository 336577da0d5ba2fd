//! Public entries that only a secret called up, whose names would tell what it is about.

use footlight_tests::Rig;

use super::Game;

const MURDER: &str =
    "- {title: Murder, keys: [poison], secret: true, content: '[murder] In the cellar.'}\n";

#[tokio::test]
async fn they_are_counted_among_the_secrets_down_a_chain_and_while_they_stay() {
    let lore = MURDER.to_owned()
        + "- {title: Cellar, keys: [cellar], sticky: 5, content: '[cellar] A cask.'}
- {title: Cask, keys: [cask], content: '[cask]'}
- {title: Unlucky, keys: [cellar], probability: 0, content: '[unlucky]'}
- {title: Picky, keys: [cask], secondaryKeys: [never], content: '[picky]'}";
    let mut game = Game::new(&lore, &[]).await;
    let left_out = "2 secrets: Not given to the narrator";
    assert_eq!(game.lore("Poison.").await, "cask cellar murder");
    assert_eq!(
        game.reasons().await,
        ["3 secrets: For the narrator only", left_out]
    );
    assert_eq!(game.lore("I wait.").await, "cask cellar");
    assert_eq!(
        game.reasons().await,
        ["2 secrets: For the narrator only", left_out]
    );
    assert_eq!(
        game.player.enter("/lore").await.notices(),
        [
            "Lorebook: In the last turn:\n- 2 secrets. For the narrator only\n\
          Left out:\n- 2 secrets. Not given to the narrator"
        ]
    );

    game.player.enter("/lore reveal Murder").await;
    game.assert_reason("Cask: Called up by “cask” in Cellar")
        .await;
    game.assert_reason("Unlucky: It missed its 0% chance").await;
    game.player.enter("/undo").await;
    game.lore("The cellar.").await;
    game.assert_reason("Cask: Called up by “cask” in Cellar")
        .await;
}

#[tokio::test]
async fn public_text_names_an_entry_unless_a_secret_has_a_key_that_it_needs() {
    let lore = MURDER.to_owned()
        + "- {title: Inn, keys: [inn], content: '[inn] It has a cellar.'}
- {title: Cellar, keys: [cellar], content: '[cellar]'}
- {title: Both, keys: [inn], secondaryKeys: [murder], content: '[both]'}
- {title: Gold, keys: [gold], content: '[gold]'}";
    let mut game = Game::new(&lore, &[]).await;
    game.set_rules("gold", &[("scanSetting", "yes")]).await;
    assert_eq!(
        game.lore("Poison at the inn.").await,
        "both cellar gold inn murder"
    );
    assert_eq!(
        game.reasons().await,
        [
            "Inn: “inn” in the action",
            "Cellar: Called up by “cellar” in Inn",
            "3 secrets: For the narrator only"
        ]
    );
}

#[tokio::test]
async fn a_lack_of_room_does_not_name_them() {
    let long = "word ".repeat(2_000);
    let lore = format!(
        "{MURDER}- {{title: Vault, keys: [cellar], content: {long}}}
- {{title: Cellar, keys: [cellar], ignoreBudget: true, content: {long}}}"
    );
    let mut game = Game::on(Rig::with_context(4_096).await, &lore, &[]).await;
    let notices = game.player.play("Poison.").await.notices().concat();
    assert!(
        notices.ends_with("no room for: Lore: a secret."),
        "{notices}"
    );
    let reasons = game.reasons().await;
    assert!(
        reasons.len() == 3
            && reasons[1] == "1 secret: The context had no room for it"
            && reasons[2].starts_with("1 secret: Too large."),
        "{reasons:?}"
    );
}
