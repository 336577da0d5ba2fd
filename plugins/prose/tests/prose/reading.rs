//! What is kept of a model's answer, and how soon.

use footlight_prose::Reading;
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
