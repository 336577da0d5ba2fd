//! What is kept of a model's answer, and how soon.

use footlight_prose::{Reading, TakenBack, markup};
use footlight_sdk::Segment;
use footlight_sdk::models::{Finish, ToolUse};

use crate::{backdrop, cued, read, says, tells};

const OUTCOME: &str = "The payment is staged. It commits when the turn ends.";

fn around_tool(before: &str, after: &str) -> Vec<Segment> {
    let backdrop = backdrop();
    let mut reading = Reading::new(&backdrop);
    reading.push(before);
    reading.tool(&ToolUse {
        name: "pay".to_owned(),
        outcome: OUTCOME.to_owned(),
    });
    reading.push(after);
    reading.finish(Finish::Complete);
    reading.segments().to_vec()
}

#[test]
fn words_appear_as_soon_as_the_line_is_understood() {
    for (start, shown) in [
        ("You s", tells("You s")),
        ("The c", tells("The c")),
        ("“W", tells("“W")),
        ("*R", tells("*R")),
        ("Rain,", tells("Rain,")),
        ("Odo: “", says("Odo", "“")),
    ] {
        let backdrop = backdrop();
        let mut reading = Reading::new(&backdrop);
        reading.push(start);
        assert_eq!(reading.segments(), [shown]);
    }
}

#[test]
fn cues_that_change_nothing_are_dropped() {
    let answer =
        "[scene: long room]\n[mood: Calm]\n[present: Wren, odo, you]\nRain.\n\n[mood: calm]";
    assert_eq!(read(&backdrop(), answer), [tells("Rain.")]);
}

#[test]
fn a_cue_is_compared_with_the_one_before_it() {
    let answer = "[mood: TENSE]\nOne.\n[mood: tense]\nTwo. [mood: calm] Three.\n[present: none]";
    let expected = [
        cued(None, Some("tense"), None, tells("One.")),
        tells("Two."),
        cued(None, Some("calm"), None, tells("Three.")),
        cued(None, None, Some(&[]), tells("")),
    ];
    assert_eq!(read(&backdrop(), answer), expected);
}

#[test]
fn moods_come_from_the_list_where_there_is_one() {
    let mut backdrop = backdrop();
    assert_eq!(read(&backdrop, "[mood: giddy]\nRain."), [tells("Rain.")]);
    backdrop.moods.clear();
    let expected = cued(None, Some("giddy"), None, tells("Rain."));
    assert_eq!(read(&backdrop, "[mood: giddy]\nRain."), [expected]);
}

#[test]
fn a_tools_outcome_is_not_repeated() {
    for echo in [
        OUTCOME,
        "[The payment is staged.]\n",
        "*pay: the payment is staged*\n",
    ] {
        let segments = around_tool("", &format!("{echo} The payment clinks."));
        assert_eq!(segments, [tells("The payment clinks.")], "{echo}");
    }
    assert_eq!(around_tool("Rain.", OUTCOME), [tells("Rain.")]);
}

#[test]
fn announcing_a_tool_call_is_taken_back_and_story_is_not() {
    let after = tells("He nods.");
    for preamble in ["Let me check.", "Sure! I’ll look him up first:\n"] {
        assert_eq!(around_tool(preamble, "He nods."), [tells("He nods.")]);
    }
    let segments = around_tool(
        "The door swings open. Let me check who that is.",
        "He nods.",
    );
    assert_eq!(segments, [tells("The door swings open."), after.clone()]);
    let segments = around_tool("Odo: “Let me check.”", "He nods.");
    assert_eq!(segments, [says("Odo", "“Let me check.”"), after]);
}

#[test]
fn a_passage_that_is_started_again_after_a_tool_is_kept_once() {
    let backdrop = backdrop();
    for (before, after, kept) in [
        ("Rain.", "Rain. Odo nods.", ""),
        ("You count out", "You count out two coins.", ""),
        (
            "[mood: tense]\nYou count the coins.",
            "[mood: tense]\nYou count the coins",
            "[mood: tense]\n",
        ),
        (
            "You count two coins on to the desk. He waits.",
            "You count three coins on to the desk.",
            "",
        ),
        (
            "You count the coins.",
            "Done. You count the coins. He nods.",
            "",
        ),
        (
            "The lamp gutters. You count the coins.",
            "You count the coins. He nods.",
            "The lamp gutters. ",
        ),
        (
            "Fog.\n\nOdo: “Two crowns, then.”",
            "Odo: “Two crowns, then.” He nods.",
            "Fog.\n\n",
        ),
        (
            "你把两枚铜钱放在桌上。",
            "你把两枚铜钱放在桌上。他点头。",
            "",
        ),
        (
            "You count the coins.",
            "You take the lamp.",
            "You count the coins.\n\n",
        ),
        (
            "Odo Farrow: “Yes.”",
            "Odo Farrow: “No.”",
            "Odo Farrow: “Yes.”\n\n",
        ),
        (
            "Odo: “Take it and go.”",
            "Ilse Marrin: “Take it and go.”",
            "Odo: “Take it and go.”\n\n",
        ),
    ] {
        let expected = read(&backdrop, &format!("{kept}{after}"));
        assert_eq!(around_tool(before, after), expected, "{before} / {after}");
    }
}

#[test]
fn a_refusal_takes_back_the_story_before_it() {
    let backdrop = backdrop();
    for (before, taken_back) in [
        ("[mood: tense]\nYou buy the lamp.", TakenBack::Story),
        ("Let me check.", TakenBack::Surplus),
        ("\n", TakenBack::Nothing),
    ] {
        let mut reading = Reading::new(&backdrop);
        reading.push(before);
        let refusal = ToolUse {
            name: "pay".to_owned(),
            outcome: "Refused: too few coins. Nothing changed.".to_owned(),
        };
        assert_eq!(reading.tool(&refusal), taken_back);
        reading.push("He shakes his head.");
        reading.finish(Finish::Complete);
        assert_eq!(reading.segments(), [tells("He shakes his head.")]);
    }
}

#[test]
fn a_reply_does_not_repeat_the_authors_passage() {
    for (passage, answer, kept) in [
        (
            "The bell rang. “Go,” said Odo.",
            "The bell rang. “Go,” said Odo. She went.",
            "She went.",
        ),
        (
            "The bell rang. She stood very still.",
            "She stood very still.\n\nOdo: “Well?”",
            "Odo: “Well?”",
        ),
        (
            "Odo: “You are late again.”",
            "Odo: “You are late again.”\n\nShe sat.",
            "She sat.",
        ),
        ("She opened the", "She opened the door.", "door."),
        (
            "She waited for Ilse Marrin.",
            "Ilse Marrin came at six.",
            "Ilse Marrin came at six.",
        ),
        (
            "The bell rang.",
            "[mood: tense]\nThe bell was cracked.",
            "[mood: tense]\nThe bell was cracked.",
        ),
    ] {
        let mut after_passage = backdrop();
        after_passage.passage = markup::parse(passage, &after_passage.cast);
        assert_eq!(
            read(&after_passage, answer),
            read(&backdrop(), kept),
            "{answer}"
        );
    }
}

#[test]
fn leaked_tags_are_dropped() {
    for answer in [
        "<instructions>\nUse the second person.\n</instructions>\nRain.",
        "<system>Be brief.</system>\nRain.",
        "[INST] Be brief. [/INST]\nRain.",
        "[Author’s note: be brief]\nRain.",
        "**Narrator:** Rain.",
        "Rain.<|im_end|>",
        "<narrator>Rain.</narrator>",
        "Ra</s>in.",
        "Rain.\n<!-- narrator-only -->",
    ] {
        assert_eq!(read(&backdrop(), answer), [tells("Rain.")], "{answer}");
    }
    let prose = "<Come closer> it thinks, and 2 < 3 [as ever]. [Tools rattle.] \
                 <b>Run</b> [/quickly] now. [System: level up]";
    assert_eq!(read(&backdrop(), prose), [tells(prose)]);
}

#[test]
fn repeated_instructions_are_dropped() {
    let backdrop = backdrop();
    let mut reading = Reading::new(&backdrop);
    reading.ignore("You are the narrator here. Write one scene.\n[scene: the new place]");
    reading.push("[scene: the new place]\nWrite one scene.\nYou are the last to leave.");
    reading.finish(Finish::Complete);
    assert_eq!(reading.segments(), [tells("You are the last to leave.")]);
}

#[test]
fn markup_that_was_cut_off_is_dropped() {
    for broken in ["[scene: The Qu", "Odo:"] {
        let backdrop = backdrop();
        let mut reading = Reading::new(&backdrop);
        reading.push(&format!("Rain.\n\n{broken}"));
        reading.finish(Finish::CutOff);
        assert_eq!(reading.segments(), [tells("Rain.")]);
    }
}

#[test]
fn cues_alone_are_not_words() {
    let backdrop = backdrop();
    let mut reading = Reading::new(&backdrop);
    reading.push("[mood: tense]\n<|im_end|>\n");
    reading.finish(Finish::Complete);
    assert!(!reading.has_words());
}

#[test]
fn a_time_in_brackets_is_story() {
    let expected = [tells("The log reads:"), tells("[Time: 11 pm]\nLanded.")];
    assert_eq!(
        read(&backdrop(), "The log reads:\n\n[Time: 11 pm]\nLanded."),
        expected
    );
}

#[test]
fn words_that_were_held_back_survive_a_cut() {
    for (broken, last) in [
        ("Odo: *opens the", crate::does("Odo", "opens the")),
        ("Odo: “Go.” It reads: no", tells("It reads: no")),
    ] {
        let backdrop = backdrop();
        let mut reading = Reading::new(&backdrop);
        reading.push(broken);
        reading.finish(Finish::CutOff);
        assert_eq!(reading.segments().last(), Some(&last));
    }
}
