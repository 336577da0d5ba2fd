//! `data/lorebook.yaml`.

use footlight_story::{Activation, KeyLogic, LoreEntry, LoreKind, LorePosition, RecordId};
use insta::assert_snapshot;

use crate::world::full;

fn read(lore: &str) -> Vec<LoreEntry> {
    let library = full();
    library.world_file("data/lorebook.yaml", lore);
    library.load_world().unwrap().lore
}

#[test]
fn every_key_is_read() {
    let lore = read(
        "
- {title: Bell, type: item, content: Brass, hidden: Cracked, secret: true, keys: ['/a{1,2}/'],
   aliases: [Margery], secondaryKeys: [fog], logic: not-any, order: -5, position: in-chat, depth: 1,
   probability: 40, group: omens, groupWeight: 7, groupOverride: true, sticky: 0, cooldown: 2,
   delay: 3, scanDepth: 6, caseSensitive: true, wholeWords: false, excludeRecursion: true,
   preventRecursion: true, recursionLevel: 2, ignoreBudget: true, enabled: false}",
    );
    let expected = LoreEntry {
        id: RecordId::from_name("bell"),
        title: "Bell".into(),
        kind: LoreKind::Item,
        aliases: vec!["Margery".into()],
        content: "Brass".into(),
        hidden: "Cracked".into(),
        secret: true,
        order: -5,
        position: LorePosition::InChat,
        depth: 1,
        activation: Activation {
            enabled: false,
            keys: vec!["/a{1,2}/".into()],
            secondary_keys: vec!["fog".into()],
            logic: KeyLogic::NotAny,
            plurals: true,
            case_sensitive: Some(true),
            whole_words: Some(false),
            scan_depth: Some(6),
            probability: 40,
            exclude_recursion: true,
            prevent_recursion: true,
            recursion_level: 2,
            groups: vec!["omens".into()],
            group_override: true,
            group_weight: 7,
            sticky: Some(0),
            cooldown: 2,
            delay: 3,
            ignore_budget: true,
            ..Activation::default()
        },
        ..LoreEntry::default()
    };
    assert_eq!(lore, [expected]);
}

#[test]
fn keys_or_a_strategy_decide_what_is_constant_in_either_spelling() {
    let lore = read(
        "
- {id: a, content: A}
- {id: b, content: B, aliases: [b]}
- {id: c, content: C, keys: [c], strategy: constant}
- {id: d, content: D, keys: [d], strategy: selective}
- {id: e, content: E, keys: [e], kind: triggered, insertionOrder: 7, position: after_plugin,
   extra: {scanDepth: 2, colour: red}}",
    );
    let constant: Vec<_> = lore.iter().map(|entry| entry.activation.constant).collect();
    assert_eq!(constant, [true, false, true, false, false]);
    assert_eq!(
        (
            lore[4].order,
            lore[4].position,
            lore[4].activation.scan_depth
        ),
        (7, LorePosition::AfterCharacters, Some(3))
    );
}

#[test]
fn mistakes_name_their_fix() {
    let library = full();
    library.world_file(
        "data/lorebook.yaml",
        "\
- {id: a, content: A, strategy: selective}
- {id: b, content: B, kind: place}
- {id: c, content: C, probability: 101}
- {id: d, content: D, order: 1, insertionOrder: 2}
- {id: e, content: E, type: facton}",
    );
    assert_snapshot!(library.world_problems(), @r#"
    data/lorebook.yaml:1: nothing can call this entry up
      Fix: Give it "keys", or make it constant.
    data/lorebook.yaml:2: "kind" cannot be "place"
      Fix: Write "type: place".
    data/lorebook.yaml:3: "probability" cannot be "101"
      Fix: Use a whole number from 0 to 100.
    data/lorebook.yaml:4: "insertionOrder" means the same as "order"
      Fix: Remove one of them.
    data/lorebook.yaml:5: "type" cannot be "facton"
      Fix: Did you mean "faction"?
    "#);
}
