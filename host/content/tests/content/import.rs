//! Chats and lorebooks as other apps write them.

use std::fs;
use std::path::{Path, PathBuf};

use footlight_content::{Chat, ImportContent, ImportFile, ImportedBook};
use footlight_story::{
    Activation, Entry, ImportedTurn, KeyLogic, LoreEntry, LorePosition, Lorebook, Matching, Person,
    RecordId, ScanSource, Trigger, limits,
};
use serde_json::{Value, json};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../tests/samples/imports")
        .join(name)
}

fn read(bytes: impl AsRef<[u8]>) -> Result<ImportFile, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Marsh.txt");
    fs::write(&path, bytes).unwrap();
    ImportFile::read(&path).map_err(|error| error.to_string())
}

fn read_sample(name: &str) -> Vec<u8> {
    fs::read(sample(name)).unwrap()
}

fn book(bytes: impl AsRef<[u8]>) -> (ImportedBook, Vec<String>) {
    let file = read(bytes).unwrap();
    match file.content {
        ImportContent::Lorebook(book) => (book, file.warnings),
        other => panic!("{other:?}"),
    }
}

fn lore(document: &Value) -> Vec<LoreEntry> {
    book(document.to_string()).0.entries
}

fn chat(bytes: impl AsRef<[u8]>) -> (Chat, Vec<String>) {
    let file = read(bytes).unwrap();
    match file.content {
        ImportContent::Chat(chat) => (chat, file.warnings),
        other => panic!("{other:?}"),
    }
}

fn lines(values: &[Value]) -> String {
    values.iter().map(|value| format!("{value}\n")).collect()
}

fn turns(chat: Chat) -> Vec<ImportedTurn> {
    chat.into_turns(|speaker| Person {
        id: RecordId::from_name(&speaker.name),
        name: speaker.name.clone(),
    })
}

fn shown(turns: &[ImportedTurn]) -> Vec<&Entry> {
    turns
        .iter()
        .flat_map(|turn| &turn.attempts[turn.shown])
        .collect()
}

fn texts(chat: Chat) -> Vec<String> {
    shown(&turns(chat)).into_iter().map(Entry::text).collect()
}

fn has_key_in(entry: &LoreEntry, text: &str) -> bool {
    let usual = Matching {
        case_sensitive: false,
        whole_words: true,
    };
    let index = Lorebook::new(vec![entry.clone()], "", "");
    !index.scan(&[text.to_owned()], usual).is_empty()
}

fn card_book(name: &str) -> Value {
    let text = String::from_utf8(read_sample(name)).unwrap();
    let card: Value = serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap();
    card["data"]["character_book"].clone()
}

#[test]
fn every_sample_is_read_or_refused_as_expected() {
    let expected: Value = serde_json::from_slice(&read_sample("expected.json")).unwrap();
    for (name, expected) in expected["files"].as_object().unwrap() {
        let file = match ImportFile::read(&sample(name)) {
            Ok(file) => file,
            Err(error) => {
                let what = match expected["kind"].as_str().unwrap() {
                    "card" => "character card",
                    "story" => "Aventuras story",
                    _ if name.contains("webp") => "WebP",
                    _ if name.ends_with(".png") => "PNG",
                    kind => {
                        assert_eq!(kind, "refused", "{name}: {error}");
                        "not a lorebook or a chat"
                    }
                };
                let message = error.to_string();
                assert!(
                    message.contains(what) && message.contains("Footlight imports"),
                    "{message}"
                );
                continue;
            }
        };
        assert_eq!(
            file.warnings.len(),
            usize::from(expected["warning"].is_string()),
            "{name}"
        );
        let found = match file.content {
            ImportContent::Chat(chat) => json!({
                "kind": "chat", "name": chat.name, "messages": chat.messages(),
                "alternatives": chat.alternatives(), "user_name": chat.user,
            }),
            ImportContent::Lorebook(ImportedBook { name, entries }) => {
                let rules = entries.iter().map(|entry| &entry.activation);
                json!({
                    "kind": "lorebook", "name": name, "lore_entries": entries.len(),
                    "enabled_entries": rules.clone().filter(|rules| rules.enabled).count(),
                    "constant_entries": rules.clone().filter(|rules| rules.constant).count(),
                    "keys": rules.map(|rules| &rules.keys).collect::<Vec<_>>(),
                })
            }
        };
        for (key, value) in found.as_object().unwrap() {
            if let Some(wanted) = expected.get(key).or(expected["checks"].get(key)) {
                assert_eq!(value, wanted, "{name}: {key}");
            }
        }
    }
}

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
    let [first, second] = &book.entries[..] else {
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
    let novelai = book(read_sample("18_novelai.lorebook")).0.entries;
    assert_eq!(
        (&*novelai[0].title, &*novelai[0].content, novelai[0].order),
        ("Eel market", "It opens only in fog.", 400)
    );
    assert!(has_key_in(&novelai[0], "The Fishstall."));

    let agnai = book(read_sample("19_agnai.json")).0.entries;
    assert_eq!(
        (&*agnai[0].title, &*agnai[0].content, agnai[0].order),
        ("Miller", "The miller cannot swim.", 2)
    );
    assert!(has_key_in(&agnai[0], "Ask the Miller.") && !has_key_in(&agnai[0], "A windmill."));
    let marks = lore(&json!({ "kind": "memory", "entries": [{ "keywords": ["(a/b) c?t"] }] }));
    assert!(has_key_in(&marks[0], "The (a/b) cat.") && !has_key_in(&marks[0], "The (a/b) cats."));

    let risu = book(read_sample("20_risu.json")).0.entries;
    assert_eq!(risu[0].activation.secondary_keys, ["fire"]);
    assert!(has_key_in(&risu[0], "A peaty smell."));
}

#[test]
fn utf_16_and_byte_order_marks_change_nothing() {
    let forms = |name: &str| {
        let text = format!("\u{feff}{}", String::from_utf8(read_sample(name)).unwrap())
            .replace('\n', "\r\n");
        let wide = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        [
            wide(u16::to_le_bytes),
            wide(u16::to_be_bytes),
            text.clone().into_bytes(),
        ]
    };
    let (lorebook, swipes) = ("16_world_info_cjk_regex.json", "21_chat_swipes.jsonl");
    for bytes in forms(lorebook) {
        assert_eq!(book(bytes).0.entries, book(read_sample(lorebook)).0.entries);
    }
    for bytes in forms(swipes) {
        assert_eq!(turns(chat(bytes).0), turns(chat(read_sample(swipes)).0));
    }
}

#[test]
fn swipes_become_attempts_and_hidden_lines_stay_hidden() {
    let (chat, _) = chat(read_sample("21_chat_swipes.jsonl"));
    assert_eq!(chat.note.as_deref(), Some("Keep the fog close."));
    let cast = chat.world().characters;
    assert!(
        cast.iter()
            .map(|m| (&*m.sheet.name, m.playable))
            .eq([("Traveller", true), ("Orla Quillfen", false)])
    );
    let turns = turns(chat);
    let outline = turns.iter().map(|turn| {
        let texts = turn
            .attempts
            .iter()
            .map(|entries| entries.iter().map(Entry::text).collect::<Value>());
        json!([turn.shown, texts.collect::<Value>()])
    });
    let asked = "Can we cross?";
    assert_eq!(
        outline.collect::<Value>(),
        json!([
            [1, [["Morning."], ["Evening."]]],
            [
                2,
                [[asked, "No."], [asked, "Maybe."], [asked, "For two coins."]]
            ],
            [0, [["A line I later hid.", "Rain begins."]]],
            [1, [["Hold on."], ["Sit low."]]],
        ])
    );
    let entries = shown(&turns);
    assert!(
        entries
            .iter()
            .map(|entry| entry.hidden)
            .eq([false, false, false, true, false, false])
    );
    assert_eq!(entries[4].reply().unwrap().author, None);
    let last = entries[5].reply().unwrap();
    assert_eq!(
        (&*last.author.as_ref().unwrap().name, &*last.reasoning),
        ("Orla Quillfen", "The water is rough.")
    );
}

#[test]
fn each_swipe_keeps_its_reasoning_inside_chubs_wrappers() {
    let (chat, _) = chat(lines(&[json!({
        "name": "Orla", "mes": { "message": "B" }, "swipes": [{ "message": "A" }, { "message": "B" }],
        "extra": null,
        "swipe_info": [{ "extra": { "reasoning": "tide" } }, { "extra": { "reasoning": "wind" } }, null],
    })]));
    let turn = &turns(chat)[0];
    let replies = turn
        .attempts
        .iter()
        .map(|entries| entries[0].reply().unwrap());
    assert!(
        replies
            .map(|r| (&*r.source, &*r.reasoning))
            .eq([("A", "tide"), ("B", "wind")])
    );
    assert_eq!(turn.shown, 1);
}

#[test]
fn an_entry_reads_exactly_as_its_message() {
    let written = [
        "",
        " ",
        "\n\nA\n\n\n\nB \n\n \n\nC\n\n\nD\n\n",
        "Odo: [mood: x] {{ y }}",
        "A\n\nB",
    ];
    for is_user in [true, false] {
        let messages =
            written.map(|text| json!({ "name": "Orla", "is_user": is_user, "mes": text }));
        assert_eq!(texts(chat(lines(&messages)).0), written);
    }
    let (chat, _) = chat(lines(&[json!({ "mes": "A\r\n\r\nB" })]));
    assert_eq!(chat.name, "Marsh");
    assert_eq!(shown(&turns(chat))[0].reply().unwrap().segments.len(), 2);
}

#[test]
fn bad_lines_are_reported_by_number_and_the_rest_kept() {
    let long = "a".repeat(limits::REPLY + 1);
    let mut bytes =
        b"{\"user_name\": \n\n{\"mes\": \"One\"}\n[\"a\"]\n{\"mes\": \"caf\xe9\"}\n".to_vec();
    bytes.extend(
        lines(&[
            json!({ "name": "Orla" }),
            json!({ "mes": long }),
            json!({ "mes": "Two", "swipes": [long, "Two"], "swipe_id": "1" }),
        ])
        .bytes(),
    );
    let (read, warnings) = chat(bytes);
    assert_eq!(texts(read), ["One", "Two"]);
    assert_eq!(
        warnings,
        [
            "Line 1 is incomplete, and was left out.",
            "Line 4 is not a message, and was left out.",
            "Line 5 is not in the encoding UTF-8, and was left out.",
            "Line 6 has no message in \"mes\", and was left out.",
            "Line 7 has a message longer than 1 MiB, and was left out.",
            "Line 8 has a swipe longer than 1 MiB, which was left out.",
        ]
    );
    assert_eq!(
        chat(read_sample("25_chat_cut_last_line.jsonl")).1,
        ["Line 4 is incomplete, and was left out."]
    );
    let (_, warnings) = chat("x\n".repeat(1000) + r#"{"mes": "One"}"#);
    assert_eq!(warnings[50..], ["Further warnings, not shown: 950."]);
}

#[test]
fn a_refusal_names_its_cause() {
    let deep = "[".repeat(10_000);
    for (text, cause) in [
        (" \n", "an empty file"),
        ("Once upon a time", "not JSON"),
        ("{\n\"entries\": {\n\"0\": {", "cut short at line 3"),
        ("{\n\"entries\": {,}}", "line 2"),
        (
            r#"{"entries": [{"position": 0}]}"#,
            "not a lorebook or a chat",
        ),
        (r#"[{"mes": "One"}]"#, "one on each line"),
        ("[1]", "not a lorebook or a chat"),
        (r#"{"messages": []}"#, "other than SillyTavern"),
        (
            "{\"user_name\": \"A\"}\n{\"mes\": \"He",
            "no message that can be read. Line 2",
        ),
        (&deep, "not valid JSON"),
    ] {
        let message = read(text).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len((2 << 30) + 1).unwrap();
    assert!(
        ImportFile::read(huge.path())
            .unwrap_err()
            .to_string()
            .contains("2 GiB")
    );
}

#[test]
fn dates_are_read_in_every_spelling_and_order_nothing() {
    let name = "22_chat_bom_crlf_dates.jsonl";
    let expected: Value = serde_json::from_slice(&read_sample("expected.json")).unwrap();
    let dates = expected["files"][name]["checks"]["dates"]
        .as_array()
        .unwrap();
    let dates = dates.iter().map(|date| {
        date.as_str()
            .map(|date| date.trim_end_matches('Z').to_owned())
    });
    let turns = turns(chat(read_sample(name)).0);
    let sent = shown(&turns)
        .into_iter()
        .map(|entry| entry.sent.map(|sent| sent.to_string()));
    assert_eq!(sent.collect::<Vec<_>>(), dates.collect::<Vec<_>>());
}
