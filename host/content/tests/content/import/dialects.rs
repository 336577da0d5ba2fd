//! Lorebooks in YAML, Aventuras's and Footlight's own, and other apps' finer rules.

use footlight_story::LoreKind;

use super::*;

#[test]
fn every_dialect_reads_the_same_in_yaml() {
    for name in [
        "15_world_info_map.json",
        "16_world_info_cjk_regex.json",
        "18_novelai.lorebook",
        "19_agnai.json",
        "20_risu.json",
    ] {
        let document: Value = serde_json::from_slice(&read_sample(name)).unwrap();
        let yaml = serde_saphyr::to_string(&document).unwrap();
        let expected = book(read_sample(name)).0.book;
        for text in [format!("\u{feff}{}", yaml.replace('\n', "\r\n")), yaml] {
            assert_eq!(book(text).0.book, expected, "{name}");
        }
    }
}

#[test]
fn yaml_that_is_broken_or_explodes_is_refused_with_its_cause() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9));
    let bomb = format!("a0: &a0 [x]\n{}", String::from_iter((1..12).map(level)));
    for (text, cause) in [
        (format!("{bomb}entries: *a11\n").into_bytes(), "aliases"),
        (format!("entries: {}", "[".repeat(5000)).into(), "nested"),
        (b"name: A\nentries:\n- content: \"open\n".into(), "at line"),
        (b"entries:\n- content: caf\xe9\n".into(), "UTF-8"),
        (b"Dear Orla: no.\n\t- at: all: ever".into(), "not JSON"),
    ] {
        let message = read(text).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_worlds_lorebook_imports_as_the_world_reads_it() {
    let text = "
- {title: The Bell, type: item, content: Brass, hidden: Cracked, secret: yes, keys: ['/a{1,2}/'],
   aliases: [Margery], secondaryKeys: [fog], logic: not-any, order: -5, position: in-chat, depth: 1,
   probability: 40, group: omens, groupWeight: 7, groupOverride: true, sticky: 0, cooldown: 2,
   delay: 3, scanDepth: 6, caseSensitive: true, wholeWords: off, excludeRecursion: true,
   preventRecursion: true, recursionLevel: 2, ignoreBudget: true, enabled: false}
- {id: law, content: No bells after dark.}
- {title: Toll, content: '2', keys: toll, kind: constant, insertionOrder: 3}";
    let library = crate::world::full();
    library.world_file("data/lorebook.yaml", text);
    let expected = library.load_world().unwrap().lore.into_iter();
    let expected = expected.map(|entry| LoreEntry {
        id: RecordId(format!("marsh/{}", entry.id)),
        book: "Marsh".into(),
        ..entry
    });
    let (read, warnings) = book(text);
    assert_eq!(read.book.entries, Vec::from_iter(expected));
    assert_eq!(warnings, [""; 0]);
}

#[test]
fn aventuras_entries_keep_their_type_secret_and_mode() {
    let record = |name: &str, mode: &str| {
        json!({
            "id": name, "name": name, "type": "location", "description": "Tall.", "mine": 1,
            "hiddenInfo": "Hollow.", "aliases": ["the light"],
            "injection": { "mode": mode, "keywords": ["lamp"], "priority": 7 },
        })
    };
    let mut deleted = record("Gone", "always");
    deleted["deleted"] = true.into();
    let modes = [
        ("Tower", "keyword"),
        ("B", "always"),
        ("C", "never"),
        ("D", "relevant"),
    ];
    let records = modes.map(|(name, mode)| record(name, mode));
    let entries = lore(&records.into_iter().chain([deleted]).collect());
    let flags = entries
        .iter()
        .map(|e| (e.activation.enabled, e.activation.constant));
    assert!(flags.eq([(true, false), (true, true), (false, false), (true, false)]));
    let tower = &entries[0];
    assert_eq!(
        (tower.kind, &*tower.hidden, tower.order),
        (LoreKind::Place, "Hollow.", 7)
    );
    assert!(
        ["A tower.", "A lamp.", "By the light."]
            .iter()
            .all(|text| has_key_in(tower, text))
    );
    assert_eq!(tower.foreign["aventuras"]["mine"], 1);
}

#[test]
fn aventuras_types_in_world_info_are_not_groups_with_one_winner() {
    let mut file = json!({
        "scan_depth": 2, "token_budget": 2048, "recursive_scanning": false,
        "entries": { "0": { "key": ["Orla"], "content": "Rows.", "group": "character" } },
    });
    let entry = &lore(&file)[0];
    assert_eq!(
        (entry.kind, entry.activation.groups.len()),
        (LoreKind::Character, 0)
    );
    file["token_budget"] = Value::Null;
    assert_eq!(lore(&file)[0].activation.groups, ["character"]);
}

#[test]
fn novelai_joins_keys_wraps_text_and_switches_categories_off() {
    let entries = lore(&json!({
        "lorebookVersion": 5,
        "categories": [{ "id": "old", "enabled": false }],
        "entries": [
            { "text": "A", "keys": ["eel & fog"], "contextConfig": { "prefix": "[ ", "suffix": " ]\n" } },
            { "text": "B", "keys": ["eel&fog", "R&D"] },
            { "text": "C", "keys": ["eel"], "category": "old", "enabled": true },
        ],
    }));
    let first = &entries[0].activation;
    assert_eq!(
        json!([
            entries[0].content,
            first.keys,
            first.secondary_keys,
            first.logic
        ]),
        json!(["[ A ]", ["eel"], ["fog"], "all"])
    );
    let texts = ["Fog.\nAn eel.", "R&D", "An eel.", "A keel in fog."];
    assert_eq!(
        texts.map(|text| has_key_in(&entries[1], text)),
        [true, true, false, false]
    );
    assert!(!entries[2].activation.enabled);
}

#[test]
fn decorators_set_the_rules_that_they_stand_for() {
    let content = "@@additional_keys oil, rag\n@@exclude_keys rain\n@@@probability 40\n\
                   @@activate_only_after 6\n@@position before_desc\n\
                   @@keep_activate_after_match\nText";
    let entry = &lore(&json!({ "entries": [{ "keys": ["gate"], "content": content }] }))[0];
    let rules = &entry.activation;
    assert_eq!(
        json!([
            rules.secondary_keys,
            rules.logic,
            rules.probability,
            rules.delay,
            rules.sticky
        ]),
        json!([["oil", "rag"], "any", 40, 6, 1_000_000])
    );
    assert_eq!(
        (&*entry.content, entry.position),
        ("Text", LorePosition::BeforeCharacters)
    );
}

#[test]
fn a_list_of_messages_is_not_lore() {
    let messages = json!([{ "id": 1, "role": "user", "content": "Hello." }]);
    assert!(
        read(messages.to_string())
            .unwrap_err()
            .contains("JSON, but not")
    );
}
