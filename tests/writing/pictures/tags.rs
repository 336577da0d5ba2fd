//! Lifting tags from text, however it is written and split.

use footlight_engine::domain::{Tag, TagLifter};
use proptest::prelude::*;

fn lift<'a>(chunks: impl IntoIterator<Item = &'a str>) -> (String, Vec<Tag>) {
    let mut lifter = TagLifter::new(vec!["pic".to_owned()]);
    let text = String::from_iter(chunks.into_iter().map(|chunk| lifter.push(chunk)));
    (text + &lifter.finish(), lifter.found().to_vec())
}

/// What is written, what is left of it, and each tag's values.
const UNTIDY: &[(&str, &str, &str)] = &[
    (
        r#"A <pic prompt="a knight's blade"/> B"#,
        "A B",
        "a knight's blade",
    ),
    (
        r#"A <pic prompt="a > b" characters="C, D"></pic> B"#,
        "A B",
        "a > b|C, D",
    ),
    (
        "A <PIC Prompt='the knights' hall's door'> B",
        "A B",
        "the knights' hall's door",
    ),
    (
        "A <pic prompt=“a ship” characters=‘O’Neil’ /> B",
        "A B",
        "a ship|O’Neil",
    ),
    (
        r#"A <pic prompt="a sign, "Inn" > left" > B"#,
        "A B",
        r#"a sign, "Inn" > left"#,
    ),
    (r#"A <pic prompt="odd'> B"#, "A B", "odd"),
    (
        r#"A <pic prompt="say \"hi\" &amp; go" characters=""/>"#,
        "A ",
        r#"say "hi" & go|"#,
    ),
    (
        "A <pic prompt=a red door characters=C> B",
        "A B",
        "a red door|C",
    ),
    (
        "A\n<pic\n  prompt=\"two\nlines\"\n/>\nB",
        "A\n\nB",
        "two\nlines",
    ),
    (r#"A <pic prompt="no quote/> B"#, "A B", "no quote"),
    ("A <pic prompt=\"no quote>\nB", "A \nB", "no quote"),
    (
        "A <pic prompt=\"no bracket\" B said \"so\".\n\nC",
        "A B said \"so\".\n\nC",
        "no bracket",
    ),
    ("A <pic prompt=\"neither\nB\n\nC", "A \nB\n\nC", "neither"),
    (
        r#"A <pic prompt="one" B <pic prompt="two"/> C"#,
        "A B C",
        "one;two",
    ),
    (r#"A <pic prompt="cut o"#, "A ", "cut o"),
    ("A <pic pro", "A ", ""),
    ("A <pic>a mill</pic> B", "A B", "a mill"),
    ("A <pic> B\n\nC", "A B\n\nC", ""),
    ("A **<pic prompt=\"bold\"/>** B", "A B", "bold"),
    ("A *`<pic>both</pic>`* *B*", "A *B*", "both"),
    ("*A*<pic prompt=\"after\"/> B*", "*A* B*", "after"),
    ("海<pic prompt=\"船\"/>山", "海山", "船"),
];

#[test]
fn an_untidy_tag_is_lifted_wherever_the_text_is_split() {
    for (written, left, values) in UNTIDY {
        let whole = lift([*written]);
        let of = |tag: &Tag| {
            let values = tag.attributes.iter().map(|(_, value)| value.as_str());
            Vec::from_iter(values).join("|") + &tag.text
        };
        let found = Vec::from_iter(whole.1.iter().map(of)).join(";");
        assert_eq!((&*whole.0, &*found), (*left, *values), "{written}");
        for (at, _) in written.char_indices() {
            assert_eq!(lift([&written[..at], &written[at..]]), whole);
        }
    }
}

#[test]
fn ordinary_text_is_neither_swallowed_nor_held_up() {
    for text in [
        "3 < 4, and 5 > 4.",
        "I <3 you, <b>truly</b> <<now>>.",
        "A <picture> and a <pick a=\"b\"/>.",
        "Send <pic of the cat> please.",
    ] {
        let mut lifter = TagLifter::new(vec!["pic".to_owned()]);
        assert_eq!(lifter.push(text), text);
    }
    assert_eq!(lift(["It ends with <pi"]).0, "It ends with <pi");
}

#[test]
fn a_tag_that_never_ends_gives_the_story_back() {
    let story = "The tide turns.\n".repeat(2_000);
    assert_eq!(lift(["<pic prompt=\"a\n", &story]).0, format!("\n{story}"));
}

proptest! {
    #[test]
    fn what_follows_a_blank_line_survives_anything(
        soup in "(<pic |</pic>|<pic>|prompt=|[\"'“”<>/= \n]|é|word){0,24}",
    ) {
        prop_assert!(lift([&*soup, "\n\nThe end."]).0.ends_with("The end."));
    }
}
