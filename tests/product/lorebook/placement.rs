//! Where lore goes in the prompt, and its macros.

use std::collections::BTreeSet;

use super::Game;

#[tokio::test]
async fn the_prefix_stays_the_same_while_keyed_lore_changes() {
    let lore = "
- {id: late, position: after-characters, order: 1, type: concept, content: '[late] {{user}}'}
- {id: early, order: 500, content: '[early] {{pick:a,b,c,d,e,f,g,h}}{{pick:a,b,c,d,e,f,g,h}}'}
- {id: near, position: in-chat, depth: 0, order: 1, content: '[near]'}
- {id: far, position: in-chat, depth: 9, content: '[far]'}
- {id: dice, position: before-note, content: '[dice] {{roll:1000000}}'}
- {id: two, keys: [bell], order: 2, content: '[two]'}
- {id: one, keys: [bell], order: 1, content: '[one]'}";
    let mut game = Game::new(lore, &[]).await;
    assert_eq!(
        game.placed("A bell.").await,
        ["early", "late", "one", "two", "dice", "far", "near"]
    );
    assert_eq!(
        game.placed("I wait.").await,
        ["early", "late", "dice", "far", "near"]
    );
    game.placed("A bell.").await;

    let requests = game.rig.server.requests();
    assert!(requests[0].system().contains("[late] Wren Calloway"));
    for pair in requests.windows(2) {
        let (before, after) = (pair[0].messages(), pair[1].messages());
        assert!(after.starts_with(&before[..before.len() - 1]));
    }
}

#[tokio::test]
async fn thousands_of_constants_fill_their_share_and_leave_room_for_keyed_lore() {
    let entry = |n| format!("- {{title: C{n}, order: -{n}, content: '[c{n}] The sea is wide.'}}\n");
    let lore = (1..=5_000).map(entry).collect::<String>()
        + "- {id: exempt, order: -9999, ignoreBudget: true, content: '[exempt]'}
- {id: bell, keys: [bell], content: '[bell]'}";
    let mut game = Game::new(&lore, &[]).await;
    let first = game.placed("A bell.").await;
    assert!((50..150).contains(&first.len()), "{}", first.len());
    assert_eq!(first[0], "exempt");
    assert_eq!(first[first.len() - 2..], ["c1", "bell"]);
    assert_eq!(game.placed("I wait.").await, first[..first.len() - 1]);
    game.assert_reason(
        "Any further entries that are always on: There are more than a turn can take",
    )
    .await;
}

#[tokio::test]
async fn macros_are_filled_in_and_only_chance_changes() {
    let lore = r"
- id: fixed
  content: '{{ USER }}/<user>/{{char}}/<Bot>{{// {{roll:6}} }}{{newline}}{{{user}}} {{odd: x}} {{ <
    {{roll:2d1+3}} {{roll d1}} ({{roll:0}}{{roll:999d6}}{{roll:x}}) {{random:a\,b}} {{random::c,d}}
    {{pick: {{char}} }} {% raw %} é}}'
- {id: dice, content: '<{{roll:1000000000}}{{random:a,b}}>'}";
    let mut game = Game::new(lore, &[]).await;
    let mut throws = BTreeSet::new();
    for line in ["I wait.", "/retry", "I wait."] {
        game.placed(line).await;
        let request = game.rig.server.last_request();
        let expected = "Wren Calloway/Wren Calloway/Odo Farrow/Odo Farrow\n\
            {Wren Calloway} {{odd: x}} {{ < 5 1 () a,b c,d Odo Farrow {% raw %} é}}";
        assert!(request.last().contains(expected), "{}", request.last());
        let throw = request
            .last()
            .lines()
            .find(|line| line.starts_with("Lore: <"));
        throws.insert(throw.unwrap().to_owned());
    }
    assert_eq!(throws.len(), 2);
}
