//! What calls an entry up, and what keeps it out.

use std::collections::BTreeSet;

use footlight_tests::{Answer, Request, Rig};

use super::Game;

#[tokio::test]
async fn keys_match_by_depth_case_word_and_speaker() {
    let lore = "
- {title: Bell, keys: [bell], aliases: [Margery], content: '[bell]'}
- {title: Deep, keys: [bell], scanDepth: 5, content: '[deep]'}
- {title: Never, keys: [bell], scanDepth: 0, content: '[never]'}
- {title: Off, keys: [bell], enabled: false, content: '[off]'}
- {title: Ash, keys: [Ash, \"O'Dea\"], caseSensitive: true, content: '[ash]'}
- {title: Part, keys: [ell], wholeWords: false, content: '[part]'}
- {title: Me, keys: ['{{user}}'], content: '[me]'}";
    let mut game = Game::new(lore, &["recursion=off"]).await;
    assert_eq!(
        game.lore("I hear BELLS in the ash.").await,
        "bell deep me part"
    );
    game.assert_reason("Bell: “bell” in the action").await;
    game.player.enter("/set lorebook.includeNames=off").await;
    assert_eq!(game.lore("O’Dea’s here.").await, "ash deep");
    game.rig.server.reply("Margery swings.");
    assert_eq!(game.lore("I wait.").await, "deep");
    assert_eq!(game.lore("I rebel.").await, "bell");
    game.assert_reason("Bell: “Margery” in the reply before")
        .await;

    game.player.enter("/set lorebook.wholeWords=off").await;
    game.player.enter("/set lorebook.caseSensitive=on").await;
    assert_eq!(game.lore("A BELL.").await, "");
    assert_eq!(game.lore("A doorbell.").await, "bell deep part");
}

#[tokio::test]
async fn an_accent_matches_however_it_was_saved() {
    let lore = "
- {id: apart, keys: [\"cafe\\u0301\"], content: '[apart]'}
- {id: whole, keys: [café], content: '[whole]'}";
    let mut game = Game::new(lore, &["scanDepth=1"]).await;
    assert_eq!(game.lore("To the CAFÉ.").await, "apart whole");
    assert_eq!(game.lore("To the cafe\u{301}.").await, "apart whole");
}

#[tokio::test]
async fn a_written_passage_has_no_speaker() {
    let lore = "
- {id: me, keys: ['{{user}}'], content: '[me]'}
- {id: bell, keys: [bell], content: '[bell]'}";
    let mut game = Game::new(lore, &["scanDepth=1"]).await;
    assert_eq!(game.lore("The bell rang.").await, "bell me");
    game.player.enter("/seat author").await;
    assert_eq!(game.lore("/write The bell rang.").await, "bell");
}

#[tokio::test]
async fn patterns_read_as_in_javascript_even_in_long_texts() {
    let lore = r"
- {id: edge, keys: ['/\bheron\b/'], content: '[edge]'}
- {id: class, keys: ['/x[\w-]+[\W]y\/z/'], content: '[class]'}
- {id: any, keys: ['/up[^]down/'], content: '[any]'}
- {id: twice, keys: ['/(\d)\1 owls/i'], content: '[twice]'}
- {id: speaker, keys: ['/\x01Wren[^\x01]*?hello/'], content: '[speaker]'}
- {id: slow, keys: ['/(a+)+\1b/'], content: '[slow]'}";
    let mut game = Game::on(Rig::with_context(200_000).await, lore, &["recursion=off"]).await;
    assert_eq!(
        game.lore("看heron了 xa-b y/z up\ndown 22 OWLS hello").await,
        "any class edge speaker twice"
    );
    game.rig.server.reply(&format!(
        "{}A heron.",
        "Here the herring hide. ".repeat(9_000)
    ));
    assert_eq!(
        game.lore(&format!("herons 23 owls {}", "a".repeat(60)))
            .await,
        ""
    );
    assert_eq!(game.lore("I wait.").await, "edge");
}

#[tokio::test]
async fn recursion_goes_by_levels_and_flags_and_sees_secondary_keys_anywhere() {
    let lore = "
- {title: Always, content: '[always] A ferry.'}
- {title: Ferry, keys: [ferry], content: '[ferry]'}
- {title: Gate, keys: [gate], content: '[gate] A goose.'}
- {title: Goose, keys: [goose], content: '[goose] A gate and a pond.', preventRecursion: true}
- {title: Pond, keys: [pond], content: '[pond]'}
- {title: Shy, keys: [goose], excludeRecursion: true, content: '[shy]'}
- {title: Both, keys: [gate], secondaryKeys: [goose], content: '[both]'}
- {title: Third, keys: [goose], recursionLevel: 3, group: g, groupOverride: true, content: '[third]'}
- {title: Second, keys: [goose], recursionLevel: 2, group: g, content: '[second] An egg.'}
- {title: Egg, keys: [egg], content: '[egg]'}";
    let mut game = Game::new(lore, &[]).await;
    assert_eq!(
        game.lore("The gate.").await,
        "always both egg ferry gate goose second"
    );
    game.assert_reason("Goose: Called up by “goose” in Gate")
        .await;
    game.assert_reason("Third: Another entry of its group won")
        .await;
    game.assert_reason("Always: Always on").await;
    game.player.enter("/set lorebook.recursion=off").await;
    assert_eq!(game.lore("The gate.").await, "always gate");
    game.assert_reason("Both: Its secondary keys ruled it out")
        .await;
    assert_eq!(game.lore("The goose.").await, "always goose shy");
}

#[tokio::test]
async fn a_group_goes_by_stickiness_then_score_then_override_then_weight() {
    let lore = "
- {id: low, keys: [sky], group: sky, groupOverride: true, order: 1, content: '[low]'}
- {id: high, keys: [sky], group: sky, groupOverride: true, order: 2, content: '[high]'}
- {id: apt, keys: [sky, hail], group: sky, order: 3, content: '[apt]'}
- {id: stuck, keys: [fog], group: sky, sticky: 3, content: '[stuck]'}
- {id: light, keys: [sea], group: sea, groupWeight: 0, content: '[light]'}
- {id: heavy, keys: [sea], group: sea, content: '[heavy]'}";
    let mut game = Game::new(lore, &["recursion=off"]).await;
    assert_eq!(game.lore("Hail from the sky at sea.").await, "heavy high");
    game.player.enter("/set lorebook.groupScoring=on").await;
    assert_eq!(game.lore("Hail from the sky.").await, "apt");
    assert_eq!(game.lore("Fog.").await, "stuck");
    assert_eq!(game.lore("Hail from the sky.").await, "stuck");
}

#[tokio::test]
async fn chance_changes_with_the_turn_and_not_with_a_retry() {
    let coin = |n| format!("- {{id: c{n}, keys: [toss], probability: 50, content: '[c{n}]'}}\n");
    let side = |n| format!("- {{id: g{n}, keys: [toss], group: g, content: '[g{n}]'}}\n");
    let lore: String = (0..40).map(coin).chain((0..40).map(side)).collect();
    let lore = lore + "- {title: Nil, keys: [nil], probability: 0, content: '[nil]'}";
    let mut game = Game::on(Rig::with_context(32_768).await, &lore, &["recursion=off"]).await;
    let (mut draws, mut winners) = (BTreeSet::new(), BTreeSet::new());
    for _ in 0..6 {
        let placed = game.placed("I toss.").await;
        assert_eq!(game.placed("/retry").await, placed);
        let (won, coins): (Vec<_>, Vec<_>) =
            placed.into_iter().partition(|mark| mark.starts_with('g'));
        assert_eq!(won.len(), 1);
        winners.extend(won);
        draws.insert(coins);
    }
    assert!(
        draws.len() == 6 && winners.len() > 1,
        "{draws:?} {winners:?}"
    );
    assert_eq!(game.lore("Nil.").await, "");
    game.assert_reason("Nil: It missed its 0% chance").await;
}

#[tokio::test]
async fn triggers_cast_and_sources_narrow_and_widen() {
    let entry = |id| format!("- {{id: {id}, content: '[{id}]'}}\n");
    let lore = ["reply", "more", "with", "absent", "without"]
        .map(entry)
        .concat()
        + "- {id: cast, keys: [stamps], content: '[cast]'}
- {id: me, keys: [counts], content: '[me]'}
- {id: other, keys: [counts], content: '[other]'}";
    let mut game = Game::new(&lore, &["recursion=off"]).await;
    for (id, rule) in [
        ("reply", ("triggers", "replies")),
        ("more", ("triggers", "continuations")),
        ("with", ("onlyWith", "Nobody, Odo")),
        ("absent", ("onlyWith", "Nobody")),
        ("without", ("neverWith", "Ilse Marrin")),
        ("cast", ("scanCast", "yes")),
        ("me", ("scanPlayer", "yes")),
        ("other", ("scanCast", "yes")),
    ] {
        game.set_rules(id, &[rule]).await;
    }
    assert_eq!(game.lore("I wait.").await, "cast me reply with");
    assert_eq!(game.lore("/continue").await, "cast me more with");
}

#[tokio::test]
async fn the_budget_stops_at_the_first_entry_that_does_not_fit() {
    let long = "word ".repeat(300);
    let lore = format!(
        "
- {{title: First, keys: [all], order: 9, content: '[first] next {long}'}}
- {{title: Big, keys: [all], order: 8, content: '[big] {long}'}}
- {{title: Small, keys: [all], order: 7, content: '[small]'}}
- {{title: Exempt, keys: [all], order: 6, ignoreBudget: true, content: '[exempt]'}}
- {{title: Next, keys: [next], content: '[next]'}}"
    );
    let mut game = Game::new(&lore, &[]).await;
    assert_eq!(game.lore("All.").await, "exempt first");
    game.assert_reason("Big: The budget was spent").await;
    game.assert_reason("Small: The budget was spent").await;
    game.player.enter("/set lorebook.turnBudget=13").await;
    assert_eq!(game.lore("All.").await, "big exempt first next small");
    game.player.enter("/set lorebook.budget=1").await;
    assert_eq!(game.lore("All.").await, "exempt small");
}

fn asides(game: &Game) -> Vec<Request> {
    game.rig
        .server
        .requests()
        .into_iter()
        .filter(Request::is_aside)
        .collect()
}

#[tokio::test]
async fn a_model_adds_entries_in_its_own_order_and_may_fail() {
    let long = "word ".repeat(160);
    let entry =
        |n| format!("- {{title: E{n}, keys: [key{n}], order: -{n}, content: '[e{n}] {long}'}}\n");
    let lore: String = (1..=300).map(entry).collect();
    let mut game = Game::new(&lore, &[]).await;
    assert_eq!(game.lore("I wait.").await, "");
    assert!(asides(&game).is_empty());

    game.player.enter("/set lorebook.modelSelection=on").await;
    game.rig
        .server
        .answer_aside(Answer::text(r#"{"entries": [1, 0, -4, 999, 5, 5, 2]}"#));
    assert_eq!(game.lore("I take key1.").await, "e1 e5");
    game.assert_reason("E5: Chosen by the model").await;
    game.assert_reason("E2: The budget was spent").await;

    game.rig.server.answer_aside(Answer::status(
        400,
        serde_json::json!({ "error": "No such model" }),
    ));
    let outcome = game.player.play("I take key7.").await;
    assert!(
        outcome.notices()[0].contains("only keys were used"),
        "{:?}",
        outcome.notices()
    );
    assert_eq!(game.last_placed(), ["e7"]);
    let asked = asides(&game);
    assert_eq!(asked[0].system(), asked[1].system());
    assert!(asked[0].last().contains("I take key1.") && asked[0].last().contains("out: 1."));
    assert!(asked[0].system().contains("50. E50") && !asked[0].system().contains("E300"));
}
