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
            "not a card, a lorebook or a chat",
        ),
        (r#"[{"mes": "One"}]"#, "one on each line"),
        ("[1]", "not a card, a lorebook or a chat"),
        (r#"{"messages": []}"#, "another app's chat"),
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
        read_path(huge.path())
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

#[test]
fn a_file_cut_at_any_byte_keeps_every_whole_line() {
    let whole = format!(
        "\u{feff}{}",
        lines(&[
            json!({ "user_name": "Ada", "character_name": "Orla" }),
            json!({ "name": "Orla", "mes": "Fog." }),
            json!({ "name": "Ada", "is_user": true, "mes": "灯塔 🏮" }),
            json!({ "name": "Orla", "mes": "B", "swipes": ["A", "B"], "swipe_id": 1 }),
        ])
        .replace('\n', "\r\n")
    );
    let ends = Vec::from_iter(whole.match_indices("}\r").map(|(at, _)| at + 1));
    for cut in ends[1]..whole.len() {
        // A crash leaves either a short file or zeros.
        let zeros = vec![0; cut % 2 * 9];
        let (read, warnings) = chat([&whole.as_bytes()[..cut], &zeros].concat());
        let kept = ends.iter().filter(|end| **end <= cut).count() - 1;
        assert_eq!(texts(read), ["Fog.", "灯塔 🏮", "B"][..kept], "{cut}");
        assert_eq!(warnings.len(), usize::from(cut > ends[kept] + 2), "{cut}");
    }
}

#[test]
fn a_header_that_cannot_be_read_costs_no_message() {
    let messages = lines(&[
        json!({ "name": "Orla", "mes": "One" }),
        json!({ "mes": "Two" }),
    ]);
    for header in [
        &b"\xef\xbb\xbf\xef\xbb\xbf{\"user_name\": \"Ada\"}"[..],
        b"{\"user_name\": \"Ad",
        b"{\"user_name\": 7, \"chat_metadata\": []}",
        b"{}",
        b"null",
        b"content: \"\xff",
        b"",
    ] {
        let (read, _) = chat([header, b"\n", messages.as_bytes()].concat());
        assert_eq!(texts(read), ["One", "Two"], "{}", header.escape_ascii());
    }
}

#[test]
fn swipes_keep_their_own_text_whatever_their_details_are() {
    for details in [
        r#""extra": "", "swipe_info": {}"#,
        r#""swipe_info": []"#,
        r#""swipe_info": [{}]"#,
        r#""swipe_info": ["", {"extra": 0}, {}, {}]"#,
        r#""swipe_info": null, "swipe_id": 0, "swipe_id": 1"#,
    ] {
        let line = format!(r#"{{"mes": "Maybe.", "swipes": ["No.", "Maybe."], {details}}}"#);
        let (read, warnings) = chat(line);
        let turn = &turns(read)[0];
        let texts = turn.attempts.iter().map(|entries| entries[0].text());
        assert!(texts.eq(["No.", "Maybe."]), "{details}");
        assert_eq!((turn.shown, warnings.len()), (1, 0), "{details}");
    }
}

#[test]
fn half_an_emoji_costs_only_itself() {
    let (read, warnings) = chat(r#"{"mes": "\ud83c\udfee \\ud83c \"\ud83c"}"#);
    assert_eq!(texts(read), ["🏮 \\ud83c \"\u{FFFD}"]);
    assert!(warnings.is_empty());
}
