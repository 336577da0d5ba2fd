//! A card's JSON, in each version and with the liberties that apps take.

use footlight_story::vault::{DepthPrompt, MessageRole};

use super::super::{book, has_key_in};
use super::*;

#[test]
fn each_shape_of_card_gives_the_same_character() {
    let flat = json!({"name": "Orla", "description": "Ferries.", "scenario": "Dusk.",
        "first_mes": "Aboard.", "mes_example": "<START>"});
    let with = |key: &str, value: Value| {
        let mut card = flat.clone();
        card[key] = value;
        card
    };
    let pygmalion = json!({"char_name": "Orla", "char_persona": "Ferries.",
        "world_scenario": "Dusk.", "char_greeting": "Aboard.", "example_dialogue": "<START>"});
    let mut both = pygmalion.clone();
    (both.as_object_mut().unwrap()).extend(flat.as_object().unwrap().clone());
    let mut split = with("data", json!({"name": "Orla", "description": null}));
    split["name"] = json!("Stale");
    let plain = open(flat.to_string());
    for (document, version) in [
        (pygmalion, 1),
        (both, 1),
        (with("spec", json!("tavern_ai")), 1),
        (with("spec", json!("chara_card_v2")), 1),
        (split, 2),
        (json!({ "data": flat }), 2),
        (
            json!({"spec": "chara_card_v2", "spec_version": 2.0, "data": flat}),
            2,
        ),
        (json!({"spec": "chara_card_v3", "data": flat}), 3),
    ] {
        let opened = open(document.to_string());
        assert_eq!(opened.card(), plain.card(), "{document}");
        assert_eq!((&*opened.item.name, opened.version), ("Orla", version));
        opened.assert_warns(&[]);
    }
    let later = open(json!({"spec": "chara_card_v4", "data": flat}).to_string());
    assert_eq!(later.card(), plain.card());
    later.assert_warns(&["version 4"]);
}

#[test]
fn a_card_without_a_name_takes_its_files() {
    for name in [json!(""), json!(" \n"), json!(null), json!([])] {
        let opened = open(v3(json!({"name": name, "description": "Ferries."})));
        assert_eq!(opened.item.name, "Marsh");
        opened.assert_warns(&["has no name"]);
    }
    assert_eq!(open(r#"{"first_mes": "Aboard."}"#).item.name, "Marsh");
    assert_eq!(open(v3(json!({"name": 47}))).item.name, "47");
    assert_eq!(open(named("Or\u{1b}la\n")).item.name, "Or la");
}

#[test]
fn no_value_of_any_field_turns_a_card_away() {
    let fields = "description personality scenario first_mes mes_example creator creator_notes \
        system_prompt post_history_instructions alternate_greetings group_only_greetings tags \
        character_version nickname extensions character_book assets";
    for field in fields.split(' ') {
        for nothing in [json!(null), json!(""), json!([]), json!({})] {
            let opened = open(v3(json!({"name": "Orla", field: nothing})));
            assert_eq!(opened.card(), &Card::default(), "{field}: {nothing}");
            opened.assert_warns(&[]);
        }
        for odd in [
            json!(7),
            json!(true),
            json!("x"),
            json!([1, [null]]),
            json!({"a": [2]}),
        ] {
            let opened = open(v3(json!({"name": "Orla", field: odd})));
            let is_kept = opened.card() != &Card::default() || !opened.item.tags.is_empty();
            assert!(is_kept || !opened.warnings.is_empty(), "{field}: {odd}");
        }
    }
}

#[test]
fn text_stands_for_a_list_and_a_list_for_text() {
    let opened = open(v3(json!({
        "name": "Orla", "description": ["Tall.", "Wet."], "first_mes": "Aboard.\r\nNow.",
        "alternate_greetings": "Mind, the third step.", "group_only_greetings": ["", null, "Queue."],
        "tags": "marsh, ferry,", "character_version": 1.2,
    })));
    let card = opened.card();
    assert_eq!(card.description, "Tall.\nWet.");
    assert_eq!(card.greetings, ["Aboard.\nNow.", "Mind, the third step."]);
    assert_eq!(card.group_greetings, ["Queue."]);
    assert_eq!(opened.item.tags, ["marsh", "ferry"]);
    assert_eq!(card.version, "1.2");
}

#[test]
fn embedded_entries_may_be_a_list_or_a_map() {
    let entry = json!({"keys": ["toll"], "content": "One riddle."});
    for book in [
        json!({"entries": [entry]}),
        json!({"entries": {"1": entry}}),
        json!([entry]),
    ] {
        let opened = open(v3(json!({"name": "Orla", "character_book": book})));
        let [entry] = opened.item.lore() else {
            panic!("{book}")
        };
        assert!(entry.activation.enabled && entry.content == "One riddle.");
    }
}

#[test]
fn an_agnai_characters_book_keeps_its_wildcards_and_weights() {
    let entry =
        json!({"name": "Dragons", "entry": "They sleep.", "keywords": ["drag*"], "weight": 7});
    let memory = json!({"kind": "memory", "name": "Beasts", "entries": [entry]});
    let card = json!({"name": "Orla", "greeting": "Aboard.", "characterBook": memory});
    let opened = open(card.to_string());
    let entry = &opened.item.lore()[0];
    assert_eq!(entry.order, 7);
    assert!(has_key_in(entry, "A dragon wakes."));
}

#[test]
fn a_name_is_not_enough_to_make_a_card() {
    for text in [
        r#"{"name": "Customs", "entries": {}}"#,
        r#"{"name": "Customs", "description": "Tolls.", "entries": []}"#,
    ] {
        assert_eq!(book(text).0.name, "Customs");
    }
    assert_refused(r#"{"name": "Customs"}"#, "not a card");
    let package = r#"{"name": "left-pad", "description": "Pads.", "license": "MIT"}"#;
    assert_refused(package, "not a card");
    assert_refused(
        r#"{"spec": "chara_card_v2", "data": null}"#,
        "has no fields",
    );
    assert_eq!(
        open(r#"{"name": "Orla", "description": "Ferries."}"#).version,
        1
    );
    let labelled = r#"{"spec": "chara_card_v2", "entries": [], "data": {"name": "Orla"}}"#;
    assert_eq!(open(labelled).item.name, "Orla");
}

#[test]
fn extensions_give_a_reminder_and_a_linked_book() {
    let with = |book: Value| {
        let reminder = json!({"prompt": "Fog.", "depth": "2", "role": "user"});
        let extensions = json!({"world": "Marsh Notes", "depth_prompt": reminder});
        open(v3(
            json!({"name": "Orla", "extensions": extensions, "character_book": book}),
        ))
    };
    let reminder = DepthPrompt {
        text: "Fog.".to_owned(),
        depth: 2,
        role: MessageRole::User,
    };
    assert_eq!(with(Value::Null).card().depth_prompt, Some(reminder));
    assert_eq!(with(Value::Null).card().linked_book, "Marsh Notes");
    assert_eq!(
        with(json!({"name": "Tolls", "entries": []}))
            .card()
            .linked_book,
        "Marsh Notes"
    );
    assert_eq!(
        with(json!({"name": "Marsh Notes", "entries": []}))
            .card()
            .linked_book,
        ""
    );
}

#[test]
fn scripts_and_addresses_are_kept_with_a_warning() {
    let address = "https://example.invalid/orla.png";
    let inline = format!("data:image/png;base64,{}", STANDARD.encode(picture(9)));
    let sound = "data:audio/wav;base64,AAAA";
    let scripts = json!([{"findRegex": "/a/", "replaceString": "b"}]);
    let opened = open(v3(json!({
        "name": "Orla", "extensions": {"regex_scripts": scripts},
        "assets": [asset("background", "weir", address), asset("icon", "main", &inline),
            asset("x_sound", "bell", sound), asset("emotion", "own", "file:///etc/hostname")],
    })));
    opened.assert_warns(&["never run", "never downloaded. Addresses kept: 2"]);
    assert_eq!(opened.portrait(), Some(&*picture(9)));
    assert_eq!(
        opened.assets(),
        [address, sound, "file:///etc/hostname"].map(str::as_bytes)
    );
    assert_eq!(
        writing::as_json(&opened)["data"]["extensions"]["regex_scripts"],
        scripts
    );
}
