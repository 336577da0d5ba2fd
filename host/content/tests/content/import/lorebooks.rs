//! Other apps' lorebooks.

use super::*;

#[test]
fn every_field_of_world_info_is_carried_over() {
    let entries = lore(&json!({ "entries": { "3": {
        "uid": 9, "comment": "Gate", "content": "One.\r\nTwo.", "key": ["gate", "", null, 7],
        "keysecondary": ["oil"], "selective": true, "selectiveLogic": 3, "constant": true,
        "disable": true, "order": -5, "position": 4, "depth": 2, "role": 1, "probability": 40,
        "useProbability": true, "scanDepth": 6, "caseSensitive": true, "matchWholeWords": false,
        "useGroupScoring": true, "excludeRecursion": true, "preventRecursion": true,
        "delayUntilRecursion": 2, "group": "weather, omens", "groupOverride": true,
        "groupWeight": 30, "sticky": 3, "cooldown": 4, "delay": 5, "ignoreBudget": true,
        "characterFilter": { "names": ["Orla.png"], "isExclude": true },
        "triggers": ["continue", "quiet"], "matchScenario": true, "mine": { "kept": 1 },
    }}}));
    let words = |words: &[&str]| words.iter().map(|word| word.to_string()).collect();
    let expected = LoreEntry {
        id: RecordId("marsh/9".into()),
        title: "Gate".into(),
        book: "Marsh".into(),
        content: "One.\nTwo.".into(),
        order: -5,
        position: LorePosition::InChat,
        depth: 2,
        activation: Activation {
            enabled: false,
            constant: true,
            keys: words(&["gate", "7"]),
            secondary_keys: words(&["oil"]),
            logic: KeyLogic::All,
            plurals: false,
            case_sensitive: Some(true),
            whole_words: Some(false),
            scan_depth: Some(6),
            sources: vec![ScanSource::Setting],
            triggers: Some(vec![Trigger::Continuation]),
            only_with: Vec::new(),
            never_with: words(&["Orla"]),
            probability: 40,
            exclude_recursion: true,
            prevent_recursion: true,
            recursion_level: 2,
            groups: words(&["weather", "omens"]),
            group_override: true,
            group_weight: 30,
            group_scoring: Some(true),
            sticky: Some(3),
            cooldown: 4,
            delay: 5,
            ignore_budget: true,
        },
        foreign: entries[0].foreign.clone(),
        ..LoreEntry::default()
    };
    assert_eq!(entries, [expected]);
    assert_eq!(
        entries[0].foreign.keys().collect::<Vec<_>>(),
        [
            "uid",
            "role",
            "characterFilter",
            "triggers",
            "matchScenario",
            "mine"
        ]
    );
}

#[test]
fn absent_null_and_unreadable_fields_have_their_usual_values() {
    let (book, warnings) = book(json!({ "entries": [
        { "key": [], "keysecondary": ["off"], "sticky": null, "order": "high", "probability": null },
        null,
        { "key": "a, /b{1,2}/i, c", "sticky": "0", "probability": 5, "useProbability": "false" },
    ]}).to_string());
    let [first, second] = &book.book.entries[..] else {
        panic!("{book:?}")
    };
    assert_eq!(first.activation, Activation::default());
    assert_eq!(
        (first.order, first.position),
        (100, LorePosition::BeforeCharacters)
    );
    assert_eq!(
        Value::from(first.foreign.clone()),
        json!({ "keysecondary": ["off"], "order": "high" })
    );
    assert_eq!(second.activation.keys, ["a", "/b{1,2}/i", "c"]);
    assert_eq!(
        (second.activation.sticky, second.activation.probability),
        (Some(0), 100)
    );
    assert_eq!(
        warnings,
        [
            r#"Entry "0": "order" could not be read, so it has its usual value."#,
            r#"Entry "1" is not an object, and was left out."#,
        ]
    );
}

#[test]
fn character_books_stand_alone_or_wrapped() {
    let plain = card_book("05_v3_book.json");
    let entries = lore(&plain);
    assert_eq!(
        entries,
        lore(&json!({ "spec": "lorebook_v3", "data": plain }))
    );
    let ids: Vec<&str> = entries.iter().map(|entry| &*entry.id.0).collect();
    assert_eq!(
        ids,
        [
            "marsh-notes/0",
            "marsh-notes/0#2",
            "marsh-notes/b",
            "marsh-notes/3"
        ]
    );
    assert!(has_key_in(
        &entries[0],
        "We reach St. Orrow (chapel) by noon."
    ));
    assert_eq!(
        (entries[0].position, entries[0].depth),
        (LorePosition::InChat, 2)
    );
    assert_eq!(entries[0].foreign["extensions"]["role"], 1);
    assert_eq!(entries[1].position, LorePosition::AfterCharacters);
    assert_eq!(entries[2].content, "The bell has no clapper.");
    let flags = entries
        .iter()
        .map(|e| (e.activation.enabled, e.activation.constant));
    assert!(flags.eq([(true, false), (true, true), (true, false), (false, false)]));

    let loose = lore(&card_book("04_v2_bom_loose_types.json"));
    let found = loose.iter().map(
        |LoreEntry {
             activation: a,
             order,
             ..
         }| json!([a.keys, order, a.probability, a.scan_depth]),
    );
    assert_eq!(
        found.collect::<Value>(),
        json!([[["sluice", "lock gate"], 20, 100, 3], [["toll"], 5, 75, 3]])
    );
}

#[test]
fn decorators_force_or_bar_an_entry() {
    for (content, enabled, constant) in [
        ("@@activate\r\nText\n@@kept", true, true),
        ("@@dont_activate\nText\n@@kept", false, false),
        ("@@dont_activate\n@@activate\nText\n@@kept", true, true),
        ("@@unknown 1\n@@@activate\nText\n@@kept", true, true),
    ] {
        let entry = &lore(&json!({ "entries": [{ "content": content }] }))[0];
        let rules = &entry.activation;
        assert_eq!(
            (&*entry.content, rules.enabled, rules.constant),
            ("Text\n@@kept", enabled, constant)
        );
    }
}

#[test]
fn ids_stay_apart_and_short_whatever_the_uids() {
    let long = "é".repeat(150);
    let uids = ["1", "1", "1#2", "1", &long, &long];
    let entries = lore(&json!({ "entries": uids.map(|uid| json!({ "uid": uid, "content": "" })) }));
    let ids: std::collections::HashSet<_> = entries.iter().map(|entry| &entry.id.0).collect();
    assert!(
        ids.len() == uids.len() && ids.iter().all(|id| id.len() <= 100),
        "{ids:?}"
    );
}

#[test]
fn other_apps_keep_their_own_rules() {
    let novelai = book(read_sample("18_novelai.lorebook")).0.book.entries;
    assert_eq!(
        (&*novelai[0].title, &*novelai[0].content, novelai[0].order),
        ("Eel market", "It opens only in fog.", 400)
    );
    assert!(has_key_in(&novelai[0], "The Fishstall."));

    let agnai = book(read_sample("19_agnai.json")).0.book.entries;
    assert_eq!(
        (&*agnai[0].title, &*agnai[0].content, agnai[0].order),
        ("Miller", "The miller cannot swim.", 2)
    );
    assert!(has_key_in(&agnai[0], "Ask the Miller.") && !has_key_in(&agnai[0], "A windmill."));
    let marks = lore(&json!({ "kind": "memory", "entries": [{ "keywords": ["(a/b) c?t"] }] }));
    assert!(has_key_in(&marks[0], "The (a/b) cat.") && !has_key_in(&marks[0], "The (a/b) cats."));

    let risu = book(read_sample("20_risu.json")).0.book.entries;
    assert_eq!(risu[0].activation.secondary_keys, ["fire"]);
    assert!(has_key_in(&risu[0], "A peaty smell."));
}
