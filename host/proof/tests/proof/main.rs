//! The checker, on text alone.
#![allow(clippy::unwrap_used)]

use std::sync::{Arc, LazyLock};

use footlight_proof::{Caret, Checker, Dialect, Finding, Kind, Request, Vocabulary};

/// Loading takes seconds without optimisation, so most tests share one.
static CHECKER: LazyLock<Checker> = LazyLock::new(Checker::default);

fn request(text: &str) -> Request {
    Request {
        text: text.to_owned(),
        dialect: Dialect::British,
        vocabulary: Arc::default(),
        spoken: false,
        caret: None,
    }
}

async fn check(request: Request) -> Vec<Finding> {
    CHECKER.check(request).await.unwrap()
}

async fn marked(request: Request) -> Vec<String> {
    let text = request.text.clone();
    let findings = check(request).await.into_iter();
    findings.map(|it| text[it.range].to_owned()).collect()
}

/// The text with the first suggestion of each finding taken.
async fn mended(request: Request) -> String {
    let mut text = request.text.clone();
    for finding in check(request).await.into_iter().rev() {
        text.replace_range(finding.range, &finding.suggestions[0]);
    }
    text
}

async fn assert_quiet(texts: &[&str]) {
    let mut found = Vec::new();
    for text in texts {
        let marked = marked(request(text)).await;
        found.extend(marked.into_iter().map(|word| format!("{word} in {text}")));
    }
    assert_eq!(found, [""; 0]);
}

#[tokio::test]
async fn mistakes_are_found_and_mended() {
    let (mut found, mut expected) = (Vec::new(), Vec::new());
    for (wrong, right) in [
        ("I opne teh door", "I open the door"),
        ("Recieve the letter.", "Receive the letter."),
        ("i dont trust him", "i don't trust him"),
        ("I take a apple.", "I take an apple."),
        ("I open the the door.", "I open the door."),
        ("I should of run.", "I should have run."),
        ("He is taller then me.", "He is taller than me."),
        ("They was late.", "They were late."),
        ("\"Their is a wierd light.\"", "\"There is a weird light.\""),
        ("*walks to teh door*", "*walks to the door*"),
        ("//me waves at teh ship", "//me waves at the ship"),
    ] {
        found.push(mended(request(wrong)).await);
        expected.push(right);
    }
    assert_eq!(found, expected);
    let findings = check(request("I take a apple and a lantren.")).await;
    let kinds = Vec::from_iter(findings.iter().map(|it| it.kind));
    assert_eq!(kinds, [Kind::Grammar, Kind::Spelling]);
}

#[tokio::test]
async fn terse_actions_and_style_are_left_alone() {
    assert_quiet(&[
        "open door",
        "i run.  fast... no time!!",
        "go to london on monday",
        "ok, I had had enough of the elven lich's spellbooks",
        "Rain. Nothing but rain, very very cold, and the damn bell.",
        "roll 2d6 vs the NPC, hahaha, nooo",
        "The guard's dog'll bite - or won’t it",
        &"and the road went on ".repeat(30),
    ])
    .await;
}

#[tokio::test]
async fn speech_may_be_in_dialect() {
    let speech = "We was goin' to tell 'em, guv'nor, but yer don't know nuffin, wh-whaddaya want?";
    let quoted = ["\"_\"", "“_” he says.", "He says, '_'"].map(|it| it.replace('_', speech));
    assert_quiet(&quoted.each_ref().map(String::as_str)).await;
    let spoken = Request {
        spoken: true,
        ..request(speech)
    };
    assert_eq!(marked(spoken).await, [""; 0]);
    let after = request("\"They was late,\" he says. They was late.");
    let ranges = check(after).await.into_iter().map(|it| it.range);
    assert_eq!(
        Vec::from_iter(ranges.map(|it| (it.start, it.end))),
        [(31, 34)]
    );
}

#[tokio::test]
async fn commands_macros_and_markup_are_not_prose() {
    assert_quiet(&[
        "/retry wiht more fog",
        "{{char}}'s hat, {{random::foo,barr}} and a {{usr",
        "{% if scene.plce\n  and xyzzy %}Fog.{% endif %}",
        "<START>\n<pic prompt=\"a lighthse\"> &nbsp; <!-- narrtor-only -->",
        "See [the map](maps/qauy.png), https://example.com/qauy, `fnord` and hit_pts.",
        "```\nlet qauy\n```",
    ])
    .await;
    assert_eq!(
        marked(request("/undo\n{{user}} opnes it.")).await,
        ["opnes"]
    );
}

#[tokio::test]
async fn other_languages_are_left_alone() {
    assert_quiet(&[
        "Je vais ouvrir la porte et regarder dehors.",
        "Ich öffne die Tür und gehe hinaus. Hallo!",
        "Abro la puerta y miro a la calle.",
        "Я открываю дверь и зову Zorblax.",
        "我打开门，走到外面找人 qq",
        "I bow to the captain and wait. Bonjour, je voudrais partir demain.",
        "Yes, señor, the cafe\u{301} is shut.",
    ])
    .await;
}

#[tokio::test]
async fn places_count_bytes_past_emoji_and_other_scripts() {
    let text = "👩‍🚀 你好 “Café,” I say to teh 🙂 clerk.\r\nI take a apple.";
    let right = "👩‍🚀 你好 “Café,” I say to the 🙂 clerk.\r\nI take an apple.";
    assert_eq!(mended(request(text)).await, right);
}

#[tokio::test]
async fn the_word_being_typed_is_left_alone() {
    let at = |text, at, typing| Request {
        caret: Some(Caret { at, typing }),
        ..request(text)
    };
    assert_eq!(marked(at("teh lanter", 10, true)).await, ["teh"]);
    assert_eq!(marked(at("the lantren is", 7, true)).await, [""; 0]);
    assert_eq!(marked(at("I see the the", 13, true)).await, [""; 0]);
    assert_eq!(marked(at("the lantren ", 12, true)).await, ["lantren"]);
    assert_eq!(marked(at("the lantren", 11, false)).await, ["lantren"]);
    assert_eq!(marked(at("🙂 the lantren", 1, true)).await, ["lantren"]);
}

#[tokio::test]
async fn names_are_known_in_every_form_and_only_open_ones_are_suggested() {
    let mut vocabulary = Vocabulary::default();
    vocabulary.offer("Ysolde Ka'thar-Venn");
    vocabulary.offer("the Skerrymen’s glimmerfly");
    vocabulary.offer("Marla");
    vocabulary.accept("Morvaine");
    let vocabulary = Arc::new(vocabulary);
    let with_names = |text| Request {
        vocabulary: vocabulary.clone(),
        ..request(text)
    };
    let text = "The glimmerflies find ysolde, Ka’thar's kin, the Venns' boat and Morvaine.";
    assert_eq!(marked(with_names(text)).await, [""; 0]);
    assert_eq!(marked(request(text)).await.len(), 5);
    let hat = "I take the hat of Ysolde's aunt.";
    assert_eq!(
        mended(with_names("I take the hat of Ysodle's aunt.")).await,
        hat
    );
    assert_eq!(mended(with_names("I see Marlla.")).await, "I see Marla.");
    let findings = check(with_names("I ask the clerk about Morvane.")).await;
    assert!(!findings[0].suggestions.contains(&"Morvaine".to_owned()));
}

#[tokio::test]
async fn the_dialect_comes_from_the_locale_and_decides_spelling() {
    for (tags, dialect) in [
        (&["de-DE", "en-GB", "en-US"][..], Dialect::British),
        (&["en-NZ"], Dialect::Australian),
        (&["fr-CA"], Dialect::American),
        (&[], Dialect::American),
    ] {
        let tags = tags.iter().map(|tag| (*tag).to_owned());
        assert_eq!(Dialect::of_locales(tags), dialect);
    }
    let text = "The colour of the harbor.";
    assert_eq!(mended(request(text)).await, "The colour of the harbour.");
    let american = Request {
        dialect: Dialect::American,
        ..request(text)
    };
    assert_eq!(mended(american).await, "The color of the harbor.");
}

#[tokio::test]
async fn a_long_text_is_checked_near_the_caret() {
    let text = format!("Teh start. {}\nThe ennd.", "The fog lifts. ".repeat(4000));
    let at = |at| Request {
        caret: Some(Caret { at, typing: false }),
        ..request(&text)
    };
    assert_eq!(marked(at(0)).await, ["Teh"]);
    assert_eq!(marked(at(text.len())).await, ["ennd"]);
    assert_eq!(marked(request(&text)).await, ["Teh", "ennd"]);
}

#[tokio::test]
async fn an_abandoned_check_does_not_hold_up_the_next() {
    // Minutes of work, if it were carried out.
    let endless: String = (0..200_000).map(|n| format!("Bell {n} rnigs. ")).collect();
    tokio::select! {
        biased;
        _ = check(request(&endless)) => unreachable!(),
        () = std::future::ready(()) => {}
    }
    assert_eq!(marked(request("The bell rnigs.")).await, ["rnigs"]);
}

#[tokio::test]
async fn odd_text_is_survived_and_blank_text_loads_nothing() {
    let long_word = "q".repeat(5000);
    assert_quiet(&[
        "\0\u{1b}\u{fffc}\u{202e}",
        "'' ’ \"",
        "İ ß ǅ",
        "1e999 0x",
        &long_word,
    ])
    .await;
    let unused = Checker::default();
    assert_eq!(unused.check(request(" \n")).await.unwrap(), []);
    assert!(!unused.is_started());
}

#[tokio::test]
async fn no_suggestion_is_made_twice() {
    let findings = check(request("I think their is a light.")).await;
    assert_eq!(findings[0].suggestions, ["there", "there's"]);
}
