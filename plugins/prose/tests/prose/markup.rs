//! What each kind of line is read as.

use footlight_prose::markup::{format, parse};
use footlight_sdk::Segment;

use crate::{cast, cued, does, says, tells};

#[track_caller]
fn check(text: &str, expected: &[Segment]) {
    assert_eq!(parse(text, &cast()), expected, "{text:?}");
}

#[test]
fn a_reply_is_written_and_read_in_the_usual_markup() {
    let text = "[scene: The Quay]\n[mood: tense]\n[present: Odo, A Carter]\nRain falls.\n\n\
                Odo: “Good evening.”\n\nA Carter: *taps the *Marigold**\n\n[present: nobody]";
    let present = ["Odo", "A Carter"];
    let first = tells("Rain falls.");
    let segments = [
        cued(Some("The Quay"), Some("tense"), Some(&present), first),
        says("Odo", "“Good evening.”"),
        does("A Carter", "taps the *Marigold*"),
        cued(None, None, Some(&[]), tells("")),
    ];
    check(text, &segments);
    assert_eq!(format(&segments, &cast()), text);
}

#[test]
fn plain_prose_comes_out_as_written() {
    let verse = "One line,  \n  and *another*.\n\\o/ [sic] <3";
    check(
        &format!("{verse}\n\n\nMore.\n"),
        &[tells(verse), tells("More.")],
    );
}

#[test]
fn speakers_are_found_however_models_write_them() {
    for (line, name, text) in [
        ("**Odo:** \"No.\"", "Odo", "\"No.\""),
        ("**Odo Farrow**: “No.”", "Odo Farrow", "“No.”"),
        ("ODO：“No.”\r\n", "ODO", "“No.”"),
        ("odo farrow: No, never.", "odo farrow", "No, never."),
        ("The officer: ‘No.’", "The officer", "‘No.’"),
        ("**Odo:**\r\n“No.”", "Odo", "“No.”"),
        ("Odo (softly): “No.”", "Odo", "(softly) “No.”"),
        ("Mrs. O’Dell: “No.”", "Mrs. O’Dell", "“No.”"),
        ("Keeper of the Light: «No.»", "Keeper of the Light", "«No.»"),
        ("Guard 2: “No,” he says.", "Guard 2", "“No,” he says."),
        ("林月：不行。", "林月", "不行。"),
        ("老人：「不行。」", "老人", "「不行。」"),
    ] {
        check(line, &[says(name, text)]);
    }
}

#[test]
fn prose_with_a_colon_has_no_speaker() {
    for line in [
        "The sign reads: “Closed”",
        "Note: the door is locked.",
        "Note: “the door is locked”",
        "**Warning:** *wet paint*",
        "Odo says: “No.”",
        "Then: “Who’s there?”",
        "Chapter One: “Salt”",
        "Day 3: “Rain again.”",
        "*Marigold*: “forty barrels”",
        "Three Things: rope, salt and tar.",
        "Silence. Odo: “No.”",
        "Odo:",
        "他说：“不行。”",
        "牌子上写着：“关门”",
        "[scenery falls]",
        "[scene: never closed",
    ] {
        check(line, &[tells(line)]);
    }
}

#[test]
fn a_speaker_may_act_and_speak_on_one_line() {
    let expected = [
        does("Odo", "shrugs."),
        says("Odo", "“No.”"),
        tells("He turns away."),
    ];
    check("Odo: *shrugs*. “No.”\nHe turns away.", &expected);
}

#[test]
fn speech_runs_over_lines_until_it_is_closed() {
    let expected = [says("Odo", "“Oranges,\nI sing.”"), tells("He stops.")];
    check("Odo: “Oranges,\nI sing.”\nHe stops.", &expected);
}

#[test]
fn cues_are_found_however_models_write_them() {
    for text in [
        "[Scene: Quay]\r\n[MOOD：tense]\r\n\r\nRain.",
        "**[scene: Quay]** `[mood: tense]` Rain.",
        "[location: Quay | mood: tense]\nRain.",
        "[scene: Inn]\n[ scene : Quay, mood: tense ]\nRain.",
    ] {
        let expected = cued(Some("Quay"), Some("tense"), None, tells("Rain."));
        check(text, &[expected]);
    }
    let expected = cued(None, None, Some(&["Odo", "Nan", "Bess"]), tells(""));
    check("[present: Odo, Nan, and Bess]", &[expected]);
}

#[test]
fn a_speech_of_several_paragraphs_keeps_its_speaker() {
    let written = format(&[says("Odo", "“One.”\n\n“Two.”")], &cast());
    check(&written, &[says("Odo", "“One.”"), says("Odo", "“Two.”")]);
}

#[test]
fn narration_after_speech_is_not_the_speakers() {
    let expected = [says("Odo", "“Go.”"), tells("You take Odo’s hat.")];
    check("Odo: “Go.” You take Odo’s hat.", &expected);
    let expected = [says("Odo", "“Go,” he says. “Now.”"), tells("You go.")];
    check("Odo: “Go,” he says. “Now.” You go.", &expected);
    for speech in [
        "“Go.” He points. “Now.”",
        "“Go!” Odo says.",
        "“Go.” he says.",
        "He said “Go.” I went.",
    ] {
        check(&format!("Odo: {speech}"), &[says("Odo", speech)]);
    }
}

#[test]
fn speech_may_start_with_emphasis() {
    for speech in [
        "*Marigold* is gone, Odo.",
        "*Marigold*’s gone.",
        "*You*, Odo?",
    ] {
        check(&format!("Wren: {speech}"), &[says("Wren", speech)]);
    }
    check(
        "Odo: *shrugs* No.",
        &[does("Odo", "shrugs"), says("Odo", "No.")],
    );
}
