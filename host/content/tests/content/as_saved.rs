//! Files as editors save them and people type them read the same as clean ones.

use std::fs;

use footlight_content::{Choices, Mode, Source, World};
use footlight_story::StatValue;
use insta::assert_snapshot;

use crate::library::Library;
use crate::world::{FILES, full, start};

#[test]
fn encodings_and_line_endings() {
    let library = full();
    let clean = library.load_world().unwrap();
    let savers: [fn(&str) -> Vec<u8>; 5] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
    ];
    for save in savers {
        for (path, text) in FILES.iter().filter(|(path, _)| !path.ends_with(".svg")) {
            library.world_file(path, save(text));
        }
        assert_eq!(library.load_world().unwrap(), clean);
    }
}

#[test]
fn other_spellings_of_the_same_values() {
    let library = full();
    let clean = library.load_world().unwrap();
    for (from, to) in [
        ("'1.10'", "1.10"),
        ("'1.10'", "&version 1.10 # a comment"),
        ("'off'", "off"),
        ("['1066']", "1066"),
        ("en-GB", "EN_gb"),
        ("[mystery]", "mystery"),
        ("[mystery]", "[' mystery ', '']"),
        ("media/cover.svg", r".\media\cover.svg"),
        ("mood: Calm", "mood: CALM"),
        ("preset: plain", "preset: Plain"),
        ("[guide]", "GUIDE"),
        ("{bard: {verses: 7}}", "{Bard: {verses: '7'}}"),
        ("quantity: 70", "quantity: \"70\""),
        ("quantity: 70", "quantity: 70.0"),
        ("quantity: 70", "quantity: 070"),
        ("equipped: true", "equipped: Yes"),
        ("status: failed", "status: Failed"),
        ("id: tam", "id: Tam"),
        ("title: Auditor", "title: Auditor, aliases: , secret: null"),
        ("- {name: Find", "{name: Find"),
        ("- {name: The Quay,", "---\n- {<<: {name: The Quay},"),
    ] {
        let (path, text) = FILES.iter().find(|(_, text)| text.contains(from)).unwrap();
        library.world_file(path, text.replace(from, to));
        assert_eq!(library.load_world().as_ref(), Ok(&clean), "{to}");
        library.world_file(path, text);
    }
}

#[test]
fn other_names_for_the_same_files() {
    let library = full();
    let clean = library.load_world().unwrap();
    let path = |file: &str| library.path("worlds/harbour").join(file);
    fs::rename(path("WORLD.md"), path("World.MD")).unwrap();
    fs::rename(path("data/items.yaml"), path("data/Items.yml")).unwrap();
    fs::remove_file(path("data/places.yaml")).unwrap();
    library.world_file("data/places.json", "[\n\t{\"name\":\"The \\u0051uay\",\n\t\"aliases\":[\"Dockside\"],\"description\":\"Wet\"}\n]");
    assert_eq!(library.load_world().unwrap(), clean);
}

#[test]
fn json_escapes_beyond_the_basic_plane() {
    let library = Library::new();
    library.world_file(
        "characters/characters.json",
        r#"[{"name": "Tam \ud83d\udc1f a\/b"}]"#,
    );
    assert_eq!(
        library.load_world().unwrap().characters[0].sheet.name,
        "Tam 🐟 a/b"
    );
}

#[test]
fn empty_optional_files_hold_nothing() {
    let library = Library::new();
    let bare = library.load_world().unwrap();
    library
        .world_file("data/items.yaml", "")
        .world_file("data/places.yaml", "# none yet\n");
    assert_eq!(library.load_world().unwrap(), bare);
}

#[test]
fn a_folder_gives_its_name_however_it_is_reached() {
    let library = full();
    let id = |path| {
        World::load(&Source::Disk(library.path(path)))
            .unwrap()
            .info
            .id
    };
    assert_eq!(id("worlds/harbour/data/.."), "harbour");
    fs::rename(
        library.path("worlds/harbour"),
        library.path("worlds/Côte Salée"),
    )
    .unwrap();
    assert_eq!(id("worlds/Côte Salée/"), "côte-salée");
}

#[test]
fn a_legacy_encoding_is_refused_and_not_guessed() {
    let library = Library::new();
    library.world_file("WORLD.md", b"Salt.\nA caf\xe9.\n");
    assert_snapshot!(library.world_problems(), @r#"
    WORLD.md:2: this is not UTF-8 text
      Fix: Save the file with the encoding UTF-8.
    "#);
}

#[test]
fn a_bare_off_and_accents_survive_a_byte_order_mark_and_crlf_in_every_file() {
    let library = Library::new();
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let settings = "settings:\n  hum: {label: Hum, type: choice, choices: [on, off]}\n  echo: {label: Echo, type: toggle, default: on}";
    library.plugin(
        "bard",
        &format!("core: true\nprovides: [narration]\n{settings}"),
    );
    for (path, text) in [
        (
            "world.yaml",
            "name: Côte\nsummary: no\npluginSettings:\n  bard: {hum: off, echo: off}\nopenings:\n  - {text: off, scene: {present: [Zoe\u{308}]}}\n",
        ),
        (
            "characters/characters.yaml",
            "- name: Zoë\n  stats: {Lumière: off}\n",
        ),
        (
            "data/stats.yaml",
            "- name: Lumière\n  of: cast\n  options: [on, off]\n",
        ),
        (
            "data/lorebook.yaml",
            "- title: off\n  keys: [off, café]\n  content: |\n    Un\n    deux\n",
        ),
        ("data/bard-songs.json", "{\n\"é\": 1\n}\n"),
    ] {
        library.world_file(path, saved(text));
    }
    let world = library.load_world().unwrap();
    assert_eq!((&*world.info.name, &*world.info.summary), ("Côte", "no"));
    assert_eq!(
        world.characters[0].sheet.stats["Lumière"],
        StatValue::Text("off".into())
    );
    assert_eq!(world.lore[0].activation.keys, ["off", "café"]);
    assert_eq!(world.lore[0].content, "Un\ndeux");
    assert_eq!(world.info.data["bard-songs"], "{\"é\":1}");
    assert_eq!(start(&world, 0).scene().present[0].name, "Zoë");
    let composition = library.compose(&Choices::default(), Mode::New).unwrap();
    let values = composition.plugins[0]
        .settings
        .iter()
        .map(|s| s.value.to_string());
    assert_eq!(Vec::from_iter(values), ["off", "false"]);
}
