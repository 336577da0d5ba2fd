//! A world's folder.

use footlight_content::{World, WorldInfo};
use footlight_story::{Batch, Operation, Stage, State, ThreadStatus};
use insta::assert_snapshot;

use crate::library::Library;

pub const FILES: [(&str, &str); 9] = [
    (
        "world.yaml",
        "\
name: Côte Salée
summary: >
  A ship that sank
  still pays duty.
version: '1.10'
defaultLocale: en-GB
tags: [mystery]
author: The Footlight project
cover: media/cover.svg
moods: [Calm, 'off']
pluginPolicy: {preset: plain, packs: [plain], requested: [guide], requires: [bag]}
pluginSettings: {bard: {verses: 7}}
openings:
  - title: Arrival
    text: |
      Fog.

      Then a bell.
    scene: {place: The Quay, mood: Calm, time: Dusk, present: [Old Tam]}
",
    ),
    (
        "WORLD.md",
        "Salt.\n<!-- narrator-only -->\nTam did it.\n<!-- /narrator-only -->\nFog.\n",
    ),
    (
        "characters/characters.yaml",
        "\
- {name: Wren Calloway, title: Auditor, playable: true}
- {id: tam, name: Tamsin Rook, aliases: [Old Tam], voice: Dry, secret: She did it}
",
    ),
    (
        "data/places.yaml",
        "- {name: The Quay, aliases: [Dockside], description: Wet}\n",
    ),
    (
        "data/items.yaml",
        "- {name: Seal, equipped: true}\n- {name: Shilling, quantity: 70, tags: [money]}\n",
    ),
    (
        "data/quests.yaml",
        "- {name: Find the ship, status: failed}\n",
    ),
    (
        "data/lorebook.yaml",
        "- {id: duty, title: Duty, content: Paid monthly, keys: ['1066'], secret: true}\n",
    ),
    ("prompts/host/system.liquid", "Be brief.\nBe kind.\n"),
    (
        "media/cover.svg",
        "<svg xmlns='http://www.w3.org/2000/svg'/>",
    ),
];

pub fn full() -> Library {
    let library = Library::new();
    for (path, content) in FILES {
        library.world_file(path, content);
    }
    library
}

/// The state that a story in this world starts with.
pub fn start(world: &World, opening: usize) -> State {
    let sheets = world
        .characters
        .iter()
        .map(|member| member.sheet.clone())
        .collect();
    let mut stage = Stage::new(State::new(sheets), &[]);
    let mut operations = world.seed.clone();
    operations.push(Operation::Scene(world.openings[opening].scene.clone()));
    stage
        .stage(Batch {
            plugin: None,
            operations,
        })
        .unwrap();
    stage.state().clone()
}

fn setting(info: &WorldInfo, with_secrets: bool) -> String {
    let passages = info.setting.iter().filter(|p| with_secrets || !p.secret);
    let text: String = passages.map(|passage| passage.text.as_str()).collect();
    text.trim().to_owned()
}

#[test]
fn every_file_is_read() {
    let world = full().load_world().unwrap();
    let info = &world.info;
    assert_eq!(
        (&*info.id, &*info.version, &*info.locale),
        ("harbour", "1.10", "en-GB")
    );
    assert_eq!(info.summary, "A ship that sank still pays duty.");
    assert_eq!(setting(info, true), "Salt.\nTam did it.\nFog.");
    assert_eq!(setting(info, false), "Salt.\nFog.");
    assert_eq!(info.prompts["host/system"].text, "Be brief.\nBe kind.\n");
    assert_eq!(world.cover.as_deref(), Some(FILES[8].1.as_bytes()));
    assert_eq!(world.openings[0].text, "Fog.\n\nThen a bell.");
    let cast: Vec<_> = world
        .characters
        .iter()
        .map(|c| (&*c.sheet.id.0, c.playable, &*c.sheet.secret))
        .collect();
    assert_eq!(
        cast,
        [("wren-calloway", true, ""), ("tam", false, "She did it")]
    );
    assert!(world.lore[0].secret && world.lore[0].activation.keys == ["1066"]);

    let state = start(&world, 0);
    let items: Vec<_> = state
        .items()
        .into_iter()
        .map(|i| (i.name, i.quantity, i.equipped))
        .collect();
    assert_eq!(
        items,
        [("Seal".into(), 1, true), ("Shilling".into(), 70, false)]
    );
    assert_eq!(state.places()[0].aliases, ["Dockside"]);
    assert_eq!(state.threads()[0].status, ThreadStatus::Failed);
    assert_eq!(state.scene().present[0].name, "Tamsin Rook");
}

#[test]
fn a_story_can_keep_its_own_copy() {
    let info = full().load_world().unwrap().info;
    let stored = serde_json::to_string(&info).unwrap();
    assert_eq!(serde_json::from_str::<WorldInfo>(&stored).unwrap(), info);
}

#[test]
fn the_recommended_pack_is_an_allowed_one() {
    let library = Library::new();
    let info = |more| library.world(more).load_world().unwrap().info;
    assert_eq!(info("").recommended_pack(), "traditional-story");
    assert!(info("").allows_pack("any"));
    let narrow = info("pluginPolicy: {packs: [low-cost, plain]}");
    assert_eq!(narrow.recommended_pack(), "low-cost");
    assert!(narrow.allows_pack("plain") && !narrow.allows_pack("traditional-story"));
    assert_eq!(
        info("pluginPolicy: {preset: plain}").recommended_pack(),
        "plain"
    );
}

#[test]
fn problems_in_all_files_come_together() {
    let library = Library::new();
    library
        .world_file("world.yaml", "\
name: Harbour
sumary: Misspelt
defaultLocale: British English
permissions: {story: secrets}
tags: mystery, noir
cover: WORLD.md
moods: [calm, tense]
pluginPolicy: {preset: plain, packs: [low-cost]}
openings:
  - text: Fog.
    scene:
      mood: tensed
  - title: No text
")
        .world_file("characters/characters.json", r#"[
  {"name": "The Clerk", "aliases": ["Ink", "Clerk"]},
  {"name": "clerk"},
  {"name": "Tam", "aliases": ["INK"], "voice": ["dry"]},
  {"name": "Wren", "id": "tam"},
  {"name": ""}
]"#)
        .world_file("data/items.yaml", "- {name: Seal, quantity: 0, equipped: true}\n- {name: Coin, quantity: 1.000}\n- Rope\n")
        .world_file("data/places.yaml", "- name: Salt Stairs\n- name: salt-stairs\n")
        .world_file("data/quest.yaml", "[]")
        .world_file("data/lorebook.yaml", "- {title: Duty, content: A}\n- {id: DUTY, content: B}\n- {content: C}\n")
        .world_file("prompts/system.liquid", "");
    assert_snapshot!(library.world_problems(), @r#"
    characters/characters.json:3: "clerk" is already taken by "The Clerk" on line 2
      Fix: Change one of them. Letter case, spacing, quotes and a leading "the" make no difference.
    characters/characters.json:4: "INK" is already taken by "The Clerk" on line 2
      Fix: Change one of them. Letter case, spacing, quotes and a leading "the" make no difference.
    characters/characters.json:4: "voice" has a list in place of text
      Fix: Write one value. Put it in quotes if it holds a colon or starts with a bracket.
    characters/characters.json:5: "tam" is already taken by "Tam" on line 4
      Fix: Change one of them. Letter case, spacing, quotes and a leading "the" make no difference.
    characters/characters.json:6: "name" is empty
      Fix: Give it a value. Put it in quotes if it starts with # or is the word null.
    data/items.yaml:1: Seal is not carried, so it cannot be equipped
      Fix: Give it a quantity, or remove "equipped".
    data/items.yaml:2: "quantity" cannot be "1.000"
      Fix: Use a whole number from 0 to 4294967295.
    data/items.yaml:3: this file has "Rope" in place of keys with values
      Fix: Write each as "key: value", with a space after the colon.
    data/lorebook.yaml:2: "DUTY" is already taken by "Duty" on line 1
      Fix: Change one of them. Letter case, spacing, quotes and a leading "the" make no difference.
    data/lorebook.yaml:3: "title" is missing
      Fix: Add "title:" and its value.
    data/places.yaml:2: "salt-stairs" is already taken by "Salt Stairs" on line 1
      Fix: Change one of them. Letter case, spacing, quotes and a leading "the" make no difference.
    data/quest.yaml:1: no file of this name is read
      Fix: Did you mean "data/quests.yaml"?
    prompts/system.liquid:1: nothing says whose prompt this replaces
      Fix: Move it into prompts/OWNER/, where OWNER is a plugin's id or "host".
    world.yaml:2: unknown key "sumary"
      Fix: Did you mean "summary"?
    world.yaml:3: "defaultLocale" cannot be "British English"
      Fix: Use a language tag, such as en, en-GB or zh-Hans.
    world.yaml:4: unknown key "permissions"
      Fix: Use name, summary, id, version, defaultLocale, tags, license, homepage, author, moods, pluginPolicy, pluginSettings, cover or openings.
    world.yaml:5: "mystery, noir" could be one item or several
      Fix: Write [a, b] for several, or ["a, b"] for one.
    world.yaml:6: the cover "WORLD.md" is not an SVG, PNG, JPEG or WebP picture
      Fix: Save it in one of those formats.
    world.yaml:8: the preset "plain" is not among the allowed "packs"
      Fix: Add it to them, or recommend one of them.
    world.yaml:12: the mood "tensed" is not among the world's "moods"
      Fix: Did you mean "tense"?
    world.yaml:13: "text" is missing
      Fix: Add "text:" and its value.
    "#);
}

#[test]
fn brackets_without_end_meet_the_stated_limit() {
    let library = Library::new();
    library.world_file("data/items.yaml", "[".repeat(100_000));
    assert!(
        library
            .world_problems()
            .contains("nested more than 128 levels deep")
    );
}

#[test]
fn a_no_break_space_is_named_and_the_unread_cast_is_not_missed() {
    let library = Library::new();
    library.world("openings: [{text: Fog., scene: {present: [Tam]}}]");
    library.world_file(
        "characters/characters.yaml",
        "- name:\u{a0}Tam\n  voice: Dry\n",
    );
    assert_snapshot!(library.world_problems(), @r"
    characters/characters.yaml:1: a colon here is followed by a no-break space
      Fix: Type an ordinary space in its place.
    ");
}

#[test]
fn required_and_doubled_files() {
    let library = Library::empty();
    library
        .world_file("data/items.json", "[]")
        .world_file("data/items.yaml", "[]");
    assert_snapshot!(library.world_problems(), @r#"
    WORLD.md:1: this file is missing
      Fix: Add it, and describe the setting in it.
    data/items.json:1: "data/items.json" and "data/items.yaml" stand for the same file
      Fix: Keep only one of them.
    world.yaml:1: this file is missing
      Fix: Add it, with the world's name and summary.
    "#);
}

#[test]
fn narrator_only_parts_stay_hidden() {
    let library = Library::new();
    for (text, whole, public) in [
        (
            "A <!--Narrator Only-->B<!--/ narrator-only--> C",
            "A B C",
            "A  C",
        ),
        ("A\n  <!-- narrator-only -->  \nB\n\nC", "A\nB\n\nC", "A"),
        (
            "<!-- narrator-only -->A<!-- narrator-only -->B<!-- /narrator-only -->C",
            "ABC",
            "",
        ),
        (
            "A <!-- stray\n<!-- narrator-only -->\nB",
            "A <!-- stray\nB",
            "A <!-- stray",
        ),
        (
            "A <!-- a note --> B",
            "A <!-- a note --> B",
            "A <!-- a note --> B",
        ),
    ] {
        let info = library
            .world_file("WORLD.md", text)
            .load_world()
            .unwrap()
            .info;
        assert_eq!(
            (&*setting(&info, true), &*setting(&info, false)),
            (whole, public),
            "{text}"
        );
    }
}

#[test]
fn a_mistyped_marker_never_shows_the_secret() {
    let library = Library::new();
    library.world_file("WORLD.md", "A\n<!-- /narrator-only -->\n<!-- narator-only -->\nB\n<!-- /narrator-only -->\n<!-- narrator-only ->\nThe clerk did it.\n");
    assert_snapshot!(library.world_problems(), @r#"
    WORLD.md:2: this closes a narrator-only part that was never opened
      Fix: Put <!-- narrator-only --> where the hidden part starts.
    WORLD.md:3: this is nearly a narrator-only marker, and hides nothing
      Fix: Write <!-- narrator-only --> before the hidden part, and <!-- /narrator-only --> after it.
    WORLD.md:6: this is nearly a narrator-only marker, and hides nothing
      Fix: Write <!-- narrator-only --> before the hidden part, and <!-- /narrator-only --> after it.
    "#);
}

#[test]
fn only_the_cast_can_be_present_at_an_opening() {
    let library = Library::new();
    library.world("openings: [{text: Fog., scene: {present: [old tam, Tamsen Rook]}}]");
    library.world_file("characters/characters.yaml", FILES[2].1);
    assert_snapshot!(library.world_problems(), @r#"
    world.yaml:3: "Tamsen Rook" is not in the cast
      Fix: Did you mean "Tamsin Rook"? If not, add them to characters/characters.yaml.
    "#);
}

#[test]
fn whatever_was_meant_as_a_marker_is_refused_and_prose_is_not() {
    let library = Library::new();
    for marker in [
        "‹!— narrator-only —>",
        "<!— narrator-only —>",
        "<!- narrator only ->",
        "<narrator-only>",
        "[Narrator only]",
        "<!-- secret -->",
        "<!-- GM only —>",
        "<spoiler>",
    ] {
        let text = format!("Open.\n{marker}\nHe did it.\n<!-- /narrator-only -->\n");
        let problems = library.world_file("WORLD.md", text).world_problems();
        assert!(
            problems.starts_with("WORLD.md:2: this is nearly"),
            "{marker}"
        );
        assert_eq!(problems.lines().count(), 2, "{problems}");
    }
    let prose =
        "A «secret» [hidden] door, <b>{{narrator}}</b>. <!-- secret doors to come --> 1 < 2 <";
    let world = library.world_file("WORLD.md", prose).load_world().unwrap();
    assert_eq!(world.info.setting[0].text, prose);
}
