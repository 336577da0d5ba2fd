//! The person check.

use footlight_prose::Perspective::{Dm, First, Omniscient, Second, Third};
use footlight_prose::markup::parse;
use footlight_prose::{PersonCheck, Perspective};

use crate::{cast, tells};

fn slips(perspective: Perspective, text: &str) -> Vec<String> {
    PersonCheck::new(perspective, "en-GB").slips(&parse(text, &cast()), "", false)
}

#[test]
fn each_perspective_forbids_its_own_pronouns() {
    let text = "I’m sure that your boat is ours. My oar is, and I know it.";
    assert_eq!(slips(First, text), ["your"]);
    assert_eq!(slips(Second, text), ["I", "my"]);
    assert_eq!(slips(Third, text), ["I", "your", "ours", "my"]);
    assert_eq!(slips(Omniscient, text), ["I", "your", "my"]);
    assert!(slips(Dm, text).is_empty());
}

#[test]
fn speech_is_not_checked() {
    for text in [
        "She says, “I know you.”",
        "She says, \"I know you,\" and \"I don't care.\"",
        "‘I don’t know you,’ she says.",
        "'The sailors' boat is mine, I tell you,' she says.",
        "«I know you» and „I know you“ and 「I know you」 and 『I』 and ‹I›.",
        "— I know you, she says.",
        "“I went down.\n\n“Then I came up.”",
        "Odo: I know you.\nOdo: *points at you*",
        "She reads the letter.\n\n> My dear Ilse, I am well. Tam",
        "She reads the letter: *My dear Ilse, I am well.*",
        "*I should not be here,* she thinks. _Nor should you._",
        "***I*** and *the *Marigold* is my ship*",
        "Odo: “I know you,” he says. “I do",
        "Odo: He said “Go.” I went.",
        "她说：“我认识你。”",
    ] {
        assert_eq!(slips(Third, text), [""; 0], "{text}");
    }
}

#[test]
fn narration_around_speech_is_checked() {
    for text in [
        "“Go,” I say.",
        "It’s the sailors’ boat that I want, not Odo’s.",
        "‘Go,’ I say. ‘Now.’",
        "The 6\" nail that I hold is 2\" short.",
        "“Go. I turn away.",
        "Then I leave.",
        "In that case I leave.",
        "Odo and I.",
        "On the stage I wait.",
        "I open a drawer. Inside lies a key. I take one look.",
        "Outside the Customs House I light a pipe.",
        "Outside the Customs House I was cold.",
        "> Come home.\nI fold it.",
        "The *Marigold* sinks as I watch the *Tern*.",
        "**I leave.** It is 2 * 3 miles*.",
        "Odo: “Go.” I leave the room and walk to the inn.",
        "Odo (softly): “Go,” I hear. “Now.”",
    ] {
        assert_eq!(slips(Second, text), ["I"], "{text}");
    }
    assert_eq!(slips(Second, "Her hand closes on mine."), ["mine"]);
}

#[test]
fn words_spelt_like_pronouns_pass() {
    for text in [
        "The mine is flooded, like every salt mine. Mine carts rust in it.",
        "They mine the last of it, until there is nothing left to mine.",
        "He fought in World War I and left for the US.",
        "Charles I glares from the wall. Act I ends.",
        "Then King Aldric I died. Under Aldric I of Marr it fell, so now Aldric I glares.",
        "It is signed I. Marrin, under a capital I and an A.I. stamp.",
        "A forget-me-not lies on the I-beam, by way of a thank you.",
        "She bows to My Lady.",
        "这是一场你死我活的争斗，他失去了自我。",
    ] {
        assert_eq!(slips(Third, text), [""; 0], "{text}");
    }
}

#[test]
fn chinese_pronouns_are_checked() {
    let segments = [tells("我看着你，我们都笑了。")];
    let slips = |perspective| PersonCheck::new(perspective, "zh-CN").slips(&segments, "", false);
    assert_eq!(slips(First), ["你"]);
    assert_eq!(slips(Second), ["我"]);
    assert_eq!(slips(Third), ["我", "你", "我们"]);
}

#[test]
fn other_languages_pass() {
    let check = PersonCheck::new(Third, "it");
    assert!(check.slips(&[tells("I gatti.")], "", false).is_empty());
    assert!(slips(Third, "I marinai tornano al porto prima della tempesta.").is_empty());
    assert!(slips(Third, "彼は怪我をして、我慢した。").is_empty());
}

#[test]
fn speech_that_was_cut_off_or_taken_up_is_still_speech() {
    let check = PersonCheck::new(Second, "en");
    assert!(check.slips(&[tells("He says, “I")], "", true).is_empty());
    let continued = [tells("I hear him say, “It is my boat.” You nod.")];
    assert!(
        check
            .slips(&continued, "I hear him say, “It", false)
            .is_empty()
    );
}

#[test]
fn narration_that_only_names_the_player_is_a_slip() {
    let slips = |perspective, text| {
        let check =
            PersonCheck::new(perspective, "en").about(vec!["Wren Cole".into(), "Wren".into()]);
        check.slips(&parse(text, &cast()), "", false)
    };
    assert_eq!(slips(Second, "It rains. Wren sits down."), ["Wren Cole"]);
    assert_eq!(slips(First, "Wren Cole sighs."), ["Wren Cole"]);
    for fine in [
        "Wren is the name that you gave.",
        "“Wren sits here,” says Odo.",
        "Wrens nest there. Wren Street is empty. Wren, says the label.",
    ] {
        assert_eq!(slips(Second, fine), [""; 0], "{fine}");
    }
    assert_eq!(slips(Third, "Wren sits down."), [""; 0]);
}
