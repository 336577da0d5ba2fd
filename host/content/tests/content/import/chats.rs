//! SillyTavern's chats.

use super::*;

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
