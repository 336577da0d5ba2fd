//! How more text is joined to a reply.

use footlight_prose::markup::{format, parse};

use crate::{backdrop, cast, read};

#[track_caller]
fn check(earlier: &str, answer: &str, whole: &str) {
    let mut backdrop = backdrop();
    backdrop.earlier = parse(earlier, &cast());
    let mut segments = backdrop.earlier.clone();
    segments.pop();
    segments.extend(read(&backdrop, answer));
    assert_eq!(
        segments,
        parse(whole, &cast()),
        "{}",
        format(&segments, &cast())
    );
}

#[test]
fn a_broken_sentence_is_taken_up() {
    for answer in [
        "and parts.",
        "\n\n and parts.",
        "...and parts.",
        "… and parts.",
    ] {
        check("The rope frays", answer, "The rope frays and parts.");
    }
    check(
        "The rope frays",
        ", then parts.",
        "The rope frays, then parts.",
    );
    check(
        "You open the",
        "theatre door.",
        "You open the theatre door.",
    );
    check("绳子慢慢", "断开了。", "绳子慢慢断开了。");
    check("Odo: *opens the", "book", "Odo: *opens the book*");
}

#[test]
fn broken_speech_stays_with_its_speaker() {
    let whole = "Odo: “I stamped it myself.”\n\nHe sits.";
    for answer in [
        "it myself.”\nHe sits.",
        "Odo Farrow: “it myself.”\n\nHe sits.",
        whole,
    ] {
        check("Odo: “I stamped", answer, whole);
    }
}

#[test]
fn a_finished_reply_goes_on_in_a_new_segment() {
    check("Rain falls.", "It stops.", "Rain falls.\n\nIt stops.");
    check(
        "Odo: *shrugs*",
        "Rain falls.",
        "Odo: *shrugs*\n\nRain falls.",
    );
    check("Odo: “No.”", "Nan: “No.”", "Odo: “No.”\n\nNan: “No.”");
    check("Rain falls", "Odo: “No.”", "Rain falls\n\nOdo: “No.”");
}

#[test]
fn repeated_text_appears_once() {
    let earlier = "Rain falls.\n\nThe rope frays";
    let whole = "Rain falls.\n\nThe rope frays and parts.";
    for answer in [whole, "The rope frays and parts.", "…frays and parts."] {
        check(earlier, answer, whole);
    }
    check("He shuts the led", "the ledger.", "He shuts the ledger.");
    check(
        "Odo: “Go home.”",
        "Odo: \"Go home.\"\nHe sits.",
        "Odo: “Go home.”\n\nHe sits.",
    );
    check(
        "The rope parts.",
        "The rope parts. You fall.",
        "The rope parts.\n\nYou fall.",
    );
    check("The rope parts.", "The rope parts.", "The rope parts.");
}

#[test]
fn a_start_that_only_resembles_the_reply_is_kept() {
    check(
        "The rope parts.",
        "The rope falls.",
        "The rope parts.\n\nThe rope falls.",
    );
}

#[test]
fn cues_wait_for_a_new_segment() {
    let whole = "The rope frays and parts.\n\n[mood: tense]\nYou fall.";
    check(
        "The rope frays",
        "[mood: tense]\nand parts.\n\nYou fall.",
        whole,
    );
    check(
        "Rain.\n[scene: Quay]",
        "Gulls cry.",
        "Rain.\n[scene: Quay]\nGulls cry.",
    );
}

#[test]
fn a_broken_word_is_mended_where_the_text_shows_it() {
    let earlier = "A lighthouse looms. You reach the lightho";
    for answer in ["use and knock.", " lighthouse and knock."] {
        check(earlier, answer, &format!("{earlier}use and knock."));
    }
    check("You keep knock", "ing.", "You keep knocking.");
    check("You call Wre", "n over.", "You call Wren over.");
    check(
        "He is away. You find a",
        " way.",
        "He is away. You find a way.",
    );
}
