//! An edit changes only what was edited, and any text comes back.

use footlight_content::editing::{Action, Input, Section};

use super::Author;

const CAST: &str = "characters/characters.yaml";
const WRITTEN: &str = "\
# The crew.

# Odo first.
- name:   Odo   # not Otto
  mood: an unknown key
  aliases:
    - the clerk  # by most
    - Farrow
  description: >-
    Small and
    grey.

  voice: 'Dry'

# Then Ilse.
- {name: Ilse, title: Officer}
";

#[test]
fn comments_order_and_unknown_keys_stay() {
    let mut author = Author::with(&[(CAST, WRITTEN)]);
    author
        .at(Section::Cast, 0)
        .fill("Name", "")
        .fill("Name", "Odo Farrow");
    author.fill("Other names", "the clerk\nOld Odo\nFarrow\n");
    author.fill("Playable", "true");
    author
        .at(Section::Cast, 1)
        .fill("Title or role", "Officer, retired");
    let expected = WRITTEN
        .replace("Odo   #", "Odo Farrow   #")
        .replace("    - Farrow", "    - Old Odo\n    - Farrow")
        .replace("'Dry'\n", "'Dry'\n  id: odo\n  playable: true\n")
        .replace("Officer", "\"Officer, retired\"");
    assert_eq!(author.saved(CAST), expected);
}

#[test]
fn typing_the_same_text_again_changes_nothing() {
    let mut author = Author::with(&[(CAST, WRITTEN)]);
    author
        .at(Section::Cast, 0)
        .fill("Description", "Small")
        .fill("Description", "Small and grey.");
    assert!(!author.draft.is_unsaved());
}

#[test]
fn any_text_comes_back_exactly() {
    let long = "A sentence: with \"quotes\" # and more. ".repeat(5);
    let texts = [
        "off",
        "null",
        "~",
        "007",
        "1.10",
        "1e3",
        "0x1F",
        "1_000",
        ".inf",
        "true",
        "<<",
        "=",
        "a: b",
        "a #b",
        "# c",
        "- d",
        "? e",
        "[f, g]",
        "{h}",
        "*i",
        "&j",
        "!k",
        "|",
        ">",
        "%l",
        "@m",
        "`n",
        "---",
        "...",
        "it's \"so\"",
        "back\\slash\\n",
        "  leading",
        "trailing  ",
        " ",
        "\ttab\t",
        "夜の渡し船：第一章",
        "café 🎭👩‍👩‍👧",
        "\u{a0}x\u{a0}",
        "a\u{2028}b\u{85}c",
        "\u{feff}mark",
        "bell\u{7}é",
        "one\ntwo",
        "one\n",
        "one\n\n\n",
        "\n",
        "\n\none",
        "  indented\nnot",
        "not\n  indented\n\ttabbed",
        "a\n---\nb\n# c\n- d: e",
        "a  \n \nb\n ",
        " \nx",
        &long,
        long.trim(),
        &format!("  {long}"),
        &format!("\t{long}"),
    ];
    let layouts = [
        WRITTEN,
        "- {name: Odo, description: x}\n",
        "- name: Odo\n  description: |\n    x\n  # Next.\n",
        "- name: Odo",
    ];
    let mut wrong = Vec::new();
    for layout in layouts {
        let mut author = Author::with(&[(CAST, layout)]);
        for text in texts {
            // Choosing the row again makes each edit start from what the last one wrote.
            let target = author.at(Section::Cast, 0).field("Description").target;
            let set = author.draft.apply(Action::Set(target, text.to_owned()));
            if set.is_err() || author.field("Description").value != text {
                wrong.push((layout.len(), text));
            }
            if !text.contains('\n') && !text.trim().is_empty() {
                let list = format!("first\n{text}");
                let target = author.field("Other names").target;
                let set = author.draft.apply(Action::Set(target, list.clone()));
                if set.is_err() || author.field("Other names").value != list {
                    wrong.push((0, text));
                }
            }
        }
    }
    assert_eq!(wrong, []);
}

#[test]
fn a_byte_order_mark_and_line_endings_stay() {
    let mut author = Author::with(&[(
        "world.yaml",
        "\u{feff}name: Café\r\n# Why.\r\nsummary: off\r\n",
    )]);
    assert_eq!(author.field("Summary").value, "off");
    author.fill("Summary", "Two\nlines");
    let expected = "\u{feff}name: Café\r\n# Why.\r\nsummary: |-\r\n  Two\r\n  lines\r\n";
    assert_eq!(author.saved("world.yaml"), expected);
}

#[test]
fn keys_come_and_go_with_what_is_under_them() {
    let world = "name: Harbour\nsummary: Wet.\n";
    let mut author = Author::with(&[("world.yaml", world)]);
    author
        .act(Action::Add(Section::Openings))
        .fill("Text", "Rain.\n\nMore rain.");
    author.fill("Who is there", "Odo\nIlse");
    let opening =
        "openings:\n  - title: New opening\n    text: |-\n      Rain.\n\n      More rain.\n";
    let scene = "    scene:\n      present: [Odo, Ilse]\n";
    assert_eq!(author.saved("world.yaml"), [world, opening, scene].concat());
    author.at(Section::Openings, 0).fill("Who is there", "");
    assert_eq!(author.saved("world.yaml"), [world, opening].concat());
}

#[test]
fn a_list_can_be_emptied_and_begun_again() {
    let mut author = Author::with(&[("data/places.yaml", "# Places.\n")]);
    author.act(Action::Add(Section::Places)).delete();
    author
        .act(Action::Add(Section::Places))
        .act(Action::Add(Section::Places));
    assert_eq!(
        author.saved("data/places.yaml"),
        "# Places.\n- name: New place\n- name: New place 2\n"
    );
}

#[test]
fn an_edit_that_would_reach_further_through_an_alias_is_refused() {
    let cast = "- {name: Odo, voice: &dry Dry}\n- {name: Ilse, voice: *dry}\n";
    let mut author = Author::with(&[(CAST, cast)]);
    let target = author.at(Section::Cast, 0).field("Voice").target;
    let refused = author
        .draft
        .apply(Action::Set(target, "Wet".to_owned()))
        .unwrap_err();
    assert!(refused.to_string().contains("Edit it as text"));
    author.at(Section::Cast, 1).fill("Voice", "Wet");
    assert_eq!(author.saved(CAST), cast.replace("*dry", "Wet"));
}

#[test]
fn memory_blocks_stay_json_with_their_translations_and_other_keys() {
    let file = "data/memory-blocks.json";
    let blocks = r#"{"id": "world", "blocks": [{"label": "a", "icon": 7, "displayName": {"en": "Clues", "zh": "线索"}}]}"#;
    let mut author = Author::with(&[(file, blocks)]);
    author
        .at(Section::Memory, 0)
        .fill("Title (zh)", "证据")
        .fill("Length", "800");
    let saved: serde_json::Value = author.saved(file).parse().unwrap();
    let expected = r#"{"id":"world","blocks":[{"label":"a","icon":7,"displayName":{"en":"Clues","zh":"证据"},"maxChars":800}]}"#;
    assert_eq!(saved.to_string(), expected);
    author.delete();
    assert!(author.load().unwrap().info.data.is_empty());
}

#[test]
fn a_ticked_milestone_and_its_neighbours_keep_their_keys() {
    let file = "data/quests.yaml";
    let mut author = Author::with(&[(
        file,
        "- name: Audit\n  objectives:\n    - {id: a, text: Look, done: yes}\n    - Ask\n",
    )]);
    assert_eq!(
        author.at(Section::Threads, 0).field("Milestones").value,
        "[x] Look\nAsk"
    );
    author.fill("Milestones", "[x] Look\n[x] Ask\nLeave");
    let expected = "- name: Audit\n  objectives:\n    - {id: a, text: Look, done: yes}\n    - text: Ask\n      done: true\n    - Leave\n";
    assert_eq!(author.saved(file), expected);
}

#[test]
fn the_setting_is_edited_by_passage() {
    let mut author = Author::with(&[("WORLD.md", "# Harbour")]);
    author
        .at(Section::Setting, 0)
        .fill("For the narrator only", "It s")
        .fill("For the narrator only", "It sank.");
    author.fill("What the player reads", "# Harbour\n\nWet.\n");
    let expected =
        "# Harbour\n\nWet.\n\n<!-- narrator-only -->\nIt sank.\n<!-- /narrator-only -->\n";
    assert_eq!(author.saved("WORLD.md"), expected);
    let setting = author.load().unwrap().info.setting;
    assert_eq!(
        (setting[1].text.as_str(), setting[1].secret),
        ("It sank.\n", true)
    );

    author.write("WORLD.md", &format!("{expected}Later.\n"));
    author.draft.refresh();
    assert_eq!(
        author.field("What the player reads, part 2").value,
        "Later."
    );
}

#[test]
fn a_long_file_is_edited_a_part_at_a_time() {
    let lines: String = (1..=700).map(|number| format!("line {number}\n")).collect();
    let mut author = Author::with(&[("notes.md", &lines)]);
    author
        .act(Action::AddFile("notes.md".to_owned()))
        .act(Action::Turn { forward: true });
    let part = author.field("Text of notes.md");
    assert_eq!(part.input, Input::Source);
    assert!(part.value.starts_with("line 301\n") && part.value.ends_with("\nline 600"));
    author
        .fill("Text of notes.md", "short")
        .fill("Text of notes.md", &part.value.replace("line 400", "é\né"));
    assert_eq!(author.saved("notes.md"), lines.replace("line 400", "é\né"));
    author.act(Action::Turn { forward: true });
    assert!(
        author
            .field("Text of notes.md")
            .value
            .starts_with("line 601\n")
    );
}
